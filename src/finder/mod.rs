//! Finds the cards in a finished print-and-play PDF, and their backs.
//!
//! `evidence` gathers what each page shows. `sheets` picks its cells by `cut_lines` or `boxes`, and `layouts` reads
//! the pages as fronts and backs. Where two readings fit, the result is a [`Doubt`] and never a guess.

mod boxes;
mod cut_lines;
mod evidence;
mod grid;
mod layouts;
mod likeness;
mod pairing;
mod report;
mod sheets;
mod sizes;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use self::boxes::Repeat;
use self::evidence::{Look, MOST_BLEED};
pub use self::grid::{Grid, GridKeys};
pub use self::layouts::Backs;
use self::pairing::Card;
pub use self::report::{Found, Outcome, Trouble, pages_in_words};
use self::sheets::{Place, Sheet, Sign};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::frame::Frame;
use crate::geometry::{Mm, Rect, Size, Turn};
use crate::pdf::{Clipping, PdfFile};
use crate::table::RowRanges;

const MOST_ON_A_PAGE: usize = 1000;
/// A back is compared with this many of the different ones before it, to store it only once.
const MOST_COMPARED: usize = 16;
/// Touching cells that are smaller than this, beside larger cards, may be the squares of a board.
const SMALLEST_SURE_CARD: Mm = Mm(35.0);

/// What the user has said of a file. Each field holds the key of the same name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Request {
    pub pages: Option<RowRanges>,
    pub backs: Option<Backs>,
    pub grid: GridKeys,
    pub skip: Vec<String>,
}

/// Reads a list of pages, such as `5-8,10`.
pub fn parse_pages(text: &str) -> Result<RowRanges> {
    text.parse().map_err(|_| {
        Diagnostic::new(format!("{} is not a list of pages", quoted(text)))
            .hint("write it as 5-8,10 or as 3- for all from page 3")
    })
}

/// What only the user can settle.
pub enum Doubt {
    NoCards,
    /// The cards have two boxes, one within the other, and either may be the cut.
    TwoSizes([Size; 2]),
    /// This page may be a board.
    Board(usize),
    /// This page looks like those that hold cards, but its cuts are not plain.
    Unread(usize),
    /// The ways in which the file may have its backs, with the likeliest first.
    Backs(Vec<Backs>),
}

pub struct FoundCard {
    pub name: String,
    pub front: Arc<Clipping>,
    pub back: Option<Arc<Clipping>>,
}

fn in_reading_order(mut cells: Vec<Rect>) -> Vec<Rect> {
    cells.sort_by(|a, b| a.y.0.total_cmp(&b.y.0));
    for row in cells.chunk_by_mut(|a, b| b.y - a.y < a.height.min(b.height) / 2.0) {
        row.sort_by(|a, b| a.x.0.total_cmp(&b.x.0));
    }
    cells
}

/// The turn that at least three in four of the letters on these faces have.
fn likeliest_turn<'a>(places: impl Iterator<Item = Place<'a>>) -> Option<Turn> {
    let turns = Vec::from_iter(
        places.flat_map(|it| it.sheet.evidence.turns_in(it.window.card).map(move |turn| turn.then(it.turn))),
    );
    Turn::ALL.into_iter().find(|turn| {
        !turns.is_empty() && turns.iter().filter(|it| *it == turn).count() * 4 >= turns.len() * 3
    })
}

/// The pages of a file, with the cells that each shows by itself or that the kit gives it.
pub struct Survey {
    file: PdfFile,
    sheets: Vec<Sheet>,
    doubt: Option<Doubt>,
}

impl Survey {
    pub fn of(file: PdfFile, pages: Option<&RowRanges>) -> Result<Self> {
        let count = file.page_count();
        if let Some(last) = pages.map(RowRanges::last_named).filter(|last| *last > count) {
            let error =
                Diagnostic::new(format!("there is no page {last}, since this file ends with page {count}"));
            return Err(error.in_file(&file.path).hint("count the pages as a viewer does, from 1"));
        }
        let numbers =
            Vec::from_iter((1..=count).filter(|number| pages.is_none_or(|pages| pages.contains(*number))));
        let (sheets, doubt) = sheets::find(file.read(&numbers)?);
        Ok(Self { file, sheets, doubt })
    }

