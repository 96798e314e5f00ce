//! A change set's progress in words. A code that we don't know is shown as it came.

use veglas_core::{GapReason, RejectionReason};
use veglas_nvdb::{
    Notice, Progress, Status, WAITING_FOR_IMPORT, WAITING_FOR_LOCK, WAITING_IN_QUEUE,
};

use crate::{Lang, gap_code, rejection_code, t};

impl Lang {
    pub fn progress(self, progress: &Progress) -> String {
        match progress {
            Progress::NotStarted => t!(self, "progress-not-started"),
            Progress::Waiting => t!(self, "progress-waiting"),
            Progress::Processing => t!(self, "progress-processing"),
            Progress::Done => t!(self, "progress-done"),
            Progress::PostProcessed => t!(self, "progress-post-processed"),
            Progress::Rejected => t!(self, "progress-rejected"),
            Progress::Cancelled => t!(self, "progress-cancelled"),
            Progress::Other(code) => code.clone(),
        }
    }

    /// A reason for waiting or for a rejection.
    pub fn cause(self, code: &str) -> String {
        match code {
            WAITING_FOR_LOCK => t!(self, "cause-lock"),
            WAITING_FOR_IMPORT => t!(self, "cause-import"),
            WAITING_IN_QUEUE => t!(self, "cause-queue"),
            "VENTER_PÅ_DATAKATALOG" => t!(self, "cause-catalogue"),
            "SYSTEMFEIL" => t!(self, "cause-system-error"),
            "SYSTEMFEIL_VED_OPPLÅSING" => t!(self, "cause-unlocking-error"),
            "VALIDERINGSFEIL" => t!(self, "cause-validation"),
            "IKKE_AUTORISERT" => t!(self, "cause-rights"),
            _ => code.to_owned(),
        }
    }

    /// `Waiting on a system error, not on a lock`.
    pub fn status(self, status: &Status) -> String {
        match status.dry_run {
            true if status.progress.is_done() => t!(self, "status-dry-run-done"),
            true => t!(self, "status-dry-run", status = self.progress_and_cause(status)),
            false => self.progress_and_cause(status),
        }
    }

    fn progress_and_cause(self, status: &Status) -> String {
        let Some(code) = status.reason.as_deref() else { return self.progress(&status.progress) };
        let cause = self.cause(code);
        match code {
            _ if status.progress != Progress::Waiting => {
                format!("{}: {cause}", self.progress(&status.progress))
            }
            WAITING_IN_QUEUE => t!(self, "status-queued"),
            _ if code == WAITING_FOR_LOCK || cause == code => {
                t!(self, "status-waiting", cause = cause)
            }
            _ if code.starts_with("SYSTEMFEIL") => t!(self, "status-stopped", cause = cause),
            _ => t!(self, "status-waiting-not-for-lock", cause = cause),
        }
    }

    /// A notice in the reader's language if we know its code, and else as it came.
    pub fn notice(self, notice: &Notice) -> String {
        let is = |code: String| notice.code == Some(code);
        let gap = GapReason::ALL.iter().find(|reason| is(gap_code(**reason)));
        let rejection = RejectionReason::ALL.iter().find(|reason| is(rejection_code(**reason)));
        match gap.map(|it| self.gap(*it)).or(rejection.map(|it| self.rejection(*it))) {
            Some(finding) => format!("{}.", finding.what),
            None if is("UNREADABLE".into()) => self.unreadable_set(),
            None => notice.message.clone().unwrap_or_default(),
        }
    }

    /// Why the engine rejects a set whose stored text it can't read.
    pub fn unreadable_set(self) -> String {
        t!(self, "notice-unreadable")
    }

    /// For a file that carries its own status.
    pub fn file_status(self, status: &Status) -> String {
        let own = t!(self, "file-status", status = self.status(status), codes = status.codes(", "));
        if status.blocking_locks.is_empty() {
            return own;
        }
        let ids = self.some_of(status.blocking_locks.iter(), 20);
        format!("{own} {}", t!(self, "file-status-blockers", ids = ids))
    }
}
