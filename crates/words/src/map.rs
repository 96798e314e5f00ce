//! What a map can't show.

use veglas_app::map::{Flawed, Scene, Unplaced};
use veglas_core::Flaw;

use crate::{Lang, t};

const MOST_FLAWS: usize = 3;

impl Lang {
    /// Nothing, if all of the scene is on the map.
    pub fn left_off(self, scene: &Scene) -> Vec<String> {
        let Unplaced { objects, stretches, locks, overlaps } = scene.unplaced;
        let counts = [
            (objects, t!(self, "count-objects", objects = objects)),
            (stretches, t!(self, "count-stretches", stretches = stretches)),
            (locks, t!(self, "count-locks", locks = locks)),
            (overlaps, t!(self, "count-overlaps", overlaps = overlaps)),
        ];
        let counts: Vec<_> =
            counts.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text).collect();
        let unplaced =
            (!counts.is_empty()).then(|| t!(self, "map-unplaced", what = self.listed(counts, 4)));
        unplaced.into_iter().chain(self.flaws(scene.flaws.iter().cloned())).collect()
    }

    /// Names the first few, and counts the rest.
    pub fn flaws(self, flaws: impl Iterator<Item = (Flawed, Flaw)>) -> Option<String> {
        let flaws: Vec<_> = flaws.collect();
        let named = flaws.iter().map(|(whose, flaw)| {
            let name = whose.name();
            match flaw {
                Flaw::Unreadable => t!(self, "flaw-unreadable", name = name),
                Flaw::UnknownSrid(Some(srid)) => {
                    t!(self, "flaw-unknown-srid", name = name, id = srid.to_string())
                }
                Flaw::UnknownSrid(None) => t!(self, "flaw-no-srid", name = name),
                Flaw::OutOfRange => t!(self, "flaw-out-of-range", name = name),
            }
        });
        (!flaws.is_empty()).then(|| t!(self, "map-flaws", what = self.some_of(named, MOST_FLAWS)))
    }
}
