//! Tests that the files of the first release, in `format-1/` and `format-1-translation/`, still open and mean what
//! they meant. Those files must never be edited.

use serde_json::Value;

use crate::support::{Run, Sandbox, assert_says};

const MANIFEST: &str = include_str!("format-1/manifest.json");

/// Whether `now` has every key and value of `then`.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(keys)) => keys.iter().all(|(key, value)| includes(&now[key], value)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(a, b)| includes(a, b))
        }
        _ => now == then,
    }
}

fn entry<'a>(manifest: &'a Value, path: &Value) -> &'a Value {
    manifest["files"].as_array().unwrap().iter().find(|file| file["path"] == *path).unwrap()
}

#[test]
fn kit_and_printer_files_of_format_1_mean_what_they_meant() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", include_str!("format-1/kit.toml"));
    sandbox.write("printer.toml", include_str!("format-1/printer.toml"));
    sandbox
        .run("build cards --kit kit.toml --printer printer.toml --method manual-duplex --format pdf")
        .expect(0);
    let manifests = [sandbox.json("output/manifest.json"), serde_json::from_str(MANIFEST).unwrap()];
    let [now, then] = manifests.each_ref().map(|manifest| entry(manifest, &"cards-backs.pdf".into()));
    assert!(includes(&now["kit"], &then["kit"]), "{}", now["kit"]);
    assert!(includes(&now["settings"], &then["settings"]), "{}", now["settings"]);
}

/// A sandbox with the folder that the first release built, and the files that it built it from.
fn released_folder() -> Sandbox {
    Sandbox::copy_of("tests/it/product/format-1")
}

#[test]
fn a_folder_of_the_first_release_passes_with_a_note_on_what_was_not_judged() {
    let sandbox = released_folder();
    let report = sandbox.run("check output --json").expect(0).json();
    assert!(report["notes"].to_string().contains("were not judged"), "{report}");

    let backs = sandbox.tamper_with("cards-backs.pdf");
    sandbox.write("output/cards-backs.pdf", backs.shift(1, 2.0, 0.0).bytes());
    assert!(sandbox.run("check output").expect(1).stdout.contains("[file-changed]"));
}

#[test]
fn a_build_into_a_folder_of_the_first_release_keeps_nothing() {
    let sandbox = released_folder();
    let run = sandbox.run("build --method manual-duplex --paper letter").expect(0);
    assert_eq!((run.stderr.as_str(), sandbox.path("output/kept").exists()), ("", false));
    assert_eq!(sandbox.run("check output --json").expect(0).json()["notes"], serde_json::json!([]));
}

#[test]
fn the_entries_of_a_manifest_of_format_1_last_through_a_build() {
    let sandbox = released_folder();
    let mut then = sandbox.json("output/manifest.json");
    // `landmarks_mm` was never documented, and no release with fingerprints reads it.
    for file in then["files"].as_array_mut().unwrap() {
        for page in file["pages"].as_array_mut().unwrap() {
            page.as_object_mut().unwrap().remove("landmarks_mm");
        }
    }
    sandbox.run("build grids --kit kit.toml --format pdf").expect(0);
    let now = sandbox.json("output/manifest.json");
    for file in then["files"].as_array().unwrap() {
        assert!(includes(entry(&now, &file["path"]), file), "{}", file["path"]);
    }
    assert_eq!(now["pictures"], then["pictures"]);
    sandbox.run("check output").expect(0);
}

#[test]
fn a_folder_of_a_later_format_is_refused_and_left_as_it_is() {
    let sandbox = released_folder();
    sandbox.write("output/manifest.json", r#"{"format": 2, "contents": []}"#);
    let before = sandbox.snapshot("output");
    for command in ["build cards", "build cards --dry-run", "check output"] {
        let error = sandbox.run(command).expect(2).stderr;
        assert_says(&error, "manifest.json: this manifest has format 2, which needs a newer trikit");
    }
    before.assert_same(&sandbox.snapshot("output"));
}

#[test]
fn a_pdf_of_the_first_release_needs_no_manifest_to_be_known() {
    let sandbox = released_folder();
    std::fs::remove_file(sandbox.path("output/manifest.json")).unwrap();
    assert_eq!(sandbox.run("build --method manual-duplex --format pdf").expect(0).stderr, "");
}

#[test]
fn a_translation_of_the_first_release_lacks_only_the_phrases_added_since() {
    let sandbox = Sandbox::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/product/format-1-translation");
    let args = ["build", "all", "strategy", "--format", "pdf", "--json", "--lang", folder];
    let report = Run::of(&mut sandbox.command(args)).expect(0).json();
    let warnings = report["warnings"].as_array().unwrap();
    assert!(
        warnings.iter().all(|it| it["message"].as_str().unwrap().starts_with("not translated")),
        "{report}"
    );
    assert!(sandbox.pdf("strategy.pdf").text(1).contains("крепостей"));
    sandbox.run("check output").expect(0);
}
