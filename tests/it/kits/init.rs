//! Tests that the starters of `init --cards` and `init --templates`, and the example game, build without a
//! warning.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

/// Builds every piece for home and for a shop, and returns the home build's manifest.
#[track_caller]
fn built_cleanly(sandbox: &Sandbox, kit: &Path) -> Value {
    for method in ["duplex", "shop"] {
        let mut build = sandbox.command(["build", "all", "--json", "--format", "pdf", "--method", method]);
        let report = Run::of(build.args(["--out", method, "--kit"]).arg(kit)).expect(0).json();
        assert_eq!(report["warnings"], json!([]), "{method}");
        assert_eq!(sandbox.run(&format!("check {method} --json")).expect(0).json()["ok"], true);
    }
    sandbox.json("duplex/manifest.json")
}

fn pages<'a>(manifest: &'a Value, path: &str) -> &'a [Value] {
    let file = manifest["files"].as_array().unwrap().iter().find(|file| file["path"] == path);
    file.unwrap()["pages"].as_array().unwrap()
}

fn count_fronts(manifest: &Value) -> usize {
    let items = pages(manifest, "cards.pdf").iter().flat_map(|page| page["items"].as_array().unwrap());
    items.filter(|item| item["face"] == "front").count()
}

#[test]
fn the_starter_deck_builds_cleanly_and_fills_one_sheet() {
    let sandbox = Sandbox::new();
    sandbox.run("init deck --cards").expect(0);
    let manifest = built_cleanly(&sandbox, Path::new("deck/kit.toml"));
    assert_eq!((count_fronts(&manifest), pages(&manifest, "cards.pdf").len()), (9, 2));
}

#[test]
fn the_starter_templates_build_cleanly_and_are_both_in_use() {
    let sandbox = Sandbox::new();
    sandbox.run("init --templates").expect(0);
    assert_eq!(count_fronts(&built_cleanly(&sandbox, Path::new("kit.toml"))), 54);
    for name in ["front.svg", "back.svg"] {
        let template = sandbox.read(name);
        sandbox.write(name, "no drawing");
        assert!(sandbox.run("build cards --kit kit.toml").expect(2).stderr.contains(name));
        sandbox.write(name, template);
    }
}

#[test]
fn the_example_game_builds_cleanly() {
    let kit = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/examples/skerry-post");
    let manifest = built_cleanly(&Sandbox::new(), &kit);
    assert_eq!(count_fronts(&manifest), 54);
    assert_eq!(["field.pdf", "booklet.pdf"].map(|path| pages(&manifest, path).len()), [2, 4]);
}

#[test]
fn one_file_in_the_way_stops_them_all() {
    let deck = ["kit.toml", "front.svg", "back.svg", "cards.csv"];
    for (flag, names) in [("--cards", &deck[..]), ("--templates", &deck[..3])] {
        for name in names {
            let sandbox = Sandbox::new();
            sandbox.write(name, "mine");
            let refusal = sandbox.run(&format!("init {flag}")).expect(2).stderr;
            assert!(refusal.contains(name) && refusal.contains("exists already"), "{refusal}");
            assert_eq!(sandbox.read(name), b"mine");
            assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
        }
    }
}

#[test]
fn the_two_starters_exclude_each_other() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("init new --cards --templates").expect(2).stderr.contains("cannot be used with"));
    assert!(!sandbox.path("new").exists());
}
