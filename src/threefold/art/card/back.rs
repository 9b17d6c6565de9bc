//! Draws a card's back: the deck's contour round the kit's flower, with the group's dots in its middle. A
//! back has no frame, and only a faint pattern near the cut, so that a printer's drift does not show.

use std::sync::Arc;

use super::CardLayout;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{arc, circle, clipped, polygon, rounded};
use crate::geometry::{Mm, Path, Point, Rect, Size};
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::{clustered_dots, cover, rosette};
use crate::threefold::kit::GroupId;

pub struct Backs<'a> {
    art: &'a Artwork,
    layout: CardLayout,
    ground: Arc<Frame>,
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
            marks.fill(clustered_dots(group, layout.disc_radius() * 0.115), color);
        }
        let mut frame = Frame::new(layout.size.trim);
        let centre = frame.rect().centre();
        for layer in [self.ground.clone(), ring.clone(), marks.shared()] {
            frame.place(layer, centre);
        }
        frame
    }
}

/// The part of a back that is the same on every card.
fn ground(art: &Artwork, layout: &CardLayout) -> Frame {
    let theme = &art.theme;
    let mut frame = Frame::default();
    let whole = layout.with_bleed();
    let flower = layout.disc_radius() * 0.95;
    if let Some(image) = &art.kit.style.back_art {
        cover(&mut frame, image, whole, whole.path(), theme.back);
        backing_for_marks(&mut frame, art, layout);
    } else if theme.ink_saver {
        frame.place(rosette::in_one_colour(theme.mist, flower), Point::ORIGIN);
    } else {
        frame.fill(whole.path(), theme.back);
        frame.fill(petal_pattern(layout), theme.back.mixed(theme.sand, 0.42));
        frame.fill(circle(Point::ORIGIN, layout.ring_radius + layout.unit * 1.9), theme.back);
        frame.fill(circle(Point::ORIGIN, layout.disc_radius()), theme.ground);
        frame.place(rosette::coloured(art.kit.style.suit_colors(), flower), Point::ORIGIN);
    }
    frame
}

/// Draws a pale band for the contour, the arrow and the dots to stand on, whatever the user's picture shows.
fn backing_for_marks(frame: &mut Frame, art: &Artwork, layout: &CardLayout) {
    let unit = layout.unit;
    let sand = art.theme.sand;
    frame.stroke(circle(Point::ORIGIN, layout.ring_radius), Stroke::new(sand, unit * 3.0));
    let arrow = Stroke::new(sand, unit * 1.6).rounded();
    frame.shape(layout.arrow(), Some(sand), Some(arrow));
    if layout.is_tall {
        let plate = Rect::around(layout.dots_centre(), Size::new(unit * 13.2, unit * 4.8));
        frame.fill(rounded(plate, plate.height / 2.0), sand);
    } else {
        let under_dots = arc(Point::ORIGIN, layout.dots_centre().y, 167.0, 26.0);
        frame.stroke(under_dots, Stroke::new(sand, unit * 4.5).rounded());
    }
}

/// The petals between the contour and the cut. The bleed repeats what a neighbour on the sheet would show
/// there, so that drift changes every back alike and marks no card.
fn petal_pattern(layout: &CardLayout) -> Path {
    let trim = Rect::around(Point::ORIGIN, layout.size.trim);
    let to_corner = Mm(trim.x.0.hypot(trim.y.0));
    let petals = rosette::spaced_petals(layout.ring_radius + layout.unit * 0.4, to_corner);
    let petals: Vec<_> = petals.into_iter().map(|petal| clipped(petal, trim)).collect();
    let mut path = Path::new();
    for across in [-1.0, 0.0, 1.0] {
        for down in [-1.0, 0.0, 1.0] {
            for petal in &petals {
                let moved = petal.iter().map(|corner| corner.moved(trim.width * across, trim.height * down));
                let visible = clipped(moved.collect(), layout.with_bleed());
                if !visible.is_empty() {
                    path.extend(polygon(visible));
                }
            }
        }
    }
    path
}
