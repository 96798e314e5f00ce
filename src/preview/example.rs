//! The files in `examples/`, built in.

use veglas_nvdb::Input;

use super::workbench::{Arrival, Origin};

macro_rules! examples {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../examples/", $name)))),*] };
}

pub fn files() -> Vec<Arrival> {
    let read = |(name, text): (&str, &'static str)| {
        Arrival::read(
            Origin { name: name.into(), saved: None, example: true },
            Input::from_text(text),
        )
    };
    examples!["locks.xml", "objects.json", "catalogue.json", "change-set.json"].map(read).into()
}
