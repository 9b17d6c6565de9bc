//! Tests what scripts rely on: the report of `build --json`, and `--dry-run`.

use serde_json::{Value, json};

use crate::support::Sandbox;

#[test]
fn the_report_lists_just_what_was_written() {
    for args in [
        "",
        "cards field --vendor tabletop-simulator --dpi 30",
        "cards box --method manual-duplex --format png --dpi 10",
    ] {
        let sandbox = Sandbox::new();
        let report = sandbox.run(&format!("build --json {args}")).expect(0).json();
        assert_eq!((&report["ok"], &report["errors"]), (&json!(true), &json!([])));
        let files = report["files"].as_array().unwrap();
        let mut listed: Vec<&str> = files.iter().map(|file| file["path"].as_str().unwrap()).collect();
        listed.sort();
        let written = sandbox.snapshot("output");
        assert_eq!(listed, Vec::from_iter(written.names().into_iter().filter(|name| !name.ends_with('/'))));
        for file in files.iter().filter(|file| file["path"].as_str().unwrap().ends_with(".pdf")) {
            let pdf = sandbox.pdf(file["path"].as_str().unwrap());
            assert_eq!(file["pages"], pdf.page_count(), "{file}");
        }
    }
}

#[test]
fn the_report_counts_the_sheets_of_each_stock() {
    let report = Sandbox::new().run("build cards grids --json --format pdf").expect(0).json();
    assert_eq!(report["sheets"], json!({ "card": 3, "paper": 4 }));
    assert_eq!(report["files"][0], json!({ "path": "cards.pdf", "piece": "cards", "pages": 6 }));
}

#[test]
fn a_dry_run_reports_what_the_build_then_does_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("build --dry-run").expect(0);
    assert_eq!(sandbox.snapshot("").names(), [""; 0]);

    sandbox.write("output/cards.pdf", "mine");
    let before = sandbox.snapshot("");
    let dry = sandbox.run("build --json --dry-run").expect(0).json();
    before.assert_same(&sandbox.snapshot(""));
    let real = sandbox.run("build --json").expect(0).json();
    assert_eq!(dry["kept"], json!(["kept/cards.pdf"]));
    for key in &["ok", "sheets", "files", "kept"] {
        assert_eq!(dry[key], real[key], "{key}");
    }
    let keys = |warning: &Value| Vec::from_iter(warning.as_object().unwrap().keys().cloned());
    assert_eq!(keys(&real["warnings"][0]), ["message", "hint", "file", "line", "column"]);
}

#[test]
fn the_report_is_printed_with_every_exit_status() {
    let sandbox = Sandbox::new();
    sandbox.write("unsound.txt", "1R 2Y 3G\n1R 2G 3Y\n1G 2R 3Y\n");
    sandbox.write("broken.toml", "decks = [\n");
    for (args, status) in
        [("--kit unsound.txt", 1), ("--kit broken.toml", 2), ("--card-size 900", 2), ("--no-such-flag", 2)]
    {
        let report = sandbox.run(&format!("build --json {args}")).expect(status).json();
        assert_eq!((&report["ok"], &report["files"]), (&json!(false), &json!([])), "{args}");
        assert!(
            report["errors"][0]["rule"].is_string() && report["errors"][0]["message"].is_string(),
            "{report}"
        );
    }
    assert!(!sandbox.path("output").exists());
}
