//! Tests that no command loses a user's file, or a part of one. A file in the way is moved to `kept/`.

use super::assert_refused;
use crate::support::Sandbox;

/// Builds with `args`, and returns the new paths of the files that were moved out of the way.
fn kept(sandbox: &Sandbox, args: &str) -> Vec<String> {
    let report = sandbox.run(&format!("build --json {args}")).expect(0).json();
    serde_json::from_value(report["kept"].clone()).unwrap()
}

#[test]
fn a_build_that_would_write_over_its_own_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("init").expect(0);
    image::RgbImage::new(90, 90).save(sandbox.path("field.png")).unwrap();
    let starter = sandbox.read_text("kit.toml");
    sandbox.write("kit.toml", starter.replace("\n[art]\n", "\n[art]\nfield = 'field.png'\n"));
    for args in ["-o .", "-o . --dry-run", &format!("-o {}", sandbox.path("").display())] {
        let args = format!("build --kit kit.toml --vendor thegamecrafter --card-size 2.5in {args}");
        assert_refused(&sandbox, &mut sandbox.command(args.split(' ')), "field.png: this file is an input");
    }
}

#[test]
fn a_users_own_file_is_moved_to_kept_and_never_replaced_there() {
    let sandbox = Sandbox::new();
    for (contents, name) in [("%PDF mine", "kept/cards.pdf"), ("%PDF mine too", "kept/cards.2.pdf")] {
        sandbox.write("cards.pdf", contents);
        let said = sandbox.run("build cards -o .").expect(0).stderr;
        assert!(said.contains("warning") && said.contains(&name[5..]), "{said}");
        assert_eq!(sandbox.read(name), contents.as_bytes());
    }
    assert_eq!(sandbox.read("kept/cards.pdf"), b"%PDF mine");
    sandbox.run("check .").expect(0);
}

#[test]
fn an_edited_file_is_kept_with_or_without_a_manifest() {
    let sandbox = Sandbox::built("cards");
    let edit = |name: &str| {
        let edited = [sandbox.read(&format!("output/{name}")), b"<!-- mine -->".to_vec()].concat();
        sandbox.write(&format!("output/{name}"), &edited);
        assert_eq!(kept(&sandbox, "cards"), [format!("kept/{name}")]);
        assert!(sandbox.read(&format!("output/kept/{name}")) == edited);
    };
    edit("svg/cards-01.svg");
    std::fs::remove_file(sandbox.path("output/manifest.json")).unwrap();
    edit("cards.pdf");
}

#[test]
fn an_ordinary_rebuild_keeps_nothing() {
    let sandbox = Sandbox::new();
    for args in ["", "", "--paper letter --lang ru", "--method shop", "--method fold", "--decks 2"] {
        assert_eq!(kept(&sandbox, args), [""; 0], "{args}");
        sandbox.run("calibrate --paper letter").expect(0);
        sandbox.run("calibrate").expect(0);
    }
    assert!(!sandbox.path("output/kept").exists());
}

#[test]
fn the_first_build_in_a_fresh_clone_keeps_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("output/kit.pdf", sandbox.read(concat!(env!("CARGO_MANIFEST_DIR"), "/output/kit.pdf")));
    assert_eq!(kept(&sandbox, "--paper letter --format pdf"), [""; 0]);
}

#[test]
fn a_users_own_calibration_pdf_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("output/calibration.pdf", "mine");
    assert!(sandbox.run("calibrate").expect(0).stderr.contains("kept"));
    assert_eq!(sandbox.read("output/kept/calibration.pdf"), b"mine");
}

const PRINTER: &str = "# The one upstairs.\nformat = 1\noffset = [1.5, -2] # measured twice\nrotation = 0.3\n\
    margins = [7, 7, 7, 7]\nscale = [1.004, 0.992]\n";

#[test]
fn saving_some_readings_changes_only_those_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", PRINTER);
    let said = sandbox.run("calibrate --save printer.toml --edges 5,5,5,5").expect(0).stdout;
    assert!(
        said.contains("`margins` is now [5.0, 5.0, 5.0, 5.0], and was [7.0,") && !said.contains("`offset`"),
        "{said}"
    );
    let saved = sandbox.read_text("printer.toml");
    assert_eq!(saved, PRINTER.replace("[7, 7, 7, 7]", "[5.0, 5.0, 5.0, 5.0]"));
}

#[cfg(unix)]
#[test]
fn a_printer_file_that_is_a_link_stays_one() {
    let sandbox = Sandbox::new();
    sandbox.write("shared/upstairs.toml", PRINTER);
    std::os::unix::fs::symlink("shared/upstairs.toml", sandbox.path("printer.toml")).unwrap();
    sandbox.run("calibrate --save printer.toml --edges 5,5,5,5").expect(0);
    assert!(sandbox.path("printer.toml").is_symlink());
    assert!(sandbox.read_text("shared/upstairs.toml").contains("[5.0, 5.0, 5.0, 5.0]"));
}
