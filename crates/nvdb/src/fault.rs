//! A refusal, as it goes over the wire.

use veglas_core::LockId;

use crate::{
    Cursor, Format, error::Result, http::Response, read::status::read_lock_ids, write::Writer,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    pub status: u16,
    pub messages: Vec<String>,
    /// The locks that stood in the way of a new one.
    pub blockers: Vec<LockId>,
    /// What the messages say, as a name with parameters, for a reader of another language. NVDB
    /// sends none.
    pub code: Option<String>,
}

impl Fault {
    /// The code travels in a header, so that the body keeps NVDB's shape.
    pub const CODE_HEADER: &str = "x-fault-code";

    pub fn new(status: u16, message: impl ToString) -> Self {
        Self { status, messages: vec![message.to_string()], ..Self::default() }
    }

    /// In the write API's shape.
    pub fn response(&self, format: Format) -> Response {
        let namespace = "http://nvdb.vegvesen.no/apiskriv/fault/v1";
        let text = Writer::document(format, "fault", namespace, |writer| {
            match format {
                Format::Xml => writer.element("messages", |w| {
                    self.messages.iter().for_each(|m| w.text("message", m))
                }),
                Format::Json => writer
                    .bare("messages", &serde_json::to_string(&self.messages).unwrap_or_default()),
            }
            if !self.blockers.is_empty() {
                writer.numbers("blokkerendeLåser", "låsId", &self.blockers);
            }
        });
        self.with_body(text)
    }

    /// In the shape that documents use. `details` is a JSON object.
    pub fn document_response(&self, details: &str) -> Response {
        let text = Writer::json(|writer| {
            writer.element("error", |writer| {
                writer.bare("code", &self.status);
                writer.text("message", &self.messages.join(" "));
                writer.bare("details", &details);
            });
        });
        self.with_body(text)
    }

    fn with_body(&self, text: String) -> Response {
        let response = Response::text(self.status, text);
        self.code.iter().fold(response, |response, code| response.header(Self::CODE_HEADER, code))
    }

    /// Takes either shape, and the read API's problem details. Any other body says nothing.
    pub fn read(response: &Response) -> Self {
        let code = response.headers.get(Self::CODE_HEADER).map(str::to_owned);
        let mut fault = Self { status: response.status, code, ..Self::default() };
        let text = String::from_utf8_lossy(&response.body);
        if Cursor::new(&text, 0).and_then(|mut cursor| fault.read_members(&mut cursor)).is_err() {
            fault.messages.clear();
        }
        fault
    }

    fn read_members(&mut self, cursor: &mut Cursor) -> Result<()> {
        cursor.every_member(|cursor, is_text| match cursor.name() {
            _ if is_text => cursor.text().map(|message| self.messages.extend(message)),
            "messages" | "message" | "error" | "detail" => {
                cursor.each(|cursor| self.read_members(cursor))
            }
            "blokkerendeLåser" => cursor.set(&mut self.blockers, read_lock_ids),
            _ => cursor.skip(),
        })
    }
}
