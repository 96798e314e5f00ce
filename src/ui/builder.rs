//! Building an element by calls, which cost far less wasm than `html!` does.

use std::rc::Rc;

use wasm_bindgen::JsCast;
pub use yew::virtual_dom::ListenerKind as On;
use yew::{
    prelude::*,
    virtual_dom::{Listener, VTag},
};

/// An element that needs more than [`with`](super::with) gives: a listener, a key, a reference or a value.
pub struct Tag(Box<VTag>);

impl Tag {
    /// An empty value leaves its attribute out.
    pub fn new(name: &'static str, attributes: &[(&'static str, &str)]) -> Self {
        let given = attributes.iter().filter(|(_, value)| !value.is_empty());
        given.fold(Self(VTag::new(name).into()), |element, (name, value)| {
            element.attribute(name, value)
        })
    }

    /// Sets it even if the value is empty.
    pub fn attribute(mut self, name: &'static str, value: &str) -> Self {
        self.0.add_attribute(name, value.to_owned());
        self
    }

    pub fn key(mut self, key: String) -> Self {
        self.0.key = Some(key.into());
        self
    }

    pub fn node_ref(mut self, node: &NodeRef) -> Self {
        self.0.node_ref = node.clone();
        self
    }

    /// What an `input` or a `textarea` holds.
    pub fn value(mut self, value: &str) -> Self {
        self.0.set_value(value.to_owned());
        self
    }

    pub fn checked(mut self, checked: bool) -> Self {
        self.0.set_checked(checked);
        self
    }

    /// `E` must be the type of event that `kind` gives.
    pub fn on<E: JsCast>(self, kind: On, handle: impl Fn(E) + 'static) -> Self {
        self.listen(kind, Box::new(move |event| handle(event.unchecked_into())))
    }

    fn listen(mut self, kind: On, handle: Box<dyn Fn(Event)>) -> Self {
        self.0.add_listener(Rc::new(Handler { kind, handle }));
        self
    }

    pub fn around(mut self, children: Vec<Html>) -> Html {
        self.0.add_children(children);
        (*self.0).into()
    }

    pub fn empty(self) -> Html {
        self.around(Vec::new())
    }
}

struct Handler {
    kind: On,
    handle: Box<dyn Fn(Event)>,
}

impl Listener for Handler {
    fn kind(&self) -> On {
        self.kind.clone()
    }

    fn handle(&self, event: Event) {
        (self.handle)(event);
    }

    fn passive(&self) -> bool {
        false
    }
}
