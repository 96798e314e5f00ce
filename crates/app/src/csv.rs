//! Files for a spreadsheet.

pub struct Csv {
    text: String,
    separator: char,
}

impl Csv {
    /// A Norwegian Excel splits on semicolons, and an English one on commas.
    pub fn new(separator: char, headings: &[&str]) -> Self {
        // The mark tells Excel that it is UTF-8.
        let mut csv = Self { text: '\u{feff}'.into(), separator };
        csv.row(headings);
        csv
    }

    pub fn row(&mut self, cells: &[impl AsRef<str>]) {
        for (nth, cell) in cells.iter().map(AsRef::as_ref).enumerate() {
            self.text.extend((nth > 0).then_some(self.separator));
            // The apostrophe keeps a spreadsheet from running a text as a formula.
            let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            self.text.extend(["\"", guard, &cell.replace('"', "\"\""), "\""]);
        }
        self.text += "\r\n";
    }

    pub fn finish(self) -> String {
        self.text
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        let csv = super::Csv::new(';', &["=SUM(\"a\",1)", "a;b"]).finish();
        assert_eq!(csv, "\u{feff}\"'=SUM(\"\"a\"\",1)\";\"a;b\"\r\n");
    }
}
