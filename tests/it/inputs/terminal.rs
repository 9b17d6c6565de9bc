//! Tests that control codes in a user's text never reach the terminal, and that a printed command can be pasted
//! into a shell.

use super::{assert_says, with_cases};
use crate::support::{Run, Sandbox};

/// Codes that would change the colour, set the window's title, clear the screen and reverse the text.
const CODES: &str = "C\u{1b}[41mP\u{1b}]0;hello\u{7}\u{9b}2J\r\u{202e}";

/// Runs `trikit` in colour, and returns its output without the styles that it sets itself. Asserts that no other
/// control code is left.
#[track_caller]
fn on_terminal(sandbox: &Sandbox, args: &[&str], status: i32) -> String {
    let run = Run::of(sandbox.command(args).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR")).expect(status);
    let own_styles = ["[0m", "[1m", "[2m", "[31m", "[32m", "[33m"];
    let mut shown = run.stdout + &run.stderr;
    for code in own_styles {
        shown = shown.replace(&format!("\u{1b}{code}"), "");
    }
    assert!(
        !shown.contains(|sign: char| sign.is_control() && sign != '\n' || sign == '\u{202e}'),
        "{shown:?}"
    );
    shown
}

#[test]
fn a_vendors_name_is_shown_as_text() {
    let sandbox = with_cases(&["control-codes.toml"]);
    let shown = on_terminal(&sandbox, &["build", "cards", "--dry-run", "--vendor", "control-codes.toml"], 0);
    assert_says(&shown, r"the vendor C\u001b[31mP\u001b]0;hello\u0007 (RGB");
}

#[test]
fn arguments_and_translation_keys_are_shown_as_text() {
    let sandbox = Sandbox::new();
    for flag in ["--kit", "--lang", "--vendor", "--printer", "--paper", "--method"] {
        on_terminal(&sandbox, &["build", flag, CODES], 2);
    }
    sandbox.write("de/common.toml", r#""\u001b]0;hello\u0007" = "x""#);
    let shown = on_terminal(&sandbox, &["build", "cards", "--dry-run", "--lang", "de"], 0);
    assert_says(&shown, r"unknown key `\u001b]0;hello\u0007`");
}

#[test]
fn json_holds_such_text_unchanged() {
    let run = Run::of(&mut Sandbox::new().command(["verify", "--json", "--kit", &format!("{CODES}.txt")]));
    assert!(!run.stdout.contains('\u{9b}'));
    assert_eq!(run.json()["errors"][0]["file"], format!("{CODES}.txt"));
}

#[test]
fn styles_are_sent_only_to_a_terminal() {
    let sandbox = Sandbox::new();
    let coloured = Run::of(sandbox.command(["verify"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
    assert_says(&coloured.stdout, "\u{1b}[1m\u{1b}[32mComplementary:\u{1b}[0m");
    assert_says(&sandbox.run("verify").stdout, "\nComplementary: ");
}

#[cfg(unix)]
#[test]
fn a_printed_command_names_its_file_when_pasted_into_a_shell() {
    let sandbox = Sandbox::new();
    for folder in
        ["my kit", "it's $HOME", "a&b (2);*", "say \"hi\"!", "-x", "~", "a\\b`c`", "two\nlines", CODES]
    {
        let shown = on_terminal(&sandbox, &["init", "--", folder], 0);
        let argument = shown.split_once("trikit build --kit ").unwrap().1;
        let mut shell = std::process::Command::new("bash");
        let pasted = Run::of(shell.args(["-c", &format!("printf '%s' {argument}")])).expect(0).stdout;
        assert_eq!(pasted.trim_start_matches("./"), format!("{folder}/kit.toml"));
        assert!(!pasted.starts_with('-'));
    }
}
