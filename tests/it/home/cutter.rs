//! Tests the files for cutting machines: the cut paths must match the printed cards, and the registration marks
//! must measure what the sheet says.

use std::process::Command;

use kurbo::{BezPath, ParamCurveArclen, Point, Rect, Shape};

use super::reading::{front_boxes, numbers, rect};
use crate::support::pdf::Picture;
use crate::support::{Run, Sandbox};

const POKER: &str = "--kit cards --card-size poker";

/// A sandbox whose folder `cards` holds eleven fronts, each of one dark colour.
fn with_plain_cards() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("cards")).unwrap();
    for card in 0..11 {
        let front = image::RgbImage::from_pixel(500, 700, [card * 10, 40, 90].into());
        front.save(sandbox.path(&format!("cards/card-{card:02}.png"))).unwrap();
    }
    sandbox
}

struct CutFile {
    cuts: Vec<BezPath>,
    scores: Vec<BezPath>,
}

/// Reads an SVG file in `output/cut`. A score is told from a cut by its stroke, which has no red.
fn cut_file(sandbox: &Sandbox, name: &str) -> CutFile {
    let text = sandbox.read_text(&format!("output/cut/{name}.svg"));
    let drawing = resvg::usvg::roxmltree::Document::parse(&text).unwrap();
    let mut file = CutFile { cuts: Vec::new(), scores: Vec::new() };
    for node in drawing.descendants() {
        let Some(data) = node.attribute("d") else { continue };
        let path = BezPath::from_svg(data).unwrap();
        let stroke = node.ancestors().find_map(|node| node.attribute("stroke")).unwrap();
        if stroke.starts_with("#00") {
            file.scores.push(path);
        } else {
            file.cuts.push(path);
        }
    }
    file
}

fn length(paths: &[BezPath]) -> f64 {
    paths.iter().flat_map(BezPath::segments).map(|segment| segment.arclen(1e-4)).sum()
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], wanted: [f64; N], within: f64) {
    assert!(
        found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= within),
        "{found:?}, not {wanted:?}"
    );
}

/// The box round the ink within `area`, measured from the page's corner.
fn ink_in(page: &Picture, area: [f64; 4]) -> Option<[f64; 4]> {
    page.crop(area).ink_bounds().map(|[x, y, width, height]| [x + area[0], y + area[1], width, height])
}

#[test]
fn an_edge_that_two_cards_share_is_cut_once() {
    // Three cards by six have seven lines across and four down.
    let grid = 7.0 * 135.0 + 4.0 * 270.0;
    assert_near([length(&cut_file(&Sandbox::built("cards"), "cards-01").cuts)], [grid], 0.01);
    let rounded = Sandbox::built("cards --corner 3");
    // Corners of 3 mm leave 39 mm of each 45 mm edge straight, and add one full circle to each of 18 cards.
    let straight = grid * 39.0 / 45.0;
    let corners = 18.0 * std::f64::consts::TAU * 3.0;
    assert_near([length(&cut_file(&rounded, "cards-01").cuts)], [straight + corners], 0.2);
    rounded.run("check output").expect(0);
}

#[test]
fn cards_that_lie_apart_have_a_closed_path_each() {
    let sandbox = Sandbox::built("cards --method manual-duplex --paper legal --gap 1");
    for page in 1..=2 {
        let CutFile { cuts, scores } = cut_file(&sandbox, &format!("cards-0{page}"));
        let cards = front_boxes(&sandbox.manifest_entry("cards-fronts.pdf"), page);
        assert_eq!((cuts.len(), scores.len()), (cards.len(), 0));
        for (cut, card) in cuts.iter().zip(cards) {
            let Rect { x0, y0, x1, y1 } = cut.bounding_box();
            assert_near(
                [x0, y0, x1, y1, cut.area().abs()],
                [card.x0, card.y0, card.x1, card.y1, card.area()],
                0.1,
            );
        }
    }
}

