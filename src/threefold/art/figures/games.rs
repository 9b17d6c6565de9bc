//! Cards on a set's field: setups, worked moves and the manual's figures.

use std::sync::Arc;

use crate::diagram::pointers::{ARROW_WEIGHT, Arrow, BADGE_RADIUS, verdict};
use crate::diagram::{Area, Spot};
use crate::diagram::{Board, EDGE, SMALLEST_CELL};
use crate::diagram::{Diagram, label};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::text::Align;
use crate::threefold::art::Artwork;
use crate::threefold::art::card::heart_dots;
use crate::threefold::games::{Example, Game, Move, SetName, Table, Trial};
use crate::threefold::kit::Card;

/// A card's share of its cell: larger than life in a setup, to be read, and true in a move, to
/// leave room for arrows.
const SETUP_CARD: f64 = 0.84;
const MOVE_CARD: f64 = 0.76;
/// The height, in cells, of the strip above the field that holds the stock or a drawn card.
const STRIP: f64 = 1.2;
const BEST_CELL: Mm = Mm(13.2);
/// Both samples reach this size when set side by side, so that their cells match.
const SAMPLE_CELL: Mm = Mm(10.5);
/// The longer side of a worked move's block of cells: the smallest, and the best.
const MOVE_SIDE: [Mm; 2] = [Mm(33.0), Mm(60.0)];

fn sketch<'a>(area: Area, strip: bool, paint: impl Fn(&mut Frame, Board) + 'a) -> Diagram<'a> {
    let (columns, rows) = Board::units(area);
    let strip = if strip { STRIP } else { 0.0 };
    Diagram {
        fixed: Board::FIXED,
        units: (columns, rows + strip),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(move |frame, cell| {
            paint(frame, Board::new(area, cell, Point::new(Mm::ZERO, cell * strip)))
        }),
    }
}

/// A pile, of which the top three cards show.
fn pile(frame: &mut Frame, faces: impl DoubleEndedIterator<Item = Arc<Frame>>, top: Rect) {
    let shown: Vec<_> = faces.rev().take(3).enumerate().collect();
    for (depth, face) in shown.into_iter().rev() {
        let shift = top.width * 0.07 * depth as f64;
        frame.place_within(face, top.moved(shift, shift), Turn::None);
    }
}

fn card_at(board: Board, centre: Point, share: f64) -> Rect {
    Rect::around(centre, Size::square(board.cell * share))
}

/// The field and its cards. The `crossed` cells stay blank, for an arrow to pass.
fn lay_out(art: &Artwork, frame: &mut Frame, board: Board, table: &Table, share: f64, crossed: &[Spot]) {
    board.field(art, frame, |spot| table.top(spot).is_none() && !crossed.contains(&spot));
    for (spot, cards) in table.piles().filter(|(spot, _)| board.area.contains(*spot)) {
        let faces = cards.iter().map(|card| art.miniatures().front(*card));
        pile(frame, faces, card_at(board, board.centre(spot), share));
    }
}

/// Avalanche's halves, where the field has no midline to show them.
fn halves(art: &Artwork, frame: &mut Frame, board: Board, example: &Example) {
    let set = &example.setup.set;
    if example.game == Game::Halves && set.field.midline().is_none() {
        let half = |seat| board.around(board.area.spots().filter(|spot| set.half(*spot) == Some(seat)));
        let outlines = [0, 1].into_iter().filter_map(half).map(|half| half.grown(-EDGE).path());
        frame.stroke(joined(outlines), Stroke::new(art.theme.ink, EDGE * 3.0).rounded());
    }
}

/// The middle of the strip above the field.
fn in_strip(board: Board) -> Point {
    Point::new(board.rect().centre().x, board.cell * 0.5)
}

pub fn sample<'a>(art: &'a Artwork, (table, view): &'a (Table, Area)) -> Diagram<'a> {
    let paint = move |frame: &mut Frame, board| lay_out(art, frame, board, table, SETUP_CARD, &[]);
    Diagram { unit: SMALLEST_CELL..=SAMPLE_CELL, ..sketch(*view, false, paint) }
}

pub fn groups_of_cells(art: &Artwork) -> Diagram<'_> {
    let set = SetName::Small.set();
    let marked = || set.board.spots().filter_map(|spot| Some((spot, set.group_of_cell(spot)?)));
    let spots: Vec<Spot> = marked().map(|(spot, _)| spot).collect();
    sketch(Area { first: spots[0], last: spots[spots.len() - 1] }, false, move |frame, board| {
        board.field(art, frame, |_| false);
        for (spot, group) in marked() {
            frame.fill(circle(board.centre(spot), board.cell * 0.36), Color::WHITE);
            frame.fill(
                board.centre(spot).translation() * heart_dots(group, board.cell * 0.085),
                art.theme.ink,
            );
        }
    })
}

pub fn setup<'a>(art: &'a Artwork, example: &'a Example) -> Diagram<'a> {
    sketch(example.setup.set.board, example.game.has_stock(), move |frame, board| {
        lay_out(art, frame, board, &example.setup, SETUP_CARD, &[]);
        halves(art, frame, board, example);
        if example.game.has_stock() {
            let stock: Vec<Card> = example.setup.stock().collect();
            let top = card_at(board, in_strip(board), SETUP_CARD);
            pile(frame, stock.iter().map(|card| art.miniatures().back(card.deck, card.group)), top);
            let name = art.words.text("figures.stock");
            let count = art.words.count("common.cards", stock.len());
            let gap = board.cell * 0.7;
            let width = board.cell * 3.8;
            label(art, frame, name, top.centre().moved(-gap, Mm::ZERO), Align::Right, width);
            label(art, frame, &count, top.centre().moved(gap + Mm(0.5), Mm::ZERO), Align::Left, width);
        }
    })
}

