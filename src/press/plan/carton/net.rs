//! Builds the nets of boxes. A net is the flat shape that folds into a box, seen from its printed side.

use crate::geometry::{Insets, Mm, Path, Point, Rect, Size, Turn};
use crate::press::job::BoxFace;

/// A face of the box that carries artwork.
#[derive(Debug, Clone, Copy)]
pub struct Panel {
    pub role: BoxFace,
    pub rect: Rect,
    /// The turn that makes the artwork stand upright on the finished box.
    pub turn: Turn,
}

impl Panel {
    /// The size of its artwork, upright.
    pub fn face_size(&self) -> Size {
        self.turn.size(self.rect.size())
    }
}

#[derive(Debug, Clone, Copy)]
pub struct GlueFlap {
    /// The two ends of the fold that the flap hangs from.
    pub edge: [Point; 2],
    pub depth: Mm,
}

#[derive(Debug, Clone, Default)]
pub struct Net {
    pub size: Size,
    /// The outline to cut along.
    pub cut: Path,
    /// The two ends of each fold. All fold away from the printed side, by a right angle.
    pub folds: Vec<[Point; 2]>,
    pub panels: Vec<Panel>,
    pub glue_flaps: Vec<GlueFlap>,
    /// The indices of the elements of `cut` that are the free corners of the glue flaps.
    glued_corners: Vec<usize>,
}

/// The point that lies `along` an edge from its start, and `out` to its left. On an outline that runs
/// clockwise, left is outwards.
pub fn beside([from, to]: [Point; 2], along: Mm, out: Mm) -> Point {
    let right = (to.x - from.x) / length([from, to]);
    let down = (to.y - from.y) / length([from, to]);
    from.moved(along * right + out * down, along * down - out * right)
}

pub fn length([from, to]: [Point; 2]) -> Mm {
    Mm((to.x - from.x).0.hypot((to.y - from.y).0))
}

/// A net is built by walking its outline clockwise. Each method that takes an `edge` adds the outline from
/// the start of that edge to its end.
impl Net {
    fn line_to(&mut self, point: Point) {
        if self.cut.elements().is_empty() { self.cut.move_to(point) } else { self.cut.line_to(point) }
    }

    fn panel(&mut self, role: BoxFace, rect: Rect, turn: Turn) {
        self.panels.push(Panel { role, rect, turn });
    }

    /// Adds a flap. It tapers, so that it clears its neighbours as it folds.
    fn flap(&mut self, edge: [Point; 2], depth: Mm) {
        let taper = (depth * 0.2).min(length(edge) * 0.2);
        self.folds.push(edge);
        self.line_to(beside(edge, taper, depth));
        self.line_to(beside(edge, length(edge) - taper, depth));
        self.line_to(edge[1]);
    }

    fn glue_flap(&mut self, edge: [Point; 2], depth: Mm) {
        self.glue_flaps.push(GlueFlap { edge, depth });
        let next = self.cut.elements().len();
        self.glued_corners.extend([next, next + 1]);
        self.flap(edge, depth);
    }

    /// Adds the tongue that tucks a lid in. It is straight at the root, to grip, and rounded at the tip, to
    /// slide in.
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

    /// Adds an edge with a notch for the thumb.
    fn notched(&mut self, edge: [Point; 2], depth: Mm) {
        let at = |across: f64, deep: f64| beside(edge, length(edge) / 2.0 + depth * across, -depth * deep);
        self.line_to(at(-1.9, 0.0));
        self.cut.curve_to(at(-1.1, 4.0 / 3.0), at(1.1, 4.0 / 3.0), at(1.9, 0.0));
        self.line_to(edge[1]);
    }

    /// Adds the fold of a panel that hangs from `edge`, and returns its three free edges for the caller to
    /// walk: the first side, the far edge and the second side.
    fn hinge(&mut self, edge: [Point; 2], depth: Mm) -> [[Point; 2]; 3] {
        self.folds.push(edge);
        let first_corner = beside(edge, Mm::ZERO, depth);
        let second_corner = beside(edge, length(edge), depth);
        [[edge[0], first_corner], [first_corner, second_corner], [second_corner, edge[1]]]
    }

    fn straight(&mut self, edge: [Point; 2]) {
        self.line_to(edge[1]);
    }

