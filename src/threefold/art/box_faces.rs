//! Draws the artwork on each face of the threefold kit's box.

use crate::design::Design;
use crate::frame::Frame;
use crate::geometry::outline::circle;
use crate::geometry::{Insets, Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::{BoxArt, BoxFace};
use crate::text::{Face, TextStyle};
use crate::threefold::art::Artwork;
use crate::threefold::kit::Suit;

/// The faces are designed for a side of this length, which is the default box's, and are scaled from it.
const DESIGN_SIDE: Mm = Mm(46.5);

/// A miniature is too crude to be shown larger than this.
const LARGEST_MINIATURE: Mm = Mm(25.0);

impl BoxArt for Artwork {
    fn design(&self) -> &Design {
        &self.design
    }

    fn face(&self, role: BoxFace, size: Size, _: Insets) -> Frame {
        let mut frame = Frame::new(size);
        let below_lid = Rect::new(Mm::ZERO, size.height * 0.6, size.width, size.height * 0.4);
        match role {
            BoxFace::Front => front(self, &mut frame),
            BoxFace::Back => back(self, &mut frame),
            BoxFace::Side => strip(self, &mut frame, short_title(self)),
            BoxFace::Top => strip(self, &mut frame, &self.set_name()),
            BoxFace::Bottom => suits(self, &mut frame, size.rect()),
            BoxFace::Wall => suits(self, &mut frame, below_lid),
        }
        frame
    }
}

/// The user's title, or else the built-in one without its subtitle.
fn short_title(art: &Artwork) -> &str {
    art.kit.style.file.title.as_deref().unwrap_or_else(|| art.words.text("common.title"))
}

/// A band across a face. `from` and `to` are millimetres of the design, downwards from the face's middle.
fn band(face: Rect, from: f64, to: f64) -> Rect {
    let unit = face.size().shorter() / DESIGN_SIDE;
    let stretch = (face.height / face.size().shorter()).clamp(1.0, 1.25);
    let centre = face.centre().moved(Mm::ZERO, Mm((from + to) / 2.0) * unit * stretch);
    Rect::around(centre, Size::new(face.width - Mm(7.0) * unit, Mm(to - from) * unit * stretch))
}

fn front(art: &Artwork, frame: &mut Frame) {
    let face = frame.rect();
    let color = art.theme.text_on_ground();
    let unit = face.size().shorter() / DESIGN_SIDE;
    let emblem = band(face, -17.6, 3.2);
    let radius = emblem.height / 2.0;
    frame.place(art.pattern_around(face, emblem.centre(), radius * 1.08), Point::ORIGIN);
    frame.place_within(art.emblem(true), emblem, Turn::None);
    let heading = TextStyle::new(Face::SansBold, Mm(5.4) * unit, color);
    if let Some(title) = &art.kit.style.file.title {
        art.write_within(frame, title, heading, band(face, 4.0, 15.4));
    } else {
        art.write_within(
            frame,
            &short_title(art).to_uppercase(),
            heading.tracked(0.1),
            band(face, 4.2, 11.0),
        );
        let small = TextStyle::new(Face::SansBold, Mm(2.9) * unit, color).tracked(0.08);
        let subtitle = art.words.text("common.subtitle").to_uppercase();
        art.write_within(frame, &subtitle, small, band(face, 11.0, 14.8));
    }
    let set = TextStyle::new(Face::SansBold, Mm(3.2) * unit, color).tracked(0.1);
    art.write_within(frame, &art.set_name().to_uppercase(), set, band(face, 16.0, 20.2));
}

fn back(art: &Artwork, frame: &mut Frame) {
    let face = frame.rect();
    let color = art.theme.text_on_ground();
    let kit = &art.kit;
    let unit = face.size().shorter() / DESIGN_SIDE;
    let hand = band(face, -18.0, 2.0);
    let side = Mm(13.0) * unit;
    let miniatures = || art.showpieces().map(|card| art.miniatures().front(card));
    let pictures = if side > LARGEST_MINIATURE { art.cut_out_showpieces() } else { miniatures() };
    // Three cards are fanned about a point below them.
    for (picture, degrees) in pictures.into_iter().zip([-11.0_f64, 0.0, 11.0]) {
        let reach = side * 5.15;
        let centre = hand.centre().moved(Mm::ZERO, reach - side * 0.04).towards(degrees, reach);
        let from_centre = picture.rect().centre().translation().inverse();
        let scale = Transform::scale(side / picture.size.width);
        let place = centre.translation() * Transform::rotate(degrees.to_radians()) * scale * from_centre;
        frame.group(picture, place, None);
    }
    let cards = art.words.count("common.cards", kit.cards().count());
    let decks = art.words.count("box.decks", kit.decks().len());
    let contents = format!("{cards} · {decks}").to_uppercase();
    let style = TextStyle::new(Face::SansBold, Mm(2.9) * unit, color).tracked(0.06);
    art.write_within(frame, &contents, style, band(face, 4.0, 7.8));
    // Type this small would fill in if it were reversed out of the ground's four inks, so it is black on a plate.
    let room = band(face, 8.8, 20.6);
    let style = TextStyle::new(Face::Sans, (Mm(2.3) * unit).min(Mm::pt(16.0)), art.theme.ink);
    let padding = style.size * 0.4;
    if let Some(credit) = art.fit_text(&art.credit, style, room.grown(-padding).size()) {
        let place = Rect::around(room.centre(), credit.size);
        art.sand_panel(frame, place.grown(padding), padding);
        frame.place(credit, place.top_left());
    }
}

/// Draws a narrow face: the emblem and a few words, in a row.
fn strip(art: &Artwork, frame: &mut Frame, text: &str) {
    let face = frame.rect();
    let room = face.grown(-(face.size().shorter() * 0.17).min(Mm(5.0)));
    let emblem = room.height.min(room.width * 0.2);
    let gap = emblem * 0.25;
    let style = TextStyle::new(Face::SansBold, emblem * 0.5, art.theme.text_on_ground());
    // A user's title keeps its case, and may take several lines.
    let is_users_title = art.kit.style.file.title.as_deref() == Some(text);
    let (text, style) =
        if is_users_title { (text.to_owned(), style) } else { (text.to_uppercase(), style.tracked(0.1)) };
    let height = if is_users_title { room.height } else { style.size * 1.25 };
    let words = art.fit_text(&text, style, Size::new(room.width - emblem - gap, height));
    let width = words.as_ref().map_or(emblem, |words| emblem + gap + words.size.width);
    let row = Rect::around(face.centre(), Size::new(width, emblem));
    frame.place_within(art.emblem(true), Rect { width: emblem, ..row }, Turn::None);
    if let Some(words) = words {
        let top_left = Point::new(row.x + emblem + gap, face.centre().y - words.size.height / 2.0);
        frame.place(words, top_left);
    }
}

/// Draws the three suits in a row, unless they would be too small to tell apart.
fn suits(art: &Artwork, frame: &mut Frame, room: Rect) {
    let radius = (room.height * 0.27).min(room.width * 0.09).min(Mm(6.0));
    if radius < Mm(1.5) {
        return;
    }
    for (suit, step) in Suit::ALL.into_iter().zip([-2.6, 0.0, 2.6]) {
        let centre = room.centre().moved(radius * step, Mm::ZERO);
        if !art.theme.ink_saver {
            frame.fill(circle(centre, radius), art.theme.sand);
        }
        frame.place_within(art.suit(suit), Rect::around(centre, Size::square(radius * 1.45)), Turn::None);
    }
}
