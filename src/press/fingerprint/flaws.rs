//! Finds flaws in artwork, such as hairlines. They are errors in trikit's art, and warnings in a user's.

use super::{Area, Drawing, Mark, MarkKind, Paint, TOLERANCE};
use crate::frame::Cmyk;
use crate::geometry::{Mm, Rect};

/// A picture of a lower resolution looks soft in print.
pub const LEAST_DPI: f64 = 200.0;
/// Smaller text blurs if it is printed with several inks, since the plates never quite register.
const SMALL_TEXT: Mm = Mm::pt(11.95);
/// A thinner line blurs if it is printed with several inks.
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
    /// The press's limit on the total of the inks, in percent.
    pub ink: Option<u16>,
}

#[derive(Clone, Copy)]
pub enum TextLimit {
    /// No text may lie nearer than `safe` to the cut.
    SafeArea { trim: Rect, safe: Mm },
    /// No text may lie outside the area that a home printer reaches.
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
    /// Finds at most one flaw of each kind. The drawing's text area must be that of `limits.text`.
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
            MarkKind::Stroke => Some(mark.size),
            // A long, thin rectangle is a line too.
            MarkKind::Fill { is_quadrangle: true } if mark.bounds.size().max_side() > 2.0 => {
                Some(Mm(mark.bounds.size().min_side()))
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
            if mark.size >= least || inks(mark)?.0[..3] == [0; 3] {
                return None;
            }
            let size = mark.size.to_pt();
            let x = Mm(shown.center().x);
            let y = Mm(shown.center().y);
            Some(format!("{what} of {size:.2} pt at {x}, {y} mm is not in black ink alone"))
        })
    }
}

fn inks(mark: &Mark) -> Option<Cmyk> {
    if let Paint::Cmyk(inks) = mark.paint { Some(Cmyk(inks)) } else { None }
}
