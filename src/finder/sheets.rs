//! Finds the cells of each page by the strongest evidence that it has, and cuts faces out of them.

use rayon::prelude::*;

use super::boxes::{self, Decisions, Repeat, SAME_BOX, apart};
use super::cut_lines::{self, Ruled};
use super::evidence::{Direction, Evidence, Look, MOST_BLEED};
use super::grid::{Grid, GridKeys};
use super::sizes::{LARGEST_CARD_PAGE, fits_in, is_card_sized, is_usual, rounded, without_bleed};
use super::{Doubt, MOST_ON_A_PAGE, in_reading_order};
use crate::diagnostic::Result;
use crate::geometry::{Mm, Rect, Size, Turn};
use crate::pdf::{Page, Window};

/// A sheet of cards may have this many letters of its own, in a heading or a footer.
const MOST_STRAYS: usize = 250;

/// What shows where a page's cards are, from the weakest to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// The page has none, but its content fits the cells of another.
    OtherPage,
    Boxes,
    Lines,
    Marks,
    PageSize,
    Keys,
}

pub struct Sheet {
    pub evidence: Evidence,
    pub repeats: Vec<Repeat>,
    /// In the order of reading. Some may be empty.
    pub cells: Vec<Rect>,
    pub sign: Sign,
    /// Whether it has no cells only because two sizes fit.
    pub has_doubt: bool,
    /// Whether its marks go round the cells two by two.
    pub has_pairs: bool,
}

/// A face of a card, where it lies in its file.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub sheet: &'a Sheet,
    pub window: Window,
    /// What turns it so that it lies behind its front when the card is turned over sideways.
    pub turn: Turn,
}

impl Sign {
    pub fn words(self) -> &'static str {
        match self {
            Self::OtherPage | Self::Boxes => "their frames",
            Self::Lines => "their cut lines",
            Self::Marks => "their crop marks",
            Self::PageSize => "the size of the pages",
            Self::Keys => "the kit file",
        }
    }
}

impl Sheet {
    pub fn number(&self) -> usize {
        self.evidence.page.number
    }

    pub fn size(&self) -> Size {
        self.evidence.page.size
    }

    /// Whether crop marks or cut lines gave it its cells.
    pub fn is_ruled(&self) -> bool {
        matches!(self.sign, Sign::Lines | Sign::Marks)
    }

    pub fn has_cards(&self) -> bool {
        self.cells.iter().any(|cell| self.evidence.fills(*cell))
    }

    /// The cells that hold a card.
    pub fn filled(&self) -> Vec<Rect> {
        self.cells.iter().copied().filter(|cell| self.evidence.fills(*cell)).collect()
    }

