use yew::prelude::*;

use crate::state::Tone;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Lock,
    Check,
    Question,
    Cross,
    Info,
    Upload,
    Menu,
}

/// Each tone has its own, so that colour is never the only sign.
impl From<Tone> for Symbol {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Good => Self::Check,
            Tone::Doubt => Self::Question,
            Tone::Blocked => Self::Lock,
            Tone::Failed => Self::Cross,
            Tone::Neutral => Self::Info,
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct IconProps {
    pub symbol: Symbol,
}

/// Always beside words that say the same, and so hidden from screen readers.
#[component]
pub fn Icon(IconProps { symbol }: &IconProps) -> Html {
    let path = match symbol {
        Symbol::Lock => {
            "M8 11V7a4 4 0 0 1 8 0v4M6 11h12a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1v-8a1 1 0 0 1 1-1M9 16h6"
        }
        Symbol::Check => "M4 13l5 5L20 6",
        Symbol::Question => "M8 8a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3.5M12 20v.01",
        Symbol::Cross => "M6 6l12 12M18 6L6 18",
        Symbol::Info => "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8v.01",
        Symbol::Menu => "M4 6h16M4 12h16M4 18h16",
        Symbol::Upload => "M12 15V4M7 9l5-5 5 5M4 16v4h16v-4",
    };
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}
