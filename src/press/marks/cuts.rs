//! Lines to cut along.

use std::collections::BTreeMap;

use super::{LINE, stroke_edged};
use crate::design::Design;
use crate::frame::{Color, Dash, Frame, Stroke};
use crate::geometry::{Mm, Path, Point, Rect, outline};
use crate::press::plan::{CutMarks, Slot};

/// About the length of a dash and its space.
const DASH_PERIOD: Mm = Mm(3.0);
const TICK: Mm = Mm(1.5);
/// How far a cut line runs on past the pieces, to lay a ruler by.
const STUB: Mm = Mm(2.5);
/// The narrowest gap that holds the marks of both its cards.
pub const GAP_FOR_MARKS: Mm = Mm(0.8);

/// Lines that run one way. Stretches that touch become one, so that no dash is drawn twice.
struct Lines {
    upright: bool,
    /// By their place across, in microns.
    stretches: BTreeMap<i64, Vec<[Mm; 2]>>,
}

impl Lines {
    /// `stretches` gives what to draw of an edge, from its two ends.
    fn along(rects: &[Rect], upright: bool, stretches: impl Fn([Mm; 2]) -> Vec<[Mm; 2]>) -> Self {
        let mut lines = Self { upright, stretches: BTreeMap::new() };
        for rect in rects {
            let (across, along) = lines.extents(*rect);
            for place in across {
                lines.stretches.entry((place.0 * 1e3).round() as i64).or_default().extend(stretches(along));
            }
        }
        lines
    }

    /// Across the lines, and along them.
    fn extents(&self, rect: Rect) -> ([Mm; 2], [Mm; 2]) {
        let x = [rect.x, rect.right()];
        let y = [rect.y, rect.bottom()];
        if self.upright { (x, y) } else { (y, x) }
    }

    /// What lies within `room`. A line on its very edge moves in by half its width.
    fn path(mut self, room: Rect) -> Path {
        let ([first, last], [start, end]) = self.extents(room);
        let mut path = Path::new();
        for (microns, mut stretches) in std::mem::take(&mut self.stretches) {
            let place = Mm(microns as f64 / 1e3);
            if place < first - LINE || place > last + LINE {
                continue;
            }
            let place = place.max(first + LINE / 2.0).min(last - LINE / 2.0);
            stretches.sort_by(|a, b| a[0].0.total_cmp(&b[0].0));
            stretches.dedup_by(|next, kept| {
                let touches = next[0].fits(kept[1]);
                kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
                touches
            });
            let point =
                |along| if self.upright { Point::new(place, along) } else { Point::new(along, place) };
            for [from, to] in stretches.into_iter().map(|[from, to]| [from.max(start), to.min(end)]) {
                if to - from > LINE {
                    path.extend(outline::line(point(from), point(to)));
                }
            }
        }
        path
    }
}

/// Dashes that meet in a cross at each corner of a card with this side.
fn dashes(color: Color, side: Mm) -> Stroke {
    let half = side / (side / DASH_PERIOD).round().max(1.0) / 2.0;
    Stroke { dash: Some(Dash { on: half, off: half, phase: half / 2.0 }), ..Stroke::new(color, LINE) }
}

/// Marks round every card, so that they outlive the first cut, and stubs outside the cards.
pub fn card_cuts(design: &Design, frame: &mut Frame, slots: &[Slot], style: CutMarks, room: Rect) {
    mark_edges(frame, slots, Mm::ZERO, style, Stroke::new(design.theme.muted, LINE), room);
}

/// The same in two tones, of which one shows on any artwork. Given a gap, both lie just off the cards.
pub fn card_cuts_on_art(
    design: &Design,
    frame: &mut Frame,
    slots: &[Slot],
    style: CutMarks,
    gap: Mm,
    room: Rect,
) {
    let light = Stroke::new(Color::WHITE, LINE * 1.5);
    let dark = Stroke::new(design.theme.ink, LINE);
    let (light, [light_at, dark_at]) = if GAP_FOR_MARKS.fits(gap) {
        (light, [LINE * 1.75, LINE / 2.0])
    } else {
        (Stroke { width: LINE * 2.5, ..light }, [Mm::ZERO; 2])
    };
    mark_edges(frame, slots, light_at, style, light, room.grown((LINE - light.width) / 2.0));
    mark_edges(frame, slots, dark_at, style, dark, room);
}

fn mark_edges(frame: &mut Frame, slots: &[Slot], outside: Mm, style: CutMarks, solid: Stroke, room: Rect) {
    let rects: Vec<Rect> = slots.iter().map(|slot| slot.rect.grown(outside)).collect();
    let block = Slot::bounds(slots).grown(outside);
    for (upright, side, [start, end]) in [
        (false, rects[0].width, [block.x, block.right()]),
        (true, rects[0].height, [block.y, block.bottom()]),
    ] {
        let stubs = |[from, to]: [Mm; 2]| {
            let before = from.fits(start).then_some([start - STUB, start]);
            before.into_iter().chain(end.fits(to).then_some([end, end + STUB])).collect::<Vec<_>>()
        };
        let ticks = |ends: [Mm; 2]| [stubs(ends), ends.map(|end| [end - TICK, end + TICK]).to_vec()].concat();
        match style {
            CutMarks::None => {}
            CutMarks::Ticks => frame.stroke(Lines::along(&rects, upright, ticks).path(room), solid),
            CutMarks::Dashed => {
                let edges = Lines::along(&rects, upright, |ends| vec![ends]);
                frame.stroke(edges.path(room), Stroke { width: solid.width, ..dashes(solid.color, side) });
                frame.stroke(Lines::along(&rects, upright, stubs).path(room), solid);
            }
        }
    }
}

/// Dashed lines just outside `finished`, so that none is left on it, running on into `room`.
pub fn trim_lines(design: &Design, frame: &mut Frame, finished: Rect, room: Rect) {
    let run_on = |[from, to]: [Mm; 2]| vec![[from - STUB * 4.0, to + STUB * 4.0]];
    let lines =
        [false, true].map(|upright| Lines::along(&[finished.grown(LINE / 2.0)], upright, run_on).path(room));
    stroke_edged(frame, outline::joined(lines), dashes(design.theme.ink, DASH_PERIOD), LINE);
}

/// A printer's marks in line with the edges of `trim`, from beyond `bleed` to near the page's edge.
pub fn crop_marks(design: &Design, frame: &mut Frame, trim: Rect, bleed: Mm) {
    let near = bleed + Mm(1.5);
    let far = bleed + Mm(6.5);
    let marks = |[from, to]: [Mm; 2]| vec![[from - far, from - near], [to + near, to + far]];
    let lines = [false, true].map(|upright| Lines::along(&[trim], upright, marks).path(frame.rect()));
    frame.stroke(outline::joined(lines), Stroke::new(design.theme.ink, LINE));
}

/// The sides of cards that touch, each drawn once, less `corner` at both ends.
pub(super) fn shared_sides(cards: &[Rect], corner: Mm, paper: Rect) -> Path {
    let shortened = |[from, to]: [Mm; 2]| vec![[from + corner, to - corner]];
    outline::joined(
        [false, true].map(|upright| Lines::along(cards, upright, shortened).path(paper.grown(Mm(1.0)))),
    )
}
