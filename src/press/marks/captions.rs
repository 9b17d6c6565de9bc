//! Words the label that each sheet of cards carries in its margin.

use crate::design::Design;
use crate::piece::SheetName;
use crate::press::job::{BatchId, CardFace};
use crate::press::plan::{Flip, HomeCards, HomeMethod, Registration};
use crate::text::Key;

/// The separator between a label's details. A label with little room drops details from the end.
pub const BETWEEN: &str = "  ·  ";
pub(super) const ACTUAL_SIZE: Key = "sheets.cards.actual-size";

pub struct Caption {
    pub heading: String,
    pub details: String,
}

/// What the label of a sheet of cards is made from.
pub struct CardSheetName<'a> {
    /// What `--sheets` takes. A sheet that a reprint packs anew has none.
    pub typed: Option<SheetName>,
    /// The piece's title, if the game has several pieces of cards.
    pub title: Option<&'a str>,
    /// The sheet's number, counted from 1 through all the sets of the piece.
    pub number: usize,
    pub total: usize,
    /// The batches on the sheet, in order. The list is empty if the piece has only one.
    pub batches: Vec<BatchId>,
}

impl Caption {
    /// The label for one side of a sheet of cards.
    pub fn of_cards(
        design: &Design,
        name: &CardSheetName,
        cards: &HomeCards,
        flip: Flip,
        face: CardFace,
    ) -> Self {
        let words = &design.words;
        let CardSheetName { ref typed, title, number, total, ref batches } = *name;
        let mut details = Vec::from_iter(typed.as_ref().map(SheetName::to_string));
        details.extend(batches_in_words(design, batches));
        if let Some(marks) = cards.registration().filter(|_| face == CardFace::Front) {
            details.push(marks_in_words(design, marks));
        }
        details.extend(notes(cards, flip, face).iter().map(|key| words.text(key).to_owned()));
        let heading = match title {
            Some(title) => format!("{title}: {number} / {total}"),
            None => words.fill("sheets.cards.heading", &[("n", &number), ("total", &total)]),
        };
        Self { heading, details: details.join(BETWEEN) }
    }
}

fn batches_in_words(design: &Design, batches: &[BatchId]) -> Option<String> {
    let list = match batches {
        [] => return None,
        [batch] => return Some(design.words.fill("common.deck", &[("n", batch)])),
        [first, .., last] if batches.iter().map(|batch| batch.0).eq(first.0..=last.0) => {
            format!("{first}–{last}")
        }
        _ => batches.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
    };
    Some(design.words.fill("sheets.cards.decks", &[("list", &list)]))
}

/// What to do with this side of the sheet.
fn notes(cards: &HomeCards, flip: Flip, face: CardFace) -> &'static [Key] {
    const FRONTS: Key = "sheets.cards.fronts";
    const BACKS: Key = "sheets.cards.backs";
    match (cards.method, face, flip) {
        (None, ..) => &["sheets.cards.one-sided", ACTUAL_SIZE],
        (Some(HomeMethod::Fold), ..) if cards.packing.is_hinged => &["sheets.cards.hinged", ACTUAL_SIZE],
        (Some(HomeMethod::Glue), CardFace::Front, _) if !cards.pastes_sheets() => &[FRONTS, ACTUAL_SIZE],
        (Some(HomeMethod::Glue), CardFace::Back, _) if !cards.pastes_sheets() => &[BACKS, ACTUAL_SIZE],
        (Some(HomeMethod::Fold), ..) => &["sheets.cards.fold", ACTUAL_SIZE],
        (Some(HomeMethod::Glue), CardFace::Front, _) => &[FRONTS, "sheets.cards.prick", ACTUAL_SIZE],
        (Some(HomeMethod::Glue), CardFace::Back, _) => &[BACKS, "sheets.cards.match"],
        (_, CardFace::Back, _) => &[BACKS],
        (Some(HomeMethod::ManualDuplex), ..) => &[FRONTS, "sheets.cards.reload", ACTUAL_SIZE],
        (.., Flip::Long) => &["sheets.cards.duplex-long", ACTUAL_SIZE],
        (.., Flip::Short) => &["sheets.cards.duplex-short", ACTUAL_SIZE],
    }
}

/// The three measures that a Silhouette's program asks for.
pub fn marks_in_words(design: &Design, marks: Registration) -> String {
    let words = &design.words;
    let inset = words.length(marks.inset);
    let arm = words.length(marks.arm);
    let thickness = words.length(Registration::THICKNESS);
    words.fill("sheets.cards.marks", &[("inset", &inset), ("length", &arm), ("thickness", &thickness)])
}
