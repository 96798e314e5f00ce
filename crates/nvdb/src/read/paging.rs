//! What a page from the read API says about itself, under `metadata`.

use crate::{Cursor, error::Result, names::Key};

#[derive(Clone, Debug, Default)]
pub(crate) struct Paging {
    /// `returnert`: the entries on this page.
    pub returned: Option<usize>,
    /// `antall`: those on all pages. Only the enriched API says.
    pub total: Option<usize>,
    size: Option<usize>,
    /// `neste.start`. The last page may have one too.
    pub next: Option<String>,
}

impl Paging {
    pub fn of_page(text: &str) -> Result<Self> {
        let paging = Cursor::new(text, 0)?.member(Key::Metadata, |it| Self::read(it).map(Some))?;
        Ok(paging.unwrap_or_default())
    }

    pub fn read(cursor: &mut Cursor) -> Result<Self> {
        let mut paging = Self::default();
        cursor.members(|cursor, key| match key {
            Key::Returnert => cursor.set(&mut paging.returned, Cursor::number),
            Key::Antall => cursor.set(&mut paging.total, Cursor::number),
            Key::Sidestorrelse | Key::Sidestoerrelse => {
                cursor.set(&mut paging.size, Cursor::number)
            }
            Key::Neste => cursor.set(&mut paging.next, |it| it.member(Key::Start, Cursor::text)),
            _ => cursor.skip(),
        })?;
        Ok(paging)
    }

    /// Whether a page with this many entries has lost some.
    pub fn is_short(&self, entries: usize) -> bool {
        self.returned.is_some_and(|returned| entries < returned)
    }

    /// Whether the answer may go on after a page with this many entries.
    pub fn may_go_on(&self, entries: usize) -> bool {
        match (self.total, &self.next) {
            (Some(total), _) if entries >= total => false,
            (_, Some(_)) => entries > 0 && self.size.is_none_or(|size| entries >= size),
            (_, None) => false,
        }
    }
}
