//! Finds the nets of a box from the lines on a page, and folds them in three dimensions. A net is the flat shape
//! that is cut out: its outline is solid, and its folds are dashed.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use kurbo::{Affine, BezPath, Line, PathEl, Point, Shape};

/// A point or a direction in space, in millimetres.
pub type Vec3 = [f64; 3];

/// The closed solid lines and the dashed lines of a page, in millimetres.
#[derive(Default)]
struct Lines {
    solid: Vec<Vec<Point>>,
    dashed: Vec<Line>,
    has_die: bool,
}

impl<'a> Device<'a> for Lines {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let DrawMode::Stroke(stroke) = mode else { return };
        let path = props.transform * path;
        // A shop's die has its creases as one path of loose lines, and its cuts as a closed one.
        let is_crease = self.has_die && path.elements().last() != Some(&PathEl::ClosePath);
        if !stroke.dash_array.is_empty() || is_crease && stroke.line_width == 0.25 {
            self.dashed.extend(path.segments().filter_map(|segment| segment.as_line()));
        } else if stroke.line_width < 0.5 && path.elements().last() == Some(&PathEl::ClosePath) {
            let mut points = Vec::new();
            kurbo::flatten(path, 0.05, |element| points.extend(element.end_point()));
            points.dedup_by(|a, b| a.distance(*b) < 0.01);
            self.solid.push(points);
        }
    }
    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}

/// A flat part of a net, and where folding takes it.
pub struct Face {
    /// The face's outline on the page.
    pub flat: BezPath,
    /// Where folding takes the page's origin.
    origin: Vec3,
    /// Where folding takes three directions: right on the page, down on the page, and out of its printed side.
    axes: [Vec3; 3],
}

/// `a + b * times`.
fn add_scaled(a: Vec3, b: Vec3, times: f64) -> Vec3 {
    [0, 1, 2].map(|axis| a[axis] + b[axis] * times)
}

fn dot(a: Vec3, b: Vec3) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

impl Face {
    /// Where folding takes a point of the page.
    pub fn folded(&self, point: Point) -> Vec3 {
        add_scaled(add_scaled(self.origin, self.axes[0], point.x), self.axes[1], point.y)
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.flat.elements().iter().filter_map(PathEl::end_point).map(|point| self.folded(point))
    }

    pub fn outwards(&self) -> Vec3 {
        self.axes[2]
    }

    /// Whether `point` lies on the folded face.
    pub fn covers(&self, point: Vec3) -> bool {
        let [x, y, off] = self.axes.map(|axis| dot(add_scaled(point, self.origin, -1.0), axis));
        off.abs() < 0.05 && self.flat.contains(Point::new(x, y))
    }

    /// Turns the face by a right angle about the fold through `hinge`, away from the printed side. `beyond` is the
    /// unit vector from the fold towards the face.
    fn fold(&mut self, hinge: Point, beyond: kurbo::Vec2) {
        let out = [beyond.x, beyond.y, 0.0];
        let normal = [0.0, 0.0, 1.0];
        let turned = |vector: Vec3| {
            let along = dot(vector, out);
            let up = vector[2];
            add_scaled(add_scaled(vector, out, up - along), normal, -along - up)
        };
        let hinge = [hinge.x, hinge.y, 0.0];
        self.origin = add_scaled(hinge, turned(add_scaled(self.origin, hinge, -1.0)), 1.0);
        self.axes = self.axes.map(turned);
    }
}

pub fn polygon(points: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(points[0]);
    points[1..].iter().for_each(|point| path.line_to(*point));
    path.close_path();
    path
}

/// Splits the outline along one fold, folds each part in turn, and then turns one part against the other.
fn fold(outline: &[Point], folds: &[Line]) -> Vec<Face> {
    let index = |point: Point| outline.iter().position(|corner| corner.distance(point) < 0.02);
    // The two corners that a fold joins, unless it lies along an edge of this outline.
    let chord = |line: &Line| {
        let a = index(line.p0)?;
        let b = index(line.p1)?;
        Some((a.min(b), a.max(b))).filter(|(from, to)| to - from > 1 && to - from < outline.len() - 1)
    };
    let Some((from, to)) = folds.iter().find_map(chord) else {
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        return vec![Face { flat: polygon(outline), origin: [0.0; 3], axes }];
    };
    let hinge = Line::new(outline[from], outline[to]);
    let part = &outline[from..=to];
    let across = (hinge.p1 - hinge.p0).normalize().turn_90();
    let beyond = if polygon(part).contains(hinge.midpoint() + across * 0.1) { across } else { -across };
    // Folds one part, while the face that contains `at` stays flat on the page.
    let fold_part = |points: &[Point], at: Point| {
        let mut faces = fold(points, folds);
        let anchor =
            faces.iter().find(|face| face.flat.contains(at)).expect("a fold has a face on each side");
        let origin = anchor.origin;
        let axes = anchor.axes;
        for face in &mut faces {
            face.origin = axes.map(|axis| dot(add_scaled(face.origin, origin, -1.0), axis));
            face.axes = face.axes.map(|own| axes.map(|axis| dot(own, axis)));
        }
        faces
    };
    let mut moved = fold_part(part, hinge.midpoint() + beyond * 0.1);
    for face in &mut moved {
        face.fold(hinge.p0, beyond);
    }
    moved.extend(fold_part(&[&outline[..=from], &outline[to..]].concat(), hinge.midpoint() - beyond * 0.1));
    moved
}

pub struct Net {
    /// The page's number, from 1.
    pub page: usize,
    pub outline: Vec<Point>,
    pub faces: Vec<Face>,
}

/// Each closed solid line of a PDF that has dashed lines inside it, folded along them.
pub fn nets(pdf: Vec<u8>) -> Vec<Net> {
    nets_of(pdf, false)
}

/// With `has_die`, the folds are the solid lines of a die.
pub fn nets_of(pdf: Vec<u8>, has_die: bool) -> Vec<Net> {
    let pdf = hayro::hayro_syntax::Pdf::new(pdf).unwrap();
    let mut nets = Vec::new();
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let to_mm = Affine::scale(25.4 / 72.0) * page.initial_transform(true).to_kurbo();
        let cache = InterpreterCache::new();
        let bounds = kurbo::Rect::new(0.0, 0.0, 1000.0, 1000.0);
        let mut lines = Lines { has_die, ..Lines::default() };
        let mut context = Context::new(to_mm, bounds, &cache, page.xref(), InterpreterSettings::default());
        interpret_page(page, &mut context, &mut lines);
        for mut outline in lines.solid {
            if outline[0].distance(outline[outline.len() - 1]) < 0.01 {
                outline.pop();
            }
            let inside = polygon(&outline);
            // A fold is level with corners of the outline, where a winding number is at the mercy of rounding.
            let is_inside = |line: &Line| inside.contains(line.midpoint() + (0.01, 0.01));
            let folds: Vec<Line> = lines.dashed.iter().copied().filter(is_inside).collect();
            if !folds.is_empty() {
                let faces = fold(&outline, &folds);
                assert_eq!(faces.len(), folds.len() + 1, "every fold runs from cut to cut");
                nets.push(Net { page: number, outline, faces });
            }
        }
    }
    nets
}
