//! Reads a whole file in the way that `backs` says, or works out which way that is.

use std::fmt;
use std::path::PathBuf;

use super::evidence::Direction;
use super::pairing::{self, Card, faces_of, has_one_back, show_the_same};
use super::sheets::{Place, Sheet, Sign};
use super::{Doubt, likeliest_turn};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Turn};

/// Where a file has its backs.
#[derive(Debug, Clone, PartialEq)]
pub enum Backs {
    None,
    Duplex,
    DuplexShort,
    Fold,
    LastPage,
    File(PathBuf),
}

impl Backs {
    const NAMED: [(&str, Self); 5] = [
        ("none", Self::None),
        ("duplex", Self::Duplex),
        ("duplex-short", Self::DuplexShort),
        ("fold", Self::Fold),
        ("last-page", Self::LastPage),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED
            .into_iter()
            .find(|(known, _)| name.trim().eq_ignore_ascii_case(known))
            .map(|(_, backs)| backs)
    }

    pub fn meaning(&self) -> &'static str {
        match self {
            Self::None => "every card is a front",
            Self::Duplex => "the next page has the backs, and the sheet turns on its long edge",
            Self::DuplexShort => "the next page has the backs, and the sheet turns on its short edge",
            Self::Fold => "each back lies beside its front, across a fold",
            Self::LastPage => "the last page has the back of all cards",
            Self::File(_) => "the backs are in another file",
        }
    }
}

impl std::str::FromStr for Backs {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        match Self::named(text) {
            Some(backs) => Ok(backs),
            None if text.contains('.') => Ok(Self::File(text.into())),
            None => Err(Diagnostic::unknown(
                "kind of backs",
                text,
                Self::NAMED.map(|(name, _)| name).into_iter().chain(["FILE"]),
            )),
        }
    }
}

impl fmt::Display for Backs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            named => {
                f.write_str(Self::NAMED.iter().find(|(_, backs)| backs == named).map_or("", |(name, _)| name))
            }
        }
    }
}

fn with_cards(sheets: &[Sheet]) -> impl Iterator<Item = &Sheet> {
    sheets.iter().filter(|sheet| sheet.has_cards())
}

pub fn only_fronts(sheets: &[Sheet]) -> Vec<Card<'_>> {
    sheets.iter().flat_map(pairing::fronts).collect()
}

fn two_sided(sheets: &[Sheet], is_short_edge: bool) -> Result<Vec<Card<'_>>> {
    let mut cards = Vec::new();
    let mut pages = sheets.iter();
    while let Some(sheet) = pages.find(|sheet| sheet.has_cards()) {
        let no_back =
            || Diagnostic::new(format!("page {} has cards, and no page follows it", sheet.number()));
        cards.extend(pairing::two_sided(
            sheet,
            pages.next().ok_or_else(no_back)?,
            pairing::hinge(sheet, is_short_edge),
        )?);
    }
    Ok(cards)
}

/// The cards of a file that is laid out to fold, and whether its pages show that plainly.
fn folded(sheets: &[Sheet]) -> Result<(Vec<Card<'_>>, bool)> {
    let mut cards = Vec::new();
    let mut is_plain = true;
    let mut last_line: Option<(Direction, Mm)> = None;
    for sheet in with_cards(sheets) {
        // A last page may have too few cards to show its fold.
        let as_before = last_line.and_then(|line| pairing::folded_at(sheet, line));
        let mut folds = as_before.map_or_else(|| pairing::folds(sheet), |fold| vec![fold]).into_iter();
        let fold = match (folds.next(), folds.next()) {
            (Some(first), Some(second)) if first.strength() == second.strength() => {
                return Err(Diagnostic::new(format!("page {} could be folded either way", sheet.number())));
            }
            (first, _) => first.ok_or_else(|| {
                Diagnostic::new(format!("page {} has no fold with cards on both sides", sheet.number()))
            })?,
        };
        is_plain &= last_line.is_some() || fold.strength() == (true, true) || fold.marks_only_fronts;
        last_line = Some(fold.line);
        cards.extend(fold.cards);
    }
    is_plain &= !show_the_same(cards.iter().map(|card| card.front));
    Ok((cards, is_plain))
}

/// Gives all cards one back, and turns it as its own text asks. Otherwise it lies as a printed back would.
fn with_one_back<'a>(fronts: &'a [Sheet], sheet: &'a Sheet) -> Result<Vec<Card<'a>>> {
    let mut cards = only_fronts(fronts);
    let Some(first) = cards.first() else {
        let message = format!("page {} is taken for the back, and no other page has cards", sheet.number());
        return Err(Diagnostic::new(message));
    };
    let back = pairing::only_back(sheet, first.front.sheet)?;
    let turn = match [likeliest_turn([back].into_iter()), likeliest_turn(cards.iter().map(|card| card.front))]
    {
        [Some(own), Some(of_fronts)]
            if own.size(back.window.card.size()) == of_fronts.size(first.front.window.card.size()) =>
        {
            own.then(of_fronts).undone()
        }
        _ => Turn::None,
    };
    for card in &mut cards {
        card.back = Some(Place { turn, ..back });
    }
    Ok(cards)
}

