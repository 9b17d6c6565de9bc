//! Lays a deck out as a print-and-play PDF, and checks that a build has made the same deck of it.

use kurbo::{Affine, Point, Rect, Size};
use serde_json::Value;

use super::making::{A4, Storage, line, rectangle, text, transformed};
use crate::support::Sandbox;
use crate::support::pdf::Letter;

/// Where a face has its label, from its top left corner.
const LABEL: Point = Point::new(8.0, 13.0);
const TOLERANCE: f64 = 0.3;
const MARGIN: f64 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Marks {
    /// Short lines in the page's margins.
    Ticks,
    Crosses,
    Lines,
    DashedLines,
    Outlines,
    /// Only the colour of a card shows where it ends.
    Colour,
    None,
}

#[derive(Debug, Clone)]
pub struct Deck {
    pub count: usize,
    pub card: Size,
    pub paper: Size,
    /// How the cards are turned on the page, in degrees.
    pub turn: f64,
    /// At most this many columns and rows are used.
    pub grid: [usize; 2],
    pub gap: f64,
    pub bleed: f64,
    pub marks: Marks,
    /// How far inside the cut a frame of the design lies.
    pub inner_frame: Option<f64>,
    /// A value of `--backs`.
    pub backs: &'static str,
    pub has_one_back: bool,
    pub are_backs_marked: bool,
    pub storage: Storage,
}

impl Default for Deck {
    fn default() -> Self {
        Self {
            count: 11,
            card: Size::new(63.0, 88.0),
            paper: A4,
            turn: 0.0,
            grid: [3, 3],
            gap: 0.0,
            bleed: 0.0,
            marks: Marks::Ticks,
            inner_frame: None,
            backs: "none",
            has_one_back: false,
            are_backs_marked: false,
            storage: Storage::PLAIN,
        }
    }
}

impl Deck {
    /// The places of the fronts on a page. On a folded page they lie left of the middle.
    fn cells(&self) -> Vec<Rect> {
        let cell =
            if self.turn % 180.0 == 0.0 { self.card } else { Size::new(self.card.height, self.card.width) };
        let is_folded = self.backs == "fold";
        let width = if is_folded { self.paper.width / 2.0 + MARGIN / 2.0 } else { self.paper.width };
        let fitting = |room: f64, side: f64| ((room - 2.0 * MARGIN + self.gap) / (side + self.gap)) as usize;
        let columns = fitting(width, cell.width).clamp(1, self.grid[0]);
        let rows = fitting(self.paper.height, cell.height).clamp(1, self.grid[1]);
        let length = |side: f64, count: usize| (side + self.gap) * count as f64 - self.gap;
        let spare = self.paper.width - length(cell.width, columns);
        let left = if is_folded {
            spare - self.paper.width / 2.0 - MARGIN / 2.0 - 0.5
        } else {
            MARGIN + (spare - 2.0 * MARGIN) / 3.0
        };
        let top = (self.paper.height - length(cell.height, rows)) / 2.0;
        let place = |index: usize| {
            let x = left + (cell.width + self.gap) * (index % columns) as f64;
            let y = top + (cell.height + self.gap) * (index / columns) as f64;
            Rect::from_origin_size((x, y), cell)
        };
        (0..columns * rows).map(place).collect()
    }

    fn face(&self, cell: Rect, turn: f64, label: &str, colour: &str) -> String {
        let card = self.card.to_rect();
        let mut operators = String::new();
        if self.marks != Marks::None {
            operators += &format!("{colour} rg {} f\n", rectangle(card.inflate(self.bleed, self.bleed)));
        }
        if let Some(inset) = self.inner_frame {
            operators += &format!("0.2 0.1 0.5 RG 0.5 w {} S\n", rectangle(card.inset(-inset)));
        }
        operators += &text(LABEL.x, LABEL.y, label);
        operators += "0.7 0.1 0.1 rg 10 17 m 24 19 l 15 29 l f\n";
        let placing = Affine::translate(cell.center().to_vec2())
            * Affine::rotate(turn.to_radians())
            * Affine::translate(-card.center().to_vec2());
        transformed(placing, &operators)
    }

    /// `all` are the cells of a full page, and `used` those that hold a card.
    fn marks(&self, all: &[Rect], used: &[Rect]) -> String {
        let block = all.iter().fold(all[0], |block, cell| block.union(*cell));
        let outer = block.inflate(5.0, 5.0);
        let inner = block.inflate(1.5, 1.5);
        // On a folded page, nothing may cross the fold.
        let right = if self.backs == "fold" { block.x1 + 2.5 } else { outer.x1 };
        let through_corner = |(x, y): (f64, f64)| match self.marks {
            Marks::Ticks => vec![
                [x, outer.y0, x, inner.y0],
                [x, inner.y1, x, outer.y1],
                [outer.x0, y, inner.x0, y],
                [inner.x1, y, right, y],
            ],
            Marks::Crosses => vec![[x - 2.0, y, x + 2.0, y], [x, y - 2.0, x, y + 2.0]],
            Marks::Lines | Marks::DashedLines => vec![[x, outer.y0, x, outer.y1], [outer.x0, y, right, y]],
            _ => Vec::new(),
        };
        let marked = if self.marks == Marks::Crosses { used } else { all };
        let corners =
            marked.iter().flat_map(|it| [(it.x0, it.y0), (it.x1, it.y0), (it.x0, it.y1), (it.x1, it.y1)]);
        let mut operators = String::from_iter(corners.flat_map(through_corner).map(line));
        if self.marks == Marks::Outlines {
            operators.extend(used.iter().map(|cell| format!("{} S\n", rectangle(*cell))));
        }
        let dash = if self.marks == Marks::DashedLines { "[2 1] 0 d" } else { "" };
        format!("q 0 G 0.15 w {dash} {operators} Q\n")
    }

