//! Sentences for the codes and data that the other crates return, shared by the panel, the command
//! and the engine. The texts are in `locales/`, one Fluent file for each language.

mod contents;
mod errors;
mod events;
mod findings;
mod fluent;
mod lang;
mod map;
mod names;
mod plans;
mod quantities;
mod refusals;
mod sets;
mod status;
mod verdict;

pub use findings::{Finding, gap_code, rejection_code};
pub use fluent::Argument;
pub use lang::Lang;
pub use names::Names;
pub use refusals::fault;
pub use verdict::Against;

/// For a phrase that is to begin a sentence.
pub fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
