//! Large values that components pass around.

use std::{ops::Deref, rc::Rc};

use veglas_core::{Evidence, Topic};
use yew::html::ImplicitClone;

/// Equal only to its own clones, so that Yew never compares ten thousand locks to skip a render.
#[derive(Debug, Default)]
pub struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T> From<Shared<T>> for Rc<T> {
    fn from(shared: Shared<T>) -> Self {
        shared.0
    }
}

impl<T> From<Rc<T>> for Shared<T> {
    fn from(value: Rc<T>) -> Self {
        Self(value)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> ImplicitClone for Shared<T> {}

/// Evidence that is equal to any other with the very same knowledge of some topics.
#[derive(Clone)]
pub struct Known {
    evidence: Evidence,
    topics: &'static [Topic],
}

impl Known {
    pub fn of(evidence: &Evidence, topics: &'static [Topic]) -> Self {
        Self { evidence: evidence.clone(), topics }
    }
}

impl PartialEq for Known {
    fn eq(&self, other: &Self) -> bool {
        self.topics.iter().all(|topic| self.evidence.shares(*topic, &other.evidence))
    }
}

impl Deref for Known {
    type Target = Evidence;

    fn deref(&self) -> &Evidence {
        &self.evidence
    }
}

impl ImplicitClone for Known {}
