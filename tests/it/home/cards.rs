//! Tests that every back lies behind its own front, by turning or folding the written sheets as paper would be.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect};
use proptest::prelude::*;
use proptest::sample::select;

use super::reading::{
    Card, Shape, assert_backed, cards_of, front_boxes, ink_marks, numbers, read_front, shapes, turning_over,
};
use crate::support::{Sandbox, seeded};

/// The reflection in a sheet's fold, which is the one solid line that lies a gutter of 2 to 4 mm past the fronts.
fn fold_mirror(shapes: &[Shape], fronts: &[Rect]) -> Affine {
    let block = fronts.iter().copied().reduce(|a, b| a.union(b)).unwrap();
    let mirrors = shapes.iter().filter(|shape| !shape.filled && !shape.dashed && shape.points.len() == 2);
    let mut mirrors = mirrors.filter_map(|shape| match shape.bounds {
        line if line.height() >= block.height() && (1.9..4.1).contains(&(line.x0 - block.x1)) => {
            Some(turning_over([line.x0 * 2.0, 0.0], "long"))
        }
        line if line.width() >= block.width() && (1.9..4.1).contains(&(line.y0 - block.y1)) => {
            Some(turning_over([0.0, line.y0 * 2.0], "short"))
        }
        _ => None,
    });
    mirrors.next().expect("a fold line with a gutter")
}

/// Turns or folds each written sheet, and returns the cards on each. Asserts that every card has its own back,
/// lies within the margins and overlaps no other.
fn cut_cards(sandbox: &Sandbox, method: &str, flip: &str, reversed: bool) -> Vec<Vec<Card>> {
    let [fronts_name, backs_name] = match method {
        "manual-duplex" => ["cards-fronts.pdf", "cards-backs.pdf"],
        _ => ["cards.pdf"; 2],
    };
    let fronts = sandbox.pdf(fronts_name);
    let backs = sandbox.pdf(backs_name);
    let entry = sandbox.manifest_entry(fronts_name);
    let pages = fronts.page_count();
    assert_eq!(backs.page_count(), pages);
    let sides: Vec<(usize, usize)> = match method {
        "duplex" | "glue" => (1..=pages).step_by(2).map(|page| (page, page + 1)).collect(),
        _ => (1..=pages).map(|page| (page, if reversed { pages + 1 - page } else { page })).collect(),
    };
    let paper = fronts.size(1);
    let [top, right, bottom, left] = numbers(&entry["settings"]["margins"]);
    let printable = Rect::new(left, top, paper[0] - right, paper[1] - bottom).inflate(0.01, 0.01);
    let sheet = |(front, back): (usize, usize)| {
        let boxes = front_boxes(&entry, front);
        let letters = fronts.letters(front);
        let front = shapes(&fronts, front);
        let back = shapes(&backs, back);
        let turn_over =
            if method == "fold" { fold_mirror(&front, &boxes) } else { turning_over(paper, flip) };
        for (index, card) in boxes.iter().enumerate() {
            assert_backed(&front, &back, *card, turn_over);
            assert!(printable.contains_rect(card.union(turn_over.transform_rect_bbox(*card))), "{card:?}");
            assert!(
                boxes[..index].iter().all(|other| other.intersect(*card).area() < 0.5),
                "{card:?} overlaps"
            );
        }
        boxes.iter().map(|card| read_front(&letters, &front, *card)).collect()
    };
    sides.into_iter().map(sheet).collect()
}

fn sorted(sheets: &[Vec<Card>]) -> Vec<Card> {
    let mut cards = sheets.concat();
    cards.sort();
    cards
}

#[test]
fn each_deck_has_its_own_sheet_and_every_front_its_own_back_on_both_flip_edges() {
    for flip in ["long", "short"] {
        let sheets =
            cut_cards(&Sandbox::built(&format!("cards --format pdf --flip {flip}")), "duplex", flip, false);
        assert_eq!(sorted(&sheets), cards_of("small"));
        let decks: Vec<Vec<usize>> =
            sheets.iter().map(|sheet| sheet.iter().map(|card| card.deck).collect()).collect();
        assert_eq!(decks, [[1; 18], [2; 18], [3; 18]]);
    }
}

#[test]
#[should_panic(expected = "that its front lacks")]
fn turning_a_sheet_on_the_wrong_edge_is_noticed() {
    cut_cards(&Sandbox::built("cards --format pdf --flip short"), "duplex", "long", false);
}

