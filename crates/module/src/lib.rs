//! The wasm behind `import { createChecker } from "veglas"`. `npm/index.js` is the other side.
//!
//! Inputs cross as text or bytes and results as JSON, which costs less than building values one by
//! one. A call reads all its input before it changes anything, so bad input leaves the checker as
//! it was.

mod checker;
pub mod plans;

use std::cell::Cell;

use js_sys::Uint8Array;
use serde::Serialize;
use veglas_core::{Contact, LockId, Position, Rules, SequenceId, Stretch};
use veglas_nvdb::{Document, Input, Kind, ReadError};
use wasm_bindgen::prelude::*;

pub use self::checker::Checker;

/// Thrown as `[code, message, line, column]`, which the JavaScript makes an `Error` of.
pub struct Refusal(ReadError);

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        let (line, column) = error.place().map(|place| (place.line, place.column)).unzip();
        let parts =
            [error.problem().code().into(), error.to_string().into(), line.into(), column.into()];
        Box::<[JsValue]>::from(parts).into()
    }
}

#[wasm_bindgen]
extern "C" {
    /// A text or a `Uint8Array`.
    #[wasm_bindgen(typescript_type = "string | Uint8Array")]
    pub type Page;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Page) -> f64;
}

type Result<T> = std::result::Result<T, Refusal>;

fn read<T>(
    page: &Page,
    read: impl FnOnce(&Input) -> std::result::Result<T, ReadError>,
) -> Result<T> {
    Input::check_size(page.length() as u64)?;
    let bytes;
    let input = match page.as_string() {
        Some(text) => Input::from_text(text),
        None => {
            bytes = page.unchecked_ref::<Uint8Array>().to_vec();
            Input::from_bytes(&bytes)
        }
    };
    Ok(read(&input?)?)
}

fn read_all(pages: &[Page], kind: Kind) -> Result<Vec<Document>> {
    pages.iter().map(|page| read(page, |input| input.read_as(kind))).collect()
}

fn json(value: &impl Serialize) -> String {
    // Results have only string keys, so this cannot fail.
    serde_json::to_string(value).unwrap_or_default()
}

thread_local! {
    static PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

#[wasm_bindgen(start)]
fn remember_panics() {
    std::panic::set_hook(Box::new(|panic| PANIC.set(Some(panic.to_string()))));
}

/// What the latest trap was about. Running out of memory leaves nothing here.
#[wasm_bindgen]
pub fn take_panic() -> Option<String> {
    PANIC.take()
}

#[wasm_bindgen]
pub struct Core(Checker);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(veglas_rules: bool) -> Self {
        Self(Checker::new(if veglas_rules { Rules::Veglas } else { Rules::Nvdb }))
    }

    pub fn set_user(&mut self, user: Option<String>) {
        self.0.set_user(user.as_deref());
    }

    pub fn set_locks(&mut self, pages: Vec<Page>) -> Result<()> {
        read_all(&pages, Kind::Locks).map(|lists| self.0.set_locks(lists))
    }

    pub fn add_locks(&mut self, pages: Vec<Page>) -> Result<()> {
        let lists: Result<_> = pages.iter().map(|page| read(page, |it| it.locks())).collect();
        lists.map(|lists| self.0.add_locks(lists))
    }

    pub fn remove_lock(&mut self, id: f64) -> bool {
        self.0.remove_lock(LockId(id as u64))
    }

    pub fn add_objects(&mut self, pages: Vec<Page>) -> Result<()> {
        read_all(&pages, Kind::Lookups).map(|batches| self.0.add(batches))
    }

    pub fn add_catalogue(&mut self, pages: Vec<Page>) -> Result<()> {
        read_all(&pages, Kind::Catalogue).map(|types| self.0.add(types))
    }

    pub fn add_roads(&mut self, pages: Vec<Page>) -> Result<()> {
        read_all(&pages, Kind::Roads).map(|segments| self.0.add(segments))
    }

    pub fn check(&self, proposal: &Page) -> Result<String> {
        read(proposal, |input| Ok(json(&self.0.check(input)?)))
    }

    pub fn needs(&self, proposal: &Page) -> Result<String> {
        read(proposal, |input| Ok(json(&self.0.needs(input)?)))
    }

    pub fn split(&self, set: &Page, most_objects: Option<usize>) -> Result<String> {
        read(set, |input| Ok(json(&self.0.split(input, most_objects)?)))
    }

    pub fn show(&self, set: &Page) -> Result<String> {
        read(set, |input| Ok(json(&self.0.contents(input)?.objects(input.text()))))
    }

    pub fn show_csv(&self, set: &Page) -> Result<String> {
        read(set, |input| {
            self.0.contents(input).map(|it| json(&it.csv(input.text(), 0..it.rows.len())))
        })
    }

    pub fn geojson(&self, proposal: &Page) -> Result<String> {
        read(proposal, |input| Ok(json(&self.0.geojson(input)?)))
    }

    pub fn trim(&self, lock: &Page) -> Result<String> {
        read(lock, |input| Ok(json(&self.0.trim(input)?)))
    }

    /// Takes `sequence, from, to` for each stretch, and gives `stretch, lock, from, to` for each
    /// overlap with a held one, whatever its types.
    pub fn overlaps(&self, stretches: &[f64]) -> Vec<f64> {
        let stretch = |&[sequence, from, to]: &[f64; 3]| Stretch {
            sequence: SequenceId(sequence as u64),
            from: Position::nearest(from),
            to: Position::nearest(to),
        };
        let wanted: Vec<_> = stretches.as_chunks().0.iter().map(stretch).collect();
        let mut found = Vec::new();
        self.0.evidence().locks().search(&wanted, |nth, lock, shared, contact| {
            if contact == Contact::Overlap {
                found.push([
                    nth as f64,
                    lock.id.0 as f64,
                    shared.from.fraction(),
                    shared.to.fraction(),
                ]);
            }
        });
        found.into_flattened()
    }
}
