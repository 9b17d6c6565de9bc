//! Text as outlines that are defined once, so that no font is needed.

use std::fmt::Write as _;

use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use super::data::{self, plain_text, push_number};
use super::writer::{Writer, with};
use crate::frame::GlyphRun;
use crate::geometry::Transform;

/// Glyphs are defined at this size, where whole numbers are precise enough.
const EM: f64 = 1000.0;

impl<'a> Writer<'a> {
    pub fn text(&mut self, run: &'a GlyphRun) -> Element {
        let font = self.fonts.iter().position(|(font, _)| **font == run.font).unwrap_or_else(|| {
            self.fonts.push((&run.font, Vec::new()));
            self.fonts.len() - 1
        });
        // An element for each glyph would take several times as long, and these hold only numbers.
        let mut glyphs = String::new();
        let mut pen = 0.0;
        for glyph in &run.glyphs {
            if self.define_glyph(font, glyph.id) {
                let _ = write!(glyphs, r##"<use xlink:href="#g{font}-{}" x=""##, glyph.id);
                push_number(&mut glyphs, (pen + f64::from(glyph.offset.0)) * EM, 0);
                if glyph.offset.1 != 0.0 {
                    glyphs += r#"" y=""#;
                    push_number(&mut glyphs, f64::from(glyph.offset.1) * EM, 0);
                }
                glyphs += r#""/>"#;
            }
            pen += f64::from(glyph.advance);
        }
        let mut element = with("g", "aria-label", plain_text(&run.text));
        element.assign("role", "img");
        element.assign("fill", run.color.rgb.to_string());
        element.assign(
            "transform",
            data::transform(run.origin.translation() * Transform::scale(run.size.0 / EM), self.decimals()),
        );
        element.append(Blob::new(glyphs));
        element
    }

    /// Returns whether the glyph shows anything.
    fn define_glyph(&mut self, font_index: usize, id: u16) -> bool {
        let (font, met) = &mut self.fonts[font_index];
        met.resize(met.len().max(usize::from(id) + 1), None);
        *met[usize::from(id)].get_or_insert_with(|| {
            let outline = self.shared.outlines.get((font.digest(), id), || {
                let outline = Transform::scale(EM) * font.outline(id);
                (!outline.is_empty()).then(|| data::path(&outline, 1).into())
            });
            if let Some(outline) = &outline {
                self.definitions
                    .append(Blob::new(format!(r#"<path id="g{font_index}-{id}" d="{outline}"/>"#)));
            }
            outline.is_some()
        })
    }
}
