//! Reads a glyph's outline as a path.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::geometry::Path;

/// The outline in ems, with y downwards. It is empty if the glyph is damaged.
pub fn outline(face: &FontRef<'_>, glyph: GlyphId, location: LocationRef<'_>, units_per_em: f64) -> Path {
    let mut pen = Pen { path: Path::new(), units_per_em };
    let settings = DrawSettings::unhinted(Size::unscaled(), location);
    match face.outline_glyphs().get(glyph).map(|outline| outline.draw(settings, &mut pen)) {
        Some(Ok(_)) => pen.path,
        _ => Path::new(),
    }
}

struct Pen {
    path: Path,
    units_per_em: f64,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> (f64, f64) {
        (f64::from(x) / self.units_per_em, -f64::from(y) / self.units_per_em)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(x1, y1), self.point(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(x1, y1), self.point(x2, y2), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
