//! Tests the box by folding it from the lines in `box.pdf`. It must close, and hold the cards.

mod folding;
mod game_box;

use kurbo::Shape;
use proptest::prelude::*;

use self::folding::{Face, Net, Vec3};
use crate::support::pdf::Pdf;
use crate::support::{Sandbox, seeded};

/// A folded net, measured.
struct Folded {
    /// The lengths of the box's three sides, the shortest first.
    sides: [f64; 3],
    /// For each wall that is missing, the box's depth behind that opening. A closed box has none.
    open_depths: Vec<f64>,
}

/// Measures a folded net, and asserts that it is a box with its printed side out and no gap in any wall.
fn measure(net: &Net) -> Folded {
    let corners: Vec<Vec3> = net.faces.iter().flat_map(Face::corners).collect();
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 1, 2].map(|axis| corners.iter().map(|it| it[axis]).reduce(pick).unwrap())
    };
    let low = extreme(f64::min);
    let high = extreme(f64::max);
    let mut sides = [0, 1, 2].map(|axis| high[axis] - low[axis]);
    for face in &net.faces {
        let axis = (0..3)
            .find(|axis| face.outwards()[*axis].abs() > 0.999)
            .expect("every face is square to the box");
        let wall = if face.outwards()[axis] > 0.0 { high[axis] } else { low[axis] };
        assert!(
            face.corners().all(|corner| (corner[axis] - wall).abs() < 0.05),
            "a face lies inside, or faces in"
        );
    }
    let mut open_depths = Vec::new();
    for (axis, wall) in (0..3).flat_map(|axis| [(axis, low[axis]), (axis, high[axis])]) {
        // From a tenth of a millimetre inside each edge, so that a gap between two faces shows.
        let along = |axis: usize, step: usize| low[axis] + 0.1 + (sides[axis] - 0.2) * step as f64 / 12.0;
        // Each wall is sampled on a grid of 13 × 13 points.
        let is_covered = |step: &usize| {
            let mut point = [wall; 3];
            for (other, step) in [((axis + 1) % 3, step % 13), ((axis + 2) % 3, step / 13)] {
                point[other] = along(other, step);
            }
            net.faces.iter().any(|face| face.covers(point))
        };
        match (0..169).filter(is_covered).count() {
            0 => open_depths.push(sides[axis]),
            covered => assert_eq!(covered, 169, "a side of the box has a gap"),
        }
    }
    sides.sort_by(f64::total_cmp);
    Folded { sides, open_depths }
}

/// Asserts that each flap marked GLUE lies against another face. Returns the number of such flaps.
fn assert_glue_meets_paper(pdf: &Pdf, net: &Net) -> usize {
    let letters = pdf.letters(net.page);
    let text = Vec::from_iter(letters.iter().map(|letter| &*letter.text));
    // A tile's glue strip says "GLUE tile 2 onto this strip".
    let marks_flap = |at: &usize| {
        text[*at..].starts_with(&["G", "L", "U", "E"]) && !text[at + 4..].concat().trim().starts_with("tile")
    };
    let words = (0..text.len()).filter(marks_flap).map(|at| &letters[at..]);
    let mut flaps = 0;
    for word in words {
        let at = word[2].at;
        // A page may hold another net too.
        let Some(flap) = net.faces.iter().find(|face| face.flat.contains(at)) else { continue };
        let layers = net.faces.iter().filter(|face| face.covers(flap.folded(at))).count();
        assert!(layers >= 2, "glue in the air at {at:?} of page {}", net.page);
        flaps += 1;
    }
    flaps
}

/// Asserts that `count` cards fit in the box one way or another with a millimetre to spare, and do not rattle.
fn assert_holds(inside: [f64; 3], card: [f64; 2], count: usize, thickness: f64) {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let capacity = orders.map(|order| {
        let [across, along, deep] = order.map(|axis| inside[axis] - 1.0);
        (across / card[0]).floor() * (along / card[1]).floor() * (deep / thickness).floor()
    });
    assert!(capacity.into_iter().any(|cards| cards >= count as f64), "{inside:?} is too small");
    let needed = (card[0] + 2.0) * (card[1] + 2.0) * (thickness * count as f64 * 1.15 + 5.0).max(8.1);
    assert!(inside.iter().product::<f64>() < needed, "the cards rattle in {inside:?}");
}

