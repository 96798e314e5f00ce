//! Documents, where a write must name the version it builds on, and preferences, where it need not.

use veglas_nvdb::{
    Fault,
    extension::Draft,
    http::{Response, encode},
    write::Writer,
};

use super::{Decision, Reply};
use crate::{routes::Call, store::Table};

impl Decision<'_> {
    pub(super) fn create_document(&mut self, call: &Call, draft: &Draft) -> Reply {
        if draft.name.is_empty() {
            return Err(Fault::new(400, "name is missing"));
        }
        let draft = Draft { id: self.new_id(), owner: call.user.name.clone(), ..draft.clone() };
        let location = format!("{}/documents/{}", call.base, draft.id);
        Ok(self.save_document(call, draft, 201).header("Location", &location))
    }

    /// A member that is left out keeps its value.
    pub(super) fn update_document(
        &mut self,
        call: &Call,
        id: &str,
        version: &str,
        new: &Draft,
    ) -> Reply {
        let old = self.document(id)?;
        if old.version != version {
            return Ok(conflict(&old));
        }
        let either = |new: &String, old: String| if new.is_empty() { old } else { new.clone() };
        let content =
            new.content.clone().or_else(|| self.text(Table::Contents, id).map(str::to_owned));
        let draft = Draft {
            name: either(&new.name, old.name),
            kind: either(&new.kind, old.kind),
            content,
            ..old
        };
        Ok(self.save_document(call, draft, 200))
    }

    pub(super) fn delete_document(
        &mut self,
        call: &Call,
        id: &str,
        version: Option<&str>,
    ) -> Reply {
        let old = self.document(id)?;
        if !call.user.may_act_for(Some(&old.owner)) {
            return Err(Fault::new(
                403,
                "only its owner or an administrator may delete a document",
            ));
        }
        if version.is_some_and(|version| version != old.version) {
            return Ok(conflict(&old));
        }
        self.delete(Table::Documents, id);
        self.delete(Table::Contents, id);
        Ok(Response::empty(204))
    }

    pub(super) fn save_preferences(&mut self, call: &Call, json: &str) -> Response {
        self.put_text(Table::Preferences, encode(&call.user.name), json.to_owned());
        Response::text(200, json.to_owned())
    }

    fn document(&self, id: &str) -> Result<Draft, Fault> {
        self.read(Table::Documents, id)?
            .ok_or_else(|| Fault::new(404, format!("there is no document {id}")))
    }

    fn save_document(&mut self, call: &Call, mut draft: Draft, status: u16) -> Response {
        // The serial never repeats in one store. The id before it differs after a restore.
        draft.version = format!("{}{:x}", &self.new_id()[24..], self.serial());
        (draft.modified, draft.modified_by) = (Some(self.now()), Some(call.user.name.clone()));
        let content = draft.content.get_or_insert_with(|| "null".into()).clone();
        let response = Response::text(status, draft.write());
        self.put_text(Table::Contents, draft.id.clone(), content);
        self.put(Table::Documents, draft.id.clone(), &Draft { content: None, ..draft });
        response
    }
}

fn conflict(current: &Draft) -> Response {
    let details = Writer::json(|writer| {
        writer.text("currentVersion", &current.version);
        writer.maybe_text("modifiedBy", current.modified_by.as_ref());
    });
    Fault::new(409, "the document has been changed since that version").document_response(&details)
}
