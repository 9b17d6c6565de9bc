//! How paper goes through a printer and turns over: which page lies behind which, and where.
//! It owes nothing to `impose`, so that it cannot share a mistake with it.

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
    match side {
        Side::Front => short,
        Side::Back => {
            short.pre_translate((-right.0, -down.0).into()).then_rotate(-back_rotation.to_radians())
        }
    }
    .then_translate(centre)
}

/// A place, and what was found in it.
#[derive(Clone, Copy)]
pub struct ReadPlace<'a> {
    pub place: &'a Place<'a>,
    pub found: Option<Sighting>,
}

/// A page that holds faces of one kind.
pub struct PrintedPage<'a> {
    pub file: &'a File<'a>,
    pub index: usize,
    pub slots: Vec<ReadPlace<'a>>,
    pub strays: &'a [Sighting],
}

impl PrintedPage<'_> {
    pub fn location(&self) -> Location<'_> {
        self.file.location().page(self.index)
    }
}

/// The pages that are meant to hold faces of one piece, which are of this `kind`.
pub fn pages_holding<'a>(
    files: &'a [File<'a>],
    roster: &Roster,
    piece: Option<&str>,
    kind: impl Fn(Holds) -> bool,
) -> Vec<PrintedPage<'a>> {
    let is_wanted = |place: &Place| kind(place.holds) && roster.piece_of(place.face) == piece;
    let mut pages = Vec::new();
    for file in files {
        for (index, places) in file.expected.places.iter().enumerate() {
            let read = file.reading.pages.get(index);
            let slot = |(number, place): (usize, &'a Place)| ReadPlace {
                place,
                found: read.map_or_else(|| Some(place.as_meant(roster)), |read| read.found[number]),
            };
            let slots: Vec<ReadPlace> =
                places.iter().enumerate().filter(|(_, place)| is_wanted(place)).map(slot).collect();
            let strays = read.map_or(&[][..], |read| &read.strays);
            pages.extend((!slots.is_empty()).then_some(PrintedPage { file, index, slots, strays }));
        }
    }
    pages
}

/// The line that the printer turns the sheet over about.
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
    match (line, turn) {
        (None, _) => (place, turn),
        (Some(TurnOver::Vertical(x)), _) => {
            let points_sideways = matches!(turn, Turn::Left | Turn::Right);
            (
                Rect { x: x * 2.0 - place.right(), ..place },
                if points_sideways { turn.then(Turn::Half) } else { turn },
            )
        }
        (Some(TurnOver::Horizontal(y)), _) => {
            let points_sideways = matches!(turn, Turn::Left | Turn::Right);
            (
                Rect { y: y * 2.0 - place.bottom(), ..place },
                if points_sideways { turn } else { turn.then(Turn::Half) },
            )
        }
    }
}

/// The front and the back of one sheet. The back is `None` if nothing of its kind is printed there.
pub type Sides<'a, 'b> = (&'b PrintedPage<'a>, Option<&'b PrintedPage<'a>>);

/// Pairs pages as they leave the printer: from one two-sided file, or from a file of fronts and one of backs.
pub fn sheets<'a, 'b>(pages: &'b [PrintedPage<'a>], settings: &Settings) -> Vec<Sides<'a, 'b>> {
    let by_place: HashMap<_, _> =
        pages.iter().map(|page| ((&page.file.record().path, page.index), page)).collect();
    let are_apart = pages.iter().any(|page| page.file.record().backs.is_some());
    let is_reversed = settings.method == Method::ManualDuplex && settings.back_order == BackOrder::Reversed;
    let sheet = |front: &'b PrintedPage<'a>| {
        let record = front.file.record();
        let overleaf = match &record.backs {
            Some(backs) if is_reversed => (backs, record.pages.len() - 1 - front.index),
            Some(backs) => (backs, front.index),
            None if !are_apart && front.index.is_multiple_of(2) => (&record.path, front.index + 1),
            None => return None,
        };
        Some((front, by_place.get(&overleaf).copied()))
    };
    pages.iter().filter_map(sheet).collect()
}
