//! Chooses the breaks that make a whole paragraph most even, after Knuth and Plass.

use std::ops::Range;

use super::breakpoints::Break;
use super::glyphs::TextUnit;
use crate::geometry::Mm;

/// How much of its width a space gains, or loses, before it looks wrong.
const STRETCH: f64 = 0.55;
const SHRINK: f64 = 0.2;
/// The same for a Chinese or Japanese character.
const WIDE_STRETCH: f64 = 0.05;
/// Bounds the work on text that has no width.
const MOST_BREAKS_IN_A_LINE: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Justified,
    Ragged,
    /// Ragged, with the last line about as long as the others.
    Balanced,
    /// Each line takes as many words as fit, as in a drawing program.
    FirstFit,
}

#[derive(Debug, Clone, Copy)]
struct Point {
    /// The first unit after the break.
    next: usize,
    /// The end of the line before it, without its last spaces.
    end: usize,
    kind: Break,
    /// Of the hyphen, if one is added.
    extra: Mm,
}

pub struct Chosen {
    pub units: Range<usize>,
    pub ending: Break,
    /// The width of its spaces, and of all of it.
    pub spaces: Mm,
    pub width: Mm,
}

pub struct Breaker<'a> {
    units: &'a [TextUnit<'a>],
    /// For each unit, the width of all before it, of the spaces among them, and of the wide characters.
    before: Vec<(Mm, Mm, Mm)>,

    width: Mm,
}

