//! Reads a printed calibration sheet as its steps tell a person to, knowing nothing of what the readings mean.

use kurbo::{Line, ParamCurveNearest, Point};

use super::paper::{Mark, Printer, print};
use crate::support::Sandbox;
use crate::support::pdf::Pdf;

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

impl Sheet {
    pub fn printed(sandbox: &Sandbox, printer: &Printer) -> Self {
        let pdf = Pdf::open(sandbox.path("output/calibration.pdf"));
        let size = pdf.size(1);
        let Ok([front, back]) =
            <[_; 2]>::try_from(print(sandbox.read("output/calibration.pdf"), printer, size))
        else {
            panic!("the sheet has not two sides");
        };
        let letters = pdf.letters(1);
        let words = letters.chunk_by(|a, b| a.end.distance(b.at) < 0.25).map(|word| {
            let middle = word[0].at.midpoint(word[word.len() - 1].end);
            (word.iter().map(|letter| &*letter.text).collect(), printer.placing(false, size) * middle)
        });
        Self { size, front, back, words: words.collect() }
    }

    pub fn flip(&self) -> &str {
        let dot = self.back.iter().find(|mark| mark.pen.is_none() && mark.is_dark).unwrap().centre();
        let ring = least(self.front.iter().filter(|mark| mark.is_drawn_with(0.7)), |ring| {
            ring.centre().distance(dot)
        });
        assert!(ring.bounds().inflate(5.0, 5.0).contains(dot), "the dot is at no ring");
        &self.words.iter().find(|(_, at)| ring.bounds().contains(*at)).unwrap().0
    }

    /// Top, right, bottom and left.
    pub fn scales(&self) -> [String; 4] {
        let [width, height] = self.size;
        std::array::from_fn(|edge| {
            let runs_across =
                |mark: &Mark| (mark.bounds().height() > mark.bounds().width()) == (edge % 2 == 0);
            let drawn = |side: &'_ [Mark], pen: f64, points: usize| -> Vec<usize> {
                let is_here = |mark: &Mark| {
                    let off_centre = mark.centre() - Point::new(width / 2.0, height / 2.0);
                    let outwards = [-off_centre.y, off_centre.x, off_centre.y, -off_centre.x][edge];
                    outwards > 0.0 && runs_across(mark)
                };
                let is_wanted =
                    |mark: &Mark| mark.is_drawn_with(pen) && mark.points.len() >= points && is_here(mark);
                (0..side.len()).filter(|index| is_wanted(&side[*index])).collect()
            };
            let best = |front: Vec<usize>, back: Vec<usize>| {
                let gap = |mark: &&Mark| {
                    back.iter()
                        .map(|line| distance(&self.back[*line], mark.centre()))
                        .fold(f64::MAX, f64::min)
                };
                least(front.iter().map(|index| &self.front[*index]), gap).centre()
            };
            // The words stand in a row beside the marks, level with them on an upright scale.
            let word_at = |at: Point| {
                let beside = self.words.iter().filter(|(_, word)| word.distance(at) < 9.0);
                let sideways = |word: Point| if edge % 2 == 0 { word.x - at.x } else { word.y - 0.85 - at.y };
                least(beside, |(_, word)| sideways(*word).abs() + word.distance(at) / 100.0).0.clone()
            };
            let letter = word_at(best(drawn(&self.front, 0.15, 4), drawn(&self.back, 1.2, 2)));
            letter + &word_at(best(drawn(&self.front, 0.3, 2), drawn(&self.back, 0.3, 2)))
        })
    }

    /// Across and down, to half a millimetre.
    pub fn rulers(&self) -> [f64; 2] {
        let ends: Vec<_> =
            self.front.iter().filter(|mark| mark.is_drawn_with(0.25) && mark.is_dark).collect();
        assert_eq!(ends.len(), 4);
        [0, 2].map(|first| (ends[first].centre().distance(ends[first + 1].centre()) * 2.0).round() / 2.0)
    }

    /// The smallest number at the bottom edge whose line prints, if the printer loses `lost` there.
    pub fn bottom_edge(&self, lost: f64) -> &str {
        let printed = self
            .front
            .iter()
            .filter(|mark| mark.is_drawn_with(0.35) && mark.centre().y + 0.175 <= self.size[1] - lost);
        let lowest = least(printed, |rung| -rung.centre().y).centre();
        &least(&self.words, |(_, at)| at.distance(lowest)).0
    }
}
