//! Tests that each rule in the table of `docs/check.md` fires on a file that was built and then spoiled. A new
//! rule needs an arm in `folder_that_breaks`.

use lopdf::{Object, Stream, dictionary};
use rayon::prelude::*;

use super::shop::{png, with_pixel};
use crate::support::Sandbox;
use crate::support::tamper::{Tampered, pdf_box};

/// The arguments of a build, and the file of that build to spoil.
type Target<'a> = (&'a str, &'a str);

const CARDS: Target = ("cards", "cards.pdf");
const FIELD: Target = ("field", "field.pdf");
const GRIDS: Target = ("grids", "grids.pdf");
const SHOP: Target = ("cards --method shop", "cards.pdf");
const SHEET: Target = ("cards --vendor tabletop-simulator --dpi 30", "cards/sheet-01-8x7-54-fronts");

/// The PDF as another program would leave it, after setting the text in its own copies of the fonts.
fn redrawn(pdf: Tampered) -> Tampered {
    pdf.without("FontFile2").without("FontFile3").edit(|document| {
        let info = document.add_object(dictionary! { "Producer" => Object::string_literal("Another") });
        document.trailer.set("Info", info);
    })
}

/// Clips the first tile of the default field to its finished part.
fn without_strips(pdf: Tampered) -> Tampered {
    pdf.rewrite(1, |content| content.replacen(" cm", " cm 10.15 7 190 280 re W n", 1))
}

