//! Breaks each rule for a print shop's files on purpose, and tests that `check` names it.

use lopdf::{Object, Stream, dictionary};

use crate::support::Sandbox;
use crate::support::tamper::{POINTS_PER_MM, Tampered, pdf_box};

/// A shop's `cards.pdf`, whose cards are 45 mm square with 3 mm of bleed.
struct Cards {
    sandbox: Sandbox,
    pdf: Tampered,
}

impl Cards {
    fn new() -> Self {
        let sandbox = Sandbox::built("cards --method shop --format pdf");
        Self { pdf: sandbox.tamper_with("cards.pdf"), sandbox }
    }

    /// Asserts that a spoiled copy breaks `rule` on `page`, and returns the fault's message.
    #[track_caller]
    fn fail(&self, rule: &str, page: u64, spoil: impl FnOnce(Tampered) -> Tampered) -> String {
        self.sandbox.fails_with("cards.pdf", spoil(self.pdf.clone()).bytes(), rule, page)
    }
}

/// Draws an image of one pixel on page 2, `side` millimetres wide, in the colour space `space`.
pub fn with_pixel(pdf: Tampered, space: &str, samples: &[u8], side: f64) -> Tampered {
    let image = dictionary! {
        "Subtype" => "Image", "Width" => 1, "Height" => 1, "BitsPerComponent" => 8, "ColorSpace" => space,
    };
    pdf.with_resource(2, "XObject", Stream::new(image, samples.to_vec()))
        .paint(2, &format!("{side} 0 0 {side} 1 1 cm /Extra Do"))
}

#[test]
fn each_declaration_of_pdfx_is_required() {
    let cards = Cards::new();
    for key in ["GTS_PDFXVersion", "Title", "CreationDate", "ModDate", "Trapped"] {
        assert!(cards.fail("pdfx-info", 0, |pdf| pdf.without(key)).contains(key));
    }
    cards.fail("pdfx-info", 0, |pdf| {
        pdf.edit(|document| {
            let info = document.trailer.get(b"Info").unwrap().as_reference().unwrap();
            document.get_dictionary_mut(info).unwrap().set("Trapped", Object::string_literal("False"));
        })
    });
    for key in ["OutputIntents", "OutputConditionIdentifier", "RegistryName"] {
        cards.fail("pdfx-output-intent", 0, |pdf| pdf.without(key));
    }
    cards.fail("pdfx-id", 0, |pdf| pdf.without("ID"));
    cards.fail("pdfx-version", 0, |pdf| pdf.edit(|document| document.version = "1.6".into()));
    cards.fail("font", 1, |pdf| pdf.without("FontFile2").without("FontFile3"));
}

#[test]
fn what_pdfx_forbids_is_found() {
    let cards = Cards::new();
    cards.fail("pdfx-color", 3, |pdf| pdf.paint(3, "1 0 0 rg 1 1 1 1 re f"));
    cards.fail("pdfx-color", 2, |pdf| with_pixel(pdf, "DeviceRGB", &[9, 9, 9], 0.1));
    for state in [dictionary! { "ca" => 0.5 }, dictionary! { "BM" => "Multiply" }] {
        cards.fail("pdfx-transparency", 3, |pdf| {
            pdf.with_resource(3, "ExtGState", state).paint(3, "/Extra gs 1 1 1 1 re f")
        });
    }
    cards.fail("pdfx-transparency", 4, |pdf| pdf.set(4, "Group", dictionary! { "S" => "Transparency" }));
    let note = dictionary! { "Subtype" => "Text", "Rect" => pdf_box([20.0, 20.0, 40.0, 40.0]) };
    cards.fail("pdfx-annotation", 5, |pdf| pdf.set(5, "Annots", vec![note.into()]));
    let empty_lzw = Stream::new(dictionary! { "Filter" => "LZWDecode" }, vec![0x80, 0x40, 0x40]);
    cards.fail("pdfx-lzw", 0, |pdf| pdf.with_resource(1, "XObject", empty_lzw));
    cards.fail("pdfx-encryption", 0, Tampered::encrypt);
}

#[test]
fn boxes_bleed_and_the_safe_area_are_measured() {
    let cards = Cards::new();
    let square = |from: f64, to: f64| pdf_box([from, from, to, to].map(|at| at * POINTS_PER_MM));
    cards.fail("boxes", 1, |pdf| pdf.without("TrimBox"));
    cards.fail("boxes", 1, |pdf| pdf.without("BleedBox"));
    for (name, area) in
        [("BleedBox", square(-1.0, 52.0)), ("BleedBox", square(2.0, 49.0)), ("TrimBox", square(4.0, 47.0))]
    {
        cards.fail("boxes", 2, |pdf| pdf.set(2, name, area));
    }
    cards.fail("bleed", 2, |pdf| {
        pdf.prepend(2, &format!("{0} {0} {1} {1} re W n", 3.0 * POINTS_PER_MM, 45.0 * POINTS_PER_MM))
    });
    assert!(cards.fail("bleed", 4, |pdf| pdf.paint(4, "1 g 50 0 1 51 re f")).contains("right"));
    cards.fail("safe-area", 1, |pdf| pdf.shift(1, 18.0, 0.0));
}