#[test]
fn backs_of_one_deck_and_group_are_identical_and_no_others_are() {
    // At this size every card begins on a whole pixel.
    let sandbox = Sandbox::built("cards --format pdf");
    let pdf = sandbox.pdf("cards.pdf");
    let entry = sandbox.manifest_entry("cards.pdf");
    let mut backs = BTreeMap::new();
    for page in [1, 3, 5] {
        let letters = pdf.letters(page);
        let front = shapes(&pdf, page);
        let picture = pdf.render(page + 1, 101.6);
        for card in front_boxes(&entry, page) {
            let Card { deck, group, .. } = read_front(&letters, &front, card);
            let back = picture.crop([210.0 - card.x1, card.y0, 45.0, 45.0]);
            assert!(backs.entry((deck, group)).or_insert(back.clone()).difference(&back) < 0.0002);
        }
    }
    for (key, back) in &backs {
        assert!(backs.iter().all(|(other_key, other)| other_key == key || other.difference(back) > 0.002));
    }
    assert_eq!(backs.len(), 9);
}

#[test]
fn the_manifest_tells_what_each_front_shows() {
    let sandbox = Sandbox::built("cards --format pdf --kit nine --card-size poker --paper letter");
    let pdf = sandbox.pdf("cards.pdf");
    let entry = sandbox.manifest_entry("cards.pdf");
    let letters = pdf.letters(7);
    let front = shapes(&pdf, 7);
    for (card, item) in front_boxes(&entry, 7).into_iter().zip(entry["pages"][6]["items"].as_array().unwrap())
    {
        let Card { deck, group, value, suit } = read_front(&letters, &front, card);
        assert!(item["deck"] == deck && item["group"] == group && item["value"] == value, "{item}");
        assert!(item["suit"].as_str().unwrap().starts_with(suit.to_ascii_lowercase()));
        assert_eq!(
            item["rotation"],
            letters.iter().find(|letter| card.contains(letter.at)).unwrap().rotation()
        );
    }
}

#[test]
fn cards_face_two_ways_where_that_saves_a_sheet() {
    // Plain grids hold 10 at most, which would take six sheets.
    let sandbox = Sandbox::built("cards --format pdf --card-size 54x72 --margin 10");
    let sheets = cut_cards(&sandbox, "duplex", "long", false);
    assert_eq!((sheets.len(), sorted(&sheets)), (5, cards_of("small")));
}

#[test]
fn a_printer_file_moves_turns_and_stretches_and_flags_override_it() {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", "format = 1\nflip = 'short'\noffset = [2, -1]\nscale = [0.99, 0.995]");
    for (flags, flip, offset) in
        [("", "short", (2.0, -1.0)), ("--flip long --back-offset -3,0.5", "long", (-3.0, 0.5))]
    {
        let run = sandbox.run(&format!("build cards --format pdf --printer printer.toml {flags}")).expect(0);
        assert_eq!(run.stderr, "");
        let pdf = sandbox.pdf("cards.pdf");
        let entry = sandbox.manifest_entry("cards.pdf");
        let front = shapes(&pdf, 1);
        let back = shapes(&pdf, 2);
        for card in front_boxes(&entry, 1) {
            assert!((card.width() * 0.99 - 45.0).abs() < 0.01 && (card.height() * 0.995 - 45.0).abs() < 0.01);
            assert_backed(
                &front,
                &back,
                card,
                turning_over([210.0, 297.0], flip).then_translate(offset.into()),
            );
        }
    }

    let arrow_tip = || {
        let backs = shapes(&sandbox.pdf("cards.pdf"), 2);
        ink_marks(&backs, Rect::new(0.0, 0.0, 210.0, 60.0))[0].points[0]
    };
    sandbox.run("build cards --format pdf").expect(0);
    let plain = arrow_tip();
    sandbox.write("printer.toml", "rotation = 0.5");
    sandbox.run("build cards --format pdf --printer printer.toml").expect(0);
    let turned = Affine::rotate_about(0.5_f64.to_radians(), Point::new(105.0, 148.5)) * plain;
    assert!(arrow_tip().distance(turned) < 0.05);
}

