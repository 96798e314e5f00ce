//! The wasm behind `import { createChecker } from "veglas"`. `npm/index.js` is the other side.
//!
//! Inputs cross as text or bytes and results as JSON, which costs less than building values one by
//! one. A call reads all its input before it changes anything, so bad input leaves the checker as
//! it was.

pub mod plans;

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use veglas_core::{Checker, Extent, LockId, LockList, Position, Rules, SequenceId, Stretch};
use veglas_nvdb::{Input, ReadError};
use wasm_bindgen::prelude::*;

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
        Array::of4(
            &error.problem().code().into(),
            &error.to_string().into(),
            &line.into(),
            &column.into(),
        )
        .into()
    }
}

type Result<T> = std::result::Result<T, Refusal>;

/// `page` is a text or a `Uint8Array`.
fn read<T>(
    page: &JsValue,
    read: impl FnOnce(&Input) -> std::result::Result<T, ReadError>,
) -> Result<T> {
    let bytes;
    let input = match page.dyn_ref::<Uint8Array>() {
        Some(array) => {
            Input::check_size(array.length().into())?;
            bytes = array.to_vec();
            Input::from_bytes(&bytes)
        }
        None => {
            Input::check_size(page.unchecked_ref::<js_sys::JsString>().length().into())?;
            Input::from_text(page.as_string().unwrap_or_default())
        }
    };
    Ok(read(&input?)?)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[wasm_bindgen]
pub struct Core(Checker);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(veglas_rules: bool) -> Self {
        Self(Checker {
            rules: if veglas_rules { Rules::Veglas } else { Rules::Nvdb },
            ..Checker::default()
        })
    }

    /// Locks that are added to a list, and are no page of one, leave it as complete as it was.
    pub fn add_locks(&mut self, pages: Vec<JsValue>, replace: bool) -> Result<()> {
        let lists = pages
            .iter()
            .map(|page| read(page, |input| input.locks()))
            .collect::<Result<Vec<_>>>()?;
        if replace {
            self.0.locks = Default::default();
        }
        let is_addition = self.0.locks.has_list();
        for mut list in lists {
            if is_addition {
                list.locks.iter().for_each(|lock| drop(self.0.locks.remove(lock.id)));
            }
            if is_addition && list.extent == Extent::Unknown {
                list = LockList { extent: Extent::Whole, ..list };
            }
            self.0.locks.add_list(list);
        }
        Ok(())
    }

    pub fn remove_lock(&mut self, id: f64) -> bool {
        self.0.locks.remove(LockId(id as u64)).is_some()
    }

    pub fn add_objects(&mut self, pages: Vec<JsValue>) -> Result<()> {
        let batches = pages
            .iter()
            .map(|page| read(page, |input| input.lookups()))
            .collect::<Result<Vec<_>>>()?;
        batches.into_iter().for_each(|batch| self.0.lookups.add(batch));
        Ok(())
    }

    pub fn add_catalogue(&mut self, pages: Vec<JsValue>) -> Result<()> {
        let types = pages
            .iter()
            .map(|page| read(page, |input| input.catalogue()))
            .collect::<Result<Vec<_>>>()?;
        types.into_iter().for_each(|types| self.0.catalogue.extend(types));
        Ok(())
    }

    pub fn check(&self, proposal: &JsValue) -> Result<String> {
        read(proposal, |input| Ok(json(&self.0.check(&input.proposal()?))))
    }

    pub fn needs(&self, proposal: &JsValue) -> Result<String> {
        read(proposal, |input| Ok(json(&self.0.footprint(&input.proposal()?).needs)))
    }

    pub fn split(&self, set: &JsValue, most_objects: Option<usize>) -> Result<String> {
        read(set, |input| Ok(json(&plans::split(&self.0, input, most_objects)?)))
    }

    pub fn trim(&self, lock: &JsValue) -> Result<String> {
        read(lock, |input| Ok(json(&plans::trim(&self.0, input)?)))
    }

    /// Takes `sequence, from, to` for each stretch, and gives `stretch, lock, from, to` for each
    /// overlap with a held one, whatever its types.
    pub fn overlaps(&self, stretches: &[f64]) -> Vec<f64> {
        let mut found = Vec::new();
        for (nth, numbers) in stretches.chunks_exact(3).enumerate() {
            let wanted = Stretch {
                sequence: SequenceId(numbers[0] as u64),
                from: Position::nearest(numbers[1]),
                to: Position::nearest(numbers[2]),
            };
            self.0.locks.overlapping(wanted, |lock, shared| {
                found.extend([
                    nth as f64,
                    lock.0 as f64,
                    shared.from.fraction(),
                    shared.to.fraction(),
                ])
            });
        }
        found
    }
}
