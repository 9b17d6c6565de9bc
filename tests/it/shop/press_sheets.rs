//! Tests imposed press sheets, by cutting their pictures along their own crop marks as a guillotine would.

use crate::support::Sandbox;
use crate::support::pdf::{Pdf, Picture};

const DPI: f64 = 101.6;
const PIXEL: f64 = 25.4 / DPI;
const BLEED: f64 = 3.0;

/// How far down the sheet the middle of each crop mark in the left margin lies, in millimetres.
fn marks_in_left_margin(sheet: &Picture) -> Vec<f64> {
    let pixels = sheet.pixels.as_rgb8().unwrap();
    let x = (sheet.ink_bounds().unwrap()[0] / PIXEL) as u32 + 1;
    let is_inked = |y: &u32| pixels.get_pixel(x, *y).0[0] < 225;
    let rows: Vec<u32> = (0..pixels.height()).filter(is_inked).collect();
    rows.chunk_by(|a, b| a + 1 == *b)
        .map(|run| f64::from(run[0] + run[run.len() - 1] + 1) / 2.0 * PIXEL)
        .collect()
}

/// Cuts one sheet into pieces, row by row, and returns each piece's front and what lies behind it. `sheet` counts
/// from 0. Only the marks at the foot and the left are used, since the slug is at the head.
pub fn guillotined(
    pdf: &Pdf,
    sheet: usize,
    [width, height]: [f64; 2],
    with_bleed: bool,
) -> Vec<[Picture; 2]> {
    let [front, back] = [1, 2].map(|side| pdf.render(2 * sheet + side, DPI));
    let paper = pdf.size(1);
    // A piece starts at each mark that has another mark one `side` further on.
    let starts = |marks: Vec<f64>, side: f64| -> Vec<f64> {
        marks.iter().copied().filter(|from| marks.iter().any(|to| (to - from - side).abs() < 0.3)).collect()
    };
    let tops = starts(marks_in_left_margin(&front), height);
    let lefts = starts(marks_in_left_margin(&front.turned(90)), width);
    let grown = if with_bleed { BLEED } else { 0.0 };
    let piece = |x: f64, y: f64| {
        [(&front, x), (&back, paper[0] - x - width)]
            .map(|(side, x)| side.crop([x - grown, y - grown, width + 2.0 * grown, height + 2.0 * grown]))
    };
    tops.iter().flat_map(|y| lefts.iter().map(|x| piece(*x, *y))).collect()
}

/// The pieces of all sheets when they are cut as one stack, pile after pile. Blank pieces are left out.
fn piles(pdf: &Pdf, size: [f64; 2], with_bleed: bool) -> Vec<[Picture; 2]> {
    let sheets: Vec<_> =
        (0..pdf.page_count() / 2).map(|sheet| guillotined(pdf, sheet, size, with_bleed)).collect();
    let pieces = (0..sheets[0].len()).flat_map(|place| sheets.iter().map(move |sheet| sheet[place].clone()));
    pieces.filter(|[front, _]| front.ink_bounds().is_some()).collect()
}

