//! Tests `trikit calibrate`, from the written sheet through a simulated printer to the cards.

mod paper;
mod reader;

use std::fs::File;

use kurbo::{Point, Rect, Vec2};
use proptest::prelude::*;
use proptest::sample::select;

use self::paper::{Mark, Printer, print};
use self::reader::Sheet;
use crate::support::{Run, Sandbox, assert_says, seeded};

const PERFECT: Printer =
    Printer { flips_long: true, offset: Vec2::ZERO, degrees: 0.0, scale: Vec2::new(1.0, 1.0) };

/// Prints the sheet, reads it, and saves the readings.
fn calibrate(sandbox: &Sandbox, printer: &Printer, args: &str) -> Sheet {
    sandbox.run(&format!("calibrate {args}")).expect(0);
    let sheet = Sheet::printed(sandbox, printer);
    let flip = sheet.flip();
    let scales = sheet.scales().join(",");
    let [across, down] = sheet.rulers();
    let save = format!(
        "calibrate {args} --save printer.toml --flip {flip} --scales {scales} --rulers {across},{down}"
    );
    assert_eq!(sandbox.run(&save).expect(0).stderr, "");
    sheet
}

/// Builds and prints the cards, and returns how far the worst back lands from its front, in millimetres.
fn worst_drift(sandbox: &Sandbox, printer: &Printer, args: &str) -> f64 {
    sandbox.run(&format!("build cards --format pdf {args}")).expect(0);
    let manifest = sandbox.json("output/manifest.json");
    let listed_pages = manifest["files"][0]["pages"].as_array().unwrap();
    let paper = serde_json::from_value(listed_pages[0]["size_mm"].clone()).unwrap();
    let pages = print(sandbox.read("output/cards.pdf"), printer, paper);
    let mut worst = 0.0_f64;
    let mut cards = 0;
    for (sides, listed_front) in pages.chunks(2).zip(listed_pages.iter().step_by(2)) {
        let front = dark_shapes(&sides[0]);
        let back = dark_shapes(&sides[1]);
        for card in listed_front["items"].as_array().unwrap() {
            let [x, y, width, height]: [f64; 4] = serde_json::from_value(card["box_mm"].clone()).unwrap();
            let card =
                printer.placing(false, paper).transform_rect_bbox(Rect::new(x, y, x + width, y + height));
            worst = worst.max(card_drift(card, &front, &back));
            cards += 1;
        }
    }
    assert_eq!(cards, 54);
    worst
}

/// A dark, filled outline. Outlines with the same number of points are taken to be the same drawing.
struct Shape {
    points: usize,
    centre: Point,
}

fn dark_shapes(side: &[Mark]) -> Vec<Shape> {
    let marks = side.iter().filter(|mark| mark.is_dark_fill());
    marks.map(|mark| Shape { points: mark.points.len(), centre: mark.centre() }).collect()
}

/// Measures a card's drift by the arrow and the dots, which both of its sides have in the same place. It is
/// infinite if fewer than two of them have a twin nearby.
fn card_drift(card: Rect, front: &[Shape], back: &[Shape]) -> f64 {
    let mut drifts = Vec::new();
    for shape in front.iter().filter(|shape| card.contains(shape.centre)) {
        let twins = back.iter().filter(|other| other.points == shape.points);
        let nearest = twins.map(|twin| twin.centre.distance(shape.centre)).fold(f64::INFINITY, f64::min);
        if nearest < 4.0 {
            drifts.push(nearest);
        }
    }
    if drifts.len() < 2 { f64::INFINITY } else { drifts.into_iter().fold(0.0, f64::max) }
}

/// Printers that print up to `longest` times as long as they should.
fn printers(longest: f64) -> impl Strategy<Value = Printer> {
    let pair = |range: std::ops::Range<f64>| (range.clone(), range).prop_map(Vec2::from);
    (any::<bool>(), pair(-5.0..5.0), -0.4..0.4, pair(0.994..longest))
        .prop_map(|(flips_long, offset, degrees, scale)| Printer { flips_long, offset, degrees, scale })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_readings_of_a_printed_sheet_bring_every_back_within_three_tenths_of_a_millimetre(
        printer in printers(1.004),
        paper in select(vec!["a4", "a4 --margin 5,5,12.7,5", "letter", "a3", "a5"]),
        language in select(vec!["en", "ru"]),
    ) {
        let sandbox = Sandbox::new();
        calibrate(&sandbox, &printer, &format!("--paper {paper} --lang {language}"));
        let drift = worst_drift(&sandbox, &printer, &format!("--paper {paper} --printer printer.toml"));
        prop_assert!(drift < 0.3, "{drift} mm");
    }

    #[test]
    fn scales_that_are_each_misread_by_one_line_are_accepted(
        printer in printers(1.006),
        paper in select(vec!["a4", "a4 --margin 5,5,12.7,5", "letter", "a3", "a5"]),
    ) {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("calibrate --paper {paper}")).expect(0);
        let read = Sheet::printed(&sandbox, &printer).scales();
        // Each bit says which way one scale is misread.
        for ways in 0..16 {
            let scales = [0, 1, 2, 3].map(|edge| one_line_off(&read[edge], ways >> edge & 1 == 1)).join(",");
            let save = format!("calibrate --paper {paper} --save p.toml --flip long --scales {scales}");
            prop_assert_eq!(sandbox.run(&save).expect(0).stderr, "");
        }
    }
}

