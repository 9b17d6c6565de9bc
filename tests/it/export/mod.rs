//! Tests what PDF, SVG and PNG files hold, and that the three formats show the same pages.

mod layers;
mod other_readers;

use lopdf::{Dictionary, Object};

use crate::support::pdf::{Pdf, Picture};
use crate::support::{Run, Sandbox};

/// A title that would break XML, a PDF string or a path if it were not escaped.
const HOSTILE_TITLE: &str = r#"<script>&amp;"'</title>]]> (a) \) Tj ../Ж"#;

/// Writes a kit file with the small set's tables between `head` and `tail`.
fn write_kit(sandbox: &Sandbox, head: &str, tail: &str) {
    let first = r#"["1Y 2R 3G 4Y 5R 6G", "1G 2Y 3R 4G 5Y 6R", "1R 2G 3Y 4R 5G 6Y"]"#;
    let inverse = r#"["1Y 2G 3R 4Y 5G 6R", "1G 2R 3Y 4G 5R 6Y", "1R 2Y 3G 4R 5Y 6G"]"#;
    let decks = [first, inverse, inverse].map(|groups| format!("[[decks]]\ngroups = {groups}\n")).concat();
    sandbox.write("kit.toml", format!("{head}\n{decks}{tail}"));
}

/// A sandbox whose `kit.toml` has a hostile title, and a grainy photo on its backs.
fn with_photo_kit() -> Sandbox {
    let sandbox = Sandbox::new();
    let photo = image::RgbImage::from_fn(700, 600, |x, y| {
        let grain = ((x * 7919 + y * 104_729).wrapping_mul(2_654_435_761) >> 27) as u8;
        image::Rgb([(x / 4) as u8 + grain, (y / 3) as u8 + grain, 120 + grain])
    });
    image::DynamicImage::from(photo).save(sandbox.path("photo.jpg")).unwrap();
    write_kit(&sandbox, &format!("title = '''{HOSTILE_TITLE}'''"), "[art]\nback = 'photo.jpg'");
    sandbox
}

fn trailer_dictionary<'a>(pdf: &'a Pdf, key: &str) -> &'a Dictionary {
    pdf.objects.trailer.get_deref(key.as_bytes(), &pdf.objects).and_then(Object::as_dict).unwrap()
}

fn text_of(dictionary: &Dictionary, key: &str) -> String {
    lopdf::decode_text_string(dictionary.get(key.as_bytes()).unwrap()).unwrap()
}

#[test]
fn builds_give_the_same_bytes_on_any_number_of_threads() {
    for args in ["build --format pdf,svg,png --dpi 20", "build cards guide --method shop --format pdf"] {
        let [first, others @ ..] = ["1", "1", "5"].map(|threads| {
            let sandbox = with_photo_kit();
            let mut command = sandbox.command(args.split(' ').chain(["--kit", "kit.toml"]));
            Run::of(command.env("RAYON_NUM_THREADS", threads)).expect(0);
            sandbox.snapshot("output")
        });
        assert!(first.names().len() > 2);
        for other in &others {
            first.assert_same(other);
        }
    }
}

#[test]
fn the_whole_kit_is_under_400_kb() {
    for language in ["en", "ru"] {
        let size = Sandbox::built(&format!("--format pdf --lang {language}")).read("output/kit.pdf").len();
        assert!(size < 400_000, "{language}: {size} bytes");
    }
}

#[test]
fn a_home_pdf_sets_up_the_print_dialog_and_carries_no_date() {
    let sandbox = Sandbox::built("cards field --format pdf --flip short --lang ru");
    for (file, duplex) in [("cards", "DuplexFlipShortEdge"), ("field", "Simplex")] {
        let pdf = sandbox.pdf(&format!("{file}.pdf"));
        let preferences =
            trailer_dictionary(&pdf, "Root").get(b"ViewerPreferences").and_then(Object::as_dict).unwrap();
        assert_eq!(preferences.get(b"PrintScaling").unwrap(), &"None".into());
        assert_eq!(preferences.get(b"Duplex").unwrap(), &duplex.into());
        assert_eq!(text_of(trailer_dictionary(&pdf, "Root"), "Lang"), "ru");
        let keys: Vec<_> = trailer_dictionary(&pdf, "Info").iter().map(|(key, _)| &key[..]).collect();
        assert_eq!(keys, [&b"Title"[..], b"Producer"]);
    }
}

