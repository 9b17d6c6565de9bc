//! Writes text as references to glyph outlines, so that the file needs no font.

use quick_xml::escape::escape;
use svg::Node;
use svg::node::Blob;

use super::data::{self, push_number};
use super::writer::Writer;
use crate::diagnostic::printable;
use crate::frame::{Font, GlyphRun};
use crate::geometry::Transform;

/// Glyphs are defined at this size, where whole numbers are precise enough.
const EM: f64 = 1000.0;

pub struct UsedFont<'a> {
    font: &'a Font,
    /// Whether each glyph has an outline, by its number. It is `None` for a glyph that has not been used yet.
    has_outline: Vec<Option<bool>>,
}

impl<'a> Writer<'a> {
    /// A run is written as a string, since an `Element` for each glyph is several times slower.
    pub fn text(&mut self, run: &'a GlyphRun) -> Blob {
        let font = self.fonts.iter().position(|used| *used.font == run.font).unwrap_or_else(|| {
            self.fonts.push(UsedFont { font: &run.font, has_outline: Vec::new() });
            self.fonts.len() - 1
        });
        let label = escape(printable(&run.text));
        let from_glyphs = run.origin.translation() * Transform::scale(run.size.0 / EM);
        let transform = data::transform(from_glyphs, self.decimals());
        let fill = run.color.rgb;
        let mut markup =
            format!(r#"<g aria-label="{label}" fill="{fill}" role="img" transform="{transform}">"#);
        markup.reserve(40 * run.glyphs.len());
        let opening = format!(r##"<use xlink:href="#g{font}-"##);
        let mut pen = 0.0;
        for glyph in &run.glyphs {
            if self.define_glyph(font, glyph.id) {
                markup += &opening;
                markup += itoa::Buffer::new().format(glyph.id);
                markup += r#"" x=""#;
                push_number(&mut markup, (pen + f64::from(glyph.offset.0)) * EM, 0);
                if glyph.offset.1 != 0.0 {
                    markup += r#"" y=""#;
                    push_number(&mut markup, f64::from(glyph.offset.1) * EM, 0);
                }
                markup += r#""/>"#;
            }
            pen += f64::from(glyph.advance);
        }
        Blob::new(markup + "</g>")
    }

    /// Adds a glyph to the definitions unless it is there already. Returns whether it has an outline.
    fn define_glyph(&mut self, font_index: usize, id: u16) -> bool {
        let UsedFont { font, has_outline } = &mut self.fonts[font_index];
        has_outline.resize(has_outline.len().max(usize::from(id) + 1), None);
        if let Some(known) = has_outline[usize::from(id)] {
            return known;
        }
        let outline = self.exporter.outlines.get((font.digest(), id), || {
            let outline = Transform::scale(EM) * font.outline(id);
            (!outline.is_empty()).then(|| data::path(&outline, 1).into())
        });
        if let Some(outline) = &outline {
            self.definitions.append(Blob::new(format!(r#"<path id="g{font_index}-{id}" d="{outline}"/>"#)));
        }
        has_outline[usize::from(id)] = Some(outline.is_some());
        outline.is_some()
    }
}
