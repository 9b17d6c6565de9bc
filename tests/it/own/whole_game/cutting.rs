//! Cuts every kind of piece out of the rendered sheets, without a look at the manifest.

use kurbo::{Affine, ParamCurve, ParamCurveDeriv, Point, Vec2};

use super::painted::{BACK, DPI, FRONT, KINDS, Kind, faces_on, game, ground, numbers};
use crate::own::painted_deck::build;
use crate::support::Sandbox;
use crate::support::pdf::Picture;

fn pages(sandbox: &Sandbox, name: &str) -> Vec<Picture> {
    let pdf = sandbox.pdf(&format!("{name}.pdf"));
    (1..=pdf.page_count()).map(|page| pdf.render(page, DPI)).collect()
}

/// Both sides of each sheet of a piece. A sheet that is folded has them on one page.
fn sheets(sandbox: &Sandbox, piece: &str, method: &str) -> Vec<[Picture; 2]> {
    let twice = |page: Picture| [page.clone(), page];
    match method {
        _ if piece == "heroes" || method == "fold" => pages(sandbox, piece).into_iter().map(twice).collect(),
        "manual-duplex" => {
            let [fronts, backs] = ["fronts", "backs"].map(|side| pages(sandbox, &format!("{piece}-{side}")));
            fronts.into_iter().zip(backs).map(Into::into).collect()
        }
        _ => pages(sandbox, piece).as_chunks().0.to_vec(),
    }
}

fn color_at(page: &Picture, at: Point) -> [u8; 3] {
    page.color_at(at.x - 0.05, at.y - 0.05)
}

/// Points all round a face's edge, each with the direction out of the piece.
fn round_edge(kind: &Kind, side: u8) -> Vec<(Point, Vec2)> {
    let mut found = Vec::new();
    for curve in kind.outline(side).segments().map(|segment| segment.to_cubic()) {
        for along in (3..38).map(|step| f64::from(step) / 40.0) {
            let at = curve.eval(along);
            let normal = curve.deriv().eval(along).to_vec2().normalize().turn_90();
            found.push((at, normal * normal.dot(at.to_vec2()).signum()));
        }
    }
    found
}

/// How far apart two placings put the corners of a piece.
fn distance(kind: &Kind, first: Affine, second: Affine) -> f64 {
    let half = kind.size / 2.0;
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| Point::new(x * half.width, y * half.height));
    corners.map(|corner| (first * corner).distance(second * corner)).into_iter().fold(0.0, f64::max)
}

fn assert_size(number: u8, placing: Affine) {
    let size = Kind::of(number).size;
    for side in [Vec2::new(size.width, 0.0), Vec2::new(0.0, size.height)] {
        let printed = (placing * side.to_point()).distance(placing * Point::ZERO);
        assert!((printed - side.length()).abs() < 0.1, "piece {number} measures {printed}");
    }
    assert!(placing.determinant() > 0.0, "piece {number} is mirrored");
}

/// Asserts that a cut which strays by a millimetre meets only the piece's own ground, or a mark.
fn assert_bleeds(page: &Picture, number: u8, side: u8, placing: Affine) {
    let kind = Kind::of(number);
    let mut edge = round_edge(kind, side);
    // A standee is creased above and below, and not cut.
    edge.retain(|(_, outwards)| kind.piece != "heroes" || outwards.y.abs() < 0.5);
    let colors =
        Vec::from_iter(edge.iter().map(|(at, outwards)| color_at(page, placing * (*at + *outwards * 0.95))));
    let is_own = |color: &&[u8; 3]| color.iter().zip(ground(number, side)).all(|(a, b)| a.abs_diff(b) <= 3);
    let strangers = Vec::from_iter(colors.iter().filter(|color| !is_own(color)));
    assert!(strangers.is_empty(), "round side {side} of piece {number}: {strangers:?}");
}

/// Asserts that the line or the ticks that guide the cut lie at the edge of the front.
fn assert_marked(page: &Picture, number: u8, placing: Affine) {
    let kind = Kind::of(number);
    let is_mark = |at: Point| {
        let [red, green, blue] = color_at(page, placing * at);
        let is_ground = [red, green, blue].iter().zip(ground(number, FRONT)).all(|(a, b)| a.abs_diff(b) <= 3);
        !is_ground && red < 250
    };
    let half = kind.size / 2.0;
    if kind.is_rectangle() {
        // Past its corners, a side's own line has a tick. A standee's strip ends with its foot.
        let end = if kind.piece == "heroes" { half.height * 1.5 } else { half.height };
        for x in [-half.width, half.width] {
            let has_tick = |x: f64| (2..20).any(|step| is_mark(Point::new(x, end + f64::from(step) / 10.0)));
            assert!([-0.05, 0.05].iter().any(|by| has_tick(x + by)), "piece {number} has no tick at {x}");
        }
        return;
    }
    let edge = round_edge(kind, FRONT);
    let share = |outside: f64| {
        edge.iter().filter(|(at, outwards)| is_mark(*at + *outwards * outside)).count() as f64
            / edge.len() as f64
    };
    assert!(
        share(0.07) > 0.9 && share(-0.2) == 0.0 && share(0.35) == 0.0,
        "the line round piece {number} is off"
    );
}

