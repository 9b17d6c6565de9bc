//! Cuts the painted deck out of the rendered sheets, without a look at the manifest, and tests its backs and
//! bleed.

use kurbo::{Affine, Point, Rect, Vec2};

use super::painted_deck::{BACK, CARDS, DPI, FRONT, TOP, TRIM, WITH_BACKS, build, cards_on, ground, kit};
use crate::support::Sandbox;
use crate::support::pdf::Picture;

fn pages(sandbox: &Sandbox, name: &str) -> Vec<Picture> {
    let pdf = sandbox.pdf(name);
    (1..=pdf.page_count()).map(|page| pdf.render(page, DPI)).collect()
}

fn size_of(page: &Picture) -> Vec2 {
    Vec2::new(page.pixels.width().into(), page.pixels.height().into()) * 25.4 / page.dpi
}

fn mirror_at_x(x: f64) -> Affine {
    Affine::new([-1.0, 0.0, 0.0, 1.0, 2.0 * x, 0.0])
}

fn mirror_at_y(y: f64) -> Affine {
    Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * y])
}

/// The reflection in a sheet's fold, which is the grey line that runs unbroken past all the fronts.
fn fold_mirror(page: &Picture) -> Affine {
    let fronts = cards_on(page, FRONT).into_values().reduce(|a, b| a.union(b)).unwrap();
    let is_grey = |x: f64, y: f64| {
        let color = page.color_at(x, y);
        color[0] < 235 && color[0].abs_diff(color[2]) < 30
    };
    let steps =
        |from: f64, to: f64| ((from * 2.0) as u32..(to * 2.0) as u32).map(|step| f64::from(step) / 2.0);
    let size = size_of(page);
    let vertical = steps(fronts.x1, size.x).find(|x| steps(fronts.y0, fronts.y1).all(|y| is_grey(*x, y)));
    let horizontal = steps(fronts.y1, size.y).find(|y| steps(fronts.x0, fronts.x1).all(|x| is_grey(x, *y)));
    // A pixel's middle is a quarter of a millimetre from its corner.
    vertical
        .map(|x| mirror_at_x(x + 0.25))
        .or(horizontal.map(|y| mirror_at_y(y + 0.25)))
        .expect("a fold line")
}

/// Where the square lies that marks the top of a card.
fn top_of(page: &Picture, card: Rect) -> Point {
    let middle = card.center();
    let Rect { x0, y0, x1, y1 } = card.inset(-4.0);
    let places = [(middle.x, y0), (x1, middle.y), (middle.x, y1), (x0, middle.y)];
    places.into_iter().find(|(x, y)| page.color_at(*x, *y) == TOP).expect("a top").into()
}

/// Turns each sheet over as `method` and `flip` say, and asserts that every card has its own back, the right way
/// up.
fn assert_backed(sandbox: &Sandbox, file: &str, method: &str, flip: &str) {
    // The whole kit begins with the guide's sheet, which shows some cards too.
    let printed = pages(sandbox, file).split_off(if file == "kit.pdf" { 2 } else { 0 });
    let sheets: Vec<(Picture, Picture)> = match method {
        "fold" => printed.into_iter().map(|page| (page.clone(), page)).collect(),
        "manual-duplex" => printed.into_iter().zip(pages(sandbox, "cards-backs.pdf")).collect(),
        "manual-duplex --back-order reversed" => {
            printed.into_iter().zip(pages(sandbox, "cards-backs.pdf").into_iter().rev()).collect()
        }
        _ => printed.chunks(2).map(|sides| (sides[0].clone(), sides[1].clone())).collect(),
    };
    let mut cut = Vec::new();
    for (front, back) in &sheets {
        let fronts = cards_on(front, FRONT);
        let backs = cards_on(back, BACK);
        assert_eq!(fronts.len(), backs.len(), "{method}, {flip}");
        let turn_over = match (method, flip) {
            ("fold", _) => fold_mirror(front),
            (_, "long") => mirror_at_x(size_of(front).x / 2.0),
            _ => mirror_at_y(size_of(front).y / 2.0),
        };
        for (number, card) in fronts {
            let behind = turn_over.transform_rect_bbox(card);
            let found = backs.iter().find(|(_, back)| back.center().distance(behind.center()) < 1.0);
            assert_eq!(found.map(|it| *it.0), Some(number), "another back lies behind it: {method}, {flip}");
            let apart = (turn_over * top_of(front, card)).distance(top_of(back, behind));
            assert!(apart < 1.0, "the back of card {number} is turned: {method}, {flip}");
            cut.push(number);
        }
    }
    assert_eq!(cut, Vec::from_iter(1..=CARDS), "{method}, {flip}");
}

