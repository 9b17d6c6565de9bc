//! Tests that the generic vendor's files keep each rule of PDF/X-1a that can be read from them. The files are read
//! with lopdf and Ghostscript, and not with `check`.

use std::process::Command;

use kurbo::Affine;
use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object};

use crate::home::files::kit_file;
use crate::home::reading::{assert_backed, cards_of, read_front, rect, shapes};
use crate::support::{Run, Sandbox};

const FILES: [&str; 6] = ["guide.pdf", "cards.pdf", "field.pdf", "grids.pdf", "booklet.pdf", "box.pdf"];

/// Builds every piece for a shop, from a kit whose art is dark, saturated and partly transparent.
fn with_own_art() -> Sandbox {
    let sandbox = Sandbox::new();
    let art = image::RgbaImage::from_fn(64, 64, |x, y| [x as u8 * 4, 0, y as u8 * 4, 255 - x as u8].into());
    art.save(sandbox.path("back.png")).unwrap();
    sandbox.write("kit.toml", kit_file("[art]\nback = 'back.png'"));
    let run =
        sandbox.run("build guide cards field grids booklet box --method shop --format pdf --kit kit.toml");
    assert!(run.expect(0).stderr.contains("--icc"), "converting by formula gets a warning");
    sandbox
}

fn entry<'a>(pdf: &'a Document, dictionary: &'a Dictionary, key: &str) -> &'a Object {
    dictionary.get_deref(key.as_bytes(), pdf).unwrap_or_else(|_| panic!("no {key}"))
}

fn text(object: &Object) -> String {
    lopdf::decode_text_string(object).unwrap()
}

/// Every dictionary in `object`, at any depth.
fn dictionaries(object: &Object) -> Vec<&Dictionary> {
    let own = match object {
        Object::Array(list) => return list.iter().flat_map(dictionaries).collect(),
        Object::Dictionary(own) => own,
        Object::Stream(stream) => &stream.dict,
        _ => return Vec::new(),
    };
    own.iter().flat_map(|(_, inner)| dictionaries(inner)).chain([own]).collect()
}

/// Asserts that a PDF declares itself as PDF/X-1a, for this printing condition.
fn assert_identified(pdf: &Document, condition: &str) {
    assert!(pdf.version.as_str() <= "1.4" && !pdf.trailer.has(b"Encrypt"));
    assert_eq!(entry(pdf, &pdf.trailer, "ID").as_array().unwrap().len(), 2);
    let info = entry(pdf, &pdf.trailer, "Info").as_dict().unwrap();
    assert_eq!(text(entry(pdf, info, "GTS_PDFXVersion")), "PDF/X-1a:2003");
    assert!(text(entry(pdf, info, "Title")).starts_with("Threefold"));
    for date in ["CreationDate", "ModDate"] {
        assert!(text(entry(pdf, info, date)).starts_with("D:20231114221320"));
    }
    assert_eq!(entry(pdf, info, "Trapped").as_name().unwrap(), b"False");
    let [intent] = &entry(pdf, pdf.catalog().unwrap(), "OutputIntents").as_array().unwrap()[..] else {
        panic!("there is not exactly one output intent");
    };
    let intent = pdf.dereference(intent).unwrap().1.as_dict().unwrap();
    assert_eq!(entry(pdf, intent, "S").as_name().unwrap(), b"GTS_PDFX");
    assert_eq!(text(entry(pdf, intent, "OutputConditionIdentifier")), condition);
    assert!(text(entry(pdf, intent, "RegistryName")).contains("color.org"));
}

/// Asserts that no dictionary has transparency, an annotation, an RGB colour space or a font that is not embedded.
fn assert_objects_suit_a_press(pdf: &Document) {
    for dictionary in pdf.objects.values().flat_map(dictionaries) {
        for key in ["SMask", "Group", "CA", "ca", "BM", "Annots"] {
            assert!(!dictionary.has(key.as_bytes()), "{key}");
        }
        let name = |key: &[u8]| dictionary.get(key).ok().map(|value| value.as_name().unwrap());
        assert!(name(b"Filter").is_none_or(|filter| filter == b"FlateDecode"));
        match dictionary.get(b"ColorSpace").and_then(Object::as_dict) {
            Ok(spots) => assert!(spots.iter().map(|(name, _)| name).eq([&b"CutContour"[..], b"Crease"])),
            Err(_) => assert!(
                name(b"ColorSpace").is_none_or(|space| space == b"DeviceCMYK" || space == b"DeviceGray")
            ),
        }
        if name(b"Type") == Some(b"FontDescriptor") {
            assert!(dictionary.has(b"FontFile2") || dictionary.has(b"FontFile3"));
        }
        assert!(name(b"Subtype") != Some(b"Type1"), "a font that is only named");
    }
}

