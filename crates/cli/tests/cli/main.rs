//! The command, run as users run it.
#![cfg(test)]

mod check;
mod samples;
mod split;
mod text;

use std::{path::Path, process::Command};

use serde_json::{Value, json};

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Outcome {
    fn reports(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn veglas(directory: impl AsRef<Path>, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_veglas"));
    let output = command.current_dir(&directory).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// A folder with the example files and some more.
fn folder(files: &[(&str, Value)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for example in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap()
    {
        let example = example.unwrap();
        if example.path().is_file() {
            std::fs::copy(example.path(), folder.path().join(example.file_name())).unwrap();
        }
    }
    for (name, content) in files {
        std::fs::write(folder.path().join(name), content.to_string()).unwrap();
    }
    folder
}

const EXAMPLE: &str = "--locks locks.xml --objects objects.json --catalogue catalogue.json";
