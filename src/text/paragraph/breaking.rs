//! Chooses the line breaks that make a whole paragraph most even, by the method of Knuth and Plass.

use std::ops::Range;

use super::breakpoints::Break;
use super::shaping::TextUnit;
use crate::geometry::Mm;

/// The share of its width that a space can gain before it looks wrong.
const SPACE_STRETCH: f64 = 0.55;
/// The share of its width that a space can lose.
const SPACE_SHRINK: f64 = 0.2;
/// The share of its width that a Chinese or Japanese character can gain before it looks wrong.
const WIDE_STRETCH: f64 = 0.05;
/// This bounds the work when text has no width.
const MOST_BREAKS_IN_A_LINE: usize = 500;
/// The cost of a line that is too long, but holds no place to break.
const OVERFULL: f64 = 1e12;

/// What the choice of breaks aims for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Justified,
    Ragged,
    /// Lines are ragged, and the last is about as long as the others.
    Balanced,
    /// Each line takes as many words as fit, as in a drawing program.
    FirstFit,
}

/// A place at which a line may end.
#[derive(Debug, Clone, Copy)]
struct Candidate {
    /// The index of the first unit of the next line.
    next: usize,
    /// The index at which the line ends, once its trailing spaces are dropped.
    end: usize,
    kind: Break,
    /// The width of the hyphen that a break here adds, or zero.
    hyphen_width: Mm,
}

pub struct ChosenLine {
    pub units: Range<usize>,
    pub ending: Break,
    pub width: Mm,
    /// The part of the width that is spaces.
    pub space_width: Mm,
}

/// The summed widths of some units: of all, of the spaces among them, and of the wide characters.
#[derive(Clone, Copy, Default)]
struct Widths {
    all: Mm,
    spaces: Mm,
    wide: Mm,
}

/// The cheapest way to set a paragraph up to some candidate.
#[derive(Clone, Copy)]
struct BestLines {
    cost: f64,
    /// The index of the candidate at which the last of these lines starts.
    last_line_start: usize,
}

pub struct Breaker<'a> {
    units: &'a [TextUnit<'a>],
    /// The widths of all that comes before each unit, so that any line is measured by one subtraction.
    widths_before: Vec<Widths>,
    line_width: Mm,
}

