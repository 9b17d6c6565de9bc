//! Tests a box and a cover with the designer's own art, and that a booklet holds only what its author wrote.

use image::{Rgb, RgbImage};
use kurbo::Rect;

use super::painted_deck::{DPI, build, kit};
use crate::support::pdf::Picture;
use crate::support::{Sandbox, assert_says};

const SKY: [u8; 3] = [200, 60, 20];
const EARTH: [u8; 3] = [20, 120, 60];
const SEA: [u8; 3] = [30, 40, 160];
const SUN: [u8; 3] = [250, 220, 0];
const RULES: &str = "[booklet]\ntext = 'rules.md'\n";
/// The front of the tuck box for the painted deck.
const TUCK: [f64; 2] = [61.5, 87.5];

/// A drawing with `top` above and `foot` in its lowest fifth, and a square a fifth of its width in the middle.
fn painting([width, height]: [f64; 2], top: [u8; 3], foot: [u8; 3]) -> String {
    let [top, foot, sun] = [top, foot, SUN].map(|[r, g, b]| format!("rgb({r},{g},{b})"));
    let side = width / 5.0;
    let [x, y] = [width, height].map(|length| (length - side) / 2.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
        <rect width="{width}" height="{height}" fill="{top}"/>
        <rect y="{}" width="{width}" height="{}" fill="{foot}"/>
        <rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{sun}"/></svg>"#,
        height * 0.8,
        height * 0.2
    )
}

fn game(more: &str, files: &[(&str, String)]) -> Sandbox {
    let sandbox = kit(more);
    sandbox.write("rules.md", "# Playing\n\nThe reddest patch wins.\n");
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

/// The box round all that has this colour, in millimetres.
#[track_caller]
fn bounds(page: &Picture, color: [u8; 3]) -> Rect {
    let pixels = page.pixels.as_rgb8().unwrap().enumerate_pixels();
    let dots = pixels.filter(|(.., pixel)| pixel.0 == color);
    let dots = dots.map(|(x, y, _)| Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0)));
    dots.reduce(|a, b| a.union(b)).expect("the colour is on the page").scale_from_origin(25.4 / page.dpi)
}

#[track_caller]
fn assert_measures(rect: Rect, [width, height]: [f64; 2]) {
    let is_near = (rect.width() - width).abs() <= 1.0 && (rect.height() - height).abs() <= 1.0;
    assert!(is_near, "{:?} is not {width} × {height}", rect.size());
}

/// Builds for a shop that takes RGB and wants 3 mm of bleed, and returns a page.
fn for_shop(sandbox: &Sandbox, piece: &str, page: usize) -> Picture {
    sandbox.write(
        "shop.toml",
        "format = 1\nname = 'Corner'\nbleed = '3mm'\n[cards]\nas = 'pdf'\nfirst = 'front'\n",
    );
    build(sandbox, &format!("{piece} --vendor shop.toml"));
    sandbox.pdf(&format!("{piece}.pdf")).render(page, DPI)
}

#[test]
fn art_fills_its_face_and_bleeds_past_cuts_but_not_on_to_the_sides() {
    let files = [("front.art.svg", painting(TUCK, SKY, EARTH)), ("back.art.svg", painting(TUCK, SEA, SEA))];
    let sandbox = game("[box]\nfront = 'front.art.svg'\nback = 'back.art.svg'", &files);
    let page = for_shop(&sandbox, "box", 1);
    let foot = bounds(&page, EARTH);
    assert_measures(foot, [TUCK[0], TUCK[1] / 5.0]);
    // The back has a cut below it, and the glue flap at its left.
    let back = bounds(&page, SEA);
    assert_measures(back, [TUCK[0] + 3.0, TUCK[1] + 3.0]);
    assert!((back.y1 - 3.0 - foot.y1).abs() <= 1.0);
    assert_eq!(page.color_at(foot.x0 - 2.0, foot.y1 - 3.0), SKY, "the side has the front's main colour");
    assert!(!sandbox.pdf("box.pdf").words().contains("cards"));
}

