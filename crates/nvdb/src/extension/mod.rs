//! What a Veglås engine offers beyond NVDB's protocol, under `/veglas/v1` and `/documents`.
//! It is all JSON. Each message is written and read side by side here.

mod capabilities;
mod draft;
mod feed;
mod history;

pub use capabilities::{Capabilities, User};
pub use draft::Draft;
pub use feed::{Feed, LockNote};
pub use history::{Event, History, Step, Tally};

use crate::{Cursor, ReadError};

/// Reads a message's members, by name, into its default value.
fn read_json<T: Default>(
    text: &str,
    member: fn(&mut T, &mut Cursor, &str) -> Result<(), ReadError>,
) -> Result<T, ReadError> {
    let mut cursor = Cursor::new(text, 0)?;
    cursor.refuse_nulls("entries");
    let value = read_object(&mut cursor, member)?;
    cursor.finish().map(|()| value)
}

fn read_object<T: Default>(
    cursor: &mut Cursor,
    member: fn(&mut T, &mut Cursor, &str) -> Result<(), ReadError>,
) -> Result<T, ReadError> {
    let mut value = T::default();
    cursor.named(|cursor, name| member(&mut value, cursor, name))?;
    Ok(value)
}

fn text(cursor: &mut Cursor) -> Result<String, ReadError> {
    cursor.text().map(Option::unwrap_or_default)
}

fn count(cursor: &mut Cursor) -> Result<usize, ReadError> {
    cursor.number().map(Option::unwrap_or_default)
}

/// The answer to an import.
#[derive(Clone, Copy, Debug, Default)]
pub struct Imported {
    pub locks: u32,
    /// How many locks are still missing from the lists that have been imported in part.
    pub locks_left_out: u32,
}

impl Imported {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        read_json(text, |imported: &mut Self, cursor, name| {
            let count = match name {
                "locks" => &mut imported.locks,
                "locksLeftOut" => &mut imported.locks_left_out,
                _ => return cursor.skip(),
            };
            cursor.number().map(|number| *count = number.unwrap_or_default())
        })
    }
}
