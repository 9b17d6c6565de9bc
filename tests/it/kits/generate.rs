//! Tests `trikit generate`, by giving the kits that it writes to `verify`.

use serde_json::json;

use super::verify;
use crate::support::{Run, Sandbox};

fn generate(args: &str) -> Run {
    Sandbox::new().run(&format!("generate {args}"))
}

/// The JSON report of `verify` on the kit that `generate` printed.
fn verdict(kit: &Run) -> serde_json::Value {
    verify("kit.toml", &kit.stdout, "--json").expect(0).json()
}

#[test]
fn eight_decks_of_six_hold_all_the_alternating_groups() {
    let kit = generate("--decks 8 --values 6").expect(0);
    assert!(kit.stdout.contains("# Alternating groups: 24 of 24") && kit.stderr.is_empty(), "{}", kit.stdout);
    let verdict = verdict(&kit);
    assert_eq!(verdict["inverse_pairs"], json!([[1, 2], [3, 4], [5, 6], [7, 8]]));
    let notes = verdict["notes"].to_string();
    assert!(notes.contains("In 24 balanced groups") && notes.contains("uses 24 of them"), "{notes}");
}

#[test]
fn four_decks_of_nine_always_overlap_by_three() {
    let kit = generate("--decks 4 --values 9").expect(0);
    assert!(kit.stdout.contains("different decks: always 3"), "{}", kit.stdout);
    assert!(verdict(&kit)["notes"].to_string().contains("different decks always share 3 cards"));
}

#[test]
fn the_largest_kit_verifies_with_no_deck_repeated() {
    let verdict = verdict(&generate("--decks 60 --values 30").expect(0));
    assert_eq!((&verdict["decks"], &verdict["values"]), (&json!(60), &json!(30)));
    assert_eq!(verdict["identical_pairs"], json!([]));
}

#[test]
fn a_seed_always_gives_the_same_file() {
    let kit = |flags: &str| generate(&format!("--decks 2 --values 12 {flags}")).expect(0).stdout;
    let tables = |kit: String| kit[kit.find("[[decks]]").unwrap()..].to_owned();
    assert_eq!(kit(""), kit("--seed 1 --quiet"));
    assert_ne!(tables(kit("--seed 1")), tables(kit("--seed 2")));
    // The manual's example is real output, so this also shows that every machine and release finds the same
    // tables.
    let example = generate("--decks 2 --values 6").expect(0).stdout;
    assert!(include_str!("../../../docs/groups.md").contains(&example), "{example}");
}

#[test]
fn a_file_is_written_once_and_builds() {
    let sandbox = Sandbox::new();
    let said = sandbox.run("generate --decks 2 --values 9 -o new/two.toml").expect(0).stdout;
    assert!(said.contains("Different decks: 2 of 2") && said.contains("build --kit new/two.toml"), "{said}");
    let written = sandbox.read("new/two.toml");
    assert_eq!(written, generate("--decks 2 --values 9").stdout.into_bytes());
    sandbox.run("build cards --format pdf --kit new/two.toml").expect(0);
    let refusal = sandbox.run("generate --decks 1 --values 3 -o new/two.toml").expect(2).stderr;
    assert!(refusal.contains("exists already"), "{refusal}");
    assert_eq!(sandbox.read("new/two.toml"), written);
    let misnamed = sandbox.run("generate -q --decks 1 --values 3 -o one.txt").expect(0);
    assert!(misnamed.stdout.is_empty() && misnamed.stderr.contains("end its name in .toml"));
}

#[test]
fn decks_that_must_repeat_get_a_warning_and_still_verify() {
    for (size, words) in [
        ("--decks 5 --values 3", "only 2 different decks of 3 values exist"),
        ("--decks 3 --values 9", "deck 3 repeats deck 1"),
    ] {
        let kit = generate(size).expect(0);
        assert!(kit.stderr.starts_with("warning:") && kit.stderr.contains(words), "{}", kit.stderr);
        assert_eq!(verdict(&kit)["identical_pairs"][0], json!([1, 3]));
    }
}

#[test]
fn a_size_that_cannot_be_is_refused_with_the_nearest_that_can() {
    for (size, words) in [
        ("--decks 2 --values 7", "use --values 6 or 9\n"),
        ("--decks 2 --values 29", "use --values 27 or 30\n"),
        ("--decks 2 --values 2", "use --values 3\n"),
        ("--decks 2 --values 0", "use --values 3\n"),
        ("--decks 2 --values 33", "use --values 30\n"),
        ("--decks 0 --values 6", "1 to 60"),
        ("--decks 61 --values 6", "1 to 60"),
        ("--decks -1 --values 6", "invalid value '-1' for '--decks"),
        ("--decks 2", "--values"),
    ] {
        let run = generate(size).expect(2);
        assert!(run.stdout.is_empty() && run.stderr.contains(words), "{size}: {}", run.stderr);
    }
}
