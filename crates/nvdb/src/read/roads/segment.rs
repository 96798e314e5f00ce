//! One segment. A link has most of the same members.

use veglas_core::{Geometry, Level, MainPlace, Metering, NodeId, Segment, Stretch, read_metres};
use veglas_geo::read_geometry;

use crate::{
    Cursor, Problem,
    error::{Result, excerpt},
    names::Key,
    stretch::Spelling,
    upper_case,
};

/// What a reference can have metres along, the outermost first.
pub(crate) const PARTS: [&str; 3] = ["strekning", "kryssystem", "sideanlegg"];

pub(crate) const LEVELS: [(Level, &str); 4] = [
    (Level::Route, "Vegtrase"),
    (Level::RouteAndCarriageway, "Vegtrase og kjørebane"),
    (Level::Carriageway, "Kjørebane"),
    (Level::Lane, "Kjørefelt"),
];

/// What is said of a piece of road, beside where it lies on its link sequence.
#[derive(Default)]
pub(super) struct Members {
    metering: Option<Metering>,
    municipality: Option<u32>,
    street: Option<String>,
    level: Option<Level>,
    main: Option<MainPlace>,
    pub geometry: Option<Geometry>,
    has_ended: bool,
    /// The text of each, which is no id where a segment ends between two nodes.
    nodes: [Option<String>; 2],
}

impl Members {
    /// Reads the current member, or skips it.
    pub fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        match cursor.key() {
            Key::Metadata | Key::Gyldighetsperiode => {
                self.has_ended |= cursor.member(Key::Sluttdato, Cursor::text)?.is_some()
            }
            Key::Sluttdato => self.has_ended |= cursor.text()?.is_some(),
            Key::Superstedfesting => self.main = read_main(cursor)?,
            Key::Geometri => self.geometry = Some(read_course(cursor)?),
            _ => match plain(cursor.name()).as_str() {
                "KOMMUNE" => self.municipality = cursor.number()?,
                "ADRESSE" | "GATE" => self.street = cursor.member(Key::Navn, Cursor::text)?,
                "DETALJNIVA" => self.level = cursor.text()?.and_then(|name| level(&name)),
                "STARTNODE" => self.nodes[0] = cursor.text()?,
                "SLUTTNODE" => self.nodes[1] = cursor.text()?,
                "VEGSYSTEMREFERANSE" => self.metering = read_metering(cursor)?,
                _ => cursor.skip()?,
            },
        }
        Ok(())
    }

    /// One that has ended keeps only what a verdict can turn on, since locks may still lie on it.
    pub fn on(self, stretch: Stretch) -> Segment {
        let Self { metering, municipality, street, level, main, geometry, has_ended, nodes } = self;
        let nodes = node(&nodes[0]).zip(node(&nodes[1])).map(Into::into);
        let bare = Segment { level, main, nodes, ..Segment::new(stretch) };
        if has_ended { bare } else { Segment { metering, municipality, street, geometry, ..bare } }
    }
}

pub(super) fn read_segment(cursor: &mut Cursor) -> Result<Segment> {
    let mut members = Members::default();
    let spelling = Spelling::line(Key::Veglenkesekvensid, Key::Startposisjon, Key::Sluttposisjon);
    let stretch = spelling.read_with(cursor, |cursor, _| members.read(cursor))?;
    Ok(members.on(stretch))
}

/// One of the two APIs writes `Kjørefelt`, and the other `KJOREFELT`.
pub(super) fn plain(name: &str) -> String {
    upper_case(name.trim()).replace('Ø', "O").replace('Å', "A").replace(' ', "_")
}

fn level(name: &str) -> Option<Level> {
    let name = plain(name);
    LEVELS.iter().find(|(_, known)| plain(known) == name).map(|(level, _)| *level)
}

/// The inner `None` is a place between two nodes, which is written `0.5@4242`.
fn node(text: &Option<String>) -> Option<Option<NodeId>> {
    let text = text.as_deref()?;
    if text.contains('@') { Some(None) } else { text.parse().ok().map(Some) }
}

fn read_main(cursor: &mut Cursor) -> Result<Option<MainPlace>> {
    let mut sequence = Key::Veglenkesekvensid;
    cursor.look_ahead(|key| {
        sequence = if key == Key::Id { key } else { sequence };
        key != Key::Id
    })?;
    let mut same_way = None;
    let spelling = Spelling::line(sequence, Key::Startposisjon, Key::Sluttposisjon);
    let stretch = spelling.read_with(cursor, |cursor, key| match key {
        Key::Retning => cursor.set(&mut same_way, read_direction),
        _ => cursor.skip(),
    })?;
    Ok(Some(MainPlace { stretch, same_way }))
}

fn read_direction(cursor: &mut Cursor) -> Result<Option<bool>> {
    cursor.parse(|_, text| match upper_case(text).as_str() {
        "MED" => Ok(true),
        "MOT" => Ok(false),
        _ => Err(Problem::UnknownDirection(excerpt(text))),
    })
}

/// Whatever is wrong with it costs just the shape.
fn read_course(cursor: &mut Cursor) -> Result<Geometry> {
    let (mut wkt, mut srid) = (None, None);
    cursor.every_member(|cursor, is_text| match plain(cursor.name()).as_str() {
        _ if !cursor.is_plain_value()? => cursor.skip(),
        "SRID" => cursor.set(&mut srid, Cursor::text),
        name if is_text || name == "WKT" => cursor.set(&mut wkt, Cursor::text),
        _ => cursor.skip(),
    })?;
    let srid = srid.and_then(|text| text.trim_end_matches(".0").parse().ok());
    Ok(read_geometry(wkt.unwrap_or_default(), srid))
}

fn read_metering(cursor: &mut Cursor) -> Result<Option<Metering>> {
    let (mut short_form, mut parts) = (None, [None; PARTS.len()]);
    cursor.named(|cursor, name| {
        match PARTS.iter().position(|part| part.eq_ignore_ascii_case(name)) {
            Some(depth) => cursor.set(&mut parts[depth], read_part),
            None if name.eq_ignore_ascii_case("kortform") => {
                cursor.set(&mut short_form, Cursor::code)
            }
            None => cursor.skip(),
        }
    })?;
    let Some((road, _)) = short_form.as_deref().and_then(|text| text.rsplit_once(" M")) else {
        return Ok(None);
    };
    Ok(parts[depth(road)].map(|(metres, rising)| Metering {
        road: road.replace(" M", " m"),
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
    let metre = |cursor: &mut Cursor| cursor.text().map(|text| read_metres(&text?));
    cursor.named(|cursor, name| match plain(name).as_str() {
        "FRA_METER" => cursor.set(&mut from, metre),
        "TIL_METER" => cursor.set(&mut to, metre),
        "RETNING" => cursor.set(&mut rising, read_direction),
        _ => cursor.skip(),
    })?;
    Ok(from.zip(to).map(|(from, to)| ((from.min(to), from.max(to)), rising)))
}
