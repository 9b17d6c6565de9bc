//! Every card once, and behind each front its own back.

use std::collections::HashMap;

use super::likeness::{Neighbourhood, Overlay, Sighting, offset, scaled, shift_in_words};
use super::marks::{Look, Mark};
use super::paper::{self, Face, Leaf};
use super::redraw::{Redrawn, Side};
use super::report::{Fault, Rule, Spot};
use super::{Content, File, intent};
use crate::geometry::{Rect, Turn};
use crate::plan::{CardFace, Delivery, Method, Settings, TurnOver};

/// Naming a stranger means trying every card of the kit, so a piece gets only so many tries.
const SEARCH_LIMIT: usize = 40_000;

/// A place that the manifest gives to one side of a card, with the printer's correction undone.
struct Slot {
    meant: Side,
    place: Rect,
    turn: Turn,
    found: Option<(Side, Sighting)>,
}

impl Slot {
    fn is_as_meant(&self) -> bool {
        self.found
            .is_some_and(|(side, at)| side == self.meant && at.turn == self.turn && at.bounds == self.place)
    }
}

pub fn faults(files: &[File<'_>]) -> Vec<Fault> {
    let (mut faults, mut faces, mut tries) = (Vec::new(), Vec::new(), SEARCH_LIMIT);
    for file in files {
        for index in 0..file.entry.pages.len() {
            let face = Face { spot: file.spot().page(index), things: slots(file, index, &mut tries) };
            if let (Some(Content::Marks(marks)), false) = (file.read.pages.get(index), face.things.is_empty())
            {
                faults.extend(stray_card(&face, marks));
            }
            faces.extend(Some(face).filter(|face| !face.things.is_empty()));
        }
    }
    let Some(first) = paper::first_file(&faces, files) else { return faults };
    let settings = &first.entry.settings;
    for face in &faces {
        faults.extend(face.things.iter().filter_map(|slot| front_fault(face.spot, slot)));
    }
    faults.extend(census(&faces, first.redrawn, settings));

    let line = match settings.method {
        Method::Shop => None,
        Method::Fold => settings.fold,
        _ => Some(paper::flip_line(settings)),
    };
    let leaves = leaves(&faces, settings);
    for face in faces.iter().filter(|face| face.things.iter().any(|slot| slot.meant.is_front())) {
        let back = leaves.iter().find(|(front, _)| front.spot == face.spot).and_then(|(_, back)| *back);
        let fronts = face.things.iter().filter(|slot| slot.meant.is_front() && slot.is_as_meant());
        faults.extend(fronts.filter_map(|front| back_fault(face.spot, front, back, line)));
    }
    faults
}

fn slots(file: &File<'_>, index: usize, tries: &mut usize) -> Vec<Slot> {
    let (settings, page) = (&file.entry.settings, &file.entry.pages[index]);
    let (undo, card) = (intent::correction(settings, page).inverse(), settings.card.trim.rect());
    let slot = |(number, item): (usize, &crate::plan::Placed)| {
        let (meant, turn) = (Side::of(&item.content)?, item.rotation);
        let place = Rect::around(item.bounds.centre().transformed(undo), turn.size(card.size()));
        let as_meant = (meant, Sighting { bounds: place, turn, scale: 1.0 });
        let found = match file.read.pages.get(index) {
            Some(Content::Marks(marks)) => {
                identify(file.redrawn, card, as_meant, &Neighbourhood::new(marks, place), tries)
            }
            Some(Content::Recognised(items)) => items[number].then_some(as_meant),
            // The file has been reported already.
            None => Some(as_meant),
        };
        Some(Slot { meant, place, turn, found })
    };
    page.items.iter().enumerate().filter_map(slot).collect()
}

fn identify(
    redrawn: &Redrawn<'_>,
    card: Rect,
    (meant, Sighting { turn, bounds, .. }): (Side, Sighting),
    there: &Neighbourhood<'_>,
    tries: &mut usize,
) -> Option<(Side, Sighting)> {
    if let Some(sighting) = redrawn.card(meant).is_at(card, turn, there, Overlay::Nothing) {
        return Some((meant, sighting));
    }
    let turns = [Turn::None, Turn::Half, Turn::Right, Turn::Left].map(|further| turn.then(further));
    let turns = turns.into_iter().filter(|turn| turn.size(card.size()) == bounds.size());
    let others = redrawn.sides.iter().copied().filter(|side| *side != meant);
    let (likely, unlikely): (Vec<_>, Vec<_>) = others.partition(|side| side.is_front() == meant.is_front());
    let sides = std::iter::once(meant).chain(likely.into_iter().chain(unlikely).take(*tries));
    sides.inspect(|_| *tries = tries.saturating_sub(1)).find_map(|side| {
        turns
            .clone()
            .find_map(|turn| Some((side, redrawn.card(side).is_near(card, turn, there, Overlay::Nothing)?)))
    })
}

/// The largest curved mark of a card, its contour or its disc, found where no card is meant to be.
fn stray_card(face: &Face<'_, Slot>, marks: &[Mark]) -> Option<Fault> {
    let holds = |slot: &Slot, mark: &Mark| kurbo::Rect::from(slot.place).contains(mark.bounds.center());
    let first = face.things.iter().find(|slot| slot.is_as_meant())?;
    let is_curved = |mark: &&Mark| matches!(mark.look, Look::Fill { segments } if segments.curves > 0);
    let own = marks.iter().filter(is_curved).filter(|mark| first.place.contains(mark.bounds.into()));
    let sample = own.max_by(|a, b| a.bounds.area().total_cmp(&b.bounds.area()))?;
    let mut alike = marks.iter().filter(|mark| {
        mark.look == sample.look
            && (mark.bounds.area() / sample.bounds.area() - 1.0).abs() < 0.01
            && mark.shown().is_some()
    });
    alike.find(|mark| !face.things.iter().any(|slot| holds(slot, mark)))?;
    Some(face.spot.fault(Rule::CardDoubled, "there is one card more than there should be"))
}

fn front_fault(spot: Spot<'_>, slot: &Slot) -> Option<Fault> {
    let (meant, (side, at)) = (slot.meant, slot.found.filter(|_| slot.meant.is_front())?);
    scaled(spot, at.scale).or_else(|| {
        let message = if side != meant {
            format!("{side} lies in the place of {meant}")
        } else if at.turn != slot.turn {
            format!("{meant} is turned {}°", degrees_between(slot.turn, at.turn))
        } else {
            format!("{meant} lies {} from its place", shift_in_words(offset(slot.place, at.bounds))?)
        };
        Some(spot.fault(Rule::CardMisplaced, message))
    })
}

fn degrees_between(from: Turn, to: Turn) -> u16 {
    (360 + u16::from(to) - u16::from(from)) % 360
}

/// Counts the fronts that were found against the tables of the kit.
fn census(faces: &[Face<'_, Slot>], redrawn: &Redrawn<'_>, settings: &Settings) -> Vec<Fault> {
    let slots = || faces.iter().flat_map(|face| face.things.iter().map(|slot| (face.spot, slot)));
    let (mut seen, mut faults) = (HashMap::new(), Vec::new());
    // A card in its own place is the original.
    let (originals, others): (Vec<_>, Vec<_>) = slots().partition(|(_, slot)| slot.is_as_meant());
    for (spot, slot) in originals.into_iter().chain(others) {
        let Some((side, _)) = slot.found.filter(|(side, _)| side.is_front()) else { continue };
        if let Some(first) = seen.insert(side, spot) {
            faults.push(spot.fault(Rule::CardDoubled, format!("{side} is also on {first}")));
        }
    }
    let is_wanted = |side: &&Side| match side {
        Side::Front(card) => settings.decks.as_ref().is_none_or(|decks| decks.contains(&card.deck)),
        Side::Back(..) => false,
    };
    for side in redrawn.sides.iter().filter(is_wanted).filter(|side| !seen.contains_key(side)) {
        let place = slots().find(|(_, slot)| slot.meant == *side).map(|(spot, _)| spot);
        let spot = place.unwrap_or(Spot::file(faces[0].spot.file));
        faults.push(spot.fault(Rule::CardMissing, format!("{side} is missing, or not as it was drawn")));
    }
    faults
}

fn leaves<'a, 'b>(faces: &'b [Face<'a, Slot>], settings: &Settings) -> Vec<Leaf<'a, 'b, Slot>> {
    let in_twos = || faces.chunks(2).map(|pair| (&pair[0], pair.get(1)));
    match (settings.method, settings.vendor.as_ref().map(|vendor| vendor.cards)) {
        (_, Some(Delivery::Pdf { first: CardFace::Back })) => {
            in_twos().filter_map(|(back, front)| Some((front?, Some(back)))).collect()
        }
        (_, Some(Delivery::Pdf { .. })) | (Method::Glue, None) => in_twos().collect(),
        (_, Some(_)) => {
            let back_of = |front: &Face<'_, Slot>| {
                let name = front.spot.file.replace("front", "back");
                faces.iter().find(|face| face.spot.file == name)
            };
            faces.iter().map(|front| (front, back_of(front))).collect()
        }
        (Method::Fold, None) => faces.iter().map(|face| (face, Some(face))).collect(),
        _ => paper::leaves(faces, settings),
    }
}

