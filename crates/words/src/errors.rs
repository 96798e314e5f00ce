//! What is wrong with a file or a source's answer, in words.
//!
//! Each error also has an English `Display`, for the module and the command.

use veglas_core::Shortfall;
use veglas_nvdb::{
    Fault, Kind, Malformed, Place, Problem, ReadError, Subject, client::Error, limits,
};

use crate::{Lang, t};

impl Lang {
    pub fn client_error(self, error: &Error) -> String {
        match error {
            Error::Unreachable(cause) => t!(self, "error-unreachable", cause = cause),
            Error::TimedOut(seconds) => t!(self, "error-timed-out", limit = seconds),
            Error::Overdue => t!(self, "error-overdue"),
            Error::SignedOut => t!(self, "error-signed-out"),
            Error::SignInRenewed => t!(self, "error-sign-in-renewed"),
            Error::Refused(fault) => self.translated(fault).unwrap_or_else(|| self.foreign(fault)),
            Error::Unreadable(error) => {
                t!(self, "error-unreadable", cause = self.read_error(error))
            }
            Error::Unexpected(cause) => t!(self, "error-unexpected", cause = cause),
            Error::NotADryRun(id) => t!(self, "error-not-a-dry-run", id = id),
            Error::RoadNotCovered { reference, shortfall } => match shortfall {
                Shortfall::Shorter(from, to) => {
                    t!(self, "error-road-shorter", reference = reference, from = from, to = to)
                }
                Shortfall::InPieces => t!(self, "error-road-in-pieces", reference = reference),
                Shortfall::Ambiguous => t!(self, "error-road-ambiguous", reference = reference),
            },
            Error::Stopped => t!(self, "error-stopped"),
        }
    }

    /// A refusal with no code that we know, such as NVDB's.
    fn foreign(self, fault: &Fault) -> String {
        let meaning = match fault.status {
            403 => t!(self, "error-403"),
            404 => t!(self, "error-404"),
            409 => t!(self, "error-409"),
            429 => t!(self, "error-429"),
            500.. => t!(self, "error-500"),
            _ => t!(self, "error-refused"),
        };
        let answer = format!("{} {}", fault.status, fault.messages.join("; "));
        format!("{meaning} ({})", answer.trim_end())
    }

