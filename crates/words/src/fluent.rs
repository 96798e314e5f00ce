//! Looks texts up in the Fluent files.

use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use veglas_core::{Date, LockId, ObjectId, Position, SequenceId, Stretch, TypeId};

use crate::Lang;

/// A text in a language: `t!(lang, "lock-name", id = lock.id)`.
///
/// The key must be a literal, so that `tests/keys.rs` can check it and its variables.
#[macro_export]
macro_rules! t {
    ($lang:expr, $key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $lang.text($key, &[$((stringify!($name), &$value as &dyn $crate::Argument)),*])
    };
}

/// What a text's variable can be given. A `usize` is a count, which is grouped and chooses a plural.
pub trait Argument {
    fn value(&self) -> FluentValue<'_>;
}

impl Argument for usize {
    fn value(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Argument for str {
    fn value(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'_> {
        T::value(self)
    }
}

macro_rules! arguments_as_written {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            fn value(&self) -> FluentValue<'_> {
                self.to_string().into()
            }
        }
    )*};
}

arguments_as_written!(String, u32, Date, LockId, ObjectId, Position, SequenceId, Stretch, TypeId);

impl Lang {
    /// Use [`t!`], which is checked. A key that is missing shows as itself.
    pub fn text(self, key: &str, arguments: &[(&str, &dyn Argument)]) -> String {
        self.try_text(key, arguments).unwrap_or_else(|| key.to_owned())
    }

    /// `None` if there is no such text, or it needs a variable that isn't given.
    pub(crate) fn try_text(self, key: &str, arguments: &[(&str, &dyn Argument)]) -> Option<String> {
        let bundle = self.bundle();
        let pattern = bundle.get_message(key)?.value()?;
        let arguments: FluentArgs =
            arguments.iter().map(|(name, argument)| (*name, argument.value())).collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; Lang::ALL.len()] =
            [const { OnceLock::new() }; _];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.tag().parse().into_iter().collect());
            // The marks would end up in terminals, files and the clipboard.
            bundle.set_use_isolating(false);
            bundle.set_formatter(Some(match self {
                Self::English => |value, _| Self::English.count_in(value),
                Self::Bokmal => |value, _| Self::Bokmal.count_in(value),
            }));
            // The tests refuse a file with errors. What could be read of one is still better than nothing.
            let resource = FluentResource::try_new(self.source().to_owned());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            bundle
        })
    }

    fn count_in(self, value: &FluentValue) -> Option<String> {
        match value {
            FluentValue::Number(count) => Some(self.number(count.value as usize)),
            _ => None,
        }
    }
}
