//! Compares rendered pages with the images in `reference/`, so that no change to their look goes unseen.
//!
//! `TRIKIT_UPDATE=1 cargo test reference` draws the images anew.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use rayon::prelude::*;

use crate::support::pdf::Pdf;
use crate::support::{Run, Sandbox};

/// At this resolution the smallest print can still be read.
const DPI: f64 = 84.0;
/// The longest side of an image. A shop's board is one huge page, and is drawn at a lower resolution.
const MOST_PIXELS: f64 = 1400.0;
/// Channels are rounded to steps of this size, so that the images compress better. Another processor may round one
/// step off.
const STEP: u8 = 8;
const ALL: usize = usize::MAX;

struct Case {
    name: &'static str,
    /// The commands to run, in which `EXAMPLE` stands for the example game's folder.
    commands: &'static [&'static str],
    /// Each PDF, and how many of its pages are pictured.
    files: &'static [(&'static str, usize)],
}

const CASES: &[Case] = &[
    Case {
        name: "default",
        commands: &["build all strategy"],
        files: &[
            ("guide", ALL),
            ("rules", ALL),
            ("cards", ALL),
            ("field", ALL),
            ("grids", ALL),
            ("booklet-print", ALL),
            ("box", ALL),
            ("strategy", 2),
        ],
    },
    Case {
        name: "russian",
        commands: &["build --lang ru"],
        files: &[("guide", ALL), ("rules", ALL), ("grids", ALL), ("booklet", ALL)],
    },
    Case {
        name: "poker",
        commands: &["build guide cards field --card-size poker --method fold"],
        files: &[("guide", ALL), ("cards", 2), ("field", 2)],
    },
    Case {
        name: "glue",
        commands: &["build guide cards --method glue --paper letter"],
        files: &[("guide", ALL), ("cards", 2)],
    },
    Case {
        name: "ink-saver",
        commands: &["build --ink-saver"],
        files: &[("guide", ALL), ("cards", 2), ("field", 2), ("grids", 1), ("booklet-print", 3)],
    },
    Case {
        name: "large-print",
        commands: &["build --large-print"],
        files: &[("guide", ALL), ("rules", ALL), ("grids", ALL), ("booklet", 8)],
    },
    Case {
        name: "two-piece-box",
        commands: &["build box --kit large --method glue"],
        files: &[("box", ALL)],
    },
    Case {
        name: "class-set",
        commands: &["build cards game-box --copies 2,game-box=1 --mark-copies"],
        files: &[("cards", 2), ("game-box", 2)],
    },
    Case { name: "calibration", commands: &["calibrate"], files: &[("calibration", ALL)] },
    Case {
        name: "shop",
        commands: &["build guide cards field grids --method shop --crop-marks"],
        files: &[("guide", ALL), ("field", ALL), ("grids", 1), ("cards", 6)],
    },
    Case {
        name: "own-game",
        commands: &["build all --kit EXAMPLE"],
        files: &[("guide", ALL), ("cards", ALL), ("field", ALL), ("booklet-print", ALL), ("box", ALL)],
    },
    Case {
        name: "own-game-shop",
        commands: &["build all --kit EXAMPLE --sheet a3"],
        files: &[("guide", ALL), ("cards", 2), ("cards-sheets", 1), ("box", ALL)],
    },
    Case {
        name: "starter",
        commands: &["init deck --cards", "build --kit deck --method fold --cutter silhouette"],
        files: &[("guide", ALL), ("cards", 1)],
    },
];

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn picture(pdf: &Pdf, page: usize) -> RgbImage {
    let [width, height] = pdf.size(page);
    let dpi = DPI.min(MOST_PIXELS * 25.4 / width.max(height));
    let mut picture = pdf.render(page, dpi).pixels.into_rgb8();
    for level in picture.iter_mut() {
        *level |= STEP - 1;
    }
    picture
}

fn look_alike(drawn: &RgbImage, stored: &RgbImage) -> bool {
    drawn.dimensions() == stored.dimensions()
        && (drawn == stored || drawn.iter().zip(stored.iter()).all(|(a, b)| a.abs_diff(*b) <= STEP))
}

fn save(picture: &RgbImage, path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let file = fs::File::create(path).unwrap();
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
    picture.write_with_encoder(encoder).unwrap();
}

/// The case's pages, each with the name of its reference image.
fn pictures(case: &Case) -> Vec<(String, RgbImage)> {
    let sandbox = Sandbox::new();
    for command in case.commands {
        let args = command.split(' ').map(|word| match word {
            "EXAMPLE" => in_project("templates/examples/skerry-post"),
            _ => word.into(),
        });
        Run::of(&mut sandbox.command(args)).expect(0);
    }
    let mut pictures = Vec::new();
    for (file, most) in case.files {
        let pdf = sandbox.pdf(&format!("{file}.pdf")).without_forms();
        for page in 1..=pdf.page_count().min(*most) {
            pictures.push((format!("{file}-{page:02}.png"), picture(&pdf, page)));
        }
    }
    pictures
}

/// The names of the images that differ, are new, or are no longer drawn. What was drawn instead is saved in
/// Cargo's temporary folder.
fn differences(case: &Case) -> Vec<String> {
    let folder = in_project("tests/it/product/reference").join(case.name);
    let pictures = pictures(case);
    if std::env::var_os("TRIKIT_UPDATE").is_some() {
        let _ = fs::remove_dir_all(&folder);
        for (name, picture) in &pictures {
            save(picture, &folder.join(name));
        }
    }
    let stored =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut changed: Vec<String> =
        stored.filter(|name| pictures.iter().all(|(own, _)| own != name)).collect();
    for (name, drawn) in pictures {
        if !image::open(folder.join(&name)).is_ok_and(|stored| look_alike(&drawn, &stored.into_rgb8())) {
            save(&drawn, &Path::new(env!("CARGO_TARGET_TMPDIR")).join(case.name).join(&name));
            changed.push(name);
        }
    }
    changed.into_iter().map(|name| format!("{}/{name}", case.name)).collect()
}

#[test]
fn pages_look_as_their_reference_images() {
    let changed: Vec<String> = CASES.par_iter().flat_map(differences).collect();
    assert!(
        changed.is_empty(),
        "these have changed; see {}, and if that is meant, run `TRIKIT_UPDATE=1 cargo test reference`\n{}",
        env!("CARGO_TARGET_TMPDIR"),
        changed.join("\n")
    );
}

#[test]
fn one_wrong_letter_in_small_print_is_seen() {
    let [right, wrong] = ["Draw one card", "Draw one cord"].map(|text| {
        let sandbox = Sandbox::new();
        sandbox.write("kit.toml", "[[cards]]\nfront = 'front.svg'");
        let six_points = 2.1;
        let drawing = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='40mm' height='40mm' viewBox='0 0 40 40'>\
             <text x='8' y='20' font-family='Literata' font-size='{six_points}'>{text}</text></svg>"
        );
        sandbox.write("front.svg", drawing);
        sandbox.run("build cards --kit kit.toml --format pdf").expect(0);
        picture(&sandbox.pdf("cards.pdf"), 1)
    });
    assert!(!look_alike(&right, &wrong));
}
