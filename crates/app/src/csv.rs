//! Files that open rightly in a Norwegian Excel.

pub struct Csv(String);

impl Csv {
    pub fn new(headings: &[&str]) -> Self {
        // The mark tells Excel that it is UTF-8.
        let mut csv = Self('\u{feff}'.into());
        csv.row(headings);
        csv
    }

    pub fn row(&mut self, cells: &[impl AsRef<str>]) {
        for (nth, cell) in cells.iter().map(AsRef::as_ref).enumerate() {
            let (separator, guard) =
                (if nth > 0 { ";" } else { "" }, if needs_guard(cell) { "'" } else { "" });
            self.0.extend([separator, "\"", guard, &cell.replace('"', "\"\""), "\""]);
        }
        self.0 += "\r\n";
    }

    pub fn finish(self) -> String {
        self.0
    }
}

/// Between the items of one cell. A space or a comma would join two ids into one number.
pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" | ")
}

/// Whether Excel would run it as a formula, or change it into a number or a date that reads otherwise.
fn needs_guard(cell: &str) -> bool {
    let text = cell.trim();
    let survives =
        text.parse::<u64>().is_ok_and(|number| number.to_string() == text && text.len() <= 15)
            || text.len() == 10
                && text.parse::<veglas_core::Date>().is_ok_and(|date| date.to_string() == text);
    let is_numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " .,:/-+%eE".contains(c));
    text.starts_with(['=', '+', '-', '@']) || is_numeric && !survives
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        let csv = super::Csv::new(&[
            "=SUM(\"a\",1)",
            "a;b",
            "3.1",
            "007",
            "1E5",
            "9001",
            "2027-01-04",
            "0.5@7",
        ])
        .finish();
        assert_eq!(
            csv,
            "\u{feff}\"'=SUM(\"\"a\"\",1)\";\"a;b\";\"'3.1\";\"'007\";\"'1E5\";\"9001\";\"2027-01-04\";\"0.5@7\"\r\n"
        );
    }
}
