//! The booklet's page, type styles and small ornaments.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Subject, SymbolId, Vocabulary};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Turn, outline};
use crate::text::{Align, Face, Hyphenation, TextStyle};

/// The least room that the built-in text and figures can be set in.
const SMALLEST_TEXT_AREA: Size = Size::mm(84.0, 115.0);
/// On a narrower page the type is smaller, down to this share of its size.
const FULL_SIZE_PAGE: Mm = Mm(139.0);
const SMALLEST_TYPE: f64 = 0.82;
pub const CORNER: Mm = Mm(2.0);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BookletSize {
    pub page: Size,
    /// No ink may lie this near the top, bottom or outer edge. Zero where there is bleed.
    pub unprintable: Mm,
    /// How far the artwork runs past the page.
    pub bleed: Mm,
}

impl BookletSize {
    fn scale(self) -> f64 {
        (self.page.width / FULL_SIZE_PAGE).clamp(SMALLEST_TYPE, 1.0)
    }

    /// The same on left-hand and right-hand pages. Refuses a page that leaves too little of it.
    pub fn text_area(self) -> Result<Rect> {
        let scale = self.scale();
        let margin = |usual: Mm, clear: Mm| (usual * scale).max(self.unprintable + clear);
        let side = margin(self.page.width * 0.085, Mm(1.0));
        let (top, bottom) = (margin(Mm(17.5), Mm(8.5)), margin(Mm(12.0), Mm(1.0)));
        let text_area = self.page.rect().inset(Insets { top, right: side, bottom, left: side });
        if SMALLEST_TEXT_AREA.scale_to_fit(text_area.size()) < 1.0 {
            let (page, margin) = (self.page, self.unprintable);
            let message = format!(
                "half a sheet, {page} mm with margins of {margin} mm, is too small for a booklet page"
            );
            let hint = "use larger paper or smaller margins, or leave the booklet out";
            return Err(Diagnostic::new(message).hint(hint));
        }
        Ok(text_area)
    }
}

/// A size of type, with its leading.
#[derive(Clone, Copy)]
pub struct Type {
    pub style: TextStyle,
    pub leading: Mm,
}

impl Type {
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            style: TextStyle { size: self.style.size * factor, ..self.style },
            leading: self.leading * factor,
        }
    }
}

#[derive(Clone)]
pub struct Look<'a> {
    pub design: &'a Design,
    pub subject: &'a dyn Subject,
    pub vocabulary: &'a Vocabulary,
    pub size: BookletSize,
    pub text_area: Rect,
    /// Of all type: less than 1 on a small page.
    pub scale: f64,
    pub hyphenation: Option<Hyphenation>,
    /// For large headings on white.
    pub accent: Color,
    pub body: Type,
    /// Panels and tables.
    pub small: Type,
    pub caption: Type,
    /// Tracked capitals.
    pub label: Type,
    /// At the size of a letter.
    symbols: Vec<Arc<Frame>>,
    pub house: Arc<Frame>,
}

impl<'a> Look<'a> {
    pub fn new(subject: &'a dyn Subject, vocabulary: &'a Vocabulary, size: BookletSize) -> Result<Self> {
        let (design, scale, text_area) = (subject.design(), size.scale(), size.text_area()?);
        let theme = &design.theme;
        let sized = |face, points: f64, leading: f64, color| Type {
            style: TextStyle::new(face, Mm::pt(points * scale), color),
            leading: Mm::pt(leading * scale),
        };
        let label = sized(Face::SansBold, 6.8, 10.0, theme.muted);
        Ok(Self {
            design,
            subject,
            vocabulary,
            size,
            text_area,
            scale,
            hyphenation: Hyphenation::of(design.words.code()),
            accent: if theme.ground.rgb.luminance() < 0.3 { theme.ground } else { theme.ink },
            body: sized(Face::Serif, 9.2, 12.8, theme.ink),
            small: sized(Face::Serif, 8.3, 11.2, theme.ink),
            caption: sized(Face::Sans, 8.6, 10.8, theme.ink),
            label: Type { style: label.style.tracked(0.08), ..label },
            symbols: vocabulary.symbols.iter().map(|symbol| inline_symbol(symbol.drawing.clone())).collect(),
            house: inline_symbol(house(theme.ink).shared()),
        })
    }

    /// With its running text set smaller.
    pub fn tightened(&self, factor: f64) -> Self {
        let [body, small] = [self.body, self.small].map(|kind| kind.scaled(factor));
        Self { body, small, ..self.clone() }
    }

    pub fn symbol(&self, SymbolId(index): SymbolId) -> Arc<Frame> {
        self.symbols[index].clone()
    }

    pub fn display(&self, points: f64, color: Color) -> Type {
        Type { style: TextStyle::new(Face::SansBold, Mm::pt(points), color), leading: Mm::pt(points * 1.18) }
            .scaled(self.scale)
    }

    pub fn fine_line(&self) -> Stroke {
        Stroke::new(self.design.theme.rule, Mm(0.14))
    }

    pub fn firm_line(&self) -> Stroke {
        Stroke::new(self.design.theme.ink, Mm(0.25))
    }

    /// Paints a panel in `color`, or only outlines it to save ink.
    pub fn panel(&self, frame: &mut Frame, rect: Rect, color: Color) {
        if self.design.theme.ink_saver {
            frame.stroke(
                outline::rounded(rect.grown(Mm(-0.1)), CORNER),
                Stroke::new(self.design.theme.rule, Mm(0.2)),
            );
        } else {
            frame.fill(outline::rounded(rect, CORNER), color);
        }
    }

    /// The colour of large text on a panel of the ground colour.
    pub fn on_banner(&self) -> Color {
        if self.design.theme.ink_saver { self.accent } else { self.design.theme.on_ground }
    }

    /// Draws a label in tracked capitals, set smaller if it is wider than `width`.
    pub fn write_label(&self, frame: &mut Frame, text: &str, at: Point, align: Align, width: Mm) {
        self.design
            .fonts
            .line_within(&text.to_uppercase(), self.label.style, width)
            .draw_level(frame, at, align);
    }

    /// The subject's symbols in a row, each `side` large.
    pub fn ornament(&self, frame: &mut Frame, centre: Point, side: Mm) {
        let symbols = &self.vocabulary.symbols;
        for (index, symbol) in symbols.iter().enumerate() {
            let step = 1.2 * (index as f64 - (symbols.len() - 1) as f64 / 2.0);
            let room = Rect::around(centre.moved(side * step, Mm::ZERO), Size::square(side));
            frame.place_within(symbol.drawing.clone(), room, Turn::None);
        }
    }
}

pub fn rule(frame: &mut Frame, from: Point, length: Mm, stroke: Stroke) {
    frame.stroke(outline::line(from, from.moved(length, Mm::ZERO)), stroke);
}

/// A drawing at the size of a capital, with the space of a letter around it.
fn inline_symbol(drawing: Arc<Frame>) -> Arc<Frame> {
    let mut frame = Frame::new(Size::mm(3.5, 3.2));
    frame.place_within(drawing, frame.rect(), Turn::None);
    frame.shared()
}

fn house(color: Color) -> Frame {
    let mut frame = Frame::new(Size::mm(10.0, 10.0));
    let half = [(0.0, 0.6), (4.8, 5.0), (3.4, 5.0), (3.4, 9.0), (1.0, 9.0), (1.0, 6.0)];
    let right = half.iter().map(|(x, y)| Point::mm(5.0 + x, *y));
    let left = half.iter().rev().map(|(x, y)| Point::mm(5.0 - x, *y));
    frame.fill(outline::polygon(right.chain(left)), color);
    frame
}
