//! Spoils the files of a whole game, and tests that `check` says what is wrong.

use super::painted::game;
use crate::own::painted_deck::build;
use crate::support::tamper::Tampered;
use crate::support::{Sandbox, assert_says};

/// The rules that `file` breaks while it holds `bytes`.
fn rules_broken(sandbox: &Sandbox, file: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = format!("output/{file}");
    let sound = sandbox.read(&path);
    sandbox.write(&path, bytes);
    let report = sandbox.run("check output --json").expect(1).json();
    sandbox.write(&path, sound);
    let faults = report["errors"].as_array().unwrap().iter().filter(|fault| fault["file"] == file);
    String::from_iter(faults.map(|fault| format!("{}: {}\n", fault["rule"], fault["message"])))
}

/// The box of the first piece on a page.
fn first_box(sandbox: &Sandbox, file: &str, page: usize) -> [f64; 4] {
    let item = &sandbox.manifest_entry(file)["pages"][page - 1]["items"][0];
    serde_json::from_value(item["box_mm"].clone()).unwrap()
}

#[test]
fn a_coin_with_the_back_of_another_is_found() {
    let sandbox = game();
    build(&sandbox, "coins");
    // The same coins in another order have the same sheet but for two backs.
    let other = game();
    other.write("2.csv", "name,n\nPiece 10,10\nPiece 9,9\nPiece 11,11\nPiece 12,12\n");
    build(&other, "coins");
    let mut mixed = other.tamper_with("coins.pdf").0;
    let mut sound = sandbox.tamper_with("coins.pdf");
    mixed.renumber_objects_with(sound.0.max_id + 1);
    let back = mixed.get_dictionary(mixed.get_pages()[&2]).unwrap().clone();
    sound.0.max_id = mixed.max_id;
    sound.0.objects.extend(mixed.objects);
    let take = |pdf: Tampered, key: &str| pdf.set(2, key, back.get(key.as_bytes()).unwrap().clone());
    let said = rules_broken(&sandbox, "coins.pdf", take(take(sound, "Contents"), "Resources").bytes());
    assert!(said.contains("\"back-") && said.contains("Piece 9") && !said.contains("Piece 11"), "{said}");
}

#[test]
fn a_missing_hexagon_is_found() {
    let sandbox = game();
    build(&sandbox, "lands");
    let [x, y, width, height] = first_box(&sandbox, "lands.pdf", 1);
    let covered = sandbox.tamper_with("lands.pdf").paint(1, &format!("1 g {x} {y} {width} {height} re f"));
    assert_says(&rules_broken(&sandbox, "lands.pdf", covered.bytes()), "Piece 13");
}

#[test]
fn a_moved_cut_path_is_found_for_every_shape() {
    let sandbox = game();
    build(&sandbox, "coins lands ships --cutter silhouette");
    for file in ["coins", "lands", "ships"].map(|piece| format!("cut/{piece}-01.svg")) {
        let paths = sandbox.read_text(&format!("output/{file}"));
        let (before, after) = paths.split_once("<path d=\"").unwrap();
        let (first, rest) = after.split_once('"').unwrap();
        let moved = kurbo::Affine::translate((0.3, 0.0)) * kurbo::BezPath::from_svg(first).unwrap();
        let said = rules_broken(&sandbox, &file, format!("{before}<path d=\"{}\"{rest}", moved.to_svg()));
        assert_says(&said, "cut-path");
    }
}
