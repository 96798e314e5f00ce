//! A change set with its status, the list of them, and their links.

use super::{Writer, convert::convert, writer::quoted};
use crate::{
    ChangeSetPage, Cursor, Format, Notice, Notices, Progress, ReadError, Status, client::SetAction,
};

pub(super) const NAMESPACE: &str = "http://nvdb.vegvesen.no/apiskriv/domain/changeset/v3";

/// Where a change set can be reached. Clients follow these, so they are absolute.
#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub base: &'a str,
    pub id: &'a str,
}

impl Links<'_> {
    pub fn to(self, action: &str) -> String {
        format!(
            "{}/rest/v3/endringssett/{}{}{action}",
            self.base,
            self.id,
            if action.is_empty() { "" } else { "/" }
        )
    }

    /// The actions that `progress` allows.
    fn actions(progress: &Progress) -> impl Iterator<Item = (&'static str, &'static str)> {
        let all = [SetAction::Start, SetAction::Cancel, SetAction::Restart].into_iter();
        all.filter(|action| action.applies_to(progress))
            .map(|action| (action.route(), action.route()))
    }

    fn members(self, writer: &mut Writer, (relation, action): (&str, &str)) {
        writer.attribute("rel", &relation);
        writer.attribute("src", &self.to(action));
    }
}

/// The answer to registering, starting, cancelling and restarting.
pub fn resources(format: Format, links: Links, progress: &Progress) -> String {
    let always = [("self", ""), ("status", "status"), ("fremdrift", "fremdrift")];
    let all = always.into_iter().chain(Links::actions(progress));
    let members = |writer: &mut Writer, link| links.members(writer, link);
    match format {
        Format::Json => Writer::json_array(all, members),
        Format::Xml => Writer::document(format, "ressurser", NAMESPACE, |w| {
            w.repeated("ressurs", all, members)
        }),
    }
}

pub fn status(format: Format, status: &Status, links: Option<Links>) -> String {
    Writer::document(format, "status", NAMESPACE, |writer| status_members(writer, status, links))
}

/// In JSON, a bare string.
pub fn progress(format: Format, progress: &Progress) -> String {
    match format {
        Format::Json => quoted(progress.code()),
        Format::Xml => Writer::document(format, "fremdrift", NAMESPACE, |writer| {
            writer.content(progress.code())
        }),
    }
}

pub fn change_set_page(format: Format, page: &ChangeSetPage, base: &str) -> String {
    Writer::document(format, "endringssettliste", NAMESPACE, |writer| {
        writer.number_attribute("antallTotalt", &page.total.unwrap_or(page.sets.len()));
        writer.repeated("endringssett", &page.sets, |writer, set| {
            writer.attribute("id", &set.id);
            writer.element("status", |writer| {
                status_members(writer, &set.status, Some(Links { base, id: &set.id }))
            });
            writer.maybe_text("datakatalogversjon", set.catalogue_version.as_ref());
            writer.maybe_text("eksternRef", set.reference.as_ref());
        });
    })
}

/// A submitted change set, which has no id or status of its own, with these. In its own format, the
/// rest is as it came.
pub fn change_set(
    format: Format,
    submitted: String,
    status: &Status,
    links: Links,
) -> Result<String, ReadError> {
    let is_right = Format::of(&submitted) == format;
    with_status(if is_right { submitted } else { convert(&submitted, format)? }, status, links)
}

pub(crate) fn with_status(
    text: String,
    status: &Status,
    links: Links,
) -> Result<String, ReadError> {
    with_member(text, Some(links.id), "status", |writer| {
        status_members(writer, status, Some(links))
    })
}

pub(crate) fn with_pre_lock(
    text: String,
    lock: &veglas_core::PreLock,
) -> Result<String, ReadError> {
    with_member(text, None, "låsing", |writer| {
        writer.bare("låsId", &lock.id);
        writer.maybe_text("slettLåsAutomatiskNår", lock.release_when.as_ref());
    })
}

