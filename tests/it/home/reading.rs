//! Finds shapes and cards in a written PDF by following its operators.

use kurbo::{Affine, Point, Rect};
use lopdf::content::Content;
use lopdf::{Dictionary, Object};
use serde_json::Value;

use crate::support::Sandbox;
use crate::support::pdf::Pdf;

/// What the arrow, contour and dots of both faces are drawn in: at home, and on a press.
const INK: [&[u8]; 2] = [&[0], &[0, 0, 0, 255]];
const SUITS: [(char, [&[u8]; 2]); 3] = [
    ('R', [&[0xA8, 0x28, 0x00], &[26, 235, 255, 56]]),
    ('Y', [&[0xF0, 0xE4, 0x42], &[15, 5, 217, 0]]),
    ('G', [&[0x00, 0xA8, 0x8A], &[209, 0, 143, 0]]),
];

/// The group tables of the manual. A row gives the suit of each value.
pub fn tables(kit: &str) -> &'static [[&'static str; 3]] {
    const FIRST: [&str; 3] = ["YRGYRG", "GYRGYR", "RGYRGY"];
    const SECOND: [&str; 3] = ["YGRYGR", "GRYGRY", "RYGRYG"];
    match kit {
        "small" => &[FIRST, SECOND, SECOND],
        "large" => &[
            FIRST,
            SECOND,
            ["YGRYRG", "GRYGYR", "RYGRGY"],
            ["YGRGYR", "GRYRGY", "RYGYRG"],
            ["YGYRGR", "GRGYRY", "RYRGYG"],
            ["YRYGRG", "GYGRYR", "RGRYGY"],
        ],
        _ => &[
            ["YRGYRGYRG", "GYRGYRGYR", "RGYRGYRGY"],
            ["YGRYGRYGR", "GRYGRYGRY", "RYGRYGRYG"],
            ["YGRGRYRYG", "GRYRYGYGR", "RYGYGRGRY"],
            ["YRGRGYGYR", "GYRYRGRGY", "RGYGYRYRG"],
        ],
    }
}

/// A card as a player reads it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card {
    pub deck: usize,
    pub group: usize,
    pub value: usize,
    pub suit: char,
}

/// In order.
pub fn cards_of(kit: &str) -> Vec<Card> {
    let mut cards = Vec::new();
    for (groups, deck) in tables(kit).iter().zip(1..) {
        for (suits, group) in groups.iter().zip(1..) {
            cards.extend(suits.chars().zip(1..).map(|(suit, value)| Card { deck, group, value, suit }));
        }
    }
    cards
}

/// A painted path, whether or not a clip hides it, in millimetres from the page's top left.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// Of its control points.
    pub bounds: Rect,
    pub points: Vec<Point>,
    pub subpaths: usize,
    /// Each channel from 0 to 255.
    pub color: Vec<u8>,
    pub filled: bool,
    pub dashed: bool,
}

#[derive(Clone, Default)]
struct State {
    transform: Affine,
    fill: Vec<u8>,
    stroke: Vec<u8>,
    dashed: bool,
}

pub fn shapes(pdf: &Pdf, page: usize) -> Vec<Shape> {
    let id = pdf.objects.get_pages()[&(page as u32)];
    let transform = Affine::new([25.4 / 72.0, 0.0, 0.0, -25.4 / 72.0, 0.0, pdf.size(page)[1]]);
    let content = pdf.objects.get_page_content(id);
    let owner = pdf.objects.get_dictionary(id).unwrap();
    let mut found = Vec::new();
    follow(pdf, &content, owner, State { transform, ..State::default() }, &mut found);
    found
}

fn follow(pdf: &Pdf, content: &[u8], owner: &Dictionary, mut state: State, found: &mut Vec<Shape>) {
    let mut saved = Vec::new();
    let mut points = Vec::<Point>::new();
    let mut subpaths = 0;
    for operation in Content::decode(content).unwrap().operations {
        let numbers: Vec<f64> =
            operation.operands.iter().filter_map(|it| it.as_float().ok()).map(f64::from).collect();
        let color = || numbers.iter().map(|level| (level * 255.0 + 1e-3).round() as u8).collect();
        match operation.operator.as_str() {
            "q" => saved.push(state.clone()),
            "Q" => state = saved.pop().unwrap(),
            "cm" => state.transform *= Affine::new(numbers.try_into().unwrap()),
            "g" | "rg" | "k" => state.fill = color(),
            "G" | "RG" | "K" => state.stroke = color(),
            "d" => state.dashed = !operation.operands[0].as_array().unwrap().is_empty(),
            operator @ ("m" | "l" | "c") => {
                subpaths += usize::from(operator == "m");
                points.extend(numbers.chunks(2).map(|at| state.transform * Point::new(at[0], at[1])));
            }
            "re" => {
                let [x, y, width, height] = numbers.try_into().unwrap();
                subpaths += 1;
                points.extend(
                    [Point::new(x, y), Point::new(x + width, y + height)].map(|at| state.transform * at),
                );
            }
            "n" => (points, subpaths) = (Vec::new(), 0),
            operator @ ("f" | "B" | "b" | "S" | "s") => {
                let filled = !operator.eq_ignore_ascii_case("s");
                found.push(Shape {
                    bounds: points
                        .iter()
                        .fold(Rect::from_points(points[0], points[0]), |all, at| all.union_pt(*at)),
                    points: std::mem::take(&mut points),
                    subpaths: std::mem::take(&mut subpaths),
                    color: if filled { state.fill.clone() } else { state.stroke.clone() },
                    filled,
                    dashed: state.dashed && !filled,
                });
            }
            "Do" => {
                let entry = |of: &Dictionary, key: &[u8]| of.get_deref(key, &pdf.objects).unwrap().clone();
                let dictionary = |of: &Dictionary, key: &[u8]| entry(of, key).as_dict().unwrap().clone();
                let forms = dictionary(&dictionary(owner, b"Resources"), b"XObject");
                let Object::Stream(form) = entry(&forms, operation.operands[0].as_name().unwrap()) else {
                    continue;
                };
                if form.dict.get(b"Subtype").unwrap().as_name().unwrap() == b"Form" {
                    follow(pdf, &form.get_plain_content().unwrap(), &form.dict, state.clone(), found);
                }
            }
            _ => {}
        }
    }
}

