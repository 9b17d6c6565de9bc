//! Breaks a flow into lines, and places them as Inkscape does.

use std::ops::Range;

use super::flow::{Flow, TextArea};
use super::room;
use crate::frame::{Color, Frame, Item};
use crate::geometry::{Mm, Point, Polygon, Rect, Size};
use crate::svg::{Art, Extent, Lettering, Piece, TextPiece};
use crate::text::{Align, Fonts, Line, Paragraph, Span, TextStyle, append};

/// A text that does not fit is tried at each of these shares of its size in turn.
const SCALES: [f64; 11] = [1.0, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82, 0.79, 0.76, 0.73, 0.7];
/// These bound the work of fitting a text into a shape.
const MOST_ROUNDS: usize = 40;
const MOST_LINES_IN_A_SHAPE: usize = 200;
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
    /// Its shape parts a line in two.
    PartedLine,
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

/// A line, and where it lies below the top of its text.
struct StackedLine {
    line: Line,
    heights: Range<Mm>,
    baseline: Mm,
    /// The share of its spare width that lies to its left.
    share: f64,
}

/// A flow at one size.
struct Setter<'a, 't> {
    fonts: &'a Fonts,
    flow: &'a Flow,
    segments: &'a [Segment<'t>],
    paragraph: Paragraph,
}

/// Lines in their area.
struct Block {
    lines: Vec<StackedLine>,
    top: Mm,
    /// From where to where each line may reach. The last also holds for any further lines.
    rooms: Vec<Range<Mm>>,
    misfit: Option<Misfit>,
}

fn height_of(lines: &[StackedLine]) -> Mm {
    lines.last().map_or(Mm::ZERO, |last| last.heights.end)
}

fn length(range: &Range<Mm>) -> Mm {
    range.end - range.start
}

fn lay_out<'t>(fonts: &Fonts, flow: &Flow, segments: &[Segment<'t>]) -> (Vec<TextPiece<'t>>, Option<Misfit>) {
    let spans = segments.iter().enumerate().map(|(index, segment)| segment.span(index)).collect();
    let setter = Setter {
        fonts,
        flow,
        segments,
        paragraph: Paragraph { spans, leading: Mm::ZERO, align: Align::Left },
    };
    let Block { lines, top, rooms, misfit } = match &flow.area {
        TextArea::Box(area) => setter.in_box(*area),
        TextArea::Shape(shape) => setter.in_shape(shape),
        TextArea::Column { anchor, width } => {
            let lines = setter.stack(width.unwrap_or(Mm(1e9)), &[]);
            let top = anchor.y - lines.first().map_or(Mm::ZERO, |first| first.baseline);
            Block { lines, top, rooms: vec![anchor.x..anchor.x], misfit: None }
        }
    };
    let too_long_word = lines.iter().find_map(|stacked| stacked.line.too_long_word.clone());
    let baseline_in_line = setter.paragraph.cap_height(fonts) / 2.0;
    let mut block = Frame::default();
    for (index, StackedLine { line, baseline, share, .. }) in lines.into_iter().enumerate() {
        let room = &rooms[index.min(rooms.len() - 1)];
        // The space after the last letter does not count.
        let end =
            line.spans.last().map(|(index, across)| across.end - segments[*index].lettering.letter_spacing());
        let left = room.start + length(room) * share - end.unwrap_or_default() * share;
        append(&mut block, line.frame, Point::new(left, baseline - baseline_in_line));
    }
    let mut pieces = Vec::new();
    for item in block.items {
        place(item, segments, top, &mut pieces);
    }
    (pieces, too_long_word.map(Misfit::TooLongWord).or(misfit))
}

impl Setter<'_, '_> {
    fn line_height(&self) -> Mm {
        let extent = self.segments[0].lettering.extent();
        extent.above + extent.below
    }

    /// Breaks the lines, of which the first have the widths in `narrower`, and puts each below the one before.
    fn stack(&self, width: Mm, narrower: &[Mm]) -> Vec<StackedLine> {
        let Self { fonts, flow, segments, .. } = *self;
        let break_lines = |is_justified| self.paragraph.first_fit_lines(fonts, width, narrower, is_justified);
        // The lines break at the same places either way.
        let is_any_justified =
            segments.iter().any(|segment| flow.alignment_of(&segment.lettering).is_justified);
        let mut justified = if is_any_justified { break_lines(true) } else { Vec::new() }.into_iter();
        let mut paragraph_alignment = None;
        let mut lines: Vec<StackedLine> = Vec::new();
        for ragged in break_lines(false) {
            let first = ragged.spans.iter().map(|(index, _)| *index).min();
            let alignment = paragraph_alignment
                .unwrap_or_else(|| flow.alignment_of(&segments[first.unwrap_or(0)].lettering));
            paragraph_alignment = (first.is_some() && !ragged.ends_paragraph).then_some(alignment);
            let line = justified.next().filter(|_| alignment.is_justified).unwrap_or(ragged);
            let mut extent = segments[0].lettering.extent();
            for (index, _) in &line.spans {
                let own = segments[*index].lettering.extent();
                extent = Extent { above: extent.above.max(own.above), below: extent.below.max(own.below) };
            }
            // An empty line parts two paragraphs by itself.
            let follows_paragraph =
                lines.last().is_some_and(|last| last.line.ends_paragraph && !last.line.spans.is_empty());
            let is_empty_paragraph = first.is_none() && line.ends_paragraph;
            let gap = if follows_paragraph && !is_empty_paragraph { flow.paragraph_gap } else { 0.0 };
            let top = height_of(&lines) + self.line_height() * gap;
            let baseline = top + extent.above;
            lines.push(StackedLine {
                line,
                heights: top..baseline + extent.below,
                baseline,
                share: alignment.share,
            });
        }
        lines
    }

