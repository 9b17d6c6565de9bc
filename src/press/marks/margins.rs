//! Finds room for a sheet's label and its two rulers in the paper that the pieces leave free. Each lies in a
//! narrow band along one edge of the pieces.

use super::rulers::{SLIM, slim_ruler};
use super::{BAND, Caption, label, ruler};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Rect, Size, Turn};
use crate::press::plan::printer::Edge;
use crate::text::Align;

/// The space between the pieces and a band, where there is room for it.
const STAND_OFF: Mm = Mm(3.5);
/// The least space between pieces and a band that leaves them a millimetre of bleed.
const ROOM_FOR_BLEED: Mm = Mm(1.5);
/// Rulers need a side of this length to lie along, even beside one small card.
const SHORTEST_SIDE: Mm = Mm(120.0);

/// The layout of the label and the rulers on one sheet.
#[derive(Debug, Clone, Copy)]
pub struct SheetMargins {
    /// The area in which ink may lie.
    pub room: Rect,
    /// The area that the label and the rulers go round. It holds the pieces, and is larger if they are small.
    pub content: Rect,
    /// The length that is kept free for other marks at both ends of each side.
    pub corners: Mm,
    /// Whether the pieces bleed, so that a ruler with little room shrinks to keep away from them.
    pub pieces_bleed: bool,
}

impl SheetMargins {
    pub fn new(room: Rect, content: Rect) -> Self {
        let least = Rect::around(content.centre(), Size::square(SHORTEST_SIDE));
        let content = least.intersection(room.grown(-(BAND + STAND_OFF))).union(content);
        Self { room, content, corners: Mm::ZERO, pieces_bleed: false }
    }

    /// How much of the room is free beyond one edge of the content.
    fn free_depth(&self, edge: Edge) -> Mm {
        match edge {
            Edge::Top => self.content.y - self.room.y,
            Edge::Right => self.room.right() - self.content.right(),
            Edge::Bottom => self.room.bottom() - self.content.bottom(),
            Edge::Left => self.content.x - self.room.x,
        }
    }

    /// Whether a label or a full ruler is to go along this edge.
    fn holds_band(&self, edge: Edge) -> bool {
        let leaves_bleed = |edge: Edge| (BAND + ROOM_FOR_BLEED).fits(self.free_depth(edge));
        // Bleed gives way to a band only if there would be no label otherwise.
        if self.pieces_bleed && Edge::ALL.into_iter().any(leaves_bleed) {
            leaves_bleed(edge)
        } else {
            BAND.fits(self.free_depth(edge))
        }
    }

    /// Whether a ruler would have to lie on the pieces.
    pub fn is_cramped(&self) -> bool {
        let axes = [[Edge::Top, Edge::Bottom], [Edge::Left, Edge::Right]];
        axes.iter().any(|sides| sides.iter().all(|edge| !SLIM.fits(self.free_depth(*edge))))
    }

    /// The content, together with the paper round it that the label and the rulers leave free.
    pub fn free_area(&self) -> Rect {
        let clear_depth = |edge| {
            if !self.holds_band(edge) {
                return self.free_depth(edge);
            }
            // Half a millimetre stays blank before the band, or less where that would leave no bleed.
            let before_band = (self.free_depth(edge) - BAND).min(STAND_OFF);
            before_band.min((before_band - Mm(0.5)).max(Mm(0.2)))
        };
        let [top, right, bottom, left] = Edge::ALL.map(|edge| -clear_depth(edge));
        self.content.inset(Insets { top, right, bottom, left })
    }

    /// The content without the corners that are kept free.
    fn span(&self) -> Rect {
        self.content.grown(-self.corners)
    }

    fn length(&self, edge: Edge) -> Mm {
        if edge.is_horizontal() { self.span().width } else { self.span().height }
    }

    /// Lays `item` along `edge`, as far out as there is room for. If there is none, it lies on the content.
    fn put(&self, frame: &mut Frame, edge: Edge, item: Frame, align: Align) {
        let thickness = item.size.height;
        let out = self.content.grown((self.free_depth(edge) - thickness).min(STAND_OFF) + thickness / 2.0);
        let along = (self.length(edge) - item.size.width) * (align.share() - 0.5);
        // Along a vertical edge the item reads upwards, so there `along` runs against y.
        let mut centre = self.span().centre().moved(along, -along);
        match edge {
            Edge::Top => centre.y = out.y,
            Edge::Right => centre.x = out.right(),
            Edge::Bottom => centre.y = out.bottom(),
            Edge::Left => centre.x = out.x,
        }
        let turn = if edge.is_horizontal() { Turn::None } else { Turn::Left };
        let transform = turn.placing(item.size, centre);
        frame.group(item, transform, None);
    }

    fn label_edge(&self) -> Option<Edge> {
        let edges = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right];
        edges.into_iter().find(|edge| self.holds_band(*edge))
    }

    /// Draws the label, if an edge has room for it. A ruler has `taken` some of that edge's length.
    fn put_label(&self, design: &Design, frame: &mut Frame, caption: &Caption, taken: Mm) {
        let Some(edge) = self.label_edge() else { return };
        let text = label(design, &caption.heading, &caption.details, self.length(edge) - taken);
        self.put(frame, edge, text, Align::Left);
    }

    /// Draws the label alone, if there is room for it.
    pub fn label(&self, design: &Design, frame: &mut Frame, caption: &Caption) {
        self.put_label(design, frame, caption, Mm::ZERO);
    }

    /// A slim ruler that leaves half the free paper to the pieces, so that a stray cut does not leave it on
    /// them. Its line lies on the side away from them.
    fn slim_ruler(&self, design: &Design, edge: Edge, length: Mm) -> Frame {
        let depth = (self.free_depth(edge) / 2.0).min(SLIM).max(SLIM / 2.0);
        let ruler = slim_ruler(design, length, depth);
        let turn = if matches!(edge, Edge::Top | Edge::Left) { Turn::Half } else { Turn::None };
        let mut frame = Frame::new(ruler.size);
        frame.place_within(ruler, frame.rect(), turn);
        frame
    }

    /// Draws the label, and one ruler in each direction. A ruler that has no room is drawn slim.
    pub fn draw(&self, design: &Design, frame: &mut Frame, caption: &Caption) {
        let mut taken = Mm::ZERO;
        for [first, second] in [[Edge::Bottom, Edge::Top], [Edge::Right, Edge::Left]] {
            let edge = if self.holds_band(first) || self.free_depth(second).fits(self.free_depth(first)) {
                first
            } else {
                second
            };
            let shares_with_label = self.label_edge() == Some(edge);
            let length = self.length(edge) * if shares_with_label { 0.45 } else { 1.0 };
            let ruler = if self.holds_band(edge) {
                ruler(design, length)
            } else {
                self.slim_ruler(design, edge, length)
            };
            if shares_with_label {
                taken = ruler.size.width + Mm(4.0);
            }
            self.put(frame, edge, ruler, if shares_with_label { Align::Right } else { Align::Left });
        }
        self.put_label(design, frame, caption, taken);
    }
}
