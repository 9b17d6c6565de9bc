//! Single pages with bleed, for a print shop.

use std::collections::HashMap;
use std::sync::Arc;

use super::sheet::face_of;
use crate::art::{Artwork, Cards, Link, Page, marks};
use crate::frame::Frame;
use crate::geometry::{Point, Rect, Turn};
use crate::kit::Card;
use crate::plan::{CardFace, Content, Placed, Settings};

/// Gives finished pages the paper that a shop will cut off.
pub struct Trimmer<'a> {
    art: &'a Artwork,
    settings: &'a Settings,
}

fn filling(frame: Arc<Frame>, content: Content) -> Page {
    Page { items: vec![Placed { content, bounds: frame.rect(), rotation: Turn::None }], ..Page::new(frame) }
}

impl<'a> Trimmer<'a> {
    pub fn new(art: &'a Artwork, settings: &'a Settings) -> Self {
        Self { art, settings }
    }

    pub fn page(&self, finished: Page) -> Page {
        let waste = self.settings.waste();
        let trim = Rect::at(Point::new(waste, waste), finished.frame.size);
        let bleed = trim.grown(self.settings.card.bleed);
        let mut frame = Frame::new(trim.grown(waste).size());
        frame.group(finished.frame, trim.top_left().translation(), Some(bleed.path()));
        if self.settings.crop_marks {
            marks::crop_marks(self.art, &mut frame, trim, self.settings.card.bleed);
        }
        let moved = |item: Placed| Placed { bounds: item.bounds.moved(waste, waste), ..item };
        let items = finished.items.into_iter().map(moved).collect();
        let links =
            finished.links.into_iter().map(|link| Link { area: link.area.moved(waste, waste), ..link });
        Page { frame: frame.shared(), items, links: links.collect(), trim: Some(trim), bleed: Some(bleed) }
    }

    /// Both faces of each card, `first` first. Faces that look alike share one frame.
    pub fn cards(&self, faces: &Cards, cards: &[Card], first: CardFace) -> Vec<Page> {
        let mut frames: HashMap<*const Frame, Arc<Frame>> = HashMap::new();
        let page = |(card, face): (Card, CardFace)| {
            let drawn = face_of(faces, card, face);
            let mut page = self.page(filling(drawn.clone(), Content::card(card, face)));
            page.frame = frames.entry(Arc::as_ptr(&drawn)).or_insert(page.frame).clone();
            page
        };
        cards.iter().flat_map(|card| [(*card, first), (*card, first.other())]).map(page).collect()
    }

    pub fn field(&self) -> Page {
        let field = self.art.field(self.settings.field);
        let source = field.rect();
        self.page(filling(field, Content::Tile { source }))
    }
}
