//! Tests what lies round the cards on a sheet: bleed, cut marks, targets, rulers and empty margins.

use kurbo::{Point, Rect, Vec2};

use super::reading::{Shape, front_boxes, numbers, rect, shapes, turning_over};
use crate::support::Sandbox;

const WHITE: [u8; 3] = [255; 3];

fn corners(rect: Rect) -> [Point; 4] {
    [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)].map(Point::from)
}

/// The lines of those shapes that are made only of separate straight strokes. Each is a box with no thickness.
fn strokes(shapes: &[Shape], dashed: bool) -> Vec<Rect> {
    let straight =
        shapes.iter().filter(|it| !it.filled && it.dashed == dashed && it.points.len() == 2 * it.subpaths);
    straight
        .flat_map(|shape| shape.points.chunks(2).map(|ends| Rect::from_points(ends[0], ends[1])))
        .collect()
}

#[test]
fn no_page_has_ink_in_its_margins() {
    let builds = [
        ("kit.pdf", "--margin 5,8,13,6 --flip short"),
        ("cards.pdf", "cards --card-size 49 --decks 1 --cut-marks ticks"),
        ("cards.pdf", "cards --method glue --card-size 49 --kit nine"),
        ("cards.pdf", "cards --method fold --paper letter --card-size poker --lang ru"),
        ("cards.pdf", "cards --back-offset 30.5,-6.5"),
        ("field.pdf", "field --paper legal --margin 4,9,4,6"),
    ];
    for (name, args) in builds {
        let sandbox = Sandbox::built(&format!("--format pdf {args}"));
        let name = if args.contains("--decks") { "cards-reprint.pdf" } else { name };
        let pdf = sandbox.pdf(name);
        let [top, right, bottom, left] = numbers(&sandbox.manifest_entry(name)["settings"]["margins"]);
        let most_pages = if name == "kit.pdf" { 99 } else { 4 };
        for page in 1..=pdf.page_count().min(most_pages) {
            let [width, height] = pdf.size(page);
            // The renderer widens a thin line to a whole pixel, which is a quarter of a millimetre.
            let printable = Rect::new(left, top, width - right, height - bottom).inflate(0.3, 0.3);
            let ink = pdf.render(page, 101.6).ink_bounds().map(rect);
            assert!(
                ink.is_none_or(|ink| printable.contains_rect(ink)),
                "{args}: page {page} has ink in {ink:?}"
            );
        }
    }
}

#[test]
fn backs_bleed_past_the_outer_cuts_and_show_no_seam_or_cut_line() {
    let sandbox = Sandbox::built("cards --format pdf");
    let pdf = sandbox.pdf("cards.pdf");
    assert_eq!(strokes(&shapes(&pdf, 2), true), []);
    // At this resolution the cuts fall within pixels, where a seam would show as a light line.
    let picture = pdf.render(2, 90.0);
    let blue = |x: f64, y: f64| picture.color_at(x, y)[2];
    let lightest = (0..400).map(|step| blue(38.0 + f64::from(step) / 10.0, 14.5)).max().unwrap();
    for step in 0..1400 {
        let x = 35.0 + f64::from(step) / 10.0;
        assert!([11.0, 14.5, 285.8].iter().all(|y| blue(x, *y) <= lightest + 4), "a light pixel at x = {x}");
    }
    assert!(lightest < 230 && picture.color_at(34.0, 100.0) == WHITE);
}

#[test]
fn outer_bleed_shrinks_before_a_card_is_dropped() {
    let sandbox = Sandbox::built("cards --format pdf --card-size 47");
    let pdf = sandbox.pdf("cards.pdf");
    assert_eq!(pdf.page_count(), 6);
    let tight = Sandbox::built("cards --format pdf --card-size 48.5 --kit large");
    assert_eq!(front_boxes(&tight.manifest_entry("cards.pdf"), 1).len(), 18);
    let ink = rect(tight.pdf("cards.pdf").render(2, 101.6).ink_bounds().unwrap());
    assert_eq!((ink.x0, ink.x1), (7.0, 203.0));
}

