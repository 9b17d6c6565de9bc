//! Sets the colours, line style and overprinting of a content stream, each only when it changes.

use kurbo::{Cap, Join};
use printpdf::{DictItem, LineCapStyle, LineDashPattern, LineJoinStyle, Op, Pt};

use super::{ContentBuilder, Resource};
use crate::frame::{Color, Dash, Stroke};
use crate::geometry::Mm;
use crate::press::export::pdf::operators::raw_operator;
use crate::press::fingerprint::precision::{line_width, rounded};

/// The graphics state as far as this stream has set it.
///
/// `None` means unknown, since a form inherits its state from wherever it is painted. Only overprinting is
/// known from the start: it is turned off before any form.
#[derive(Clone, Copy, Default)]
pub struct State {
    fill: Option<Color>,
    line: Option<Color>,
    width: Option<Mm>,
    ends: Option<(Cap, Join)>,
    dash: Option<Option<Dash>>,
    overprint: bool,
}

/// Stores `value`, and returns whether it differs from what was known.
fn changes<T: PartialEq + Copy>(known: &mut Option<T>, value: T) -> bool {
    known.replace(value) != Some(value)
}

impl ContentBuilder<'_> {
    pub(super) fn fill_color(&mut self, color: Color) {
        if changes(&mut self.state.fill, color) {
            self.ops.push(Op::SetFillColor { col: self.color(color) });
        }
    }

    pub(super) fn stroke_style(&mut self, stroke: Stroke) {
        if let Some(die) = stroke.die {
            self.invoke(Resource::Spot(die));
            self.ops.push(raw_operator("SCN", [DictItem::Int(1)]));
            self.state.line = None;
        } else if changes(&mut self.state.line, stroke.color) {
            self.ops.push(Op::SetOutlineColor { col: self.color(stroke.color) });
        }
        self.line_width(stroke.width);
        self.line_ends(stroke.cap, stroke.join);
        if changes(&mut self.state.dash, stroke.dash) {
            // Rounding errors would add up along the line, so dashes keep every digit.
            let dash = match stroke.dash {
                Some(dash) => {
                    LineDashPattern::new(dash.start().0 as f32, &[dash.on.0 as f32, dash.off.0 as f32])
                }
                None => LineDashPattern::new(0.0, &[]),
            };
            self.ops.push(Op::SetLineDashPattern { dash });
        }
    }

    fn line_width(&mut self, width: Mm) {
        if changes(&mut self.state.width, width) {
            self.ops.push(Op::SetOutlineThickness { pt: Pt(line_width(width)) });
        }
    }

    fn line_ends(&mut self, cap: Cap, join: Join) {
        if changes(&mut self.state.ends, (cap, join)) {
            let cap = match cap {
                Cap::Butt => LineCapStyle::Butt,
                Cap::Round => LineCapStyle::Round,
                Cap::Square => LineCapStyle::ProjectingSquare,
            };
            let join = match join {
                Join::Miter => LineJoinStyle::Miter,
                Join::Round => LineJoinStyle::Round,
                Join::Bevel => LineJoinStyle::Bevel,
            };
            self.ops.extend([Op::SetLineCapStyle { cap }, Op::SetLineJoinStyle { join }]);
        }
    }

    /// Returns to PDF's default line style before a form is painted. MuPDF's cleaner drops the operators with
    /// which a form sets a default value, so the form has to inherit it.
    pub(super) fn reset_line_style(&mut self) {
        self.end_text();
        if self.state.width.is_some() {
            self.line_width(Mm(1.0));
        }
        if self.state.ends.is_some() {
            self.line_ends(Cap::Butt, Join::Miter);
        }
    }

    fn color(&self, color: Color) -> printpdf::Color {
        if self.assets.pdfx.is_some() {
            let [c, m, y, k] = color.cmyk.0.map(|percent| f32::from(percent) / 100.0);
            printpdf::Color::Cmyk(printpdf::Cmyk::new(c, m, y, k, None))
        } else if let Some(level) = color.rgb.grey_level() {
            // Printer drivers would mix a grey that is given in RGB from coloured inks.
            printpdf::Color::Greyscale(printpdf::Greyscale::new(rounded(f64::from(level) / 255.0), None))
        } else {
            let [r, g, b] = color.rgb.0.map(|level| rounded(f64::from(level) / 255.0));
            printpdf::Color::Rgb(printpdf::Rgb::new(r, g, b, None))
        }
    }

    pub(super) fn overprint(&mut self, on: bool) {
        if std::mem::replace(&mut self.state.overprint, on) != on {
            self.invoke(Resource::Overprint(on));
        }
    }
}
