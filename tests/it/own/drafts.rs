//! Tests that cards which would not print as designed are refused all at once, and printed only as a draft.

use crate::support::{Sandbox, assert_says};

/// A kit of three cards. The second has a name that runs off it, and the third a drawing that cannot be printed.
fn with_two_misprints() -> Sandbox {
    let drawing = |body: &str| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88">{body}</svg>"#
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", "[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'");
    sandbox
        .write("cards.csv", "name,art\nOar,\nThe harbour master's very long and heavy ledger,\nNet,net.svg");
    sandbox.write(
        "front.svg",
        drawing(r#"<image href="{{ art }}" width="63" height="88"/><text x="8" y="20" font-size="5">{{ name }}</text>"#),
    );
    sandbox.write("net.svg", drawing(r#"<foreignObject width="20" height="20"><p>Net</p></foreignObject>"#));
    sandbox
}

#[test]
fn every_misprint_is_an_error_that_names_its_card() {
    let sandbox = with_two_misprints();
    let run = sandbox.run("build --kit kit.toml --json").expect(2);
    let report = run.json();
    let errors = report["errors"].as_array().unwrap();
    assert_eq!(errors.len(), 2, "{report}");
    for (file, card) in [("front.svg", "row 3"), ("net.svg", "row 4")] {
        let error = errors.iter().find(|error| error["file"] == file).unwrap_or_else(|| panic!("{report}"));
        assert_says(error["message"].as_str().unwrap(), card);
        assert!(error["hint"].is_string() && error["line"] == 1, "{error}");
    }
    assert_says(&run.stderr, "add --draft");
    assert!(!sandbox.path("output").exists());
}

#[test]
fn a_draft_prints_them_marks_them_and_fails_check_until_they_are_mended() {
    let sandbox = with_two_misprints();
    let build = || sandbox.run("build --kit kit.toml --draft --format pdf,html").expect(0);
    assert_says(&build().stderr, "warning: net.svg:1:");
    assert_says(&sandbox.pdf("cards.pdf").text(1), "Net");
    let proof = sandbox.read_text("output/proof.html");
    let marks: Vec<bool> =
        proof.split("<figure class=\"card").skip(1).map(|card| card.starts_with(" misprinted")).collect();
    assert_eq!(marks, [false, true, true]);
    assert_eq!(sandbox.run("check output --json").expect(1).json()["errors"][0]["rule"], "draft");

    sandbox.write("cards.csv", "name,art\nOar,\nLedger,\nNet,");
    assert_eq!(build().stderr, "");
    sandbox.run("check output").expect(0);
}

#[test]
fn a_vendor_never_changes_the_size_of_own_cards_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", "[[cards]]\nfront = 'front.svg'");
    for side in [45, 100] {
        sandbox.write(
            "front.svg",
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}mm" height="{side}mm"/>"#),
        );
        let build = "build cards --kit kit.toml --vendor thegamecrafter --dry-run";
        assert_says(&sandbox.run(build).expect(2).stderr, "name one of its sizes with --card-size");
        sandbox.run(&format!("{build} --card-size 70")).expect(0);
    }
}
