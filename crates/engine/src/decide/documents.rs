//! Documents, where a write must name the version it builds on, and preferences, where it need not.

use veglas_api::{DraftEdit, to_json};
use veglas_nvdb::{
    Fault,
    http::{Response, encode},
    write::Writer,
};
use veglas_words::refusal;

use super::{Decision, Reply};
use crate::{records::DocumentRecord, routes::Call, store::Table};

impl Decision<'_> {
    pub(super) fn create_document(&mut self, call: &Call, edit: &DraftEdit) -> Reply {
        let name = given(&edit.name).ok_or_else(|| refusal!(400, "refusal-no-name"))?;
        let document = DocumentRecord {
            id: self.new_id(),
            name,
            kind: given(&edit.kind).unwrap_or_default(),
            owner: call.user.name.clone(),
            version: String::new(),
            modified: None,
            modified_by: None,
        };
        let location = format!("{}/documents/{}", call.base, document.id);
        Ok(self.save_document(call, document, edit, 201).header("Location", &location))
    }

    /// A member that is left out keeps its value.
    pub(super) fn update_document(
        &mut self,
        call: &Call,
        id: &str,
        version: &str,
        edit: &DraftEdit,
    ) -> Reply {
        let old = self.document(call, id)?;
        if old.version != version {
            return Ok(conflict(&old));
        }
        let document = DocumentRecord {
            name: given(&edit.name).unwrap_or(old.name),
            kind: given(&edit.kind).unwrap_or(old.kind),
            ..old
        };
        Ok(self.save_document(call, document, edit, 200))
    }

    pub(super) fn delete_document(
        &mut self,
        call: &Call,
        id: &str,
        version: Option<&str>,
    ) -> Reply {
        let old = self.document(call, id)?;
        if !call.user.may_act_for(Some(&old.owner)) {
            return Err(refusal!(403, "refusal-document-of-another"));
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

    fn document(&self, call: &Call, id: &str) -> Result<DocumentRecord, Fault> {
        self.read(Table::Documents, id)?
            .filter(|it: &DocumentRecord| it.is_visible_to(&call.user))
            .ok_or_else(|| refusal!(404, "refusal-no-such-document", id = id))
    }

    fn save_document(
        &mut self,
        call: &Call,
        mut document: DocumentRecord,
        edit: &DraftEdit,
        status: u16,
    ) -> Response {
        // The serial never repeats in one store. The id before it differs after a restore.
        document.version = format!("{}{:x}", &self.new_id()[24..], self.serial());
        document.modified = Some(self.now());
        document.modified_by = Some(call.user.name.clone());
        let content = edit.content.as_ref().map(|json| json.get());
        let content =
            content.or(self.text(Table::Contents, &document.id)).unwrap_or("null").to_owned();
        self.put_text(Table::Contents, document.id.clone(), content.clone());
        self.put(Table::Documents, document.id.clone(), &document);
        Response::text(status, to_json(&document.into_draft(Some(content))))
    }
}

fn given(text: &Option<String>) -> Option<String> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}

fn conflict(current: &DocumentRecord) -> Response {
    let details = Writer::json(|writer| {
        writer.text("currentVersion", &current.version);
        writer.maybe_text("modifiedBy", current.modified_by.as_ref());
    });
    refusal!(409, "refusal-document-changed").document_response(&details)
}
