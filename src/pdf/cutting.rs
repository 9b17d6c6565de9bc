//! Cuts a card out of a page, as a frame that holds only what shows on it.
//!
//! Each nest gets coordinates of its own, rounded to microns. So a drawing that the file uses many times gives
//! equal frames wherever it lies, and is written once.

use kurbo::{PathEl, PathSeg, Point, Shape as _, Vec2};

use super::Page;
use super::lettering::{Letters, Typeface};
use super::marks::{Content, Mark, Nest};
use crate::frame::{Frame, Group, Item, Layer, Mask, Shape, subpaths};
use crate::geometry::{Mm, Path, Rect, Size, Transform, Turn, is_rectangle, least_scale};

/// A cut mark is no wider than this, and lies no further inside the card.
const WIDEST_MARK: Mm = Mm(0.8);
const DEEPEST_MARK: Mm = Mm(0.5);
/// A cut line may round a corner with a curve of this size.
const LARGEST_CORNER: f64 = 8.0;
/// What reaches less far than this onto a card belongs to its neighbour.
const SLIVER: Mm = Mm(0.3);

#[derive(Clone, Copy)]
pub struct Window {
    pub card: Rect,
    /// The card with as much bleed as it may keep.
    pub bleed: Rect,
    /// Whether to leave out cut marks, and all else that is not the card's own.
    pub drops_marks: bool,
}

struct Cutter<'a> {
    typeface: &'a Typeface,
    window: Window,
}

/// Rounds to microns. The nudge keeps a length that ends in exactly half a micron from going either way.
fn rounded(at: Point) -> Point {
    let round = |length: f64| (length * 1e3 + 1e-4).round() / 1e3 + 0.0;
    Point::new(round(at.x), round(at.y))
}

fn moved(elements: impl IntoIterator<Item = PathEl>, origin: Vec2) -> Path {
    let at = |point: Point| rounded(point - origin);
    let element = |element| match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(at(to)),
        PathEl::LineTo(to) => PathEl::LineTo(at(to)),
        PathEl::QuadTo(control, to) => PathEl::QuadTo(at(control), at(to)),
        PathEl::CurveTo(first, second, to) => PathEl::CurveTo(at(first), at(second), at(to)),
        PathEl::ClosePath => PathEl::ClosePath,
    };
    elements.into_iter().map(element).collect()
}

fn seen_from(transform: Transform, origin: Vec2) -> Transform {
    let [a, b, c, d, ..] = transform.as_coeffs().map(|factor| (factor * 1e6).round() / 1e6 + 0.0);
    let at = rounded((transform.translation() - origin).to_point());
    Transform::new([a, b, c, d, at.x, at.y])
}

fn corner(rect: Rect) -> Vec2 {
    Vec2::new(rect.x.0, rect.y.0)
}

fn frame_of(items: Vec<Item>) -> Frame {
    Frame { size: Size::default(), items: items.into() }
}

/// A frame with all of `marks`, which lie within `bounds` and have no letters.
pub fn whole(marks: &[Mark], bounds: Rect) -> Frame {
    let cutter = Cutter {
        typeface: &Typeface::default(),
        window: Window { card: bounds, bleed: bounds, drops_marks: false },
    };
    Frame { size: bounds.size(), items: cutter.items(marks, corner(bounds), bounds).into() }
}

impl Page {
    /// The frame has one group, whose clip is the window's bleed.
    pub fn cut_out(&self, window: Window, turn: Turn) -> Frame {
        let Window { card, bleed, .. } = window;
        let items = Cutter { typeface: &self.typeface, window }.items(&self.marks, corner(card), bleed);
        let mut frame = Frame::new(turn.size(card.size()));
        let placing = turn.placing(card.size(), frame.rect().centre());
        let clip = Rect::from(moved(bleed.path(), corner(card)).control_box()).transformed(placing);
        frame.group(frame_of(items), placing, Some(clip.path()));
        frame
    }
}

impl Window {
    /// Whether something that shows in `shown` is the card's own. Some programs draw bleed as strips beside it.
    fn owns(self, shown: Rect) -> bool {
        let is_bleed = || {
            self.bleed.grown(SLIVER).contains(shown)
                && shown.size().shorter() > SLIVER
                && shown.overlap(self.card.grown(Mm(0.05))).is_some()
        };
        !self.drops_marks || shown.overlap(self.card.grown(-SLIVER)).is_some() || is_bleed()
    }

    /// Whether a part of a shape is a thin line that keeps to the card's edge, or lies outside it.
    fn is_mark(self, shape: &Shape, part: &[PathEl]) -> bool {
        // A solid line in colour that lies wholly on the card is its border.
        let border = shape.stroke.filter(|it| it.dash.is_none() && it.color.rgb.grey_level().is_none());
        let depth = border.map_or(DEEPEST_MARK, |it| (it.width * 0.4).max(Mm(0.15)));
        let inside = self.card.grown(-depth);
        let is_outside = |area: kurbo::Rect| Rect::from(area).grown(Mm(0.001)).overlap(inside).is_none();
        let follows_edge = |segment: PathSeg| {
            let bounds = segment.bounding_box();
            let ends =
                [segment.to_cubic().p0, segment.to_cubic().p3].map(|end| kurbo::Rect::from_points(end, end));
            let is_corner = !matches!(segment, PathSeg::Line(_)) && bounds.size().max_side() < LARGEST_CORNER;
            is_outside(bounds) || (is_corner && ends.into_iter().all(is_outside))
        };
        self.drops_marks
            && match shape.stroke {
                Some(stroke) => {
                    stroke.width <= WIDEST_MARK && kurbo::segments(part.iter().copied()).all(follows_edge)
                }
                None => {
                    Mm(part.bounding_box().size().min_side()) <= WIDEST_MARK
                        && is_outside(part.bounding_box())
                }
            }
    }
}

