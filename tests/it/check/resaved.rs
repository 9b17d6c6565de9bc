//! Files that other programs have saved again.

use std::process::Command;

use super::passing::{OWN_LOOK, sandbox};
use crate::support::{Run, Sandbox};

const BUILDS: [&str; 4] = [
    "--printer printer.toml",
    "guide cards field booklet box --method shop --crop-marks",
    "cards field box --kit kit.toml --method fold",
    "cards --kit kit.toml --method shop",
];

/// The folder of a build, and its PDFs, each of which went through `command` from `IN` to `out.pdf`.
fn resaved(args: &str, command: &str) -> (Sandbox, Vec<String>) {
    let sandbox = sandbox();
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
            let are_few =
                files.iter().all(|file| faults.iter().filter(|fault| fault["file"] == **file).count() <= 1);
            assert!(
                are_few && faults.iter().all(|fault| fault["rule"] == "file-rewritten"),
                "{command}, {args}: {report:#}"
            );
        }
    }
}
