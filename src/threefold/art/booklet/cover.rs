//! Draws the booklet's front cover: the title above a fan of cards, and what the kit holds below it.

use std::sync::Arc;

use crate::booklet::BookletStyle;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Point, Size, Transform, outline};
use crate::press::job::CardSize;
use crate::text::{Align, Face, Paragraph, TextStyle, append};
use crate::threefold::art::Artwork;

const CARD: CardSize =
    CardSize { trim: Size::mm(45.0, 45.0), bleed: Mm::ZERO, safe: Mm(3.0), corner: Mm(3.0) };

pub fn front(art: &Artwork, booklet: &BookletStyle) -> Frame {
    let words = &art.words;
    let inside = booklet.cover_panel();
    let centre = inside.point_at(0.5, 0.54);
    let radius = (inside.width * 0.4).min(inside.height * 0.26);
    let mut frame = booklet.cover_ground(centre, radius * 0.9);
    fan(art, &mut frame, centre, radius);

    let color = booklet.on_banner();
    let accent = if color == Color::WHITE { art.theme.brass.mixed(color, 0.35) } else { color };
    let column = inside.grown(Mm(-7.0) * booklet.scale.powi(2));
    let small_style = |face, color| TextStyle::new(face, Mm::pt(12.0) * booklet.scale, color);
    let line = |frame: &mut Frame, text: &str, style, y| {
        let line = art.fonts.line_within(text, style, column.width);
        line.draw_centred_on(frame, Point::new(centre.x, y), Align::Centre);
    };
    let kind = format!("{}  ·  {}", art.set_name(), words.text("booklet.cover.kind")).to_uppercase();
    line(&mut frame, &kind, small_style(Face::SansBold, accent).tracked(0.12), column.y + Mm(3.0));
    let title_y = (column.y + Mm(6.0) + centre.y - radius) / 2.0;
    match &art.kit.style.file.title {
        None => {
            let style = booklet.display(50.0, color).style;
            line(&mut frame, words.text("common.title"), style, title_y - Mm(6.0) * booklet.scale);
            let style = TextStyle::new(Face::Sans, Mm::pt(22.0) * booklet.scale, color).tracked(0.04);
            line(&mut frame, words.text("common.subtitle"), style, title_y + Mm(8.0) * booklet.scale);
        }
        Some(title) => {
            // A user's title takes the largest size at which it fits above the fan.
            let set = |points| centred(booklet, title, booklet.display(points, color).style, column.width);
            let room = centre.y - radius - column.y - Mm(12.0);
            let mut sizes = [44.0, 36.0, 28.0, 22.0, 17.0].into_iter().map(set);
            let title = sizes.find(|title| title.size.height < room).unwrap_or_else(|| set(13.0));
            let top = title_y - title.size.height / 2.0;
            append(&mut frame, title, Point::new(column.x, top));
        }
    }

    let key = if art.kit.style.file.booklet_text.is_some() {
        "booklet.cover.own-tagline"
    } else {
        "booklet.cover.tagline"
    };
    let style = TextStyle::new(Face::SansBold, Mm::pt(13.5) * booklet.scale.powi(2), color);
    let tagline = centred(booklet, words.text(key), style, column.width * 0.9);
    let contents_y = column.bottom() - Mm(6.0) * booklet.scale;
    line(&mut frame, &art.contents(), small_style(Face::Sans, color), contents_y);
    let top = (centre.y + radius * 0.94 + contents_y - Mm(3.0) - tagline.size.height) / 2.0;
    append(&mut frame, tagline, Point::new(column.x + column.width * 0.05, top));
    line(&mut frame, words.text("booklet.cover.author"), small_style(Face::Sans, accent), column.bottom());
    frame
}

fn centred(booklet: &BookletStyle, text: &str, style: TextStyle, width: Mm) -> Frame {
    let paragraph = Paragraph { leading: style.size * 1.15, ..Paragraph::plain(text, style) };
    paragraph.aligned(Align::Centre).set(&booklet.design.fonts, width)
}

impl Artwork {
    /// The fronts of the showpieces, with round corners and an edge in the ground colour.
    pub(in crate::threefold::art) fn cut_out_showpieces(&self) -> [Arc<Frame>; 3] {
        let cards = self.cards(CARD);
        let edge = outline::rounded(CARD.trim.rect(), CARD.corner);
        self.showpieces().map(|card| {
            let mut face = Frame::new(CARD.trim);
            if self.templated.has_fronts() {
                face.place(self.miniatures().front(card), Point::ORIGIN);
            } else {
                face.shape(edge.clone(), Some(Color::WHITE), Some(Stroke::new(self.theme.ground, Mm(0.9))));
                face.group(cards.front(card), Transform::IDENTITY, Some(edge.clone()));
            }
            face.shared()
        })
    }
}

/// Draws the kit's flower, with a fan of three cards in front of it.
fn fan(art: &Artwork, frame: &mut Frame, centre: Point, radius: Mm) {
    frame.place(art.flower(radius * 0.94), centre);
    let scale = (radius / Mm(60.0)).min(1.0);
    let [left, middle, right] = art.cut_out_showpieces();
    for (face, step) in [(left, -1.0), (right, 1.0), (middle, 0.0)] {
        let pivot = centre.moved(Mm::ZERO, radius * 2.33).translation();
        let turned =
            Transform::rotate((step * 20.0_f64).to_radians()) * Transform::translate((0.0, -radius.0 * 2.0));
        let centred = Transform::scale(scale) * CARD.trim.rect().centre().translation().inverse();
        frame.group(face, pivot * turned * centred, None);
    }
}