#[test]
fn the_guillotine_gives_every_card_whole_and_in_order_with_its_bleed_and_its_own_back() {
    for (flags, size, turn, copies, sheets) in [
        ("--sheet sra3 --copies 2", [45.0, 45.0], 0, 2, 3),
        ("--sheet 12x18in --card-size poker", [88.9, 63.5], 90, 1, 3),
    ] {
        let sandbox = Sandbox::built(&format!("cards --format pdf {flags}"));
        let imposed = sandbox.pdf("cards-sheets.pdf");
        let single = sandbox.pdf("cards.pdf");
        let faces: Vec<_> = (1..=108).map(|page| single.render(page, DPI).thumbnail()).collect();
        let cards = piles(&imposed, size, true);
        assert_eq!((imposed.page_count(), cards.len()), (2 * sheets, 54 * copies), "{flags}");
        for (number, [front, back]) in cards.iter().enumerate() {
            for (side, face) in
                [front.turned(-turn), back.turned(turn)].iter().map(Picture::thumbnail).enumerate()
            {
                let nearest = face.nearest(&faces);
                assert!(
                    *nearest == faces[number % 54 * 2 + side] && face.distance(nearest) < 150,
                    "{flags}: card {number}, side {side}"
                );
            }
        }
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn the_imposed_booklet_folds_into_order_and_its_inner_pages_move_towards_the_spine() {
    let sandbox = Sandbox::built("booklet --sheet sra3 --format pdf");
    let imposed = sandbox.pdf("booklet-sheets.pdf");
    let single = sandbox.pdf("booklet.pdf");
    let mut first_half = Vec::new();
    let mut second_half = Vec::new();
    let halves = |side: &Picture| [0.0, 148.0].map(|left| side.crop([left, 0.0, 148.0, 210.0]));
    for [outside, inside] in piles(&imposed, [296.0, 210.0], false) {
        let [last, first] = halves(&outside);
        let [second, last_but_one] = halves(&inside);
        first_half.extend([first, second]);
        second_half.extend([last, last_but_one]);
    }
    let pages: Vec<_> = (1..=single.page_count())
        .map(|page| single.render(page, DPI).crop([3.0, 3.0, 148.0, 210.0]).thumbnail())
        .collect();
    let bound: Vec<_> = first_half.iter().chain(second_half.iter().rev()).map(Picture::thumbnail).collect();
    assert!(bound.iter().map(|page| page.nearest(&pages)).eq(&pages));
    assert_eq!(imposed.page_count(), 8);

    // Page 13 is on the seventh leaf, which is the lower one of the third sheet, and lies right of the spine.
    let first_letter = single.letters(13)[0].at.x - BLEED;
    let has_it_at = |x: f64| {
        imposed.letters(5).iter().any(|letter| letter.at.y > 225.0 && (letter.at.x - x).abs() < 0.01)
    };
    // The spine is at 160 mm, and creep moves a page 0.1 mm for each of the six leaves outside it.
    assert!(has_it_at(160.0 + first_letter - 0.6) && !has_it_at(160.0 + first_letter));
    sandbox.run("check output").expect(0);
}

#[test]
fn the_slug_names_the_job_the_sheet_and_the_side_and_the_ticket_the_quantity() {
    let sandbox = Sandbox::built("guide cards --sheet a3 --copies 6 --format pdf");
    let slug = sandbox.pdf("cards-sheets.pdf").text(4);
    assert!(slug.contains("THREEFOLD") && slug.contains("sheet 2 of 10, back"), "{slug}");
    let ticket = sandbox.pdf("guide.pdf").words();
    for words in ["6 copies of the game", "cards-sheets.pdf", "10 sheets", "One fold, down the middle"] {
        assert!(ticket.contains(words), "{words}: {ticket}");
    }
    assert_eq!(sandbox.pdf("cards.pdf").page_count(), 108);
}

#[test]
fn a_sheet_that_is_too_small_is_refused_with_the_smallest_that_works() {
    let sandbox = Sandbox::new();
    for (pieces, sheet, smallest, smaller) in
        [("cards", "50x50", "65x75", "65x74"), ("cards booklet", "a4", "230x316", "229x316")]
    {
        let run = |sheet: &str| {
            sandbox.run(&format!("build {pieces} --decks 1 --sheet {sheet} --format pdf --dry-run"))
        };
        let said = run(sheet).expect(2).stderr;
        assert!(said.contains(&format!("the smallest that works is --sheet {smallest}")));
        run(smallest).expect(0);
        run(smaller).expect(2);
    }
    let said = sandbox.run("build --sheet sra3 --vendor thegamecrafter").expect(2).stderr;
    assert!(said.contains("imposes them itself"));
}
