//! Showing a component.
//!
//! `html!(<Name />)` compiles Yew's life cycle anew for each component. [`show!`](crate::show) runs
//! them all inside one, which is compiled once.

use std::{any::Any, rc::Rc};

use yew::{
    functional::{FunctionProvider, Hook, HookContext},
    prelude::*,
    virtual_dom::VComp,
};

/// A component with its properties: `show!(LockPage { id })`. One of several in a list, or one that
/// is to start afresh for another subject, takes a key: `show!(LockPage { id }, key = id)`.
#[macro_export]
macro_rules! show {
    ($name:ident $({ $($properties:tt)* })?) => {
        $crate::show!(@ $name, stringify!($name).into() $(, $($properties)*)?)
    };
    ($name:ident { $($properties:tt)* }, key = $key:expr) => {
        $crate::show!(@ $name, format!("{} {}", stringify!($name), $key), $($properties)*)
    };
    (@ $name:ident, $key:expr) => { $crate::ui::component::<$name>($key, ()) };
    (@ $name:ident, $key:expr, $($properties:tt)*) => {{
        type Properties = <$name as yew::functional::FunctionProvider>::Properties;
        $crate::ui::component::<$name>($key, Properties { $($properties)* })
    }};
}

/// Hooks keep their state for as long as the key stays, so no two components may share one.
pub fn component<C: FunctionProvider + 'static>(key: String, properties: C::Properties) -> Html {
    slot(key, Rc::new(Given::<C>(properties)))
}

fn slot(key: String, content: Rc<dyn Content>) -> Html {
    VComp::new::<Slot>(Rc::new(SlotProps { content }), Some(key.into())).into()
}

trait Content: Any {
    fn render(&self, hooks: &mut HookContext) -> HtmlResult;
    fn equals(&self, other: &dyn Any) -> bool;
}

struct Given<C: FunctionProvider>(C::Properties);

impl<C: FunctionProvider + 'static> Content for Given<C> {
    fn render(&self, hooks: &mut HookContext) -> HtmlResult {
        C::run(hooks, &self.0)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.0 == other.0)
    }
}

#[derive(Properties)]
struct SlotProps {
    content: Rc<dyn Content>,
}

impl PartialEq for SlotProps {
    fn eq(&self, other: &Self) -> bool {
        self.content.equals(&*other.content)
    }
}

#[component]
fn Slot(SlotProps { content }: &SlotProps) -> HtmlResult {
    // Yew finds an empty component's place through its next sibling, which may have just been
    // removed. A text node gives it a place of its own.
    let rendered = use_content(&**content);
    Ok(super::all(vec![rendered?, "".into()]))
}

fn use_content(content: &dyn Content) -> impl Hook<Output = HtmlResult> {
    content
}

impl Hook for &dyn Content {
    type Output = HtmlResult;

    fn run(self, hooks: &mut HookContext) -> HtmlResult {
        self.render(hooks)
    }
}
