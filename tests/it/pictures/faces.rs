//! Tests pictures that are whole faces of cards: which way they lie, their bleed, their corners and their names.

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::making::saved;
use super::*;
use crate::home::reading::numbers;

const RED: [u8; 3] = [200, 30, 30];
const GREEN: [u8; 3] = [30, 160, 60];
const BLUE: [u8; 3] = [30, 30, 200];
const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const POKER: [f64; 2] = [63.5, 88.9];

fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    saved(&RgbImage::from_fn(width, height, |x, y| Rgb(color(x, y))).into(), ImageFormat::Png, &[], &[])
}

/// A green picture with a red band along its top, and a blue one along its left side.
fn banded(width: u32, height: u32) -> Vec<u8> {
    png(width, height, |x, y| match (x < 60, y < 60) {
        (_, true) => RED,
        (true, _) => BLUE,
        _ => GREEN,
    })
}

/// A green picture in a red frame that is `margin` pixels wide.
fn framed(width: u32, height: u32, margin: u32) -> Vec<u8> {
    png(
        width,
        height,
        |x, y| if x.min(y).min(width - 1 - x).min(height - 1 - y) < margin { RED } else { GREEN },
    )
}

/// Adds the chunk that states a resolution to a PNG file.
fn at_dpi(file: Vec<u8>, dpi: f64) -> Vec<u8> {
    let dots = ((dpi / 0.0254).round() as u32).to_be_bytes();
    let body = [&b"pHYs"[..], &dots, &dots, &[1]].concat();
    let mut crc = flate2::Crc::new();
    crc.update(&body);
    [&file[..33], &9_u32.to_be_bytes(), &body, &crc.sum().to_be_bytes(), &file[33..]].concat()
}

/// Builds the folder `cards` with a page for each face, checks it, and returns the faces as they are once cut.
#[track_caller]
fn cut(sandbox: &Sandbox, args: &str) -> Vec<Picture> {
    sandbox.write("shop.toml", format!("bleed = 3\n{PLAIN_SHOP}"));
    sandbox.run(&format!("build cards --kit cards --vendor shop.toml --format pdf {args}")).expect(0);
    sandbox.run("check output").expect(0);
    let pdf = sandbox.pdf("cards.pdf");
    let entry = sandbox.manifest_entry("cards.pdf");
    let pages = (1..).zip(entry["pages"].as_array().unwrap());
    pages.map(|(page, record)| pdf.render(page, DPI).crop(numbers(&record["items"][0]["box_mm"]))).collect()
}

/// The colours just inside the middle of a card's top, right, bottom and left edge.
fn edges(card: &Picture, [width, height]: [f64; 2]) -> [[u8; 3]; 4] {
    [(width / 2.0, 0.5), (width - 0.5, height / 2.0), (width / 2.0, height - 0.5), (0.5, height / 2.0)]
        .map(|(x, y)| card.color_at(x, y))
}

#[test]
fn a_picture_that_lies_the_other_way_is_turned_clockwise_and_loses_nothing() {
    let sandbox = with_cards(&[("1.png", banded(750, 1050)), ("2.png", banded(1050, 750))]);
    let cards = cut(&sandbox, "--card-size poker");
    assert_eq!(edges(&cards[0], POKER), [RED, GREEN, GREEN, BLUE]);
    assert_eq!(edges(&cards[1], POKER), [BLUE, RED, GREEN, GREEN]);
    let cards = cut(&sandbox, "--card-size 88.9x63.5");
    assert_eq!(edges(&cards[0], [88.9, 63.5]), [BLUE, RED, GREEN, GREEN]);
    assert_eq!(edges(&cards[1], [88.9, 63.5]), [RED, GREEN, GREEN, BLUE]);
}

#[test]
fn a_turned_back_has_its_top_behind_the_top_of_its_front() {
    let sandbox = with_cards(&[("1.png", banded(1050, 750)), ("back.png", banded(1050, 750))]);
    for flip in ["long", "short"] {
        sandbox
            .run(&format!("build cards --kit cards --card-size poker --flip {flip} --format pdf"))
            .expect(0);
        sandbox.run("check output").expect(0);
        let pdf = sandbox.pdf("cards.pdf");
        let [front, back] = [1, 2].map(|page| pdf.render(page, 25.4).pixels.into_rgb8());
        let behind =
            if flip == "long" { image::imageops::flip_horizontal } else { image::imageops::flip_vertical };
        let top =
            Vec::from_iter(front.pixels().zip(behind(&back).pixels().copied()).filter(|it| it.0.0 == RED));
        let backed = top.iter().filter(|it| it.1.0 == RED).count();
        assert!(top.len() > 300 && backed * 10 > top.len() * 8, "{flip}: {backed} of {}", top.len());
    }
}

