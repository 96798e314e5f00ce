//! What a change set is, and why it waits, in a line.

use veglas_app::{
    digest::{Digest, TypeCount},
    waiting::{Holdup, waited},
};
use veglas_core::{SequenceId, Split, Timestamp};
use veglas_nvdb::Status;

use crate::{Lang, Names, capitalised, t};

impl Lang {
    /// `It has waited since 2026-12-01, for 34 days.`
    pub fn waiting_since(self, status: &Status, now: Timestamp) -> Option<String> {
        let (date, duration) = (status.received?.date(), self.duration(waited(status, now)));
        Some(t!(self, "set-waiting-since", date = date, duration = duration))
    }
}

impl Names<'_> {
    /// `399 culverts and 222 manholes on EV39`: what the set does most of, and where.
    pub fn summary(&self, digest: &Digest) -> String {
        let (lang, most) = (
            self.lang,
            [&digest.new, &digest.changed, &digest.ended].map(|it| total(it)).into_iter().max(),
        );
        let what = match most {
            _ if most == Some(total(&digest.new)) => self.types(&digest.new),
            _ if most == Some(total(&digest.changed)) => {
                t!(lang, "summary-changes", what = self.types(&digest.changed))
            }
            _ => t!(lang, "summary-ends", what = self.types(&digest.ended)),
        };
        self.on_road(what, &digest.sequences)
    }

    /// `621 new, 32 changed and 565 closed`, for a set that does more than one thing.
    pub fn tally(&self, digest: &Digest) -> Option<String> {
        let (lang, some) = (self.lang, |counts| Some(total(counts)).filter(|total| *total > 0));
        let kinds = [
            some(&digest.new).map(|n| t!(lang, "tally-new", objects = n)),
            some(&digest.changed).map(|n| t!(lang, "tally-changed", objects = n)),
            some(&digest.ended).map(|n| t!(lang, "tally-ended", objects = n)),
        ];
        let kinds: Vec<_> = kinds.into_iter().flatten().collect();
        (kinds.len() > 1).then(|| lang.listed(kinds, 3))
    }

    /// Its own name if it has one, and else what it is.
    pub fn set_name(&self, digest: &Digest) -> String {
        digest.reference.clone().unwrap_or_else(|| self.summary(digest))
    }

    /// `Waiting for Anna Eksempel on EV39. 1,132 of 1,218 objects can go now.`
    pub fn waiting(
        &self,
        Holdup { blockers, sequences }: &Holdup,
        split: Option<&Split>,
    ) -> String {
        let who = t!(
            self.lang,
            "waiting-for-people",
            people = self.lang.people(blockers.iter().map(|(lock, _)| *lock))
        );
        let advice =
            split.map(|split| format!(" {}", self.lang.can_go_now(split))).unwrap_or_default();
        format!("{}.{advice}", capitalised(&self.on_road(who, sequences)))
    }

    fn on_road(&self, what: String, sequences: &[SequenceId]) -> String {
        let mut roads = Vec::new();
        for road in
            sequences.iter().take(3).flat_map(|id| self.roads.on(*id)).filter_map(|it| it.road())
        {
            let road = road.split(' ').next().unwrap_or_default().to_owned();
            roads.extend((!roads.contains(&road)).then_some(road));
        }
        let place = match sequences {
            _ if !roads.is_empty() => self.lang.listed(roads, 3),
            [] => return what,
            [id] => t!(self.lang, "on-sequence", id = id),
            many => t!(self.lang, "count-sequences", sequences = many.len()),
        };
        t!(self.lang, "on-road", what = what, place = place)
    }

    fn types(&self, counts: &[TypeCount]) -> String {
        let (named, others) = counts.split_at(if counts.len() > 3 { 2 } else { counts.len() });
        let mut words: Vec<_> = named.iter().map(|it| self.counted(*it)).collect();
        words.extend(
            (!others.is_empty()).then(|| t!(self.lang, "summary-others", objects = total(others))),
        );
        self.lang.listed(words, 3)
    }

    fn counted(&self, TypeCount { type_id, count }: TypeCount) -> String {
        let lang = self.lang;
        match type_id.0 {
            5 => t!(lang, "objects-of-5", count = count),
            14 => t!(lang, "objects-of-14", count = count),
            60 => t!(lang, "objects-of-60", count = count),
            79 => t!(lang, "objects-of-79", count = count),
            83 => t!(lang, "objects-of-83", count = count),
            87 => t!(lang, "objects-of-87", count = count),
            95 => t!(lang, "objects-of-95", count = count),
            96 => t!(lang, "objects-of-96", count = count),
            105 => t!(lang, "objects-of-105", count = count),
            174 => t!(lang, "objects-of-174", count = count),
            241 => t!(lang, "objects-of-241", count = count),
            297 => t!(lang, "objects-of-297", count = count),
            581 => t!(lang, "objects-of-581", count = count),
            591 => t!(lang, "objects-of-591", count = count),
            _ => format!("{} × {}", lang.number(count), self.object_type(type_id)),
        }
    }
}

fn total(counts: &[TypeCount]) -> usize {
    counts.iter().map(|it| it.count).sum()
}
