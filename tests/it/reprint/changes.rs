//! Tests a reprint after the kit has changed or moved.

use super::{fronts, own_game};
use crate::support::{Run, Sandbox, assert_says};

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read_text(file);
    assert!(text.contains(old));
    sandbox.write(file, text.replace(old, new));
}

#[test]
fn editing_one_row_of_500_prints_that_card_alone() {
    let sandbox = own_game(&String::from_iter((1..=500).map(|card| format!("Card {card},draw {card},1\n"))));
    sandbox.run("build cards --kit game --format pdf -o printed").expect(0);
    // The new letters change the font that every card is set in.
    edit(&sandbox, "game/cards.csv", "draw 317,", "Wjq ß,");
    sandbox.run("build cards --kit game --format pdf").expect(0);
    for old in ["printed", "printed/manifest.json"] {
        assert_eq!(sandbox.run(&format!("reprint --since {old}")).expect(0).stderr, "");
        assert_eq!(fronts(&sandbox, "reprint.pdf", "name"), ["Card 317"]);
        assert_says(&sandbox.pdf("reprint.pdf").text(1), "Wjq ß");
    }
    sandbox.run("check output").expect(0);

    assert_says(&sandbox.run("reprint --since output").expect(0).stdout, "Nothing to print");
    assert!(!sandbox.path("output/reprint.pdf").exists());
    sandbox.run("check output").expect(0);
}

#[test]
fn only_what_is_lacking_is_printed_for_each_copy_of_the_game() {
    let sandbox = own_game("A,x,2\nB,x,1\nC,x,1");
    sandbox.run("build cards --kit game --format pdf --copies 2 -o printed").expect(0);
    sandbox.write("game/cards.csv", "name,rules,count\nD,x,1\nC,x,1\nA,x,3");
    sandbox.run("build cards --kit game --format pdf --copies 2").expect(0);
    sandbox.run("reprint --since printed").expect(0);
    assert_eq!(fronts(&sandbox, "reprint.pdf", "name"), ["D", "D", "A", "A"]);
}

#[test]
fn a_changed_kit_is_printed_from_only_when_it_is_named() {
    for (file, old, new) in [("game/cards.csv", "Mill,b", "Mill,c"), ("game/back.svg", "#246", "#247")] {
        let sandbox = own_game("Harbour,a,1\nMill,b,1");
        sandbox.run("build cards --kit game --format pdf").expect(0);
        edit(&sandbox, file, old, new);
        let before = sandbox.snapshot("output");
        for command in ["reprint --cards Harbour", "reprint --sheets cards:1", "build --decks 1"] {
            let said = sandbox.run(command).expect(2).stderr;
            assert!(said.contains("the kit has changed") && said.contains("--kit"), "{said}");
        }
        before.assert_same(&sandbox.snapshot("output"));
        assert_says(&sandbox.run("reprint --cards Harbour --kit game").expect(0).stderr, "may not match");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_changed_board_is_noticed_though_the_cards_are_the_same() {
    let sandbox = Sandbox::copy_of("templates/examples/skerry-post");
    sandbox.run("build cards field --kit kit.toml --format pdf").expect(0);
    assert_eq!(sandbox.run("reprint --sheets field:1").expect(0).stderr, "");
    edit(&sandbox, "board.svg", "</svg>", r#"<rect width="9999" height="9999" opacity="0.1"/></svg>"#);
    assert_says(&sandbox.run("reprint --sheets field:1").expect(2).stderr, "field:1 looks otherwise");
}

#[test]
fn the_kit_is_found_from_any_folder_and_asked_for_once_it_has_moved() {
    let sandbox = Sandbox::copy_of("templates/examples");
    sandbox.run("build cards --kit skerry-post --format pdf").expect(0);
    let mut inside = sandbox.command(["reprint", ".", "--sheets", "cards:1"]);
    assert_eq!(Run::of(inside.current_dir(sandbox.path("output"))).expect(0).stderr, "");

    std::fs::rename(sandbox.path("skerry-post"), sandbox.path("moved")).unwrap();
    let said = sandbox.run("reprint --sheets cards:1").expect(2).stderr;
    assert!(said.contains("has moved") && said.contains("--kit"), "{said}");
    assert_eq!(sandbox.run("reprint --sheets cards:1 --kit moved").expect(0).stderr, "");
    assert_eq!(sandbox.run("check output").expect(0).stderr, "");
}

#[test]
fn a_folder_that_was_downloaded_reaches_no_further_than_a_kit() {
    let sandbox = own_game("Diary,secret,1");
    sandbox.run("build cards --kit game --format pdf -o downloads/output").expect(0);
    let in_downloads =
        |args: &str| Run::of(sandbox.command(args.split(' ')).current_dir(sandbox.path("downloads")));
    assert_says(&in_downloads("reprint --cards Diary").expect(2).stderr, "outside the folder");
    in_downloads("reprint --cards Diary --root ..").expect(0);

    edit(&sandbox, "downloads/output/manifest.json", r#""flags":["#, r#""flags":["--root=..","#);
    assert_says(&in_downloads("reprint --cards Diary").expect(2).stderr, "`--root`");
}

#[test]
fn new_cards_take_an_old_reprint_away() {
    let sandbox = Sandbox::built("cards --format pdf");
    sandbox.run("reprint --cards 1:1R").expect(0);
    sandbox.run("build box --format pdf").expect(0);
    assert!(sandbox.path("output/reprint.pdf").exists());
    sandbox.run("build cards --format pdf").expect(0);
    assert!(!sandbox.path("output/reprint.pdf").exists());
}
