//! Compares and merges XML or JSON as text, value by value, so that its layout stays.

use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices, group_diff_ops};

/// Past this many pieces a text counts as changed throughout, since comparing can cost their square.
const MOST_PIECES: usize = 20_000;
/// Enough pieces around a difference to show the name of its member.
const CONTEXT: usize = 5;

/// Sets a label apart from the text around it. No XML or JSON can hold it.
pub const FENCE: char = '\0';

/// Each name and value is one piece, and so is each mark between them.
fn pieces(text: &str) -> Vec<&str> {
    let is_mark = |c: char| c == FENCE || "\"<>{}[],\n".contains(c);
    let parts = text.split_inclusive(is_mark);
    let parts = parts.map(|part| part.split_at(part.len() - usize::from(part.ends_with(is_mark))));
    parts.flat_map(|(word, mark)| [word, mark]).filter(|piece| !piece.is_empty()).collect()
}

fn compare(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    if old.len().max(new.len()) > MOST_PIECES {
        let (old_len, new_len) = (old.len(), new.len());
        return vec![DiffOp::Replace { old_index: 0, old_len, new_index: 0, new_len }];
    }
    capture_diff_slices(Algorithm::Patience, old, new)
}

/// Every place where the two differ in more than white space, as each of them has it.
pub fn differences(a: &str, b: &str) -> Vec<(String, String)> {
    let [a, b] = [a, b].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let (a, b) = (pieces(&a), pieces(&b));
    let place = |group: Vec<DiffOp>| {
        let (first, last) = (group.first()?, group.last()?);
        let in_a = a[first.old_range().start..last.old_range().end].concat();
        Some((in_a, b[first.new_range().start..last.new_range().end].concat()))
    };
    let places = group_diff_ops(compare(&a, &b), CONTEXT).into_iter().filter_map(place);
    places.filter(|(a, b)| a != b).collect()
}

/// Whichever side has changed it. `None` if both have, and not alike.
pub fn changed<T: PartialEq>(base: T, mine: T, theirs: T) -> Option<T> {
    if mine == base { Some(theirs) } else { (theirs == base || theirs == mine).then_some(mine) }
}

/// `base` with both sides' edits. `None` if two of them overlap or touch.
pub fn merge(base: &str, mine: &str, theirs: &str) -> Option<String> {
    if let Some(text) = changed(base, mine, theirs) {
        return Some(text.to_owned());
    }
    let base = pieces(base);
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for side in [mine, theirs].map(pieces) {
        let changes = compare(&base, &side).into_iter();
        let changes = changes.filter(|op| !matches!(op, DiffOp::Equal { .. }));
        edits.extend(changes.map(|op| (op.old_range(), side[op.new_range()].concat())));
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    edits.dedup();
    if edits.windows(2).any(|pair| pair[1].0.start <= pair[0].0.end) {
        return None;
    }
    let (mut merged, mut at) = (String::new(), 0);
    for (range, text) in edits {
        merged += &(base[at..range.start].concat() + &text);
        at = range.end;
    }
    Some(merged + &base[at..].concat())
}