#[test]
fn cards_give_way_to_a_calibration_that_would_push_them_off_the_sheet() {
    let sandbox = Sandbox::new();
    for (margins, sheets) in [("[5, 5, 12.7, 5]", 3), ("[12, 15, 12, 15]", 4)] {
        sandbox.write("printer.toml", format!("margins = {margins}\noffset = [1, 7]\nrotation = 0.3"));
        let run = sandbox.run("build cards --format pdf --printer printer.toml").expect(0);
        assert_eq!(sandbox.pdf("cards.pdf").page_count(), sheets * 2);
        assert_eq!(
            run.stderr.contains("the cards will take 4 sheets and not 3"),
            sheets == 4,
            "{}",
            run.stderr
        );
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn a_scale_is_corrected_even_where_that_takes_more_sheets() {
    let sandbox = Sandbox::new();
    sandbox.write("printer.toml", "scale = [0.995, 0.94]");
    let run = sandbox.run("build cards field --format pdf --printer printer.toml").expect(0);
    // The cards are packed anew, and the field makes room with smaller cells.
    assert_eq!(run.stderr, "");
    let card = front_boxes(&sandbox.manifest_entry("cards.pdf"), 1)[0];
    assert!((card.width() - 45.0 / 0.995).abs() < 0.01 && (card.height() - 45.0 / 0.94).abs() < 0.01);
    assert_eq!(sandbox.pdf("field.pdf").page_count(), 4);
    sandbox.run("check output").expect(0);

    let fixed = sandbox.run("build field box --cell-size 60 --printer printer.toml --format pdf").expect(0);
    assert!(fixed.stderr.contains("the field will take 6 sheets and not 4"), "{}", fixed.stderr);
    for file in ["field.pdf", "box.pdf"] {
        let stretch = &sandbox.manifest_entry(file)["settings"]["correction"]["stretch"][1];
        assert!((stretch.as_f64().unwrap() - 1.0 / 0.94).abs() < 1e-9, "{file}: {stretch}");
    }
    sandbox.run("check output").expect(0);
}

/// The fewest sheets that plain rows and columns would take in any of these `rooms`, or `None` if no card fits. It
/// shares no code with the packer.
fn sheets_of_a_plain_grid(cards: usize, card: [f64; 2], gap: f64, rooms: &[[f64; 2]]) -> Option<usize> {
    let count = |room: f64, side: f64| ((room + gap + 1e-6) / (side + gap)) as usize;
    let grids = rooms
        .iter()
        .flat_map(|room| [0, 1].map(|turn| count(room[0], card[turn]) * count(room[1], card[1 - turn])));
    grids.max().filter(|most| *most > 0).map(|most| cards.div_ceil(most))
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn on_any_paper_by_any_method_backs_lie_behind_their_fronts_on_the_fewest_sheets(
        paper in select(&[[210.0, 297.0], [215.9, 279.4], [215.9, 355.6], [297.0, 420.0], [180.0, 240.0]][..]),
        margins in prop::array::uniform4(3..16_u8),
        card in prop::array::uniform2(30..75_u8),
        gap in select(&[0.0, 0.0, 1.0, 4.0][..]),
        kit in select(&["small", "small", "large", "nine"][..]),
        method in select(&["duplex", "manual-duplex", "glue", "fold"][..]),
        flip in select(&["long", "short"][..]),
        reversed: bool,
    ) {
        let [top, right, bottom, left] = margins.map(f64::from);
        let card = card.map(f64::from);
        let reversed = reversed && method == "manual-duplex";
        let sandbox = Sandbox::built(&format!(
            "cards --format pdf --kit {kit} --method {method} --flip {flip} --gap {gap} --paper {}x{} \
             --margin {top},{right},{bottom},{left} --card-size {}x{} {}",
            paper[0], paper[1], card[0], card[1], if reversed { "--back-order reversed" } else { "" },
        ));
        let sheets = cut_cards(&sandbox, method, flip, reversed);
        prop_assert_eq!(sorted(&sheets), cards_of(kit));

        let width = paper[0] - left - right;
        let height = paper[1] - top - bottom;
        // A sheet that is turned over must keep the wider of two opposite margins at both edges.
        let [both_width, both_height] = match flip {
            "long" => [paper[0] - 2.0 * left.max(right), height],
            _ => [width, paper[1] - 2.0 * top.max(bottom)],
        };
        let rooms = match method {
            "fold" => vec![[width / 2.0 - 2.0, height], [width, height / 2.0 - 2.0]],
            "glue" => vec![[both_width - 5.0, both_height], [both_width, both_height - 5.0]],
            _ => vec![[both_width, both_height]],
        };
        prop_assert!(Some(sheets.len()) <= sheets_of_a_plain_grid(cards_of(kit).len(), card, gap, &rooms));
    }
}