#[test]
fn cut_marks_reach_every_corner_of_every_card() {
    for (args, dashed) in
        [("--paper letter", true), ("--gap 3 --card-size 40x60", true), ("--cut-marks ticks", false)]
    {
        let sandbox = Sandbox::built(&format!("cards --format pdf {args}"));
        let all = shapes(&sandbox.pdf("cards.pdf"), 1);
        let lines = strokes(&all, dashed);
        assert_eq!(strokes(&all, true).is_empty(), !dashed);
        for corner in front_boxes(&sandbox.manifest_entry("cards.pdf"), 1).into_iter().flat_map(corners) {
            let through: Vec<_> =
                lines.iter().filter(|line| line.inflate(0.1, 0.1).contains(corner)).collect();
            assert!(through.iter().any(|line| line.width() > 1.0));
            assert!(through.iter().any(|line| line.height() > 1.0));
        }
    }
}

#[test]
fn glued_sheets_have_the_same_targets_on_both_sides_and_a_key_that_fits_one_way() {
    for flip in ["long", "short"] {
        let sandbox =
            Sandbox::built(&format!("cards --format pdf --method glue --paper letter --flip {flip}"));
        let pdf = sandbox.pdf("cards.pdf");
        let block = front_boxes(&sandbox.manifest_entry("cards.pdf"), 1)
            .into_iter()
            .reduce(|a, b| a.union(b))
            .unwrap();
        let turn_over = turning_over(pdf.size(1), flip);
        let keys = [(1, kurbo::Affine::IDENTITY), (2, turn_over)].map(|(page, side)| {
            let all = shapes(&pdf, page);
            let outline = side.transform_rect_bbox(block);
            let is_outline = |shape: &Shape| {
                shape.dashed
                    && outline.inflate(0.1, 0.1).contains_rect(shape.bounds)
                    && shape.bounds.contains_rect(outline)
            };
            assert!(all.iter().any(is_outline));
            for corner in corners(outline) {
                let is_arm = |line: &Rect| {
                    line.inflate(0.05, 0.05).contains(corner) && !outline.contains(line.center())
                };
                assert!(strokes(&all, false).into_iter().filter(is_arm).count() >= 2, "{corner:?}");
            }
            let is_key = |shape: &&Shape| {
                shape.filled
                    && shape.bounds.width() < 0.5
                    && !outline.contains(shape.bounds.center())
                    && shape.color == [0]
            };
            side * all.iter().rfind(is_key).unwrap().bounds.center()
        });
        assert!(keys[0].distance(keys[1]) < 0.05);
        // The key lies far from both axes, so a sheet that is turned the wrong way cannot match it.
        assert!((keys[0].x - block.center().x).abs() > 50.0 && (keys[0].y - block.center().y).abs() > 50.0);
    }
}

#[test]
fn every_sheet_that_is_cut_has_a_true_ruler_on_both_axes() {
    let builds = [
        ("cards", "", 2),
        ("cards", "--card-size 49", 2),
        ("cards", "--method glue", 1),
        ("cards", "--method fold", 1),
        ("field", "", 1),
        ("field", "--paper a3", 1),
    ];
    for (piece, args, page_step) in builds {
        let pdf = Sandbox::built(&format!("{piece} --format pdf {args}")).pdf(&format!("{piece}.pdf"));
        for page in (1..=pdf.page_count()).step_by(page_step) {
            let ticks =
                strokes(&shapes(&pdf, page), false).into_iter().filter(|it| it.size().max_side() < 2.4);
            let ends: Vec<Point> = ticks.flat_map(corners).collect();
            for step in [Vec2::new(10.0, 0.0), Vec2::new(0.0, 10.0)] {
                let has_tick = |at: Point| ends.iter().any(|end| end.distance(at) < 0.01);
                let starts_ruler = |start: &Point| (1..=10).all(|n| has_tick(*start + step * f64::from(n)));
                assert!(ends.iter().any(starts_ruler), "{piece} {args}: page {page}, along {step:?}");
            }
        }
    }
}