/// The reading with the number of the next line, or of the one before. Lines 1 and 17 mean the same.
fn one_line_off(reading: &str, is_next: bool) -> String {
    let (letter, number) = reading.split_at(1);
    let number: i32 = number.parse().unwrap();
    let number = if is_next { number + 1 } else { number - 1 };
    format!("{letter}{}", (number - 1).rem_euclid(16) + 1)
}

#[test]
fn an_uncalibrated_printer_misses_and_a_perfect_one_reads_d9() {
    let sandbox = Sandbox::new();
    let drifting = Printer { offset: Vec2::new(0.6, 0.8), ..PERFECT };
    assert!((worst_drift(&sandbox, &drifting, "") - 1.0).abs() < 0.02);
    for flips_long in [true, false] {
        assert_eq!(calibrate(&sandbox, &Printer { flips_long, ..PERFECT }, "").scales(), ["D9"; 4]);
    }
}

#[test]
fn a_corrected_sheet_refines_the_old_readings() {
    for flips_long in [true, false] {
        let sandbox = Sandbox::new();
        let printer =
            Printer { flips_long, offset: Vec2::new(3.1, 2.2), degrees: 0.3, scale: Vec2::new(1.0, 0.99) };
        calibrate(&sandbox, &printer, "");
        let aged = Printer { offset: Vec2::new(2.0, 0.9), degrees: -0.1, ..printer };
        assert!(worst_drift(&sandbox, &aged, "--printer printer.toml") > 1.0);
        assert_eq!(calibrate(&sandbox, &aged, "--printer printer.toml").rulers(), [150.0, 200.0]);
        assert!(worst_drift(&sandbox, &aged, "--printer printer.toml") < 0.3);
    }
}

#[test]
fn the_sheet_keeps_out_of_the_margins_and_shows_wider_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", "offset = [6, -6]\nrotation = 1\nscale = 0.97\nmargins = [4, 9, 6.35, 5]");
    sandbox.run("calibrate --printer printer.toml --lang ru --method manual-duplex").expect(0);
    let pdf = sandbox.pdf("calibration.pdf");
    for page in [1, 2] {
        let [x, y, width, height] = pdf.render(page, 127.0).ink_bounds().unwrap();
        assert!(x > 4.9 && y > 3.9 && x + width < 201.1 && y + height < 290.85, "page {page}");
    }
    let sheet = Sheet::printed(&sandbox, &PERFECT);
    assert_eq!([sheet.bottom_edge(3.0), sheet.bottom_edge(12.7)], ["6,35", "13"]);
}

#[test]
fn every_step_is_on_the_sheet_on_any_paper_in_both_languages() {
    for paper in ["a5", "5.5x8.5in", "letter", "legal", "a2", "150x600", "a4 --margin 25"] {
        for (language, last_step) in [("en", "Type it in"), ("ru", "Введите показания")] {
            let sandbox = Sandbox::new();
            let run =
                sandbox.run(&format!("calibrate --paper {paper} --lang {language} --method manual-duplex"));
            let command = run.expect(0).stdout.lines().last().unwrap().trim().to_owned();
            let pdf = sandbox.pdf("calibration.pdf");
            let text = (pdf.text(1) + &pdf.text(2)).replace('\n', " ");
            assert!(text.contains(last_step) && text.contains(&command), "{paper}: {text}");
        }
    }
}

fn answer(sandbox: &Sandbox, args: &str, answers: &str) -> Run {
    sandbox.write("answers", answers);
    Run::of(sandbox.command(args.split(' ')).stdin(File::open(sandbox.path("answers")).unwrap()))
}

#[test]
fn prompts_give_the_same_file_as_flags_and_ask_again_after_a_slip() {
    let sandbox = Sandbox::new();
    let flags = "--came-out down --went-in up --flip short --scales E2,D11,E3,D12 --rulers 150,199.5 --edges 7,7,13,7";
    sandbox.run(&format!("calibrate --method manual-duplex --save flags.toml {flags}")).expect(0);
    let answers = "Down\r\nu\nsideways\nshort\ne 2\nD11\nZ3\nЕ3\n12d\n\n15\n199,5\n\n\n13\n\n";
    let run = answer(&sandbox, "calibrate --method manual-duplex --save prompts.toml", answers).expect(0);
    assert_eq!(run.stderr.matches("warning").count(), 3, "{}", run.stderr);
    assert_eq!(sandbox.read("prompts.toml"), sandbox.read("flags.toml"));

    answer(&sandbox, "calibrate --save unfinished.toml", "long\nD9\n").expect(2);
    assert!(!sandbox.path("unfinished.toml").exists());
}

