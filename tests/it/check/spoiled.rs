//! Tests that `check` notices any change to a page, and blames that page.

use lopdf::dictionary;

use crate::support::Sandbox;
use crate::support::tamper::pdf_box;

#[test]
fn lost_lines_and_lost_text_are_faults() {
    let sandbox = Sandbox::built("cards grids booklet --format pdf");
    // Each operator that paints, and its replacement with `n`, which paints nothing.
    let lines = ["\nS\n", "\nn\n"];
    let text = ["] TJ", "] n "];
    for (file, [painted, unpainted], page) in [
        ("cards.pdf", lines, 1),
        ("grids.pdf", lines, 1),
        ("booklet.pdf", text, 5),
        ("booklet-print.pdf", text, 3),
    ] {
        let spoiled = sandbox.tamper_with(file).replace_everywhere(painted, unpainted);
        sandbox.write(&format!("output/{file}"), spoiled.bytes());
        assert!(sandbox.has_fault_on(file, page), "{file}");
    }
}

#[test]
fn a_blank_or_misplaced_page_of_a_booklet_is_a_fault() {
    for args in ["", "--method shop"] {
        let sandbox = Sandbox::built(&format!("booklet --format pdf {args}"));
        let booklet = sandbox.tamper_with("booklet.pdf");
        sandbox.write("output/booklet.pdf", booklet.clone().rewrite(7, |_| String::new()).bytes());
        assert!(sandbox.has_fault_on("booklet.pdf", 7));
        let message = sandbox.fails_with("booklet.pdf", booklet.swap(5, 9).bytes(), "booklet-order", 5);
        assert!(message.contains("page 9"), "{message}");
    }
}

#[test]
fn another_picture_on_the_backs_is_a_fault() {
    let [own, other] = [90, 91].map(|blue| {
        let sandbox = Sandbox::new();
        sandbox.write_kit("art = { back = 'art.png' }", 1);
        image::RgbImage::from_fn(300, 300, |x, y| image::Rgb([x as u8, y as u8, blue]))
            .save(sandbox.path("art.png"))
            .unwrap();
        sandbox.run("build cards --kit kit.toml --format pdf").expect(0);
        sandbox
    });
    own.passes();
    own.fails_with("cards.pdf", other.read("output/cards.pdf"), "back-mismatch", 2);
}

#[test]
fn svg_png_and_cut_files_are_held_to_their_checksums() {
    let sandbox = Sandbox::built("cards --format svg,png --dpi 10");
    sandbox.passes();
    sandbox.fails_with("svg/cards-02.svg", "<svg/>", "file-changed", 1);
    sandbox.fails_with("cut/cards-01.svg", "<svg/>", "file-changed", 1);
    sandbox.fails_with("png/cards-01.png", sandbox.read("output/png/cards-03.png"), "file-changed", 1);
}

#[test]
fn a_note_from_a_viewer_is_a_fault() {
    let sandbox = Sandbox::built("grids --format pdf");
    let note = dictionary! { "Subtype" => "Square", "Rect" => pdf_box([90.0, 90.0, 140.0, 140.0]) };
    let noted = sandbox.tamper_with("grids.pdf").set(2, "Annots", vec![note.into()]);
    sandbox.fails_with("grids.pdf", noted.bytes(), "page-content", 2);
}

/// The checksum in the manifest is made to fit, as if the build itself had gone wrong.
#[test]
fn a_spoiled_page_of_the_whole_kit_fails_though_the_separate_file_is_sound() {
    let sandbox = Sandbox::built("--format pdf");
    let kit = sandbox.tamper_with("kit.pdf");
    for spoiled in
        [kit.clone().swap(6, 8), kit.clone().shift(6, 2.0, 0.0), kit.replace_everywhere(" c\n", " l\n")]
    {
        let bytes = spoiled.bytes();
        let mut crc = flate2::Crc::new();
        crc.update(&[b"kit.pdf", &bytes[..]].concat());
        sandbox.write("output/kit.pdf", bytes);
        sandbox.edit_manifest(|manifest| {
            let mut files = manifest["files"].as_array_mut().unwrap().iter_mut();
            files.find(|file| file["path"] == "kit.pdf").unwrap()["crc32"] = crc.sum().into();
        });
        assert!(sandbox.has_fault_on("kit.pdf", 6));
    }
}
