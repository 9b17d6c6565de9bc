//! Checks that every card is there as often as the roster has it, and that each front has its own back.

use std::collections::{BTreeMap, HashMap};

use super::File;
use super::expected::{Holds, Place};
use super::paper::{self, PrintedPage, PrintedSheet, Slot};
use super::report::{Fault, Location, Rule, scaled, shift_in_words};
use super::search::{Sighting, offset};
use crate::geometry::Turn;
use crate::piece::Kind;
use crate::press::files::{PageSettings, Roster, RosterCard, Settings};
use crate::press::job::{CardFace, FaceId};
use crate::press::plan::{Cutter, Delivery, Method, TurnOver};

impl<'a> Slot<'a> {
    /// The card whose front is meant to lie here.
    fn front_of(&self) -> Option<&'a RosterCard> {
        if let Holds::Card(card, CardFace::Front) = self.place.holds { Some(card) } else { None }
    }

    /// The face that was found here, unless it is partly hidden.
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
    // A reprint has only some of its piece.
    let is_whole_piece = record.piece.kind != Kind::Reprint;
    let mut faults =
        if is_whole_piece { count_places(files[0].location(), &pages, cards) } else { Vec::new() };
    faults.extend(account_for_fronts(&pages, roster));
    let backs: HashMap<_, _> =
        sheets(&pages, settings).into_iter().map(|sheet| (sheet.front.location(), sheet.back)).collect();
    for page in &pages {
        let back = backs.get(&page.location()).copied().flatten();
        let PageSettings { fold, one_sided, .. } = page.file.record().settings_of(page.index);
        let turn_over = |front: &Place| match settings.method {
            Method::Shop if settings.press_sheet.is_none() => None,
            Method::Fold if holds_backs(page) => fold.or(Some(paper::right_edge(front))),
            _ => Some(paper::flip_line(settings)),
        };
        for slot in &page.slots {
            let Some(card) = slot.front_of() else { continue };
            if !slot.is_as_meant(roster) {
                faults.extend(front_fault(page.location(), slot, card, roster));
            } else if !one_sided {
                faults.extend(back_fault(page.location(), slot, card, back, turn_over(slot.place), roster));
            }
        }
    }
    faults
}

/// Checks that each card was given one place for each of its copies, in each copy of the game. A place on a
/// form counts for the whole run, and there may be overs.
fn count_places<'a>(
    file: Location<'_>,
    pages: &[PrintedPage<'_>],
    cards: impl Iterator<Item = &'a RosterCard>,
) -> Vec<Fault> {
    let games = pages.first().map_or(1, PrintedPage::copies);
    let has_forms = pages.iter().any(|page| page.run().is_some());
    let mut places: HashMap<_, Vec<Location>> = HashMap::new();
    let mut yields: HashMap<_, usize> = HashMap::new();
    for page in pages {
        for card in page.slots.iter().filter_map(Slot::front_of) {
            places.entry(card.id).or_default().push(page.location());
            *yields.entry(card.id).or_default() += page.run().unwrap_or(1);
        }
    }
    let mut faults = Vec::new();
    for card in cards {
        let label = &card.label;
        let places = places.get(&card.id).map_or(&[][..], Vec::as_slice);
        let copies = card.copies * games;
        let printed = yields.get(&card.id).copied().unwrap_or_default();
        if let Some(extra) = places.get(copies).filter(|_| !has_forms) {
            faults.push(extra.fault(Rule::CardDoubled, format!("{label} is also on {}", places[0])));
        } else if places.is_empty() && card.copies > 0 {
            faults.push(file.fault(Rule::CardMissing, format!("{label} is on no page")));
        } else if printed < copies {
            let message = format!("{label} is there {printed} times, and not {copies}");
            faults.push(file.fault(Rule::CardMissing, message));
        }
    }
    faults
}

