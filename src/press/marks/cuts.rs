//! Draws the lines and marks that show where to cut.

use std::collections::BTreeMap;

use super::{LINE, stroke_edged};
use crate::design::Design;
use crate::frame::{Color, Dash, Frame, Stroke};
use crate::geometry::{Mm, Path, Point, Rect, outline};
use crate::press::plan::{CutMarks, Slot};

/// A dash and its space together are about this long.
const DASH_PERIOD: Mm = Mm(3.0);
/// How far a tick reaches to each side of a card's corner.
const TICK: Mm = Mm(1.5);
/// How far a cut line runs on past the pieces, to lay a ruler by.
const STUB: Mm = Mm(2.5);
/// The narrowest gap that holds the marks of both its cards.
pub const GAP_FOR_MARKS: Mm = Mm(0.8);

#[derive(Clone, Copy)]
enum Direction {
    Horizontal,
    Vertical,
}

impl Direction {
    const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// Where `rect` begins and ends along a line of this direction.
    fn along(self, rect: Rect) -> [Mm; 2] {
        match self {
            Self::Horizontal => [rect.x, rect.right()],
            Self::Vertical => [rect.y, rect.bottom()],
        }
    }

    /// Where the two edges of `rect` lie that run in this direction.
    fn edges(self, rect: Rect) -> [Mm; 2] {
        match self {
            Self::Horizontal => Self::Vertical.along(rect),
            Self::Vertical => Self::Horizontal.along(rect),
        }
    }

    fn point(self, along: Mm, across: Mm) -> Point {
        match self {
            Self::Horizontal => Point::new(along, across),
            Self::Vertical => Point::new(across, along),
        }
    }
}

/// Lines on those edges of `rects` that run in one direction, as far as they lie within `room`.
///
/// `segments` is given the two ends of an edge, and returns the segments to draw in line with it. Segments
/// that touch are merged, so that no dash is drawn twice.
fn edge_lines(
    rects: &[Rect],
    direction: Direction,
    room: Rect,
    segments: impl Fn([Mm; 2]) -> Vec<[Mm; 2]>,
) -> Path {
    // Edges that lie within a micron of each other are on one line.
    let mut lines = BTreeMap::<i64, Vec<[Mm; 2]>>::new();
    for rect in rects {
        for across in direction.edges(*rect) {
            let microns = (across.0 * 1e3).round() as i64;
            lines.entry(microns).or_default().extend(segments(direction.along(*rect)));
        }
    }
    let [first, last] = direction.edges(room);
    let [start, end] = direction.along(room);
    let mut path = Path::new();
    for (microns, segments) in lines {
        let across = Mm(microns as f64 / 1e3);
        if across < first - LINE || across > last + LINE {
            continue;
        }
        // A line on the very edge of the room moves in, so that its whole width prints.
        let across = across.max(first + LINE / 2.0).min(last - LINE / 2.0);
        for [from, to] in merged(segments) {
            let from = from.max(start);
            let to = to.min(end);
            if to - from > LINE {
                path.extend(outline::line(direction.point(from, across), direction.point(to, across)));
            }
        }
    }
    path
}

/// Sorts the segments of one line, and joins those that touch or overlap.
fn merged(mut segments: Vec<[Mm; 2]>) -> Vec<[Mm; 2]> {
    segments.sort_by(|[a, _], [b, _]| a.0.total_cmp(&b.0));
    let mut merged: Vec<[Mm; 2]> = Vec::new();
    for [from, to] in segments {
        match merged.last_mut() {
            Some([_, end]) if from.fits(*end) => *end = end.max(to),
            _ => merged.push([from, to]),
        }
    }
    merged
}

/// A dashed stroke whose dashes divide `side` evenly, so that they meet in a cross at each corner of a card.
fn dashes(color: Color, side: Mm) -> Stroke {
    let half = side / (side / DASH_PERIOD).round().max(1.0) / 2.0;
    Stroke { dash: Some(Dash { on: half, off: half, phase: half / 2.0 }), ..Stroke::new(color, LINE) }
}

/// Marks the edges of every card, so that marks are left after the first cut, and adds stubs outside the
/// cards.
pub fn card_cuts(design: &Design, frame: &mut Frame, slots: &[Slot], style: CutMarks, room: Rect) {
    mark_edges(frame, slots, Mm::ZERO, style, Stroke::new(design.theme.muted, LINE), room);
}

