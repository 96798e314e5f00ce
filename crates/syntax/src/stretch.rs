//! Stretches, which each of NVDB's formats spells in its own way.

use veglas_core::{Action, Position, SequenceId, Stretch};

use crate::{
    Cursor, Problem, ReadError,
    cursor::Visit,
    error::{Result, excerpt},
    names::{Key, upper_case},
    values::position,
};

/// The names of a stretch's members. A point has the same name for both ends.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub sequence: Key,
    pub from: Key,
    pub to: Key,
}

impl Spelling {
    pub const fn line(sequence: Key, from: Key, to: Key) -> Self {
        Self { sequence, from, to }
    }

    pub const fn point(sequence: Key, at: Key) -> Self {
        Self { sequence, from: at, to: at }
    }

    pub fn read(self, cursor: &mut Cursor) -> Result<Stretch> {
        self.read_with(cursor, |cursor, _| cursor.skip())
    }

    pub fn read_with<'a>(
        self,
        cursor: &mut Cursor<'a>,
        mut other: impl FnMut(&mut Cursor<'a>, Key) -> Result<()>,
    ) -> Result<Stretch> {
        let start = cursor.start();
        let stretch = self.read_if_placed(cursor, &mut other)?;
        cursor.required(start, self.sequence, stretch)
    }

    /// `None` if it names no link sequence. Most of a lock list is stretches, so this has its own
    /// copy of the cursor's loop.
    pub fn read_if_placed<'a>(
        self,
        cursor: &mut Cursor<'a>,
        other: Visit<'_, 'a>,
    ) -> Result<Option<Stretch>> {
        let start = cursor.start();
        let (mut sequence, mut from, mut to) = (None, None, None);
        cursor.walk_members(&[], false, |cursor, key| match key {
            _ if key == self.sequence => cursor.set(&mut sequence, Cursor::number),
            _ if key == self.from => cursor.set(&mut from, Cursor::position),
            _ if key == self.to => cursor.set(&mut to, Cursor::position),
            _ => other(cursor, key),
        })?;
        let Some(sequence) = sequence else { return Ok(None) };
        let from = cursor.required(start, self.from, from)?;
        let to = if self.from == self.to { from } else { cursor.required(start, self.to, to)? };
        forwards(sequence, from, to).map(Some).map_err(|problem| cursor.error_at(start, problem))
    }
}

/// Skips a member of a stretch, unless it is another stretch, as a missing `/` makes it in XML.
pub fn skip_beside_stretch(cursor: &mut Cursor, key: Key) -> Result<()> {
    match key {
        Key::Linje | Key::Punkt | Key::Sving | Key::Veglenkesekvens => {
            cursor.skip_unless_misplaced(key)
        }
        _ => cursor.skip(),
    }
}

pub fn read_action(cursor: &mut Cursor) -> Result<Option<Action>> {
    cursor.parse(|_, text| match upper_case(text).as_str() {
        "NY" => Ok(Action::Add),
        "OPPDATER" => Ok(Action::Replace),
        "SLETT" => Ok(Action::Delete),
        _ => Err(Problem::UnknownAction(excerpt(text))),
    })
}

fn forwards(
    sequence: SequenceId,
    from: Position,
    to: Position,
) -> std::result::Result<Stretch, Problem> {
    Stretch::new(sequence, from, to).ok_or(Problem::Backwards(from, to))
}

/// Reads stretches as people type them: `0.1-0.4@4242`, `0.25@4242` for a point, or `4242` for a
/// whole link sequence, with commas, semicolons or line breaks between.
pub fn read_stretches(text: &str) -> std::result::Result<Vec<Stretch>, ReadError> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut stretches = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (entry, after) = rest.split_at(entry_length(rest, is_separator));
        stretches.push(
            typed_stretch(entry).map_err(|problem| problem.at(text, text.len() - rest.len()))?,
        );
        // `@72,817` is how many write one number, and must not become two other roads.
        let id = entry.rsplit('@').next().unwrap_or_default().trim();
        let next = after.strip_prefix(',').and_then(|after| after.split(is_separator).next());
        if let Some(group) = next.filter(|next| next.len() == 3 && next.parse::<u16>().is_ok())
            && id.len() <= 3
        {
            let problem = Problem::AmbiguousSequence(format!("{id},{group}"));
            return Err(problem.at(text, text.len() - after.len()));
        }
        rest = after.trim_start_matches(is_separator);
        // `@4 242` is more likely one number with a space in it than two link sequences.
        let only_spaces = after[..after.len() - rest.len()]
            .chars()
            .all(|c| !matches!(c, '\n' | '\t' | ',' | ';'));
        if only_spaces && rest[..entry_length(rest, is_separator)].parse::<u64>().is_ok() {
            return Err(Problem::NotAStretch(excerpt(&format!(
                "{entry}{}",
                after.lines().next().unwrap_or_default()
            )))
            .at(text, text.len() - rest.len()));
        }
    }
    Ok(stretches)
}

/// An entry ends with its sequence id. A comma or a space before the `@` is part of it.
fn entry_length(text: &str, is_separator: impl Fn(char) -> bool + Copy) -> usize {
    let word_end =
        |from: usize| text[from..].find(is_separator).map_or(text.len(), |end| from + end);
    if text[..word_end(0)].parse::<u64>().is_ok_and(|id| id > 1) {
        return word_end(0);
    }
    match text.find(['@', '\n', ';']) {
        Some(at) if text[at..].starts_with('@') => {
            word_end(text.len() - text[at + 1..].trim_start_matches(' ').len())
        }
        end => end.unwrap_or(text.len()),
    }
}

fn typed_stretch(entry: &str) -> std::result::Result<Stretch, Problem> {
    let (range, sequence) = entry.split_once('@').unwrap_or(("0-1", entry));
    let sequence =
        sequence.trim().parse().map_err(|_| Problem::NotAStretch(excerpt(entry.trim())))?;
    let (from, to) = range.split_once(['-', '–']).unwrap_or((range, range));
    forwards(sequence, position("fra", from.trim())?, position("til", to.trim())?)
}