/// Matches the fronts that lie in wrong places with the places that lack them. A front that is left over is
/// doubled, and a place that is left over has its card missing.
fn account_for_fronts(pages: &[PrintedPage<'_>], roster: &Roster) -> Vec<Fault> {
    let mut first_places = HashMap::new();
    let mut unfilled = BTreeMap::<FaceId, Vec<_>>::new();
    let mut misplaced = Vec::new();
    for page in pages {
        misplaced.extend(page.strays.iter().map(|sighting| (page.location(), sighting.face)));
        for slot in &page.slots {
            let is_as_meant = slot.is_as_meant(roster);
            if !is_as_meant && let Some(sighting) = slot.seen(roster) {
                misplaced.push((page.location(), sighting.face));
            }
            let Some(card) = slot.front_of() else { continue };
            first_places.entry(card.front).or_insert(page.location());
            if !is_as_meant {
                unfilled.entry(card.front).or_default().push((page.location(), card));
            }
        }
    }
    let mut faults = Vec::new();
    for (location, face) in misplaced {
        let own_place = unfilled.get_mut(&face).and_then(Vec::pop);
        if own_place.is_none()
            && let Some(first) = first_places.get(&face)
        {
            let message = format!("{} is also on {first}", roster.faces[&face].label);
            faults.push(location.fault(Rule::CardDoubled, message));
        }
    }
    for (location, card) in unfilled.into_values().flatten() {
        let message = format!("{} is missing, or not as it was drawn", card.label);
        faults.push(location.fault(Rule::CardMissing, message));
    }
    faults
}

fn front_fault(location: Location<'_>, slot: &Slot, card: &RosterCard, roster: &Roster) -> Option<Fault> {
    let meant = &card.label;
    let place = slot.place;
    let found = slot.seen(roster)?;
    if let Some(fault) = scaled(location, found.scale) {
        return Some(fault);
    }
    let message = if !roster.are_alike(found.face, card.front) {
        format!("{} lies in the place of {meant}", roster.faces[&found.face].label)
    } else if found.turn != place.turn {
        format!("{meant} is turned {}°", degrees_between(place.turn, found.turn))
    } else {
        format!("{meant} lies {} from its place", shift_in_words(offset(place.bounds, found.bounds))?)
    };
    Some(location.fault(Rule::CardMisplaced, message))
}

fn degrees_between(from: Turn, to: Turn) -> u16 {
    (360 + u16::from(to) - u16::from(from)) % 360
}

fn holds_backs(page: &PrintedPage<'_>) -> bool {
    page.slots.iter().any(|slot| slot.front_of().is_none())
}

/// Pairs each page of fronts with the page of its backs, which depends on how the cards are made.
fn sheets<'a>(pages: &'a [PrintedPage<'a>], settings: &Settings) -> Vec<PrintedSheet<'a>> {
    let pairs = pages.chunks(2);
    match (settings.method, settings.vendor.as_ref().map(|vendor| vendor.cards)) {
        _ if settings.press_sheet.is_some() => paper::sheets(pages, settings),
        (_, Some(Delivery::Pdf { first: CardFace::Back })) => pairs
            .filter_map(|pair| Some(PrintedSheet { front: pair.get(1)?, back: Some(&pair[0]) }))
            .collect(),
        (_, Some(Delivery::Pdf { .. })) => {
            pairs.map(|pair| PrintedSheet { front: &pair[0], back: pair.get(1) }).collect()
        }
        // Backs lie beside their fronts to be folded, or on the next page to be glued on.
        (Method::Glue | Method::Fold, None) => {
            let back_of = |index: usize| pages[index..].iter().take(2).find(|page| holds_backs(page));
            pages
                .iter()
                .enumerate()
                .map(|(index, front)| PrintedSheet { front, back: back_of(index) })
                .collect()
        }
        _ => paper::sheets(pages, settings),
    }
}

fn back_fault(
    location: Location<'_>,
    front: &Slot,
    card: &RosterCard,
    back: Option<&PrintedPage<'_>>,
    turn_over: Option<TurnOver>,
    roster: &Roster,
) -> Option<Fault> {
    let label = &card.label;
    let (bounds, turn) = paper::behind(turn_over, front.found?.bounds, front.place.turn);
    let Some(back) = back else {
        return Some(location.fault(Rule::BackMismatch, format!("no page of backs lies behind {label}")));
    };
    let fault = |rule, message: String| Some(back.location().fault(rule, message));
    let slot_behind = back.slots.iter().find(|slot| slot.place.is_near(bounds));
    let Some(found) = slot_behind.and_then(|slot| slot.seen(roster)) else {
        return fault(Rule::BackMismatch, format!("no back of this kit lies squarely behind {label}"));
    };
    if let Some(scaled) = scaled(back.location(), found.scale) {
        Some(scaled)
    } else if found.turn != turn {
        let degrees = degrees_between(turn, found.turn);
        fault(Rule::BackTurned, format!("the back of {label} is turned {degrees}° against it"))
    } else if !roster.are_alike(found.face, card.back) {
        let [needed, there] = [card.back, found.face].map(|face| &roster.faces[&face].label);
        fault(Rule::BackMismatch, format!("behind {label}, which needs {needed}, lies {there}"))
    } else {
        let shift = shift_in_words(offset(bounds, found.bounds))?;
        let message = format!("the back of {label} lies {shift} from its front, as seen on this page");
        fault(Rule::BackShifted, message)
    }
}