    /// The face in `card`. Its bleed reaches half way to the nearest of the `others` on each side.
    pub fn place(&self, card: Rect, others: &[Rect]) -> Place<'_> {
        let most = card.grown(MOST_BLEED);
        // In a picture of several cards, there is no telling one card's bleed from the marks round it.
        let is_in_picture =
            self.evidence.pictures.iter().any(|it| it.contains(card) && !most.grown(Mm(1.0)).contains(*it));
        let reach = |direction: Direction| {
            let [near, far] = direction.sides(card);
            let [start, end] = direction.other().sides(card.grown(-SAME_BOX));
            let in_line = others.iter().filter(|it| {
                direction.other().sides(**it)[0] < end && direction.other().sides(**it)[1] > start
            });
            let mut reach = direction.sides(most.intersection(self.size().rect()));
            for [from, to] in in_line.map(|other| direction.sides(*other)) {
                if to < near + SAME_BOX * 2.0 {
                    reach[0] = reach[0].max((to + near) / 2.0);
                } else if from > far - SAME_BOX * 2.0 {
                    reach[1] = reach[1].min((far + from) / 2.0);
                }
            }
            // A gap this narrow is only the width of a cut line.
            let is_bleed = |length: Mm| length > Mm(0.3) && !is_in_picture;
            [
                if is_bleed(near - reach[0]) { reach[0] } else { near },
                if is_bleed(reach[1] - far) { reach[1] } else { far },
            ]
        };
        let [[left, right], [top, bottom]] = Direction::BOTH.map(reach);
        let bleed = Rect::new(left, top, right - left, bottom - top);
        Place { sheet: self, window: Window { card, bleed, drops_marks: true }, turn: Turn::None }
    }

    /// Whether something large lies beside these cells.
    pub fn has_more_than(&self, cells: &[Rect]) -> bool {
        let is_apart = |stray: &Rect| cells.iter().all(|cell| cell.overlap(*stray).is_none());
        self.evidence.strays(cells).any(|stray| stray.size().shorter() > MOST_BLEED * 3.0 && is_apart(&stray))
    }

    /// Whether the page is a sheet of these cards, and not, say, rules with a table.
    fn is_explained_by(&self, cells: &[Rect]) -> bool {
        let strays = self.evidence.strays(cells).count();
        !self.evidence.has_cut_text(cells)
            && (strays <= MOST_STRAYS || strays * 4 < self.evidence.letters.len())
    }

    fn is_explained_as_folded(&self, cells: &[Rect]) -> bool {
        let block = cells[0].union(cells[cells.len() - 1]);
        Direction::BOTH.into_iter().any(|direction| {
            let [start, end] = direction.sides(block.grown(-SAME_BOX));
            let lines = cut_lines::long_lines(&self.evidence, direction, block);
            lines.into_iter().filter(|(at, _)| !(start..end).contains(at)).any(|(at, _)| {
                let both_halves = cells.iter().flat_map(|cell| [*cell, direction.mirrored(*cell, at)]);
                self.is_explained_by(&Vec::from_iter(both_halves))
            })
        })
    }

    /// The halves of the cells, if each is two usual cards that are cut out together, and then folded.
    fn halves(&self) -> Option<Vec<Rect>> {
        let whole = self.cells.first().map(|cell| cell.size()).filter(|size| !is_usual(*size))?;
        let sizes = [Size::new(whole.width / 2.0, whole.height), Size::new(whole.width, whole.height / 2.0)];
        let has_boxes = |half: &Size| self.repeats.iter().any(|it| it.size.distance(*half) < SAME_BOX);
        let half = sizes.into_iter().find(|half| is_usual(*half) && has_boxes(half))?;
        let halves = self.cells.iter().flat_map(|cell| {
            let first = Rect::at(cell.top_left(), half);
            [first, first.moved(whole.width - half.width, whole.height - half.height)]
        });
        Some(in_reading_order(halves.collect())).filter(|halves| !self.evidence.has_cut_text(halves))
    }

    /// The one card that the page is, if its TrimBox or a usual size shows that.
    fn sure_card(&self) -> Option<Rect> {
        let page = &self.evidence.page;
        let size = page.trim.map_or(page.size, Rect::size);
        let trim =
            page.trim.filter(|_| is_card_sized(size)).map(|trim| Rect::around(trim.centre(), rounded(size)));
        let usual = without_bleed(size).or(is_usual(size).then_some(rounded(size)));
        trim.or(usual.map(|size| Rect::around(page.size.rect().centre(), size)))
    }

    /// A small page is one card, unless it has an outline round one that does not lie in its middle.
    fn small_page(&self) -> Option<Rect> {
        let whole = self.size().rect();
        let is_cut_line = |repeat: &&Repeat| {
            let is_one = repeat.places.len() == 1 && self.evidence.strays(&repeat.places).next().is_none();
            let is_outlined = self
                .evidence
                .boxes
                .iter()
                .any(|(rect, look)| *rect == repeat.places[0] && *look > Look::Filled);
            is_one && is_outlined && (is_usual(repeat.size) || !repeat.is_concentric_with(whole.size()))
        };
        let outline =
            self.repeats.first().filter(is_cut_line).map(|repeat| repeat.cells(rounded(repeat.size))[0]);
        fits_in(whole.size(), LARGEST_CARD_PAGE)
            .then(|| outline.unwrap_or(Rect::around(whole.centre(), rounded(whole.size()))))
    }

    /// The reading of the page's lines that takes in most cards.
    fn ruled(&self) -> Option<Ruled> {
        let count = |ruled: &Ruled| ruled.cells.iter().filter(|cell| self.evidence.fills(**cell)).count();
        let mut readings = cut_lines::readings(&self.evidence);
        readings.dedup();
        readings.retain(|it| {
            it.cells.len() <= MOST_ON_A_PAGE && count(it) > 0 && !self.evidence.spills_from(&it.cells)
        });
        // The other half of a folded sheet may have no marks, so what lies outside sure marks does not count.
        readings.retain(|it| {
            if it.is_certain {
                !self.evidence.has_cut_text(&it.cells)
            } else {
                self.is_explained_by(&it.cells) || self.is_explained_as_folded(&it.cells)
            }
        });
        let covered = |ruled: &Ruled| {
            (ruled.is_certain, (count(ruled) as f64 * ruled.cells[0].size().area() / 100.0) as usize)
        };
        readings.into_iter().rev().max_by_key(covered)
    }

    fn of(page: Page) -> Self {
        let evidence = Evidence::of(page);
        let mut sheet = Self {
            repeats: boxes::repeats(&evidence),
            evidence,
            cells: Vec::new(),
            sign: Sign::OtherPage,
            has_doubt: false,
            has_pairs: false,
        };
        let one = |card: Rect| (vec![card], Sign::PageSize);
        let found = sheet.sure_card().map(one).or_else(|| match (sheet.ruled(), sheet.small_page()) {
            (Some(Ruled { cells, is_certain: true }), _) => Some((cells, Sign::Marks)),
            (ruled, small) => small.map(one).or(ruled.map(|ruled| (ruled.cells, Sign::Lines))),
        });
        if let Some(found) = found {
            (sheet.cells, sheet.sign) = found;
        }
        if let Some(halves) = sheet.halves() {
            (sheet.cells, sheet.has_pairs) = (halves, true);
        }
        sheet
    }
}