#[test]
fn a_silhouettes_marks_measure_as_the_sheet_says_and_have_clear_paper_round_them() {
    for (flags, inset) in
        [("silhouette", 10.0), ("silhouette-4", 10.0), ("silhouette --margin 5,5,13,5 --method glue", 13.5)]
    {
        let sandbox = Sandbox::built(&format!("guide cards box --format pdf --cutter {flags}"));
        for name in ["cards.pdf", "box.pdf"] {
            let pdf = sandbox.pdf(name);
            let has_square = !flags.contains("-4");
            let page = pdf.render(1, 254.0);
            let text = pdf.text(1).replace('\u{A0}', " ");
            let said =
                text.split_once(&format!("inset {inset} mm, length ")).unwrap_or_else(|| panic!("{text}")).1;
            let arm: f64 = said.split_once(" mm, thickness 1 mm").unwrap().0.parse().unwrap();
            assert!((5.0..=20.0).contains(&arm));
            // Each corner in turn comes to the top left.
            for (turn, is_marked) in [(0, true), (90, true), (180, !has_square), (270, true)] {
                let corner = page.turned(turn);
                let is_square = has_square && turn == 0;
                let side = if is_square { 6.0 } else { arm + 0.5 };
                let found = ink_in(&corner, [0.0, 0.0, inset + side + 1.0, inset + side + 1.0]);
                assert_eq!(found.is_some(), is_marked, "{flags}, {name}, {turn}°");
                let Some(found) = found else { continue };
                assert_near(found, [inset - 0.5, inset - 0.5, side, side], 0.11);
                let inside = ink_in(&corner, [inset + 0.7, inset + 0.7, 4.0, 4.0]);
                assert_eq!(inside.is_some(), is_square);
            }
        }
        let guide = sandbox.pdf("guide.pdf").text(1).replace(['\u{A0}', '\n'], " ");
        assert!(
            guide.contains(&format!("inset {inset} mm")) && guide.contains("Silhouette Studio"),
            "{guide}"
        );
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn the_cuts_of_every_sheet_are_centred_and_backs_have_no_marks() {
    let sandbox = with_plain_cards();
    sandbox.run(&format!("build cards box {POKER} --cutter silhouette")).expect(0);
    for name in ["cards-01", "cards-02", "box-01"] {
        let centre = cut_file(&sandbox, name)
            .cuts
            .iter()
            .map(Shape::bounding_box)
            .reduce(|a, b| a.union(b))
            .unwrap()
            .center();
        // The centre of an A4 sheet.
        assert_near([centre.x, centre.y], [105.0, 148.5], 0.01);
    }
    let backs = Sandbox::built("cards --cutter silhouette-4").pdf("cards.pdf").render(2, 50.8);
    assert_eq!(ink_in(&backs, [0.0, 0.0, 210.0, 16.0]), None);
}

#[test]
fn a_folded_card_is_cut_out_with_its_back_and_scored_between_them() {
    let sandbox = Sandbox::built("cards --method fold --cutter silhouette --corner 2");
    let CutFile { cuts, scores } = cut_file(&sandbox, "cards-01");
    let fronts = front_boxes(&sandbox.manifest_entry("cards.pdf"), 1);
    assert_eq!((cuts.len(), scores.len()), (fronts.len(), fronts.len()));
    // A score runs along a side of 45 mm, less two corners of 2 mm.
    assert_near([length(&scores) / fronts.len() as f64], [41.0], 0.01);
    assert!(
        cuts.iter()
            .zip(fronts)
            .all(|(cut, front)| cut.contains(front.center()) && cut.area().abs() > 1.99 * front.area())
    );
    sandbox.run("check output").expect(0);
    assert_eq!(cut_file(&Sandbox::built("cards --method fold"), "cards-01").scores.len(), 1);
}

#[test]
fn a_cricut_gets_pictures_that_are_clear_between_the_cards_and_the_guide_gives_their_width() {
    let sandbox = with_plain_cards();
    sandbox
        .run(&format!("build {POKER} --cutter cricut --corner 3 --paper letter --format pdf --dpi 254"))
        .expect(0);
    let picture = image::open(sandbox.path("output/cricut/cards-01.png")).unwrap().into_rgba8();
    // A Cricut prints and cuts at most 6.75 × 9.25 in, and there are ten pixels to the millimetre.
    assert!(picture.width() <= 1715 && picture.height() <= 2350);
    let cards = front_boxes(&sandbox.manifest_entry("cards.pdf"), 1);
    let corner = cards.iter().copied().reduce(|a, b| a.union(b)).unwrap().origin();
    let pixel =
        |at: Point| picture.get_pixel(((at.x - corner.x) * 10.0) as u32, ((at.y - corner.y) * 10.0) as u32).0;
    let opaque = picture.pixels().map(|pixel| f64::from(pixel.0[3]) / 255.0).sum::<f64>() / 100.0;
    assert_near([opaque / cards.len() as f64], [cards[0].to_rounded_rect(3.0).area()], 5.0);
    for (card, number) in cards.iter().zip(0..) {
        assert_eq!(pixel(card.center()), [number * 10, 40, 90, 255]);
        // The rounded corner is clear.
        assert_eq!(pixel(card.origin() + (0.3, 0.3))[3], 0);
    }
    let guide = sandbox.pdf("kit.pdf").text(1).replace(['\u{A0}', '\n'], " ");
    assert!(guide.contains(&format!("width: {:.2} in", f64::from(picture.width()) / 254.0)), "{guide}");
    assert_eq!(sandbox.pdf("kit.pdf").page_count(), 1);
    sandbox.run("check output").expect(0);
    sandbox.run(&format!("build {POKER} --format pdf")).expect(0);
    assert!(!sandbox.path("output/cricut").exists());
}

#[test]
fn what_a_machine_cannot_do_is_refused_with_what_it_can() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("build --cutter cricut --method duplex").expect(2).stderr.contains("--method fold"));
    let said = sandbox.run("build --cutter silhouette --gap 0").expect(2).stderr;
    assert!(said.contains("the smallest that works is 1 mm"));
    for cutter in ["silhouette", "cricut"] {
        let said = sandbox.run(&format!("build cards --cutter {cutter} --card-size 195")).expect(2).stderr;
        let largest = said.split_once("the largest that works is ").unwrap().1.trim();
        assert!(said.contains("between the cutter's marks"), "{said}");
        sandbox
            .run(&format!("build cards --cutter {cutter} {largest} --dry-run --format pdf --dpi 9"))
            .expect(0);
    }
}

