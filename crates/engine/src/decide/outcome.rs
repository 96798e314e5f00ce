//! A report's rejections and gaps, as NVDB's `resultat`.

use std::collections::BTreeMap;

use veglas_core::{Change, ChangeSet, GapReason, Report, Target};
use veglas_nvdb::{Notice, ObjectResult};
use veglas_words::{Lang, gap_code, rejection_code};

use crate::records::Outcome;

pub const VALIDATION_ERROR: &str = "VALIDERINGSFEIL";

/// Why the set must be rejected, if it must. The engine knows all there is, so a gap stays one.
pub fn objections(set: &ChangeSet, report: &Report) -> Option<Outcome> {
    let rejections = report.rejections.iter().map(|it| {
        (rejection_code(it.reason), Lang::English.rejection(it.reason).what, &it.objects)
    });
    let gaps = report
        .gaps
        .iter()
        .map(|it| (gap_code(it.reason), Lang::English.gap(it.reason).what, &it.objects));

    let (mut outcome, mut by_object) = (Outcome::default(), BTreeMap::new());
    for (code, message, objects) in rejections.chain(gaps) {
        let notice = Notice { code: Some(code), message: Some(message) };
        if objects.is_empty() {
            outcome.notices.errors.push(notice.clone());
        }
        for object in objects {
            let result = by_object
                .entry(object.index)
                .or_insert_with(|| result_for(&set.changes[object.index]));
            result.notices.errors.push(notice.clone());
        }
    }
    outcome.objects = by_object.into_values().collect();
    (outcome != Outcome::default()).then_some(outcome)
}

pub fn unreadable() -> Outcome {
    failure("UNREADABLE".into(), &Lang::English.unreadable_set())
}

pub fn too_much_to_hold() -> Outcome {
    let message = "Its processing locks would be too large to hold. Leave out X-NVDB-Delay, or cut it into parts";
    failure(gap_code(GapReason::TooMuchWork), message)
}

fn failure(code: String, message: &str) -> Outcome {
    let mut outcome = Outcome::default();
    outcome.notices.errors.push(Notice { code: Some(code), message: Some(message.into()) });
    outcome
}

pub fn result_for(change: &Change) -> ObjectResult {
    match &change.target {
        Target::New(temp_id) => {
            ObjectResult { temp_id: Some(temp_id.clone()), ..ObjectResult::default() }
        }
        &Target::Stored { id, version } => {
            ObjectResult { nvdb_id: Some(id), version, ..ObjectResult::default() }
        }
    }
}
