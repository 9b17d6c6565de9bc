//! Works out from the manifest what a file should show, and where on the paper.

use super::paper::{Side, as_printed};
use crate::geometry::{Mm, Rect, Size, Transform, Turn};
use crate::piece::Kind;
use crate::press::export::Format;
use crate::press::files::{
    CorrectionRecord, CutRecord, FaceRecord, FileRecord, Manifest, Roster, RosterCard,
};
use crate::press::job::{CardFace, FaceId, Placed, PlacedKind};

pub struct Expected<'a> {
    pub record: &'a FileRecord,
    /// `None` for a file that was built before there were rosters.
    pub roster: Option<&'a Roster>,
    /// The places of each page, in the order of painting.
    pub places: Vec<Vec<Place<'a>>>,
    /// Whether the file is a booklet in reading order, with its pages not imposed on sheets.
    pub is_in_reading_order: bool,
}

/// Where a face is meant to lie on the paper.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The face that belongs here, which may not be the one that was drawn.
    pub face: FaceId,
    pub bounds: Rect,
    pub turn: Turn,
    pub holds: Holds<'a>,
}

#[derive(Clone, Copy)]
pub enum Holds<'a> {
    Card(&'a RosterCard, CardFace),
    Tile,
    /// The number of the page, counted from 1.
    BookletPage(usize),
}

impl<'a> Expected<'a> {
    pub fn of(record: &'a FileRecord, manifest: &'a Manifest) -> Self {
        let roster = record.roster.as_ref().map(|id| &manifest.rosters[id]);
        let is_in_reading_order = record.piece.kind == Kind::Book
            && Format::of(&record.path) == Some(Format::Pdf)
            && record.pages.iter().all(|page| page.items.is_empty());
        let mut expected = Self { record, roster, places: Vec::new(), is_in_reading_order };
        let places = |index| roster.map(|roster| expected.places_on(index, roster)).unwrap_or_default();
        expected.places = (0..record.pages.len()).map(places).collect();
        expected
    }

    fn places_on(&self, index: usize, roster: &'a Roster) -> Vec<Place<'a>> {
        let page = &self.record.pages[index];
        let to_paper = self.to_paper(index);
        let place_at = |face: FaceId, centre, turn: Turn, holds| Place {
            face,
            bounds: Rect::around(centre, turn.size(roster.faces[&face].bounds.size())),
            turn,
            holds,
        };
        let piece = self.record.piece_on(index);
        let book_page = |number: usize| roster.of_piece(&roster.booklet, piece).nth(number.checked_sub(1)?);
        if self.is_in_reading_order {
            let place =
                |face| place_at(face, page.size.rect().centre(), Turn::None, Holds::BookletPage(index + 1));
            return Vec::from_iter(book_page(index + 1).map(place));
        }
        let place = |item: &Placed| {
            let (face, holds) = match item.kind {
                PlacedKind::Card { face, id, .. } => {
                    let card = roster.card(id?)?;
                    (card.face(face), Holds::Card(card, face))
                }
                PlacedKind::Tile { source, is_back } => {
                    let mut tiles = roster.of_piece(&roster.tiles, piece);
                    let is_meant = |face: &FaceRecord| face.bounds == source && face.is_back == is_back;
                    (tiles.find(|id| is_meant(&roster.faces[id]))?, Holds::Tile)
                }
                PlacedKind::Page { number } => (book_page(number)?, Holds::BookletPage(number)),
                PlacedKind::Grid { .. } => return None,
            };
            Some(place_at(face, item.bounds.centre().transformed(to_paper), item.rotation, holds))
        };
        page.items.iter().filter_map(place).collect()
    }

    /// Maps a page of the file to the paper, as the printer that the page is corrected for will print it.
    pub fn to_paper(&self, index: usize) -> Transform {
        let correction = self.record.settings_of(index).correction;
        if correction == CorrectionRecord::NONE {
            return Transform::IDENTITY;
        }
        let side = match self.record.pages[index].items.first().map(|item| &item.kind) {
            Some(PlacedKind::Card { face: CardFace::Back, .. }) => Side::Back,
            _ => Side::Front,
        };
        as_printed(correction, side, self.record.settings.paper)
    }

    /// How a die cuts the first card on a page, if one does.
    pub fn die_on(&self, index: usize) -> Option<(&CutRecord, CardFace)> {
        let Holds::Card(card, face) = self.places[index].first()?.holds else { return None };
        Some((self.roster?.cut_of(card.id).filter(|cut| cut.is_die_cut)?, face))
    }

    /// Whether a shop cuts each page to one piece. A job ticket is not cut, and a press sheet holds many.
    pub fn is_trimmed(&self) -> bool {
        self.record.piece.kind != Kind::Guide && self.record.settings.press_sheet.is_none()
    }

    /// The size that a page should have. At home the settings decide it, whatever the page's own record says.
    pub fn page_size(&self, index: usize) -> Size {
        let settings = &self.record.settings;
        match settings.vendor {
            Some(_) => settings.press_sheet.unwrap_or(self.record.pages[index].size),
            None if self.is_in_reading_order => settings.booklet.page,
            None => settings.paper,
        }
    }

    /// The part of a page that a home printer can print.
    pub fn printable(&self, index: usize) -> Rect {
        let settings = &self.record.settings;
        if !self.is_in_reading_order {
            return settings.sheet().printable();
        }
        let page = settings.booklet.page.rect();
        let margin = settings.booklet.unprintable;
        let spine_at_left = index.is_multiple_of(2);
        Rect {
            x: if spine_at_left { Mm::ZERO } else { margin },
            width: page.width - margin,
            ..page.grown(-margin)
        }
    }
}
