//! Requests and responses as plain data, for the client to send and the engine to answer.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::Format;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub method: String,
    /// The path and query as they are sent. A client's requests have the base address in front.
    pub target: String,
    pub headers: Headers,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    pub headers: Headers,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Headers(pub Vec<(String, String)>);

impl Headers {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.0.push((name.to_owned(), value.to_owned()));
    }
}

impl Request {
    pub fn new(method: &str, target: String) -> Self {
        Self { method: method.to_owned(), target, ..Self::default() }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.set(name, value);
        self
    }

    /// With XML or JSON text as its body.
    pub fn text(self, text: &str) -> Self {
        let request = self.header("Content-Type", &content_type(Format::of(text)));
        Self { body: text.into(), ..request }
    }

    /// The path's segments, decoded, without the prefix that NVDB's Docker image has.
    pub fn segments(&self) -> Vec<String> {
        let path = self.target.split('?').next().unwrap_or_default();
        let path = path.strip_prefix("/nvdb/apiskriv").unwrap_or(path);
        path.split('/').filter(|segment| !segment.is_empty()).map(decode).collect()
    }

    pub fn query(&self) -> Query {
        Query::of(&self.target)
    }

    /// The format that the route answers in. With no `Accept`, NVDB answers a change set in its own.
    pub fn answer_format(&self) -> Format {
        match &self.segments().iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["rest", "v3", "endringssett"] | ["rest", "v3", "endringssett", "validator"]
                if self.headers.get("Accept").is_none_or(str::is_empty)
                    && self.body.iter().find(|byte| b"<{".contains(byte)) == Some(&b'{') =>
            {
                Format::Json
            }
            ["rest", ..] => self.accepted_format(Format::Xml),
            _ => Format::Json,
        }
    }

    /// The format to answer in: the one that `Accept` ranks highest, `tie` if it names both
    /// equally, and XML if it names neither.
    pub fn accepted_format(&self, tie: Format) -> Format {
        let accept = self.headers.get("Accept").unwrap_or_default().to_ascii_lowercase();
        let rank = |format: Format| {
            let entry = accept.split(',').find(|entry| entry.contains(format.extension()))?;
            let quality = entry.split_once("q=").map_or("1", |(_, quality)| quality.trim());
            quality.parse::<f32>().ok()
        };
        match (rank(Format::Xml), rank(Format::Json)) {
            (Some(xml), Some(json)) if xml == json => tie,
            (xml, json) if json > xml => Format::Json,
            _ => Format::Xml,
        }
    }
}

impl Response {
    pub fn empty(status: u16) -> Self {
        Self { status, ..Self::default() }
    }

    pub fn new(status: u16, content_type: &str, body: String) -> Self {
        Self { body: body.into(), ..Self::empty(status) }.header("Content-Type", content_type)
    }

    /// With XML or JSON text as its body.
    pub fn text(status: u16, text: String) -> Self {
        Self::new(status, &content_type(Format::of(&text)), text)
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.set(name, value);
        self
    }
}

fn content_type(format: Format) -> String {
    format!("{}; charset=utf-8", format.media_type())
}

/// The parameters after the `?` of an address. An empty value is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn of(address: &str) -> Self {
        let pairs = address.split_once('?').map_or("", |(_, query)| query).split('&');
        let pairs =
            pairs.filter_map(|pair| pair.split_once('=')).filter(|(_, value)| !value.is_empty());
        Self(pairs.map(|(name, value)| (decode(name), decode(&value.replace('+', " ")))).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &String)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The items of a list, whether it is written with commas or by repeating the name.
    pub fn list(&self, name: &str) -> Vec<&str> {
        let values = self.0.iter().filter(|(known, _)| known == name);
        values.flat_map(|(_, value)| value.split(',')).map(str::trim).collect()
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.0.retain(|(known, _)| known != name);
        if !value.is_empty() {
            self.0.push((name.to_owned(), value.to_owned()));
        }
        self
    }
}

/// With its `?`, unless it is empty.
impl std::fmt::Display for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().enumerate().try_for_each(|(nth, (name, value))| {
            write!(f, "{}{}={}", if nth == 0 { '?' } else { '&' }, encode(name), encode(value))
        })
    }
}

/// Makes text safe as one path segment or one parameter.
pub fn encode(text: &str) -> String {
    const RESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b'@');
    utf8_percent_encode(text, RESERVED).to_string()
}

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// NVDB's read API that goes with one of its write APIs. Any other server has both itself.
pub fn read_api_beside(write_api: &str) -> String {
    match write_api.strip_prefix("https://nvdbapiskriv.") {
        Some(rest) if rest.ends_with(".vegvesen.no") => format!("https://nvdbapiles.{rest}"),
        _ => write_api.to_owned(),
    }
}
