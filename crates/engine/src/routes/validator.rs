//! `/validator`: what is wrong with a change set in itself, whatever is stored.

use veglas_core::{Evidence, GapReason, Rules};
use veglas_nvdb::{
    Fault, Format, Input, Notice, Progress, Status,
    http::{Request, Response},
    write,
};

use super::values::bad;
use crate::decide::{VALIDATION_ERROR, objections};

pub fn validate(request: &Request, format: Format) -> Result<Response, Fault> {
    let mut status = Status {
        progress: Progress::Rejected,
        reason: Some(VALIDATION_ERROR.into()),
        ..Status::default()
    };
    match Input::from_bytes(&request.body).and_then(|input| input.change_set()) {
        Err(error) if matches!(error.problem().code(), "value" | "structure") => {
            status.notices.errors.push(Notice {
                code: Some("INVALID_FORM".into()),
                message: Some(error.to_string()),
            });
        }
        Err(error) => return Err(bad(error)),
        Ok(file) => {
            let mut report = Evidence::new(Rules::Veglas).assess(&file.set).into_report();
            report.gaps.retain(|gap| {
                matches!(
                    gap.reason,
                    GapReason::UnknownMember
                        | GapReason::UnknownLocationMember
                        | GapReason::RoadNetworkEdit
                        | GapReason::NoLocation
                        | GapReason::TooMuchWork
                )
            });
            match objections(&file.set, &report) {
                Some(outcome) => {
                    (status.notices, status.objects) = (outcome.notices, outcome.objects)
                }
                None => (status.progress, status.reason) = (Progress::Done, None),
            }
        }
    }
    Ok(Response::text(200, write::status(format, &status, None)))
}