#[test]
fn a_landscape_deck_is_turned_for_a_vendor_that_cuts_only_upright_cards() {
    let sandbox = with_cards(&[("1.png", banded(1050, 750)), ("back.png", banded(1050, 750))]);
    sandbox.run("build cards --kit cards --vendor drivethrucards --format pdf").expect(0);
    sandbox.run("check output").expect(0);
    let pdf = sandbox.pdf("cards.pdf");
    let is_red = |page, x| pdf.render(page, 25.4).color_at(x, 45.0)[0] > 150;
    // This vendor takes the back first.
    assert_eq!(
        [is_red(1, 5.0), is_red(1, 65.0), is_red(2, 5.0), is_red(2, 65.0)],
        [true, false, false, true]
    );
}

#[test]
fn bleed_is_cut_off_if_a_stated_size_or_a_vendors_pixels_show_it() {
    let sandbox = with_cards(&[
        ("1.png", at_dpi(framed(825, 1125, 37), 300.0)),
        ("2.png", framed(822, 1122, 36)),
        ("3.png", framed(1110, 816, 36)),
        ("4.png", at_dpi(framed(532, 732, 16), 200.0)),
    ]);
    for args in ["", "--card-size poker"] {
        for card in cut(&sandbox, args) {
            assert_eq!(edges(&card, POKER), [GREEN; 4], "{args}");
        }
        assert_eq!(sandbox.pdf("cards.pdf").render(1, DPI).color_at(2.5, 45.0), RED, "its own bleed is used");
    }
    assert_eq!(
        edges(&cut(&sandbox, "--card-size 31.75x44.45 --art-bleed 0 --art-fit whole")[0], [31.75, 44.45])[1],
        RED
    );
}

#[test]
fn any_other_picture_that_would_lose_over_a_millimetre_is_refused_with_its_cures() {
    let sandbox = with_cards(&[
        ("1.png", framed(550, 750, 25)),
        ("2.png", framed(550, 750, 25)),
        ("3.png", framed(745, 1050, 25)),
        ("4.png", framed(900, 1500, 37)),
    ]);
    let build = "build cards --kit cards --card-size poker --format pdf,html";
    let said = sandbox.run(build).expect(2).stderr;
    for words in
        ["1.png", "2.png", "lose 1.7 mm", "63.5x86.6", "art-bleed = \"3.17mm\"", "art-fit", "\"tarot\""]
    {
        assert_says(&said, words);
    }
    assert!(!said.contains("3.png") && !sandbox.path("output/cards.pdf").exists(), "{said}");

    assert_says(&sandbox.run(&format!("{build} --draft")).expect(0).stderr, "would lose");
    assert_says(&sandbox.run("check output").expect(1).stdout, "[draft]");
}

#[test]
fn art_fit_crops_a_picture_or_shows_it_whole_on_bare_paper() {
    let sandbox = with_cards(&[("1.png", framed(800, 800, 40))]);
    assert_eq!(edges(&cut(&sandbox, "--card-size poker --art-fit crop")[0], POKER), [RED, GREEN, RED, GREEN]);
    sandbox.write("cards/kit.toml", "card-size = 'poker'\n[[cards]]\nfront = '1.png'\nart-fit = 'whole'");
    let whole = &cut(&sandbox, "")[0];
    assert_eq!(edges(whole, POKER), [WHITE, RED, WHITE, RED]);
    assert_eq!([12.0, 14.0, 75.0, 77.0].map(|y| whole.color_at(30.0, y)), [WHITE, RED, RED, WHITE]);
}

#[test]
fn a_board_of_another_shape_is_turned_and_is_cropped_only_if_the_kit_says_so() {
    let sandbox = with_cards(&[("1.png", banded(750, 1050)), ("map.png", banded(800, 1100))]);
    let build = |more: &str| {
        let board = "[board]\npicture = 'map.png'\nsize = '100x80'";
        sandbox.write("cards/kit.toml", format!("[[cards]]\nfront = '1.png'\n{board}\n{more}"));
        sandbox.run("build field --kit cards --vendor rgb.toml --format pdf")
    };
    assert_says(&build("").expect(2).stderr, "size = \"72.7x100.0\"");
    build("art-fit = 'crop'").expect(0);
    assert_eq!(sandbox.pdf("field.pdf").render(1, DPI).color_at(50.0, 2.0), BLUE);
}

/// A poker card at 300 dpi. `is_ground` is given the distances from the nearest two edges.
fn card_on(ground: [u8; 4], is_ground: impl Fn(f64, f64) -> bool) -> DynamicImage {
    let pixel = |x: u32, y: u32| {
        let [x, y] = [x.min(749 - x), y.min(1049 - y)].map(|at| f64::from(at) + 0.5);
        Rgba(if is_ground(x, y) { ground } else { [0, 0, 0, 255] })
    };
    RgbaImage::from_fn(750, 1050, pixel).into()
}

