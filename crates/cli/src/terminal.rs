//! Writes to the terminal without letting a file's text steer it.

use std::io::{self, IsTerminal, Write};

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Control characters, and those that reorder text or break its lines.
fn steers(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes what could steer a terminal.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if steers(character) {
            plain.extend(character.escape_default());
        } else {
            plain.push(character);
        }
    }
    plain
}

/// Prints each line. A reader that has left, as `head` does, is no error.
pub fn print<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let written = lines.into_iter().try_for_each(|line| writeln!(out, "{}", plain(line.as_ref())));
    unless_reader_left(written.and_then(|()| out.flush()))
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    unless_reader_left(writeln!(io::stdout(), "{}", json(value)?))
}

/// On one line. JSON itself asks for only some of these escapes.
pub fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut json = String::new();
    for piece in serde_json::to_string(value)?.split_inclusive(steers) {
        json.push_str(piece.trim_end_matches(steers));
        json.extend(
            piece
                .chars()
                .next_back()
                .filter(|it| steers(*it))
                .map(|it| format!("\\u{:04x}", u32::from(it))),
        );
    }
    Ok(json)
}

/// For a file's content. It is escaped only where it would reach a terminal.
pub fn print_file(text: &str) -> io::Result<()> {
    if io::stdout().is_terminal() {
        return print(text.lines());
    }
    unless_reader_left(io::stdout().write_all(text.as_bytes()))
}

pub fn complain(error: &anyhow::Error) {
    eprintln!("veglas: {}", plain(&format!("{error:#}")));
}

fn unless_reader_left(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Tells how a long job is going, beside the output proper.
pub fn progress(text: &str) {
    eprintln!("{}", plain(text));
}

/// From the terminal without an echo, or else the first line of standard input.
pub fn password() -> io::Result<String> {
    if io::stdin().is_terminal() {
        return rpassword::prompt_password("Password: ");
    }
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())
}
