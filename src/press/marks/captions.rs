//! What the label of each sheet says.

use crate::design::Design;
use crate::press::job::{CardFace, Deck};
use crate::press::plan::{Flip, Home, HomeMethod, Registration};
use crate::text::Key;

/// Parts the details. A label with little room drops them from the end.
pub(super) const BETWEEN: &str = "  ·  ";
pub(super) const ACTUAL_SIZE: Key = "sheets.cards.actual-size";

pub struct Caption {
    pub heading: String,
    pub details: String,
}

impl Caption {
    /// For one side of the card sheet at `index`.
    pub fn of_cards(design: &Design, deck: &Deck, home: &Home, index: usize, face: CardFace) -> Self {
        const FRONTS: Key = "sheets.cards.fronts";
        const BACKS: Key = "sheets.cards.backs";
        let words = &design.words;
        let packing = &home.cards;
        let mut batches: Vec<_> = packing.sheets[index].iter().map(|card| deck[*card].batch).collect();
        batches.sort();
        batches.dedup();
        let batches = match batches[..] {
            [batch] => words.fill("common.deck", &[("n", &batch)]),
            [first, .., last] if batches.iter().map(|batch| batch.0).eq(first.0..=last.0) => {
                words.fill("sheets.cards.decks", &[("list", &format!("{first}–{last}"))])
            }
            _ => {
                let list: Vec<String> = batches.iter().map(ToString::to_string).collect();
                words.fill("sheets.cards.decks", &[("list", &list.join(", "))])
            }
        };
        let notes: &[Key] = match (home.card_method, face, home.flip) {
            (None, ..) => &["sheets.cards.one-sided", ACTUAL_SIZE],
            (Some(HomeMethod::Fold), ..) if packing.is_hinged => &["sheets.cards.hinged", ACTUAL_SIZE],
            (Some(HomeMethod::Glue), CardFace::Front, _) if !home.pastes_sheets() => &[FRONTS, ACTUAL_SIZE],
            (Some(HomeMethod::Glue), CardFace::Back, _) if !home.pastes_sheets() => &[BACKS, ACTUAL_SIZE],
            (Some(HomeMethod::Fold), ..) => &["sheets.cards.fold", ACTUAL_SIZE],
            (Some(HomeMethod::Glue), CardFace::Front, _) => &[FRONTS, "sheets.cards.prick", ACTUAL_SIZE],
            (Some(HomeMethod::Glue), CardFace::Back, _) => &[BACKS, "sheets.cards.match"],
            (_, CardFace::Back, _) => &[BACKS],
            (Some(HomeMethod::ManualDuplex), ..) => &[FRONTS, "sheets.cards.reload", ACTUAL_SIZE],
            (.., Flip::Long) => &["sheets.cards.duplex-long", ACTUAL_SIZE],
            (.., Flip::Short) => &["sheets.cards.duplex-short", ACTUAL_SIZE],
        };
        let has_several = deck.cards[0].batch != deck.cards[deck.cards.len() - 1].batch;
        let batches = has_several.then_some(&*batches);
        let marks = home
            .registration()
            .filter(|_| face == CardFace::Front)
            .map(|marks| marks_in_words(design, marks));
        let details: Vec<&str> = batches
            .into_iter()
            .chain(marks.as_deref())
            .chain(notes.iter().map(|key| words.text(key)))
            .collect();
        Self {
            heading: words
                .fill("sheets.cards.heading", &[("n", &(index + 1)), ("total", &packing.sheets.len())]),
            details: details.join(BETWEEN),
        }
    }
}

/// The three measures that a Silhouette's program asks for.
pub fn marks_in_words(design: &Design, marks: Registration) -> String {
    let [inset, arm, thickness] =
        [marks.inset, marks.arm, Registration::THICKNESS].map(|length| design.words.length(length));
    design.words.fill("sheets.cards.marks", &[("inset", &inset), ("length", &arm), ("thickness", &thickness)])
}
