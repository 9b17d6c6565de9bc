//! Tests how cards and sheets are asked for.

use super::{fronts, own_game};
use crate::support::{Run, Sandbox, assert_says};

#[test]
fn cards_are_named_as_people_type_them_and_share_a_sheet() {
    let sandbox = Sandbox::built("cards --format pdf");
    let report = sandbox.run("reprint --cards 2:4r,300G*3,1:1Ж --cards 2:4R --json").expect(0).json();
    assert_eq!(fronts(&sandbox, "reprint.pdf", "deck"), ["1", "2", "2", "3", "3", "3"]);
    assert_eq!(fronts(&sandbox, "reprint.pdf", "value"), ["1", "4", "4", "3", "3", "3"]);
    assert_eq!(fronts(&sandbox, "reprint.pdf", "suit"), ["yellow", "red", "red", "green", "green", "green"]);
    assert_eq!(report["sheets"], serde_json::json!({"card": 1, "paper": 0}));
    assert_eq!(
        report["files"][0],
        serde_json::json!({"path": "reprint.pdf", "piece": "reprint", "pages": 2})
    );
}

#[test]
fn a_name_may_have_spaces_commas_and_stars() {
    let sandbox = own_game("\"Fire, Ice\",a,4\nFire,b,1\nIce,c,1\n2*3,d,1");
    sandbox.run("build cards --kit game --format pdf").expect(0);
    Run::of(&mut sandbox.command(["reprint", "--cards", " ice , fire, ice*2,2*3"])).expect(0);
    assert_eq!(fronts(&sandbox, "reprint.pdf", "name"), ["Fire, Ice", "Fire, Ice", "Ice", "2*3"]);
}

#[test]
fn an_unknown_card_or_sheet_gets_the_nearest_names() {
    let sandbox = own_game("Harbour,a,1\nLighthouse,b,1\nMill,c,1\nWhale,d,1");
    sandbox.run("build cards --kit game --format pdf").expect(0);
    let before = sandbox.snapshot("output");
    for (flags, words) in [
        ("--cards Mill,Harbor*2", "no card `Harbor`"),
        ("--cards Harbor", "the nearest names are `Harbour`"),
        ("--cards Mill*0", "a count from 1"),
        ("--cards Mill*9000,Whale*9000", "the limit is 10000"),
        ("--sheets card:1", "the nearest names are `cards:1`"),
        ("--sheets cards:2", "no sheet `cards:2`"),
        ("--sheets 2", "such as cards:2"),
        ("", "--cards"),
        ("nowhere --cards Mill", "no such folder"),
    ] {
        assert_says(&sandbox.run(&format!("reprint {flags}")).expect(2).stderr, words);
        assert_eq!(sandbox.run(&format!("reprint {flags} --json")).expect(2).json()["ok"], false);
    }
    before.assert_same(&sandbox.snapshot("output"));
}

#[test]
fn a_numbered_copy_is_named_with_its_number() {
    let sandbox = Sandbox::built("cards --format pdf --copies 3 --mark-copies");
    assert_says(&sandbox.run("reprint --cards 2:4R").expect(2).stderr, "`2:4R#1`");
    sandbox.run("reprint --cards 2:4R#3").expect(0);
    assert_eq!(fronts(&sandbox, "reprint.pdf", "copy"), ["3"]);
    assert!(sandbox.pdf("reprint.pdf").text(2).lines().filter(|line| *line == "3").count() == 2);
}

#[test]
fn pieces_that_were_built_with_different_flags_are_printed_each_with_its_own() {
    let sandbox = Sandbox::built("cards --format pdf");
    sandbox.run("build field --format pdf --ink-saver").expect(0);
    assert_says(&sandbox.run("reprint --sheets cards:1,field:1").expect(2).stderr, "different flags");
    assert_eq!(sandbox.run("reprint --sheets field:1").expect(0).stderr, "");
    assert_eq!(sandbox.manifest_entry("reprint.pdf")["settings"]["ink_saver"], true);
}

#[test]
fn a_folder_of_an_earlier_release_says_how_to_go_on() {
    let sandbox = Sandbox::copy_of("tests/it/product/frozen/threefold");
    for flags in ["--cards 1:1R", "--sheets cards:1"] {
        assert_says(&sandbox.run(&format!("reprint {flags}")).expect(2).stderr, "an earlier trikit built");
    }
}