    /// How far the artwork of `panel` runs past each of its sides, upright: by `bleed`, unless another panel
    /// lies there.
    pub fn bleed_of(&self, panel: &Panel, bleed: Mm) -> Insets {
        let upright = panel.face_size().rect();
        let placing = panel.turn.placing(upright.size(), panel.rect.centre());
        let corners = upright.corners();
        let [top, right, bottom, left] = [0, 1, 2, 3].map(|side| {
            let edge = [corners[side], corners[(side + 1) % 4]];
            let spot = Rect::around(beside(edge, length(edge) / 2.0, Mm(1.0)), Size::default());
            let is_taken = self.panels.iter().any(|other| other.rect.contains(spot.transformed(placing)));
            if is_taken { Mm::ZERO } else { bleed }
        });
        Insets { top, right, bottom, left }
    }

    /// The outline without the flaps that take glue.
    pub fn unglued(&self) -> Path {
        let elements = self.cut.iter().enumerate().filter(|(index, _)| !self.glued_corners.contains(index));
        elements.map(|(_, element)| element).collect()
    }

    /// A box in one piece: a tube of back, side, front and side, with a glued bottom and a top that tucks in.
    pub fn tuck(face: Size, depth: Mm) -> Self {
        let Size { width, height } = face;
        let seam = (depth - Mm(1.0)).min(Mm(10.0));
        let tongue = (height * 0.3).min(Mm(18.0));
        let dust_flap = (width * 0.3).min(depth).min(Mm(18.0));
        let top = tongue + depth;
        let bottom = tongue + depth + height;
        // These are the left edges of the tube's four panels, and the right edge of the last.
        let xs =
            [Mm::ZERO, width, width + depth, width * 2.0 + depth, (width + depth) * 2.0].map(|x| x + seam);
        let upper = |panel: usize| [Point::new(xs[panel], top), Point::new(xs[panel + 1], top)];
        let lower = |panel: usize| [Point::new(xs[panel + 1], bottom), Point::new(xs[panel], bottom)];

        let mut net = Self { size: Size::new(xs[4], bottom + top), ..Self::default() };
        net.line_to(upper(0)[0]);
        let [first_side, far, second_side] = net.hinge(upper(0), depth);
        net.straight(first_side);
        net.tongue(far, tongue);
        net.straight(second_side);
        net.flap(upper(1), dust_flap);
        net.notched(upper(2), face.shorter() * 0.08);
        net.flap(upper(3), dust_flap);
        net.line_to(lower(3)[0]);
        net.flap(lower(3), dust_flap);
        let [first_side, far, second_side] = net.hinge(lower(2), depth);
        net.straight(first_side);
        net.glue_flap(far, tongue);
        net.straight(second_side);
        net.flap(lower(1), dust_flap);
        net.straight(lower(0));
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
        Self::open_box(face, wall, BoxFace::Front, BoxFace::Side, Turn::Half)
    }

    pub fn tray(face: Size, wall: Mm) -> Self {
        Self::open_box(face, wall, BoxFace::Back, BoxFace::Wall, Turn::None)
    }

    /// A face with four walls, of which the upper and the lower have a glue flap at each end. `upper_wall` is
    /// the turn of the upper wall's artwork.
    fn open_box(face: Size, wall: Mm, face_role: BoxFace, wall_role: BoxFace, upper_wall: Turn) -> Self {
        let middle = Rect::at(Point::new(wall, wall), face);
        let tab = wall.min(face.height * 0.45).min(Mm(18.0));
        let corners = middle.corners();
        let mut net = Self { size: middle.grown(wall).size(), ..Self::default() };
        net.line_to(corners[0]);
        net.panel(face_role, middle, Turn::None);
        for (index, turn) in Turn::ALL.into_iter().enumerate() {
            let edge = [corners[index], corners[(index + 1) % 4]];
            let [first_side, far, second_side] = net.hinge(edge, wall);
            if index % 2 == 0 {
                net.glue_flap(first_side, tab);
                net.straight(far);
                net.glue_flap(second_side, tab);
            } else {
                net.straight(first_side);
                net.straight(far);
                net.straight(second_side);
            }
            net.panel(wall_role, kurbo::Rect::from_points(edge[0], far[1]).into(), upper_wall.then(turn));
        }
        net.cut.close_path();
        net
    }
}
