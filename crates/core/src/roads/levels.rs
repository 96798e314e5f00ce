//! Where a carriageway or a lane runs along its main road.

use std::collections::BTreeMap;

use super::{Roads, Segment, Spans};
use crate::{SequenceId, Stretch};

/// The same piece of road on two levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alongside {
    pub own: Stretch,
    pub other: Stretch,
    /// Without it, any part of one may lie along any part of the other.
    pub same_way: Option<bool>,
}

impl Alongside {
    pub fn swapped(self) -> Self {
        Self { own: self.other, other: self.own, ..self }
    }

    /// As much of it as lies along `part`, which is on its own level.
    pub fn narrowed(self, part: Stretch) -> Option<Self> {
        let (own, _) = self.own.meet(part)?;
        let across = |at| {
            let share = self.own.share_before(at)?;
            Some(self.other.at_share(if self.same_way? { share } else { 1.0 - share }))
        };
        let ends = across(own.from).zip(across(own.to));
        let other = ends.map_or(self.other, |(a, b)| Stretch::between(self.other.sequence, a, b));
        Some(Self { own, other, ..self })
    }

    /// On to a third level, from a part of its other one.
    fn then(self, next: Self) -> Option<Self> {
        let own = self.swapped().narrowed(next.own)?.other;
        let same_way = self.same_way.zip(next.same_way).map(|(first, second)| first == second);
        Some(Self { own, other: next.other, same_way })
    }
}

impl Roads {
    pub(crate) fn has_levels(&self) -> bool {
        !self.by_main().is_empty()
    }

    /// What lies along a stretch on other levels. Two carriageways of one road are on the same level.
    pub(crate) fn alongside(&self, stretch: Stretch) -> Vec<Alongside> {
        let mut found: Vec<_> = self.below(stretch).map(|(_, down)| down).collect();
        for segment in self.along(stretch) {
            let is_other = |it: &Segment| it.level.is_none() || it.level != segment.level;
            let Some(up) = segment.along_main().and_then(|it| it.narrowed(stretch)) else {
                continue;
            };
            let further =
                self.along(up.other).filter_map(|it| up.then(it.along_main()?.narrowed(up.other)?));
            for up in further.chain([up]) {
                let others = self.below(up.other).filter(|(it, _)| is_other(it));
                found.extend(others.filter_map(|(_, down)| up.then(down)).chain([up]));
            }
        }
        found.retain(|it| it.other.sequence != stretch.sequence);
        found
    }

    /// Whether all of a stretch is known to be a main road, or to lie on a known one.
    pub(crate) fn knows_level_of(&self, stretch: Stretch) -> bool {
        self.cover(stretch, has_known_level)
    }

    /// Whether all that lies along a stretch on other levels is here.
    pub(crate) fn knows_all_alongside(&self, stretch: Stretch) -> bool {
        let is_searched = |place: Stretch| self.searched.contains(&place.sequence);
        let is_known = |it: &Segment| {
            has_known_level(it) && is_searched(it.main.map_or(stretch, |main| main.stretch))
        };
        is_searched(stretch)
            && self.along(stretch).next().is_some()
            && self.along(stretch).all(is_known)
    }

    /// The main roads that these link sequences lie on, where they aren't main roads themselves.
    pub fn mains_of(&self, sequences: &[SequenceId]) -> Vec<SequenceId> {
        let segments = sequences.iter().flat_map(|id| self.on(*id));
        let mut mains: Vec<_> = segments.filter_map(|it| Some(it.main?.stretch.sequence)).collect();
        mains.sort_unstable();
        mains.dedup();
        mains
    }

    /// There are three levels, so a lane that names its carriageway is two steps down.
    fn below(&self, main: Stretch) -> impl Iterator<Item = (&Segment, Alongside)> {
        self.details_along(main).flat_map(|(segment, down)| {
            let further = self
                .details_along(down.other)
                .filter_map(move |(it, next)| Some((it, down.then(next)?)));
            further.chain([(segment, down)])
        })
    }

    fn details_along(&self, main: Stretch) -> impl Iterator<Item = (&Segment, Alongside)> {
        let details =
            self.by_main().get(&main.sequence).into_iter().flat_map(move |it| it.meeting(main));
        details.filter_map(move |it| Some((&**it, it.along_main()?.swapped().narrowed(main)?)))
    }

    fn by_main(&self) -> &BTreeMap<SequenceId, Spans> {
        self.by_main.get_or_init(|| {
            let mut details = BTreeMap::<_, Vec<_>>::new();
            for (segment, main) in self.segments().filter_map(|it| Some((it, it.main?.stretch))) {
                details.entry(main.sequence).or_default().push((main, segment.clone()));
            }
            details.into_iter().map(|(id, entries)| (id, Spans::new(entries))).collect()
        })
    }
}

fn has_known_level(segment: &Segment) -> bool {
    segment.is_main() || segment.main.is_some()
}
