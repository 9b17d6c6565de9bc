//! Breaks a flow into lines, and places them as Inkscape does.

use super::flow::{Flow, LineHeight, Room};
use crate::frame::{Color, Frame, Item};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::svg::usvg::TextSpan;
use crate::svg::{Art, SetText, Typeface};
use crate::text::{Align, Fonts, Paragraph, Span, TextStyle, append};

/// The sizes that a text is tried at, against its own.
const SCALES: [f64; 11] = [1.0, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82, 0.79, 0.76, 0.73, 0.7];
const ICON_HEIGHT: f64 = 1.1;

/// Words of one style, or an icon.
pub struct Stretch<'t> {
    pub words: String,
    pub icon: Option<Art>,
    pub style: &'t TextSpan,
    pub typeface: Typeface,
    pub line_height: LineHeight,
}

/// As large as fits; `None` if the smallest size does not.
pub fn fitted<'t>(fonts: &Fonts, flow: &Flow, stretches: &[Stretch<'t>]) -> Option<Vec<SetText<'t>>> {
    SCALES.into_iter().find_map(|scale| at_scale(fonts, flow, stretches, scale))
}

fn at_scale<'t>(
    fonts: &Fonts,
    flow: &Flow,
    stretches: &[Stretch<'t>],
    scale: f64,
) -> Option<Vec<SetText<'t>>> {
    let spans = stretches.iter().zip(0..).map(|(stretch, number)| stretch.span(number, scale)).collect();
    let paragraph = Paragraph { spans, leading: Mm::ZERO, align: Align::Left };
    let (left, width) = match flow.room {
        Room::Box(room) => (room.x, Some(room.width)),
        Room::Column { anchor, width } => (anchor.x - width.unwrap_or_default() * flow.align, width),
    };
    let mut block = Frame::default();
    let mut bottom = Mm::ZERO;
    let mut first_baseline = None;
    let own_baseline = paragraph.cap_height(fonts) / 2.0;
    let mut slack = Mm::ZERO;
    for line in paragraph.first_fit_lines(fonts, width.unwrap_or(Mm(1e9)), flow.is_justified) {
        let reaches = line
            .spans
            .iter()
            .map(|(number, _)| *number)
            .chain([0])
            .map(|number| stretches[number].reach(scale));
        let [above, below] =
            reaches.fold([Mm(f64::MIN); 2], |most, own| [most[0].max(own[0]), most[1].max(own[1])]);
        let spare = width.unwrap_or_default() - line.spans.last().map_or(Mm::ZERO, |(_, extent)| extent.end);
        let baseline = bottom + above;
        bottom = baseline + below;
        slack = (above + below) * 0.1;
        first_baseline.get_or_insert(baseline);
        if line.is_too_narrow {
            return None;
        }
        append(&mut block, line.frame, Point::new(left + spare * flow.align, baseline - own_baseline));
    }
    let top = match flow.room {
        // As in Inkscape, the last line may hang a little over the edge.
        Room::Box(room) if !(bottom - slack).fits(room.height) => return None,
        Room::Box(room) => room.y + (room.height - bottom) * flow.valign,
        Room::Column { anchor, .. } => anchor.y - first_baseline.unwrap_or_default(),
    };
    let set = |item| match item {
        Item::Text(mut run) => {
            let stretch = &stretches[number_in(run.color)];
            run.origin.y += top;
            Some(SetText::Run { run, is_slanted: stretch.typeface.is_slanted, style: stretch.style })
        }
        Item::Group(group) => {
            let [Item::Shape(placeholder)] = &group.frame.items[..] else { return None };
            let art = stretches[number_in(placeholder.fill?)].icon.clone()?;
            let room = group.frame.rect().transformed(group.transform).moved(Mm::ZERO, top);
            Some(SetText::Icon {
                place: Rect::around(room.centre(), art.size().scaled(art.size().scale_to_fit(room.size()))),
                art,
            })
        }
        _ => None,
    };
    Some(block.items.into_iter().filter_map(set).collect())
}

fn number_in(color: Color) -> usize {
    let [high, middle, low] = color.rgb.0;
    u32::from_be_bytes([0, high, middle, low]) as usize
}

impl Stretch<'_> {
    fn size(&self, scale: f64) -> Mm {
        Mm(f64::from(self.style.font_size().get()) * scale)
    }

    /// Its colour is only its number, by which its glyphs are known again once they are in lines.
    fn span(&self, number: u32, scale: f64) -> Span {
        let tracking = self.style.letter_spacing() / self.style.font_size().get();
        let style = TextStyle::new(self.typeface.face, self.size(scale), Color::new(number, [0; 4]))
            .tracked(tracking);
        match &self.icon {
            None => Span::Text(self.words.clone(), style),
            Some(icon) => {
                let shape = icon.size();
                let height = style.size * ICON_HEIGHT;
                let room = Size::new(height * (shape.width / shape.height) + style.size * 0.1, height);
                let mut placeholder = Frame::new(room);
                placeholder.fill(room.rect().path(), style.color);
                Span::Symbol(placeholder.shared(), self.words.clone(), style)
            }
        }
    }

    /// How far its line reaches above the baseline, and below it.
    fn reach(&self, scale: f64) -> [Mm; 2] {
        let size = self.size(scale);
        let ascent = self.typeface.ascent;
        let height = match self.line_height {
            LineHeight::Ems(ems) => size * ems,
            LineHeight::Fixed(height) => height * scale,
        };
        [ascent, 1.0 - ascent].map(|share| size * share + (height - size) / 2.0)
    }
}
