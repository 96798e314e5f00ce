use veglas_app::{contents::RowVerdict, notices::Severity};
use veglas_core::{Certainty, Verdict};
use veglas_nvdb::{Progress, Status};

/// How something stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    Good,
    Doubt,
    Blocked,
    Failed,
    #[default]
    Neutral,
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Clear(_) => Self::Good,
            Verdict::Uncertain => Self::Doubt,
            Verdict::Blocked => Self::Blocked,
            Verdict::Rejected => Self::Failed,
        }
    }
}

impl From<Certainty> for Tone {
    fn from(certainty: Certainty) -> Self {
        match certainty {
            Certainty::Blocks => Self::Blocked,
            Certainty::MayBlock => Self::Doubt,
        }
    }
}

impl From<RowVerdict> for Tone {
    fn from(verdict: RowVerdict) -> Self {
        match verdict {
            RowVerdict::Rejected => Self::Failed,
            RowVerdict::Blocked => Self::Blocked,
            RowVerdict::MayBlock | RowVerdict::Uncertain | RowVerdict::HeldBack => Self::Doubt,
            RowVerdict::Clear | RowVerdict::Written => Self::Good,
            RowVerdict::Elsewhere | RowVerdict::NotWritten | RowVerdict::DryRun => Self::Neutral,
        }
    }
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Failed,
            Severity::Warning => Self::Doubt,
            Severity::Note => Self::Neutral,
        }
    }
}

impl From<&Status> for Tone {
    fn from(status: &Status) -> Self {
        match status.progress {
            _ if status.waits_for_lock() => Self::Blocked,
            _ if status.is_written() => Self::Good,
            Progress::Rejected => Self::Failed,
            Progress::Waiting | Progress::Other(_) => Self::Doubt,
            _ => Self::Neutral,
        }
    }
}

/// What the user is told at the foot of the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
}

impl Notice {
    pub fn good(text: String) -> Self {
        Self { tone: Tone::Good, text }
    }

    pub fn doubt(text: String) -> Self {
        Self { tone: Tone::Doubt, text }
    }

    pub fn failed(text: String) -> Self {
        Self { tone: Tone::Failed, text }
    }
}
