//! Diagrams of cards on a set's field: each game's setup and worked move, and the manual's three figures.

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
use crate::threefold::art::symbols::clustered_dots;
use crate::threefold::games::{Example, Game, GameSet, Move, Sample, SetName, ShownMove, Tableau};
use crate::threefold::kit::Card;

/// A card's share of its cell. In a setup it is larger than life, so that it can be read.
pub const SETUP_CARD: f64 = 0.84;
/// In a worked move a card has its true share of the cell, which leaves room for arrows.
const MOVE_CARD: f64 = 0.76;
/// The height, in cells, of the strip above the field that holds the stock or a drawn card.
const STRIP: f64 = 1.2;
const BEST_CELL: Mm = Mm(13.2);
/// Both samples reach this size when set side by side, so that their cells match.
const SAMPLE_CELL: Mm = Mm(10.5);
/// The smallest and the best length for the longer side of a worked move's block of cells.
const SMALLEST_MOVE: Mm = Mm(33.0);
const BEST_MOVE: Mm = Mm(60.0);

/// A diagram of the cells in `area`, perhaps with the strip above them.
pub fn on_board<'a>(area: Area, has_strip: bool, paint: impl Fn(&mut Frame, Board) + 'a) -> Diagram<'a> {
    let (columns, rows) = Board::units(area);
    let strip = if has_strip { STRIP } else { 0.0 };
    Diagram {
        fixed: Board::FIXED,
        units: (columns, rows + strip),
        unit: SMALLEST_CELL..=BEST_CELL,
        paint: Box::new(move |frame, cell| {
            paint(frame, Board::new(area, cell, Point::new(Mm::ZERO, cell * strip)))
        }),
    }
}

/// Draws a pile, of which the top three cards show. `faces` go from the bottom up.
fn pile(frame: &mut Frame, faces: impl DoubleEndedIterator<Item = Arc<Frame>>, top: Rect) {
    let shown: Vec<_> = faces.rev().take(3).enumerate().collect();
    for (depth, face) in shown.into_iter().rev() {
        let shift = top.width * 0.07 * depth as f64;
        frame.place_within(face, top.moved(shift, shift), Turn::None);
    }
}

pub fn card_at(board: Board, centre: Point, share: f64) -> Rect {
    Rect::around(centre, Size::square(board.cell * share))
}

/// Draws the field and its cards. The `crossed` cells stay blank, for an arrow to pass.
pub fn draw_tableau(
    art: &Artwork,
    frame: &mut Frame,
    board: Board,
    tableau: &Tableau,
    share: f64,
    crossed: &[Spot],
) {
    board.draw_field(art, frame, |spot| tableau.top(spot).is_none() && !crossed.contains(&spot));
    for (spot, cards) in tableau.piles().filter(|(spot, _)| board.area.contains(*spot)) {
        let faces = cards.iter().map(|card| art.miniatures().front(*card));
        pile(frame, faces, card_at(board, board.centre(spot), share));
    }
}

/// Outlines the players' halves in Avalanche, if the field has no midline to show them.
fn outline_halves(art: &Artwork, frame: &mut Frame, board: Board, example: &Example) {
    let set = &example.setup.set;
    if example.game == Game::Avalanche && set.field.midline().is_none() {
        draw_halves(art, frame, board, set);
    }
}

/// Outlines as much of each half as the board shows, and returns the outlines by seat.
pub fn draw_halves(art: &Artwork, frame: &mut Frame, board: Board, set: &GameSet) -> Vec<Rect> {
    let half = |seat| board.around(board.area.spots().filter(|spot| set.half(*spot) == Some(seat)));
    let halves: Vec<Rect> = [0, 1].into_iter().filter_map(half).map(|half| half.grown(-EDGE)).collect();
    let outlines = joined(halves.iter().map(|half| half.path()));
    frame.stroke(outlines, Stroke::new(art.theme.ink, EDGE * 3.0).rounded());
    halves
}

/// The middle of the strip above the field.
fn in_strip(board: Board) -> Point {
    Point::new(board.rect().centre().x, board.cell * 0.5)
}

/// The manual's figure 1 or 2, which shows a sample start.
pub fn sample<'a>(art: &'a Artwork, Sample { tableau, view }: &'a Sample) -> Diagram<'a> {
    let paint = move |frame: &mut Frame, board| draw_tableau(art, frame, board, tableau, SETUP_CARD, &[]);
    Diagram { unit: SMALLEST_CELL..=SAMPLE_CELL, ..on_board(*view, false, paint) }
}

/// The manual's figure 3, which marks each contrast cell with the dots of a group.
pub fn groups_of_cells(art: &Artwork) -> Diagram<'_> {
    let set = SetName::Small.set();
    let marked = || set.board.spots().filter_map(|spot| Some((spot, set.group_of_cell(spot)?)));
    let spots: Vec<Spot> = marked().map(|(spot, _)| spot).collect();
    on_board(Area { first: spots[0], last: spots[spots.len() - 1] }, false, move |frame, board| {
        board.draw_field(art, frame, |_| false);
        for (spot, group) in marked() {
            frame.fill(circle(board.centre(spot), board.cell * 0.36), Color::WHITE);
            let dots = clustered_dots(group, board.cell * 0.085);
            frame.fill(board.centre(spot).translation() * dots, art.theme.ink);
        }
    })
}

