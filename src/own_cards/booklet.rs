//! Gives the booklet what it needs of a user's own game: the text, the cover and the figures.

use super::art::GameArt;
use super::outer_face::OuterFace;
use crate::booklet::{BookletSize, BookletStyle, Subject, Vocabulary};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, Source};
use crate::frame::{Color, Frame};
use crate::geometry::{Insets, Mm, Rect, Size};
use crate::text::{Face, TextStyle};

impl Subject for GameArt {
    fn design(&self) -> &Design {
        &self.design
    }

    fn sources(&self) -> Vec<Source> {
        self.texts.clone()
    }

    fn vocabulary(&self) -> Vocabulary {
        let cards = self.design.words.count("common.cards", self.count);
        let own = [("title".to_owned(), self.design.title.clone()), ("cards".to_owned(), cards)];
        Vocabulary {
            placeholders: self.edition.placeholders().chain(own).collect(),
            figures: self.illustrations.names().collect(),
            icons: self.illustrations.icons.clone(),
            icon_names: self.illustrations.icon_names.clone(),
            ..Vocabulary::default()
        }
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn misprints(&self, size: BookletSize) -> Vec<Diagnostic> {
        // At home, a cover of any shape is shown whole within the paper's white margin.
        let cover = self.cover.as_ref().filter(|_| !size.is_at_home());
        Vec::from_iter(cover.and_then(|cover| cover.misfit(size.page, "the booklet's page", "[booklet]")))
    }

    fn front_cover(&self, style: &BookletStyle) -> Frame {
        if let Some(cover) = &self.cover {
            return own_cover(cover, style.size);
        }
        let design = &*self.design;
        let inside = style.cover_panel();
        let column = inside.grown(Mm(-7.0) * style.scale);
        let band = |from: f64, to: f64| Rect {
            y: column.y + column.height * from,
            height: column.height * (to - from),
            ..column
        };
        let hand = band(0.34, 0.86);
        let color = style.on_banner();
        let mut frame = style.cover_ground(hand.centre(), column.width * 0.3);
        if let Some(set) = &self.shown {
            set.fan(&mut frame, hand);
        }
        design.write_within(&mut frame, &design.title, style.display(46.0, color).style, band(0.03, 0.3));
        let kind = TextStyle::new(Face::SansBold, Mm::pt(14.0) * style.scale, color).tracked(0.14);
        design.write_within(
            &mut frame,
            &design.words.text("booklet.cover.kind").to_uppercase(),
            kind,
            band(0.9, 1.0),
        );
        frame
    }

    fn figure(&self, name: &str, room: Size) -> Option<Frame> {
        self.illustrations.draw(name, room)
    }

    fn smallest_figure(&self, name: &str) -> Option<Size> {
        self.illustrations.smallest(name)
    }

    fn tables(&self, _: &BookletStyle, _: Mm) -> Vec<Frame> {
        Vec::new()
    }
}

fn own_cover(cover: &OuterFace, size: BookletSize) -> Frame {
    let area = size.cover_trim();
    let mut frame = Frame::new(size.page);
    frame.place(cover.draw(area.size(), Insets::all(size.bleed), Color::WHITE), area.top_left());
    frame
}
