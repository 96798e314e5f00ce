//! Road segments, from the read API.

use veglas_core::Segment;

use crate::stretch::Spelling;
use crate::{Cursor, error::Result, names::Key};

/// What a reference can have metres along, the outermost first.
pub(crate) const PARTS: [&str; 3] = ["strekning", "kryssystem", "sideanlegg"];

/// One entry for each segment on a page. Those that have ended or have no road reference are `None`.
pub fn read_segments(text: &str) -> Result<Vec<Option<Segment>>> {
    read_pages(&mut Cursor::new(text, 0)?)
}

pub(crate) fn read_pages(cursor: &mut Cursor) -> Result<Vec<Option<Segment>>> {
    cursor.refuse_nulls("segments");
    let pages = cursor.collect(|page| {
        let start = page.start();
        let segments = page.member(Key::Objekter, |entries| read_list(entries).map(Some))?;
        page.required(start, Key::Objekter, segments)
    })?;
    Ok(pages.concat())
}

pub(crate) fn read_list(cursor: &mut Cursor) -> Result<Vec<Option<Segment>>> {
    cursor.collect(read_segment)
}

fn read_segment(cursor: &mut Cursor) -> Result<Option<Segment>> {
    let (mut short_form, mut parts) = (None, Vec::new());
    let (mut municipality, mut ended) = (None, None);
    let spelling = Spelling::line(Key::Veglenkesekvensid, Key::Startposisjon, Key::Sluttposisjon);
    let stretch = spelling.read_with(cursor, |cursor, _| match cursor.name() {
        "kommune" => cursor.set(&mut municipality, Cursor::number),
        "metadata" => cursor.named(|cursor, name| match name {
            "sluttdato" => cursor.set(&mut ended, Cursor::text),
            _ => cursor.skip(),
        }),
        "vegsystemreferanse" => {
            cursor.named(|cursor, name| match PARTS.iter().position(|part| *part == name) {
                Some(depth) => {
                    read_part(cursor).map(|part| parts.extend(part.map(|part| (depth, part))))
                }
                None if name == "kortform" => cursor.set(&mut short_form, Cursor::text),
                None => cursor.skip(),
            })
        }
        _ => cursor.skip(),
    })?;
    if ended.is_some() {
        return Ok(None);
    }
    let Some((road, _)) =
        short_form.as_deref().and_then(|text| text.rsplit_once(" m").or(text.rsplit_once(" M")))
    else {
        return Ok(None);
    };
    let depth = depth(road);
    Ok(parts.into_iter().find(|part| part.0 == depth).map(|(_, (metres, rising))| Segment {
        stretch,
        road: road.into(),
        municipality,
        metres,
        rising,
    }))
}

/// Which of the [`PARTS`] has a road's last metres. A junction (KD) or a lay-by (SD) has its own.
pub(crate) fn depth(road: &str) -> usize {
    let last_word = road.rsplit(' ').next().unwrap_or_default();
    ["KD", "SD"].iter().position(|part| last_word.starts_with(part)).map_or(0, |nth| nth + 1)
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