impl<'a> Breaker<'a> {
    pub fn new(units: &'a [TextUnit<'a>], line_width: Mm) -> Self {
        let mut widths_before = Vec::with_capacity(units.len() + 1);
        let mut sum = Widths::default();
        widths_before.push(sum);
        for unit in units {
            sum.all += unit.width;
            if unit.is_space {
                sum.spaces += unit.width;
            } else if unit.is_wide {
                sum.wide += unit.width;
            }
            widths_before.push(sum);
        }
        Self { units, widths_before, line_width }
    }

    /// Returns the width of the widest line, if the text were broken at all of `breaks`.
    pub fn widest_line(&self, breaks: Vec<(usize, Break)>) -> Mm {
        let candidates = self.candidates(breaks, &|_| Mm::ZERO);
        candidates.windows(2).map(|pair| self.line(pair[0], pair[1]).width).fold(Mm::ZERO, Mm::max)
    }

    /// Chooses among `breaks`, which are byte offsets. `hyphen_width` measures a hyphen that follows a unit.
    pub fn choose(
        &self,
        breaks: Vec<(usize, Break)>,
        hyphen_width: &dyn Fn(&TextUnit) -> Mm,
        goal: Goal,
        narrower: &[Mm],
    ) -> Vec<ChosenLine> {
        // Ties are broken only where nothing else fits, and words only where that is still not enough.
        let (ties, usual) = breaks.into_iter().partition(|(_, kind)| *kind == Break::Tie);
        let mut candidates = self.candidates(usual, hyphen_width);
        self.add_where_too_wide(&mut candidates, || self.candidates(ties, hyphen_width));
        let anywhere = || self.units.iter().map(|unit| (unit.byte, Break::Anywhere)).collect();
        self.add_where_too_wide(&mut candidates, || self.candidates(anywhere(), hyphen_width));

        if goal == Goal::FirstFit {
            self.first_fit(&candidates, narrower)
        } else {
            self.best_fit(&candidates, goal)
        }
    }

    /// The first lines have the widths in `narrower`.
    fn first_fit(&self, candidates: &[Candidate], narrower: &[Mm]) -> Vec<ChosenLine> {
        let mut lines = Vec::new();
        let mut from = candidates[0];
        for (index, &to) in candidates.iter().enumerate().skip(1) {
            while narrower.get(lines.len()).is_some_and(|width| !self.line(from, to).width.fits(*width)) {
                lines.push(self.line(from, Candidate { end: from.next, kind: Break::Space, ..from }));
            }
            let width = narrower.get(lines.len()).copied().unwrap_or(self.line_width);
            let more_fits =
                candidates.get(index + 1).is_some_and(|next| self.line(from, *next).width.fits(width));
            if to.kind == Break::Forced || !more_fits {
                lines.push(self.line(from, to));
                from = to;
            }
        }
        lines
    }

    /// Finds the lines whose costs add up to the least.
    fn best_fit(&self, candidates: &[Candidate], goal: Goal) -> Vec<ChosenLine> {
        let mut best = vec![BestLines { cost: 0.0, last_line_start: 0 }];
        for (end, &to) in candidates.iter().enumerate().skip(1) {
            let mut choice = BestLines { cost: f64::INFINITY, last_line_start: end - 1 };
            for start in (end.saturating_sub(MOST_BREAKS_IN_A_LINE)..end).rev() {
                let line_cost = match self.cost(candidates[start], to, goal) {
                    Some(cost) => cost,
                    None if start + 1 == end => OVERFULL,
                    None => break,
                };
                let cost = best[start].cost + line_cost;
                if cost < choice.cost {
                    choice = BestLines { cost, last_line_start: start };
                }
                if candidates[start].kind == Break::Forced {
                    break;
                }
            }
            best.push(choice);
        }

        let mut lines = Vec::new();
        let mut end = candidates.len() - 1;
        while end > 0 {
            let start = best[end].last_line_start;
            lines.push(self.line(candidates[start], candidates[end]));
            end = start;
        }
        lines.reverse();
        lines
    }

    fn line(&self, from: Candidate, to: Candidate) -> ChosenLine {
        let units = from.next..to.end.max(from.next);
        let start = self.widths_before[units.start];
        let end = self.widths_before[units.end];
        let width = end.all - start.all + to.hyphen_width;
        ChosenLine { units, ending: to.kind, width, space_width: end.spaces - start.spaces }
    }

    fn fits(&self, from: Candidate, to: Candidate) -> bool {
        self.line(from, to).width.fits(self.line_width)
    }

    /// Turns byte offsets into candidates, in order. The first stands for the start of the paragraph.
    fn candidates(
        &self,
        mut breaks: Vec<(usize, Break)>,
        hyphen_width: &dyn Fn(&TextUnit) -> Mm,
    ) -> Vec<Candidate> {
        breaks.sort();
        let mut candidates = vec![Candidate { next: 0, end: 0, kind: Break::Forced, hyphen_width: Mm::ZERO }];
        let mut next = 0;
        for (byte, kind) in breaks {
            next += self.units[next..].iter().take_while(|unit| unit.byte < byte).count();
            let last = candidates.len() - 1;
            if next > candidates[last].next {
                let since_last = &self.units[candidates[last].next..next];
                let trailing_spaces = since_last.iter().rev().take_while(|unit| unit.is_space).count();
                let hyphen_width =
                    if kind == Break::Syllable { hyphen_width(&self.units[next - 1]) } else { Mm::ZERO };
                candidates.push(Candidate { next, end: next - trailing_spaces, kind, hyphen_width });
            } else if kind == Break::Forced {
                // Of two breaks at one place, a forced one wins.
                candidates[last] = Candidate { kind, hyphen_width: Mm::ZERO, ..candidates[last] };
            }
        }
        candidates
    }

    /// Adds those of `reserves` that lie between two candidates which are more than a line apart.
    fn add_where_too_wide(&self, candidates: &mut Vec<Candidate>, reserves: impl FnOnce() -> Vec<Candidate>) {
        let too_wide = candidates.windows(2).filter(|pair| !self.fits(pair[0], pair[1]));
        let stretches: Vec<_> = too_wide.map(|pair| pair[0].next + 1..pair[1].end).collect();
        if stretches.is_empty() {
            return;
        }
        for reserve in reserves() {
            let stretch = stretches.get(stretches.partition_point(|stretch| stretch.end <= reserve.next));
            if stretch.is_some_and(|stretch| stretch.contains(&reserve.next)) {
                candidates.push(reserve);
            }
        }
        candidates.sort_by_key(|candidate| candidate.next);
    }

    /// Returns how bad a line is, or `None` if it is too long.
    fn cost(&self, from: Candidate, to: Candidate, goal: Goal) -> Option<f64> {
        let ChosenLine { width, space_width, .. } = self.line(from, to);
        let shrinkability = if goal == Goal::Justified { space_width * SPACE_SHRINK } else { Mm::ZERO };
        if !(width - shrinkability).fits(self.line_width) {
            return None;
        }
        let slack = self.line_width - width;
        let empty_share = slack / self.line_width.max(Mm::EPSILON);
        let is_last = to.kind == Break::Forced;
        let badness = match goal {
            Goal::Justified if slack < -Mm::EPSILON => 100.0 * (slack.abs() / shrinkability).powi(3),
            // A last line may be short, but a mere scrap looks lost.
            Goal::Justified | Goal::Ragged if is_last && empty_share > 0.88 => 90.0,
            Goal::Justified | Goal::Ragged if is_last => 0.0,
            Goal::Justified => {
                let wide_width = self.widths_before[to.next].wide - self.widths_before[from.next].wide;
                let stretchability = space_width * SPACE_STRETCH + wide_width * WIDE_STRETCH + Mm(0.3);
                100.0 * (slack / stretchability).powi(3)
            }
            Goal::Ragged | Goal::Balanced | Goal::FirstFit => 350.0 * empty_share.abs(),
        };
        // It looks bad if two lines in a row are hyphenated, or if a paragraph ends in the tail of a word.
        let after_hyphen = match (from.kind, to.kind) {
            (Break::Syllable, Break::Forced) if empty_share > 0.8 => 400_000.0,
            (Break::Syllable, Break::Forced | Break::Syllable) => 15_000.0,
            _ => 0.0,
        };
        let cost_of_a_line = if goal == Goal::Justified { 10.0 } else { 40.0 };
        Some((cost_of_a_line + badness.min(1e5)).powi(2) + penalty(to.kind, goal).powi(2) + after_hyphen)
    }
}

fn penalty(kind: Break, goal: Goal) -> f64 {
    match kind {
        Break::Forced | Break::Space => 0.0,
        Break::Syllable if goal == Goal::Justified => 70.0,
        Break::Syllable => 130.0,
        // Text that is copied from a PDF loses a hyphen that ends a line.
        Break::Punctuation => 400.0,
        Break::Tie => 1000.0,
        Break::Anywhere => 3000.0,
    }
}
