//! Small services of the browser.

use js_sys::{Date, Uint8Array};
use veglas_core::Timestamp;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileList};

pub fn now() -> Timestamp {
    timestamp(Date::now())
}

pub fn timestamp(milliseconds: f64) -> Timestamp {
    Timestamp::from_millis(milliseconds as i64)
}

pub fn files(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|nth| list.get(nth))).collect()
}

/// `None` for a folder, or a file that has gone.
pub async fn bytes(file: &File) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?).to_vec())
}
