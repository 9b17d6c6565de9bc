//! Picks the cards of a reprint: by their names, or by how they differ from those of an earlier build.

use std::collections::HashMap;

use super::recolour::{Change, recolour};
use super::{DrawnPiece, roster};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, nearest_names};
use crate::press::files::RosterCard;
use crate::press::fingerprint::{ArtworkSum, ArtworkSums};
use crate::press::impose::Faces;
use crate::press::job::CardId;
use crate::press::plan::{MOST_CARDS, Picks, Plan, Wanted};
use crate::world::comparable;

/// A name may have commas of its own, but no more than this.
const MOST_COMMAS: usize = 8;

/// The cards that answer to each name.
type Names = HashMap<String, Vec<CardId>>;

/// Reads a list such as `2:4R,Harbour*3`, and adds its cards to `picks`.
pub(super) fn add_named(picks: &mut Picks, plan: &Plan, list: &str, diagnostics: &Diagnostics) -> Result<()> {
    let cards = || plan.sets().flat_map(|layout| &layout.set.cards);
    let mut names = Names::new();
    for (number, card) in cards().enumerate() {
        for name in &card.names {
            names.entry(comparable(name.trim())).or_default().push(CardId(number));
        }
    }
    let parts: Vec<&str> = list.split(',').collect();
    let mut rest = &parts[..];
    while let Some(first) = rest.first().map(|first| first.trim()) {
        let mut longest_first = (1..=rest.len().min(MOST_COMMAS + 1)).rev();
        let found = longest_first.find_map(|length| Some((length, find(&names, &rest[..length].join(","))?)));
        let Some((length, (ids, count))) = found else {
            let name = with_count(first).map_or(first, |(name, _)| name);
            let known = cards().map(|card| &*card.names[0]);
            return Err(
                Diagnostic::new(format!("this kit has no card `{name}`")).hint(nearest_names(name, known))
            );
        };
        if !(1..=MOST_CARDS).contains(&count) {
            let hint = format!("write a count from 1 to {MOST_CARDS} after the star");
            return Err(Diagnostic::new(format!("`{first}` asks for {count} cards")).hint(hint));
        }
        if ids.len() > 1 {
            diagnostics.note(format!("{} cards answer to `{first}`, and each is printed.", ids.len()));
        }
        for id in ids {
            *picks.entry(*id).or_default() += count;
        }
        rest = &rest[length..];
    }
    Ok(())
}

/// The cards that an entry of the list names, and how many of each it asks for.
fn find<'a>(names: &'a Names, entry: &str) -> Option<(&'a [CardId], usize)> {
    let named = |name: &str| Some(&names.get(&comparable(name.trim()))?[..]);
    named(entry).map(|ids| (ids, 1)).or_else(|| {
        let (name, count) = with_count(entry)?;
        Some((named(name)?, count))
    })
}

fn with_count(entry: &str) -> Option<(&str, usize)> {
    let (name, count) = entry.rsplit_once('*')?;
    Some((name, count.trim().parse().ok()?))
}

/// Every card that the plan prints, as a manifest would list it now.
pub(super) fn cards_now(plan: &Plan) -> Result<Vec<RosterCard>> {
    let mut pieces = Vec::new();
    for layout in plan.layouts.iter().filter(|layout| layout.wanted == Wanted::Files) {
        let sets = layout.sets().iter().map(|layout| layout.set.art.faces(layout.size));
        pieces.push(DrawnPiece { layout: layout.clone(), faces: Faces::Cards(sets.collect()) });
    }
    if plan.is_mono {
        recolour(Change::ToGrey, &mut pieces, &mut [])?;
    }
    let sums = ArtworkSums::default();
    let sets = pieces.iter().flat_map(|piece| piece.layout.sets().iter().zip(piece.faces.sets()));
    Ok(sets.flat_map(|(set, frames)| roster::listed_cards(set, frames, &sums)).collect())
}

/// The cards of `now` that `then` lacks, and how many of each. Cards that look alike stand in for each other.
pub(super) fn missing_from<'a>(
    then: impl IntoIterator<Item = &'a RosterCard>,
    now: impl IntoIterator<Item = &'a RosterCard>,
) -> Vec<(&'a RosterCard, usize)> {
    let mut at_hand: HashMap<Option<ArtworkSum>, usize> = HashMap::new();
    for card in then {
        let count = at_hand.entry(card.artwork).or_default();
        *count = count.saturating_add(card.copies);
    }
    let mut missing = Vec::new();
    for card in now {
        let at_hand = at_hand.entry(card.artwork).or_default();
        let taken = card.copies.min(*at_hand);
        *at_hand -= taken;
        if taken < card.copies {
            missing.push((card, card.copies - taken));
        }
    }
    missing
}