    /// Lays the grid that the kit describes on each page of fronts.
    fn take_keys(&mut self, Request { grid, backs, .. }: &Request) -> Result<()> {
        let cells = self.sheets.iter().map(|sheet| sheets::by_keys(*grid, &self.sheets, sheet.size()));
        let cells = cells.collect::<Result<Vec<_>>>().map_err(|error| error.in_file(&self.file.path))?;
        let count = self.sheets.len();
        for (index, (sheet, cells)) in self.sheets.iter_mut().zip(cells).enumerate() {
            let is_back = match backs {
                Some(Backs::Duplex | Backs::DuplexShort) => index % 2 == 1,
                Some(Backs::LastPage) => index + 1 == count,
                _ => false,
            };
            if !is_back {
                (sheet.cells, sheet.sign) = (cells, Sign::Keys);
            }
        }
        self.doubt = None;
        Ok(())
    }

    /// A page of small cells that nothing but their outlines mark, in a file of larger cards.
    fn possible_board(&self) -> Option<usize> {
        let is_small =
            |sheet: &Sheet| sheet.cells.first().map(|cell| cell.size().shorter() < SMALLEST_SURE_CARD);
        let has_larger = self.sheets.iter().any(|sheet| is_small(sheet) == Some(false));
        let is_doubtful =
            |sheet: &&Sheet| has_larger && sheet.sign < Sign::Marks && is_small(sheet) == Some(true);
        self.sheets.iter().find(is_doubtful).map(Sheet::number)
    }

    /// A page that has boxes of about a card's size where no card was found.
    fn with_unread_cards(&self, cards: &[Card]) -> Option<usize> {
        let with_backs = BTreeSet::from_iter(cards.iter().filter_map(|card| Some(card.back?.sheet.number())));
        let mut sizes = Vec::from_iter(cards.iter().map(|card| card.front.window.card.size()));
        sizes.dedup();
        let is_like_cards = |repeat: &&Repeat| {
            let has_size = sizes.iter().any(|size| size.distance(repeat.size) < MOST_BLEED);
            has_size && repeat.places.len() > 1 && repeat.look > Look::Hidden
        };
        let has_unread = |sheet: &&Sheet| {
            let mut places = sheet.repeats.iter().filter(is_like_cards).flat_map(|repeat| &repeat.places);
            let is_read = |place: Rect| {
                sheet
                    .cells
                    .iter()
                    .any(|cell| cell.overlap(place.grown(-place.size().shorter() / 4.0)).is_some())
            };
            !with_backs.contains(&sheet.number())
                && places.any(|it| !is_read(*it) && sheet.evidence.fills(*it))
        };
        self.sheets.iter().find(has_unread).map(Sheet::number)
    }

    /// Finds the cards. `backs` is the PDF that the request names for them, if it names one.
    pub fn cards(mut self, request: &Request, backs: Option<Self>) -> Result<Found, Box<Trouble>> {
        if !request.grid.is_empty()
            && let Err(error) = self.take_keys(request)
        {
            return Err(self.trouble(Err(error)));
        }
        let board = self.possible_board().filter(|_| request.pages.is_none()).map(Doubt::Board);
        let is_empty = (!self.sheets.iter().any(Sheet::has_cards)).then_some(Doubt::NoCards);
        if let Some(doubt) = board.or(is_empty.map(|none| self.doubt.take().unwrap_or(none))) {
            return Err(self.trouble(Ok(doubt)));
        }
        let layout = match request.backs.clone().map_or_else(|| layouts::recognise(&self.sheets), Ok) {
            Ok(layout) => layout,
            Err(doubt) => return Err(self.trouble(Ok(doubt))),
        };
        let cure = match request.pages {
            Some(_) => "name the pages of the backs as well as those of the fronts",
            None => "name only some pages",
        };
        let cards = match &backs {
            Some(backs) => layouts::with_backs_from(&self.sheets, &backs.sheets).map_err(|error| {
                let hint = "name a file with one back, or with a page of backs for each page of fronts";
                error.in_file(&backs.file.path).hint(hint)
            }),
            None => layouts::read(&self.sheets, &layout).map_err(|error| {
                let hint =
                    format!("this does not fit backs = \"{layout}\". Try another kind of backs, or {cure}");
                error.in_file(&self.file.path).hint(hint)
            }),
        };
        let cards = match cards.and_then(|cards| without_skipped(cards, &request.skip)) {
            Ok(cards) => cards,
            // A page that was left in doubt is the likelier cause.
            Err(error) => {
                let cause = self.doubt.take().ok_or(error);
                return Err(self.trouble(cause));
            }
        };
        // A doubt about a page that turns out to hold backs does not matter.
        let is_used =
            |sheet: &Sheet| cards.iter().flat_map(Card::faces).any(|it| it.sheet.number() == sheet.number());
        if let Some(doubt) =
            self.doubt.take_if(|_| self.sheets.iter().any(|sheet| sheet.has_doubt && !is_used(sheet)))
        {
            return Err(self.trouble(Ok(doubt)));
        }
        if let Some(page) = self.with_unread_cards(&cards).filter(|_| request.pages.is_none()) {
            return Err(self.trouble(Ok(Doubt::Unread(page))));
        }
        let clipped = self.clip(&cards, backs.as_ref());
        let outcome = Outcome::of(&self, &cards, layout, backs.is_some());
        Ok(Found { cards: clipped, outcome, surveys: [Some(self), backs].into_iter().flatten().collect() })
    }

