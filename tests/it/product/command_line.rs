//! Tests the habits that all commands share, and that `docs/commands.md` agrees with the help texts.

use std::collections::BTreeSet;

use crate::support::{Run, Sandbox};

const REFERENCE: &str = include_str!("../../../docs/commands.md");
const COMMANDS: [&str; 8] =
    ["build", "reprint", "verify", "check", "calibrate", "init", "generate", "completions"];

/// The names of the long flags in `text`, but for `--help` and `--quiet`. Only lines that start with `lead` are
/// read, and only as far as `separator`, where the description begins.
fn flags(text: &str, lead: &str, separator: &str) -> BTreeSet<String> {
    let entries =
        text.lines().filter_map(|line| line.trim_start().strip_prefix(lead)?.split(separator).next());
    let words = entries.flat_map(|entry| entry.split(|c: char| !(c.is_alphanumeric() || c == '-')));
    let names = words
        .filter(|word| word.len() > 2 && *word == word.to_lowercase())
        .filter_map(|word| word.strip_prefix('-'));
    names
        .map(|name| name.trim_start_matches('-').to_owned())
        .filter(|name| name != "help" && name != "quiet")
        .collect()
}

/// The part of `text` after `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split(start).nth(1).unwrap().split(end).next().unwrap()
}

#[test]
fn the_reference_lists_exactly_the_real_commands_and_flags() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").expect(0).stdout;
    let listed = between(&help, "Commands:\n", "\n\n");
    let real: Vec<_> = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(real, COMMANDS);
    for command in COMMANDS {
        let section = between(REFERENCE, &format!("\n## trikit {command}\n"), "\n## ");
        let help = sandbox.run(&format!("{command} --help")).expect(0).stdout;
        let entries =
            help.split("\nExample").next().unwrap().lines().filter(|line| !line.starts_with(&" ".repeat(7)));
        let real = flags(&Vec::from_iter(entries).join("\n"), "-", "  ");
        assert_eq!(flags(section, "| `-", " | "), real, "{command}");
        assert!(!real.is_empty() || ["init", "completions"].contains(&command));
    }
}

#[test]
fn every_command_has_examples_in_its_help() {
    for command in COMMANDS {
        let help = Sandbox::new().run(&format!("{command} --help")).expect(0).stdout;
        assert!(
            help.split("\nExample").nth(1).is_some_and(|rest| rest.contains(&format!("trikit {command}"))),
            "{help}"
        );
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "ZSH", "fish", "powershell", "elvish"] {
        assert!(Sandbox::new().run(&format!("completions {shell}")).expect(0).stdout.contains("back-offset"));
    }
}

#[test]
fn colour_is_for_terminals_and_no_color_turns_it_off() {
    let sandbox = Sandbox::new();
    let coloured = |variables: &[&str]| {
        let mut command = sandbox.command(["verify"]);
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|name| (name, "1")));
        Run::of(&mut command).expect(0).stdout.contains('\x1b')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn quiet_says_nothing_when_all_is_well() {
    let sandbox = Sandbox::new();
    for command in ["build cards --format pdf", "verify", "check output", "calibrate", "init"] {
        let run = sandbox.run(&format!("{command} --quiet")).expect(0);
        assert_eq!(run.stdout + &run.stderr, "", "{command}");
    }
}

#[test]
fn the_help_of_build_opens_with_the_five_flags_that_a_first_build_needs() {
    let help = Sandbox::new().run("build -h").expect(0).stdout;
    let first = between(&help, "Options:\n", "\n\n");
    assert_eq!(Vec::from_iter(flags(first, "-", "  ")), ["kit", "lang", "method", "out", "paper"]);
}

#[test]
fn the_short_help_of_build_fits_one_screen() {
    let help = Sandbox::new().run("build -h").expect(0).stdout;
    assert!(help.lines().count() <= 30 && help.contains("--paper") && !help.contains("--icc"), "{help}");
}
