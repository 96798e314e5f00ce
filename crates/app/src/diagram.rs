//! What the straight-line diagram shows: one strip a link sequence, one lane a lock.

use std::{cmp::Reverse, sync::Arc};

use veglas_core::{Certainty, Lock, Position, SequenceId, Stretch};
use veglas_nvdb::ProposalFile;

use crate::judgement::Judgement;

pub struct Strip {
    pub sequence: SequenceId,
    /// What the proposal claims here.
    pub wanted: Vec<Stretch>,
    /// The worst first.
    pub lanes: Vec<Lane>,
}

#[derive(Clone, PartialEq)]
pub struct Lane {
    pub lock: Arc<Lock>,
    pub held: Vec<Stretch>,
    /// `None` for a lock that is here without being in the way.
    pub certainty: Option<Certainty>,
    pub overlaps: Vec<Stretch>,
}

/// The sequences worth drawing, in order. A change set shows those with conflicts. A lock shows
/// all its own, and keeps them in place while they are few, since the user may be dragging one.
pub fn sequences(judgement: &Judgement) -> Vec<SequenceId> {
    let (report, proposal) = (judgement.report(), &judgement.proposal);
    let rules = judgement.evidence().rules();
    let overlaps = report.conflicts.iter().flat_map(|conflict| &conflict.overlaps);
    let mut worst: Vec<_> =
        overlaps.map(|o| (o.stretch.sequence, Reverse(rules.outcome(o.reason)))).collect();
    if let ProposalFile::Lock(scope) = &**proposal {
        worst.extend(scope.stretches.iter().map(|stretch| (stretch.sequence, Reverse(None))));
    }
    worst.sort_unstable();
    worst.dedup();
    worst.dedup_by_key(|(sequence, _)| *sequence);
    if worst.len() > AT_FIRST || matches!(**proposal, ProposalFile::ChangeSet(_)) {
        worst.sort_by_key(|(_, certainty)| *certainty);
    }
    worst.into_iter().map(|(sequence, _)| sequence).collect()
}

/// How many strips are drawn before the user asks for more.
pub const AT_FIRST: usize = 4;

pub fn strip(judgement: &Judgement, sequence: SequenceId) -> Strip {
    let (report, footprint) = (judgement.report(), judgement.assessment.footprint());
    let rules = judgement.evidence().rules();
    let whole = Stretch { sequence, from: Position::START, to: Position::END };
    let mut held = Vec::new();
    judgement.evidence().locks().search(&[whole], |_, lock, shared, _| held.push((lock, shared)));
    held.sort_by_key(|(lock, _)| lock.id);
    let lane = |held: &[(&Arc<Lock>, Stretch)]| {
        let conflict = report.conflict(held[0].0.id).into_iter();
        let overlaps =
            conflict.flat_map(|c| &c.overlaps).filter(|o| o.stretch.sequence == sequence);
        Lane {
            lock: Arc::clone(held[0].0),
            held: held.iter().map(|(_, stretch)| *stretch).collect(),
            certainty: overlaps.clone().filter_map(|o| rules.outcome(o.reason)).max(),
            overlaps: overlaps.map(|overlap| overlap.stretch).collect(),
        }
    };
    let mut lanes: Vec<_> = held.chunk_by(|a, b| a.0.id == b.0.id).map(lane).collect();
    lanes.sort_by_key(|lane| Reverse(lane.certainty));
    let wanted = footprint.areas.iter().flat_map(|area| &area.stretches);
    Strip {
        sequence,
        wanted: wanted.filter(|stretch| stretch.sequence == sequence).copied().collect(),
        lanes,
    }
}

/// What a drag has done: `old`, if any, is to be replaced by `new`.
pub struct Redraw {
    pub old: Option<Stretch>,
    pub new: Stretch,
}

/// Drawing a stretch, or moving one of its ends.
pub struct Drag {
    /// The end that stays.
    anchor: Position,
    stretch: Option<Stretch>,
}

impl Drag {
    /// Near an end, the drag moves that end. Inside a stretch it redraws it, and outside it adds one.
    pub fn begin(stretches: &[Stretch], at: Position, grip: f64) -> Self {
        let is_near = |end: Position| (end.fraction() - at.fraction()).abs() <= grip;
        let by_end = stretches.iter().find_map(|&stretch| {
            let other_end = [(stretch.from, stretch.to), (stretch.to, stretch.from)]
                .into_iter()
                .find(|(end, _)| is_near(*end));
            other_end.map(|(_, anchor)| Self { anchor, stretch: Some(stretch) })
        });
        let around = stretches.iter().find(|stretch| (stretch.from..=stretch.to).contains(&at));
        by_end.unwrap_or(Self { anchor: at, stretch: around.copied() })
    }

    pub fn move_to(&mut self, sequence: SequenceId, at: Position) -> Option<Redraw> {
        let new = Stretch { sequence, from: at.min(self.anchor), to: at.max(self.anchor) };
        (!new.is_point()).then(|| Redraw { old: self.stretch.replace(new), new })
    }
}
