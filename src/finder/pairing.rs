//! Finds the back of each card, in each of the ways that a file may be laid out.

use std::cmp::Reverse;

use super::boxes::{Repeat, SAME_BOX, apart};
use super::cut_lines::long_lines;
use super::evidence::{Direction, Look};
use super::likeness::are_alike;
use super::sheets::{Place, Sheet, Sign};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Rect, Turn};

/// A back may lie this far from the mirror image of its front, once all of its page have been moved alike.
const SAME_PLACE: Mm = Mm(2.0);

pub struct Card<'a> {
    /// Its place among the cells of its page, counted from 1.
    pub number: usize,
    pub front: Place<'a>,
    pub back: Option<Place<'a>>,
}

impl<'a> Card<'a> {
    pub fn faces(&self) -> impl Iterator<Item = Place<'a>> {
        [self.front].into_iter().chain(self.back)
    }

    pub fn name(&self) -> String {
        format!("p{}-{}", self.front.sheet.number(), self.number)
    }
}

pub fn show_the_same<'a>(mut places: impl Iterator<Item = Place<'a>>) -> bool {
    let face = |place: Place| place.sheet.evidence.page.cut_out(place.window, Turn::None);
    places.next().map(face).is_some_and(|first| places.all(|other| are_alike(&first, &face(other))))
}

pub fn has_one_back(cards: &[Card]) -> bool {
    show_the_same(cards.iter().filter_map(|card| card.back))
}

pub fn faces_of(sheet: &Sheet) -> Vec<Place<'_>> {
    let filled = sheet.filled();
    filled.iter().map(|cell| sheet.place(*cell, &filled)).collect()
}

/// The cards in these cells of a page, without backs. `others` are further cells that hold something.
fn fronts_in<'a>(sheet: &'a Sheet, cells: &[Rect], others: &[Rect]) -> Vec<Card<'a>> {
    let filled = Vec::from_iter((1..).zip(cells).filter(|(_, cell)| sheet.evidence.fills(**cell)));
    let all = Vec::from_iter(filled.iter().map(|(_, cell)| **cell).chain(others.iter().copied()));
    filled
        .iter()
        .map(|&(number, cell)| Card { number, front: sheet.place(*cell, &all), back: None })
        .collect()
}

pub fn fronts(sheet: &Sheet) -> Vec<Card<'_>> {
    fronts_in(sheet, &sheet.cells, &[])
}

/// The direction of the line about which a sheet turns over. A page that is one card turns like a card.
pub fn hinge(sheet: &Sheet, is_short_edge: bool) -> Direction {
    let is_wide = sheet.size().is_landscape() && sheet.sign != Sign::PageSize;
    if is_wide == is_short_edge { Direction::Upright } else { Direction::Level }
}

fn turn_after(hinge: Direction) -> Turn {
    if hinge == Direction::Upright { Turn::None } else { Turn::Half }
}

/// The cells that a page of backs shows by itself, for cards like `like`.
fn own_cells(sheet: &Sheet, like: Rect) -> Vec<Rect> {
    let size = like.size();
    let mut cells =
        Vec::from_iter(sheet.cells.iter().copied().filter(|cell| cell.size().distance(size) < SAME_BOX));
    if cells.is_empty() || sheet.sign == Sign::OtherPage {
        // A panel within a card need not lie in its middle, as its bleed or its frame does.
        let is_panel = |it: &Repeat| it.size.width < size.width - SAME_BOX && it.look <= Look::Filled;
        let concentric = sheet.repeats.iter().filter(|it| it.is_concentric_with(size) && !is_panel(it));
        cells = concentric
            .min_by_key(|it| (Reverse(it.places.len()), (it.size.distance(size).0 * 100.0) as u32))
            .map_or(cells, |it| it.cells(size));
    }
    cells.into_iter().map(|cell| Rect::around(cell.centre(), size)).collect()
}

/// Moves `wanted` onto the page's `own` cells, all by the least distance that puts most of them on one.
fn aligned(wanted: &[Rect], own: &[Rect]) -> Vec<Rect> {
    let first = wanted[0];
    let shifts = own.iter().map(|cell| (cell.x - first.x, cell.y - first.y));
    let shifts =
        shifts.filter(|(right, down)| right.abs() < first.width * 0.45 && down.abs() < first.height * 0.45);
    let found =
        |cell: Rect| own.iter().copied().find(|it| apart(*it, cell) < SAME_PLACE && it.size() == cell.size());
    let hits =
        |(right, down): &(Mm, Mm)| wanted.iter().filter_map(|cell| found(cell.moved(*right, *down))).count();
    let (right, down) = shifts
        .chain([(Mm::ZERO, Mm::ZERO)])
        .max_by_key(hits)
        .filter(|shift| hits(shift) * 2 >= wanted.len())
        .unwrap_or_default();
    wanted.iter().map(|cell| cell.moved(right, down)).map(|cell| found(cell).unwrap_or(cell)).collect()
}