/// Adds a last member to a change set, and perhaps an id.
fn with_member(
    mut text: String,
    id: Option<&str>,
    name: &str,
    members: impl FnOnce(&mut Writer),
) -> Result<String, ReadError> {
    let format = Format::of(&text);
    let id = id.map(|id| Writer::fragment(format, |writer| writer.attribute("id", &id)));
    let member = Writer::fragment(format, |writer| {
        writer.element(name, |writer| {
            if format == Format::Xml {
                writer.attribute("xmlns", &NAMESPACE);
            }
            members(writer);
        });
    });
    match format {
        Format::Json => {
            let added: String = id.iter().chain([&member]).map(|it| format!(",{it}")).collect();
            text.insert_str(text.trim_ascii_end().len() - 1, &added);
        }
        Format::Xml => {
            let mut cursor = Cursor::new(&text, 0)?;
            let mut root = cursor.start()..text.trim_ascii_end().len();
            // Only a comment or an instruction can follow the root. It takes a reading to pass those.
            if text[root.clone()].ends_with("-->") || text[root.clone()].ends_with("?>") {
                root.end = cursor.skip().map(|()| cursor.end())?;
            }
            let end_tag = text[..root.end].rfind('<').unwrap_or(root.end);
            text.insert_str(end_tag, &member);
            let name_end = text[root.start..].find([' ', '\t', '\r', '\n', '>']).unwrap_or(0);
            text.insert_str(root.start + name_end, &id.unwrap_or_default());
        }
    }
    Ok(text)
}

fn status_members(writer: &mut Writer, status: &Status, links: Option<Links>) {
    writer.maybe_text("mottatt", status.received.map(|time| time.in_norway()).as_ref());
    writer.text("fremdrift", &status.progress.code());
    writer.maybe_text("fremdriftOppdatert", status.updated.map(|time| time.in_norway()).as_ref());
    let reason = if status.progress == Progress::Rejected { "avvistårsak" } else { "venteårsak" };
    writer.maybe_text(reason, status.reason.as_ref());
    if !status.blocking_locks.is_empty() {
        writer.numbers("blokkerendeLåser", "låsId", &status.blocking_locks);
    }
    writer.bare("kanselleringBestilt", &status.cancel_requested);
    writer.element("behandlingsparametere", |writer| writer.bare("dryrun", &status.dry_run));
    if !status.objects.is_empty() || status.notices != Notices::default() || links.is_none() {
        writer.element("resultat", |writer| result_members(writer, status));
    }
    writer.maybe_text("eier", status.owner.as_ref());
    writer.maybe_text("klient", status.client.as_ref());
    writer.text("apiversjon", &3);
    writer.element("transaksjon", |_| {});
    if let Some(links) = links {
        let all = [("self", "status"), ("endringssett", "")]
            .into_iter()
            .chain(Links::actions(&status.progress));
        writer.wrapped("ressurser", "ressurs", all, |writer, link| links.members(writer, link));
    }
}

fn result_members(writer: &mut Writer, status: &Status) {
    notice_members(writer, &status.notices);
    writer.wrapped("vegobjekter", "vegobjekt", &status.objects, |writer, object| {
        object.temp_id.iter().for_each(|id| writer.attribute("tempId", id));
        object.nvdb_id.iter().for_each(|id| writer.number_attribute("nvdbId", id));
        object.version.iter().for_each(|version| writer.number_attribute("versjon", version));
        notice_members(writer, &object.notices);
    });
}

fn notice_members(writer: &mut Writer, notices: &Notices) {
    let members = |writer: &mut Writer, notice: &Notice| {
        notice.code.iter().for_each(|code| writer.attribute("kode", code));
        writer.maybe_text("melding", notice.message.as_ref());
    };
    writer.wrapped("feil", "feil", &notices.errors, members);
    writer.wrapped("advarsler", "advarsel", &notices.warnings, members);
    writer.wrapped("notabener", "notabene", &notices.notes, members);
}
