//! Finds room for the rulers and the label in whatever the pieces leave of a sheet.

use super::rulers::{SLIM, slim_ruler};
use super::{BAND, Caption, label, ruler};
use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::{Insets, Mm, Rect, Size, Turn};
use crate::press::plan::printer::Edge;
use crate::text::Align;

/// Between the pieces and a band, where there is room.
const STAND_OFF: Mm = Mm(3.5);
/// Between bleeding pieces and a band: the least that leaves them a millimetre of bleed.
const ROOM_FOR_BLEED: Mm = Mm(1.5);
/// Rulers need this length even beside one small card.
const SHORTEST_SIDE: Mm = Mm(120.0);

#[derive(Debug, Clone, Copy)]
pub struct Furniture {
    /// Where ink may lie.
    pub room: Rect,
    /// What the rulers and label go round: the pieces, and more if those are small.
    pub content: Rect,
    /// Kept free at each end of each side, for other marks.
    pub corners: Mm,
    /// Whether the pieces bleed, so that a ruler with little room shrinks to keep away from them.
    pub spares_content: bool,
}

impl Furniture {
    pub fn new(room: Rect, content: Rect) -> Self {
        let least = Rect::around(content.centre(), Size::square(SHORTEST_SIDE));
        let content = least.intersection(room.grown(-(BAND + STAND_OFF))).union(content);
        Self { room, content, corners: Mm::ZERO, spares_content: false }
    }

    fn depth(&self, edge: Edge) -> Mm {
        match edge {
            Edge::Top => self.content.y - self.room.y,
            Edge::Right => self.room.right() - self.content.right(),
            Edge::Bottom => self.room.bottom() - self.content.bottom(),
            Edge::Left => self.content.x - self.room.x,
        }
    }

    fn roomy(&self, edge: Edge) -> bool {
        let is_ample = |edge: Edge| (BAND + ROOM_FOR_BLEED).fits(self.depth(edge));
        // Bleed gives way to a band only if there would be no label otherwise.
        if self.spares_content && Edge::ALL.into_iter().any(is_ample) {
            is_ample(edge)
        } else {
            BAND.fits(self.depth(edge))
        }
    }

    /// Whether a ruler would have to lie on the pieces.
    pub fn is_cramped(&self) -> bool {
        let axes = [[Edge::Top, Edge::Bottom], [Edge::Left, Edge::Right]];
        axes.iter().any(|sides| sides.iter().all(|edge| !SLIM.fits(self.depth(*edge))))
    }

    /// The content, with the paper round it that rulers and label will not take.
    pub fn clearing(&self) -> Rect {
        let [top, right, bottom, left] = Edge::ALL.map(|edge| {
            let free = (self.depth(edge) - BAND).min(STAND_OFF);
            -if self.roomy(edge) { free.min((free - Mm(0.5)).max(Mm(0.2))) } else { self.depth(edge) }
        });
        self.content.inset(Insets { top, right, bottom, left })
    }

    /// The stretch that the bands run along.
    fn span(&self) -> Rect {
        self.content.grown(-self.corners)
    }

    fn length(&self, edge: Edge) -> Mm {
        if matches!(edge, Edge::Top | Edge::Bottom) { self.span().width } else { self.span().height }
    }

    /// Lays `item` along `edge`, as far out as there is room for, and on the content if there is none.
    fn put(&self, frame: &mut Frame, edge: Edge, item: Frame, align: Align) {
        let thickness = item.size.height;
        let out = self.content.grown((self.depth(edge) - thickness).min(STAND_OFF) + thickness / 2.0);
        let along = (self.length(edge) - item.size.width) * (align.share() - 0.5);
        let mut centre = self.span().centre().moved(along, -along);
        match edge {
            Edge::Top => centre.y = out.y,
            Edge::Right => centre.x = out.right(),
            Edge::Bottom => centre.y = out.bottom(),
            Edge::Left => centre.x = out.x,
        }
        let turn = if matches!(edge, Edge::Top | Edge::Bottom) { Turn::None } else { Turn::Left };
        let transform = turn.placing(item.size, centre);
        frame.group(item, transform, None);
    }

    fn label_edge(&self) -> Option<Edge> {
        let edges = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right];
        edges.into_iter().find(|edge| self.roomy(*edge))
    }

    fn put_label(&self, design: &Design, frame: &mut Frame, caption: &Caption, taken: Mm) {
        let Some(edge) = self.label_edge() else { return };
        let text = label(design, &caption.heading, &caption.details, self.length(edge) - taken);
        self.put(frame, edge, text, Align::Left);
    }

    /// The label alone, if there is room for it.
    pub fn label(&self, design: &Design, frame: &mut Frame, caption: &Caption) {
        self.put_label(design, frame, caption, Mm::ZERO);
    }

    /// The label and a ruler on each axis. With no room, a ruler shrinks to ticks along the edge.
    pub fn draw(&self, design: &Design, frame: &mut Frame, caption: &Caption) {
        let mut taken = Mm::ZERO;
        for [first, second] in [[Edge::Bottom, Edge::Top], [Edge::Right, Edge::Left]] {
            let edge =
                if self.roomy(first) || self.depth(second).fits(self.depth(first)) { first } else { second };
            let shared = self.label_edge() == Some(edge);
            let length = self.length(edge) * if shared { 0.45 } else { 1.0 };
            let slim =
                if self.spares_content { (self.depth(edge) / 2.0).min(SLIM).max(SLIM / 2.0) } else { SLIM };
            let ruler =
                if self.roomy(edge) { ruler(design, length) } else { slim_ruler(design, length, slim) };
            if shared {
                taken = ruler.size.width + Mm(4.0);
            }
            self.put(frame, edge, ruler, if shared { Align::Right } else { Align::Left });
        }
        self.put_label(design, frame, caption, taken);
    }
}

/// Draws a ruler on each axis and a label of a heading and details, round `content` and within `room`.
pub fn furnish(design: &Design, frame: &mut Frame, room: Rect, content: Rect, words: [&str; 2]) {
    let [heading, details] = words.map(str::to_owned);
    Furniture::new(room, content).draw(design, frame, &Caption { heading, details });
}