/// Finds the cells of every page that has any. Also returns the first doubt that left a page without.
pub fn find(pages: Vec<Page>) -> (Vec<Sheet>, Option<Doubt>) {
    let mut sheets: Vec<Sheet> = pages.into_par_iter().map(Sheet::of).collect();
    let mut counts: Vec<(Size, usize)> = Vec::new();
    for repeat in sheets.iter().flat_map(|sheet| &sheet.repeats) {
        match counts.iter_mut().find(|(size, _)| size.distance(repeat.size) < SAME_BOX) {
            Some((_, count)) => *count += repeat.places.len(),
            None => counts.push((repeat.size, repeat.places.len())),
        }
    }
    let recurs = |size: Size| {
        is_usual(size) || counts.iter().any(|(known, count)| known.distance(size) < SAME_BOX && *count > 1)
    };
    let mut decisions = Decisions::default();
    let mut doubt = None;
    for index in 0..sheets.len() {
        let (earlier, rest) = sheets.split_at_mut(index);
        let sheet = &mut rest[0];
        if !sheet.cells.is_empty() {
            continue;
        }
        // Marks on an earlier page say more than this page's frames, which may be inner ones.
        let marked =
            earlier.iter().rfind(|it| it.sign >= Sign::Lines && it.size().distance(sheet.size()) < SAME_BOX);
        let holds_all = |cells: &[Rect]| {
            sheet.evidence.strays(cells).next().is_none() && !sheet.evidence.has_cut_text(cells)
        };
        let has_frames_in = |cells: &[Rect]| {
            let in_middle = |place: &Rect| cells.iter().any(|cell| apart(*cell, *place) < SAME_BOX);
            sheet
                .repeats
                .iter()
                .any(|it| it.is_concentric_with(cells[0].size()) && it.places.iter().all(in_middle))
        };
        if let Some(marked) = marked.filter(|it| holds_all(&it.cells) && has_frames_in(&it.cells)) {
            sheet.cells = marked.cells.clone();
            continue;
        }
        match decisions.cells(&sheet.evidence, &sheet.repeats, recurs) {
            Ok(cells) if !cells.is_empty() && sheet.is_explained_by(&cells) => {
                (sheet.cells, sheet.sign) = (cells, Sign::Boxes)
            }
            Ok(_) => {}
            Err(found) => (doubt, sheet.has_doubt) = (doubt.or(Some(found)), true),
        }
    }
    unify_sizes(&mut sheets);
    (sheets, doubt)
}

/// Gives cells that differ only by how they were measured the size of the first of them.
fn unify_sizes(sheets: &mut [Sheet]) {
    let mut sizes: Vec<Size> = Vec::new();
    for cell in sheets.iter_mut().flat_map(|sheet| &mut sheet.cells) {
        match sizes.iter().find(|size| size.distance(cell.size()) < SAME_BOX) {
            Some(size) => *cell = Rect::around(cell.centre(), *size),
            None => sizes.push(cell.size()),
        }
    }
}

/// The grid that the kit's keys describe on a page.
pub fn by_keys(keys: GridKeys, sheets: &[Sheet], page: Size) -> Result<Vec<Rect>> {
    let of_size = || sheets.iter().filter(|sheet| sheet.size().distance(page) < SAME_BOX);
    let by_boxes = |sheet: &Sheet| {
        let repeat =
            sheet.repeats.iter().find(|it| keys.cell.is_some_and(|cell| it.is_concentric_with(cell)))?;
        Grid::of(&repeat.cells(repeat.size))
    };
    let found = of_size().find_map(|sheet| Grid::of(&sheet.cells).or_else(|| by_boxes(sheet)));
    Ok(keys.complete(found, page)?.cells())
}