#[test]
fn a_press_pdf_is_dated_by_the_source_date() {
    let sandbox = Sandbox::built("cards --method shop --format pdf");
    let pdf = sandbox.pdf("cards.pdf");
    for key in ["CreationDate", "ModDate"] {
        assert_eq!(text_of(trailer_dictionary(&pdf, "Info"), key), "D:20231114221320+00'00'");
    }
}

#[test]
fn each_png_shows_its_pdf_page_and_records_its_resolution() {
    // Five pixels to the millimetre, so that both renderers sample the same places.
    let sandbox = Sandbox::built("guide cards field --format pdf,png --dpi 127");
    for piece in ["guide", "cards", "field"] {
        let pdf = sandbox.pdf(&format!("{piece}.pdf"));
        for page in 1..=pdf.page_count().min(2) {
            let name = format!("output/png/{piece}-{page:02}.png");
            let reader = png::Decoder::new(std::io::Cursor::new(sandbox.read(&name))).read_info().unwrap();
            let info = reader.info();
            let resolution = info.pixel_dims.unwrap();
            assert_eq!((resolution.xppu, resolution.yppu, resolution.unit), (5000, 5000, png::Unit::Meter));
            assert_eq!([info.width, info.height], pdf.size(page).map(|mm| (mm * 5.0).round() as u32));
            let difference = Picture::open(sandbox.path(&name), 127.0).difference(&pdf.render(page, 127.0));
            assert!(difference < 0.001, "{name}: {difference}");
        }
    }
}

#[test]
fn an_svg_is_sized_in_millimetres_and_needs_no_font() {
    let svg = Sandbox::built("cards --paper letter").read_text("output/svg/cards-01.svg");
    for attribute in
        [r#"width="215.9mm""#, r#"height="279.4mm""#, r#"viewBox="0 0 215.9 279.4""#, r#"aria-label="6""#]
    {
        assert!(svg.contains(attribute), "{attribute}");
    }
    assert!(!svg.contains("<text") && !svg.contains("font"));
}

#[test]
fn cards_with_photo_backs_are_little_larger_than_the_photo() {
    let sandbox = with_photo_kit();
    sandbox.run("build cards --kit kit.toml --format pdf").expect(0);
    let [photo, cards] = ["photo.jpg", "output/cards.pdf"].map(|name| sandbox.read(name).len());
    assert!(photo > 80_000 && (photo..photo + 60_000).contains(&cards), "{photo} bytes became {cards}");
    let backs = sandbox.pdf("cards.pdf").render(2, 50.8);
    let colors: std::collections::BTreeSet<_> = backs.pixels.as_bytes().chunks(3).collect();
    assert!(colors.len() > 3000, "the backs show only {} colours", colors.len());
}

#[test]
fn a_hostile_title_stays_text() {
    let sandbox = with_photo_kit();
    sandbox.run("build booklet --kit kit.toml").expect(0);
    let pdf = sandbox.pdf("booklet.pdf");
    assert!(text_of(trailer_dictionary(&pdf, "Info"), "Title").contains(HOSTILE_TITLE));
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().to_uppercase();
    assert!(squeezed(&pdf.text(1)).contains(&squeezed(HOSTILE_TITLE)), "{}", pdf.text(1));

    let svg = sandbox.read_text("output/svg/booklet-01.svg");
    assert!(svg.contains("&lt;script&gt;&amp;amp;"));
    let known = ["svg", "title", "defs", "g", "path", "use", "clipPath", "image"];
    for event in svg::read(&svg).unwrap() {
        match event {
            svg::parser::Event::Tag(name, ..) => assert!(known.contains(&name), "<{name}>"),
            svg::parser::Event::Error(error) => panic!("{error}"),
            _ => {}
        }
    }
}
