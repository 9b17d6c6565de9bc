//! Every card as often as the roster has it, and behind each front its own back.

use std::collections::{BTreeMap, HashMap};

use super::File;
use super::expected::{Holds, Place};
use super::paper::{self, PrintedPage, ReadPlace, Sides};
use super::report::{Fault, Location, Rule, scaled, shift_in_words};
use super::search::{Sighting, offset};
use crate::geometry::Turn;
use crate::piece::Kind;
use crate::press::files::{PageSettings, Roster, RosterCard, Settings};
use crate::press::job::{CardFace, FaceId};
use crate::press::plan::{Cutter, Delivery, Method, TurnOver};

impl<'a> ReadPlace<'a> {
    /// The card whose front is meant to lie here.
    fn front_of(&self) -> Option<&'a RosterCard> {
        if let Holds::Card(card, CardFace::Front) = self.place.holds { Some(card) } else { None }
    }

    /// A face that is partly hidden is as good as none.
    fn seen(&self, roster: &Roster) -> Option<Sighting> {
        self.found.filter(|sighting| sighting.is_whole(roster))
    }

    fn is_as_meant(&self, roster: &Roster) -> bool {
        self.seen(roster).is_some_and(|sighting| self.place.is_filled_by(&sighting, roster))
    }
}

pub fn faults(files: &[File<'_>], roster: &Roster, piece: Option<&str>) -> Vec<Fault> {
    let record = files[0].record();
    let settings = &record.settings;
    // A Cricut's own program prints the cards.
    if record.piece.kind == Kind::Whole && settings.cutter == Some(Cutter::Cricut) {
        return Vec::new();
    }
    let pages = paper::pages_holding(files, roster, piece, |holds| matches!(holds, Holds::Card(..)));
    let cards = roster.cards.iter().filter(|card| roster.piece_of(card.front) == piece);
    let mut faults = count_places(files[0].location(), &pages, cards, settings.copies);
    faults.extend(trace_fronts(&pages, roster));
    let backs: HashMap<_, _> =
        sheets(&pages, settings).into_iter().map(|(front, back)| (front.location(), back)).collect();
    for page in &pages {
        let back = backs.get(&page.location()).copied().flatten();
        let PageSettings { fold, one_sided, .. } = page.file.record().settings_of(page.index);
        let line = |front: &Place| match settings.method {
            Method::Shop if settings.press_sheet.is_none() => None,
            Method::Fold => fold.or(Some(paper::right_edge(front))),
            _ => Some(paper::flip_line(settings)),
        };
        for slot in &page.slots {
            let Some(card) = slot.front_of() else { continue };
            if !slot.is_as_meant(roster) {
                faults.extend(front_fault(page.location(), (slot, card), roster));
            } else if !one_sided {
                faults.extend(back_fault(page.location(), (slot, card), back, line(slot.place), roster));
            }
        }
    }
    faults
}

/// Holds the places that were given to each card to the copies that the roster asks for.
fn count_places<'a>(
    file: Location<'_>,
    pages: &[PrintedPage<'_>],
    cards: impl Iterator<Item = &'a RosterCard>,
    games: usize,
) -> Vec<Fault> {
    let mut places: HashMap<_, Vec<Location>> = HashMap::new();
    for page in pages {
        page.slots
            .iter()
            .filter_map(ReadPlace::front_of)
            .for_each(|card| places.entry(card.id).or_default().push(page.location()));
    }
    let fault = |card: &RosterCard| {
        let label = &card.label;
        let places = places.get(&card.id).map_or(&[][..], Vec::as_slice);
        let copies = card.copies * games;
        match places.get(copies) {
            Some(extra) => Some(extra.fault(Rule::CardDoubled, format!("{label} is also on {}", places[0]))),
            None if places.is_empty() && card.copies > 0 => {
                Some(file.fault(Rule::CardMissing, format!("{label} is on no page")))
            }
            None => (places.len() < copies).then(|| {
                file.fault(
                    Rule::CardMissing,
                    format!("{label} is there {} times, and not {copies}", places.len()),
                )
            }),
        }
    };
    cards.filter_map(fault).collect()
}

/// Accounts for the fronts that are not in their places: each is elsewhere or missing, and any other is one too many.
fn trace_fronts(pages: &[PrintedPage<'_>], roster: &Roster) -> Vec<Fault> {
    let mut homes = HashMap::new();
    let mut empty = BTreeMap::<FaceId, Vec<_>>::new();
    let mut elsewhere = Vec::new();
    for page in pages {
        elsewhere.extend(page.strays.iter().map(|sighting| (page.location(), sighting.face)));
        for slot in &page.slots {
            let is_as_meant = slot.is_as_meant(roster);
            elsewhere.extend(
                slot.seen(roster).filter(|_| !is_as_meant).map(|sighting| (page.location(), sighting.face)),
            );
            let Some(card) = slot.front_of() else { continue };
            homes.entry(card.front).or_insert(page.location());
            if !is_as_meant {
                empty.entry(card.front).or_default().push((page.location(), card));
            }
        }
    }
    let mut faults = Vec::new();
    for (location, face) in elsewhere {
        if let (None, Some(home)) = (empty.get_mut(&face).and_then(Vec::pop), homes.get(&face)) {
            faults.push(
                location.fault(Rule::CardDoubled, format!("{} is also on {home}", roster.faces[&face].label)),
            );
        }
    }
    let missing = |(location, card): (Location, &RosterCard)| {
        location.fault(Rule::CardMissing, format!("{} is missing, or not as it was drawn", card.label))
    };
    faults.extend(empty.into_values().flatten().map(missing));
    faults
}

fn front_fault(
    location: Location<'_>,
    (slot, card): (&ReadPlace, &RosterCard),
    roster: &Roster,
) -> Option<Fault> {
    let meant = &card.label;
    let place = slot.place;
    let found = slot.seen(roster)?;
    scaled(location, found.scale).or_else(|| {
        let message = if !roster.are_alike(found.face, card.front) {
            format!("{} lies in the place of {meant}", roster.faces[&found.face].label)
        } else if found.turn != place.turn {
            format!("{meant} is turned {}°", degrees_between(place.turn, found.turn))
        } else {
            format!("{meant} lies {} from its place", shift_in_words(offset(place.bounds, found.bounds))?)
        };
        Some(location.fault(Rule::CardMisplaced, message))
    })
}

fn degrees_between(from: Turn, to: Turn) -> u16 {
    (360 + u16::from(to) - u16::from(from)) % 360
}

fn sheets<'a, 'b>(pages: &'b [PrintedPage<'a>], settings: &Settings) -> Vec<Sides<'a, 'b>> {
    let in_twos = || pages.chunks(2).map(|pair| (&pair[0], pair.get(1)));
    match (settings.method, settings.vendor.as_ref().map(|vendor| vendor.cards)) {
        _ if settings.press_sheet.is_some() => paper::sheets(pages, settings),
        (_, Some(Delivery::Pdf { first: CardFace::Back })) => {
            in_twos().filter_map(|(back, front)| Some((front?, Some(back)))).collect()
        }
        (_, Some(Delivery::Pdf { .. })) | (Method::Glue, None) => in_twos().collect(),
        (Method::Fold, None) => pages.iter().map(|page| (page, Some(page))).collect(),
        _ => paper::sheets(pages, settings),
    }
}

fn back_fault(
    location: Location<'_>,
    (front, card): (&ReadPlace, &RosterCard),
    back: Option<&PrintedPage<'_>>,
    line: Option<TurnOver>,
    roster: &Roster,
) -> Option<Fault> {
    let label = &card.label;
    let (bounds, turn) = paper::behind(line, front.found?.bounds, front.place.turn);
    let Some(back) = back else {
        return Some(location.fault(Rule::BackMismatch, format!("no page of backs lies behind {label}")));
    };
    let fault = |rule, message: String| Some(back.location().fault(rule, message));
    let Some(found) =
        back.slots.iter().find(|slot| slot.place.is_near(bounds)).and_then(|slot| slot.seen(roster))
    else {
        return fault(Rule::BackMismatch, format!("no back of this kit lies squarely behind {label}"));
    };
    if let Some(scaled) = scaled(back.location(), found.scale) {
        Some(scaled)
    } else if found.turn != turn {
        fault(
            Rule::BackTurned,
            format!("the back of {label} is turned {}° against it", degrees_between(turn, found.turn)),
        )
    } else if !roster.are_alike(found.face, card.back) {
        let [needed, there] = [card.back, found.face].map(|face| &roster.faces[&face].label);
        fault(Rule::BackMismatch, format!("behind {label}, which needs {needed}, lies {there}"))
    } else {
        let shift = shift_in_words(offset(bounds, found.bounds))?;
        fault(
            Rule::BackShifted,
            format!("the back of {label} lies {shift} from its front, as seen on this page"),
        )
    }
}