/// Marks the edges of every card in white and in black, so that one of them shows on any artwork. If the gap
/// between the cards is wide enough, both lines lie just outside the cards.
pub fn card_cuts_on_art(
    design: &Design,
    frame: &mut Frame,
    slots: &[Slot],
    style: CutMarks,
    gap: Mm,
    room: Rect,
) {
    let has_gap = GAP_FOR_MARKS.fits(gap);
    let light = Stroke::new(Color::WHITE, if has_gap { LINE * 1.5 } else { LINE * 2.5 });
    let light_outside = if has_gap { LINE * 1.75 } else { Mm::ZERO };
    mark_edges(frame, slots, light_outside, style, light, room.grown((LINE - light.width) / 2.0));
    let dark_outside = if has_gap { LINE / 2.0 } else { Mm::ZERO };
    mark_edges(frame, slots, dark_outside, style, Stroke::new(design.theme.ink, LINE), room);
}

/// Draws the marks of one style at the distance `outside` from the edges of every slot.
fn mark_edges(frame: &mut Frame, slots: &[Slot], outside: Mm, style: CutMarks, solid: Stroke, room: Rect) {
    let rects: Vec<Rect> = slots.iter().map(|slot| slot.rect.grown(outside)).collect();
    let block = Slot::bounds(slots).grown(outside);
    for (direction, side) in [(Direction::Horizontal, rects[0].width), (Direction::Vertical, rects[0].height)]
    {
        let stubs = |edge| stubs(edge, direction.along(block));
        match style {
            CutMarks::None => {}
            CutMarks::Ticks => {
                let ticks =
                    |edge: [Mm; 2]| [stubs(edge), edge.map(|end| [end - TICK, end + TICK]).to_vec()].concat();
                frame.stroke(edge_lines(&rects, direction, room, ticks), solid);
            }
            CutMarks::Dashed => {
                let dashed = Stroke { width: solid.width, ..dashes(solid.color, side) };
                frame.stroke(edge_lines(&rects, direction, room, |edge| vec![edge]), dashed);
                frame.stroke(edge_lines(&rects, direction, room, stubs), solid);
            }
        }
    }
}

/// The stubs that continue an edge where it reaches the start or the end of the whole block of cards.
fn stubs([from, to]: [Mm; 2], [start, end]: [Mm; 2]) -> Vec<[Mm; 2]> {
    let mut stubs = Vec::new();
    if from.fits(start) {
        stubs.push([start - STUB, start]);
    }
    if end.fits(to) {
        stubs.push([end, end + STUB]);
    }
    stubs
}

/// Draws dashed lines that run on past the corners of `finished`. They lie just outside it, so that the cut
/// takes them away.
pub fn trim_lines(design: &Design, frame: &mut Frame, finished: Rect, room: Rect) {
    let run_on = |[from, to]: [Mm; 2]| vec![[from - STUB * 4.0, to + STUB * 4.0]];
    let lines =
        Direction::BOTH.map(|direction| edge_lines(&[finished.grown(LINE / 2.0)], direction, room, run_on));
    stroke_edged(frame, outline::joined(lines), dashes(design.theme.ink, DASH_PERIOD), LINE);
}

/// Draws a printer's crop marks in line with the edges of `trim`, outside its bleed.
pub fn crop_marks(design: &Design, frame: &mut Frame, trim: Rect, bleed: Mm) {
    let near = bleed + Mm(1.5);
    let far = bleed + Mm(6.5);
    let marks = |[from, to]: [Mm; 2]| vec![[from - far, from - near], [to + near, to + far]];
    let lines = Direction::BOTH.map(|direction| edge_lines(&[trim], direction, frame.rect(), marks));
    frame.stroke(outline::joined(lines), Stroke::new(design.theme.ink, LINE));
}

/// The sides of cards that touch, for a cutting machine. A shared side is there once, and each side stops
/// `corner` short of both its ends.
pub(super) fn shared_sides(cards: &[Rect], corner: Mm, paper: Rect) -> Path {
    let shortened = |[from, to]: [Mm; 2]| vec![[from + corner, to - corner]];
    outline::joined(
        Direction::BOTH.map(|direction| edge_lines(cards, direction, paper.grown(Mm(1.0)), shortened)),
    )
}