fn is_outside_arc(x: f64, y: f64) -> bool {
    (38.0 - x).max(0.0).hypot((38.0 - y).max(0.0)) > 38.0
}

#[test]
fn the_white_or_clear_corners_of_a_rounded_card_are_filled_from_its_border() {
    let scan = card_on([246, 246, 243, 255], |x, y| is_outside_arc(x - 1.0, y)).blur(0.8).into_rgb8();
    let sandbox = with_cards(&[
        ("1.png", saved(&card_on([255; 4], is_outside_arc), ImageFormat::Png, &[], &[])),
        ("2.webp", saved(&card_on([0; 4], is_outside_arc), ImageFormat::WebP, &[], &[])),
        ("3.jpg", saved(&scan.into(), ImageFormat::Jpeg, &[], &[])),
    ]);
    cut(&sandbox, "--card-size poker");
    let pdf = sandbox.pdf("cards.pdf");
    for page in 1..=3 {
        // Each of these squares lies round a corner of the cut, and so is three quarters bleed.
        for [x, y] in [[1.0, 1.0], [64.5, 1.0], [1.0, 89.9], [64.5, 89.9]] {
            let corner = pdf.render(page, DPI).crop([x, y, 4.0, 4.0]).pixels.into_luma8();
            assert!(corner.iter().all(|level| *level < 20), "page {page} at {x}, {y}");
        }
    }
}

#[test]
fn a_card_that_is_meant_to_have_white_corners_keeps_them() {
    type IsWhite = fn(f64, f64) -> bool;
    let designs: [(&str, IsWhite); 5] = [
        ("bevelled.png", |x, y| x + y < 40.0),
        ("notched.png", |x, y| x.hypot(y) < 40.0),
        ("squares.png", |x, y| x.max(y) < 40.0),
        ("margin.png", |x, y| is_outside_arc(x - 20.0, y - 20.0)),
        ("outline.png", |x, y| is_outside_arc(x, y) || !is_outside_arc(x - 3.0, y - 3.0)),
    ];
    let files =
        designs.map(|(name, design)| (name, saved(&card_on([255; 4], design), ImageFormat::Png, &[], &[])));
    for card in cut(&with_cards(&files), "") {
        assert_eq!(card.color_at(0.3, 0.3), WHITE);
    }
}

#[test]
fn a_back_may_follow_an_underscore_a_dot_or_a_space_if_its_front_is_there() {
    let flat = |color| png(750, 1050, |_, _| color);
    let colors = |files: &[(&str, Vec<u8>)]| {
        Vec::from_iter(cut(&with_cards(files), "").iter().map(|face| face.color_at(30.0, 40.0)))
    };
    for [front, back] in
        [["oar_front.png", "oar_back.png"], ["oar.png", "oar.back.png"], ["Oar.png", "oar Back.png"]]
    {
        assert_eq!(colors(&[(front, flat(RED)), (back, flat(BLUE))]), [RED, BLUE], "{back}");
    }
    assert_eq!(colors(&[("strike back.png", flat(RED)), ("back.png", flat(BLACK))]), [RED, BLACK]);
}

#[test]
fn a_cell_finds_its_picture_in_any_normal_form_and_by_a_windows_path() {
    let sandbox =
        with_cards(&[("Art/cafe\u{301}.png", banded(750, 1050)), ("Art/\u{F1}u.png", banded(750, 1050))]);
    sandbox.write("cards/cards.csv", "picture\nArt/caf\u{E9}.png\n.\\art\\n\u{303}u.PNG\n");
    let image = "<image width='63.5' height='88.9' href='{{ picture }}'/>";
    sandbox.write(
        "cards/front.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 63.5 88.9'>{image}</svg>"),
    );
    for front in ["{{ picture }}", "front.svg"] {
        sandbox.write("cards/kit.toml", format!("[[cards]]\ndata = 'cards.csv'\nfront = '{front}'"));
        let cards = cut(&sandbox, "");
        assert_eq!(Vec::from_iter(cards.iter().map(|card| card.color_at(30.0, 40.0))), [GREEN; 2], "{front}");
    }
}

#[test]
fn a_folder_is_refused_with_every_picture_that_would_be_missing_from_its_deck() {
    let gif = b"GIF89a\x01\0\x01\0".to_vec();
    let sandbox = with_cards(&[
        ("ace.png", banded(750, 1050)),
        ("ace.gif", gif.clone()),
        ("king.gif", gif),
        ("qeen-back.png", banded(750, 1050)),
    ]);
    let said = sandbox.run("build cards --kit cards").expect(2).stderr;
    for words in ["king.gif: this kind of picture is not read", "qeen-back.png: this back has no front"] {
        assert_says(&said, words);
    }
    assert!(!said.contains("ace.gif"), "{said}");
}
