//! Tests kits: verifying their tables, reading them from every kind of file, and building them.

mod generate;
mod init;
mod kit_files;
mod saved_tables;
mod verify;

use crate::support::{Run, Sandbox};

/// The groups of the small set, three to a deck. A group lists the suit of each value.
const SMALL: [&str; 9] =
    ["YRGYRG", "GYRGYR", "RGYRGY", "YGRYGR", "GRYGRY", "RYGRYG", "YGRYGR", "GRYGRY", "RYGRYG"];

/// `1Y 2R 3G`, from `YRG`.
fn cards(group: &str) -> String {
    (1..).zip(group.chars()).map(|(value, suit)| format!("{value}{suit}")).collect::<Vec<_>>().join(" ")
}

/// The groups as plain text, one to a line.
fn pasted(groups: &[impl AsRef<str>]) -> String {
    groups.iter().map(|group| cards(group.as_ref()) + "\n").collect()
}

/// A kit file with `settings` at its top, and a deck for every three groups.
fn kit_file(settings: &str, groups: &[&str]) -> String {
    let deck = |deck: &[&str]| {
        format!("[[decks]]\ngroups = {:?}\n", deck.iter().map(|it| cards(it)).collect::<Vec<_>>())
    };
    format!("{settings}\n{}", groups.chunks(3).map(deck).collect::<String>())
}

/// Writes a file, and runs `verify` on it.
fn verify(name: &str, contents: impl AsRef<[u8]>, flags: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write(name, contents);
    sandbox.run(&format!("verify --kit {name} {flags}"))
}

/// An error in the JSON report of `verify`.
#[derive(Debug)]
struct ReportedError {
    rule: String,
    /// The line in the file, or 0 if the error names none.
    line: u64,
    /// The message, and then the hint in brackets.
    message: String,
}

/// Verifies a file, which must fail with `status`, and returns its errors.
fn errors(name: &str, contents: &str, status: i32) -> Vec<ReportedError> {
    let verdict = verify(name, contents, "--json").expect(status).json();
    assert_eq!(verdict["ok"], false);
    let error = |error: &serde_json::Value| {
        let text = |key: &str| error[key].as_str().unwrap_or_default().to_owned();
        ReportedError {
            rule: text("rule"),
            line: error["line"].as_u64().unwrap_or(0),
            message: format!("{} ({})", text("message"), text("hint")),
        }
    };
    verdict["errors"].as_array().unwrap().iter().map(error).collect()
}

#[track_caller]
fn assert_first_error(name: &str, contents: &str, status: i32, line: u64, words: &str) {
    let errors = errors(name, contents, status);
    assert!(
        errors[0].line == line && errors[0].message.contains(words),
        "expected `{words}` at {line}: {errors:#?}"
    );
}
