//! Tests `trikit verify`: its report on sound tables, and the place and the repair that it gives for each slip.

use serde_json::json;

use super::{SMALL, assert_first_error, errors, kit_file, pasted, verify};
use crate::support::Sandbox;

#[test]
fn the_three_sets_verify_with_their_known_pairs_and_notes() {
    let missing = "6 missing groups of that kind form one more inverse pair of decks: \
                   YRGYGR / GYRGRY / RGYRYG and YRGRYG / GYRYGR / RGYGRY";
    for (name, decks, inverse, identical, notes) in [
        ("small", 3, json!([[1, 2], [1, 3]]), json!([[2, 3]]), &["1–2 and 1–3 always share 2 cards"][..]),
        (
            "LARGE",
            6,
            json!([[1, 2], [3, 4], [5, 6]]),
            json!([]),
            &["18 of the 90", "In 24 balanced", missing],
        ),
        ("Nine", 4, json!([[1, 2], [3, 4]]), json!([]), &["different decks always share 3 cards"]),
    ] {
        let verdict = Sandbox::new().run(&format!("verify --json --kit {name}")).expect(0).json();
        assert_eq!(verdict["ok"], true);
        assert_eq!(verdict["decks"], decks);
        assert_eq!(verdict["errors"], json!([]));
        assert_eq!(verdict["inverse_pairs"], inverse);
        assert_eq!(verdict["identical_pairs"], identical);
        assert!(notes.iter().all(|note| verdict["notes"].to_string().contains(note)), "{verdict:#}");
    }
}

#[test]
fn the_report_shows_tables_and_overlaps_and_is_coloured_only_for_a_terminal() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("verify --kit large").expect(0).stdout;
    for part in ["•      Y R G Y R G", "1–2, 3–4, 5–6", "•     3   0   3", "3–4, 3–6 and 4–5 share 3 or 0"]
    {
        assert!(report.contains(part), "{part} is not in\n{report}");
    }
    assert!(!report.contains('\u{1B}'));
    let forced =
        sandbox.command(["verify"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&forced.stdout).contains("\u{1B}[31m R"));
    assert_eq!(sandbox.run("verify --quiet").expect(0).stdout, "");
}

#[test]
fn changing_any_card_of_the_small_set_fails_and_names_only_its_deck() {
    let template = include_str!("../../../templates/kits/small.toml");
    let letters = template.match_indices(['R', 'Y', 'G']);
    let letters: Vec<_> = letters.filter(|(at, _)| template.as_bytes()[at - 1].is_ascii_digit()).collect();
    assert_eq!(letters.len(), 54);
    for (index, (at, letter)) in letters.into_iter().enumerate() {
        let mut changed = template.to_owned();
        changed.replace_range(at..=at, if letter == "G" { "Y" } else { "G" });
        let errors = errors("kit.toml", &changed, 1);
        assert_eq!(errors[0].line, template[..at].lines().count() as u64);
        let deck = index / 18 + 1;
        assert!(errors.iter().all(|error| error.message.starts_with(&format!("deck {deck},"))));
    }
}

#[test]
fn every_fault_is_told_at_once_with_its_place_and_repair() {
    let text = pasted(&SMALL).replacen("4Y", "4R", 1).replacen("1R 2Y 3G 4R 5Y 6G", "1R 2Y 3G 4R 6G", 1);
    let report = verify("tables.txt", text, "--quiet").expect(1).stdout;
    let first =
        "tables.txt:1:10: deck 1, partition: 4R is in groups 1 and 3; 4Y is missing: did you mean 4Y here?\n";
    assert!(report.contains(first) && include_str!("../../../docs/groups.md").contains(first), "{report}");
    assert!(
        report.contains("tables.txt:6:1: deck 2, partition: 5Y is missing: add 5Y to group 3?"),
        "{report}"
    );
}

#[test]
fn each_kind_of_slip_gets_its_own_repair() {
    for (from, to, line, words) in [
        ("3G 4Y", "3G 3G 4Y", 1, "3G is in group 1 twice: remove this 3G?"),
        ("6G", "7G", 1, "7G is not a card of this deck; 6G is missing: did you mean 6G here?"),
        ("2R", "200R", 1, "did you mean 2R here?"),
        (" 6G\n1G", "\n6G 1G", 2, "move this 6G to group 1?"),
        ("6G\n1G", "1G\n6G", 1, "swap this 1G with the 6G of group 2?"),
        ("1Y 2R", "1R 2Y", 1, "swap the suits of this 1R and 2Y?"),
    ] {
        assert_first_error("tables.txt", &pasted(&SMALL).replacen(from, to, 1), 1, line, words);
    }
}