#[test]
fn no_mark_is_a_stray_dot() {
    for (piece, args) in [
        ("cards", "--cutter silhouette --paper letter --card-size poker"),
        ("cards", "--cutter silhouette-4 --paper letter --card-size poker --cut-marks ticks"),
        ("cards", "--card-size 48 --kit large"),
        ("cards", "--card-size 48 --method fold"),
        ("cards", "--card-size 48 --method glue"),
        ("field", "--margin 8"),
    ] {
        let pdf = Sandbox::built(&format!("{piece} --format pdf {args}")).pdf(&format!("{piece}.pdf"));
        let mut inked = shapes(&pdf, 1);
        inked.retain(|shape| shape.color.iter().any(|level| *level < 255));
        let (short, mut long): (Vec<Rect>, Vec<Rect>) =
            strokes(&inked, false).into_iter().partition(|line| line.size().max_side() < 1.1);
        long.extend(strokes(&inked, true));
        assert!(!short.is_empty(), "{args}");
        for tick in short {
            assert!(long.iter().any(|line| line.inflate(0.1, 0.1).overlaps(tick)), "{args}: {tick:?}");
        }
    }
}

#[test]
fn a_slim_ruler_keeps_half_a_millimetre_from_the_cards_that_a_machine_cuts() {
    let sandbox = Sandbox::built("cards --format pdf --cutter silhouette --paper letter --card-size poker");
    let page = sandbox.pdf("cards.pdf").render(1, 254.0);
    let card = *front_boxes(&sandbox.manifest_entry("cards.pdf"), 1).last().unwrap();
    let beside = rect(page.crop([card.x1 - 1.0, card.y0, 5.0, card.height()]).ink_bounds().unwrap());
    // The crop starts a millimetre inside the card.
    assert!(beside.x0 > 1.45, "{beside:?}");
}

#[test]
fn no_ruler_lies_on_a_back_even_where_the_cards_fill_the_sheet() {
    for (args, page) in [("--method glue --card-size 49", 2), ("--method fold --card-size 48", 1)] {
        let sandbox = Sandbox::built(&format!("cards --format pdf {args}"));
        let ticks = strokes(&shapes(&sandbox.pdf("cards.pdf"), page), false);
        for front in front_boxes(&sandbox.manifest_entry("cards.pdf"), 1) {
            let back = turning_over([210.0, 297.0], "long").transform_rect_bbox(front);
            let near_its_edge =
                |at: Point| back.inflate(-0.2, -0.2).contains(at) && !back.inflate(-1.0, -1.0).contains(at);
            assert!(!ticks.iter().any(|tick| near_its_edge(tick.center())), "{args}: {back:?}");
        }
    }
}

#[test]
fn own_back_art_gets_a_gap_and_a_warning_if_it_is_coarse() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", super::files::kit_file("[art]\nback = 'back.png'"));
    // A card with its bleed is 51 mm wide, which takes 402 pixels at 200 dpi.
    for (pixels, coarse) in [(401, true), (402, false)] {
        image::RgbImage::from_pixel(pixels, pixels, [20, 90, 160].into())
            .save(sandbox.path("back.png"))
            .unwrap();
        let run = sandbox.run("build cards --format pdf --kit kit.toml").expect(0);
        assert_eq!(run.stderr.contains("needs 402 × 402 pixels"), coarse, "{}", run.stderr);
    }
    let cards = front_boxes(&sandbox.manifest_entry("cards.pdf"), 1);
    assert_eq!((cards.len(), cards[1].x0 - cards[0].x1), (18, 4.0));
    let between =
        sandbox.pdf("cards.pdf").render(2, 50.8).color_at(210.0 - cards[0].x1 - 2.0, cards[0].y0 + 5.0);
    assert!(between.iter().zip([20, 90, 160]).all(|(found, level)| found.abs_diff(level) < 3));
}
