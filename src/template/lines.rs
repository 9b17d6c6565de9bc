//! Breaks a flow into lines, and places them as Inkscape does.

use super::flow::{Flow, LineHeight, TextArea};
use crate::frame::{Color, Frame, Item};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::svg::usvg::TextSpan;
use crate::svg::{Art, TextPiece, Typeface};
use crate::text::{Align, Fonts, Paragraph, Span, TextStyle, append};

/// A text that does not fit is tried at each of these shares of its size in turn.
const SCALES: [f64; 11] = [1.0, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82, 0.79, 0.76, 0.73, 0.7];
/// An icon is this many ems tall.
const ICON_HEIGHT: f64 = 1.1;

/// A part of a flow that has one style: some words, or an icon.
pub struct Segment<'t> {
    /// The number of the run that it comes from.
    pub run: usize,
    pub words: String,
    pub icon: Option<Art>,
    pub style: &'t TextSpan,
    pub typeface: Typeface,
    pub line_height: LineHeight,
}

/// Glyphs or an icon in their final place.
pub struct PlacedPiece<'t> {
    /// The number of the run that it comes from.
    pub run: usize,
    pub piece: TextPiece<'t>,
}

/// How far a line reaches from its baseline.
#[derive(Clone, Copy)]
struct Extent {
    above: Mm,
    below: Mm,
}

/// Lays a flow out at the largest size that fits. Returns `None` if even the smallest does not.
///
/// The first segment must have the style of the `<text>` itself, which sets the least height of a line.
pub fn fit<'t>(fonts: &Fonts, flow: &Flow, segments: &[Segment<'t>]) -> Option<Vec<PlacedPiece<'t>>> {
    SCALES.into_iter().find_map(|scale| fit_at_scale(fonts, flow, segments, scale))
}

fn fit_at_scale<'t>(
    fonts: &Fonts,
    flow: &Flow,
    segments: &[Segment<'t>],
    scale: f64,
) -> Option<Vec<PlacedPiece<'t>>> {
    let spans = segments.iter().enumerate().map(|(index, segment)| segment.span(index, scale)).collect();
    let paragraph = Paragraph { spans, leading: Mm::ZERO, align: Align::Left };
    let (left, width) = match flow.area {
        TextArea::Box(area) => (area.x, Some(area.width)),
        TextArea::Column { anchor, width } => (anchor.x - width.unwrap_or_default() * flow.align, width),
    };
    let baseline_in_line = paragraph.cap_height(fonts) / 2.0;
    let mut block = Frame::default();
    let mut bottom = Mm::ZERO;
    let mut first_baseline = None;
    let mut last_line_height = Mm::ZERO;
    for line in paragraph.first_fit_lines(fonts, width.unwrap_or(Mm(1e9)), flow.is_justified) {
        if line.is_too_narrow {
            return None;
        }
        let mut extent = segments[0].extent(scale);
        for (index, _) in &line.spans {
            let own = segments[*index].extent(scale);
            extent = Extent { above: extent.above.max(own.above), below: extent.below.max(own.below) };
        }
        let baseline = bottom + extent.above;
        first_baseline.get_or_insert(baseline);
        bottom = baseline + extent.below;
        last_line_height = extent.above + extent.below;
        let spare = width.unwrap_or_default() - line.spans.last().map_or(Mm::ZERO, |(_, across)| across.end);
        append(&mut block, line.frame, Point::new(left + spare * flow.align, baseline - baseline_in_line));
    }
    let top = match flow.area {
        // As in Inkscape, the last line may hang a little over the edge.
        TextArea::Box(area) if !(bottom - last_line_height * 0.1).fits(area.height) => return None,
        TextArea::Box(area) => area.y + (area.height - bottom) * flow.valign,
        TextArea::Column { anchor, .. } => anchor.y - first_baseline.unwrap_or_default(),
    };
    Some(block.items.into_iter().filter_map(|item| place(item, segments, top)).collect())
}

/// Finds the segment that an item of the broken lines comes from, and moves the item down by `top`.
fn place<'t>(item: Item, segments: &[Segment<'t>], top: Mm) -> Option<PlacedPiece<'t>> {
    match item {
        Item::Text(mut run) => {
            let segment = &segments[index_in(run.color)];
            run.origin.y += top;
            let piece = TextPiece::Run { run, is_slanted: segment.typeface.is_slanted, style: segment.style };
            Some(PlacedPiece { run: segment.run, piece })
        }
        Item::Group(group) => {
            let [Item::Shape(placeholder)] = &group.frame.items[..] else { return None };
            let segment = &segments[index_in(placeholder.fill?)];
            let art = segment.icon.clone()?;
            let room = group.frame.rect().transformed(group.transform).moved(Mm::ZERO, top);
            let place = Rect::around(room.centre(), art.size().scaled(art.size().scale_to_fit(room.size())));
            Some(PlacedPiece { run: segment.run, piece: TextPiece::Icon { art, place } })
        }
        _ => None,
    }
}

/// Encodes a segment's index as a colour. Line breaking keeps colours, so they lead back to the segments.
fn as_color(index: usize) -> Color {
    Color::new(index as u32, [0; 4])
}

/// The reverse of [`as_color`].
fn index_in(color: Color) -> usize {
    let [high, middle, low] = color.rgb.0;
    u32::from_be_bytes([0, high, middle, low]) as usize
}

impl Segment<'_> {
    fn font_size(&self, scale: f64) -> Mm {
        Mm(f64::from(self.style.font_size().get()) * scale)
    }

    /// The segment as line breaking takes it. An icon becomes a rectangle that keeps its room free.
    fn span(&self, index: usize, scale: f64) -> Span {
        let tracking = self.style.letter_spacing() / self.style.font_size().get();
        let style =
            TextStyle::new(self.typeface.face, self.font_size(scale), as_color(index)).tracked(tracking);
        let Some(icon) = &self.icon else { return Span::Text(self.words.clone(), style) };
        let height = style.size * ICON_HEIGHT;
        let width = height * (icon.size().width / icon.size().height) + style.size * 0.1;
        let mut placeholder = Frame::new(Size::new(width, height));
        placeholder.fill(placeholder.rect().path(), style.color);
        Span::Symbol(placeholder.shared(), self.words.clone(), style)
    }

    /// As in CSS, what the line height adds to the em is shared equally above and below.
    fn extent(&self, scale: f64) -> Extent {
        let size = self.font_size(scale);
        let height = match self.line_height {
            LineHeight::Ems(ems) => size * ems,
            LineHeight::Fixed(height) => height * scale,
        };
        let half_leading = (height - size) / 2.0;
        let ascent = self.typeface.ascent;
        Extent { above: size * ascent + half_leading, below: size * (1.0 - ascent) + half_leading }
    }
}