/// The cards of `sheet`, with their backs from the page that is printed `behind` it.
pub fn two_sided<'a>(sheet: &'a Sheet, behind: &'a Sheet, hinge: Direction) -> Result<Vec<Card<'a>>> {
    let mut cards = fronts(sheet);
    if cards.is_empty() || (behind.evidence.is_blank() && !behind.has_cards()) {
        return Ok(cards);
    }
    let misfit = |cause: String| {
        Diagnostic::new(format!(
            "page {} is not the back of page {}: {cause}",
            behind.number(),
            sheet.number()
        ))
    };
    if behind.size().distance(sheet.size()) > SAME_PLACE {
        return Err(misfit("it has another size".to_owned()));
    }
    let middle = hinge.sides(sheet.size().rect())[1] / 2.0;
    let mirrored = Vec::from_iter(cards.iter().map(|card| hinge.mirrored(card.front.window.card, middle)));
    // Boxes that only a few of the backs have say nothing of where the others lie.
    let own = Some(own_cells(behind, mirrored[0])).filter(|own| own.len() >= cards.len()).unwrap_or_default();
    let cells = aligned(&mirrored, &own);
    let filled = Vec::from_iter(own.iter().copied().filter(|cell| behind.evidence.fills(*cell)));
    let others = [&cells[..], &filled].concat();
    let is_on_own =
        |cell: &Rect| filled.is_empty() || cell.size() != filled[0].size() || filled.contains(cell);
    let turned = |place: Place<'a>| Place { turn: turn_after(hinge), ..place };
    match cells.iter().position(|cell| !behind.evidence.fills(*cell) || !is_on_own(cell)) {
        None if sheet.sign == Sign::Keys
            || cells.iter().all(|cell| filled.contains(cell))
            || !behind.evidence.has_cut_text(&cells) =>
        {
            for (card, cell) in cards.iter_mut().zip(&cells) {
                card.back = Some(turned(behind.place(*cell, &others)));
            }
        }
        None => return Err(misfit("the cuts would run through its text".to_owned())),
        // Backs that are all alike need not have been mirrored.
        Some(_)
            if filled.len() >= cards.len()
                && mirrored.iter().all(|it| it.size() == mirrored[0].size())
                && show_the_same(filled.iter().map(|cell| behind.place(*cell, &filled))) =>
        {
            for card in &mut cards {
                card.back = Some(turned(behind.place(filled[0], &filled)));
            }
        }
        Some(index) => return Err(misfit(format!("no card lies behind {}", cards[index].name()))),
    }
    Ok(cards)
}

/// The one back that a page shows, perhaps many times, for cards that lie as those of `like` do.
pub fn only_back<'a>(sheet: &'a Sheet, like: &Sheet) -> Result<Place<'a>> {
    let mut cells = own_cells(sheet, like.cells[0]);
    if cells.is_empty() {
        cells = if sheet.cells.is_empty() { like.cells.clone() } else { sheet.cells.clone() };
    }
    cells.retain(|cell| sheet.evidence.fills(*cell));
    let places = Vec::from_iter(cells.iter().map(|cell| sheet.place(*cell, &cells)));
    let is_sure =
        !sheet.cells.is_empty() || sheet.evidence.strays(&cells).next().is_none() || like.sign == Sign::Keys;
    if !is_sure || !show_the_same(places.iter().copied()) {
        return Err(Diagnostic::new(format!("page {} does not show one back for all cards", sheet.number())));
    }
    Ok(places[0])
}

/// A way to fold a page.
pub struct Fold<'a> {
    pub cards: Vec<Card<'a>>,
    pub line: (Direction, Mm),
    /// Whether the page draws the fold otherwise than its cuts, or marks only the cards on one side of it.
    pub is_marked: bool,
    /// Whether it has several cards, all with one back.
    pub repeats_back: bool,
    /// Whether the fold is drawn, and only the cards before it have marks.
    pub marks_only_fronts: bool,
}

impl Fold<'_> {
    /// What speaks for it, with the weightier sign first.
    pub fn strength(&self) -> (bool, bool) {
        (self.is_marked, self.repeats_back)
    }
}

