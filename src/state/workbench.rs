//! The workbench as Yew state. It outlives a visit to another page.

use std::{ops::Deref, rc::Rc};

use veglas_app::workbench::{Action, Workbench};
use yew::prelude::*;

use super::Live;

pub type WorkbenchHandle = UseReducerHandle<WorkbenchState>;

#[derive(Default)]
pub struct WorkbenchState(Workbench);

impl Reducible for WorkbenchState {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = self.0.clone();
        next.apply(action);
        Rc::new(Self(next))
    }
}

impl Deref for WorkbenchState {
    type Target = Workbench;

    fn deref(&self) -> &Workbench {
        &self.0
    }
}

/// It changes with nearly every action, so its content is not worth comparing.
impl PartialEq for WorkbenchState {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A callback that dispatches what `action` makes of its value.
pub fn dispatch<T: 'static>(
    workbench: &WorkbenchHandle,
    action: impl Fn(T) -> Action + 'static,
) -> Callback<T> {
    workbench.dispatcher().to_callback().reform(action)
}

/// Keeps one user's work from the next, and one source's notes from another.
#[hook]
pub fn use_private_workbench(live: &Live, workbench: UseReducerDispatcher<WorkbenchState>) {
    // A sign-in may end by itself, and another user come next. In a sandbox they are all one person.
    let user = live.user_name().filter(|_| !live.capabilities.sandbox).map(str::to_owned);
    let last_user = use_mut_ref(|| None);
    use_effect_with((user, workbench.clone()), move |(user, workbench)| {
        if let Some(user) = user
            && last_user.replace(Some(user.clone())).is_some_and(|last| last != *user)
        {
            workbench.dispatch(Action::Clear);
        }
    });
    use_effect_with(live.address.clone(), |_| move || workbench.dispatch(Action::ForgetNotes));
}
