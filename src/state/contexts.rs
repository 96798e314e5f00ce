//! What the root provides to every component.

use std::rc::Rc;

use veglas_words::Lang;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use super::{Commands, Live, Navigator, Source, WorkbenchHandle};
use crate::{
    element::{Host, Options},
    shared::Shared,
};

#[hook]
pub fn use_lang() -> Lang {
    use_context().expect_throw("the root provides it")
}

#[hook]
pub fn use_options() -> Rc<Options> {
    use_context().expect_throw("the root provides it")
}

#[hook]
pub fn use_host() -> Host {
    use_context().expect_throw("the root provides it")
}

#[hook]
pub fn use_navigator() -> Navigator {
    use_context().expect_throw("the root provides it")
}

#[hook]
pub fn use_source() -> Shared<Source> {
    use_context().expect_throw("the root provides it")
}

#[hook]
pub fn use_live() -> Live {
    use_context().expect_throw("the root provides it")
}

#[hook]
pub fn use_commands() -> Commands {
    use_context().expect_throw("the root provides it")
}

#[hook]
pub fn use_workbench() -> WorkbenchHandle {
    use_context().expect_throw("the root provides it")
}
