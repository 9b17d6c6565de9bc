//! Flat shapes that fold into boxes, seen from the printed side.

use crate::geometry::{Mm, Path, Point, Rect, Size, Turn};
use crate::press::job::BoxFace;

#[derive(Debug, Clone, Copy)]
pub struct Panel {
    pub role: BoxFace,
    pub rect: Rect,
    /// What makes its artwork stand upright on the finished box.
    pub turn: Turn,
}

#[derive(Debug, Clone, Default)]
pub struct Net {
    pub size: Size,
    pub cut: Path,
    /// All fold away from the printed side, by a right angle.
    pub folds: Vec<[Point; 2]>,
    pub panels: Vec<Panel>,
    /// Each flap that takes glue: its two ends on the fold, and its depth.
    pub glued: Vec<([Point; 2], Mm)>,
    /// The places in `cut` of the free corners of those flaps.
    glued_corners: Vec<usize>,
}

/// The point `along` the edge from its start, and `out` from a clockwise outline.
pub fn beside([from, to]: [Point; 2], along: Mm, out: Mm) -> Point {
    let right = (to.x - from.x) / length([from, to]);
    let down = (to.y - from.y) / length([from, to]);
    from.moved(along * right + out * down, along * down - out * right)
}

pub fn length([from, to]: [Point; 2]) -> Mm {
    Mm((to.x - from.x).0.hypot((to.y - from.y).0))
}

/// The outline is walked clockwise: each step ends where the next begins.
impl Net {
    fn line_to(&mut self, point: Point) {
        if self.cut.elements().is_empty() { self.cut.move_to(point) } else { self.cut.line_to(point) }
    }

    fn panel(&mut self, role: BoxFace, rect: Rect, turn: Turn) {
        self.panels.push(Panel { role, rect, turn });
    }

    /// Tapered, so that it clears its neighbours as it folds.
    fn flap(&mut self, edge: [Point; 2], depth: Mm) {
        let taper = (depth * 0.2).min(length(edge) * 0.2);
        self.folds.push(edge);
        self.line_to(beside(edge, taper, depth));
        self.line_to(beside(edge, length(edge) - taper, depth));
        self.line_to(edge[1]);
    }

    fn glue_flap(&mut self, edge: [Point; 2], depth: Mm) {
        self.glued.push((edge, depth));
        self.glued_corners.extend([0, 1].map(|corner| self.cut.elements().len() + corner));
        self.flap(edge, depth);
    }

    /// Straight at the root, to grip, and rounded at the tip, to slide in.
    fn tongue(&mut self, edge: [Point; 2], depth: Mm) {
        let width = length(edge);
        let ease = Mm(0.3);
        let round = (depth * 0.7).min(width * 0.3);
        self.folds.push(edge);
        self.line_to(beside(edge, ease, depth - round));
        self.cut.quad_to(beside(edge, ease, depth), beside(edge, round, depth));
        self.line_to(beside(edge, width - round, depth));
        self.cut.quad_to(beside(edge, width - ease, depth), beside(edge, width - ease, depth - round));
        self.line_to(edge[1]);
    }

    /// An edge with a hollow for the thumb.
    fn notched(&mut self, edge: [Point; 2], depth: Mm) {
        let at = |across: f64, deep: f64| beside(edge, length(edge) / 2.0 + depth * across, -depth * deep);
        self.line_to(at(-1.9, 0.0));
        self.cut.curve_to(at(-1.1, 4.0 / 3.0), at(1.1, 4.0 / 3.0), at(1.9, 0.0));
        self.line_to(edge[1]);
    }

    /// A panel hinged on `edge`, walked by `sides`, which is given its three free edges.
    fn hinged(&mut self, edge: [Point; 2], depth: Mm, mut sides: impl FnMut(&mut Self, usize, [Point; 2])) {
        let corners = [edge[0], beside(edge, Mm::ZERO, depth), beside(edge, length(edge), depth), edge[1]];
        self.folds.push(edge);
        for side in 0..3 {
            sides(self, side, [corners[side], corners[side + 1]]);
        }
    }

