//! Finds shapes and cards in a written PDF by following its operators.

use kurbo::{Affine, Point, Rect};
use lopdf::content::Content;
use lopdf::{Dictionary, Object};
use serde_json::Value;

use crate::support::pdf::{Letter, Pdf};

/// The colour of the arrow, contour and dots on both faces: in grey at home, and in CMYK on a press.
const INK: [&[u8]; 2] = [&[0], &[0, 0, 0, 255]];
/// Each suit's letter, with its colour in RGB at home and in CMYK on a press.
const SUITS: [(char, [&[u8]; 2]); 3] = [
    ('R', [&[0xA8, 0x28, 0x00], &[26, 235, 255, 56]]),
    ('Y', [&[0xF0, 0xE4, 0x42], &[15, 5, 217, 0]]),
    ('G', [&[0x00, 0xA8, 0x8A], &[209, 0, 143, 0]]),
];

/// The three groups of each deck of a built-in kit, as the manual gives them. A group lists the suit of each
/// value.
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

/// Every card of a built-in kit, sorted.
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
    /// The box round its control points.
    pub bounds: Rect,
    pub points: Vec<Point>,
    pub subpaths: usize,
    /// Each channel from 0 to 255.
    pub color: Vec<u8>,
    pub filled: bool,
    pub dashed: bool,
}

#[derive(Clone, Default)]
struct GraphicsState {
    transform: Affine,
    fill: Vec<u8>,
    stroke: Vec<u8>,
    dashed: bool,
}

/// Every path that a page paints, in order.
pub fn shapes(pdf: &Pdf, page: usize) -> Vec<Shape> {
    let id = pdf.objects.get_pages()[&(page as u32)];
    let transform = Affine::new([25.4 / 72.0, 0.0, 0.0, -25.4 / 72.0, 0.0, pdf.size(page)[1]]);
    let content = pdf.objects.get_page_content(id);
    let owner = pdf.objects.get_dictionary(id).unwrap();
    let mut found = Vec::new();
    collect_shapes(pdf, &content, owner, GraphicsState { transform, ..GraphicsState::default() }, &mut found);
    found
}

/// Adds the paths of a content stream to `found`. `owner` is the page or form whose resources the stream uses.
fn collect_shapes(
    pdf: &Pdf,
    content: &[u8],
    owner: &Dictionary,
    mut state: GraphicsState,
    found: &mut Vec<Shape>,
) {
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
            "n" => {
                points.clear();
                subpaths = 0;
            }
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
                    collect_shapes(pdf, &form.get_plain_content().unwrap(), &form.dict, state.clone(), found);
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

/// The boxes of the card fronts on a page, according to the file's `entry` in the manifest.
pub fn front_boxes(entry: &Value, page: usize) -> Vec<Rect> {
    let items = entry["pages"][page - 1]["items"].as_array().unwrap().iter();
    items.filter(|item| item["face"] == "front").map(|item| rect(numbers(&item["box_mm"]))).collect()
}

/// The shapes in [`INK`] within `card`, which include its arrow, contour and dots.
pub fn ink_marks(shapes: &[Shape], card: Rect) -> Vec<&Shape> {
    let inside = card.inflate(-1.0, -1.0);
    shapes
        .iter()
        .filter(|shape| INK.contains(&&shape.color[..]) && inside.contains_rect(shape.bounds))
        .collect()
}

/// Reads a front: the deck from its zeros, the suit from its colour, and the group from its dots.
pub fn read_front(letters: &[Letter], shapes: &[Shape], card: Rect) -> Card {
    let letters: Vec<_> = letters.iter().filter(|letter| card.contains(letter.at)).collect();
    let number: String = letters.iter().map(|letter| letter.text.as_str()).collect();
    assert!(number.len() <= 6 && number[1..].bytes().all(|digit| digit == b'0'), "{number}");

    let has = |colors: &[&[u8]; 2]| {
        shapes.iter().any(|shape| colors.contains(&&shape.color[..]) && card.contains_rect(shape.bounds))
    };
    let suits: Vec<char> = SUITS.iter().filter(|(_, colors)| has(colors)).map(|(suit, _)| *suit).collect();
    assert_eq!(suits.len(), 1, "a front has one suit's colour");

    // The dots are the lowest mark on the card's centre line, with its value upright.
    let along = (letters[0].end - letters[0].at).normalize();
    let from_centre = |shape: &Shape| shape.bounds.center() - card.center();
    let in_line =
        ink_marks(shapes, card).into_iter().filter(|shape| from_centre(shape).dot(along).abs() < 0.5);
    let lowest = in_line.max_by(|a, b| along.cross(from_centre(a)).total_cmp(&along.cross(from_centre(b))));
    Card {
        deck: number.len(),
        group: lowest.unwrap().subpaths,
        value: number[..1].parse().unwrap(),
        suit: suits[0],
    }
}

/// Asserts that the back which `turn_over` puts behind `card` has its arrow, contour and dots exactly behind those
/// of the front.
#[track_caller]
pub fn assert_backed(fronts: &[Shape], backs: &[Shape], card: Rect, turn_over: Affine) {
    let front = ink_marks(fronts, card);
    let back = ink_marks(backs, turn_over.transform_rect_bbox(card));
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

/// Maps a point on one side of a sheet to the point behind it, when the sheet is flipped on its long or short
/// edge.
pub fn turning_over([width, height]: [f64; 2], flip: &str) -> Affine {
    match flip {
        "long" => Affine::new([-1.0, 0.0, 0.0, 1.0, width, 0.0]),
        _ => Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, height]),
    }
}