/// Asserts that pages, forms and images paint with at most 240% of ink, and use no RGB and no shading.
fn assert_inks_suit_a_press(pdf: &Document) {
    let mut contents: Vec<Vec<u8>> = pdf.page_iter().map(|page| pdf.get_page_content(page)).collect();
    for stream in pdf.objects.values().filter_map(|object| object.as_stream().ok()) {
        match stream.dict.get(b"Subtype").and_then(Object::as_name) {
            Ok(b"Form") => contents.push(stream.get_plain_content().unwrap()),
            Ok(b"Image") => {
                let total = |pixel: &[u8]| pixel.iter().map(|ink| f64::from(*ink) / 2.55).sum::<f64>();
                assert!(stream.get_plain_content().unwrap().chunks(4).all(|pixel| total(pixel) <= 240.0));
            }
            _ => {}
        }
    }
    for operation in contents.iter().flat_map(|content| Content::decode(content).unwrap().operations) {
        let operator = operation.operator.to_lowercase();
        let is_for_a_die = ["CS", "SCN"].contains(&&*operation.operator)
            && pdf.objects.values().flat_map(dictionaries).any(|it| it.has(b"CutContour"));
        assert!(is_for_a_die || !["rg", "cs", "sc", "scn", "sh"].contains(&&*operator), "{operator}");
        if operator == "k" {
            assert!(operation.operands.iter().map(|ink| ink.as_float().unwrap()).sum::<f32>() <= 2.401);
        }
    }
}

/// What the generic shop folds round a board's edge, in millimetres.
fn wrap_of(file: &str) -> f64 {
    if file == "field.pdf" { 15.0 } else { 0.0 }
}

#[test]
fn every_file_is_pdfx_in_cmyk_alone_even_with_own_art() {
    let sandbox = with_own_art();
    for name in FILES {
        let pdf = sandbox.pdf(name);
        assert_identified(&pdf.objects, "FOGRA39");
        assert_objects_suit_a_press(&pdf.objects);
        assert_inks_suit_a_press(&pdf.objects);
        let bleed = if name == "guide.pdf" { 0.0 } else { 3.0 + wrap_of(name) };
        for page in 1..=pdf.page_count() {
            let [media, outer, trim] =
                ["MediaBox", "BleedBox", "TrimBox"].map(|it| rect(pdf.page_box(page, it).unwrap()));
            for (found, expected) in [(outer, media), (trim.inflate(bleed, bleed), outer)] {
                let mismatch = found.union(expected).area() - found.intersect(expected).area();
                assert!(mismatch < 1.0, "{name}: {found:?}");
            }
        }
    }
    let trim = |name| sandbox.pdf(name).page_box(1, "TrimBox").unwrap().map(f64::round);
    assert_eq!(
        [trim("cards.pdf"), trim("field.pdf"), trim("booklet.pdf")],
        [[3.0, 3.0, 45.0, 45.0], [18.0, 18.0, 560.0, 380.0], [3.0, 3.0, 148.0, 210.0]]
    );
    let pages = |name| sandbox.pdf(name).page_count();
    assert_eq!([pages("guide.pdf"), pages("field.pdf"), pages("booklet.pdf") % 4], [2, 1, 0]);
}

#[test]
fn each_card_is_a_front_and_its_own_back_in_the_vendors_order() {
    for (vendor, condition, [front, back]) in
        [("generic", "FOGRA39", [1, 2]), ("drivethrucards", "CGATS TR 001", [2, 1])]
    {
        let pdf = Sandbox::built(&format!("cards --format pdf --vendor {vendor}")).pdf("cards.pdf");
        assert_identified(&pdf.objects, condition);
        let trim = rect(pdf.page_box(1, "TrimBox").unwrap());
        let read = |before: usize| {
            let fronts = shapes(&pdf, before + front);
            assert_backed(&fronts, &shapes(&pdf, before + back), trim, Affine::IDENTITY);
            read_front(&pdf.letters(before + front), &fronts, trim)
        };
        let mut cards: Vec<_> = (0..pdf.page_count()).step_by(2).map(read).collect();
        cards.sort();
        assert_eq!(cards, cards_of("small"));
    }
}