impl Cutter<'_> {
    /// The items for `marks`, measured from `origin`. `open` is what the clips round them leave of the page.
    fn items(&self, marks: &[Mark], origin: Vec2, open: Rect) -> Vec<Item> {
        let mut items = Vec::new();
        for mark in marks {
            let Some(shown) = mark.bounds.overlap(open).filter(|_| self.shows(mark.bounds, open)) else {
                continue;
            };
            match &mark.content {
                Content::Shape(shape) => items.extend(self.shape(shape, origin, open)),
                Content::Letters(letters) => self.add_letters(&mut items, letters, origin, open),
                Content::Placed(frame, transform) => {
                    items.push(Item::Group(Group::new(frame.clone(), seen_from(*transform, origin))));
                }
                Content::Nest(nest) => {
                    let clip = nest.clip.as_ref().map(|(clip, _)| Rect::from(clip.bounding_box()));
                    let open = clip.map_or(open, |clip| clip.intersection(open));
                    items.extend(self.nest(nest, [origin, corner(mark.bounds)], open, shown));
                }
            }
        }
        items
    }

    fn shows(&self, bounds: Rect, open: Rect) -> bool {
        bounds
            .overlap(open)
            .is_some_and(|shown| shown.overlap(self.window.bleed).is_some() && self.window.owns(shown))
    }

    fn shape(&self, shape: &Shape, origin: Vec2, open: Rect) -> Option<Item> {
        let reach = shape.stroke.map_or(Mm::ZERO, |stroke| stroke.width / 2.0);
        let is_kept = |part: &&[PathEl]| {
            part.len() > 1
                && self.shows(Rect::from(part.bounding_box()).grown(reach), open)
                && !self.window.is_mark(shape, part)
        };
        let path = moved(subpaths(shape.path.elements()).filter(is_kept).flatten().copied(), origin);
        (!path.is_empty()).then(|| Item::Shape(Shape { path, ..*shape }))
    }

    fn add_letters(&self, items: &mut Vec<Item>, letters: &Letters, origin: Vec2, open: Rect) {
        let size = Mm(least_scale(letters.scale)).rounded_to_microns();
        let direction = seen_from(letters.scale * Transform::scale(size.0.recip()), Vec2::ZERO);
        let is_upright = direction
            .as_coeffs()
            .iter()
            .zip(Transform::IDENTITY.as_coeffs())
            .all(|(a, b)| (a - b).abs() < 1e-3);
        let to_text = if is_upright { Transform::IDENTITY } else { direction.inverse() };
        let shown =
            letters.glyphs.iter().filter(|glyph| self.shows(letters.bounds_of(glyph).grown(Mm(0.001)), open));
        let glyphs =
            Vec::from_iter(shown.map(|(at, outline)| (rounded(to_text * (*at - origin)), &**outline)));
        let runs = self
            .typeface
            .runs(&glyphs, size, letters.color)
            .into_iter()
            .filter(|run| run.inks().next().is_some());
        let runs = Vec::from_iter(runs.map(Item::Text));
        if is_upright || runs.is_empty() {
            items.extend(runs);
        } else {
            items.push(Item::Group(Group::new(frame_of(runs), direction)));
        }
    }

    /// The nest lies in coordinates that start at the `outer` origin, and its own start at the `inner` one.
    fn nest(&self, nest: &Nest, [outer, inner]: [Vec2; 2], open: Rect, shown: Rect) -> Option<Item> {
        let items = self.items(&nest.marks, inner, open);
        if items.is_empty() {
            return None;
        }
        let mut group = Group::new(frame_of(items), seen_from(Transform::translate(inner), outer));
        if let Some((clip, rule)) = &nest.clip {
            let bounds = Rect::from(clip.bounding_box()).grown(Mm(0.001));
            let hides_nothing =
                bounds.contains(self.window.bleed) || nest.marks.iter().all(|it| bounds.contains(it.bounds));
            group.clip = (!hides_nothing || !is_rectangle(clip)).then(|| moved(clip.iter(), outer));
            group.clip_rule = *rule;
        }
        if nest.is_layer() {
            let plain = Self { window: Window { drops_marks: false, ..self.window }, ..*self };
            let mask = |(marks, is_alpha): &(Vec<Mark>, bool)| Mask {
                frame: frame_of(plain.items(marks, inner, shown)).shared(),
                is_alpha: *is_alpha,
            };
            group.layer = Some(
                Layer { opacity: nest.opacity, blend: nest.blend, mask: nest.mask.as_ref().map(mask) }.into(),
            );
        }
        Some(Item::Group(group))
    }
}
