//! Measures contrast on the rendered cards and the joined field, in the ratios of WCAG 2. That standard asks 4.5
//! of text, 7 at its stricter level, and 3 of graphics. `--nocapture` shows the figures.

use std::collections::HashMap;

use kurbo::{Point, Rect, Vec2};

use super::artwork::cut_out_at;
use crate::support::Sandbox;
use crate::support::pdf::Picture;
use crate::support::table::Table;

const DPI: f64 = 254.0;
const SUITS: [[u8; 3]; 3] = [[0xA8, 0x28, 0x00], [0xF0, 0xE4, 0x42], [0x00, 0xA8, 0x8A]];

/// The contrast ratio of two colours, from 1 to 21.
fn contrast(first: [u8; 3], second: [u8; 3]) -> f64 {
    let level =
        |[r, g, b]: [u8; 3]| f64::from(color::OpaqueColor::from_rgb8(r, g, b).relative_luminance()) + 0.05;
    (level(first) / level(second)).max(level(second) / level(first))
}

fn at(picture: &Picture, point: Point) -> [u8; 3] {
    picture.color_at(point.x, point.y)
}

/// A grid of 24 × 24 sample points over `area`.
fn points(area: Rect) -> impl Iterator<Item = Point> {
    let steps = |length: f64| (0..24).map(move |step| length * (f64::from(step) + 0.5) / 24.0);
    steps(area.width()).flat_map(move |x| steps(area.height()).map(move |y| area.origin() + (x, y)))
}

/// The contrast of the numeral in `area` with the least favourable of the flat colours round it.
fn numeral_contrast(picture: &Picture, area: Rect) -> f64 {
    let mut counts = HashMap::new();
    // The antialiased edge of a horizontal stroke must not be taken for a ground.
    let is_flat = |point: &Point| at(picture, *point) == at(picture, *point + (0.1, 0.1));
    for point in points(area).filter(is_flat) {
        *counts.entry(at(picture, point)).or_insert(0) += 1;
    }
    let flat: Vec<[u8; 3]> =
        counts.into_iter().filter(|(_, count)| *count > 24).map(|(color, _)| color).collect();
    let against_the_rest = |own: &[u8; 3]| {
        flat.iter().filter(|other| *other != own).map(|other| contrast(*own, *other)).reduce(f64::min)
    };
    flat.iter().filter_map(against_the_rest).fold(1.0, f64::max)
}

/// The contrast of the suit mark in `area`, or of its outline, with `ground`, on the worst of four sides.
fn suit_contrast(picture: &Picture, area: Rect, ground: [u8; 3]) -> f64 {
    let inside: Vec<Vec2> =
        points(area).filter(|it| SUITS.contains(&at(picture, *it))).map(Point::to_vec2).collect();
    assert!(!inside.is_empty(), "no suit in {area:?}");
    let centre = (inside.iter().copied().sum::<Vec2>() / inside.len() as f64).to_point();
    let outwards = |way: Vec2| {
        let colors = (0..200).map(|step| at(picture, centre + way * (f64::from(step) / 10.0)));
        colors.take_while(|color| *color != ground).map(|color| contrast(color, ground)).fold(1.0, f64::max)
    };
    [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
        .map(|way| outwards(way.into()))
        .into_iter()
        .fold(21.0, f64::min)
}

/// The lowest ratio seen so far for each kind of mark.
#[derive(Debug, Default)]
struct LowestRatios(HashMap<&'static str, f64>);

impl LowestRatios {
    fn note(&mut self, kind: &'static str, ratio: f64) {
        self.0.entry(kind).and_modify(|lowest| *lowest = lowest.min(ratio)).or_insert(ratio);
    }

    fn assert_at_least(&self, what: &str, bounds: &[(&str, f64)]) {
        println!("{what}: {self:.2?}");
        assert!(bounds.iter().all(|(kind, bound)| self.0[kind] >= *bound), "{what}: {self:.2?}");
    }
}

#[test]
fn every_numeral_mark_and_cell_of_the_field_stands_out() {
    for (args, [columns, rows]) in [("", [9, 6]), ("--kit large --paper letter", [12, 9])] {
        let table = Table::of(&Sandbox::built(&format!("field --format pdf {args}")));
        let field = table.joined(DPI, 0.3);
        let side = table.cell;
        let mut lowest = LowestRatios::default();
        let mut numerals = 0;
        for (page, tile) in (1..).zip(&table.tiles) {
            for letter in table.pdf.letters(page).iter().filter(|it| it.text.starts_with(char::is_numeric)) {
                let top = letter.end + (letter.end - letter.at).normalize().turn_90() * (letter.size * -0.7);
                let area = tile.onto_field().transform_rect_bbox(Rect::from_points(letter.at, top));
                if tile.source.contains_rect(area) {
                    lowest.note("numeral", numeral_contrast(&field, area));
                    numerals += 1;
                }
            }
        }
        assert!(numerals >= 4 * columns * rows, "an empty cell shows its number to both seats");

        let cell = |x: u32, y: u32| {
            Rect::from_origin_size((10.0 + side * f64::from(x), 10.0 + side * f64::from(y)), (side, side))
        };
        let tone = |x, y| at(&field, cell(x, y).origin() + (side * 0.25, side * 0.25));
        let is_zone = |x, y| if args.is_empty() { x >= 6 } else { y < 3 };
        let places = || (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y)));
        for (x, y) in places() {
            for (right, below) in
                [(x + 1, y), (x, y + 1)].into_iter().filter(|(x, y)| *x < columns && *y < rows)
            {
                lowest.note("neighbours", contrast(tone(x, y), tone(right, below)));
            }
            for (other_x, other_y) in
                places().filter(|other| is_zone(x, y) && !is_zone(other.0, other.1)).take(2)
            {
                lowest.note("zone", contrast(tone(x, y), tone(other_x, other_y)));
            }
            let Rect { x0, y1, .. } = cell(x, y);
            for area in [cell(x, y).inset(side * -0.35), Rect::new(x0, y1 - 7.0, x0 + 14.0, y1)] {
                lowest.note("suit", suit_contrast(&field, area, tone(x, y)));
            }
        }
        lowest.assert_at_least(args, &[("numeral", 4.5), ("suit", 3.0), ("neighbours", 1.5), ("zone", 2.0)]);
    }
}

