//! Tests which files of an earlier build the next one replaces, removes and keeps.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn listed_paths(sandbox: &Sandbox) -> Vec<String> {
    let manifest = sandbox.json("output/manifest.json");
    let files = manifest["files"].as_array().unwrap();
    let mut paths: Vec<_> = files.iter().map(|file| file["path"].as_str().unwrap().to_owned()).collect();
    paths.sort();
    paths
}

#[test]
fn a_build_removes_the_leftovers_of_its_own_pieces_only() {
    let sandbox = Sandbox::built("cards field --format pdf,svg,png --dpi 10");
    let before = sandbox.snapshot("output");
    sandbox.run("build cards --method manual-duplex").expect(0);
    let after = sandbox.snapshot("output");
    for (name, bytes) in before.0.iter().filter(|(name, _)| name.contains("field")) {
        assert!(after.0.get(name) == Some(bytes), "{name} was touched");
    }
    for name in ["cards.pdf", "svg/cards-01.svg", "png/cards-01.png"] {
        assert!(!after.0.contains_key(name), "{name}");
    }
    assert_eq!(listed_paths(&sandbox), ["cards-backs.pdf", "cards-fronts.pdf", "field.pdf"]);
}

#[test]
fn a_reprint_leaves_the_cards_alone() {
    let sandbox = Sandbox::built("cards");
    let before = sandbox.snapshot("output");
    assert_eq!(sandbox.run("build --decks 2").expect(0).stderr, "");
    let after = sandbox.snapshot("output");
    assert!(before.0.iter().all(|(name, bytes)| name == "manifest.json" || after.0.get(name) == Some(bytes)));
    assert_eq!(listed_paths(&sandbox), ["cards-reprint.pdf", "cards.pdf"]);
}

#[test]
fn pieces_made_for_another_kit_or_size_get_a_warning_until_they_are_rebuilt() {
    for (options, difference) in
        [("--kit nine", "another kit"), ("--card-size 40", "cards of 45 × 45 mm, not 40 × 40")]
    {
        let sandbox = Sandbox::built("cards field --format pdf");
        let build = sandbox.run(&format!("build cards --format pdf {options}")).expect(0);
        let check = sandbox.run("check output").expect(0);
        for said in [build.stderr, check.stdout + &check.stderr] {
            assert!(said.contains("field.pdf was made for") && said.contains(difference), "{said}");
        }
        let rebuild = sandbox.run(&format!("build field --format pdf {options}")).expect(0);
        assert!(!rebuild.stderr.contains("made for"), "{}", rebuild.stderr);
    }
}

#[test]
fn a_leftover_that_the_user_has_changed_stays() {
    let sandbox = Sandbox::built("grids");
    let edited = [sandbox.read("output/svg/grids-03.svg"), b"<!-- mine -->".to_vec()].concat();
    sandbox.write("output/svg/grids-03.svg", &edited);
    let run = sandbox.run("build grids --grid 9").expect(0);
    assert!(run.stderr.contains("svg/grids-03.svg was left over"), "{}", run.stderr);
    assert!(sandbox.read("output/svg/grids-03.svg") == edited);
    assert!(!sandbox.path("output/svg/grids-04.svg").exists());
}

#[test]
fn files_that_trikit_did_not_write_stay_whatever_the_manifest_lists() {
    let sandbox = Sandbox::built("grids");
    let ours = sandbox.read("output/grids.pdf");
    let absolute = sandbox.path("absolute.pdf").to_str().unwrap().to_owned();
    let theirs: [(&str, &[u8]); 6] = [
        ("notes.txt", b"mine"),
        ("grids-mine.pdf", b"%PDF-1.4 mine"),
        ("svg/grids-99.svg", b"<svg/>"),
        ("grids-copy.pdf", &ours),
        ("../grids.pdf", &ours),
        (&absolute, &ours),
    ];
    let mut manifest = sandbox.json("output/manifest.json");
    for (path, contents) in theirs {
        std::fs::write(sandbox.path("output").join(path), contents).unwrap();
        let mut entry = manifest["files"][0].clone();
        entry["path"] = path.into();
        // The checksum is made to fit too. The copy is spared that, since it would then be trikit's own file in
        // every way.
        if path != "grids-copy.pdf" {
            let mut crc = flate2::Crc::new();
            crc.update(&[path.as_bytes(), contents].concat());
            entry["crc32"] = crc.sum().into();
        }
        manifest["files"].as_array_mut().unwrap().extend([entry, json!({"path": path, "piece": "grids"})]);
    }
    sandbox.write("output/manifest.json", manifest.to_string());
    sandbox.run("build grids --grid 9").expect(0);
    for (path, contents) in theirs {
        assert!(
            std::fs::read(sandbox.path("output").join(path)).is_ok_and(|found| found == contents),
            "{path}"
        );
    }
    assert!(!sandbox.path("output/svg/grids-03.svg").exists(), "the sound entries still count");
}

#[test]
fn a_manifest_that_cannot_be_read_is_named_by_check_and_replaced_by_build() {
    let sandbox = Sandbox::built("grids --format pdf");
    let sound = sandbox.read("output/manifest.json");
    let mut escaping: Value = serde_json::from_slice(&sound).unwrap();
    escaping["files"][0]["path"] = "../grids.pdf".into();
    let cases = [
        (Vec::new(), "is damaged"),
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (b"[".repeat(100_000), "is damaged"),
        (escaping.to_string().into_bytes(), "not a path within its folder"),
        (br#"{"format": 1, "files": 7}"#.to_vec(), "is damaged"),
    ];
    for (manifest, message) in cases {
        sandbox.write("output/manifest.json", manifest);
        for (args, status) in [("check output", 2), ("build grids --format pdf", 0)] {
            let said = sandbox.run(args).expect(status).stderr;
            assert!(said.contains("manifest.json") && said.contains(message), "{args}: {said}");
        }
        assert!(sandbox.read("output/manifest.json") == sound);
    }
}
