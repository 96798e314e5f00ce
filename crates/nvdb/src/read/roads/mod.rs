//! Link sequences and their segments, from the read API.

mod segment;
mod sequence;

use std::sync::Arc;

use veglas_core::{RoadBatch, SequenceId};

pub(crate) use self::segment::{LEVELS, PARTS, depth};
use self::{segment::read_segment, sequence::read_sequence};
use crate::{Cursor, Problem, error::Result, limits, names::Key};

/// A page, an entry of one, or an array of either.
pub(crate) fn read_roads(cursor: &mut Cursor) -> Result<RoadBatch> {
    cursor.refuse_nulls("roads");
    let mut batch = RoadBatch::default();
    loop {
        cursor.each(|it| read_any(it, &mut batch))?;
        if !cursor.next_root()? {
            return Ok(batch);
        }
    }
}

fn read_any(cursor: &mut Cursor, batch: &mut RoadBatch) -> Result<()> {
    match telling_member(cursor)? {
        Key::Objekter | Key::Veglenkesekvenser => cursor.members(|cursor, key| match key {
            Key::Objekter | Key::Veglenkesekvenser => cursor.each(|it| read_entry(it, batch)),
            Key::SearchedSequences => {
                cursor.each(|it| it.number::<SequenceId>().map(|id| batch.searched.extend(id)))
            }
            _ => cursor.skip(),
        }),
        _ => read_entry(cursor, batch),
    }
}

fn read_entry(cursor: &mut Cursor, batch: &mut RoadBatch) -> Result<()> {
    if batch.segments.len() >= limits::ENTRIES {
        return Err(cursor.error(Problem::TooMany));
    }
    let segments = match telling_member(cursor)? {
        Key::Veglenker | Key::Porter => read_sequence(cursor)?,
        _ => vec![read_segment(cursor)?],
    };
    batch.segments.extend(segments.into_iter().map(Arc::new));
    Ok(())
}

/// The first member that tells a page, a link sequence and a segment apart.
fn telling_member(cursor: &Cursor) -> Result<Key> {
    use Key::*;
    let mut last = Other;
    cursor.look_ahead(|key| {
        last = key;
        !matches!(key, Objekter | Veglenkesekvenser | Veglenker | Porter | Startposisjon)
    })?;
    Ok(last)
}