/// Builds and spoils a folder so that it breaks `rule`.
fn folder_that_breaks(rule: &str) -> Sandbox {
    // `spoil` returns the file's new bytes, or `None` to delete it.
    let bytes = |(args, file): Target, spoil: &dyn Fn(Vec<u8>) -> Option<Vec<u8>>| {
        let sandbox = Sandbox::built(&format!("{args} --format pdf,svg"));
        let path = format!("output/{}", sandbox.listed(file));
        match spoil(sandbox.read(&path)) {
            Some(bytes) => sandbox.write(&path, bytes),
            None => std::fs::remove_file(sandbox.path(&path)).unwrap(),
        }
        sandbox
    };
    let pdf = |build, spoil: fn(Tampered) -> Tampered| {
        bytes(build, &|file| Some(spoil(Tampered::of(&file)).bytes()))
    };
    let picture = |spoil: fn(image::DynamicImage) -> Vec<u8>| {
        bytes(SHEET, &|file| Some(spoil(image::load_from_memory(&file).unwrap())))
    };
    match rule {
        "manifest" => bytes(("grids", "manifest.json"), &|file| Some(file[..99].to_vec())),
        "draft" => {
            let sandbox = Sandbox::new();
            sandbox.write(
                "cards/square.png",
                png(&image::DynamicImage::new_rgb8(9, 9), png::ColorType::Rgb, None),
            );
            sandbox.run("build cards --kit cards --card-size poker --draft --format pdf").expect(0);
            sandbox
        }
        "file-missing" => bytes(GRIDS, &|_| None),
        "file-damaged" => bytes(GRIDS, &|file| Some(file[..999].to_vec())),
        "file-changed" => bytes(("grids", "svg/grids-01.svg"), &|_| Some(b"<svg/>".into())),
        "file-rewritten" => pdf(CARDS, redrawn),
        "page-count" => pdf(GRIDS, |pdf| pdf.remove(2)),
        "page-size" => pdf(GRIDS, |pdf| pdf.set(1, "MediaBox", pdf_box([0.0, 0.0, 612.0, 792.0]))),
        "page-scaled" => pdf(GRIDS, |pdf| pdf.scale(1, 0.97)),
        "page-moved" => pdf(GRIDS, |pdf| pdf.shift(1, 0.11, 0.0)),
        "page-content" => pdf(GRIDS, |pdf| pdf.paint(1, "0 g 50 50 1 1 re f")),
        "margin" => pdf(GRIDS, |pdf| pdf.paint(1, "0 g 1 1 1 1 re f")),
        "font" => pdf(GRIDS, |pdf| pdf.without("FontFile2").without("FontFile3")),
        "hairline" => pdf(GRIDS, |pdf| pdf.paint(1, "0.05 w 20 20 m 20 40 l S")),
        "duplex-hint" => pdf(CARDS, |pdf| {
            pdf.edit(|document| {
                let preferences = dictionary! { "Duplex" => "DuplexFlipShortEdge", "PrintScaling" => "None" };
                document.catalog_mut().unwrap().set("ViewerPreferences", preferences);
            })
        }),
        "card-missing" => pdf(CARDS, |pdf| pdf.rewrite(1, |_| String::new())),
        "card-doubled" => pdf(CARDS, |pdf| pdf.remove(5).copy(1, 5)),
        "card-misplaced" => pdf(CARDS, |pdf| pdf.swap(1, 3)),
        "back-mismatch" => pdf(CARDS, |pdf| pdf.swap(2, 4)),
        "back-turned" => pdf(CARDS, |pdf| pdf.scale(2, -1.0)),
        "back-shifted" => pdf(CARDS, |pdf| pdf.shift(2, 0.0, 0.11)),
        "tile-misplaced" => pdf(FIELD, |pdf| pdf.swap(1, 2)),
        "tile-join" => pdf(FIELD, without_strips),
        "booklet-order" => pdf(("booklet", "booklet.pdf"), |pdf| pdf.swap(3, 4)),
        "cut-path" => bytes(("cards", "cut/cards-01.svg"), &|svg| {
            Some(String::from_utf8(svg).unwrap().replace("<path", "<path transform='translate(0.2)'").into())
        }),
        "boxes" => pdf(SHOP, |pdf| pdf.without("TrimBox")),
        "bleed" => pdf(SHOP, |pdf| pdf.paint(2, "1 g 50 0 1 51 re f")),
        "safe-area" => pdf(SHOP, |pdf| pdf.shift(1, 18.0, 0.0)),
        "total-ink" => pdf(SHOP, |pdf| pdf.paint(2, "1 1 1 1 k 9 9 9 9 re f")),
        "plain-black" => pdf(SHOP, |pdf| pdf.paint(2, "0.5 0 0 1 K 0.12 w 1 1 m 2 2 l S")),
        "image-resolution" => pdf(SHOP, |pdf| with_pixel(pdf, "DeviceGray", &[0], 9.0)),
        "pixel-size" => picture(|sheet| png(&sheet.crop_imm(0, 0, 99, 99), png::ColorType::Rgb, Some(30))),
        "pixel-format" => picture(|sheet| png(&sheet.into_rgba8().into(), png::ColorType::Rgba, Some(30))),
        "guillotine" => pdf(("cards --decks 1 --sheet a3", "cards-reprint-sheets.pdf"), |pdf| {
            pdf.paint(1, "1 g 0 0 40 420 re f")
        }),
        "die-line" => pdf(("box --method shop", "box.pdf"), |pdf| pdf.without("OP")),
        "vendor-product" => pdf(("cards --decks 1 --vendor drivethrucards", "cards-reprint.pdf"), |pdf| {
            pdf.set(1, "TrimBox", pdf_box([9.0, 9.0, 170.0, 261.0]))
        }),
        "pdfx-version" => pdf(SHOP, |pdf| pdf.edit(|document| document.version = "1.6".into())),
        "pdfx-info" => pdf(SHOP, |pdf| pdf.without("Trapped")),
        "pdfx-id" => pdf(SHOP, |pdf| pdf.without("ID")),
        "pdfx-output-intent" => pdf(SHOP, |pdf| pdf.without("OutputIntents")),
        "pdfx-color" => pdf(SHOP, |pdf| pdf.paint(1, "1 0 0 rg 9 9 9 9 re f")),
        "pdfx-transparency" => pdf(SHOP, |pdf| pdf.set(1, "Group", dictionary! { "S" => "Transparency" })),
        "pdfx-lzw" => pdf(SHOP, |pdf| {
            pdf.with_resource(
                1,
                "XObject",
                Stream::new(dictionary! { "Filter" => "LZWDecode" }, vec![0x80, 0x40, 0x40]),
            )
        }),
        "pdfx-encryption" => pdf(SHOP, Tampered::encrypt),
        "pdfx-annotation" => pdf(SHOP, |pdf| {
            let note = dictionary! { "Subtype" => "Text", "Rect" => pdf_box([20.0, 20.0, 40.0, 40.0]) };
            pdf.set(1, "Annots", vec![note.into()])
        }),
        _ => panic!("no spoiled file for `{rule}`"),
    }
}

#[test]
fn every_rule_fires_on_a_spoiled_file() {
    let rows = include_str!("../../../docs/check.md").lines().filter_map(|line| line.strip_prefix("| `"));
    let rules: Vec<&str> = rows.filter_map(|row| row.split('`').next()).collect();
    let fires = |rule: &str| {
        let report = folder_that_breaks(rule).run("check output --json").json();
        report["errors"].as_array().unwrap().iter().any(|fault| fault["rule"] == rule)
    };
    let silent: Vec<_> = rules.par_iter().filter(|rule| !fires(rule)).collect();
    assert!(!rules.is_empty() && silent.is_empty(), "{silent:?}");
}
