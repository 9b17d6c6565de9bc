//! Whatever a page draws looks the same on the card, in MuPDF's rendering of both.

use std::io::Cursor;
use std::process::Command;

use kurbo::{Affine, Size};
use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use super::making::{Storage, text, transformed};
use super::{build, build_singly, with_game};
use crate::support::pdf::Picture;
use crate::support::tamper::POINTS_PER_MM;
use crate::support::{Run, Sandbox};

const CARD: Size = Size::new(63.0, 88.0);
const DPI: f64 = 127.0;

fn numbers<const N: usize>(numbers: [f64; N]) -> Vec<Object> {
    numbers.map(Object::from).to_vec()
}

fn jpeg() -> Vec<u8> {
    let pixels = image::RgbImage::from_fn(600, 600, |x, y| [(x / 3) as u8, (y / 3) as u8, 120].into());
    let mut bytes = Vec::new();
    pixels.write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Jpeg).unwrap();
    bytes
}

fn resources(document: &mut Document) -> Dictionary {
    let shading = |kind: i64, coords: Vec<Object>| {
        let ends = [numbers([1.0, 0.0, 0.0]), numbers([0.0, 0.0, 1.0])];
        let ramp = dictionary! { "FunctionType" => 2, "Domain" => numbers([0.0, 1.0]), "N" => 1, "C0" => ends[0].clone(), "C1" => ends[1].clone() };
        dictionary! { "ShadingType" => kind, "ColorSpace" => "DeviceRGB", "Coords" => coords, "Function" => ramp, "Extend" => vec![Object::from(true); 2] }
    };
    let photo = dictionary! {
        "Subtype" => "Image", "Width" => 600, "Height" => 600, "ColorSpace" => "DeviceRGB", "BitsPerComponent" => 8, "Filter" => "DCTDecode",
    };
    let tile = dictionary! {
        "PatternType" => 1, "PaintType" => 1, "TilingType" => 1, "BBox" => numbers([0.0, 0.0, 6.0, 6.0]),
        "XStep" => 6, "YStep" => 6, "Matrix" => numbers([POINTS_PER_MM, 0.0, 0.0, POINTS_PER_MM, 0.0, 0.0]), "Resources" => dictionary! {},
    };
    let mask = dictionary! {
        "Subtype" => "Form", "BBox" => numbers([0.0, 0.0, 63.0, 88.0]),
        "Group" => dictionary! { "S" => "Transparency", "CS" => "DeviceGray" },
    };
    let mut add = |dictionary, bytes: &[u8]| document.add_object(Stream::new(dictionary, bytes.to_vec()));
    let mask =
        dictionary! { "S" => "Luminosity", "G" => add(mask, b"1 g 10 10 20 60 re f 0.5 g 30 10 20 60 re f") };
    dictionary! {
        "Shading" => dictionary! {
            "Axial" => shading(2, numbers([10.0, 10.0, 50.0, 70.0])),
            "Radial" => shading(3, numbers([30.0, 40.0, 0.0, 30.0, 40.0, 25.0])),
        },
        "XObject" => dictionary! { "Photo" => add(photo, &jpeg()) },
        "Pattern" => dictionary! { "Tile" => add(tile, b"0 0.4 0 rg 0 0 3 3 re f") },
        "ExtGState" => dictionary! {
            "Half" => dictionary! { "ca" => 0.5 },
            "Multiply" => dictionary! { "BM" => "Multiply" },
            "Masked" => dictionary! { "SMask" => mask },
        },
    }
}

/// One card to a page, each with another kind of drawing.
fn gallery() -> (Sandbox, usize) {
    let yellow = "1 1 0 rg 5 30 53 20 re f";
    let pages = [
        "0 0 1 RG 3 w 1 J 1 j [6 5] 0 d 10 10 m 50 20 l 40 60 20 80 10 40 c S".to_owned(),
        "0 g 8 8 45 70 re 18 20 20 30 re f*".to_owned(),
        "10 10 m 55 20 l 30 80 l W n /Axial sh".to_owned(),
        "8 8 45 70 re W n /Radial sh".to_owned(),
        "40 10 -10 40 16 15 cm /Photo Do".to_owned(),
        "/Pattern cs /Tile scn 10 10 40 60 re f".to_owned(),
        format!("{yellow} /Half gs 0 0 1 rg 20 10 20 60 re f"),
        format!("{yellow} /Multiply gs 0 1 1 rg 20 10 20 60 re f"),
        format!("{yellow} /Masked gs 0.5 0 0 rg 0 0 63 88 re f"),
        transformed(Affine::rotate(0.5).then_scale(2.0), &text(8.0, 8.0, "Slanting")),
    ];
    (with_game(Storage::PLAIN.file(CARD, &pages, resources).bytes()), pages.len())
}

#[test]
fn a_jpeg_keeps_its_bytes_and_the_rest_is_no_picture() {
    let (sandbox, _) = gallery();
    build(&sandbox, "--backs none").expect(0);
    let pdf = sandbox.pdf("cards.pdf");
    let streams = pdf.objects.objects.values().filter_map(|object| object.as_stream().ok());
    let pictures = Vec::from_iter(streams.filter(|stream| stream.dict.has(b"Width")));
    assert!(pictures.len() == 1 && pictures[0].content == jpeg());
    sandbox.run("check output").expect(0);
    build(&sandbox, "--backs none --method shop").expect(0);
    sandbox.run("check output").expect(0);
}

#[test]
#[ignore = "needs mutool"]
fn each_card_looks_as_its_page_does() {
    let (sandbox, count) = gallery();
    build_singly(&sandbox, "game.pdf --backs none");
    let render = |file: &str, page: usize| {
        let mut command = Command::new("mutool");
        command.args(["draw", "-r", &DPI.to_string(), "-o", "page.png", file, &page.to_string()]);
        Run::of(command.current_dir(sandbox.path(""))).expect(0);
        Picture::open(sandbox.path("page.png"), DPI)
    };
    for page in 1..=count {
        let card = render("output/cards.pdf", page)
            .crop(sandbox.pdf("cards.pdf").page_box(page, "TrimBox").unwrap());
        let source = render("game.pdf", page);
        assert!(source.ink_bounds().is_some());
        assert!(card.difference(&source) < 0.01, "page {page}: {}", card.difference(&source));
    }
}
