//! Defines the booklet's type styles, and draws its rules, panels and small ornaments.

use std::sync::Arc;

use super::{BookletSize, Icon, Subject, SymbolId, Vocabulary};
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Point, Rect, Size, Turn, outline};
use crate::text::{Align, Face, Hyphenation, TextStyle};

const PANEL_RADIUS: Mm = Mm(2.0);
/// An icon that would be wider than this many ems is made smaller, so that it stays within its column.
const WIDEST_ICON: f64 = 6.0;

/// A style of text, with the distance between its baselines.
#[derive(Clone, Copy)]
pub struct TypeStyle {
    pub style: TextStyle,
    pub leading: Mm,
}

impl TypeStyle {
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            style: TextStyle { size: self.style.size * factor, ..self.style },
            leading: self.leading * factor,
        }
    }

    /// Scales the type, but not below `smallest`.
    fn scaled_down_to(self, smallest: Mm, factor: f64) -> Self {
        self.scaled(factor.max(smallest / self.style.size))
    }
}

/// Everything that decides how a booklet's pages look.
#[derive(Clone)]
pub struct BookletStyle<'a> {
    pub design: &'a Design,
    pub subject: &'a dyn Subject,
    pub vocabulary: &'a Vocabulary,
    pub size: BookletSize,
    pub text_area: Rect,
    /// The factor by which all type is scaled. It is less than 1 on a small page.
    pub scale: f64,
    /// No text is scaled below this size.
    smallest_type: Mm,
    pub hyphenation: Option<Hyphenation>,
    /// The colour of large headings on white.
    pub accent: Color,
    pub body: TypeStyle,
    /// The type of panels and tables.
    pub small: TypeStyle,
    pub caption: TypeStyle,
    /// The type of running heads and table headers, which are set in spaced capitals.
    pub label: TypeStyle,
    /// The vocabulary's symbols, each at the size of a letter.
    symbols: Vec<Arc<Frame>>,
    pub house_mark: Arc<Frame>,
    pub empty_box: Arc<Frame>,
    pub ticked_box: Arc<Frame>,
}

impl<'a> BookletStyle<'a> {
    /// `size` and `text_area` are measured before the page is enlarged for large print.
    pub fn new(
        subject: &'a dyn Subject,
        vocabulary: &'a Vocabulary,
        size: BookletSize,
        text_area: Rect,
        scale: f64,
        smallest_type: Mm,
    ) -> Self {
        let design = subject.design();
        let theme = &design.theme;
        let sized = |face, points, leading, color| {
            TypeStyle { style: TextStyle::new(face, Mm::pt(points), color), leading: Mm::pt(leading) }
                .scaled_down_to(smallest_type, scale)
        };
        let label = sized(Face::SansBold, 6.8, 10.0, theme.muted);
        Self {
            design,
            subject,
            vocabulary,
            size,
            text_area,
            scale,
            smallest_type,
            hyphenation: Hyphenation::of(design.words.game_code()),
            accent: if theme.ground.rgb.luminance() < 0.3 { theme.ground } else { theme.ink },
            body: sized(Face::Serif, 9.2, 12.8, theme.ink),
            small: sized(Face::Serif, 8.3, 11.2, theme.ink),
            caption: sized(Face::Sans, 8.6, 10.8, theme.ink),
            label: TypeStyle { style: label.style.tracked(0.08), ..label },
            symbols: vocabulary.symbols.iter().map(|symbol| inline_symbol(symbol.drawing.clone())).collect(),
            house_mark: inline_symbol(house(theme.ink).shared()),
            empty_box: checkbox(false, theme.ink).shared(),
            ticked_box: checkbox(true, theme.ink).shared(),
        }
    }

    /// Returns the same style with its running text scaled by `factor`. Headings keep their size.
    pub fn with_smaller_text(&self, factor: f64) -> Self {
        let body = self.body.scaled_down_to(self.smallest_type, factor);
        let small = self.small.scaled_down_to(self.smallest_type, factor);
        Self { body, small, ..self.clone() }
    }

    pub fn symbol(&self, SymbolId(index): SymbolId) -> Arc<Frame> {
        self.symbols[index].clone()
    }

    /// Returns the type for a heading, which is `points` large on a full-size page.
    pub fn display(&self, points: f64, color: Color) -> TypeStyle {
        TypeStyle {
            style: TextStyle::new(Face::SansBold, Mm::pt(points), color),
            leading: Mm::pt(points * 1.18),
        }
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
            let border = outline::rounded(rect.grown(Mm(-0.1)), PANEL_RADIUS);
            frame.stroke(border, Stroke::new(self.design.theme.rule, Mm(0.2)));
        } else {
            frame.fill(outline::rounded(rect, PANEL_RADIUS), color);
        }
    }

    /// Returns the colour for large text on a panel of the ground colour.
    pub fn on_banner(&self) -> Color {
        if self.design.theme.ink_saver { self.accent } else { self.design.theme.on_ground }
    }

    /// Draws a label in spaced capitals, set smaller if it is wider than `width`.
    pub fn write_label(&self, frame: &mut Frame, text: &str, at: Point, align: Align, width: Mm) {
        let line = self.design.fonts.line_within(&text.to_uppercase(), self.label.style, width);
        line.draw_centred_on(frame, at, align);
    }

    /// Draws up to three of the subject's symbols in a row, each in a square of this `side`.
    pub fn ornament(&self, frame: &mut Frame, centre: Point, side: Mm) {
        if self.subject.is_plain() {
            return;
        }
        let symbols = &self.vocabulary.symbols[..self.vocabulary.symbols.len().min(3)];
        for (index, symbol) in symbols.iter().enumerate() {
            let step = 1.2 * (index as f64 - (symbols.len() - 1) as f64 / 2.0);
            let room = Rect::around(centre.moved(side * step, Mm::ZERO), Size::square(side));
            frame.place_within(symbol.drawing.clone(), room, Turn::None);
        }
    }
}

/// Draws a horizontal line. A negative `length` runs to the left.
pub fn draw_rule(frame: &mut Frame, from: Point, length: Mm, stroke: Stroke) {
    frame.stroke(outline::line(from, from.moved(length, Mm::ZERO)), stroke);
}

/// Scales a drawing to the size of a capital, so that it can stand in a line of text.
fn inline_symbol(drawing: Arc<Frame>) -> Arc<Frame> {
    let mut frame = Frame::new(Size::mm(3.5, 3.2));
    frame.place_within(drawing, frame.rect(), Turn::None);
    frame.shared()
}

/// Makes an icon one `em` tall, with a little room on each side.
pub fn sized_icon(icon: &Icon, em: Mm) -> Arc<Frame> {
    let own = icon.drawing.size;
    let mut frame = Frame::new(Size::new(em * (own.width / own.height).min(WIDEST_ICON) + em * 0.1, em));
    frame.place_within(icon.drawing.clone(), frame.rect(), Turn::None);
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

/// Draws a box to tick. The frame includes the space between the box and its words.
fn checkbox(is_ticked: bool, color: Color) -> Frame {
    let mut frame = Frame::new(Size::mm(4.0, 3.2));
    let square = Rect::at(Point::mm(0.1, 0.3), Size::square(Mm(2.6)));
    frame.stroke(outline::rounded(square, Mm(0.3)), Stroke::new(color, Mm(0.2)));
    if is_ticked {
        let tick = [(0.2, 0.52), (0.42, 0.75), (0.8, 0.25)].map(|(x, y)| square.point_at(x, y));
        frame.stroke(outline::polyline(tick), Stroke::new(color, Mm(0.3)));
    }
    frame
}
