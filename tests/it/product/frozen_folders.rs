//! Folders as a release built them, each with its inputs. They are never edited.

use serde_json::{Value, json};

use crate::support::tamper::Tampered;
use crate::support::{Sandbox, assert_says};

struct Frozen {
    /// Under `frozen/`.
    kit: &'static str,
    output: &'static str,
    /// The flags that built it.
    flags: &'static str,
    /// A page of cards, one of the board and one of the booklet, each with its file and the rule that guards it.
    pages: [(&'static str, u32, &'static str); 3],
}

const FOLDERS: [Frozen; 3] = [
    Frozen {
        kit: "threefold",
        output: "output",
        flags: "",
        pages: [
            ("cards.pdf", 2, "back-shifted"),
            ("kit.pdf", 7, "tile-misplaced"),
            ("booklet-print.pdf", 2, "booklet-order"),
        ],
    },
    Frozen {
        kit: "own-game",
        output: "output",
        flags: "--kit kit.toml --method manual-duplex",
        pages: [
            ("cards-backs.pdf", 1, "back-shifted"),
            ("field.pdf", 2, "tile-misplaced"),
            ("booklet-backs.pdf", 1, "booklet-order"),
        ],
    },
    Frozen {
        kit: "own-game",
        output: "shop",
        flags: "--kit kit.toml --vendor vendor.toml --sheet a3",
        pages: [
            ("cards-sheets.pdf", 2, "back-shifted"),
            ("field.pdf", 1, "tile-misplaced"),
            ("booklet-sheets.pdf", 2, "booklet-order"),
        ],
    },
];

impl Frozen {
    fn thawed(&self) -> Sandbox {
        Sandbox::copy_of(&format!("tests/it/product/frozen/{}", self.kit))
    }

    fn build(&self, sandbox: &Sandbox, pieces: &str) -> Value {
        sandbox.run(&format!("build {pieces} {} -o {} --json", self.flags, self.output)).expect(0).json()
    }

    fn check(&self, sandbox: &Sandbox, status: i32) -> Value {
        sandbox.run(&format!("check {} --json", self.output)).expect(status).json()
    }
}

#[test]
fn check_passes_each_folder_and_judges_all_of_it() {
    for frozen in FOLDERS {
        let report = frozen.check(&frozen.thawed(), 0);
        assert!(!report["notes"].to_string().contains("not judged"), "{report}");
    }
}

#[test]
fn check_names_a_spoiled_page_in_each_folder() {
    for frozen in FOLDERS {
        for (file, page, rule) in frozen.pages {
            let sandbox = frozen.thawed();
            let path = format!("{}/{file}", frozen.output);
            sandbox.write(&path, Tampered::of(&sandbox.read(&path)).shift(page, 0.6, 0.0).bytes());
            let report = frozen.check(&sandbox, 1);
            let faults = report["errors"].as_array().unwrap();
            assert!(faults.iter().all(|fault| fault["file"] == file && fault["page"] == page), "{report}");
            assert_says(&report.to_string(), rule);
        }
    }
}

#[test]
fn a_build_into_each_folder_keeps_nothing() {
    for frozen in FOLDERS {
        let sandbox = frozen.thawed();
        assert_eq!(frozen.build(&sandbox, "all")["kept"], json!([]));
        assert!(!sandbox.path(frozen.output).join("kept").exists());
        frozen.check(&sandbox, 0);
    }
}

#[test]
fn each_pdf_is_known_as_ours_without_its_manifest() {
    for frozen in FOLDERS {
        let sandbox = frozen.thawed();
        std::fs::remove_file(sandbox.path(frozen.output).join("manifest.json")).unwrap();
        assert_eq!(frozen.build(&sandbox, "all --format pdf")["kept"], json!([]));
    }
}

#[test]
fn a_new_piece_belongs_with_the_frozen_ones() {
    for frozen in FOLDERS {
        let sandbox = frozen.thawed();
        let report = frozen.build(&sandbox, "field --format pdf");
        assert!(!report["warnings"].to_string().contains("made for"), "{report}");
        assert!(!frozen.check(&sandbox, 0)["warnings"].to_string().contains("made for"));
    }
}
