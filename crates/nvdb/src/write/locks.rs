//! Locks and lock lists.

use std::sync::Arc;

use veglas_core::{Lock, Scope, Unread};

use super::{UNREAD_PLACES, Writer};
use crate::{Format, mode_name};

const NAMESPACE: &str = "http://nvdb.vegvesen.no/apiskriv/domain/lock/v1";

pub fn lock(format: Format, lock: &Lock) -> String {
    Writer::document(format, "lås", NAMESPACE, |writer| lock_members(writer, lock))
}

pub fn proposed_lock(format: Format, scope: &Scope) -> String {
    Writer::document(format, "lås", NAMESPACE, |writer| {
        scope_members(writer, scope, Unread::default())
    })
}

/// Without a `total`, the list reads as one that may be incomplete.
pub fn lock_list<'a>(
    format: Format,
    total: Option<usize>,
    locks: impl IntoIterator<Item = &'a Lock>,
) -> String {
    Writer::document(format, "låsliste", NAMESPACE, |writer| {
        if let Some(total) = total {
            writer.number_attribute("antallTotalt", &total);
        }
        writer.repeated("lås", locks, lock_members);
    })
}

/// As a bare JSON array.
pub fn lock_array(locks: &[Arc<Lock>]) -> String {
    Writer::json_array(locks, |writer, lock| lock_members(writer, lock))
}

fn lock_members(writer: &mut Writer, lock: &Lock) {
    writer.number_attribute("id", &lock.id);
    writer.maybe_bare("oppdragId", lock.task_id.as_ref());
    writer.element("eier", |writer| {
        writer.maybe_text("brukernavn", lock.owner.user_name.as_ref());
        writer.maybe_text("fulltNavn", lock.owner.full_name.as_ref());
    });
    writer.maybe_text("opprettet", lock.created.as_ref());
    writer.maybe_text("opphav", lock.origin.as_ref());
    scope_members(writer, &lock.scope, lock.unread);
}

/// What was unread stays so for whoever reads this.
fn scope_members(writer: &mut Writer, scope: &Scope, unread: Unread) {
    writer.maybe_bare("vegnettlås", (!unread.network).then_some(&scope.network));
    writer.wrapped("vegobjekttyper", "vegobjekttype", &scope.types, |writer, locked| {
        writer.number_attribute("typeId", &locked.type_id);
        writer.text(
            "låstype",
            &locked.mode.as_ref().map_or_else(String::as_str, |mode| mode_name(*mode)),
        );
        writer.maybe_text("lokasjonrelevans", locked.relevance.as_ref());
    });
    writer.element("lokasjon", |writer| {
        writer.repeated("veglenkesekvens", &scope.stretches, |writer, stretch| {
            writer.number_attribute("id", &stretch.sequence);
            writer.number_attribute("fra", &stretch.from);
            writer.number_attribute("til", &stretch.to);
        });
        writer.maybe_bare(UNREAD_PLACES, unread.places.then_some(&true));
    });
}