#[test]
fn each_back_lies_behind_its_own_front_by_every_method_and_both_flips() {
    for method in ["duplex", "manual-duplex", "manual-duplex --back-order reversed", "glue", "fold"] {
        // The cards stand upright on the first paper, and lie on their sides on the second.
        for (flip, paper) in [("long", "a4"), ("short", "a4"), ("long", "200x215"), ("short", "200x215")] {
            let sandbox = kit(WITH_BACKS);
            build(&sandbox, &format!("cards --method {method} --flip {flip} --paper {paper}"));
            let file = if method.starts_with("manual") { "cards-fronts.pdf" } else { "cards.pdf" };
            assert_backed(&sandbox, file, method, flip);
        }
    }
}

#[test]
fn each_back_lies_behind_its_own_front_in_the_file_of_the_whole_kit() {
    for flip in ["long", "short"] {
        let sandbox = kit(WITH_BACKS);
        build(&sandbox, &format!("--flip {flip}"));
        assert_backed(&sandbox, "kit.pdf", "duplex", flip);
    }
}

#[test]
#[should_panic(expected = "lies behind it")]
fn turning_a_sheet_on_the_wrong_edge_is_noticed() {
    let sandbox = kit(WITH_BACKS);
    build(&sandbox, "cards --flip short");
    assert_backed(&sandbox, "cards.pdf", "duplex", "long");
}

#[test]
fn a_ruler_gives_way_to_the_bleed_round_cards_that_touch() {
    let sandbox = kit("");
    // Three columns leave 3 mm at each side, which a whole ruler would fill.
    build(&sandbox, "cards --gap 0 --margin 7,12,7,12");
    let page = sandbox.pdf("cards.pdf").render(1, 127.0);
    let cards = cards_on(&page, FRONT);
    assert_eq!(cards.len(), 9);
    assert_eq!(page.color_at(cards[&9].x1 + 1.2, cards[&9].center().y), ground(9));
}

#[test]
fn dark_fronts_bleed_past_every_cut_and_their_marks_show_but_stay_off_them() {
    for args in ["--method duplex", "--method glue", "--method fold", "--cut-marks dashed"] {
        let sandbox = kit(WITH_BACKS);
        build(&sandbox, &format!("cards {args}"));
        let pdf = sandbox.pdf("cards.pdf");
        let cards = cards_on(&pdf.render(1, 127.0), FRONT);
        let page = pdf.render(1, 254.0);
        for (number, card) in cards {
            // The colours all round the card, `outside` millimetres past its cut, at most about a quarter of a
            // millimetre apart.
            let ring = |outside: f64| {
                let Rect { x0, y0, x1, y1 } = card.inflate(outside, outside);
                let steps = (TRIM.height * 4.0) as u32;
                let along = move |step| {
                    let share = f64::from(step) / f64::from(steps);
                    let x = x0 + (x1 - x0) * share;
                    let y = y0 + (y1 - y0) * share;
                    [(x, y0), (x, y1), (x0, y), (x1, y)]
                };
                Vec::from_iter((0..steps).flat_map(along).map(|(x, y)| page.color_at(x, y)))
            };
            let share_of_ground = |colors: Vec<[u8; 3]>| {
                colors.iter().filter(|color| **color == ground(number)).count() as f64 / colors.len() as f64
            };
            assert_eq!(share_of_ground(ring(-0.3)), 1.0, "card {number}, {args}");
            assert!(share_of_ground(ring(0.7)) > 0.9, "card {number}, {args}");
            let marks = [0.1, 0.2, 0.3, 0.4].map(ring).concat();
            assert!(marks.iter().any(|color| color[0] > 200), "card {number}, {args}");
        }
    }
}
