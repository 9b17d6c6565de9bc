//! Reads a printed calibration sheet as its steps tell a person to, without knowing what the readings mean.
//!
//! Marks are told apart by the width of their pen.

use kurbo::{Line, ParamCurveNearest, Point, Vec2};

use super::paper::{Mark, Printer, print};
use crate::support::Sandbox;

const RING_PEN: f64 = 0.7;
const LETTER_BOX_PEN: f64 = 0.15;
const POINTER_PEN: f64 = 1.2;
const SCALE_LINE_PEN: f64 = 0.3;
const RULER_END_PEN: f64 = 0.25;
const STAIR_PEN: f64 = 0.35;

pub struct Sheet {
    size: [f64; 2],
    front: Vec<Mark>,
    back: Vec<Mark>,
    /// Each word of the front, with the middle of its baseline.
    words: Vec<(String, Point)>,
}

fn least<T>(things: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f64) -> T {
    things.into_iter().min_by(|a, b| measure(a).total_cmp(&measure(b))).expect("the sheet has such a mark")
}

fn distance(line: &Mark, point: Point) -> f64 {
    Line::new(line.points[0], line.points[1]).nearest(point, 1e-6).distance_sq.sqrt()
}

/// Returns the centre of the front's mark that lies closest to one of the back's lines.
fn best_covered(front: Vec<&Mark>, back: &[&Mark]) -> Point {
    let gap = |mark: &&Mark| back.iter().map(|line| distance(line, mark.centre())).fold(f64::MAX, f64::min);
    least(front, gap).centre()
}

impl Sheet {
    pub fn printed(sandbox: &Sandbox, printer: &Printer) -> Self {
        let pdf = sandbox.pdf("calibration.pdf");
        let size = pdf.size(1);
        let sides = print(sandbox.read("output/calibration.pdf"), printer, size);
        let Ok([front, back]) = <[_; 2]>::try_from(sides) else {
            panic!("the sheet should have two sides");
        };
        let letters = pdf.letters(1);
        let words = letters.chunk_by(|a, b| a.end.distance(b.at) < 0.25).map(|word| {
            let middle = word[0].at.midpoint(word[word.len() - 1].end);
            (word.iter().map(|letter| &*letter.text).collect(), printer.placing(false, size) * middle)
        });
        Self { size, front, back, words: words.collect() }
    }

    /// Returns the word in the ring that the dot shows through.
    pub fn flip(&self) -> &str {
        let dot = self.back.iter().find(|mark| mark.is_dark_fill()).unwrap().centre();
        let rings = self.front.iter().filter(|mark| mark.is_drawn_with(RING_PEN));
        let ring = least(rings, |ring| ring.centre().distance(dot));
        assert!(ring.bounds().inflate(5.0, 5.0).contains(dot), "the dot is at no ring");
        &self.words.iter().find(|(_, at)| ring.bounds().contains(*at)).unwrap().0
    }

    /// Returns the readings at the top, the right, the bottom and the left.
    pub fn scales(&self) -> [String; 4] {
        let edges = [Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0)];
        edges.map(|outwards| self.scale(outwards))
    }

    /// Reads the letter and the number of the scale that lies `outwards` from the centre of the sheet.
    fn scale(&self, outwards: Vec2) -> String {
        let mut boxes = self.marks_across_scale(&self.front, outwards, LETTER_BOX_PEN);
        // A ruler's ticks are drawn with the same pen.
        boxes.retain(|mark| mark.points.len() >= 4);
        let pointers = self.marks_across_scale(&self.back, outwards, POINTER_PEN);
        let front_lines = self.marks_across_scale(&self.front, outwards, SCALE_LINE_PEN);
        let back_lines = self.marks_across_scale(&self.back, outwards, SCALE_LINE_PEN);
        let letter = self.label_of(best_covered(boxes, &pointers), outwards);
        let number = self.label_of(best_covered(front_lines, &back_lines), outwards);
        format!("{letter}{number}")
    }

    /// Returns the marks of one pen that lie towards an edge, and stand at right angles to it.
    fn marks_across_scale<'a>(&self, side: &'a [Mark], outwards: Vec2, pen: f64) -> Vec<&'a Mark> {
        let centre = Point::new(self.size[0] / 2.0, self.size[1] / 2.0);
        let is_scale_horizontal = outwards.x == 0.0;
        let is_wanted = |mark: &&Mark| {
            let is_upright = mark.bounds().height() > mark.bounds().width();
            is_upright == is_scale_horizontal && (mark.centre() - centre).dot(outwards) > 0.0
        };
        side.iter()
            .filter(|mark| mark.is_drawn_with(pen) && mark.points.len() >= 2)
            .filter(is_wanted)
            .collect()
    }

    /// Returns the word that is in line with a mark of a scale.
    fn label_of(&self, mark: Point, outwards: Vec2) -> &str {
        const HALF_CAP_HEIGHT: f64 = 0.85;
        let is_scale_horizontal = outwards.x == 0.0;
        let offset_along_scale = |word: Point| {
            if is_scale_horizontal { word.x - mark.x } else { word.y - HALF_CAP_HEIGHT - mark.y }
        };
        let nearby = self.words.iter().filter(|(_, at)| at.distance(mark) < 9.0);
        &least(nearby, |(_, at)| offset_along_scale(*at).abs() + at.distance(mark) / 100.0).0
    }

    /// Measures the ruler across and the ruler down, to half a millimetre.
    pub fn rulers(&self) -> [f64; 2] {
        let ends: Vec<_> =
            self.front.iter().filter(|mark| mark.is_drawn_with(RULER_END_PEN) && mark.is_dark).collect();
        assert_eq!(ends.len(), 4);
        [0, 2].map(|first| (ends[first].centre().distance(ends[first + 1].centre()) * 2.0).round() / 2.0)
    }

    /// Returns the smallest number at the bottom edge whose line prints, if the last `lost` mm stay blank.
    pub fn bottom_edge(&self, lost: f64) -> &str {
        let printed = self.front.iter().filter(|mark| {
            mark.is_drawn_with(STAIR_PEN) && mark.centre().y + STAIR_PEN / 2.0 <= self.size[1] - lost
        });
        let lowest = least(printed, |line| -line.centre().y).centre();
        &least(&self.words, |(_, at)| at.distance(lowest)).0
    }
}