#[test]
fn tables_of_the_wrong_shape_are_told_so() {
    let mixed = [&SMALL[..6], &["YRG", "GYR", "RGY"]].concat();
    for (groups, words) in [
        (&SMALL[..8], "deck 3, shape: a deck has three groups, but this one has no cards in group 3"),
        (&mixed, "deck 3, shape: it has 3 values, but the rest of the kit has 6"),
        (&["YRGY", "GYRG", "RGYR"], "deck 1, shape: three suits cannot share 4 values"),
    ] {
        let errors = errors("kit.toml", &kit_file("", groups), 1);
        assert!(
            errors.len() == 1 && errors[0].rule == "shape" && errors[0].message.contains(words),
            "{errors:#?}"
        );
    }
}

#[test]
fn a_lost_line_spoils_only_the_deck_under_its_heading() {
    let text =
        format!("One\n{}Two\n{}Three\n{}", pasted(&SMALL[..2]), pasted(&SMALL[3..6]), pasted(&SMALL[6..]));
    let errors = errors("tables.txt", &text, 1);
    assert!(errors.len() == 1 && errors[0].message.starts_with("deck 1, shape"), "{errors:#?}");
}

#[test]
fn an_unpaired_deck_is_given_its_inverse_and_a_lone_deck_needs_none() {
    let errors = errors("tables.txt", &pasted(&SMALL[3..]), 1);
    assert!(
        errors.len() == 2
            && errors[0].rule == "inverse"
            && errors[0].message.contains("RGYRGY / YRGYRG / GYRGYR")
    );
    verify("tables.txt", pasted(&SMALL[..3]), "").expect(0);
}

/// Sound tables of any size. Each group reads the same backwards, so each deck is its own inverse.
fn large_tables(decks: usize, values: usize) -> String {
    let group = |shift: usize| (0..values).map(|at| ['R', 'Y', 'G'][(at * 3 / values + shift) % 3]).collect();
    let mirrored = |shift| {
        let half: String = group(shift);
        let half: String = half.chars().step_by(2).collect();
        half.chars().chain(half.chars().rev()).collect::<String>()
    };
    pasted(&(0..3 * decks).map(mirrored).collect::<Vec<_>>())
}

#[test]
fn the_largest_kit_has_a_report_of_readable_size() {
    let report = verify("tables.txt", large_tables(60, 30), "").expect(0).stdout;
    assert!(report.contains("60 decks of 30 values, 5400 cards"));
    assert!(
        report.lines().count() < 400 && report.lines().all(|line| line.chars().count() <= 100),
        "{report}"
    );
}

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    assert_first_error("tables.txt", &large_tables(61, 6), 2, 181, "limit of 60 decks");
    assert_first_error("tables.txt", &large_tables(1, 36), 2, 1, "limit of 30 values");
    assert_first_error("tables.csv", "deck,group,value,suit\n4000000000,1,1,R", 2, 2, "limit of 60 decks");
    assert_first_error("kit.toml", &kit_file(&"#".repeat(1 << 20), &SMALL), 2, 0, "limit of 1 MB");
}

#[test]
fn what_is_no_kit_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("folder.toml/inside", "");
    sandbox.write("tables.xlsx", "PK\u{3}\u{4}");
    sandbox.write("workbook.csv", "PK\u{3}\u{4}");
    sandbox.write("tables.dat", pasted(&SMALL));
    sandbox.write("empty.txt", "");
    for (name, words) in [
        ("larg", "did you mean `large`?"),
        ("lost.toml", "no such file"),
        ("folder.toml", "a folder"),
        ("tables.xlsx", "cannot read this workbook"),
        ("workbook.csv", "choose CSV"),
        ("tables.dat", "a spreadsheet .csv"),
        ("empty.txt", "no cards"),
    ] {
        let run = sandbox.run(&format!("verify --json --kit {name}")).expect(2);
        assert!(run.stderr.contains(words), "{}", run.stderr);
        assert_eq!((&run.json()["ok"], &run.json()["errors"][0]["rule"]), (&json!(false), &json!("input")));
    }
}
