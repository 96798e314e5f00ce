//! A change set's progress in words. A code that we don't know is shown as it came.

use veglas_core::{GapReason, RejectionReason};
use veglas_nvdb::{Notice, Progress, Status, WAITING_FOR_IMPORT, WAITING_FOR_LOCK};

use crate::{Lang, say};

impl Lang {
    pub fn progress(self, progress: &Progress) -> &str {
        match progress {
            Progress::NotStarted => self.pick("Not started", "Ikke startet"),
            Progress::Waiting => self.pick("Waiting", "Venter"),
            Progress::Processing => self.pick("Processing", "Behandles"),
            Progress::Done => self.pick("Done", "Utført"),
            Progress::PostProcessed => self.pick("Done and published", "Utført og etterbehandlet"),
            Progress::Rejected => self.pick("Rejected", "Avvist"),
            Progress::Cancelled => self.pick("Cancelled", "Kansellert"),
            Progress::Other(code) => code,
        }
    }

    /// A reason for waiting or for a rejection.
    pub fn cause(self, code: &str) -> &str {
        match code {
            WAITING_FOR_LOCK => self.pick("a lock", "lås"),
            WAITING_FOR_IMPORT => {
                self.pick("the rest of an imported lock list", "resten av en importert låsliste")
            }
            "I_KØ" => self.pick("its turn in the queue", "sin tur i køen"),
            "VENTER_PÅ_DATAKATALOG" => self.pick("a new data catalogue", "ny datakatalog"),
            "SYSTEMFEIL" => self.pick("a system error", "en systemfeil"),
            "SYSTEMFEIL_VED_OPPLÅSING" => {
                self.pick("a system error while unlocking", "en systemfeil ved opplåsing")
            }
            "VALIDERINGSFEIL" => self.pick("a validation error", "valideringsfeil"),
            "IKKE_AUTORISERT" => self.pick("missing rights", "manglende rettigheter"),
            _ => code,
        }
    }

    /// `Waiting on a system error, not on a lock`.
    pub fn status(self, status: &Status) -> String {
        let Some(code) = &status.reason else { return self.progress(&status.progress).into() };
        let cause = self.cause(code);
        match status.progress {
            Progress::Waiting if status.waits_for_lock() || cause == code => {
                say!(self, "Waiting on {cause}", "Venter på {cause}")
            }
            Progress::Waiting => {
                say!(self, "Waiting on {cause}, not on a lock", "Venter på {cause}, ikke på en lås")
            }
            _ => format!("{}: {cause}", self.progress(&status.progress)),
        }
    }

    /// A notice in the reader's language if we know its code, and else as it came.
    pub fn notice(self, notice: &Notice) -> String {
        let is = |code: String| notice.code == Some(code);
        let gap = GapReason::ALL
            .iter()
            .find(|reason| is(gap_code(**reason)))
            .map(|reason| self.gap(*reason));
        let rejection = RejectionReason::ALL.iter().find(|reason| is(rejection_code(**reason)));
        match (gap.or(rejection.map(|reason| self.rejection(*reason))), &notice.message) {
            (Some((what, _)), _) => format!("{what}."),
            (None, message) => message.clone().unwrap_or_default(),
        }
    }

    /// For a file that carries its own status.
    pub fn file_status(self, status: &Status) -> String {
        let codes = [Some(status.progress.code()), status.reason.as_deref()];
        let codes = codes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let mut text = say!(
            self,
            "This file's own status: {} ({codes}).",
            "Filens egen status: {} ({codes}).",
            self.status(status)
        );
        if !status.blocking_locks.is_empty() {
            let locks = self.some_of(status.blocking_locks.iter(), 20);
            text += &say!(
                self,
                " It names these locks as blockers: {locks}.",
                " Den oppgir disse låsene som blokkerende: {locks}."
            );
        }
        text
    }
}

/// The `kode` that the engine puts on an object for a gap.
pub fn gap_code(reason: GapReason) -> String {
    screaming(reason.name())
}

/// NVDB's own `kode` where it has one.
pub fn rejection_code(reason: RejectionReason) -> String {
    reason.nvdb_code().map_or_else(|| screaming(reason.name()), str::to_owned)
}

fn screaming(name: &str) -> String {
    name.replace('-', "_").to_ascii_uppercase()
}
