//! What every component may need: language, time, and the ways out.

use veglas_core::Timestamp;
use veglas_words::Lang;
use yew::prelude::*;

use crate::{element::Events, route::Route};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Auto,
    Light,
    Dark,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Light, Self::Dark];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    pub fn from_name(name: &str) -> Self {
        Self::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or(Self::Auto)
    }
}

#[derive(Clone, PartialEq)]
pub struct Env {
    pub lang: Lang,
    /// Moves often enough to keep ages right.
    pub now: Timestamp,
    pub events: Events,
    pub navigate: Callback<Route>,
}

#[hook]
pub fn use_env() -> Env {
    use wasm_bindgen::UnwrapThrowExt;
    use_context().expect_throw("the app provides an Env")
}
