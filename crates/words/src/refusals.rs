//! The engine's refusals. Each goes out in English, with a code from which a client says it anew.

use veglas_nvdb::{Fault, http::Query};

use crate::{Argument, Lang};

const PREFIX: &str = "refusal-";

/// A [`Fault`] that can be translated: `refusal!(404, "refusal-no-such-lock", id = id)`.
#[macro_export]
macro_rules! refusal {
    ($status:expr, $key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::fault($status, $key, &[$((stringify!($name), $value.to_string())),*])
    };
}

/// Use [`refusal!`], which is checked.
pub fn fault(status: u16, key: &str, values: &[(&str, String)]) -> Fault {
    let arguments: Vec<_> = values.iter().map(|(name, it)| (*name, it as &dyn Argument)).collect();
    let query = values.iter().fold(Query::default(), |query, (name, it)| query.with(name, it));
    Fault {
        code: Some(format!("{}{query}", key.trim_start_matches(PREFIX))),
        ..Fault::new(status, Lang::English.text(key, &arguments))
    }
}

impl Lang {
    /// What a refusal says, in this language if its code is known, and else as it came.
    pub fn refusal(self, fault: &Fault) -> String {
        self.translated(fault).unwrap_or_else(|| fault.messages.join("; "))
    }

    pub(crate) fn translated(self, fault: &Fault) -> Option<String> {
        let code = fault.code.as_deref()?;
        let (name, query) = (code.split('?').next()?, Query::of(code));
        let arguments: Vec<_> =
            query.iter().map(|(name, it)| (name, it as &dyn Argument)).collect();
        self.try_text(&format!("{PREFIX}{name}"), &arguments)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_said_anew_from_its_code_or_else_left_as_it_came() {
        let sent = refusal!(403, "refusal-set-of-another", id = "a&b=ø")
            .response(veglas_nvdb::Format::Xml);
        let fault = Fault::read(&sent);
        assert_eq!(fault.messages, ["change set a&b=ø belongs to someone else"]);
        assert_eq!(Lang::Bokmal.refusal(&fault), "endringssett a&b=ø tilhører noen andre");

        for code in ["from-a-newer-engine", "set-of-another"] {
            let fault = Fault { code: Some(code.into()), ..Fault::new(400, "as it came") };
            assert_eq!(Lang::Bokmal.refusal(&fault), "as it came");
        }
    }
}
