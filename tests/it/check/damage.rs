//! Tests that `check` answers damaged files and manifests with a message, and never panics or hangs.

use lopdf::{Stream, dictionary};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::support::tamper::pdf_box;
use crate::support::{Sandbox, seeded};

const CARDS: &str = "cards.pdf";

#[test]
fn missing_files_are_faults() {
    let sandbox = Sandbox::built("cards");
    assert_eq!(sandbox.passes()["notes"], json!([]));
    for file in [CARDS, "svg/cards-02.svg"] {
        std::fs::remove_file(sandbox.path(&format!("output/{file}"))).unwrap();
        sandbox.fails("file-missing", file, 0);
    }
}

#[test]
fn pieces_of_another_build_get_a_warning_and_are_held_to_their_own_settings() {
    let sandbox = Sandbox::built("cards --format pdf");
    sandbox.run("build field --kit nine --format pdf").expect(0);
    assert!(sandbox.run("check output").expect(0).stderr.contains("warning"));
    assert!(sandbox.passes()["notes"].to_string().contains("cards"));
}

#[test]
fn a_damaged_pdf_is_a_fault() {
    let sandbox = Sandbox::built("cards --format pdf");
    let whole = sandbox.read("output/cards.pdf");
    let mut corrupt = whole.clone();
    // A compressed stream starts with an `x`.
    let packed = corrupt.windows(8).position(|start| start == b"stream\nx").unwrap();
    corrupt[packed + 12] ^= 0x55;
    for bytes in [&[][..], b"not a PDF", &whole[..whole.len() / 2], &whole[..whole.len() - 30], &corrupt] {
        sandbox.fails_with(CARDS, bytes, "file-damaged", 0);
    }
}

#[test]
fn a_form_that_draws_itself_is_given_up_on() {
    let sandbox = Sandbox::built("cards --format pdf");
    let form = dictionary! { "Subtype" => "Form", "BBox" => pdf_box([0.0, 0.0, 9.0, 9.0]) };
    let endless =
        Stream::new(form, "0 0 1 1 re f ".repeat(50).bytes().chain(*b"/Extra Do /Extra Do").collect());
    let pdf = sandbox.tamper_with(CARDS).with_resource(1, "XObject", endless).paint(1, "/Extra Do");
    assert!(sandbox.fails_with(CARDS, pdf.bytes(), "file-damaged", 0).contains("without end"));
}

#[test]
fn no_change_of_bytes_makes_check_panic() {
    let sandbox = Sandbox::built("cards --decks 1 --format pdf");
    let packed = sandbox.read("output/cards-reprint.pdf");
    let plain = sandbox.tamper_with("cards-reprint.pdf").edit(lopdf::Document::decompress).bytes();
    let changes = (any::<bool>(), prop::collection::vec((any::<Index>(), any::<u8>()), 1..12));
    let outcome = TestRunner::new(seeded(40)).run(&changes, |(is_packed, changes)| {
        let mut bytes = if is_packed { packed.clone() } else { plain.clone() };
        for (at, byte) in changes.into_iter() {
            *at.get_mut(&mut bytes) = byte;
        }
        sandbox.write("output/cards-reprint.pdf", bytes);
        let run = sandbox.run("check output");
        prop_assert!(matches!(run.status, 0 | 1) && run.stderr.is_empty(), "{}", run.stderr);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn an_unusable_manifest_is_exit_status_two_with_the_same_json() {
    let sandbox = Sandbox::built("cards --format pdf");
    let whole = sandbox.read("output/manifest.json");
    let assert_refused_and_restore = |what: &str| {
        let run = sandbox.run("check output --json").expect(2);
        let report = run.json();
        assert_eq!(report["ok"], false, "{what}");
        assert_eq!(report["errors"][0]["rule"], "manifest", "{what}");
        assert!(
            run.stderr.contains("manifest.json") && !run.stderr.contains("panicked"),
            "{what}: {}",
            run.stderr
        );
        sandbox.write("output/manifest.json", &whole);
    };
    sandbox.write("output/manifest.json", &whole[..whole.len() / 2]);
    assert_refused_and_restore("cut short");
    std::fs::remove_file(sandbox.path("output/manifest.json")).unwrap();
    assert_refused_and_restore("missing");
    for (pointer, value) in [
        ("/format", json!(2)),
        ("/files/0/path", json!("../cards.pdf")),
        ("/files/0/path", json!(sandbox.path("output/cards.pdf"))),
        ("/files/0/settings/card/trim", json!([1e12, 45])),
        ("/files/0/settings/card/trim", json!([0, 0])),
        ("/files/0/settings/field/cell", json!(-60)),
        ("/files/0/settings/correction/stretch", json!([0, 1])),
        ("/files/0/pages/0/items/0/deck", json!(200)),
        ("/files/0/pages/0/items/0/box_mm", json!([0, 0, 0, 0])),
    ] {
        sandbox.edit_manifest(|manifest| *manifest.pointer_mut(pointer).unwrap() = value);
        assert_refused_and_restore(pointer);
    }
    sandbox.edit_manifest(|manifest| manifest["files"] = json!([]));
    assert_refused_and_restore("no files");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_followed() {
    let sandbox = Sandbox::built("cards --format pdf");
    std::fs::rename(sandbox.path("output/cards.pdf"), sandbox.path(CARDS)).unwrap();
    std::os::unix::fs::symlink("../cards.pdf", sandbox.path("output/cards.pdf")).unwrap();
    assert!(sandbox.fails("file-missing", CARDS, 0).contains("outside"));
}

#[test]
fn a_folder_passes_after_a_build_for_another_vendor_in_another_format() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.toml", "name = 'Pictures'\n[cards]\nas = 'images'\ndpi = 100\n");
    sandbox.run("build cards --format pdf").expect(0);
    sandbox.run("build cards --format png --vendor shop.toml").expect(0);
    assert!(!sandbox.path("output/cards.pdf").exists());
    sandbox.passes();
}

#[test]
fn a_folder_without_pdfs_is_not_called_faultless() {
    let said = Sandbox::built("grids --format svg").run("check output").expect(0).stdout;
    assert!(
        said.contains("missing or changed") && said.contains("--format pdf") && !said.contains("No faults"),
        "{said}"
    );
}
