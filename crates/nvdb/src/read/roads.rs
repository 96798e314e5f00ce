//! Road segments, from the read API.

use veglas_core::Segment;

use crate::stretch::Spelling;
use crate::{Cursor, error::Result, names::Key};

/// One entry for each segment on a page. Those with no road reference are `None`.
pub fn read_segments(text: &str) -> Result<Vec<Option<Segment>>> {
    let mut cursor = Cursor::new(text, 0)?;
    cursor.refuse_nulls("segments");
    let segments = cursor.member(Key::Objekter, |cursor| cursor.collect(read_segment).map(Some))?;
    cursor.required(0, Key::Objekter, segments)
}

fn read_segment(cursor: &mut Cursor) -> Result<Option<Segment>> {
    let (mut short_form, mut parts) = (None, Vec::new());
    let spelling = Spelling::line(Key::Veglenkesekvensid, Key::Startposisjon, Key::Sluttposisjon);
    let stretch = spelling.read_with(cursor, |cursor, _| match cursor.name() {
        "vegsystemreferanse" => cursor.named(|cursor, name| {
            match ["strekning", "kryssystem", "sideanlegg"].iter().position(|part| *part == name) {
                Some(depth) => {
                    read_part(cursor).map(|part| parts.extend(part.map(|part| (depth, part))))
                }
                None if name == "kortform" => cursor.set(&mut short_form, Cursor::text),
                None => cursor.skip(),
            }
        }),
        _ => cursor.skip(),
    })?;
    let Some((road, _)) =
        short_form.as_deref().and_then(|text| text.rsplit_once(" m").or(text.rsplit_once(" M")))
    else {
        return Ok(None);
    };
    // A junction (KD) or a lay-by (SD) has metres of its own, and the short form ends with those.
    let last_word = road.rsplit(' ').next().unwrap_or_default();
    let depth =
        ["KD", "SD"].iter().position(|part| last_word.starts_with(part)).map_or(0, |nth| nth + 1);
    Ok(parts.into_iter().find(|part| part.0 == depth).map(|(_, (metres, rising))| Segment {
        stretch,
        road: road.into(),
        metres,
        rising,
    }))
}

/// Its metres, and whether they rise with the link sequence.
type Part = ((f64, f64), Option<bool>);

fn read_part(cursor: &mut Cursor) -> Result<Option<Part>> {
    let (mut from, mut to, mut rising) = (None, None, None);
    let metre = |cursor: &mut Cursor| cursor.text().map(|text| metres(&text?));
    cursor.named(|cursor, name| match name {
        "fra_meter" => cursor.set(&mut from, metre),
        "til_meter" => cursor.set(&mut to, metre),
        "retning" => cursor.code().map(|code| {
            rising = ["MOT", "MED"]
                .iter()
                .position(|it| Some(*it) == code.as_deref())
                .map(|nth| nth == 1)
        }),
        _ => cursor.skip(),
    })?;
    Ok(from.zip(to).map(|(from, to)| ((from.min(to), from.max(to)), rising)))
}

/// With a decimal point or a decimal comma.
pub(crate) fn metres(text: &str) -> Option<f64> {
    let metres: f64 = text.replace(',', ".").parse().ok()?;
    (0.0..=f64::from(u32::MAX)).contains(&metres).then_some(metres)
}
