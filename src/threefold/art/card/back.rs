//! The back: the deck's contour round the kit's flower, with the group's dots at its heart.
//! It has no frame, and only a faint pattern near the cut, so a printer's drift does not show.

use std::sync::Arc;

use super::CardLayout;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{arc, circle, clipped, joined, polygon, rounded};
use crate::geometry::{Mm, Path, Point, Rect, Size};
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::{cover, dots, rosette};
use crate::threefold::kit::GroupId;

pub struct Backs<'a> {
    art: &'a Artwork,
    layout: CardLayout,
    ground: Arc<Frame>,
}

impl CardLayout {
    /// The card with its bleed.
    fn back_art(&self) -> Rect {
        Rect::around(Point::ORIGIN, self.size.trim).grown(self.size.bleed)
    }
}

impl<'a> Backs<'a> {
    pub fn new(art: &'a Artwork, layout: CardLayout) -> Self {
        Self { art, layout, ground: ground(art, &layout).shared() }
    }

    pub fn draw(&self, group: GroupId, ring: &Arc<Frame>) -> Frame {
        let layout = &self.layout;
        let theme = &self.art.theme;
        let mut marks = Frame::default();
        marks.fill(layout.dots(group), theme.ink);
        if self.art.kit.style.back_art.is_none() {
            let color = if theme.ink_saver { theme.ink } else { theme.on_ground };
            marks.fill(heart_dots(group, layout.disc() * 0.115), color);
        }
        let mut frame = Frame::new(layout.size.trim);
        let centre = frame.rect().centre();
        for layer in [self.ground.clone(), ring.clone(), marks.shared()] {
            frame.place(layer, centre);
        }
        frame
    }
}

/// The dots in a cluster, as on a die.
pub fn heart_dots(group: GroupId, radius: Mm) -> Path {
    let (spread, step_degrees) = [(0.0, 0.0), (1.3, 180.0), (1.5, 120.0)][group.index()];
    dots(group, radius, |step| Point::ORIGIN.towards(step * step_degrees, radius * spread))
}

fn ground(art: &Artwork, layout: &CardLayout) -> Frame {
    let theme = &art.theme;
    let mut frame = Frame::default();
    let whole = layout.back_art();
    let flower = layout.disc() * 0.95;
    if let Some(image) = &art.kit.style.back_art {
        cover(&mut frame, image, whole, whole.path(), theme.back);
        plates(&mut frame, art, layout);
    } else if theme.ink_saver {
        frame.place(rosette::toned(theme.mist, flower), Point::ORIGIN);
    } else {
        frame.fill(whole.path(), theme.back);
        frame.fill(lattice(layout), theme.back.mixed(theme.sand, 0.42));
        frame.fill(circle(Point::ORIGIN, layout.ring + layout.unit * 1.9), theme.back);
        frame.fill(circle(Point::ORIGIN, layout.disc()), theme.ground);
        frame.place(rosette::coloured(art.kit.style.suit_colors(), flower), Point::ORIGIN);
    }
    frame
}

/// A pale band for the contour, arrow and dots to stand on, whatever the picture shows.
fn plates(frame: &mut Frame, art: &Artwork, layout: &CardLayout) {
    let unit = layout.unit;
    let sand = art.theme.sand;
    frame.stroke(circle(Point::ORIGIN, layout.ring), Stroke::new(sand, unit * 3.0));
    let arrow = Stroke::new(sand, unit * 1.6).rounded();
    frame.shape(layout.arrow(), Some(sand), Some(arrow));
    if layout.tall {
        let plate = Rect::around(layout.dots_centre(), Size::new(unit * 13.2, unit * 4.8));
        frame.fill(rounded(plate, plate.height / 2.0), sand);
    } else {
        let under_dots = arc(Point::ORIGIN, layout.dots_centre().y, 167.0, 26.0);
        frame.stroke(under_dots, Stroke::new(sand, unit * 4.5).rounded());
    }
}

/// Petals from the contour to the cut. The bleed repeats what a neighbour on the sheet would show
/// there, so drift changes every back alike and marks no card.
fn lattice(layout: &CardLayout) -> Path {
    let trim = Rect::around(Point::ORIGIN, layout.size.trim);
    let petals = rosette::scales(layout.ring + layout.unit * 0.4, Mm(trim.x.0.hypot(trim.y.0)));
    let petals: Vec<_> = petals.map(|petal| clipped(petal, trim)).collect();
    let neighbours = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| (x, y)));
    let pieces = neighbours.flat_map(|(x, y)| {
        let moved = move |corner: &Point| corner.moved(trim.width * x, trim.height * y);
        petals.iter().map(move |petal| clipped(petal.iter().map(moved).collect(), layout.back_art()))
    });
    joined(pieces.filter(|piece| !piece.is_empty()).map(polygon))
}