#[test]
fn ink_and_resolution_are_measured() {
    let cards = Cards::new();
    let message = cards.fail("total-ink", 6, |pdf| pdf.paint(6, "0.6 0.6 0.6 0.61 k 1 1 1 1 re f"));
    assert!(message.contains("241%"));
    cards.fail("total-ink", 2, |pdf| with_pixel(pdf, "DeviceCMYK", &[200; 4], 0.1));
    let message = cards.fail("image-resolution", 2, |pdf| with_pixel(pdf, "DeviceGray", &[0], 0.254));
    assert!(message.contains("100 dpi"));
    cards.fail("plain-black", 2, |pdf| pdf.paint(2, "0.5 0 0 1 K 0.12 w 1 1 m 2 2 l S"));

    let sandbox = Sandbox::built("guide --method shop --format pdf");
    let rich = sandbox.tamper_with("guide.pdf").replace_everywhere("0.0 1.0 k", "0.5 1.0 k");
    assert!(sandbox.fails_with("guide.pdf", rich.bytes(), "plain-black", 1).contains("text"));
}

#[test]
fn a_back_must_stay_with_its_front() {
    let cards = Cards::new();
    cards.fail("back-mismatch", 2, |pdf| pdf.swap(2, 4));
    cards.fail("back-turned", 2, |pdf| pdf.scale(2, -1.0));
    cards.fail("card-misplaced", 1, |pdf| pdf.swap(1, 2));
    cards.fail("page-size", 3, |pdf| pdf.set(3, "MediaBox", pdf_box([0.0, 0.0, 200.0, 200.0])));
}

/// Encodes a PNG file that records `dpi`, or no resolution at all.
pub fn png(picture: &image::DynamicImage, color: png::ColorType, dpi: Option<u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(color);
    encoder.set_compression(png::Compression::Fastest);
    let per_metre = dpi.map(|dpi| (f64::from(dpi) / 0.0254).round() as u32);
    encoder.set_pixel_dims(per_metre.map(|xppu| png::PixelDimensions {
        xppu,
        yppu: xppu,
        unit: png::Unit::Meter,
    }));
    encoder.write_header().unwrap().write_image_data(picture.as_bytes()).unwrap();
    bytes
}

#[test]
fn cards_as_pictures_are_measured_and_recognised() {
    let sandbox = Sandbox::built("cards --vendor makeplayingcards --format pdf");
    let manifest = sandbox.json("output/manifest.json");
    let paths = manifest["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap());
    let (fronts, backs): (Vec<&str>, Vec<&str>) = paths.partition(|path| path.ends_with("front.png"));
    let read = |path: &str| sandbox.read(&format!("output/{path}"));
    let open = |path: &str| image::load_from_memory(&read(path)).unwrap();
    let as_delivered = |picture: &image::DynamicImage| png(picture, png::ColorType::Rgb, Some(300));
    let mut without_bleed = open(backs[5]).into_rgb8();
    for x in 0..without_bleed.width() {
        for y in 0..20 {
            without_bleed.put_pixel(x, y, image::Rgb([255; 3]));
        }
    }

    let spoiled = [
        (backs[0], read(backs[1]), "back-mismatch"),
        (backs[2], as_delivered(&open(backs[2]).rotate180()), "back-mismatch"),
        (backs[5], as_delivered(&without_bleed.into()), "bleed"),
        (fronts[3], read(fronts[12]), "card-missing"),
        (fronts[6], as_delivered(&open(fronts[6]).crop_imm(0, 0, 821, 1122)), "pixel-size"),
        (
            fronts[7],
            png(&open(fronts[7]).into_rgba8().into(), png::ColorType::Rgba, Some(300)),
            "pixel-format",
        ),
        (fronts[8], png(&open(fronts[8]), png::ColorType::Rgb, None), "image-resolution"),
        (fronts[9], read(fronts[9])[..2000].to_vec(), "file-damaged"),
    ];
    for (path, bytes, _) in &spoiled {
        sandbox.write(&format!("output/{path}"), bytes);
    }
    let report = sandbox.run("check output --json").expect(1).json();
    let errors = report["errors"].as_array().unwrap();
    for (path, _, rule) in &spoiled {
        assert!(
            errors.iter().any(|fault| fault["file"] == *path && fault["rule"] == *rule),
            "{path} {rule}: {report:#}"
        );
    }
    assert_eq!(errors.len(), spoiled.len(), "{report:#}");
}