    fn in_box(&self, area: Rect) -> Block {
        let lines = self.stack(area.width, &[]);
        // As in Inkscape, the last line may hang a little over the edge.
        let overhang = lines.last().map_or(Mm::ZERO, |last| length(&last.heights) * 0.1);
        let fits = (height_of(&lines) - overhang).fits(area.height);
        let top = if fits { area.y + (area.height - height_of(&lines)) * self.flow.valign } else { area.y };
        Block {
            lines,
            top,
            rooms: vec![area.x..area.right()],
            misfit: (!fits).then_some(Misfit::TooManyLines),
        }
    }

    /// A text's height depends on where in a shape it starts, so ever greater heights are tried for `valign`.
    fn in_shape(&self, shape: &Polygon) -> Block {
        let heights = room::heights(shape);
        let step = (self.line_height() / 4.0).max(length(&heights) / MOST_ROUNDS as f64);
        let tries = if self.flow.valign > 0.0 { (length(&heights) / step) as usize } else { 0 };
        let mut best: Option<(Mm, Block)> = None;
        for height in (1..=tries).map(|count| step * count as f64) {
            let block =
                self.in_shape_from(shape, heights.start + (length(&heights) - height) * self.flow.valign);
            let miss = (height_of(&block.lines) - height).abs();
            let skips_a_line = block.lines.first().is_some_and(|first| first.line.spans.is_empty());
            if block.misfit.is_none() && !skips_a_line && best.as_ref().is_none_or(|(least, _)| miss < *least)
            {
                best = Some((miss, block));
                if miss.fits(step / 2.0) {
                    break;
                }
            }
        }
        best.map_or_else(|| self.in_shape_from(shape, heights.start), |(_, block)| block)
    }

    /// A line's room depends on the lines above it, so the text is set again until no line moves.
    fn in_shape_from(&self, shape: &Polygon, top: Mm) -> Block {
        let bottom = room::heights(shape).end;
        let line_height = self.line_height();
        let mut lines: Vec<StackedLine> = Vec::new();
        for round in 1.. {
            let mut bands = Vec::from_iter(lines.iter().map(|line| line.heights.clone()));
            let mut end = height_of(&lines);
            while (top + end < bottom || bands.is_empty()) && bands.len() < MOST_LINES_IN_A_SHAPE {
                bands.push(end..end + line_height);
                end += line_height;
            }
            let stretches_of = |band: &Range<Mm>| room::stretches(shape, top + band.start..top + band.end);
            let stretches = Vec::from_iter(bands.iter().map(stretches_of));
            let widest =
                |some: &[Range<Mm>]| some.iter().max_by(|a, b| length(a).0.total_cmp(&length(b).0)).cloned();
            let mut rooms = Vec::from_iter(stretches.iter().map(|some| widest(some).unwrap_or_default()));
            let count = rooms.iter().rposition(|room| !room.is_empty()).map_or(0, |last| last + 1);
            // A draft prints what does not fit below the shape.
            let overflow = widest(&rooms).unwrap_or_default();
            rooms.truncate(count);
            lines = self.stack(length(&overflow).max(line_height), &Vec::from_iter(rooms.iter().map(length)));
            rooms.push(overflow);

            let is_in_place = |(line, band): (&StackedLine, &Range<Mm>)| {
                (line.heights.start - band.start).abs() + (line.heights.end - band.end).abs()
                    < line_height / 1000.0
            };
            let is_settled = lines.iter().zip(&bands).take(count).all(is_in_place);
            let is_parted = |(line, stretches): (&StackedLine, &Vec<Range<Mm>>)| {
                !line.line.spans.is_empty()
                    && stretches.iter().filter(|it| length(it) > line_height).count() > 1
            };
            if is_settled || round == MOST_ROUNDS {
                let overflows = !is_settled || lines.iter().skip(count).any(|it| !it.line.spans.is_empty());
                let parted = lines.iter().zip(&stretches).any(is_parted).then_some(Misfit::PartedLine);
                return Block {
                    lines,
                    top,
                    rooms,
                    misfit: parted.or(overflows.then_some(Misfit::TooManyLines)),
                };
            }
        }
        unreachable!("the last round returns")
    }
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
