//! Turns a file's bytes into text.

use std::borrow::Cow;

use quick_xml::{Reader, events::Event};

use crate::{
    Problem,
    error::{Result, excerpt},
};

/// Text is UTF-8, UTF-16 with a byte-order mark, or what the XML declares.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let label = match bytes {
        [0xFF, 0xFE, ..] => Some("UTF-16LE".to_owned()),
        [0xFE, 0xFF, ..] => Some("UTF-16BE".to_owned()),
        _ => declared_encoding(bytes),
    };
    match label {
        Some(label) => transcode(&label, bytes)
            .map(Cow::Owned)
            .ok_or(Problem::Encoding(excerpt(&label)).into()),
        None => str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
            if bytes.iter().take(1024).any(|byte| *byte == 0) {
                return Problem::NotText.into();
            }
            let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            Problem::Encoding("UTF-8".into()).at(&valid, valid.len())
        }),
    }
}

/// `None` for UTF-8. A declaration that can be read as ASCII is not in UTF-16, whatever it says.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    if !bytes.starts_with(b"<?xml") {
        return None;
    }
    let head = &bytes[..bytes.len().min(256)];
    let Ok(Event::Decl(declaration)) =
        Reader::from_str(head.utf8_chunks().next()?.valid()).read_event()
    else {
        return None;
    };
    let label = declaration.encoding()?.ok()?.to_ascii_uppercase();
    (!label.starts_with("UTF")).then_some(label)
}

#[cfg(not(target_arch = "wasm32"))]
fn transcode(label: &str, bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::Encoding::for_label(label.as_bytes())?.decode(bytes);
    (!malformed).then(|| text.into_owned())
}

/// The host has the same decoders, so their tables need not be downloaded.
#[cfg(target_arch = "wasm32")]
fn transcode(label: &str, bytes: &[u8]) -> Option<String> {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;
        #[wasm_bindgen(constructor, catch)]
        fn new(label: &str, options: JsValue) -> std::result::Result<TextDecoder, JsValue>;
        #[wasm_bindgen(method, catch)]
        fn decode(this: &TextDecoder, bytes: &[u8]) -> std::result::Result<String, JsValue>;
        #[wasm_bindgen(js_namespace = JSON)]
        fn parse(text: &str) -> JsValue;
    }
    TextDecoder::new(label, parse(r#"{"fatal":true}"#)).ok()?.decode(bytes).ok()
}
