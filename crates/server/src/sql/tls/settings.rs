//! The TLS settings in a connection string, with libpq's environment variables and default files.

use std::{collections::HashMap, env, path::PathBuf};

use percent_encoding::percent_decode_str;

const NAMES: [&str; 4] = ["sslmode", "sslrootcert", "sslcert", "sslkey"];

pub struct Settings(HashMap<String, String>);

impl Settings {
    /// Gives the rest of the address too, for the driver to read.
    pub fn take_from(address: &str) -> (String, Self) {
        let is_url = address.starts_with("postgres://") || address.starts_with("postgresql://");
        let (head, pairs, separator) = if is_url {
            // A password may hold a question mark.
            let host = address.find('@').unwrap_or(0);
            let query = address[host..].find('?').map_or(address.len(), |at| host + at + 1);
            (&address[..query], query_pairs(&address[query..]), "&")
        } else {
            ("", keyword_pairs(address), " ")
        };
        let (own, rest): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|it| NAMES.contains(&it.name));
        let rest: Vec<_> = rest.iter().map(|pair| pair.text).collect();
        let own = own.into_iter().map(|pair| (pair.name.to_owned(), pair.value));
        (format!("{head}{}", rest.join(separator)), Self(own.collect()))
    }

    pub fn get(&self, name: &str) -> Option<String> {
        let variable = || env::var(format!("PG{}", name.to_uppercase())).ok();
        self.0.get(name).cloned().or_else(variable).filter(|value| !value.is_empty())
    }

    pub fn file(&self, name: &str, default: &str) -> Option<PathBuf> {
        let folder = if cfg!(windows) {
            env::var_os("APPDATA").map(|data| PathBuf::from(data).join("postgresql"))
        } else {
            env::home_dir().map(|home| home.join(".postgresql"))
        };
        self.get(name).map(PathBuf::from).or(folder.map(|folder| folder.join(default)))
    }
}

struct Pair<'a> {
    name: &'a str,
    value: String,
    /// As it was written.
    text: &'a str,
}

fn query_pairs(query: &str) -> Vec<Pair<'_>> {
    let pair = |text| {
        let (name, value) = str::split_once(text, '=').unwrap_or((text, ""));
        Pair { name, value: percent_decode_str(value).decode_utf8_lossy().into(), text }
    };
    query.split('&').filter(|text| !text.is_empty()).map(pair).collect()
}

/// `name = value` or `name='a value'`, where a backslash takes the next character as it is.
fn keyword_pairs(mut rest: &str) -> Vec<Pair<'_>> {
    let mut pairs = Vec::new();
    while let Some((name, after)) = rest.split_once('=') {
        let after = after.trim_start();
        let is_quoted = after.starts_with('\'');
        let (mut characters, mut value) = (after[usize::from(is_quoted)..].chars(), String::new());
        while let Some(character) = characters.next() {
            match character {
                '\\' => value.extend(characters.next()),
                '\'' if is_quoted => break,
                space if space.is_whitespace() && !is_quoted => break,
                other => value.push(other),
            }
        }
        let text = &rest[..rest.len() - characters.as_str().len()];
        pairs.push(Pair { name: name.trim(), value, text });
        rest = characters.as_str();
    }
    // Whatever is left is the driver's to complain of.
    pairs.push(Pair { name: "", value: String::new(), text: rest });
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_settings_are_taken_out_and_the_rest_is_kept() {
        for address in [
            "postgres://anna:a%20b?@db/locks?sslmode=verify-ca&application_name=x&sslrootcert=/my%20ca.pem",
            r"host=db sslmode = verify-ca user=anna password='a b?' sslrootcert=/my\ ca.pem application_name=x",
        ] {
            let (rest, settings) = Settings::take_from(address);
            assert_eq!(settings.get("sslmode").as_deref(), Some("verify-ca"));
            assert_eq!(settings.file("sslrootcert", ""), Some("/my ca.pem".into()));
            let config: postgres::Config = rest.parse().unwrap();
            assert_eq!(config.get_password(), Some("a b?".as_bytes()));
            assert_eq!(config.get_application_name(), Some("x"));
        }
    }
}
