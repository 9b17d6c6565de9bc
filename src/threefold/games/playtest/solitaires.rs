//! A careful player for the solitaires of Mosaic and Caravan. It knows which cards are left, but never their
//! order.

use std::cmp::Reverse;

use super::laying::gaps;
use super::simulation::{Ending, Lay, Simulation};
use crate::diagram::Spot;
use crate::threefold::games::{Move, SetName};
use crate::threefold::kit::Card;

/// Whether a move would complete a row. The player avoids that, since the columns cannot all be finished
/// once a row has been taken.
fn completes_row(sim: &Simulation, lay: Lay) -> bool {
    let [row, _] = sim.set.board.lines_through(lay.to);
    gaps(sim, row) == 1
}

/// The best way to lay one of `cards` in Mosaic: one that completes no row, in the fullest column.
fn best_lay(sim: &mut Simulation, cards: &[Card]) -> Option<Lay> {
    sim.best(sim.lays(cards), |sim, lay| {
        let [_, column] = sim.set.board.lines_through(lay.to);
        (!completes_row(sim, lay), Reverse(gaps(sim, column)))
    })
}

/// The hand may hold as many cards as the zone has cells. The careful player draws while it has room,
/// since a full hand gives the most choice.
pub fn mosaic(mut sim: Simulation) -> Ending {
    let mut stock = sim.start_from_stock();
    let mut hand = Vec::new();
    let most_in_hand = sim.set.zone_cells();
    while hand.len() <= most_in_hand {
        let has_room = hand.len() < most_in_hand && !stock.is_empty();
        let mut chosen = if has_room { None } else { best_lay(&mut sim, &hand) };
        if chosen.is_none_or(|lay| completes_row(&sim, lay))
            && let Some(drawn) = stock.pop()
        {
            chosen = best_lay(&mut sim, &[drawn]);
            if chosen.is_none() {
                hand.push(drawn);
                sim.keep_drawn_card();
                continue;
            }
        }
        let Some(lay) = chosen else { break };
        hand.retain(|held| *held != lay.card);
        sim.take_turn(Some(lay.into()));
    }
    sim.solved(hand.is_empty() && sim.tableau.filled.is_empty())
}

/// Whether Caravan's pile, now on the value with index `at`, can still collect the cards that are `left` of
/// each value. It cannot skip a value, so it must go out to the lowest or the highest and back to the other,
/// and it uses up a card of each value every time that it passes.
fn can_finish(left: &[usize], at: usize) -> bool {
    let Some(low) = left.iter().position(|count| *count > 0) else { return true };
    let high = left.iter().rposition(|count| *count > 0).unwrap_or(low);
    let has_way = |turn: usize, end: usize| {
        let on_way_out = |value: usize| at.min(turn) < value && value < at.max(turn);
        let on_way_back = |value: usize| (turn.min(end)..=turn.max(end)).contains(&value);
        let passes = |value: usize| usize::from(on_way_out(value)) + usize::from(on_way_back(value));
        (0..left.len()).all(|value| left[value] >= passes(value))
    };
    has_way(low, high) || has_way(high, low)
}

/// Where the careful player lays a card in Caravan. It passes the card over if laying it would strand others.
/// It also does so at the field's edge, where one suit is out of reach, if another card would do better.
fn caravan_cell(sim: &Simulation, card: Card, left: &[Card]) -> Option<Spot> {
    let set = sim.set;
    let is_edge = |to: Spot| [0, set.suit_line(set.board.last)].contains(&set.suit_line(to));
    let strands_none = |laid: Card| {
        let mut counts = vec![0; set.field.values];
        for card in left {
            counts[card.value.index()] += 1;
        }
        counts[laid.value.index()] -= 1;
        can_finish(&counts, laid.value.index())
    };
    let is_better = |other: &Card| sim.cells_for(*other).any(|to| !is_edge(to)) && strands_none(*other);
    let to = sim.cells_for(card).next()?;
    let passes_over = !strands_none(card) || (is_edge(to) && left.iter().any(is_better));
    if passes_over { None } else { Some(to) }
}

pub fn caravan(mut sim: Simulation) -> Ending {
    let mut stock = sim.start_from_stock();
    // The cards left are sorted, so that they tell the player nothing of the stock's order.
    let mut left = stock.clone();
    left.sort();
    let times_through = if sim.set_name == SetName::Nine { 7 } else { 4 };
    for _ in 0..times_through {
        let mut discards = Vec::new();
        while let Some(turned) = stock.pop() {
            discards.push(turned);
            while let Some(&card) = discards.last()
                && let Some(to) = caravan_cell(&sim, card, &left)
            {
                sim.take_turn(Some(Move::Lay { card, to }));
                left.retain(|other| *other != card);
                discards.pop();
            }
        }
        stock = discards.into_iter().rev().collect();
    }
    sim.solved(stock.is_empty())
}