/// Shows how a game is dealt.
pub fn setup<'a>(art: &'a Artwork, example: &'a Example) -> Diagram<'a> {
    on_board(example.setup.set.board, example.game.has_stock(), move |frame, board| {
        draw_tableau(art, frame, board, &example.setup, SETUP_CARD, &[]);
        outline_halves(art, frame, board, example);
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

/// Shows legal and forbidden moves in one position of a game.
pub fn worked_move<'a>(art: &'a Artwork, example: &'a Example) -> Diagram<'a> {
    let paint = move |frame: &mut Frame, board: Board| {
        let painter = MovePainter { art, board, example };
        let crossed: Vec<_> =
            example.shown_moves.iter().flat_map(|shown| painter.crossed_cells(shown)).collect();
        draw_tableau(art, frame, board, &example.position, MOVE_CARD, &crossed);
        outline_halves(art, frame, board, example);
        painter.drawn_card(frame);
        // Rings lie under every arrow, and arrows under every verdict.
        for layer in [MovePainter::rings, MovePainter::arrow, MovePainter::verdict] {
            for shown in &example.shown_moves {
                layer(&painter, frame, shown);
            }
        }
    };
    let longer = example.view.columns().max(example.view.rows()) as f64;
    Diagram {
        unit: (SMALLEST_MOVE / longer).max(SMALLEST_CELL)..=(BEST_MOVE / longer).max(BEST_CELL),
        ..on_board(example.view, example.game.has_stock(), paint)
    }
}

/// Draws an example's moves over its position.
struct MovePainter<'a> {
    art: &'a Artwork,
    board: Board,
    example: &'a Example,
}

impl MovePainter<'_> {
    /// The cell whose cards move, or `None` if a card comes straight from the stock.
    fn source(&self, shown: &ShownMove) -> Option<Spot> {
        self.example.position.source(self.example.game, shown.played)
    }

    fn start(&self, shown: &ShownMove) -> Point {
        self.source(shown).map_or(in_strip(self.board), |spot| self.board.centre(spot))
    }

    /// Shows the card that has been drawn from the stock, in a game that has one.
    fn drawn_card(&self, frame: &mut Frame) {
        let Some(ShownMove { played: Move::Lay { card, .. }, .. }) = self.example.shown_moves.first() else {
            return;
        };
        let place = card_at(self.board, in_strip(self.board), MOVE_CARD);
        frame.place_within(self.art.miniatures().front(*card), place, Turn::None);
        let at = Point::new(place.x - Mm(1.6), place.centre().y - Mm(0.4));
        label(self.art, frame, self.art.words.text("figures.drawn"), at, Align::Right, at.x);
    }

    fn crossed_cells(&self, shown: &ShownMove) -> Vec<Spot> {
        self.source(shown).into_iter().flat_map(|from| from.between(shown.played.to())).collect()
    }

    /// The width of an arrow's line.
    fn weight(&self) -> Mm {
        (self.board.cell * 0.068).max(ARROW_WEIGHT).min(ARROW_WEIGHT * 2.0)
    }

    /// Draws a ring round the card that moves, and dashed rings round its partners or the line that it
    /// completes.
    fn rings(&self, frame: &mut Frame, shown: &ShownMove) {
        let ink = self.art.theme.ink;
        let board = self.board;
        let weight = self.weight() * 0.7;
        let ring = |centre| rounded(card_at(board, centre, MOVE_CARD), board.cell * 0.05);
        frame.stroke(ring(self.start(shown)), Stroke::new(Color::WHITE, weight * 2.0).rounded());
        frame.stroke(ring(self.start(shown)), Stroke::new(ink, weight).rounded());
        let Ok(outcome) = &shown.verdict else { return };
        let partners = outcome.partners.iter().map(|partner| board.square(*partner));
        let line = if outcome.taken.len() > 1 { board.around(outcome.taken.iter().copied()) } else { None };
        let marked =
            partners.chain(line).map(|cells| rounded(cells.grown(board.cell * -0.06), board.cell * 0.1));
        let marked = joined(marked);
        // A white line under the dashes lets them show in the contrast zone.
        frame.stroke(marked.clone(), Stroke::new(Color::WHITE, weight * 1.3));
        frame.stroke(marked, Stroke::new(ink, weight * 0.8).dashed(weight * 1.6, weight));
    }

    fn arrow(&self, frame: &mut Frame, shown: &ShownMove) {
        let from = self.start(shown);
        let to = self.board.centre(shown.played.to());
        let cell = self.board.cell;
        let crossed_cells = self.crossed_cells(shown);
        let is_slanted = (from.x - to.x).abs().min((from.y - to.y).abs()) > Mm::EPSILON;
        // An arrow bows round the cards that it jumps, unless it is a diagonal and must look like one.
        let jumps =
            !is_slanted && crossed_cells.iter().any(|spot| self.example.position.top(*spot).is_some());
        let is_cramped = jumps || (!is_slanted && crossed_cells.is_empty());
        Arrow {
            from,
            to,
            weight: self.weight(),
            clearance: cell * if is_cramped { 0.27 } else { 0.36 },
            bow: if jumps { cell * 0.4 } else { Mm::ZERO },
            is_legal: shown.verdict.is_ok(),
        }
        .draw(frame);
    }

    /// Draws the tick or the cross, in the corner of the target cell that is farthest from the arrow.
    fn verdict(&self, frame: &mut Frame, shown: &ShownMove) {
        let from = self.start(shown);
        let to = self.board.centre(shown.played.to());
        let radius = (self.weight() * 2.3).max(BADGE_RADIUS);
        let reach = self.board.cell * 0.5 - radius * 1.08;
        let right = if from.x.fits(to.x) { reach } else { -reach };
        let down = if to.y.fits(from.y) { -reach } else { reach };
        verdict(frame, to.moved(right, down), radius, shown.verdict.is_ok());
    }
}