#[test]
fn check_finds_a_path_that_is_moved_missing_or_doubled() {
    let sandbox = Sandbox::built("cards --cutter silhouette --corner 3 --format pdf");
    let dxf = sandbox.read_text("output/cut/cards-02.dxf");
    let starts: Vec<usize> = dxf.match_indices("  0\r\nPOLYLINE").map(|(at, _)| at).collect();
    let first = &dxf[starts[0]..starts[1]];
    // The x coordinate of the first polyline's first vertex.
    let x = first.split_once("VERTEX").unwrap().1.split("\r\n").nth(4).unwrap();
    let moved = first.replace(&format!("\n{x}\r"), &format!("\n{}\r", x.parse::<f64>().unwrap() + 0.15));
    for (spoiled, cause) in
        [(moved, "on no card's edge"), (String::new(), "is not cut"), (first.repeat(2), "more than once")]
    {
        sandbox.write("output/cut/cards-02.dxf", dxf.replacen(first, &spoiled, 1));
        let said = sandbox.run("check output").expect(1).stdout;
        assert!(said.contains("against page 3 of cards.pdf") && said.contains(cause), "{said}");
    }
}

#[test]
#[ignore = "needs ezdxf"]
fn another_library_reads_the_dxf_and_its_paths_land_on_the_rendered_cards() {
    let sandbox = with_plain_cards();
    sandbox
        .run(&format!("build cards box {POKER} --cutter silhouette --corner 3 --bleed 0 --format pdf"))
        .expect(0);
    let read = |name: &str| {
        // Debian's ezdxf is for the system's own Python.
        let mut command = Command::new("/usr/bin/python3");
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/home/read_dxf.py"));
        let read = Run::of(command.arg(sandbox.path(&format!("output/cut/{name}.dxf")))).expect(0).json();
        // In DXF, `$MEASUREMENT` 1 is metric and `$INSUNITS` 4 is millimetres.
        assert_eq!((&read["errors"], &read["units"]), (&0.into(), &serde_json::json!([1, 4])));
        read["polylines"].as_array().unwrap().clone()
    };
    let outline = |polyline: &serde_json::Value| {
        let points =
            polyline["points"].as_array().unwrap().iter().map(numbers).map(|[x, y]| Point::new(x, 297.0 - y));
        points
            .enumerate()
            .map(|(index, at)| if index == 0 { kurbo::PathEl::MoveTo(at) } else { kurbo::PathEl::LineTo(at) })
            .collect::<BezPath>()
    };
    let mut cards = 0;
    for page in 1..=2 {
        let picture = sandbox.pdf("cards.pdf").render(page, 508.0);
        for polyline in read(&format!("cards-0{page}")) {
            let bulges: Vec<f64> =
                polyline["bulges"].as_array().unwrap().iter().map(|it| it.as_f64().unwrap().abs()).collect();
            // The bulge of a quarter circle is tan(22.5°).
            assert!(polyline["closed"] == true && bulges == [0.41421, 0.0].repeat(4), "{polyline}");
            let path = outline(&polyline);
            let bounds = path.bounding_box();
            let around = [bounds.x0 - 0.5, bounds.y0 - 0.5, bounds.width() + 1.0, bounds.height() + 1.0];
            let printed = rect(ink_in(&picture, around).unwrap());
            assert_near(
                [printed.x0, printed.y0, printed.x1, printed.y1],
                [bounds.x0, bounds.y0, bounds.x1, bounds.y1],
                0.1,
            );
            assert_near([path.area().abs()], [bounds.to_rounded_rect(3.0).area()], 0.2);
            cards += 1;
        }
    }
    assert_eq!(cards, 11);
    let (scores, cuts): (Vec<_>, Vec<_>) =
        read("box-01").into_iter().partition(|polyline| polyline["layer"] == "SCORE");
    let drawn = cut_file(&sandbox, "box-01");
    assert_eq!([cuts.len(), scores.len()], [drawn.cuts.len(), drawn.scores.len()]);
    assert_near([outline(&cuts[0]).area().abs()], [drawn.cuts[0].area().abs()], 2.0);
}