fn back_fault(
    spot: Spot<'_>,
    front: &Slot,
    back: Option<&Face<'_, Slot>>,
    line: Option<TurnOver>,
) -> Option<Fault> {
    let (card, (place, turn)) = (front.meant, paper::behind(line, front.place, front.turn));
    let Some(back) = back else {
        return Some(spot.fault(Rule::BackMismatch, format!("no page of backs lies behind {card}")));
    };
    let is_there = |slot: &&Slot| offset(slot.place, place).hypot() < place.size().shorter().0 / 2.0;
    let fault = |rule, message: String| Some(back.spot.fault(rule, message));
    let Some((side, at)) = back.things.iter().find(is_there).and_then(|slot| slot.found) else {
        return fault(Rule::BackMismatch, format!("no back of this kit lies squarely behind {card}"));
    };
    if let Some(scaled) = scaled(back.spot, at.scale) {
        Some(scaled)
    } else if at.turn != turn {
        fault(
            Rule::BackTurned,
            format!("the back of {card} is turned {}° against it", degrees_between(turn, at.turn)),
        )
    } else if side != card.back() {
        fault(Rule::BackMismatch, format!("behind {card}, which needs {}, lies {side}", card.back()))
    } else {
        let shift = shift_in_words(offset(place, at.bounds))?;
        fault(
            Rule::BackShifted,
            format!("the back of {card} lies {shift} from its front, as seen on this page"),
        )
    }
}
