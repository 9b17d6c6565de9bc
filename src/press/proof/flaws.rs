//! What artwork itself can do wrong. In trikit's own that is a fault, and in a user's a warning.

use super::{Area, Drawing, Mark, MarkKind, Paint, TOLERANCE};
use crate::frame::Cmyk;
use crate::geometry::{Mm, Rect};

/// A picture any coarser looks soft.
pub const LEAST_DPI: f64 = 200.0;
/// Finer things than these blur when several plates must meet on them.
const SMALL_TEXT: Mm = Mm::pt(11.95);
const THIN_LINE: Mm = Mm::pt(0.495);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FlawKind {
    Hairline,
    TextNearEdge,
    HeavyInk,
    ColouredDetail,
}

pub struct Flaw {
    pub kind: FlawKind,
    pub message: String,
}

#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub text: Option<TextLimit>,
    /// Total ink in percent, on a press.
    pub ink: Option<u16>,
}

#[derive(Clone, Copy)]
pub enum TextLimit {
    /// No text lies nearer than `safe` to the cut.
    SafeArea {
        trim: Rect,
        safe: Mm,
    },
    Printable(Rect),
}

impl TextLimit {
    pub fn area(self) -> Area {
        match self {
            Self::SafeArea { trim, safe } => trim.grown(Mm(TOLERANCE) - safe).into(),
            Self::Printable(area) => area.grown(Mm(TOLERANCE)).into(),
        }
    }
}

impl Drawing {
    /// One of each kind at most. The drawing must have been made with the area of the text's limit.
    pub fn flaws(&self, limits: Limits) -> Vec<Flaw> {
        let found = [
            (FlawKind::Hairline, self.hairline()),
            (FlawKind::TextNearEdge, limits.text.and_then(|limit| self.text_beyond(limit))),
            (FlawKind::HeavyInk, limits.ink.and_then(|limit| self.ink_over(limit))),
            (FlawKind::ColouredDetail, limits.ink.and_then(|_| self.coloured_detail())),
        ];
        found.into_iter().filter_map(|(kind, message)| Some(Flaw { kind, message: message? })).collect()
    }

    fn hairline(&self) -> Option<String> {
        let widths = self.shown().filter_map(|(mark, _)| match mark.kind {
            MarkKind::Stroke => Some(mark.weight),
            MarkKind::Fill { is_quadrangle: true } if mark.reach.size().max_side() > 2.0 => {
                Some(Mm(mark.reach.size().min_side()))
            }
            _ => None,
        });
        let thinnest = widths.reduce(Mm::min).filter(|width| *width < Mm::HAIRLINE * 0.995)?;
        Some(format!("a line is {:.2} pt wide, and lines under 0.25 pt vanish", thinnest.to_pt()))
    }

    fn text_beyond(&self, limit: TextLimit) -> Option<String> {
        let is_beyond = |(mark, ink): &(&Mark, Area)| {
            mark.kind == MarkKind::Glyph && ink.area() > 0.0 && !limit.area().contains_rect(*ink)
        };
        let (_, Area { x0, y0, .. }) = self.shown().find(is_beyond)?;
        Some(match limit {
            TextLimit::SafeArea { safe, .. } => {
                format!("text at {}, {} mm lies within {safe} mm of the cut", Mm(x0), Mm(y0))
            }
            TextLimit::Printable(_) => format!("text at {}, {} mm reaches into the margin", Mm(x0), Mm(y0)),
        })
    }

    fn ink_over(&self, limit: u16) -> Option<String> {
        let most = self.marks.iter().filter_map(inks).map(Cmyk::total).max().filter(|most| *most > limit)?;
        Some(format!("the inks add up to {most}%, and the limit is {limit}%"))
    }

    fn coloured_detail(&self) -> Option<String> {
        self.shown().find_map(|(mark, shown)| {
            let (what, least) = match mark.kind {
                MarkKind::Stroke => ("a line", THIN_LINE),
                MarkKind::Glyph => ("text", SMALL_TEXT),
                _ => return None,
            };
            inks(mark).filter(|inks| mark.weight < least && inks.0[..3] != [0; 3])?;
            let size = mark.weight.to_pt();
            let x = Mm(shown.center().x);
            let y = Mm(shown.center().y);
            Some(format!("{what} of {size:.2} pt at {x}, {y} mm is not in black ink alone"))
        })
    }
}

fn inks(mark: &Mark) -> Option<Cmyk> {
    if let Paint::Cmyk(inks) = mark.paint { Some(Cmyk(inks)) } else { None }
}