#[test]
fn artwork_fills_the_bleed_and_crop_marks_lie_beyond_it_only_on_request() {
    let sandbox = Sandbox::built("cards field booklet --method shop --format pdf --crop-marks --bleed 5");
    for (name, page) in [("cards.pdf", 2), ("field.pdf", 1), ("booklet.pdf", 1)] {
        let pdf = sandbox.pdf(name);
        let [bleed, trim] = ["BleedBox", "TrimBox"].map(|it| rect(pdf.page_box(page, it).unwrap()));
        assert!((trim.x0 - bleed.x0 - 5.0 - wrap_of(name)).abs() < 0.01 && bleed.x0 > 7.0);
        let picture = pdf.render(page, 50.8);
        let inked = |x: f64, y: f64| picture.color_at(x, y) != [255; 3];
        assert!(inked(bleed.x0 + 0.5, bleed.y0 + 0.5) && inked(bleed.x1 - 1.0, bleed.y1 - 1.0), "{name}");
        assert!(!inked(bleed.x0 - 1.0, trim.center().y) && !inked(bleed.x0 - 1.0, trim.y0), "{name}");
        assert!(inked(bleed.x0 - 4.0, trim.y0) && inked(trim.x1, bleed.y1 + 4.0), "{name}");
    }
}

/// Renders each page with Ghostscript. Returns its width in pixels, and its rows of CMYK bytes.
fn separations(sandbox: &Sandbox, name: &str, options: &[&str]) -> Vec<(usize, Vec<u8>)> {
    let mut ghostscript = Command::new("gs");
    ghostscript
        .args(["-q", "-dBATCH", "-dNOPAUSE", "-sDEVICE=pamcmyk32", "-sOutputFile=plate-%d.pam"])
        .args(options);
    Run::of(ghostscript.arg(format!("output/{name}")).current_dir(sandbox.path(""))).expect(0);
    let plates = |page: usize| {
        let file = sandbox.read(&format!("plate-{page}.pam"));
        let start = file.windows(7).position(|it| it == b"ENDHDR\n").unwrap() + 7;
        let header = String::from_utf8_lossy(&file[..start]).into_owned();
        let width = header.lines().find_map(|line| line.strip_prefix("WIDTH ")).unwrap().parse().unwrap();
        (width, file[start..].to_vec())
    };
    (1..=sandbox.pdf(name).page_count()).map(plates).collect()
}

#[test]
#[ignore = "needs Ghostscript"]
fn no_separation_passes_240_percent() {
    for sandbox in
        [with_own_art(), Sandbox::built("guide cards field grids booklet box --method shop --format pdf")]
    {
        for name in FILES {
            for (page, (_, plates)) in (1..).zip(separations(&sandbox, name, &["-r60"])) {
                let (pixels, _) = plates.as_chunks::<4>();
                let totals = pixels.iter().map(|inks| inks.map(u32::from).iter().sum::<u32>());
                let most = f64::from(totals.max().unwrap()) / 2.55;
                assert!(most <= 240.5, "{name}, page {page}: {most}%");
            }
        }
    }
}

#[test]
#[ignore = "needs Ghostscript"]
fn the_booklets_body_text_is_on_the_black_plate_alone() {
    let sandbox = Sandbox::built("booklet --method shop --format pdf");
    let pdf = sandbox.pdf("booklet.pdf");
    let mut black_pixels = 0;
    for (page, (width, plates)) in
        (1..).zip(separations(&sandbox, "booklet.pdf", &["-r127", "-dFILTERVECTOR"]))
    {
        for letter in pdf.letters(page).iter().filter(|letter| letter.size < 4.2 && letter.rotation() == 0) {
            // Five pixels to the millimetre, along the middle of the small letters.
            let row = ((letter.at.y - letter.size / 4.0) * 5.0) as usize;
            for column in (letter.at.x * 5.0) as usize..(letter.end.x * 5.0) as usize {
                let pixel = &plates[(row * width + column) * 4..][..4];
                assert_eq!(pixel[..3], [0; 3], "page {page}: {letter:?}");
                black_pixels += usize::from(pixel[3] == 255);
            }
        }
    }
    assert!(black_pixels > 20_000, "{black_pixels}");
}