/// Asserts that `box.pdf` makes a tuck box, or a tray with a lid, for these cards. Returns the number of nets and
/// the number of pages.
fn assert_folds_round_the_cards(
    sandbox: &Sandbox,
    card: [f64; 2],
    count: usize,
    thickness: f64,
) -> (usize, usize) {
    let pdf = sandbox.pdf("box.pdf");
    let nets = folding::nets(sandbox.read("output/box.pdf"));
    let folded: Vec<Folded> = nets.iter().map(measure).collect();
    let glued: Vec<usize> = nets.iter().map(|net| assert_glue_meets_paper(&pdf, net)).collect();
    assert_holds(folded[0].sides, card, count, thickness);
    match folded.as_slice() {
        [tuck] => assert!(tuck.open_depths.is_empty() && glued == [2]),
        [tray, lid] => {
            let floor = |half: &Folded| {
                assert_eq!(half.open_depths.len(), 1);
                let mut sides = half.sides.to_vec();
                sides.remove(sides.iter().position(|side| *side == half.open_depths[0]).unwrap());
                sides
            };
            assert!(floor(lid).iter().zip(floor(tray)).all(|(lid, tray)| (1.0..2.0).contains(&(lid - tray))));
            assert!(lid.open_depths[0] <= tray.open_depths[0] + 0.05);
        }
        _ => panic!("{} nets", nets.len()),
    }
    for page in 1..=pdf.page_count() {
        let [x, y, width, height] = pdf.render(page, 50.8).ink_bounds().unwrap();
        let paper = pdf.size(page);
        assert!(
            x.min(y) >= 7.0 && x + width < paper[0] - 6.5 && y + height < paper[1] - 6.5,
            "ink in the margin"
        );
    }
    (nets.len(), pdf.page_count())
}

#[test]
fn the_box_folds_shut_round_the_cards() {
    for (flags, card, count, thickness, nets_and_pages) in [
        ("", [45.0, 45.0], 54, 0.32, (1, 1)),
        ("--card-size poker --paper letter --ink-saver", [63.5, 88.9], 54, 0.32, (1, 1)),
        ("--kit large --method glue", [45.0, 45.0], 108, 0.6, (2, 2)),
        ("--kit large --method glue --paper a3", [45.0, 45.0], 108, 0.6, (2, 1)),
        ("--kit nine --card-size poker --stock-thickness 0.6", [63.5, 88.9], 108, 0.6, (2, 2)),
    ] {
        let sandbox = Sandbox::built(&format!("box --format pdf {flags}"));
        assert_eq!(assert_folds_round_the_cards(&sandbox, card, count, thickness), nets_and_pages, "{flags}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_box_folds_shut_or_is_refused_for_its_size(
        card in [30..100u8, 30..100u8],
        thickness in 0.1..1.0f64,
        (kit, count) in prop::sample::select(&[("small", 54), ("nine", 108)][..]),
        paper in prop::sample::select(&["a4", "letter", "a3", "150x210"][..]),
    ) {
        let sandbox = Sandbox::new();
        let [width, height] = card;
        let flags = format!("--kit {kit} --card-size {width}x{height} --stock-thickness {thickness} --paper {paper}");
        let run = sandbox.run(&format!("build box --format pdf {flags}"));
        if run.status == 0 {
            assert_folds_round_the_cards(&sandbox, card.map(f64::from), count, thickness);
        } else {
            prop_assert!(paper != "a3" && run.stderr.contains("unfolds to"), "{}", run.stderr);
        }
    }
}

#[test]
fn the_ground_runs_past_every_cut() {
    let sandbox = Sandbox::built("box --format pdf");
    let page = sandbox.pdf("box.pdf").render(1, 127.0);
    for corner in &folding::nets(sandbox.read("output/box.pdf"))[0].outline {
        // Eight points, 1.5 mm from the corner.
        let disc = (0..8).map(|step| *corner + kurbo::Vec2::from_angle(f64::from(step) * 0.785) * 1.5);
        let white = disc.filter(|point| page.color_at(point.x, point.y) == [255; 3]).count();
        // Inside the corner of a glue flap there is bare paper.
        assert!(white <= 1, "bare paper round {corner:?}");
    }
}

#[test]
fn a_box_too_large_for_the_paper_is_refused_with_a_paper_that_works() {
    let sandbox = Sandbox::new();
    let build = "build box --format pdf --kit large --card-size poker --stock-thickness 1.5";
    let refusal = sandbox.run(build).expect(2).stderr;
    assert!(refusal.contains("108 cards") && refusal.contains("--paper a3"), "{refusal}");
    sandbox.run(&format!("{build} --paper a3")).expect(0);
}

#[test]
fn the_russian_box_has_no_english() {
    let sandbox = Sandbox::built("box --format pdf --lang ru");
    let text = sandbox.pdf("box.pdf").text(1).replace("box:1", "").replace("64g.ru", "");
    assert!(text.contains("КЛЕЙ") && !text.contains(|c: char| c.is_ascii_alphabetic()), "{text}");
}
