//! Kits: verifying their tables, reading them from every kind of file, and building them.

mod generate;
mod init;
mod kit_files;
mod saved_tables;
mod verify;

use crate::support::{Run, Sandbox};

const SMALL: [&str; 9] =
    ["YRGYRG", "GYRGYR", "RGYRGY", "YGRYGR", "GRYGRY", "RYGRYG", "YGRYGR", "GRYGRY", "RYGRYG"];

/// `1Y 2R 3G`, from `YRG`.
fn cards(group: &str) -> String {
    (1..).zip(group.chars()).map(|(value, suit)| format!("{value}{suit}")).collect::<Vec<_>>().join(" ")
}

/// One group a line.
fn pasted(groups: &[impl AsRef<str>]) -> String {
    groups.iter().map(|group| cards(group.as_ref()) + "\n").collect()
}

fn kit_file(settings: &str, groups: &[&str]) -> String {
    let deck = |deck: &[&str]| {
        format!("[[decks]]\ngroups = {:?}\n", deck.iter().map(|it| cards(it)).collect::<Vec<_>>())
    };
    format!("{settings}\n{}", groups.chunks(3).map(deck).collect::<String>())
}

fn verify(name: &str, contents: impl AsRef<[u8]>, flags: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write(name, contents);
    sandbox.run(&format!("verify --kit {name} {flags}"))
}

/// The rule, line and message of each error.
fn errors(name: &str, contents: &str, status: i32) -> Vec<(String, u64, String)> {
    let verdict = verify(name, contents, "--json").expect(status).json();
    assert_eq!(verdict["ok"], false);
    let error = |error: &serde_json::Value| {
        let text = |key: &str| error[key].as_str().unwrap_or_default().to_owned();
        (text("rule"), error["line"].as_u64().unwrap_or(0), format!("{} ({})", text("message"), text("hint")))
    };
    verdict["errors"].as_array().unwrap().iter().map(error).collect()
}

#[track_caller]
fn assert_first_error(name: &str, contents: &str, status: i32, line: u64, words: &str) {
    let errors = errors(name, contents, status);
    assert!(errors[0].1 == line && errors[0].2.contains(words), "expected `{words}` at {line}: {errors:#?}");
}
