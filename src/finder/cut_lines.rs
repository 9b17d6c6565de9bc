//! Finds cards by their crop marks and cut lines.
//!
//! Segments that lie in line make one ruling. The rulings of a grid cross one another and reach its edge, which a
//! line in a card's design, or the tick of a ruler, does not.

use super::evidence::{Direction, Evidence, Segment};
use super::sizes::{is_card_sized, rounded};
use crate::geometry::{Mm, Rect, Size};

/// Segments this near to one line lie on it.
const IN_LINE: Mm = Mm(0.2);
/// A white line this near a dark one is only there to make it show.
const HALO: Mm = Mm(0.45);
/// A ruling that ends this near another reaches it. One that runs further past it sticks out.
const REACH: Mm = Mm(0.7);
/// Cells that differ by less than this have one size.
const SAME_SIDE: Mm = Mm(0.7);
const SHORTEST_SIDE: Mm = Mm(8.0);
const WIDEST_GAP: Mm = Mm(30.0);

#[derive(Clone, Copy)]
struct Ruling {
    at: Mm,
    /// From the start of its first segment to the end of its last.
    ends: [Mm; 2],
    /// Whether it is dashed, or mostly left out. A line of a design hardly is.
    is_broken: bool,
    is_side_of_box: bool,
}

/// The upright rulings and the level ones, each in order.
type Rulings = [Vec<Ruling>; 2];

/// Cells that lines mark, in the order of reading.
#[derive(PartialEq)]
pub struct Ruled {
    pub cells: Vec<Rect>,
    /// Whether the marks stick out past the cards, as only cut marks do.
    pub is_certain: bool,
}

impl Ruling {
    fn reaches(self, other: Self) -> bool {
        (self.ends[0] - REACH..self.ends[1] + REACH).contains(&other.at)
    }

    fn crosses(self, other: Self) -> bool {
        self.reaches(other) && other.reaches(self)
    }
}

fn rulings<'a>(segments: impl Iterator<Item = &'a Segment>, direction: Direction) -> Vec<Ruling> {
    let mut segments = Vec::from_iter(segments.filter(|segment| segment.direction == direction));
    segments.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
    let dark = Vec::from_iter(segments.iter().filter(|it| !it.is_white).map(|it| it.at));
    let has_dark_within = |reach: Mm, at: Mm| {
        dark.get(dark.partition_point(|other| *other < at - reach)).is_some_and(|next| *next < at + reach)
    };
    // Right in line with a dark one, it may be the same line on a dark card.
    let is_halo = |at: Mm| has_dark_within(HALO, at) && !has_dark_within(Mm(0.02), at);
    segments.retain(|segment| !segment.is_white || !is_halo(segment.at));
    let mut found = Vec::new();
    let mut rest = &segments[..];
    while let Some(first) = rest.first() {
        let in_line;
        (in_line, rest) = rest.split_at(rest.partition_point(|other| other.at - first.at <= IN_LINE));
        let length = |segment: &&&Segment| segment.ends[1] - segment.ends[0];
        let start = in_line.iter().map(|it| it.ends[0]).fold(first.ends[0], Mm::min);
        let end = in_line.iter().map(|it| it.ends[1]).fold(first.ends[1], Mm::max);
        let drawn: Mm = in_line.iter().map(|it| length(&it)).sum();
        let longest = in_line.iter().max_by(|a, b| length(a).0.total_cmp(&length(b).0)).unwrap_or(first);
        found.push(Ruling {
            at: longest.at,
            ends: [start, end],
            is_broken: drawn * 2.0 < end - start || in_line.iter().any(|it| it.is_dashed),
            is_side_of_box: in_line.iter().all(|it| it.is_side_of_box),
        });
    }
    found.retain(|ruling| ruling.ends[1] - ruling.ends[0] >= SHORTEST_SIDE);
    found
}

/// Keeps the rulings that cross at least two others, as the sides of a cell do.
fn crossing([mut upright, mut level]: Rulings) -> Rulings {
    loop {
        let count = upright.len() + level.len();
        upright.retain(|one| level.iter().filter(|other| one.crosses(**other)).nth(1).is_some());
        level.retain(|one| upright.iter().filter(|other| one.crosses(**other)).nth(1).is_some());
        if upright.len() + level.len() == count {
            return [upright, level];
        }
    }
}

/// Parts the rulings into the grids that do not cross one another.
fn grids(mut rest: Rulings) -> Vec<Rulings> {
    let mut found = Vec::new();
    while let Some(first) = rest[0].pop() {
        let mut grid = [vec![first], Vec::new()];
        for side in [1, 0].into_iter().cycle() {
            let joining = Vec::from_iter(
                rest[side].extract_if(.., |one| grid[1 - side].iter().any(|it| it.crosses(*one))),
            );
            if joining.is_empty() {
                break;
            }
            grid[side].extend(joining);
        }
        for rulings in &mut grid {
            rulings.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
        }
        found.push(grid);
    }
    found
}