#[test]
fn a_picture_lends_its_colour_to_the_sides_unless_the_kit_names_one() {
    let picture = RgbImage::from_fn(615, 875, |_, y| Rgb(if y < 700 { SKY } else { EARTH }));
    for (ground, side) in [("", SKY), ("[ground]\ncolor = [30, 40, 160]", SEA)] {
        let sandbox = game(&format!("[box]\nfront = 'box.png'\n{ground}"), &[]);
        picture.save(sandbox.path("box.png")).unwrap();
        build(&sandbox, "box");
        let page = sandbox.pdf("box.pdf").render(1, DPI);
        let foot = bounds(&page, EARTH);
        let found = page.color_at(foot.x0 - 1.5, foot.y0 + 2.0);
        assert!(found.iter().zip(side).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?}");
    }
}

#[test]
fn art_of_another_shape_is_refused_with_the_size_that_fits_and_only_for_that_box() {
    let files = [("box.svg", painting([200.0, 200.0], SKY, EARTH))];
    let sandbox = game("[box]\nfront = 'box.svg'\n", &files);
    build(&sandbox, "cards");
    let refusal = sandbox.run("build box --kit kit.toml").expect(2).stderr;
    for words in ["box.svg", "the front of the box, which is 61.5 × 87.5 mm", "art-fit"] {
        assert_says(&refusal, words);
    }
    for (fit, foot, sun) in [("crop", 17.5, 17.5), ("whole", 12.3, 12.3)] {
        let sandbox = game(&format!("[box]\nfront = 'box.svg'\nart-fit = '{fit}'"), &files);
        let page = for_shop(&sandbox, "box", 1);
        assert_measures(bounds(&page, EARTH), [TUCK[0], foot]);
        assert_measures(bounds(&page, SUN), [sun, sun]);
    }
}

#[test]
fn art_on_one_plain_colour_fits_any_face_whole() {
    let art = painting([200.0, 200.0], SEA, SEA);
    let sandbox = game(&format!("{RULES}cover = 'art.svg'\n[box]\nfront = 'art.svg'"), &[("art.svg", art)]);
    assert_measures(bounds(&for_shop(&sandbox, "box", 1), SUN), [TUCK[0] / 5.0; 2]);
    let cover = for_shop(&sandbox, "booklet", 1);
    assert_measures(bounds(&cover, SUN), [148.0 / 5.0; 2]);
    assert_measures(bounds(&cover, SEA), [154.0, 216.0]);
}

#[test]
fn the_game_box_takes_the_shape_of_its_front() {
    for size in [[200.0, 200.0], [100.0, 160.0], [150.0, 110.0]] {
        let files = [("box.svg", painting(size, SKY, EARTH))];
        let sandbox = game(&format!("{RULES}[box]\nfront = 'box.svg'\nback = 'box.svg'"), &files);
        let lid = for_shop(&sandbox, "game-box", 2);
        let foot = bounds(&lid, EARTH).size();
        let shape = foot.max_side() / (foot.min_side() * 5.0);
        assert!((shape * size[1] / size[0] - 1.0).abs() < 0.03, "{size:?} lies on {foot:?}");
        assert!(foot.max_side().min(foot.min_side() * 5.0) > 155.0, "the booklet must still fit");
        assert_measures(bounds(&lid, SUN), [foot.max_side() / 5.0; 2]);
    }
}