    /// Cuts the cards out, each size turned so that its text is upright.
    fn clip(&self, cards: &[Card], backs: Option<&Self>) -> Vec<FoundCard> {
        let mut turns: Vec<(Size, Turn)> = Vec::new();
        for size in cards.iter().map(|card| card.front.window.card.size()) {
            if turns.iter().all(|(known, _)| *known != size) {
                let fronts =
                    cards.iter().map(|card| card.front).filter(|front| front.window.card.size() == size);
                turns.push((size, likeliest_turn(fronts).unwrap_or(Turn::None)));
            }
        }
        let cut_out = |place: Place, turn: Turn| {
            place.sheet.evidence.page.cut_out(place.window, place.turn.then(turn)).shared()
        };
        let faces = |card: &Card| {
            let size = card.front.window.card.size();
            let lying = turns.iter().find(|(known, _)| *known == size).map_or(Turn::None, |(_, turn)| *turn);
            // Seen from behind, a card turns the other way.
            (cut_out(card.front, lying.undone()), card.back.map(|back| cut_out(back, lying)))
        };
        let faces: Vec<(Arc<Frame>, Option<Arc<Frame>>)> = cards.par_iter().map(faces).collect();
        let mut known_backs: Vec<Arc<Clipping>> = Vec::new();
        let mut found = Vec::new();
        for (card, (front, back)) in cards.iter().zip(faces) {
            let name = card.name();
            let back = card.back.zip(back).map(|(place, frame)| {
                let known = known_backs
                    .iter()
                    .rev()
                    .take(MOST_COMPARED)
                    .find(|it| likeness::are_alike(&it.frame, &frame));
                known.cloned().unwrap_or_else(|| {
                    let file = &backs.unwrap_or(self).file;
                    known_backs.push(
                        file.clipping(
                            &place.sheet.evidence.page,
                            place.window,
                            frame,
                            &format!("#{name}-back"),
                        )
                        .into(),
                    );
                    known_backs[known_backs.len() - 1].clone()
                })
            });
            let front = self
                .file
                .clipping(&card.front.sheet.evidence.page, card.front.window, front, &format!("#{name}"))
                .into();
            found.push(FoundCard { name, front, back });
        }
        found
    }
}

fn without_skipped<'a>(mut cards: Vec<Card<'a>>, skip: &[String]) -> Result<Vec<Card<'a>>> {
    let names = Vec::from_iter(cards.iter().map(Card::name));
    if let Some(unknown) = skip.iter().find(|name| !names.contains(name)) {
        let error = Diagnostic::new(format!("there is no card `{unknown}` to skip"));
        return Err(error.hint(
            "a card is named by its page and its place there, as in \"p3-5\". The proof shows the names",
        ));
    }
    cards.retain(|card| !skip.contains(&card.name()));
    Ok(cards)
}