/// What takes a place on the front of a sheet to the place behind it.
fn turn_over(method: &str, flip: &str, page: &Picture, [front, back]: [Affine; 2]) -> Affine {
    let size = Vec2::new(page.pixels.width().into(), page.pixels.height().into()) * 25.4 / DPI;
    let [from, to] = [front, back].map(|placing| placing * Point::ZERO);
    match (method, flip) {
        // The fold lies midway between a front and its back, where its grey line must be.
        ("fold", _) => {
            let middle = from.midpoint(to);
            let is_line = |by: f64| color_at(page, middle + (to - from).normalize() * by)[0] < 235;
            assert!(is_line(-0.05) || is_line(0.05), "there is no fold at {middle}");
            let is_upright = (to.x - from.x).abs() > (to.y - from.y).abs();
            Affine::reflect(middle, if is_upright { (0.0, 1.0) } else { (1.0, 0.0) })
        }
        (_, "long") => Affine::reflect((size.x / 2.0, 0.0), (0.0, 1.0)),
        _ => Affine::reflect((0.0, size.y / 2.0), (1.0, 0.0)),
    }
}

fn cut_out(sandbox: &Sandbox, method: &str, flip: &str) {
    let mut cut = Vec::new();
    for piece in KINDS[1..].iter().map(|kind| kind.piece) {
        for [front_page, back_page] in sheets(sandbox, piece, method) {
            let fronts = faces_on(&front_page, FRONT);
            let backs = faces_on(&back_page, BACK);
            assert!(fronts.keys().eq(backs.keys()), "{piece}");
            let first = [&fronts, &backs].map(|faces| *faces.values().next().unwrap());
            for (&number, &front) in &fronts {
                let kind = Kind::of(number);
                let behind = match piece {
                    "heroes" => {
                        front * Affine::rotate_about(180_f64.to_radians(), (0.0, -kind.size.height / 2.0))
                    }
                    _ => turn_over(method, flip, &front_page, first) * front * Affine::FLIP_X,
                };
                let apart = distance(kind, behind, backs[&number]);
                assert!(apart < 0.15, "the back of piece {number} misses it by {apart} mm");
                assert_size(number, front);
                assert_marked(&front_page, number, front);
                assert_bleeds(&front_page, number, FRONT, front);
                assert_bleeds(&back_page, number, BACK, backs[&number]);
                cut.push(number);
            }
        }
    }
    cut.sort();
    assert_eq!(cut, Vec::from_iter(numbers()));
}

fn cut_out_with_both_flips(method: &str) {
    for flip in ["long", "short"] {
        let sandbox = game();
        build(&sandbox, &format!("--method {method} --flip {flip}"));
        cut_out(&sandbox, method, flip);
    }
}

#[test]
fn every_piece_comes_out_whole_from_duplex() {
    cut_out_with_both_flips("duplex");
}

#[test]
fn every_piece_comes_out_whole_from_manual_duplex() {
    cut_out_with_both_flips("manual-duplex");
}

#[test]
fn every_piece_comes_out_whole_from_glued_sheets() {
    cut_out_with_both_flips("glue");
}

#[test]
fn every_piece_comes_out_whole_from_folded_sheets() {
    cut_out_with_both_flips("fold");
}

#[test]
fn every_piece_comes_out_whole_from_a_shops_pages() {
    let sandbox = game();
    sandbox.write("shop.toml", "name = 'plain'\nbleed = 3\nsafe = 3\n[cards]\nas = 'pdf'\nfirst = 'front'\n");
    build(&sandbox, "--vendor shop.toml");
    let mut cut = Vec::new();
    for piece in ["cards", "coins", "lands", "ships"] {
        for [front_page, back_page] in sheets(&sandbox, piece, "shop") {
            let (number, front) = faces_on(&front_page, FRONT).pop_first().unwrap();
            let back = faces_on(&back_page, BACK)[&number];
            let behind = turn_over("shop", "long", &front_page, [front, back]) * front * Affine::FLIP_X;
            assert!(distance(Kind::of(number), behind, back) < 0.2, "piece {number}");
            assert_size(number, front);
            assert_bleeds(&front_page, number, FRONT, front);
            assert_bleeds(&back_page, number, BACK, back);
            cut.push(number);
        }
    }
    assert_eq!(cut, Vec::from_iter(numbers().filter(|number| Kind::of(*number).piece != "heroes")));
}

#[test]
#[should_panic(expected = "misses it by")]
fn turning_a_sheet_on_the_wrong_edge_is_noticed() {
    let sandbox = game();
    build(&sandbox, "--flip short");
    cut_out(&sandbox, "duplex", "long");
}

#[test]
fn an_a4_sheet_holds_54_coins_of_25_mm() {
    let sandbox = game();
    sandbox.write(
        "kit.toml",
        "[[cards]]\ndata = 'one.csv'\nfront = '2.svg'\nback = '2-back.svg'\nshape = 'circle'\nsize = '25mm'",
    );
    sandbox.write("one.csv", "n,count\n9,27\n10,27\n");
    build(&sandbox, "cards");
    assert_eq!(sandbox.pdf("cards.pdf").page_count(), 2);
    assert_eq!(sandbox.manifest_entry("cards.pdf")["pages"][0]["items"].as_array().unwrap().len(), 54);
}
