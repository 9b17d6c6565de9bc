//! Tests that a rebuild leaves no file that would pass for one of its own, and removes no file that still holds.

use crate::support::{Sandbox, assert_says};

const EVERY_FORMAT: &str = "--format pdf,svg,png,html --dpi 10";

fn has(sandbox: &Sandbox, name: &str) -> bool {
    sandbox.path("output").join(name).exists()
}

#[test]
fn a_whole_build_in_another_way_leaves_what_it_would_in_an_empty_folder() {
    for (earlier, later) in [
        ("", "--method fold"),
        ("--method manual-duplex", ""),
        ("--cutter silhouette", ""),
        ("", "--back-offset 1,0.5"),
        ("--vendor tabletop-simulator", ""),
        ("", "--vendor drivethrucards"),
        ("--sheet sra3", "--vendor drivethrucards"),
    ] {
        let sandbox = Sandbox::built(&format!("all {earlier} {EVERY_FORMAT}"));
        let run = sandbox.run(&format!("build {later} --format pdf")).expect(0);
        assert_says(&run.stdout, "Removed what is out of date: ");
        let clean = Sandbox::built(&format!("{later} --format pdf"));
        sandbox.snapshot("output").assert_same(&clean.snapshot("output"));
    }
}

#[test]
fn new_cards_take_the_earlier_guide_and_whole_file_with_them() {
    for later in ["--method glue", "--cutter cricut --dpi 10", "--back-offset 1,0", "--card-size 40"] {
        let sandbox = Sandbox::built("--format pdf");
        let report = sandbox.run(&format!("build cards {later} --format pdf --json")).expect(0).json();
        assert_says(report["notes"][0].as_str().unwrap(), "kit.pdf");
        assert!(!has(&sandbox, "kit.pdf") && !has(&sandbox, "guide.pdf"), "{later}");
        assert!(has(&sandbox, "field.pdf") && has(&sandbox, "booklet.pdf"), "{later}");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_folder_holds_the_files_of_one_vendor() {
    let sandbox = Sandbox::built("cards field --format pdf");
    sandbox.run("build cards --vendor drivethrucards --format pdf").expect(0);
    assert_eq!(sandbox.snapshot("output").names(), ["cards.pdf", "manifest.json"]);
}

#[test]
fn an_edited_text_outdates_the_other_files_that_show_it() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", "[[cards]]\nfront = 'front.svg'\n[booklet]\ntext = 'rules.md'");
    sandbox.write("front.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm"/>"#);
    sandbox.write("rules.md", "# Rules\n\nDeal five.");
    sandbox.run("build --kit kit.toml").expect(0);
    sandbox.write("rules.md", "# Rules\n\nDeal six.");
    sandbox.run("build booklet --kit kit.toml --format pdf").expect(0);
    assert!(!has(&sandbox, "kit.pdf") && !has(&sandbox, "svg/booklet-01.svg"));
    assert!(has(&sandbox, "cards.pdf") && has(&sandbox, "svg/cards-01.svg"));
}

#[test]
fn what_still_holds_stays() {
    for way in ["", "--method fold --card-size poker --copies 2", "--cutter silhouette", "--method shop"] {
        let sandbox = Sandbox::built(&format!("all {way} {EVERY_FORMAT}"));
        let before = sandbox.snapshot("output");
        for piece in ["", "cards", "field", "grids", "booklet", "guide", "box"] {
            let run = sandbox.run(&format!("build {piece} {way} --format pdf")).expect(0);
            assert!(!run.stdout.contains("Removed"), "{piece} {way}: {}", run.stdout);
        }
        assert_eq!(sandbox.snapshot("output").names(), before.names(), "{way}");
    }
}

#[test]
fn a_reprint_a_box_a_preview_and_a_dry_run_remove_nothing_of_the_kit() {
    let sandbox = Sandbox::built("--format pdf");
    let before = sandbox.snapshot("output");
    for args in
        ["--decks 2", "box --stock-thickness 0.5", "--format html --method fold", "--method fold --dry-run"]
    {
        sandbox.run(&format!("build {args}")).expect(0);
        assert!(before.names().iter().all(|name| has(&sandbox, name)), "{args}");
    }
}
