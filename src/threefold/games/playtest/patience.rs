//! The solitaires that have a stock. The player knows which cards are left, but never their order.

use std::cmp::Reverse;

use super::laying::gaps;
use super::sitting::{Ending, Sitting};
use crate::diagram::Spot;
use crate::threefold::games::{Move, SetName};
use crate::threefold::kit::Card;

/// Fill columns, the fullest first, and never a row: once a row is taken, the columns cannot all be finished.
fn mosaic_worth(sitting: &Sitting, (_, to): (Card, Spot)) -> (bool, Reverse<usize>) {
    let [row, column] = sitting.set.board.lines_through(to).map(|line| gaps(sitting, line));
    (row > 1, Reverse(column))
}

fn best_lay(sitting: &mut Sitting, cards: &[Card]) -> Option<(Card, Spot)> {
    let lays = cards.iter().flat_map(|card| sitting.lays(*card).map(|to| (*card, to))).collect();
    sitting.best(lays, mosaic_worth)
}

/// The hand may hold as many cards as the zone has cells. The careful player draws while it has room,
/// since a full hand gives the most choice.
pub fn mosaic(mut sitting: Sitting) -> Ending {
    let mut stock = sitting.start_from_stock();
    let mut hand = Vec::new();
    let most_in_hand = sitting.set.zone_cells();
    while hand.len() <= most_in_hand {
        let has_room = hand.len() < most_in_hand && !stock.is_empty();
        let mut chosen = if has_room { None } else { best_lay(&mut sitting, &hand) };
        if chosen.is_none_or(|lay| !mosaic_worth(&sitting, lay).0)
            && let Some(drawn) = stock.pop()
        {
            chosen = best_lay(&mut sitting, &[drawn]);
            if chosen.is_none() {
                hand.push(drawn);
                sitting.keep_drawn_card();
                continue;
            }
        }
        let Some((card, to)) = chosen else { break };
        hand.retain(|held| *held != card);
        sitting.take_turn(Some(Move::Lay { card, to }));
    }
    sitting.solved(hand.is_empty() && sitting.table.filled.is_empty())
}

/// Whether a pile on this value can still visit all the cards that are left of each value: out to one
/// end, and from there to the other.
fn can_finish(left: &[usize], at: usize) -> bool {
    let (Some(low), Some(high)) = (left.iter().position(|n| *n > 0), left.iter().rposition(|n| *n > 0))
    else {
        return true;
    };
    let has_way = |turn: usize, end: usize| {
        let on_way_out = |value: usize| at.min(turn) < value && value < at.max(turn);
        let on_way_back = |value: usize| (turn.min(end)..=turn.max(end)).contains(&value);
        (0..left.len())
            .all(|value| left[value] >= usize::from(on_way_out(value)) + usize::from(on_way_back(value)))
    };
    has_way(low, high) || has_way(high, low)
}

/// Where the careful player lays a card: nowhere if that strands others, and at the field's edge, where
/// one suit is out of reach, only if none of the cards that are left would do better.
fn caravan_cell(sitting: &Sitting, card: Card, left: &[Card]) -> Option<Spot> {
    let set = sitting.set;
    let is_edge = |to: Spot| [0, set.lines(set.board.last).0].contains(&set.lines(to).0);
    let strands_none = |laid: Card| {
        let mut counts = vec![0; set.field.values];
        for card in left {
            counts[card.value.index()] += 1;
        }
        counts[laid.value.index()] -= 1;
        can_finish(&counts, laid.value.index())
    };
    let is_better = |other: &Card| sitting.lays(*other).any(|to| !is_edge(to)) && strands_none(*other);
    sitting.lays(card).next().filter(|to| strands_none(card) && !(is_edge(*to) && left.iter().any(is_better)))
}

pub fn caravan(mut sitting: Sitting) -> Ending {
    let mut stock = sitting.start_from_stock();
    // Sorted, so that it tells the player nothing of the stock's order.
    let mut left = stock.clone();
    left.sort();
    let times_through = if sitting.name == SetName::Nine { 7 } else { 4 };
    for _ in 0..times_through {
        let mut discards = Vec::new();
        while let Some(turned) = stock.pop() {
            discards.push(turned);
            while let Some(&card) = discards.last()
                && let Some(to) = caravan_cell(&sitting, card, &left)
            {
                sitting.take_turn(Some(Move::Lay { card, to }));
                left.retain(|other| *other != card);
                discards.pop();
            }
        }
        stock = discards.into_iter().rev().collect();
    }
    sitting.solved(stock.is_empty())
}
