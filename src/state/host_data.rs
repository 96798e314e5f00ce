//! The inputs that the host has set as properties.

use js_sys::{Array, Uint8Array};
use veglas_app::workbench::{Action, Arrival, FileInfo, Provider};
use veglas_nvdb::{Input, Kind};
use veglas_words::{Lang, t};
use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;

use super::{WorkbenchState, use_host, use_lang};
use crate::element::{Host, HostEvent};

/// Puts `data` on the workbench, in place of what the host gave before.
#[hook]
pub fn use_host_data(data: JsValue, workbench: UseReducerDispatcher<WorkbenchState>) {
    let (host, lang) = (use_host(), use_lang());
    use_effect_with(data, move |data| {
        let entries = data.dyn_ref::<Array>().into_iter().flat_map(Array::iter);
        let arrivals = entries.map(|entry| read(&entry.unchecked_into(), &host, lang));
        workbench.dispatch(Action::Provide(arrivals.collect()));
    });
}

fn read(entry: &Array, host: &Host, lang: Lang) -> Arrival {
    let (property, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
    let bytes = value.dyn_ref::<Uint8Array>().map(Uint8Array::to_vec).unwrap_or_default();
    let input = value.as_string().map_or_else(|| Input::from_bytes(&bytes), Input::from_text);
    let (kind, name) = match property.as_str() {
        "locks" => (Kind::Locks, t!(lang, "given-locks")),
        "objects" => (Kind::Lookups, t!(lang, "given-objects")),
        "catalogue" => (Kind::Catalogue, t!(lang, "given-catalogue")),
        "roads" => (Kind::Roads, t!(lang, "given-roads")),
        _ => (Kind::ChangeSet, t!(lang, "given-proposal")),
    };
    let arrival = Arrival::read(FileInfo::new(name, Provider::Host), Some(kind), input);
    if let Some(error) = arrival.error() {
        host.emit(HostEvent::Error {
            code: error.problem().code(),
            message: &format!("{property}: {error}"),
        });
    }
    arrival
}
