#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    English,
    Bokmal,
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::English, Self::Bokmal];

    /// From a language tag such as `nb-NO`. Nynorsk readers get bokmål.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.split(['-', '_']).next()?.to_ascii_lowercase().as_str() {
            "nb" | "nn" | "no" => Some(Self::Bokmal),
            "en" => Some(Self::English),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Bokmal => "nb",
        }
    }

    /// Its Fluent file.
    pub fn source(self) -> &'static str {
        match self {
            Self::English => include_str!("../locales/en/veglas.ftl"),
            Self::Bokmal => include_str!("../locales/nb/veglas.ftl"),
        }
    }

    /// `1,218` or `1 218`.
    pub fn number(self, number: usize) -> String {
        let separator = match self {
            Self::English => ",",
            Self::Bokmal => "\u{a0}",
        };
        match number {
            ..1000 => number.to_string(),
            _ => format!("{}{separator}{:03}", self.number(number / 1000), number % 1000),
        }
    }
}
