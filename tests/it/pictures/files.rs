//! Tests picture files as cameras, browsers and editors save them: misnamed, deep, cut short, or with metadata.

use image::{DynamicImage, ImageFormat};

use super::making::{FORMATS, flat, saved};
use super::*;

const GREEN: [u8; 3] = [40, 160, 70];

#[test]
fn a_picture_prints_whatever_its_depth_and_its_name() {
    let file = |pixels: DynamicImage, format| saved(&pixels, format, &[], &[]);
    let files = [
        ("1.JPG", file(flat(GREEN), ImageFormat::WebP)),
        ("2.jfif", file(flat(GREEN), ImageFormat::Jpeg)),
        ("3.heic", file(flat(GREEN), ImageFormat::Jpeg)),
        ("4", file(flat(GREEN).into_rgba16().into(), ImageFormat::Png)),
        ("5.tiff", file(flat(GREEN).into_rgb16().into(), ImageFormat::Tiff)),
        ("6.png", file(flat(GREEN).into_rgb32f().into(), ImageFormat::Tiff)),
        ("6.png.bak", file(flat([0; 3]), ImageFormat::Png)),
        ("README", b"Six cards".to_vec()),
    ];
    let sandbox = with_cards(&files);
    assert_eq!(build_cards(&sandbox, &format!("--vendor rgb.toml {EVERY_FORMAT}")).expect(0).stderr, "");
    assert_eq!(sandbox.pdf("cards.pdf").page_count(), 6);
    for card in (1..=6).flat_map(|page| in_every_format(&sandbox, "cards", page)) {
        assert_near(card.color_at(20.0, 20.0), GREEN);
    }
    sandbox.run("check output").expect(0);
}

#[test]
fn another_format_is_named_with_the_way_to_convert_it() {
    let cases: [(&[u8], &str, &str); 4] = [
        (b"\0\0\0\x18ftypheic", "a HEIC picture", "Most Compatible"),
        (b"BM\0\0\0\0", "a BMP picture", "save it as PNG"),
        (b"8BPS\0\x01", "a Photoshop file", "export it as PNG"),
        (b"%PDF-1.7", "a PDF or Illustrator file", "Inkscape"),
    ];
    for (file, what, way) in cases {
        let said = build_cards(&with_cards(&[("1.jpg", file.to_vec())]), "").expect(2).stderr;
        for words in &[what, way, "1.jpg"] {
            assert_says(&said, words);
        }
    }
}

#[test]
fn a_jpeg_that_is_cut_short_prints_only_as_a_draft() {
    let file = saved(&flat(GREEN), ImageFormat::Jpeg, &[], &[]);
    let sandbox = with_cards(&[("1.jpg", file[..file.len() - 30].to_vec())]);
    assert_says(&build_cards(&sandbox, "").expect(2).stderr, "cut short");
    build_cards(&sandbox, &format!("--vendor rgb.toml --draft {EVERY_FORMAT}")).expect(0);
    for card in &in_every_format(&sandbox, "cards", 1) {
        assert_near(card.color_at(20.0, 5.0), GREEN);
    }
}

#[test]
fn a_file_of_several_pictures_is_refused_unless_the_others_are_thumbnails() {
    let tiff = |kind_of_second: u32| {
        let mut file = std::io::Cursor::new(Vec::new());
        let mut encoder = tiff::encoder::TiffEncoder::new(&mut file).unwrap();
        for kind in [0, kind_of_second] {
            let mut page = encoder.new_image::<tiff::encoder::colortype::RGB8>(320, 320).unwrap();
            page.encoder().write_tag(tiff::tags::Tag::NewSubfileType, kind).unwrap();
            page.write_data(flat(GREEN).as_bytes()).unwrap();
        }
        file.into_inner()
    };
    let mut animation = Vec::new();
    let mut encoder = png::Encoder::new(&mut animation, 1, 1);
    encoder.set_animated(2, 0).unwrap();
    let mut frames = encoder.write_header().unwrap();
    frames.write_image_data(&[0]).unwrap();
    frames.write_image_data(&[99]).unwrap();
    frames.finish().unwrap();
    let sandbox =
        with_cards(&[("pages.tif", tiff(0)), ("thumbnail.tif", tiff(1)), ("moving.png", animation)]);
    let said = build_cards(&sandbox, "").expect(2).stderr;
    for name in ["pages.tif", "moving.png"] {
        assert_says(&said, &format!("{name}: this file holds several pictures"));
    }
    assert!(!said.contains("thumbnail.tif"), "{said}");
}

#[test]
fn no_output_carries_a_pictures_metadata() {
    const SECRET: &[u8] = b"Where I live";
    // EXIF data with one tag, the picture's description, whose text follows the directory.
    let exif = [b"II\x2A\0\x08\0\0\0\x01\0\x0E\x01\x02\0\x0C\0\0\0\x1A\0\0\0\0\0\0\0", SECRET].concat();
    let has_secret = |bytes: &[u8]| memchr::memmem::find(bytes, SECRET).is_some();
    let files = FORMATS.map(|(name, format)| {
        let exif = if format == ImageFormat::Tiff { &[][..] } else { &exif };
        (name, [&saved(&flat(GREEN), format, &[], exif), SECRET].concat())
    });
    let sandbox = with_cards(&files);
    build_cards(&sandbox, "--format pdf,svg,html").expect(0);

    let pdf = sandbox.read("output/cards.pdf");
    assert!(memchr::memmem::find(&pdf, b"DCTDecode").is_some() && !has_secret(&pdf));
    for name in ["svg/cards-01.svg", "proof.html"] {
        let text = sandbox.read_text(&format!("output/{name}"));
        let files = data_urls(&text);
        assert!(files.len() >= 4 && !files.iter().any(|file| has_secret(file)), "{name}");
    }
}
