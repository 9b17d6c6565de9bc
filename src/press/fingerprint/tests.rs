//! Tests that fingerprints never change, find a drawing anywhere, and notice marks that have moved.

use kurbo::{Circle, Shape, Vec2};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::checksum::{crc32, picture_checksum};
use crate::geometry::{Transform, Turn};

const INK: Paint = Paint::Rgb([10, 20, 30]);

/// A dot at each centre, moved by what `placing` gives for its number.
fn dots(centres: &[(f64, f64)], placing: impl Fn(usize) -> Transform) -> Trace {
    let mut drawing = Drawing::new(EVERYWHERE);
    for (index, centre) in centres.iter().enumerate() {
        drawing.fill(Circle::new(*centre, 2.0).to_path(0.1).elements(), placing(index), INK, false);
    }
    drawing.face_trace(0..centres.len()).0
}

fn unmoved(centres: &[(f64, f64)]) -> Fingerprint {
    Fingerprint::of(&dots(centres, |_| Transform::IDENTITY))
}

fn centres() -> impl Strategy<Value = Vec<(f64, f64)>> {
    let on_a_page = prop::collection::vec((0.0..400.0, 0.0..600.0), 2..300);
    prop_oneof![9 => on_a_page, 1 => prop::collection::vec((0.0..12_000.0, 0.0..2000.0), 1500)]
}

/// Manifests hold fingerprints, so the way that they are taken must never change.
#[test]
fn a_fingerprint_is_what_it_always_was() {
    let mut drawing = Drawing::new(EVERYWHERE);
    let at = Transform::translate((5.0, 7.0));
    let square = Area::new(0.0, 0.0, 9.0, 4.0).to_path(0.1);
    let triangle = kurbo::BezPath::from_svg("M0 0L8 1L3 6Z").unwrap();
    let pen = LineStyle {
        width: 0.5,
        cap: kurbo::Cap::Round,
        join: kurbo::Join::Miter,
        dashes: &[2.0, 1.0],
        phase: 0.5,
    };
    drawing.fill(square.elements(), at, INK, false);
    drawing.begin_clip(triangle.elements(), at, false);
    drawing.stroke(triangle.elements(), at, Paint::Cmyk([0, 5, 9, 100]), &pen);
    drawing.end_clip();
    drawing.glyph(
        GlyphId { font: crc32([&b"font"[..]]), number: 7 },
        at,
        crate::geometry::Mm(1.0),
        INK,
        || None,
    );
    drawing.picture(picture_checksum(3, b"DeviceRGB", 1, Some(2)), at);
    let json = serde_json::to_string(&Fingerprint::of(&drawing.trace_around(&[]))).unwrap();
    assert_eq!(
        json,
        [
            r#"{"marks":4,"facts":"43d9f248c4fb70c0","sums":[[33000,25000,-4099,2800,-4490,-6229],"#,
            r#"[25000,48000,975,-9684,-8222,11620],[18500,27500,4382,8082,-1266,-1907],"#,
            r#"[17000,23000,2013,1800,-928,-2565]]}"#,
        ]
        .concat()
    );
}

proptest! {
    #![proptest_config(Config {
        cases: 300, rng_seed: RngSeed::Fixed(2006), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn a_drawing_is_found_wherever_it_lies(
        centres in centres(), x in -500.0..500.0, y in -500.0..500.0, turn: Index,
    ) {
        let turn = turn.get(&Turn::ALL).transform();
        let placing = turn.then_translate(Vec2::new(x, y));
        let meant = unmoved(&centres);
        let found = meant.find_in(&dots(&centres, |_| placing), turn).unwrap();
        prop_assert!(found.is_only_shifted);
        prop_assert!((found.transform.translation() - placing.translation()).hypot() < 0.001);
    }

    #[test]
    fn any_run_of_marks_that_moves_past_the_tolerance_is_noticed(
        centres in centres(), ends: [Index; 2], angle in 0.0..6.3,
    ) {
        let [first, last] = ends.map(|end| end.index(centres.len()));
        let step = Transform::translate(Vec2::from_angle(angle) * (TOLERANCE + 0.001));
        let is_moved = |index| (first.min(last)..=first.max(last)).contains(&index);
        let moved = dots(&centres, |index| if is_moved(index) { step } else { Transform::IDENTITY });
        let found = unmoved(&centres).find_in(&moved, Transform::IDENTITY);
        let is_shifted = |found: Match| found.transform.translation().hypot() > TOLERANCE;
        prop_assert!(found.is_none_or(|found| !found.is_only_shifted || is_shifted(found)));
    }

    #[test]
    fn two_marks_that_move_apart_are_noticed(centres in centres(), pair: [Index; 2], angle in 0.0..6.3) {
        let pair = pair.map(|one| one.index(centres.len()));
        let step = Vec2::from_angle(angle) * (TOLERANCE + 0.001);
        let way = |index| if index == pair[0] { 1.0 } else if index == pair[1] { -1.0 } else { 0.0 };
        let moved = dots(&centres, |index| Transform::translate(step * way(index)));
        let found = unmoved(&centres).find_in(&moved, Transform::IDENTITY);
        prop_assert!(found.is_none_or(|found| !found.is_only_shifted));
    }
}