/// The cards of a file that has its backs in this way, which is not another file.
pub fn read<'a>(sheets: &'a [Sheet], backs: &Backs) -> Result<Vec<Card<'a>>> {
    match (backs, sheets.split_last()) {
        (Backs::Duplex | Backs::DuplexShort, _) => two_sided(sheets, *backs == Backs::DuplexShort),
        (Backs::Fold, _) => Ok(folded(sheets)?.0),
        (Backs::LastPage, Some((last, others))) => with_one_back(others, last),
        _ => Ok(only_fronts(sheets)),
    }
}

/// The cards of `sheets`, with their backs from the pages of another file.
pub fn with_backs_from<'a>(sheets: &'a [Sheet], backs: &'a [Sheet]) -> Result<Vec<Card<'a>>> {
    let fronts = Vec::from_iter(with_cards(sheets));
    let behind = |index: usize, sheet: &Sheet| match backs.len() {
        count if count == fronts.len() => backs.get(index),
        _ => backs.get(sheet.number() - 1).filter(|_| backs.len() == sheets[sheets.len() - 1].number()),
    };
    let has_one_card = backs.len() == 1 && backs[0].size().distance(sheets[0].size()) > Mm(2.0);
    let mut cards = Vec::new();
    for (index, sheet) in fronts.iter().enumerate() {
        let paired = behind(index, sheet)
            .filter(|_| !has_one_card)
            .map(|it| pairing::two_sided(sheet, it, pairing::hinge(sheet, false)));
        match paired {
            Some(Ok(paired)) => cards.extend(paired),
            _ if backs.len() == 1 || show_the_same(backs.iter().flat_map(faces_of)) => {
                return with_one_back(sheets, &backs[0]);
            }
            Some(Err(error)) => return Err(error),
            None => {
                let message = format!(
                    "it has {} pages of differing backs, for {} pages of fronts",
                    backs.len(),
                    fronts.len()
                );
                return Err(Diagnostic::new(message));
            }
        }
    }
    Ok(cards)
}

/// Works out where a file has its backs. Only plain evidence settles that, and otherwise the user must.
pub fn recognise(sheets: &[Sheet]) -> Result<Backs, Doubt> {
    let has_backs = |cards: &Vec<Card>| cards.iter().any(|card| card.back.is_some());
    let flips = [Backs::Duplex, Backs::DuplexShort]
        .map(|backs| Some((read(sheets, &backs).ok().filter(has_backs)?, backs)));
    let flips = Vec::from_iter(flips.into_iter().flatten());
    // One page of equal cards may be copies of a front. A back has no marks of its own, or comes again and again.
    let is_plain = |cards: &[Card]| {
        let backs = || cards.iter().filter_map(|card| card.back);
        let is_unmarked = cards.iter().all(|card| card.front.sheet.is_ruled())
            && backs().all(|it| it.sheet.sign < Sign::Lines);
        let recurs = backs().any(|back| {
            backs().next().is_some_and(|first| {
                first.sheet.number() + 2 < back.sheet.number() + usize::from(back.sheet.cells.len() > 1)
            })
        });
        // Sideways cards would read as well with each other's backs.
        let stand_upright = || likeliest_turn(cards.iter().map(|card| card.front)) == Some(Turn::None);
        let are_backs = if has_one_back(cards) {
            is_unmarked || recurs
        } else {
            is_unmarked && recurs && stand_upright()
        };
        are_backs && !show_the_same(cards.iter().map(|card| card.front))
    };
    let is_upright = |cards: &[Card]| {
        let turns = [
            likeliest_turn(cards.iter().map(|card| card.front)),
            likeliest_turn(cards.iter().filter_map(|card| card.back)),
        ];
        matches!(turns, [Some(front), Some(back)] if front.then(back) == Turn::None)
    };
    if let Some((_, backs)) =
        flips.iter().find(|(cards, _)| is_plain(cards) && (flips.len() == 1 || is_upright(cards)))
    {
        return Ok(backs.clone());
    }
    let fold = folded(sheets).ok();
    if fold.as_ref().is_some_and(|(_, is_plain)| *is_plain) {
        return Ok(Backs::Fold);
    }
    let mut choices = Vec::from_iter(flips.into_iter().map(|(_, backs)| backs));
    let may_fold = |sheet: &Sheet| {
        sheet.has_more_than(&sheet.cells)
            || pairing::folds(sheet).iter().any(|it| it.is_marked || it.repeats_back)
    };
    let first_may_fold = with_cards(sheets).next().is_some_and(may_fold);
    choices.extend(first_may_fold.then_some(Backs::Fold));
    let is_last_a_back = |last: &Sheet| {
        read(sheets, &Backs::LastPage).is_ok_and(|cards| has_backs(&cards)) && !last.evidence.is_blank()
    };
    choices.extend(sheets.last().is_some_and(is_last_a_back).then_some(Backs::LastPage));
    // Only a part of the file may be two-sided.
    let may_be_backs = |pair: &[Sheet]| {
        let is_behind = || {
            pairing::two_sided(&pair[0], &pair[1], pairing::hinge(&pair[0], false))
                .is_ok_and(|it| has_backs(&it))
        };
        let faces = faces_of(&pair[1]);
        (faces.is_empty() || (faces.len() > 1 && show_the_same(faces.into_iter()))) && is_behind()
    };
    if choices.is_empty() && sheets.windows(2).any(may_be_backs) {
        choices.push(Backs::Duplex);
    }
    if choices.is_empty() {
        return Ok(Backs::None);
    }
    choices.push(Backs::None);
    Err(Doubt::Backs(choices))
}
