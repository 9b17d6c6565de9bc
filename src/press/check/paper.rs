//! Works out which page lies behind which, and where, as paper goes through a printer and is turned over.
//!
//! It uses nothing from `impose`, so that the two cannot share a mistake.

use std::collections::HashMap;

use super::File;
use super::expected::{Holds, Place};
use super::report::Location;
use super::search::Sighting;
use crate::geometry::{Rect, Size, Transform, Turn};
use crate::press::files::{CorrectionRecord, Roster, Settings};
use crate::press::plan::{BackOrder, Flip, Method, TurnOver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
}

/// What the printer that needs `correction` does to a page: it prints short by the stretch, and lays the
/// backs off by the opposite of their offset and rotation.
pub fn as_printed(correction: CorrectionRecord, side: Side, paper: Size) -> Transform {
    let CorrectionRecord { back_offset: [right, down], back_rotation, stretch: [across, along] } = correction;
    let centre = kurbo::Vec2::new(paper.width.0, paper.height.0) / 2.0;
    let short = Transform::translate(-centre).then_scale_non_uniform(1.0 / across, 1.0 / along);
    let about_centre = match side {
        Side::Front => short,
        Side::Back => {
            short.pre_translate((-right.0, -down.0).into()).then_rotate(-back_rotation.to_radians())
        }
    };
    about_centre.then_translate(centre)
}

/// A place, and what was found in it.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub place: &'a Place<'a>,
    pub found: Option<Sighting>,
}

/// A page that holds faces of one kind.
pub struct PrintedPage<'a> {
    pub file: &'a File<'a>,
    pub index: usize,
    pub slots: Vec<Slot<'a>>,
    /// Faces that were found in no place.
    pub strays: &'a [Sighting],
}

impl PrintedPage<'_> {
    pub fn location(&self) -> Location<'_> {
        self.file.location().page(self.index)
    }

    /// How many copies of its piece the file holds.
    pub fn copies(&self) -> usize {
        self.file.record().copies_on(self.index)
    }

    /// How many sheets are printed from it, if it is a form.
    pub fn run(&self) -> Option<usize> {
        self.file.record().pages[self.index].run
    }
}

/// The pages that are meant to hold faces of `piece`. Only the places that pass `is_of_kind` count.
pub fn pages_holding<'a>(
    files: &'a [File<'a>],
    roster: &Roster,
    piece: Option<&str>,
    is_of_kind: impl Fn(Holds) -> bool,
) -> Vec<PrintedPage<'a>> {
    let is_wanted = |place: &Place| is_of_kind(place.holds) && roster.piece_of(place.face) == piece;
    let mut pages = Vec::new();
    for file in files {
        for (index, places) in file.expected.places.iter().enumerate() {
            let reading = file.reading.pages.get(index);
            let mut slots = Vec::new();
            for (number, place) in places.iter().enumerate().filter(|(_, place)| is_wanted(place)) {
                let found = match reading {
                    Some(reading) => reading.found[number],
                    None => Some(place.as_meant(roster)),
                };
                slots.push(Slot { place, found });
            }
            if !slots.is_empty() {
                let strays = reading.map_or(&[][..], |reading| &reading.strays);
                pages.push(PrintedPage { file, index, slots, strays });
            }
        }
    }
    pages
}

/// The line about which the printer turns the sheet over.
pub fn flip_line(settings: &Settings) -> TurnOver {
    let paper = settings.press_sheet.unwrap_or(settings.paper);
    match settings.flip {
        Flip::Long => TurnOver::Vertical(paper.width / 2.0),
        Flip::Short => TurnOver::Horizontal(paper.height / 2.0),
    }
}

/// The edge that is at the right as the face is read.
pub fn right_edge(&Place { bounds, turn, .. }: &Place) -> TurnOver {
    match turn {
        Turn::None => TurnOver::Vertical(bounds.right()),
        Turn::Right => TurnOver::Horizontal(bounds.bottom()),
        Turn::Half => TurnOver::Vertical(bounds.x),
        Turn::Left => TurnOver::Horizontal(bounds.y),
    }
}

/// Where something must lie, and how it must be turned, to be behind `place` with the same top edge.
pub fn behind(line: Option<TurnOver>, place: Rect, turn: Turn) -> (Rect, Turn) {
    let points_sideways = matches!(turn, Turn::Left | Turn::Right);
    let opposite = turn.then(Turn::Half);
    match line {
        None => (place, turn),
        Some(TurnOver::Vertical(x)) => {
            (Rect { x: x * 2.0 - place.right(), ..place }, if points_sideways { opposite } else { turn })
        }
        Some(TurnOver::Horizontal(y)) => {
            (Rect { y: y * 2.0 - place.bottom(), ..place }, if points_sideways { turn } else { opposite })
        }
    }
}

#[derive(Clone, Copy)]
pub struct PrintedSheet<'a> {
    pub front: &'a PrintedPage<'a>,
    /// `None` if no face of the same piece is printed on the back.
    pub back: Option<&'a PrintedPage<'a>>,
}

/// Pairs pages as they leave the printer: from one two-sided file, or from a file of fronts and one of backs.
pub fn sheets<'a>(pages: &'a [PrintedPage<'a>], settings: &Settings) -> Vec<PrintedSheet<'a>> {
    let by_path_and_index: HashMap<_, _> =
        pages.iter().map(|page| ((&page.file.record().path, page.index), page)).collect();
    let backs_are_apart = pages.iter().any(|page| page.file.record().backs.is_some());
    let is_reversed = settings.method == Method::ManualDuplex && settings.back_order == BackOrder::Reversed;
    let sheet = |front: &'a PrintedPage<'a>| {
        let record = front.file.record();
        let overleaf = match &record.backs {
            Some(backs) if is_reversed => (backs, record.pages.len() - 1 - front.index),
            Some(backs) => (backs, front.index),
            None if !backs_are_apart && front.index.is_multiple_of(2) => (&record.path, front.index + 1),
            None => return None,
        };
        Some(PrintedSheet { front, back: by_path_and_index.get(&overleaf).copied() })
    };
    pages.iter().filter_map(sheet).collect()
}