    /// The outline without the flaps that take glue.
    pub fn unglued(&self) -> Path {
        let elements = self.cut.iter().enumerate().filter(|(index, _)| !self.glued_corners.contains(index));
        elements.map(|(_, element)| element).collect()
    }

    /// One piece: a tube of back, side, front and side, with a glued bottom and a top that tucks in.
    pub fn tuck(face: Size, depth: Mm) -> Self {
        let Size { width, height } = face;
        let seam = (depth - Mm(1.0)).min(Mm(10.0));
        let tongue = (height * 0.3).min(Mm(18.0));
        let dust = (width * 0.3).min(depth).min(Mm(18.0));
        let top = tongue + depth;
        let bottom = tongue + depth + height;
        let xs =
            [Mm::ZERO, width, width + depth, width * 2.0 + depth, (width + depth) * 2.0].map(|x| x + seam);
        let upper = |panel: usize| [Point::new(xs[panel], top), Point::new(xs[panel + 1], top)];
        let lower = |panel: usize| [Point::new(xs[panel + 1], bottom), Point::new(xs[panel], bottom)];

        let mut net = Self { size: Size::new(xs[4], bottom + top), ..Self::default() };
        net.line_to(upper(0)[0]);
        net.hinged(upper(0), depth, |net, side, edge| match side {
            1 => net.tongue(edge, tongue),
            _ => net.line_to(edge[1]),
        });
        net.flap(upper(1), dust);
        net.notched(upper(2), face.shorter() * 0.08);
        net.flap(upper(3), dust);
        net.line_to(lower(3)[0]);
        net.flap(lower(3), dust);
        net.hinged(lower(2), depth, |net, side, edge| match side {
            1 => net.glue_flap(edge, tongue),
            _ => net.line_to(edge[1]),
        });
        net.flap(lower(1), dust);
        net.line_to(lower(0)[1]);
        net.glue_flap([lower(0)[1], upper(0)[0]], seam);
        net.cut.close_path();

        net.folds.extend((1..4).map(|panel| [upper(panel)[0], lower(panel)[1]]));
        let spine = if depth < height { Turn::Right } else { Turn::None };
        let tube = [
            (BoxFace::Back, Turn::None),
            (BoxFace::Side, spine),
            (BoxFace::Front, Turn::None),
            (BoxFace::Side, spine),
        ];
        for (index, (role, turn)) in tube.into_iter().enumerate() {
            net.panel(role, Rect::new(xs[index], top, xs[index + 1] - xs[index], height), turn);
        }
        net.panel(BoxFace::Top, Rect::new(xs[0], tongue, width, depth), Turn::Half);
        net.panel(BoxFace::Bottom, Rect::new(xs[2], bottom, width, depth), Turn::None);
        net
    }

    pub fn lid(face: Size, wall: Mm) -> Self {
        Self::open_box(face, wall, [BoxFace::Front, BoxFace::Side], Turn::Half)
    }

    pub fn tray(face: Size, wall: Mm) -> Self {
        Self::open_box(face, wall, [BoxFace::Back, BoxFace::Wall], Turn::None)
    }

    /// A face with four walls. The upper and lower walls have a glue flap at each end.
    fn open_box(face: Size, wall: Mm, [face_role, wall_role]: [BoxFace; 2], upper_wall: Turn) -> Self {
        let middle = Rect::at(Point::new(wall, wall), face);
        let tab = wall.min(face.height * 0.45).min(Mm(18.0));
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| middle.point_at(x, y));
        let mut net = Self { size: middle.grown(wall).size(), ..Self::default() };
        net.line_to(corners[0]);
        net.panel(face_role, middle, Turn::None);
        for (index, turn) in Turn::ALL.into_iter().enumerate() {
            let edge = [corners[index], corners[(index + 1) % 4]];
            net.hinged(edge, wall, |net, side, edge| match (index % 2, side) {
                (0, 0 | 2) => net.glue_flap(edge, tab),
                _ => net.line_to(edge[1]),
            });
            let far = beside(edge, length(edge), wall);
            net.panel(wall_role, kurbo::Rect::from_points(edge[0], far).into(), upper_wall.then(turn));
        }
        net.cut.close_path();
        net
    }
}