#[test]
fn the_saved_order_is_the_one_in_which_a_reloaded_stack_feeds() {
    for (came_out, went_in) in [("up", "up"), ("up", "down"), ("down", "up"), ("down", "down")] {
        // The stack is listed from the bottom up. Each sheet lands on the one before, and the printer takes
        // the top one first.
        let mut stack = [1, 2, 3];
        if came_out != went_in {
            stack.reverse();
        }
        let order = if stack.last() == Some(&1) { "same" } else { "reversed" };
        let sandbox = Sandbox::new();
        sandbox.run(&format!("calibrate --save p.toml --came-out {came_out} --went-in {went_in}")).expect(0);
        assert!(String::from_utf8(sandbox.read("p.toml")).unwrap().contains(&format!("order = \"{order}\"")));
    }
}

#[test]
fn readings_that_cannot_be_right_are_refused_and_nothing_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", "title = 'Mine'");
    for (args, cause) in [
        ("--save p.toml --scales D9,D9,D9,D9", "--flip"),
        ("--save p.toml --flip long --scales D9,D9,D9", "four scales"),
        ("--save p.toml --flip long --scales D9,D9,D9,D1", "disagree"),
        ("--save p.toml --rulers 15,20", "near 150 mm"),
        ("--save p.toml --edges 7,7,60,7", "between 0 and 50"),
        ("--save kit.toml --rulers 150,200", "left alone"),
        ("--printer kit.toml", "unknown key"),
        ("--paper a6", "larger paper"),
        ("--method shop", "your own printer"),
    ] {
        let stderr = sandbox.run(&format!("calibrate {args}")).expect(2).stderr;
        assert!(stderr.contains(cause), "{args}: {stderr}");
    }
    assert!(!sandbox.path("p.toml").exists() && sandbox.read("kit.toml") == b"title = 'Mine'");
}

#[test]
fn scales_that_disagree_are_refused_with_the_likeliest_slip_first() {
    let sandbox = Sandbox::new();
    for (scales, suspects) in [
        ("D9,F9,D9,D9", "the right one (F9) is probably misread, or else the left one (D9)\n"),
        ("D9,D9,F9,D9", "the bottom one (F9) is probably misread, or else the top one (D9)\n"),
        ("E2,D11,E3,E12", "the left one (E12) is probably misread, or else the right one (D11)\n"),
        // So small a slip could be on any scale.
        ("C2,D8,D11,D9", "the top one (C2) is probably misread, or else the bottom one (D11) or the "),
    ] {
        for paper in ["a4", "letter", "a3"] {
            let run = sandbox
                .run(&format!("calibrate --save p.toml --flip long --paper {paper} --scales {scales}"));
            assert_says(&run.expect(2).stderr, suspects);
            assert!(!sandbox.path("p.toml").exists());
        }
    }
}

#[test]
fn the_interview_asks_again_for_scales_that_disagree_and_keeps_the_other_answers() {
    let sandbox = Sandbox::new();
    let flags = "--flip short --scales E2,D11,E3,D12 --rulers 150,199.5 --edges 7,7,7,7";
    sandbox.run(&format!("calibrate --save flags.toml {flags}")).expect(0);
    let misread = "short\nE2\nD11\nE3\nE12\n";
    let answers = format!("{misread}\n\n\nD12\n150\n199.5\n\n\n\n\n");
    let run = answer(&sandbox, "calibrate --save prompts.toml", &answers).expect(0);
    assert_says(&run.stderr, "the left one (E12) is probably misread");
    assert_says(&run.stderr, "The top scale again (Enter for E2)");
    assert_eq!(sandbox.read("prompts.toml"), sandbox.read("flags.toml"));

    answer(&sandbox, "calibrate --save insisted.toml", &format!("{misread}{}", "\n".repeat(40))).expect(2);
    assert!(!sandbox.path("insisted.toml").exists());
}

#[test]
fn the_sheet_gives_two_readings_for_a_bar_between_boxes_and_both_save_the_same() {
    let sandbox = Sandbox::new();
    for (language, readings) in [("en", "D4 or E4"), ("ru", "D4 или E4")] {
        sandbox.run(&format!("calibrate --lang {language}")).expect(0);
        assert_says(&sandbox.pdf("calibration.pdf").text(1), readings);
    }
    for reading in ["D4", "E4"] {
        sandbox
            .run(&format!("calibrate --save {reading}.toml --flip long --scales {reading},D9,{reading},D9"))
            .expect(0);
        assert_says(&sandbox.read_text(&format!("{reading}.toml")), "offset = [1.25, 0.0]");
    }
}
