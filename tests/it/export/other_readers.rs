//! Tests that other programs read the files without a warning, and draw them as trikit does.

use std::process::Command;

use super::with_photo_kit;
use crate::support::pdf::Picture;
use crate::support::{Run, Sandbox};

/// Runs a command, which is split at spaces, and returns its output. It must succeed with nothing on stderr.
#[track_caller]
fn run_silently(sandbox: &Sandbox, command: &str) -> String {
    let words: Vec<&str> = command.split(' ').collect();
    let run = Run::of(Command::new(words[0]).args(&words[1..]).current_dir(sandbox.path(""))).expect(0);
    // Debian's MuPDF gives this warning for every file.
    assert_eq!(run.stderr.replace("warning: ICC support is not available\n", ""), "", "{command}");
    run.stdout
}

#[test]
#[ignore = "needs qpdf, Poppler, MuPDF and Ghostscript"]
fn every_pdf_is_read_without_a_warning() {
    let sandbox = with_photo_kit();
    for args in
        ["-o home", "-o shop --method shop --kit kit.toml --lang ru", "-o own cards box --kit kit.toml"]
    {
        sandbox.run(&format!("build --format pdf {args}")).expect(0);
    }
    for folder in ["home", "shop", "own"] {
        for file in sandbox.json(&format!("{folder}/manifest.json"))["files"].as_array().unwrap() {
            let path = format!("{folder}/{}", file["path"].as_str().unwrap());
            run_silently(&sandbox, &format!("qpdf --check {path}"));
            run_silently(&sandbox, &format!("pdftoppm -r 10 {path} poppler"));
            run_silently(&sandbox, &format!("mutool draw -q -r 10 -o mupdf-%d.ppm {path}"));
            let said = run_silently(
                &sandbox,
                &format!("gs -q -r10 -dPDFSTOPONWARNING -sDEVICE=ppmraw -o gs.ppm {path}"),
            );
            assert_eq!(said, "", "{path}");
            for font in run_silently(&sandbox, &format!("pdffonts {path}")).lines().skip(2) {
                assert!(font.contains(" yes yes yes "), "not embedded, subset and mapped to Unicode: {font}");
            }
        }
    }
}

#[test]
#[ignore = "needs Poppler and librsvg"]
fn the_svg_png_and_pdf_of_each_page_agree() {
    let sandbox = with_photo_kit();
    sandbox.run("build --kit kit.toml --format pdf,svg,png --dpi 60").expect(0);
    for piece in ["guide", "cards", "field", "grids", "booklet", "booklet-print"] {
        for page in 1..=sandbox.pdf(&format!("{piece}.pdf")).page_count() {
            let name = format!("{piece}-{page:02}");
            let png = Picture::open(sandbox.path(&format!("output/png/{name}.png")), 60.0);
            let width = png.pixels.width();
            let height = png.pixels.height();
            run_silently(
                &sandbox,
                &format!("rsvg-convert -w {width} -h {height} -o svg.png output/svg/{name}.svg"),
            );
            // The PDF is drawn by way of SVG, since Poppler's own rasteriser snaps thin lines to whole pixels.
            run_silently(
                &sandbox,
                &format!(
                    "pdftocairo -svg -noshrink -nocenter -f {page} -l {page} output/{piece}.pdf pdf.svg"
                ),
            );
            run_silently(
                &sandbox,
                &format!("rsvg-convert -b white -w {width} -h {height} -o pdf.png pdf.svg"),
            );
            let [svg, pdf] = ["svg.png", "pdf.png"].map(|file| Picture::open(sandbox.path(file), 60.0));
            let differences = [svg.difference(&png), svg.difference(&pdf)];
            assert!(differences.iter().all(|share| *share < 0.003), "{name}: {differences:?}");
        }
    }
}
