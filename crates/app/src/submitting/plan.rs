//! What to send of an assessed set, and what to hold back.

use std::collections::BTreeSet;

use serde::Serialize;
use veglas_core::{Assessment, Part, Verdict};

use super::likeness::Likeness;
use crate::standing::Grade;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Send what can go now and what must wait as sets of their own.
    pub split: bool,
    pub most_objects: Option<usize>,
    /// Send it whatever the check says.
    pub force: bool,
    /// Send it although it has been sent before.
    pub again: bool,
    pub dry_run: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Why {
    /// A lock blocks or may block the file, and it wasn't to be split.
    Blocked,
    /// A dry run of it would only stay on the source and wait.
    WouldWait,
    Gap,
    WouldBeRejected,
    /// Other sets have these objects.
    Elsewhere {
        sets: Vec<String>,
    },
    /// Other sets have them with other values, or in another place.
    Altered {
        sets: Vec<String>,
    },
    /// They must go with objects that other sets have, or the file wasn't to be split.
    PartlySent,
    /// The source would not register them.
    Refused {
        message: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsent {
    /// Indices into the set's changes, rising.
    pub objects: Vec<usize>,
    pub why: Why,
}

impl Why {
    pub fn grade(&self) -> Grade {
        match self {
            Self::WouldWait => Grade::WaitsForLock,
            Self::Blocked
            | Self::Gap
            | Self::Elsewhere { .. }
            | Self::Altered { .. }
            | Self::PartlySent => Grade::InDoubt,
            Self::WouldBeRejected | Self::Refused { .. } => Grade::Rejected,
        }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    /// What can go now comes first.
    pub send: Vec<Part>,
    pub unsent: Vec<Unsent>,
}

impl Plan {
    /// `repeats` are the objects that other sets have, each with the id of the set.
    pub fn of(
        assessment: &Assessment,
        repeats: &[(usize, Likeness, &str)],
        options: Options,
    ) -> Self {
        let (report, mut plan) = (assessment.report(), Self::default());
        let all: Vec<_> = (0..report.coverage.objects).collect();
        let repeated: Vec<_> = repeats.iter().map(|(nth, ..)| *nth).collect();
        let own: BTreeSet<_> = match &repeated[..] {
            [] => all.iter().copied().collect(),
            repeated if options.split => {
                assessment.without_families_of(repeated).into_iter().collect()
            }
            _ => BTreeSet::new(),
        };
        let mut held: BTreeSet<_> = all.iter().copied().filter(|nth| !own.contains(nth)).collect();
        for is_altered in [false, true] {
            let some = repeats.iter().filter(|(nth, likeness, _)| {
                (*likeness == Likeness::Altered) == is_altered && held.remove(nth)
            });
            let (objects, sets): (BTreeSet<_>, BTreeSet<_>) =
                some.map(|(nth, _, set)| (*nth, (*set).to_owned())).unzip();
            let sets = sets.into_iter().collect();
            plan.hold(
                objects.into_iter().collect(),
                if is_altered { Why::Altered { sets } } else { Why::Elsewhere { sets } },
            );
        }
        plan.hold(held.into_iter().collect(), Why::PartlySent);

        let whole = || Part {
            objects: all.clone(),
            locks: report.conflicts.iter().map(|it| it.lock_id).collect(),
            needs_attention: !report.gaps.is_empty() || !report.rejections.is_empty(),
        };
        let is_cut = options.split
            || options.most_objects.is_some() && (options.force || report.verdict.is_clear());
        let parts = match assessment.split(options.most_objects).filter(|_| is_cut) {
            Some(split) => split.named().map(|(_, part)| part.clone()).collect(),
            None => vec![whole()],
        };
        for mut part in parts {
            part.objects.retain(|nth| own.contains(nth));
            match obstacle(&part, assessment, options) {
                Some(why) => plan.hold(part.objects, why),
                None => plan.send.extend(Some(part).filter(|it| !it.objects.is_empty())),
            }
        }
        plan
    }

    fn hold(&mut self, objects: Vec<usize>, why: Why) {
        match self.unsent.iter_mut().find(|it| it.why == why) {
            _ if objects.is_empty() => {}
            Some(same) => {
                same.objects.extend(objects);
                same.objects.sort_unstable();
            }
            None => self.unsent.push(Unsent { objects, why }),
        }
    }
}

fn obstacle(part: &Part, assessment: &Assessment, options: Options) -> Option<Why> {
    let mut rejections = assessment.report().rejections.iter().map(|it| &it.objects);
    let is_rejected = rejections.any(|objects| {
        objects.is_empty() || objects.iter().any(|it| part.objects.binary_search(&it.index).is_ok())
    });
    match part {
        _ if options.force => None,
        _ if is_rejected => Some(Why::WouldBeRejected),
        Part { needs_attention: true, .. }
            if options.split || assessment.verdict() != Verdict::Blocked =>
        {
            Some(Why::Gap)
        }
        Part { locks, .. } if locks.is_empty() => None,
        _ if !options.split => Some(Why::Blocked),
        _ => options.dry_run.then_some(Why::WouldWait),
    }
}
