//! Breaks a flow into lines, and places them as Inkscape does.

use super::flow::{Flow, TextArea};
use crate::frame::{Color, Frame, Item};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::svg::{Art, Extent, Lettering, Piece, TextPiece};
use crate::text::{Align, Fonts, Paragraph, Span, TextStyle, append};

/// A text that does not fit is tried at each of these shares of its size in turn.
const SCALES: [f64; 11] = [1.0, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82, 0.79, 0.76, 0.73, 0.7];
/// An icon is this many ems tall.
const ICON_HEIGHT: f64 = 1.1;

/// A part of a flow that has one style: some words, or an icon.
#[derive(Clone)]
pub struct Segment<'t> {
    pub words: String,
    pub icon: Option<Art>,
    pub lettering: Lettering<'t>,
    /// Whether its words are capitals that stand in for small ones.
    pub is_shrunk: bool,
}

/// Why a flow does not fit.
pub enum Misfit {
    TooLongWord(String),
    TooManyLines,
}

/// Lays a flow out at the largest size that fits, or else at the smallest.
///
/// The first segment must have the style of the `<text>` itself, which sets the least height of a line.
pub fn fit<'t>(fonts: &Fonts, flow: &Flow, segments: &[Segment<'t>]) -> (Vec<TextPiece<'t>>, Option<Misfit>) {
    let mut tried = (Vec::new(), None);
    for scale in SCALES {
        let scaled =
            |segment: &Segment<'t>| Segment { lettering: segment.lettering.scaled(scale), ..segment.clone() };
        tried = lay_out(fonts, flow, &Vec::from_iter(segments.iter().map(scaled)));
        if tried.1.is_none() {
            break;
        }
    }
    tried
}

fn lay_out<'t>(fonts: &Fonts, flow: &Flow, segments: &[Segment<'t>]) -> (Vec<TextPiece<'t>>, Option<Misfit>) {
    let spans = segments.iter().enumerate().map(|(index, segment)| segment.span(index)).collect();
    let paragraph = Paragraph { spans, leading: Mm::ZERO, align: Align::Left };
    let width = match flow.area {
        TextArea::Box(area) => Some(area.width),
        TextArea::Column { width, .. } => width,
    };
    let break_lines = |is_justified| paragraph.first_fit_lines(fonts, width.unwrap_or(Mm(1e9)), is_justified);
    // The lines break at the same places either way.
    let is_any_justified = segments.iter().any(|segment| flow.alignment_of(&segment.lettering).is_justified);
    let mut justified = if is_any_justified { break_lines(true) } else { Vec::new() }.into_iter();
    let mut paragraph_alignment = None;
    let baseline_in_line = paragraph.cap_height(fonts) / 2.0;
    let mut block = Frame::default();
    let mut bottom = Mm::ZERO;
    let mut first_baseline = None;
    let mut last_line_height = Mm::ZERO;
    let mut misfit = None;
    for ragged in break_lines(false) {
        let first = ragged.spans.iter().map(|(index, _)| *index).min().unwrap_or(0);
        let alignment = paragraph_alignment.unwrap_or_else(|| flow.alignment_of(&segments[first].lettering));
        paragraph_alignment = (!ragged.ends_paragraph).then_some(alignment);
        let line = justified.next().filter(|_| alignment.is_justified).unwrap_or(ragged);
        misfit = misfit.or(line.too_long_word.map(Misfit::TooLongWord));
        let mut extent = segments[0].lettering.extent();
        for (index, _) in &line.spans {
            let own = segments[*index].lettering.extent();
            extent = Extent { above: extent.above.max(own.above), below: extent.below.max(own.below) };
        }
        let baseline = bottom + extent.above;
        first_baseline.get_or_insert(baseline);
        bottom = baseline + extent.below;
        last_line_height = extent.above + extent.below;
        // The space after the last letter does not count.
        let end =
            line.spans.last().map(|(index, across)| across.end - segments[*index].lettering.letter_spacing());
        let anchor = match flow.area {
            TextArea::Box(area) => area.x + area.width * alignment.share,
            TextArea::Column { anchor, .. } => anchor.x,
        };
        let left = anchor - end.unwrap_or_default() * alignment.share;
        append(&mut block, line.frame, Point::new(left, baseline - baseline_in_line));
    }
    let top = match flow.area {
        // As in Inkscape, the last line may hang a little over the edge.
        TextArea::Box(area) if !(bottom - last_line_height * 0.1).fits(area.height) => {
            misfit = misfit.or(Some(Misfit::TooManyLines));
            area.y
        }
        TextArea::Box(area) => area.y + (area.height - bottom) * flow.valign,
        TextArea::Column { anchor, .. } => anchor.y - first_baseline.unwrap_or_default(),
    };
    let mut pieces = Vec::new();
    for item in block.items {
        place(item, segments, top, &mut pieces);
    }
    (pieces, misfit)
}

/// Finds the segment that an item of the broken lines comes from, and adds the item, moved down by `top`.
fn place<'t>(item: Item, segments: &[Segment<'t>], top: Mm, pieces: &mut Vec<TextPiece<'t>>) {
    match item {
        Item::Text(run) => {
            let to_text = run.origin.moved(Mm::ZERO, top).translation();
            segments[index_in(run.color)].lettering.push_run(pieces, run, to_text);
        }
        Item::Group(group) => {
            if let [Item::Shape(placeholder)] = &group.frame.items[..]
                && let Some(Segment { icon: Some(art), lettering, .. }) =
                    placeholder.fill.map(|color| &segments[index_in(color)])
                && lettering.style.is_visible()
            {
                let room = group.frame.rect().transformed(group.transform).moved(Mm::ZERO, top);
                let place =
                    Rect::around(room.centre(), art.size().scaled(art.size().scale_to_fit(room.size())));
                pieces.push(TextPiece {
                    style: lettering.style,
                    piece: Piece::Icon { art: art.clone(), place },
                });
            }
        }
        _ => {}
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
    /// The segment as line breaking takes it. An icon becomes a rectangle that keeps its room free.
    fn span(&self, index: usize) -> Span {
        let style = TextStyle { color: as_color(index), ..self.lettering.text_style(self.is_shrunk) };
        let Some(icon) = &self.icon else { return Span::Text(self.words.clone(), style) };
        let height = style.size * ICON_HEIGHT;
        let width = height * (icon.size().width / icon.size().height) + style.size * 0.1;
        let mut placeholder = Frame::new(Size::new(width, height));
        placeholder.fill(placeholder.rect().path(), style.color);
        Span::Symbol(placeholder.shared(), self.words.clone(), style)
    }
}