/// The cards of a page that is folded along this line, if each has something across it.
pub fn folded_at(sheet: &Sheet, (direction, at): (Direction, Mm)) -> Option<Fold<'_>> {
    let is_before = |cell: &Rect| direction.sides(*cell)[1] <= at + SAME_BOX;
    let (before, after): (Vec<Rect>, Vec<Rect>) = sheet.cells.iter().partition(|cell| is_before(cell));
    if after.iter().any(|cell| direction.sides(*cell)[0] < at - SAME_BOX) {
        return None;
    }
    let pair = |own: &[Rect], across: &[Rect]| {
        let mirrored = |cell: Rect| {
            let image = direction.mirrored(cell, at);
            across
                .iter()
                .copied()
                .find(|it| apart(*it, image) < SAME_PLACE)
                .or(across.is_empty().then_some(image))
        };
        let filled = Vec::from_iter(own.iter().copied().filter(|cell| sheet.evidence.fills(*cell)));
        let backs = filled.iter().map(|cell| mirrored(*cell)).collect::<Option<Vec<Rect>>>()?;
        let is_back =
            |cell: &Rect| sheet.size().rect().grown(SAME_BOX).contains(*cell) && sheet.evidence.fills(*cell);
        let all = [&filled[..], &backs].concat();
        let mut cards = fronts_in(sheet, own, &backs);
        for (card, back) in cards.iter_mut().zip(&backs) {
            card.back = Some(Place { turn: turn_after(direction), ..sheet.place(*back, &all) });
        }
        (!backs.is_empty() && backs.iter().all(is_back)).then_some(cards)
    };
    // The fronts come first, unless only the others differ.
    let cards = match (pair(&before, &after), pair(&after, &before)) {
        (Some(usual), Some(swapped)) if !has_one_back(&usual) && has_one_back(&swapped) => swapped,
        (usual, swapped) => usual.or(swapped.filter(|_| before.is_empty()))?,
    };
    let block = sheet.cells.iter().copied().reduce(Rect::union)?;
    let lines = long_lines(&sheet.evidence, direction, block);
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|(line, _)| (*line - at).abs() < SAME_BOX / 2.0);
    let is_in_gutter =
        sheet.cells.iter().flat_map(|cell| direction.sides(*cell)).all(|side| (side - at).abs() > SAME_BOX);
    let is_longest = |length: Mm| elsewhere.iter().all(|(_, other)| *other + Mm(1.0) < length);
    let is_between_pairs = sheet.has_pairs && (2 * before.len() == sheet.cells.len()) && !is_in_gutter;
    let is_marked = before.is_empty()
        || after.is_empty()
        || is_between_pairs
        || here.iter().any(|(_, length)| is_in_gutter || is_longest(*length));
    let marks_only_fronts = after.is_empty() && !here.is_empty() && sheet.is_ruled();
    Some(Fold {
        repeats_back: cards.len() > 1 && has_one_back(&cards),
        cards,
        line: (direction, at),
        is_marked,
        marks_only_fronts,
    })
}

/// Every way in which the page could be folded, with the likeliest first.
pub fn folds(sheet: &Sheet) -> Vec<Fold<'_>> {
    let Some(block) = sheet.cells.iter().copied().reduce(Rect::union) else { return Vec::new() };
    let doubtfulness = |fold: &Fold| Reverse(fold.strength());
    let mut found: Vec<Fold> = Vec::new();
    for direction in Direction::BOTH {
        let middle = |rect: Rect| direction.sides(rect).into_iter().sum::<Mm>() / 2.0;
        let mut lines = long_lines(&sheet.evidence, direction, block);
        lines.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let places = lines.into_iter().map(|(at, _)| at).chain([middle(block), middle(sheet.size().rect())]);
        let leaves_no_art = |fold: &Fold| {
            let faces = fold.cards.iter().flat_map(Card::faces);
            let cells =
                Vec::from_iter(faces.map(|place| place.window.card).chain(sheet.cells.iter().copied()));
            sheet.evidence.strays(&cells).all(|stray| {
                stray.size().shorter() < Mm(10.0) || cells.iter().all(|it| it.overlap(stray).is_none())
            })
        };
        let all = places.filter_map(|at| folded_at(sheet, (direction, at)));
        found.extend(
            all.filter(|fold| sheet.sign == Sign::Keys || leaves_no_art(fold)).min_by_key(doubtfulness),
        );
    }
    found.sort_by_key(doubtfulness);
    found
}