pub fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap())
}

pub fn rect([x, y, width, height]: [f64; 4]) -> Rect {
    Rect::new(x, y, x + width, y + height)
}

/// The manifest's entry for a file.
pub fn listed(sandbox: &Sandbox, path: &str) -> Value {
    let manifest = sandbox.json("output/manifest.json");
    let entry = manifest["files"].as_array().unwrap().iter().find(|file| file["path"] == path);
    entry.unwrap_or_else(|| panic!("the manifest does not list {path}")).clone()
}

/// Where the manifest says that a page has the fronts of cards.
pub fn front_boxes(entry: &Value, page: usize) -> Vec<Rect> {
    let items = entry["pages"][page - 1]["items"].as_array().unwrap().iter();
    items.filter(|item| item["face"] == "front").map(|item| rect(numbers(&item["box_mm"]))).collect()
}

/// The arrow, contour and dots within `card`, with whatever else is in their ink.
pub fn inked(shapes: &[Shape], card: Rect) -> Vec<&Shape> {
    let inside = card.inflate(-1.0, -1.0);
    shapes
        .iter()
        .filter(|shape| INK.contains(&&shape.color[..]) && inside.contains_rect(shape.bounds))
        .collect()
}

/// Reads a front: the deck from its zeros, the suit from its colour, and the group from its dots.
pub fn read_front(letters: &[crate::support::pdf::Letter], shapes: &[Shape], card: Rect) -> Card {
    let letters: Vec<_> = letters.iter().filter(|letter| card.contains(letter.at)).collect();
    let number: String = letters.iter().map(|letter| letter.text.as_str()).collect();
    assert!(number.len() <= 6 && number[1..].bytes().all(|digit| digit == b'0'), "{number}");

    let has = |colors: &[&[u8]; 2]| {
        shapes.iter().any(|shape| colors.contains(&&shape.color[..]) && card.contains_rect(shape.bounds))
    };
    let suits: Vec<char> = SUITS.iter().filter(|(_, colors)| has(colors)).map(|(suit, _)| *suit).collect();
    assert_eq!(suits.len(), 1, "a front has one suit's colour");

    let along = (letters[0].end - letters[0].at).normalize();
    let from_centre = |shape: &Shape| shape.bounds.center() - card.center();
    let in_line = inked(shapes, card).into_iter().filter(|shape| from_centre(shape).dot(along).abs() < 0.5);
    let lowest = in_line.max_by(|a, b| along.cross(from_centre(a)).total_cmp(&along.cross(from_centre(b))));
    Card {
        deck: number.len(),
        group: lowest.unwrap().subpaths,
        value: number[..1].parse().unwrap(),
        suit: suits[0],
    }
}

/// Fails unless the back that `turn_over` puts behind `card` has the front's arrow, contour and dots
/// right behind the front's own.
#[track_caller]
pub fn assert_backed(fronts: &[Shape], backs: &[Shape], card: Rect, turn_over: Affine) {
    let front = inked(fronts, card);
    let back = inked(backs, turn_over.transform_rect_bbox(card));
    assert!(back.len() >= 3, "no arrow, contour and dots behind {card:?}");
    for shape in back {
        let behind = turn_over.inverse().transform_rect_bbox(shape.bounds);
        let is_twin = |other: &&Shape| {
            let Rect { x0, y0, x1, y1 } = other.bounds;
            let apart = [x0 - behind.x0, y0 - behind.y0, x1 - behind.x1, y1 - behind.y1];
            (other.subpaths, other.points.len(), other.dashed)
                == (shape.subpaths, shape.points.len(), shape.dashed)
                && apart.iter().all(|apart| apart.abs() < 0.05)
        };
        assert!(
            front.iter().any(is_twin),
            "the back of {card:?} has a mark at {behind:?} that its front lacks"
        );
    }
}

/// From a point of one side of a sheet to the point behind it.
pub fn turning_over([width, height]: [f64; 2], flip: &str) -> Affine {
    match flip {
        "long" => Affine::new([-1.0, 0.0, 0.0, 1.0, width, 0.0]),
        _ => Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, height]),
    }
}

pub fn open(sandbox: &Sandbox, name: &str) -> Pdf {
    Pdf::open(sandbox.path(&format!("output/{name}")))
}
