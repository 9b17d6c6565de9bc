//! Tests that `check` passes sound builds that are very large, very small or set in an odd font, and that its
//! limits still stop a file that unpacks without end.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Stream, dictionary};

use crate::support::{Sandbox, assert_says};

#[test]
fn a_deck_whose_pictures_unpack_to_over_a_gigabyte_passes() {
    let sandbox = Sandbox::new();
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_pixel(1500, 2100, [20, 90, 160].into());
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    for card in 0..114 {
        sandbox.write(&format!("cards/{card}.png"), file.get_ref());
    }
    sandbox.run("build cards --kit cards --format pdf").expect(0);
    let pdf = sandbox.pdf("cards.pdf").objects;
    let pictures = pdf.objects.values().filter(|it| it.as_stream().is_ok_and(|it| it.dict.has(b"Width")));
    assert!(pictures.count() * picture.len() > 1 << 30);
    sandbox.passes();
}

fn deflated(data: &[u8], times: usize) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    for _ in 0..times {
        encoder.write_all(data).unwrap();
    }
    encoder.finish().unwrap()
}

#[test]
fn a_stream_that_unpacks_to_more_than_its_page_can_hold_is_damage() {
    let sandbox = Sandbox::built("cards --format pdf");
    let zeros = deflated(&[0; 1 << 16], 8200);
    let picture = |side: i64| dictionary! { "Subtype" => "Image", "Width" => side, "Height" => side, "Filter" => "FlateDecode" };
    let packed_twice = dictionary! { "Subtype" => "Form", "Filter" => vec!["FlateDecode".into(); 2] };
    for bomb in [
        Stream::new(dictionary! { "Subtype" => "Form", "Filter" => "FlateDecode" }, zeros.clone()),
        Stream::new(packed_twice, deflated(&zeros, 1)),
        Stream::new(picture(100), zeros.clone()),
        Stream::new(picture(100_000), zeros),
    ] {
        let pdf = sandbox.tamper_with("cards.pdf").with_resource(1, "XObject", bomb).paint(1, "/Extra Do");
        assert_says(&sandbox.fails_with("cards.pdf", pdf.bytes(), "file-damaged", 0), "unpacks to far more");
    }
}

#[test]
fn cards_pass_with_wide_clips_and_masks_and_with_degenerate_gradients_and_lines() {
    let definitions = "<clipPath id='c'><circle r='20'/></clipPath>\
        <mask id='m'><circle cx='9' cy='9' r='20' fill='#ccc'/></mask>\
        <radialGradient id='g' fr='0.5'><stop/><stop offset='1' stop-color='red'/></radialGradient>";
    let sandbox = Sandbox::new();
    for (name, body) in [
        ("clipped", "<circle cx='18' cy='17' r='7' clip-path='url(#c)'/>"),
        ("masked", "<rect width='40' height='40' mask='url(#m)'/>"),
        ("beside", "<rect x='6' y='-12' width='4' height='2' clip-path='url(#c)'/>"),
        ("laser", "<path d='M5 5h20' stroke='red' stroke-width='0.001' stroke-linejoin='bevel'/>"),
        ("ringed", "<rect width='20' height='20' fill='url(#g)'/>"),
    ] {
        let page = "xmlns='http://www.w3.org/2000/svg' width='40mm' height='40mm' viewBox='0 0 40 40'";
        sandbox.write(&format!("{name}.svg"), format!("<svg {page}><defs>{definitions}</defs>{body}</svg>"));
        sandbox.write("kit.toml", format!("[[cards]]\nfront = '{name}.svg'\ncount = 3"));
        sandbox.run("build cards --kit kit.toml --format pdf --bleed 0").expect(0);
        sandbox.passes();
    }
}

#[test]
fn the_plain_look_passes_on_small_cards() {
    for args in ["30", "20", "34", "38 --kit nine --vendor generic", "60x20 --vendor generic"] {
        Sandbox::built(&format!("cards --format pdf --look plain --card-size {args}")).passes();
    }
}

#[test]
fn cards_in_a_font_whose_post_table_is_blank_are_found() {
    let mut font = include_bytes!("../../../templates/fonts/Literata-Italic.ttf").to_vec();
    let record = memchr::memmem::find(&font, b"post").unwrap();
    let [start, length] =
        [8, 12].map(|at| u32::from_be_bytes(font[record + at..][..4].try_into().unwrap()) as usize);
    font[start..][..length].fill(0);
    let sandbox = Sandbox::new();
    sandbox.write("font.ttf", font);
    sandbox.write_kit("font = 'font.ttf'", 1);
    sandbox.run("build cards --kit kit.toml --allow-unpaired --format pdf").expect(0);
    sandbox.passes();
}