#[test]
fn every_value_index_and_suit_of_the_cards_stands_out() {
    let cards = cut_out_at(&Sandbox::built("cards --format pdf --kit large"), "cards.pdf", 0.0, DPI);
    let mut lowest = LowestRatios::default();
    for (_, front) in cards.iter().filter(|(item, _)| item["face"] == "front") {
        lowest.note("value", numeral_contrast(front, Rect::new(17.0, 17.5, 28.0, 27.5)));
        lowest.note("index", numeral_contrast(front, Rect::new(3.0, 3.0, 7.5, 7.4)));
        lowest.note("pip", suit_contrast(front, Rect::new(3.0, 8.5, 7.5, 13.0), [255; 3]));
        let beside = at(front, Point::new(22.5, 22.5) + Vec2::from_angle(-0.5) * 14.4);
        lowest.note("suit", suit_contrast(front, Rect::new(12.0, 12.0, 33.0, 33.0), beside));
    }
    lowest.assert_at_least("cards", &[("value", 4.5), ("index", 4.5), ("pip", 3.0), ("suit", 3.0)]);
}

#[test]
fn the_plain_look_has_larger_numerals_at_seven_to_one_on_cells_that_stay_apart() {
    let [classic, plain] =
        ["classic", "plain"].map(|look| Sandbox::built(&format!("cards field --format pdf --look {look}")));
    let largest = |sandbox: &Sandbox, name: &str| {
        let letters = sandbox.pdf(&format!("{name}.pdf")).letters(1);
        letters
            .iter()
            .filter(|it| it.text.starts_with(char::is_numeric))
            .map(|it| it.size)
            .fold(0.0, f64::max)
    };
    for name in ["cards", "field"] {
        assert!(largest(&plain, name) > largest(&classic, name) * 1.5, "{name}");
    }
    let table = Table::of(&plain);
    let mut lowest = LowestRatios::default();
    let field = table.joined(101.6, 0.3);
    let side = table.cell;
    let corner = |x: u32, y: u32| Point::new(10.0 + side * f64::from(x), 10.0 + side * f64::from(y));
    let tone = |x, y| at(&field, corner(x, y) + (side * 0.07, side * 0.07));
    for (x, y) in (0..8).flat_map(|x| (0..5).map(move |y| (x, y))) {
        lowest.note("neighbours", contrast(tone(x, y), tone(x + 1, y)));
        lowest.note("neighbours", contrast(tone(x, y), tone(x, y + 1)));
        let area =
            Rect::from_origin_size(corner(x, y) + (side * 0.2, side * 0.55), (side * 0.22, side * 0.26));
        lowest.note("numeral", numeral_contrast(&field, area));
    }
    lowest.assert_at_least("plain", &[("numeral", 7.0), ("neighbours", 1.5)]);
}

#[test]
fn suits_stay_apart_in_grey() {
    let cards = cut_out_at(&Sandbox::built("cards --format pdf --decks 1"), "cards-reprint.pdf", 0.0, 101.6);
    let color = |suit: &str| {
        let (_, front) =
            cards.iter().find(|(item, _)| item["face"] == "front" && item["suit"] == suit).unwrap();
        front.color_at(5.2, 10.75)
    };
    let [red, green, yellow] = ["red", "green", "yellow"].map(color);
    assert!([(red, green), (green, yellow), (red, yellow)].iter().all(|(a, b)| contrast(*a, *b) >= 2.0));
}
