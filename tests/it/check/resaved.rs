//! Tests what `check` makes of PDFs that other programs have saved again.

use std::process::Command;

use super::passing::{OWN_LOOK, with_printer_file};
use crate::support::{Run, Sandbox};

const BUILDS: [&str; 4] = [
    "--printer printer.toml",
    "guide cards field booklet box --method shop --crop-marks",
    "cards field box --kit kit.toml --method fold",
    "cards --kit kit.toml --method shop",
];

/// Builds with `args`, and replaces each PDF with what `command` makes of it. The command reads `IN` and writes
/// `out.pdf`. Returns the sandbox and the names of the PDFs.
fn resaved(args: &str, command: &str) -> (Sandbox, Vec<String>) {
    let sandbox = with_printer_file();
    sandbox.write("font.ttf", include_bytes!("../../../templates/fonts/Literata-Regular.ttf"));
    sandbox.write_kit(OWN_LOOK, 420);
    sandbox.run(&format!("build {args} --format pdf")).expect(0);
    let mut files: Vec<String> = sandbox.snapshot("output").0.into_keys().collect();
    files.retain(|name| name.ends_with(".pdf"));
    for path in files.iter().map(|name| format!("output/{name}")) {
        let words: Vec<&str> =
            command.split(' ').map(|word| if word == "IN" { &path } else { word }).collect();
        Run::of(Command::new(words[0]).args(&words[1..]).current_dir(sandbox.path(""))).expect(0);
        sandbox.write(&path, sandbox.read("out.pdf"));
    }
    (sandbox, files)
}

#[test]
#[ignore = "needs qpdf and MuPDF"]
fn a_file_that_qpdf_or_mutool_has_cleaned_passes() {
    for command in ["qpdf IN out.pdf", "qpdf --qdf IN out.pdf", "mutool clean -gggs IN out.pdf"] {
        for args in BUILDS {
            let run = resaved(args, command).0.run("check output");
            assert_eq!(run.status, 0, "{command}, {args}:\n{}", run.stdout);
        }
    }
}

#[test]
#[ignore = "needs Ghostscript and Poppler"]
fn a_file_that_ghostscript_or_cairo_has_drawn_anew_gets_one_finding_at_most() {
    for command in ["gs -q -sDEVICE=pdfwrite -o out.pdf IN", "pdftocairo -pdf IN out.pdf"] {
        for args in BUILDS {
            let (sandbox, files) = resaved(args, command);
            let report = sandbox.run("check output --json").json();
            let faults = report["errors"].as_array().unwrap();
            for file in &files {
                let count = faults.iter().filter(|fault| fault["file"] == **file).count();
                assert!(count <= 1, "{command}, {args}: {report:#}");
            }
            assert!(
                faults.iter().all(|fault| fault["rule"] == "file-rewritten"),
                "{command}, {args}: {report:#}"
            );
        }
    }
}