#[test]
fn a_cover_is_whole_within_the_margin_at_home_and_bleeds_for_a_shop() {
    let files = [("cover.svg", painting([148.0, 210.0], SKY, EARTH))];
    let sandbox = game(&format!("{RULES}cover = 'cover.svg'"), &files);
    for paper in ["a4", "letter"] {
        let sandbox = game(&format!("{RULES}cover = 'cover.svg'"), &files);
        build(&sandbox, &format!("booklet --paper {paper}"));
        let pdf = sandbox.pdf("booklet.pdf");
        let page = pdf.render(1, DPI);
        let art = bounds(&page, SKY).union(bounds(&page, EARTH));
        let width = pdf.size(1)[0] - 14.4;
        // On half an A4 it may lose a little of its sides, and so it fills the height.
        let height = if paper == "a4" { pdf.size(1)[1] - 14.4 } else { width * 210.0 / 148.0 };
        assert_measures(art, [width, height]);
        assert_eq!(pdf.text(1), "");
    }
    let page = for_shop(&sandbox, "booklet", 1);
    assert_measures(bounds(&page, SKY).union(bounds(&page, EARTH)), [154.0, 216.0]);
    assert_measures(bounds(&page, SUN), [148.0 / 5.0; 2]);

    let refusal = sandbox
        .run("build booklet --kit kit.toml --card-size poker --art-fit crop --vendor thegamecrafter")
        .expect(2)
        .stderr;
    assert_says(&refusal, "the booklet's page, which is 127.0 × 203.2 mm");
}

#[test]
fn a_covers_own_bleed_is_left_off_at_home_and_its_art_is_never_turned() {
    let files = [("cover.svg", painting([154.0, 216.0], SKY, EARTH))];
    let sandbox = game(&format!("{RULES}cover = 'cover.svg'"), &files);
    assert_says(&build(&sandbox, "booklet"), "3.0 mm of bleed: `cover.svg`");
    let scale = 134.1 / 148.0;
    let foot = bounds(&sandbox.pdf("booklet.pdf").render(1, DPI), EARTH);
    assert_measures(foot, [134.1, (216.0 / 5.0 - 3.0) * scale]);

    sandbox.write("cover.svg", painting([200.0, 100.0], SKY, EARTH));
    build(&sandbox, "booklet");
    assert_measures(bounds(&sandbox.pdf("booklet.pdf").render(1, DPI), EARTH), [134.1, 13.4]);
}

#[test]
fn keys_that_cannot_work_are_refused_in_their_place() {
    for (keys, words) in [
        ("[booklet]\ncover = 'front.svg'", "kit.toml:6:9: this booklet has a cover, but no `text`"),
        ("[box]\nfront = 'lid.png'", "kit.toml:6:9: cannot use `lid.png`"),
        ("[box]\nfront = 'front.svg'", "unknown name `ground`"),
        ("[box]\nback = 'tiny.svg'\nart-bleed = 10", "nothing is left of it within its bleed"),
    ] {
        let sandbox = game(keys, &[("tiny.svg", painting([15.0, 15.0], SKY, EARTH))]);
        assert_says(&sandbox.run("build --kit kit.toml").expect(2).stderr, words);
    }
}

#[test]
fn a_booklet_holds_only_what_its_author_wrote() {
    let icon = painting([10.0, 10.0], SKY, SKY);
    let sandbox = game(&format!("icons = 'icons'\n{RULES}"), &[("icons/coin.svg", icon)]);
    sandbox.write("rules.md", "# Playing\n\nPay a {coin}.\n");
    build(&sandbox, "booklet");
    let pdf = sandbox.pdf("booklet.pdf");
    let icons = bounds(&pdf.render(2, DPI), SKY);
    assert!(icons.size().max_side() < 4.0, "the icon stands only in the text: {icons:?}");
    assert_eq!([3, 4].map(|page| pdf.render(page, DPI).ink_bounds()), [None; 2]);

    sandbox.write("rules.md", "# Playing\n\nPay.\n\n::score-sheet\n\n::back-cover\n\n# The end\n");
    build(&sandbox, "booklet");
    let pdf = sandbox.pdf("booklet.pdf");
    assert_says(&pdf.text(2), "WINNER");
    assert_eq!((pdf.render(3, DPI).ink_bounds(), pdf.text(4).trim()), (None, "The end"));
}