/// The starts and ends of the cards between rulings. All other spaces must be gaps.
fn spans(rulings: &[Ruling]) -> Option<Vec<[Mm; 2]>> {
    let spaces = Vec::from_iter(rulings.windows(2).map(|pair| [pair[0].at, pair[1].at]));
    let side = spaces.iter().map(|[from, to]| *to - *from).reduce(Mm::max)?;
    let (cards, gaps): (Vec<_>, Vec<_>) =
        spaces.into_iter().partition(|[from, to]| side - (*to - *from) < SAME_SIDE);
    let is_gap = |[from, to]: &[Mm; 2]| *to - *from < WIDEST_GAP.min(side * 0.45);
    (side >= SHORTEST_SIDE && gaps.iter().all(is_gap)).then_some(cards)
}

/// The cells of a grid, by those rulings that run `past` its edge at the `ends` that are asked for.
/// Also returns the rulings that are their sides.
fn cells([upright, level]: &Rulings, past: Mm, ends: [[bool; 2]; 2]) -> Option<(Vec<Rect>, Vec<Ruling>)> {
    let reaching = |rulings: &[Ruling], others: &[Ruling], ends: [bool; 2]| {
        let [first, last] = [others.first()?.at, others.last()?.at];
        let reaches =
            |it: &Ruling| (!ends[0] || it.ends[0] <= first - past) && (!ends[1] || it.ends[1] >= last + past);
        Some(Vec::from_iter(rulings.iter().copied().filter(reaches)))
    };
    let kept = [reaching(upright, level, ends[0])?, reaching(level, upright, ends[1])?];
    let [columns, rows] = [spans(&kept[0])?, spans(&kept[1])?];
    let mean =
        |spans: &[[Mm; 2]]| spans.iter().map(|[from, to]| *to - *from).sum::<Mm>() / spans.len() as f64;
    let size = rounded(Size::new(mean(&columns), mean(&rows)));
    let cell = |[left, right]: [Mm; 2], [top, bottom]: [Mm; 2]| {
        Rect::around(Rect::new(left, top, right - left, bottom - top).centre(), size)
    };
    let cells = rows.iter().flat_map(|row| columns.iter().map(|column| cell(*column, *row)));
    let sides = kept.iter().zip([&columns, &rows]).flat_map(|(rulings, spans)| {
        rulings.iter().copied().filter(|ruling| spans.as_flattened().contains(&ruling.at))
    });
    is_card_sized(size).then(|| (cells.collect(), sides.collect()))
}

/// Every way in which the page's lines may mark cards, with the likelier first.
pub fn readings(evidence: &Evidence) -> Vec<Ruled> {
    let of = |keeps: &dyn Fn(&&Segment) -> bool| {
        Direction::BOTH.map(|it| rulings(evidence.segments.iter().filter(keeps), it))
    };
    let all = of(&|_| true);
    // Where cards fill the page, its edges are cuts too.
    let mut with_edges = all.clone();
    for (rulings, direction) in with_edges.iter_mut().zip(Direction::BOTH) {
        let page = evidence.page.size.rect();
        let edges = direction.sides(page).map(|at| Ruling {
            at,
            ends: direction.other().sides(page),
            is_broken: false,
            is_side_of_box: true,
        });
        rulings.retain(|ruling| edges.iter().all(|edge| (edge.at - ruling.at).abs() > REACH));
        rulings.extend(edges);
    }
    let mut found = Vec::new();
    let marks = of(&|it| !it.is_side_of_box);
    for (rulings, past) in
        [(marks, REACH), (of(&|it| it.is_dashed), -REACH), (all, -REACH), (with_edges, -REACH)]
    {
        let is_certain = past > Mm::ZERO;
        for grid in grids(crossing(rulings)) {
            // A last page may have marks only round the cards in one of its corners.
            let ends = [[true, true], [true, false], [false, true]];
            let ends = ends.into_iter().flat_map(|upright| ends.map(|level| [upright, level]));
            for (cells, sides) in ends.filter_map(|ends| cells(&grid, past, ends)) {
                let mut lines = sides.iter().filter(|ruling| !ruling.is_side_of_box).peekable();
                let block = cells[0].union(cells[cells.len() - 1]).size().area();
                let do_touch = cells.len() > 1 && cells[0].size().area() * cells.len() as f64 > block * 0.9;
                if is_certain
                    || (lines.peek().is_some() && (do_touch || lines.all(|ruling| ruling.is_broken)))
                {
                    found.push(Ruled { cells, is_certain });
                }
            }
        }
    }
    found
}

/// Where the lines of this direction lie that run along all of `block`, each with its length.
pub fn long_lines(evidence: &Evidence, direction: Direction, block: Rect) -> Vec<(Mm, Mm)> {
    let [start, end] = direction.other().sides(block);
    let lines = rulings(evidence.segments.iter().filter(|it| !it.is_side_of_box), direction).into_iter();
    let long = lines.filter(|line| line.ends[0] <= start + REACH && line.ends[1] >= end - REACH);
    long.map(|line| (line.at, line.ends[1] - line.ends[0])).collect()
}