impl<'a> Breaker<'a> {
    pub fn new(units: &'a [TextUnit<'a>], width: Mm) -> Self {
        let mut before = Vec::with_capacity(units.len() + 1);
        let mut all = Mm::ZERO;
        let mut spaces = Mm::ZERO;
        let mut wide = Mm::ZERO;
        before.push((all, spaces, wide));
        for unit in units {
            all += unit.width;
            if unit.is_space {
                spaces += unit.width;
            } else if unit.is_wide {
                wide += unit.width;
            }
            before.push((all, spaces, wide));
        }
        Self { units, before, width }
    }

    /// The width of the widest stretch between `breaks`.
    pub fn widest(&self, breaks: Vec<(usize, Break)>) -> Mm {
        let points = self.points(breaks, &|_| Mm::ZERO);
        points.windows(2).map(|pair| self.measure(pair[0], pair[1]).0).fold(Mm::ZERO, Mm::max)
    }

    /// `breaks` are byte offsets. `hyphen` gives the width of a hyphen after a unit.
    pub fn choose(
        &self,
        breaks: Vec<(usize, Break)>,
        hyphen: &dyn Fn(&TextUnit) -> Mm,
        shape: Shape,
    ) -> Vec<Chosen> {
        let (ties, usual) = breaks.into_iter().partition(|(_, kind)| *kind == Break::Tie);
        let mut points = self.points(usual, hyphen);
        self.relieve(&mut points, || self.points(ties, hyphen));
        let anywhere = || self.units.iter().map(|unit| (unit.byte, Break::Anywhere)).collect();
        self.relieve(&mut points, || self.points(anywhere(), hyphen));

        if shape == Shape::FirstFit {
            return self.first_fit(&points);
        }
        // For each point, the least cost of ending a line there, and the point before.
        let mut best = vec![(0.0, 0)];
        for (index, &to) in points.iter().enumerate().skip(1) {
            let mut choice = (f64::INFINITY, index - 1);
            for start in (index.saturating_sub(MOST_BREAKS_IN_A_LINE)..index).rev() {
                let cost = match self.cost(points[start], to, shape) {
                    Some(cost) => cost,
                    None if start + 1 == index => 1e12,
                    None => break,
                };
                if best[start].0 + cost < choice.0 {
                    choice = (best[start].0 + cost, start);
                }
                if points[start].kind == Break::Forced {
                    break;
                }
            }
            best.push(choice);
        }

        let mut lines = Vec::new();
        let mut index = points.len() - 1;
        while index > 0 {
            lines.push(self.line(points[best[index].1], points[index]));
            index = best[index].1;
        }
        lines.reverse();
        lines
    }

    fn first_fit(&self, points: &[Point]) -> Vec<Chosen> {
        let mut lines = Vec::new();
        let mut from = points[0];
        for (index, &to) in points.iter().enumerate().skip(1) {
            let goes_on =
                points.get(index + 1).is_some_and(|next| self.measure(from, *next).0.fits(self.width));
            if to.kind == Break::Forced || !goes_on {
                lines.push(self.line(from, to));
                from = to;
            }
        }
        lines
    }

    fn line(&self, from: Point, to: Point) -> Chosen {
        let (width, spaces) = self.measure(from, to);
        Chosen { units: from.next..to.end.max(from.next), ending: to.kind, spaces, width }
    }

    /// In order, from the start of the paragraph.
    fn points(&self, mut breaks: Vec<(usize, Break)>, hyphen: &dyn Fn(&TextUnit) -> Mm) -> Vec<Point> {
        breaks.sort();
        let mut points = vec![Point { next: 0, end: 0, kind: Break::Forced, extra: Mm::ZERO }];
        let mut next = 0;
        for (byte, kind) in breaks {
            next += self.units[next..].iter().take_while(|unit| unit.byte < byte).count();
            let last = points.len() - 1;
            if next > points[last].next {
                let spaces =
                    self.units[points[last].next..next].iter().rev().take_while(|unit| unit.is_space);
                let extra = if kind == Break::Syllable { hyphen(&self.units[next - 1]) } else { Mm::ZERO };
                points.push(Point { next, end: next - spaces.count(), kind, extra });
            } else if kind == Break::Forced {
                points[last] = Point { kind, extra: Mm::ZERO, ..points[last] };
            }
        }
        points
    }

    /// Adds `reserves` inside each stretch that is too wide for a line.
    fn relieve(&self, points: &mut Vec<Point>, reserves: impl FnOnce() -> Vec<Point>) {
        let too_wide = points.windows(2).filter(|pair| !self.measure(pair[0], pair[1]).0.fits(self.width));
        let stretches: Vec<_> = too_wide.map(|pair| pair[0].next + 1..pair[1].end).collect();
        if !stretches.is_empty() {
            let needed = |point: &Point| {
                let stretch = stretches.get(stretches.partition_point(|stretch| stretch.end <= point.next));
                stretch.is_some_and(|stretch| stretch.contains(&point.next))
            };
            points.extend(reserves().into_iter().filter(needed));
            points.sort_by_key(|point| point.next);
        }
    }

    fn measure(&self, from: Point, to: Point) -> (Mm, Mm) {
        let start = self.before[from.next];
        let end = self.before[to.end.max(from.next)];
        (end.0 - start.0 + to.extra, end.1 - start.1)
    }

    /// `None` if the line is too long.
    fn cost(&self, from: Point, to: Point, shape: Shape) -> Option<f64> {
        let (width, spaces) = self.measure(from, to);
        let give = if shape == Shape::Justified { spaces * SHRINK } else { Mm::ZERO };
        if !(width - give).fits(self.width) {
            return None;
        }
        let slack = self.width - width;
        let share = slack / self.width.max(Mm::EPSILON);
        let is_last = to.kind == Break::Forced;
        let badness = match shape {
            Shape::Justified if slack < -Mm::EPSILON => 100.0 * (slack.abs() / give).powi(3),
            // A scrap of a last line looks lost.
            Shape::Justified | Shape::Ragged if is_last => f64::from(share > 0.88) * 90.0,
            Shape::Justified => {
                let wide = self.before[to.next].2 - self.before[from.next].2;
                100.0 * (slack / (spaces * STRETCH + wide * WIDE_STRETCH + Mm(0.3))).powi(3)
            }
            Shape::Ragged | Shape::Balanced | Shape::FirstFit => 350.0 * share.abs(),
        };
        let penalty: f64 = match to.kind {
            Break::Forced | Break::Space => 0.0,
            Break::Syllable if shape == Shape::Justified => 70.0,
            Break::Syllable => 130.0,
            // Text taken from a PDF loses a hyphen that ends a line.
            Break::Joint => 400.0,
            Break::Tie => 1000.0,
            Break::Anywhere => 3000.0,
        };
        let after_hyphen = match (from.kind, to.kind) {
            (Break::Syllable, Break::Forced) if share > 0.8 => 400_000.0,
            (Break::Syllable, Break::Forced | Break::Syllable) => 15_000.0,
            _ => 0.0,
        };
        let line = if shape == Shape::Justified { 10.0 } else { 40.0 };
        Some((line + badness.min(1e5)).powi(2) + penalty.powi(2) + after_hyphen)
    }
}
