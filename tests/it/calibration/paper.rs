//! Simulates a printer with known faults, and collects the marks that it puts on paper.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Vec2};

#[derive(Debug, Clone, Copy)]
pub struct Printer {
    pub flips_long: bool,
    /// How far the back is shifted, as seen on the back.
    pub offset: Vec2,
    /// How far the back is turned about the centre of the page.
    pub degrees: f64,
    /// How much both sides are stretched from the top left corner, as when paper feeds short.
    pub scale: Vec2,
}

impl Printer {
    /// Returns the transform from a page to the paper, as seen from the front against the light.
    pub fn placing(&self, is_back: bool, [width, height]: [f64; 2]) -> Affine {
        let feed = Affine::scale_non_uniform(self.scale.x, self.scale.y);
        if !is_back {
            return feed;
        }
        let turned_over = if self.flips_long {
            Affine::new([-1.0, 0.0, 0.0, 1.0, width, 0.0])
        } else {
            Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, height])
        };
        let skew = Affine::rotate_about(self.degrees.to_radians(), (width / 2.0, height / 2.0));
        turned_over * Affine::translate(self.offset) * skew * feed
    }
}

/// A filled outline, or one stroke of the pen.
pub struct Mark {
    pub points: Vec<Point>,
    /// The width of the stroke, or `None` for a fill.
    pub pen: Option<f64>,
    pub is_dark: bool,
}

impl Mark {
    pub fn bounds(&self) -> Rect {
        self.points
            .iter()
            .fold(Rect::from_points(self.points[0], self.points[0]), |all, point| all.union_pt(*point))
    }

    pub fn centre(&self) -> Point {
        self.bounds().center()
    }

    pub fn is_dark_fill(&self) -> bool {
        self.pen.is_none() && self.is_dark
    }

    pub fn is_drawn_with(&self, width: f64) -> bool {
        self.pen.is_some_and(|pen| (pen - width).abs() < 0.01)
    }
}

/// Returns the marks on each page of a two-sided file, where the printer puts them.
pub fn print(bytes: Vec<u8>, printer: &Printer, paper: [f64; 2]) -> Vec<Vec<Mark>> {
    let pdf = hayro::hayro_syntax::Pdf::new(bytes).unwrap();
    let cache = InterpreterCache::new();
    let marks = pdf.pages().iter().enumerate().map(|(index, page)| {
        let to_mm = Affine::scale(25.4 / 72.0) * page.initial_transform(true).to_kurbo();
        let placing = printer.placing(index % 2 == 1, paper);
        let bounds = Rect::new(0.0, 0.0, paper[0], paper[1]);
        let mut context =
            Context::new(placing * to_mm, bounds, &cache, page.xref(), InterpreterSettings::default());
        let mut ink = Ink(Vec::new());
        interpret_page(page, &mut context, &mut ink);
        ink.0
    });
    marks.collect()
}

struct Ink(Vec<Mark>);

impl<'a> Device<'a> for Ink {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let pen = if let DrawMode::Stroke(pen) = mode { Some(pen.line_width.into()) } else { None };
        let is_dark = match &props.paint {
            Paint::Color(color) => color.components().iter().all(|level| *level < 0.2),
            _ => false,
        };
        // Each part of a stroked path is a mark of its own.
        for part in path.elements().chunk_by(|_, next| pen.is_none() || !matches!(next, PathEl::MoveTo(_))) {
            let points = part.iter().filter_map(PathEl::end_point).map(|point| props.transform * point);
            self.0.push(Mark { points: points.collect(), pen, is_dark });
        }
    }
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}
    fn pop_transparency_group(&mut self) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn pop_clip(&mut self) {}
}
