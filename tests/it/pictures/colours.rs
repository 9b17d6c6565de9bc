//! Tests that a picture has its true colours in every output, whatever its profile, gamma or transparency.

use image::ImageFormat;
use moxcms::ColorProfile;

use super::making::{FORMATS, cmyk_tiff, cyan_press, flat, saved};
use super::*;

/// The colour in the PDF, the SVG and the PNG at one place on the first back. `x` and `y` are fractions of its
/// width and height.
fn on_a_back(sandbox: &Sandbox, x: f64, y: f64) -> [[u8; 3]; 3] {
    let file = sandbox.manifest_entry("cards.pdf");
    let card = &file["pages"][1]["items"][0];
    assert_eq!(card["face"], "back");
    let [left, top, width, height]: [f64; 4] = serde_json::from_value(card["box_mm"].clone()).unwrap();
    in_every_format(sandbox, "cards", 2).map(|page| page.color_at(left + width * x, top + height * y))
}

#[test]
fn a_profile_or_a_gamma_is_honoured_in_every_format() {
    for (kit, picture, color) in
        [("wide-gamut.toml", "wide-gamut.jpg", [41, 161, 70]), ("linear.toml", "linear.png", [128; 3])]
    {
        let sandbox = with_cases(&[kit, picture]);
        sandbox.run(&format!("build cards --kit {kit} {EVERY_FORMAT}")).expect(0);
        for found in on_a_back(&sandbox, 0.5, 0.5).into_iter() {
            assert_near(found, color);
        }
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_profile_is_found_in_each_kind_of_file() {
    let profile = ColorProfile::new_adobe_rgb().encode().unwrap();
    let sandbox =
        with_cards(&FORMATS.map(|(name, format)| (name, saved(&flat([96, 159, 78]), format, &profile, &[]))));
    assert_eq!(build_cards(&sandbox, &format!("--vendor rgb.toml {EVERY_FORMAT}")).expect(0).stderr, "");
    for card in (1..=4).flat_map(|page| in_every_format(&sandbox, "cards", page)) {
        assert_near(card.color_at(20.0, 20.0), [41, 161, 70]);
    }
    let png = sandbox.read("output/png/cards-01.png");
    assert!(png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().srgb.is_some());
}

#[test]
fn a_picture_with_a_damaged_profile_is_refused_and_a_draft_takes_it_as_srgb() {
    let profile = ColorProfile::new_adobe_rgb().encode().unwrap();
    let files =
        FORMATS.map(|(name, format)| (name, saved(&flat([96, 159, 78]), format, &profile[..140], &[])));
    let sandbox = with_cards(&files);
    let said = build_cards(&sandbox, "").expect(2).stderr;
    assert_eq!(said.matches("profile of this picture is damaged").count(), 4, "{said}");
    build_cards(&sandbox, &format!("--vendor rgb.toml --draft {EVERY_FORMAT}")).expect(0);
    for card in (1..=4).flat_map(|page| in_every_format(&sandbox, "cards", page)) {
        assert_near(card.color_at(20.0, 20.0), [96, 159, 78]);
    }
}

#[test]
fn a_cmyk_picture_goes_through_its_profile_for_a_screen() {
    let inks = image::RgbaImage::from_pixel(320, 320, [128, 0, 0, 0].into());
    let sandbox = with_cards(&[
        ("1.tif", cmyk_tiff(&inks, &cyan_press("Cyan", None))),
        ("2.tif", cmyk_tiff(&inks, &[])),
    ]);
    let said = build_cards(&sandbox, &format!("--vendor rgb.toml {EVERY_FORMAT}")).expect(0).stderr;
    assert!(
        said.contains("has no colour profile") && said.contains("2.tif") && !said.contains("1.tif"),
        "{said}"
    );
    // Half of that press's cyan is a grey of half the lightness. Half of SWOP's is a sky blue.
    for (page, color) in [(1, [118; 3]), (2, [127, 214, 247])] {
        for card in &in_every_format(&sandbox, "cards", page) {
            assert_near(card.color_at(20.0, 20.0), color);
        }
    }
}

#[test]
fn clear_pixels_lie_on_one_colour_in_every_output() {
    // The ground of a back and of the field, each in RGB and in CMYK.
    const BACK: ([u8; 3], [u8; 4]) = ([0xE2, 0xC6, 0x89], [10, 20, 52, 0]);
    const SAND: ([u8; 3], [u8; 4]) = ([0xF6, 0xEF, 0xDF], [2, 4, 13, 0]);
    let sandbox = with_cases(&["clear.toml", "clear.png"]);
    sandbox.run(&format!("build cards --kit clear.toml {EVERY_FORMAT}")).expect(0);
    assert_eq!(on_a_back(&sandbox, 0.06, 0.06), [BACK.0; 3]);

    sandbox.run("build cards field --kit clear.toml --method shop --format pdf,png --dpi 20").expect(0);
    for (piece, page, (rgb, cmyk)) in [("cards", 2, BACK), ("field", 1, SAND)] {
        let png = Picture::open(sandbox.path(&format!("output/png/{piece}-{page:02}.png")), 20.0);
        assert_eq!(png.color_at(2.0, 2.0), rgb);
        assert!(inks(&sandbox, piece).iter().any(|picture| inks_at(picture, 0.0, 0.0) == cmyk), "{piece}");
    }
    sandbox.run("check output").expect(0);
}

#[test]
fn a_card_that_is_a_clear_picture_is_bare_paper_in_every_output() {
    let clear = image::RgbaImage::from_pixel(320, 320, [200, 0, 0, 0].into());
    let sandbox = with_cards(&[("1.png", saved(&clear.into(), ImageFormat::Png, &[], &[]))]);
    build_cards(&sandbox, &format!("--vendor press.toml {EVERY_FORMAT}")).expect(0);
    assert_eq!(in_every_format(&sandbox, "cards", 1).map(|card| card.color_at(20.0, 20.0)), [[255; 3]; 3]);
}

#[test]
fn a_white_ground_leaves_the_cells_and_their_zone_plain_to_see() {
    let sandbox = with_cases(&["white-ground.toml"]);
    sandbox.write("rgb.toml", PLAIN_SHOP);
    sandbox.run("build field --kit white-ground.toml --vendor rgb.toml --format pdf").expect(0);
    let pdf = sandbox.pdf("field.pdf");
    let field = pdf.render(1, 50.8);
    let [width, _] = pdf.size(1);
    // The last three of nine columns are the contrast zone.
    let level = |column: f64| {
        let [red, green, blue] = field.color_at(10.0 + (width - 20.0) * (column + 0.5) / 9.0, 13.0);
        color::OpaqueColor::from_rgb8(red, green, blue).relative_luminance() + 0.05
    };
    let mut levels = [4.0, 5.0, 6.0, 7.0].map(level);
    levels.sort_by(f32::total_cmp);
    assert!(levels.windows(2).all(|pair| pair[1] / pair[0] >= 1.5), "{levels:?}");
}

#[test]
fn inks_that_would_hide_the_lettering_get_a_warning() {
    let sandbox = with_cards(&[("1.png", saved(&flat([255; 3]), ImageFormat::Png, &[], &[]))]);
    let grounds = [
        ("cmyk = [0, 0, 20, 0]", true),
        ("color = '#FFFFFF'\ncmyk = [0, 0, 0, 100]", true),
        ("color = '#00FF00'\ncmyk = [75, 0, 100, 0]", false),
        ("color = '#00FFFF'", false),
    ];
    for (ground, is_hiding) in grounds {
        for game in
            [crate::home::files::kit_file(""), "card-size = 40\n[[cards]]\npictures = 'cards'\n".to_owned()]
        {
            sandbox.write("kit.toml", format!("{game}[ground]\n{ground}"));
            let said = sandbox.run("build cards --kit kit.toml --format pdf").expect(0).stderr;
            assert_eq!(said.contains("`ground.cmyk` is much"), is_hiding, "{ground}: {said}");
        }
    }
}