pub fn worked_move<'a>(art: &'a Artwork, example: &'a Example) -> Diagram<'a> {
    let paint = move |frame: &mut Frame, board: Board| {
        let scene = Scene { art, board, example };
        let crossed: Vec<_> = example.trials.iter().flat_map(|trial| scene.passed(trial)).collect();
        lay_out(art, frame, board, &example.position, MOVE_CARD, &crossed);
        halves(art, frame, board, example);
        scene.drawn_card(frame);
        // Rings lie under every arrow, and arrows under every verdict.
        for layer in [Scene::rings, Scene::arrow, Scene::verdict] {
            example.trials.iter().for_each(|trial| layer(&scene, frame, trial));
        }
    };
    let longer = example.view.columns().max(example.view.rows()) as f64;
    let [smallest, best] = MOVE_SIDE.map(|side| side / longer);
    Diagram {
        unit: smallest.max(SMALLEST_CELL)..=best.max(BEST_CELL),
        ..sketch(example.view, example.game.has_stock(), paint)
    }
}

struct Scene<'a> {
    art: &'a Artwork,
    board: Board,
    example: &'a Example,
}

impl Scene<'_> {
    /// The cell whose cards move; none if a card comes straight from the stock.
    fn source(&self, trial: &Trial) -> Option<Spot> {
        self.example.position.source(self.example.game, trial.played)
    }

    fn start(&self, trial: &Trial) -> Point {
        self.source(trial).map_or(in_strip(self.board), |spot| self.board.centre(spot))
    }

    fn drawn_card(&self, frame: &mut Frame) {
        let Some(Trial { played: Move::Lay { card, .. }, .. }) = self.example.trials.first() else { return };
        let place = card_at(self.board, in_strip(self.board), MOVE_CARD);
        frame.place_within(self.art.miniatures().front(*card), place, Turn::None);
        let at = Point::new(place.x - Mm(1.6), place.centre().y - Mm(0.4));
        label(self.art, frame, self.art.words.text("figures.drawn"), at, Align::Right, at.x);
    }

    /// The cells that a move crosses.
    fn passed(&self, trial: &Trial) -> Vec<Spot> {
        self.source(trial).into_iter().flat_map(|from| from.between(trial.played.to())).collect()
    }

    fn weight(&self) -> Mm {
        (self.board.cell * 0.068).max(ARROW_WEIGHT).min(ARROW_WEIGHT * 2.0)
    }

    /// Round the card that moves; and dashed, round its partners or the line that it completes.
    fn rings(&self, frame: &mut Frame, trial: &Trial) {
        let ink = self.art.theme.ink;
        let board = self.board;
        let weight = self.weight() * 0.7;
        let ring = |centre| rounded(card_at(board, centre, MOVE_CARD), board.cell * 0.05);
        frame.stroke(ring(self.start(trial)), Stroke::new(Color::WHITE, weight * 2.0).rounded());
        frame.stroke(ring(self.start(trial)), Stroke::new(ink, weight).rounded());
        let Ok(outcome) = &trial.verdict else { return };
        let partners = outcome.partners.iter().map(|partner| board.square(*partner));
        let line = board.around(outcome.taken.iter().copied()).filter(|_| outcome.taken.len() > 1);
        let marked =
            partners.chain(line).map(|cells| rounded(cells.grown(board.cell * -0.06), board.cell * 0.1));
        // The white shows them in the contrast zone.
        let marked = joined(marked);
        frame.stroke(marked.clone(), Stroke::new(Color::WHITE, weight * 1.3));
        frame.stroke(marked, Stroke::new(ink, weight * 0.8).dashed(weight * 1.6, weight));
    }

    fn arrow(&self, frame: &mut Frame, trial: &Trial) {
        let from = self.start(trial);
        let to = self.board.centre(trial.played.to());
        let cell = self.board.cell;
        let passed = self.passed(trial);
        let is_slanted = (from.x - to.x).abs().min((from.y - to.y).abs()) > Mm::EPSILON;
        // A bowed diagonal would no longer look like one.
        let jumps = !is_slanted && passed.iter().any(|spot| self.example.position.top(*spot).is_some());
        let is_cramped = jumps || (!is_slanted && passed.is_empty());
        Arrow {
            from,
            to,
            weight: self.weight(),
            clearance: cell * if is_cramped { 0.27 } else { 0.36 },
            bow: if jumps { cell * 0.4 } else { Mm::ZERO },
            is_legal: trial.verdict.is_ok(),
        }
        .draw(frame);
    }

    /// In the corner of the cell that is farthest from the arrow.
    fn verdict(&self, frame: &mut Frame, trial: &Trial) {
        let from = self.start(trial);
        let to = self.board.centre(trial.played.to());
        let radius = (self.weight() * 2.3).max(BADGE_RADIUS);
        let reach = self.board.cell * 0.5 - radius * 1.08;
        let right = if from.x.fits(to.x) { reach } else { -reach };
        let down = if to.y.fits(from.y) { -reach } else { reach };
        verdict(frame, to.moved(right, down), radius, trial.verdict.is_ok());
    }
}
