//! Draws the guide's pictures of making the cards. The sheets in them are laid out as the real ones are.

use super::sketch::Sketch;
use crate::frame::{Color, Frame};
use crate::geometry::outline::{circle, joined, line, polygon};
use crate::geometry::{Mm, Point, Rect, Shape, Size, Transform};
use crate::press::job::{CardFace, Set};
use crate::press::plan::{Flip, Packed, Packing, SetLayout, Slot};

/// The first sheet of a set of cards.
#[derive(Clone, Copy)]
pub struct CardSheet<'a> {
    pub packing: &'a Packing,
    pub paper: Size,
    /// Every set of the piece.
    pub sets: &'a [SetLayout],
    /// The set of the first card.
    pub set: &'a Set,
    pub colors: &'a [Color],
}

impl CardSheet<'_> {
    /// Where the sheet lies when it is drawn with its centre at `x`, `y`.
    pub(super) fn at(&self, x: f64, y: f64) -> Rect {
        Rect::around(Point::mm(x, y), self.paper.scaled(self.paper.scale_to_fit(Size::mm(15.0, 19.0))))
    }

    pub(super) fn shrinking_to(&self, place: Rect) -> Transform {
        place.top_left().translation() * Transform::scale(place.width / self.paper.width)
    }
}

impl Sketch<'_> {
    /// Draws the sheet at `place` with these faces on it, and returns where its cards lie.
    pub(super) fn sheet(&mut self, sheet: CardSheet, place: Rect, faces: &[CardFace]) -> Rect {
        let theme = &self.design.theme;
        self.paper(place);
        let shrink = sheet.shrinking_to(place);
        // A dot stands for a square card with a white edge, and its own shape for any other.
        let Size { width, height } = sheet.set.art.miniature(sheet.set.cards[0].front).size;
        let is_dot = width == height && !sheet.set.fronts_bleed;
        let cards = &sheet.packing.sheets[0];
        let shapes = |face| {
            let shape = |(card, slot): (&Packed, Slot)| {
                let bounds = slot.rect.transformed(shrink);
                match &sheet.sets[card.set] {
                    _ if is_dot => circle(bounds.centre(), bounds.size().shorter() * 0.37),
                    set if set.set.shape != Shape::Rectangle => {
                        shrink * slot.placing() * set.outline(face, Mm::ZERO)
                    }
                    _ => bounds.grown(bounds.size().shorter() * -0.07).path(),
                }
            };
            Vec::from_iter(cards.iter().zip(sheet.packing.slots_of(0, face)).map(shape))
        };
        if faces.contains(&CardFace::Back) || sheet.packing.is_hinged {
            let backs = sheet.packing.slots_of(0, CardFace::Back).into_iter();
            self.frame.fill(
                joined(backs.map(|back| back.rect.transformed(shrink).grown(Mm(0.05)).path())),
                theme.back,
            );
            self.frame.fill(joined(shapes(CardFace::Back)), theme.ground);
        }
        if faces.contains(&CardFace::Front) {
            for color in sheet.colors {
                let fronts = cards.iter().zip(shapes(CardFace::Front));
                let alike = fronts.filter(|(it, _)| sheet.sets[it.set].set[it.card].color == *color);
                self.frame.fill(joined(alike.map(|(_, shape)| shape)), *color);
            }
        }
        sheet.packing.block().transformed(shrink)
    }

    pub(super) fn one_side(mut self, sheet: CardSheet) -> Frame {
        self.sheet(sheet, sheet.at(0.0, 0.0), &[CardFace::Front]);
        self.frame
    }

    /// The two sides of a sheet, and the edge that it turns on. Without a `flip`, they are two sheets.
    pub(super) fn two_sides(mut self, sheet: CardSheet, flip: Option<Flip>) -> Frame {
        let spread = if flip == Some(Flip::Long) { 9.0 } else { 10.0 };
        let drop = if flip.is_some() { 1.2 } else { 0.0 };
        let front = sheet.at(-spread, drop);
        let back = sheet.at(spread, drop);
        self.sheet(sheet, front, &[CardFace::Front]);
        self.sheet(sheet, back, &[CardFace::Back]);
        let hinge = self.pen(self.design.theme.alert, 0.6);
        match flip {
            Some(Flip::Long) => {
                self.frame.stroke(line(Point::mm(0.0, -7.6), Point::mm(0.0, 10.6)), hinge);
                self.motion((-5.0, -9.0), (0.0, -12.6), (4.4, -9.6));
            }
            Some(Flip::Short) => {
                let top = front.grown(Mm(0.7));
                self.frame.stroke(line(top.point_at(0.0, 0.0), top.point_at(1.0, 0.0)), hinge);
                self.motion((-1.0, 1.0), (2.6, -5.0), (-0.4, -9.6));
            }
            None => {}
        }
        self.frame
    }

    /// A sheet with fronts and backs side by side. If `folded`, it is also shown half closed.
    pub(super) fn folding(mut self, sheet: CardSheet, folded: bool) -> Frame {
        let place = sheet.at(if folded { -9.0 } else { 0.0 }, 0.0);
        let block = self.sheet(sheet, place, &[CardFace::Front, CardFace::Back]);
        let shrink = sheet.shrinking_to(place);
        let mirror = shrink * sheet.packing.turn_over.transform() * shrink.inverse();
        let backs = block.transformed(mirror);
        let middle = block.union(backs).centre();
        self.dashed(if (block.x - backs.x).abs() > (block.y - backs.y).abs() {
            line(Point::new(middle.x, place.y - Mm(1.0)), Point::new(middle.x, place.bottom() + Mm(1.0)))
        } else {
            line(Point::new(place.x - Mm(1.0), middle.y), Point::new(place.right() + Mm(1.0), middle.y))
        });
        if folded {
            self.motion((0.5, 0.0), (2.0, 0.0), (4.0, 0.0));
            let leaf = |corners: [(f64, f64); 4]| polygon(corners.map(|(x, y)| Point::mm(x, y)));
            self.solid(leaf([(8.0, -6.5), (17.5, -9.0), (17.5, 5.5), (8.0, 8.0)]), self.design.theme.brass);
            self.solid(leaf([(8.0, -6.5), (15.0, -5.0), (15.0, 9.5), (8.0, 8.0)]), Color::WHITE);
            for (color, step) in sheet.colors.iter().zip([-1.0, 0.0, 1.0]) {
                self.frame.fill(circle(Point::mm(11.5, 1.5 + 4.2 * step), Mm(1.6)), *color);
            }
        }
        self.frame
    }

    /// A sheet held up to a lamp.
    pub(super) fn against_light(mut self, sheet: CardSheet) -> Frame {
        let theme = &self.design.theme;
        let sun = Point::mm(6.0, -2.0);
        let rays = (0..12)
            .map(|ray| f64::from(ray) * 30.0)
            .map(|at| line(sun.towards(at, Mm(6.2)), sun.towards(at, Mm(8.2))));
        self.frame.stroke(joined(rays), self.pen(theme.brass, 0.6));
        self.frame.fill(circle(sun, Mm(5.0)), theme.brass.tint(0.7));
        let place = sheet.at(-3.5, 0.6);
        self.paper(place);
        let block = sheet.packing.block().transformed(sheet.shrinking_to(place));
        let mut through = Sketch::new(self.design);
        through.sheet(sheet, place, &[CardFace::Front]);
        self.frame.fill(block.grown(Mm(0.3)).path(), theme.mist);
        // The first item is the paper, which has been drawn already.
        self.frame.items.extend(through.frame.items.into_iter().skip(1));
        self.frame
    }

    /// The sheet of fronts going onto a mounting board, or the sheet of backs onto its reverse.
    pub(super) fn pasting(mut self, sheet: CardSheet, face: CardFace) -> Frame {
        let mount = sheet.at(10.5, 0.0);
        self.solid(mount.grown(Mm(0.6)).path(), self.design.theme.brass);
        let block = self.sheet(sheet, sheet.at(-10.5, 0.0), &[face]);
        if face == CardFace::Back {
            let target = block.moved(Mm(21.0), Mm::ZERO);
            self.frame.stroke(target.path(), self.pen(self.design.theme.ink, 0.2));
            self.holes(target);
        }
        self.motion((-2.6, 0.5), (-0.6, -1.6), (1.6, -0.2));
        self.frame
    }

    /// A needle pricking the corners of a pasted sheet.
    pub(super) fn pricking(mut self, sheet: CardSheet) -> Frame {
        let place = sheet.at(-4.0, 0.5);
        let ink = self.design.theme.ink;
        self.solid(place.grown(Mm(0.6)).path(), self.design.theme.brass);
        let block = self.sheet(sheet, place, &[CardFace::Front]);
        self.holes(block);
        let tip = block.point_at(1.0, 1.0);
        let eye = tip.towards(48.0, Mm(16.0));
        self.frame.fill(polygon([tip, eye.towards(-42.0, Mm(0.4)), eye.towards(138.0, Mm(0.4))]), ink);
        self.frame.shape(circle(eye, Mm(0.7)), Some(Color::WHITE), Some(self.pen(ink, 0.4)));
        self.frame
    }

    fn holes(&mut self, outline: Rect) {
        let holes = outline.corners().map(|corner| circle(corner, Mm(0.55)));
        self.frame.fill(joined(holes), self.design.theme.ink);
    }
}
