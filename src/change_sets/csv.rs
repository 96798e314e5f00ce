//! The list of change sets as a file for a spreadsheet.

use veglas_nvdb::ChangeSetSummary;
use veglas_words::Lang;

const HEADINGS: [&str; 9] = [
    "id",
    "eksternRef",
    "eier",
    "klient",
    "fremdrift",
    "årsak",
    "mottatt",
    "fremdriftOppdatert",
    "blokkerendeLåser",
];

/// The mark at the start tells Excel that it is UTF-8. A Norwegian Excel splits on semicolons.
pub fn csv(sets: &[ChangeSetSummary], lang: Lang) -> String {
    let line = |cells: [String; 9]| cells.map(cell).join(lang.pick(",", ";")) + "\r\n";
    let row = |ChangeSetSummary { id, reference, status, .. }: &ChangeSetSummary| {
        let (text, time) = (
            |text: &Option<String>| text.clone().unwrap_or_default(),
            |time: Option<veglas_core::Timestamp>| {
                time.map(|time| time.to_string()).unwrap_or_default()
            },
        );
        let locks =
            status.blocking_locks.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        line([
            id.clone(),
            text(reference),
            text(&status.owner),
            text(&status.client),
            status.progress.code().into(),
            text(&status.reason),
            time(status.received),
            time(status.updated),
            locks,
        ])
    };
    format!(
        "\u{feff}{}{}",
        line(HEADINGS.map(str::to_owned)),
        sets.iter().map(row).collect::<String>()
    )
}

/// The apostrophe keeps a spreadsheet from running a text as a formula.
fn cell(text: String) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        assert_eq!(super::cell("=SUM(\"a\",1)".into()), "\"'=SUM(\"\"a\"\",1)\"");
    }
}