    pub fn read_error(self, error: &ReadError) -> String {
        let place = error.place().map(|Place { line, column }| {
            t!(self, "problem-place", line = line.to_string(), column = column.to_string())
        });
        let subject = error.subject().map(|subject| match subject {
            Subject::Object(id) => t!(self, "problem-in-object", id = id),
            Subject::Lock(id) => t!(self, "problem-in-lock", id = id),
            Subject::Type(id) => t!(self, "problem-in-type", id = id),
        });
        let parts = [place, subject, Some(self.problem(error.problem()))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(": ")
    }

    fn kind(self, kind: Kind) -> String {
        match kind {
            Kind::ChangeSet => t!(self, "kind-change-set"),
            Kind::ProposedLock => t!(self, "kind-proposed-lock"),
            Kind::Locks => t!(self, "kind-locks"),
            Kind::Lookups => t!(self, "kind-objects"),
            Kind::Roads => t!(self, "kind-roads"),
            Kind::Catalogue => t!(self, "kind-catalogue"),
            Kind::Status => t!(self, "kind-status"),
            Kind::ChangeSetList => t!(self, "kind-change-set-list"),
        }
    }

    fn problem(self, problem: &Problem) -> String {
        use Problem::*;
        match problem {
            Empty => t!(self, "problem-empty"),
            TooLarge => t!(self, "problem-too-large", limit = limits::FILE_BYTES >> 20),
            TooMany => t!(self, "problem-too-many", limit = limits::ENTRIES),
            TooDeep => t!(self, "problem-too-deep", limit = limits::NESTING),
            TooLargeToConvert => t!(self, "problem-too-large-to-convert"),
            NotText => t!(self, "problem-not-text"),
            Encoding(label) => t!(self, "problem-encoding", encoding = label),
            Garbled(name) => t!(self, "problem-garbled", name = name),
            Syntax(format, cause) => t!(
                self,
                "problem-syntax",
                format = format.to_string(),
                cause = self.malformed(cause)
            ),
            Entity(entity) => t!(self, "problem-entity", entity = entity),
            OtherFormat(start) => t!(self, "problem-other-format", start = start),
            NullAmong(_) => t!(self, "problem-null-in-list"),
            Miscounted { stated, found } => {
                t!(self, "problem-miscounted", stated = stated, found = found)
            }
            WebPage => t!(self, "problem-web-page"),
            Unrecognised => t!(self, "problem-unrecognised"),
            WrongKind { found, wanted } => t!(
                self,
                "problem-wrong-kind",
                found = self.kind(*found),
                wanted = self.kind(*wanted)
            ),
            Version2 => t!(self, "problem-version-2"),
            NoOperation => t!(self, "problem-no-operation"),
            Repeated(member) => t!(self, "problem-repeated", member = member),
            Missing(member) => t!(self, "problem-missing", member = member),
            Stray { found, item } => t!(self, "problem-stray", found = found, member = item),
            Misplaced(member, parent) => {
                t!(self, "problem-misplaced", member = member, parent = parent)
            }
            Misspelt(found, meant) => t!(self, "problem-misspelt", found = found, member = meant),
            NotAnElement(member) => t!(self, "problem-not-an-element", member = member),
            NotAValue(member) => t!(self, "problem-not-a-value", member = member),
            NotAWholeNumber(member, value) => {
                t!(self, "problem-not-a-whole-number", member = member, value = value)
            }
            NotAPosition(member, value) => {
                t!(self, "problem-not-a-position", member = member, value = value)
            }
            PositionOutOfRange(member, value) => {
                t!(self, "problem-position-out-of-range", member = member, value = value)
            }
            Backwards(from, to) => t!(self, "problem-backwards", from = from, to = to),
            NotYesOrNo(member, value) => {
                t!(self, "problem-not-yes-or-no", member = member, value = value)
            }
            NotADate(member, value) => {
                t!(self, "problem-not-a-date", member = member, value = value)
            }
            NotATime(member, value) => {
                t!(self, "problem-not-a-time", member = member, value = value)
            }
            UnknownAction(value) => t!(self, "problem-unknown-action", value = value),
            UnknownDirection(value) => t!(self, "problem-unknown-direction", value = value),
            UnknownMode(value) => t!(self, "problem-unknown-mode", value = value),
            NoStretch => t!(self, "problem-no-stretch"),
            NoTypes => t!(self, "problem-no-types"),
            NotAStretch(value) => t!(self, "problem-not-a-stretch", value = value),
            AmbiguousSequence(value) => t!(self, "problem-ambiguous-sequence", value = value),
        }
    }

    fn malformed(self, cause: &Malformed) -> String {
        use Malformed::*;
        match cause {
            CutShort => t!(self, "syntax-cut-short"),
            TrailingComma => t!(self, "syntax-trailing-comma"),
            DecimalComma => t!(self, "syntax-decimal-comma"),
            NoValue => t!(self, "syntax-no-value"),
            NoComma => t!(self, "syntax-no-comma"),
            NoName => t!(self, "syntax-no-name"),
            NoColon => t!(self, "syntax-no-colon"),
            BadNumber => t!(self, "syntax-bad-number"),
            BadText => t!(self, "syntax-bad-text"),
            TextAfterEnd => t!(self, "syntax-text-after-end"),
            BareAmpersand => t!(self, "syntax-bare-ampersand"),
            SecondRoot => t!(self, "syntax-second-root"),
            TextOutsideRoot => t!(self, "syntax-text-outside-root"),
            WrongEndTag { open, found } => {
                t!(self, "syntax-wrong-end-tag", open = open, found = found)
            }
            Other(from_the_parser) => from_the_parser.clone(),
        }
    }
}
