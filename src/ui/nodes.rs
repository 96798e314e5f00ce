//! Putting nodes together.

use yew::{prelude::*, virtual_dom::VList};

use super::Tag;

/// Children, from nodes, texts and options of them. An absent one keeps its place, so that what
/// follows it keeps its focus when it comes and goes.
#[macro_export]
macro_rules! nodes {
    ($($node:expr),* $(,)?) => { $crate::ui::children([$($crate::ui::Node::node($node)),*]) };
}

/// `vec!` would allocate and copy in line, at every use.
pub fn children<const N: usize>(nodes: [Html; N]) -> Vec<Html> {
    nodes.into()
}

pub trait Node {
    fn node(self) -> Html;
}

impl Node for Html {
    fn node(self) -> Html {
        self
    }
}

impl Node for &Html {
    fn node(self) -> Html {
        self.clone()
    }
}

impl Node for &str {
    fn node(self) -> Html {
        self.to_owned().into()
    }
}

impl Node for &String {
    fn node(self) -> Html {
        self.as_str().node()
    }
}

impl Node for String {
    fn node(self) -> Html {
        self.into()
    }
}

impl Node for Vec<Html> {
    fn node(self) -> Html {
        all(self)
    }
}

impl<T: Node> Node for Option<T> {
    fn node(self) -> Html {
        self.map_or_else(Html::default, Node::node)
    }
}

/// Several nodes with nothing around them.
pub fn all(nodes: Vec<Html>) -> Html {
    VList::with_children(nodes, None).into()
}

pub fn tag(name: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    with(name, &[("class", class)], children)
}

/// An element with attributes. An empty value leaves its attribute out.
pub fn with(name: &'static str, attributes: &[(&'static str, &str)], children: Vec<Html>) -> Html {
    Tag::new(name, attributes).around(children)
}