    fn back_label(&self, number: usize) -> Option<String> {
        let is_shared = self.has_one_back || self.backs == "last-page";
        (self.backs != "none").then(|| if is_shared { "B".to_owned() } else { format!("B{number}") })
    }

    /// The operators of each page of fronts, and of its backs.
    pub fn sides(&self) -> Vec<[String; 2]> {
        let cells = self.cells();
        let is_wide = self.paper.width > self.paper.height;
        let turns_sideways =
            self.backs == "fold" || is_wide == (self.backs == "duplex-short") || self.backs == "last-page";
        let (mirror, turn) = if turns_sideways {
            (Affine::new([-1.0, 0.0, 0.0, 1.0, self.paper.width, 0.0]), -self.turn)
        } else {
            (Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, self.paper.height]), 180.0 - self.turn)
        };
        let numbers = Vec::from_iter(1..=self.count);
        let sheet = |numbers: &[usize]| {
            let [mut fronts, mut backs] = [String::new(), String::new()];
            for (number, cell) in numbers.iter().zip(&cells) {
                fronts += &self.face(*cell, self.turn, &format!("F{number}"), "1 0.9 0.6");
                let label = self.back_label(*number).unwrap_or_default();
                backs += &self.face(mirror.transform_rect_bbox(*cell), turn, &label, "0.6 0.8 1");
            }
            let marks = self.marks(&cells, &cells[..numbers.len()]);
            if self.are_backs_marked {
                backs += &transformed(mirror, &marks);
            }
            [fronts + &marks, backs]
        };
        numbers.chunks(cells.len()).map(sheet).collect()
    }

    pub fn pages(&self) -> Vec<String> {
        let sides = self.sides();
        let fronts = sides.iter().map(|[fronts, _]| fronts.clone());
        let middle = self.paper.width / 2.0;
        let fold = format!("0.4 G 0.2 w [3 2] 0 d {}", line([middle, 0.0, middle, self.paper.height]));
        match self.backs {
            "duplex" | "duplex-short" => sides.concat(),
            "fold" => sides.iter().map(|sides| sides.concat() + &fold).collect(),
            "last-page" => fronts.chain([sides[0][1].clone()]).collect(),
            _ => fronts.collect(),
        }
    }

    pub fn pdf(&self) -> Vec<u8> {
        self.storage.file(self.paper, &self.pages(), |_| lopdf::Dictionary::new()).bytes()
    }

    /// Says what is wrong with the cards in the sandbox's `output/cards.pdf`, if anything is.
    pub fn fault_in(&self, sandbox: &Sandbox) -> Option<String> {
        let faces = printed_faces(sandbox);
        for face in &faces {
            let off = (face.size - self.card).to_vec2();
            if off.x.abs().max(off.y.abs()) > TOLERANCE {
                return Some(format!("{} measures {:?}", face.label, face.size));
            }
            let far_corner = face.label_at - off;
            if face.label_at.distance(LABEL).max(far_corner.distance(LABEL)) > TOLERANCE {
                return Some(format!("{} has its label at {:?}", face.label, face.label_at));
            }
        }
        let back_of = |front: &Face| faces.iter().find(|it| !it.is_front && it.name == front.name);
        let fronts = faces.iter().filter(|face| face.is_front);
        let found =
            Vec::from_iter(fronts.map(|it| (it.label.clone(), back_of(it).map(|back| back.label.clone()))));
        let wanted =
            Vec::from_iter((1..=self.count).map(|number| (format!("F{number}"), self.back_label(number))));
        (found != wanted).then(|| format!("the cards are {found:?}"))
    }
}

/// A face as it was printed, when it is held upright.
pub struct Face {
    pub name: String,
    pub is_front: bool,
    pub size: Size,
    pub label: String,
    pub label_at: Point,
}

pub fn printed_faces(sandbox: &Sandbox) -> Vec<Face> {
    let pdf = sandbox.pdf("cards.pdf");
    let face = |item: &Value, letters: &[Letter]| {
        let [x, y, width, height]: [f64; 4] = serde_json::from_value(item["box_mm"].clone()).unwrap();
        let place = Rect::from_origin_size((x, y), (width, height));
        let turn = item["rotation"].as_f64().unwrap();
        let size = if turn % 180.0 == 0.0 { place.size() } else { Size::new(height, width) };
        let upright = Affine::translate(size.to_vec2() / 2.0)
            * Affine::rotate(-turn.to_radians())
            * Affine::translate(-place.center().to_vec2());
        let own = Vec::from_iter(letters.iter().filter(|letter| place.contains(letter.at)));
        Face {
            name: item["name"].as_str().unwrap().to_owned(),
            is_front: item["face"] == "front",
            size,
            label: own.iter().map(|letter| &*letter.text).collect(),
            label_at: own.first().map_or(Point::ZERO, |first| upright * first.at),
        }
    };
    let mut faces = Vec::new();
    for (page, number) in sandbox.manifest_entry("cards.pdf")["pages"].as_array().unwrap().iter().zip(1..) {
        let letters = pdf.letters(number);
        faces.extend(page["items"].as_array().into_iter().flatten().map(|item| face(item, &letters)));
    }
    faces
}
