//! Files as a release wrote or read them. They are never edited: later releases must open them whole.

use serde_json::Value;

use crate::support::Sandbox;

const MANIFEST: &str = include_str!("format-1/manifest.json");

/// Whether `now` has every key and value of `then`.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(keys)) => keys.iter().all(|(key, value)| holds(&now[key], value)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(a, b)| holds(a, b))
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
    assert!(holds(&now["kit"], &then["kit"]), "{}", now["kit"]);
    assert!(holds(&now["settings"], &then["settings"]), "{}", now["settings"]);
}

#[test]
fn a_manifest_of_format_1_keeps_its_entries_through_a_build() {
    let (sandbox, then) = (Sandbox::new(), serde_json::from_str::<Value>(MANIFEST).unwrap());
    let files = then["files"].as_array().unwrap();
    sandbox.write("output/manifest.json", MANIFEST);
    files
        .iter()
        .for_each(|file| sandbox.write(&format!("output/{}", file["path"].as_str().unwrap()), "%PDF"));
    let run = sandbox.run("build grids --format pdf").expect(0);
    assert!(!run.stderr.contains("damaged"), "{}", run.stderr);
    let now = sandbox.json("output/manifest.json");
    assert_eq!(files.len(), 3);
    files.iter().for_each(|file| assert!(holds(entry(&now, &file["path"]), file), "{}", file["path"]));
}
