//! Where a looked-up object lies, in the read API's plain form (*uberiket*) and its enriched one.

use std::collections::HashSet;

use veglas_core::{Fact, Stretch};

use crate::{Cursor, error::Result, names::Key, stretch::Spelling};

/// `stedfesting`, in the plain form.
pub(super) fn read_plain(cursor: &mut Cursor) -> Result<Fact<Vec<Stretch>>> {
    const POINT: Spelling = Spelling::point(Key::Id, Key::Posisjon);
    const LINE: Spelling = Spelling::line(Key::Id, Key::Startposisjon, Key::Sluttposisjon);
    let (mut stretches, mut kind, mut turn_ends, mut has_other) = (Vec::new(), None, 0, false);
    cursor.members_repeating(&[Key::Linjer, Key::Punkter], |cursor, key| {
        match key {
            Key::Linjer => stretches.push(LINE.read(cursor)?),
            Key::Punkter => stretches.push(POINT.read(cursor)?),
            Key::Startpunkt | Key::Sluttpunkt => {
                stretches.push(POINT.read(cursor)?);
                turn_ends += 1;
            }
            Key::Type => kind = cursor.code()?,
            // A turn's node.
            Key::Id => cursor.skip()?,
            _ => has_other |= cursor.skip_unknown()?.is_some(),
        }
        Ok(())
    })?;
    let has_all_of_its_kind = match kind.as_deref() {
        Some("STEDFESTINGMANGLER") => true,
        Some("STEDFESTINGLINJER" | "STEDFESTINGPUNKTER" | "STEDFESTINGSVING") | None => {
            !stretches.is_empty() && turn_ends != 1
        }
        Some(_) => false,
    };
    let is_whole = has_all_of_its_kind && !has_other;
    Ok(if is_whole { Fact::known(stretches) } else { Fact::at_least(stretches) })
}

/// The enriched form gives the location twice. A search by area clips the one under `lokasjon`, so
/// only the one among the properties is known to be whole.
#[derive(Default)]
pub(super) struct Enriched {
    stretches: Vec<Stretch>,
    has_lokasjon: bool,
    has_property: bool,
    has_other: bool,
}

impl Enriched {
    pub fn read_lokasjon(&mut self, cursor: &mut Cursor) -> Result<()> {
        self.has_lokasjon = true;
        cursor.members_repeating(&[Key::Stedfestinger], |cursor, key| match key {
            Key::Stedfestinger => self.read_place(cursor).map(|read| self.has_other |= !read),
            _ => cursor.skip(),
        })
    }

    pub fn read_properties(&mut self, cursor: &mut Cursor) -> Result<()> {
        cursor.each(|property| {
            let mut is_list = false;
            property.look_ahead(|key| {
                is_list = key == Key::Innhold;
                !is_list
            })?;
            let (mut places, mut others) = (0, 0);
            let mut read = |entry: &mut Cursor| {
                let is_place = names_a_location(entry)?;
                let was_read = self.read_place(entry)?;
                places += usize::from(is_place || was_read);
                others += usize::from(!was_read);
                Ok(())
            };
            if is_list {
                property.members_repeating(&[Key::Innhold], |cursor, key| match key {
                    Key::Innhold => read(cursor),
                    _ => cursor.skip(),
                })?;
            } else {
                read(property)?;
            }
            self.has_property |= places > 0;
            self.has_other |= places > 0 && others > 0;
            Ok(())
        })
    }

    pub fn finish(mut self) -> Fact<Vec<Stretch>> {
        let mut seen = HashSet::new();
        self.stretches.retain(|stretch| seen.insert(*stretch));
        match self {
            Self { has_property: true, has_other: false, .. } => Fact::known(self.stretches),
            Self { has_property: false, has_lokasjon: false, .. } => Fact::UNKNOWN,
            _ => Fact::at_least(self.stretches),
        }
    }

    /// Reads a point, a line or a turn. Says whether it was one.
    fn read_place(&mut self, cursor: &mut Cursor) -> Result<bool> {
        const POINT: Spelling = Spelling::point(Key::Veglenkesekvensid, Key::RelativPosisjon);
        const LINE: Spelling =
            Spelling::line(Key::Veglenkesekvensid, Key::Startposisjon, Key::Sluttposisjon);
        let mut shape = Key::Other;
        cursor.look_ahead(|key| {
            shape = key;
            !matches!(key, Key::RelativPosisjon | Key::Startpunkt | Key::Startposisjon)
        })?;
        let before = self.stretches.len();
        match shape {
            Key::RelativPosisjon => self.stretches.push(POINT.read(cursor)?),
            Key::Startposisjon => self.stretches.push(LINE.read(cursor)?),
            Key::Startpunkt => cursor.members(|cursor, key| match key {
                Key::Startpunkt | Key::Sluttpunkt => {
                    POINT.read(cursor).map(|end| self.stretches.push(end))
                }
                _ => cursor.skip(),
            })?,
            _ => cursor.skip()?,
        }
        let wanted = if shape == Key::Startpunkt { 2 } else { 1 };
        Ok(self.stretches.len() - before == wanted)
    }
}

fn names_a_location(property: &Cursor) -> Result<bool> {
    let kind = match property.has_members() {
        true => property.fork(property.start())?.member(Key::Egenskapstype, Cursor::code)?,
        false => None,
    };
    Ok(kind.as_deref() == Some("STEDFESTING"))
}
