//! Mosaic and Caravan, for two or more.

use super::sitting::{Ending, Player, Sitting};
use crate::diagram::{Area, Spot};
use crate::threefold::games::Move;
use crate::threefold::kit::Card;

/// What laying a card on a cell is worth to a greedy player with this hand.
type Worth = fn(&Sitting, &[Card], Card, Spot) -> i32;

/// The empty cells of a line.
pub fn gaps(sitting: &Sitting, line: Area) -> usize {
    line.spots().filter(|spot| sitting.table.top(*spot).is_none()).count()
}

/// Take a line, and leave none one card short for the next player.
fn mosaic_worth(sitting: &Sitting, _: &[Card], _: Card, to: Spot) -> i32 {
    let worth = |line: Area| match gaps(sitting, line) {
        1 => 2 * (line.columns() * line.rows()) as i32,
        2 => -1,
        _ => 0,
    };
    sitting.set.board.lines_through(to).into_iter().map(worth).sum()
}

/// Leave the pile within reach of the rest of the hand.
fn caravan_worth(sitting: &Sitting, hand: &[Card], laid: Card, to: Spot) -> i32 {
    let is_near = |card: Card| sitting.reach.identical(card).iter().any(|cell| cell.distance(to) <= 1);
    hand.iter().filter(|card| **card != laid && is_near(**card)).count() as i32
}

fn choose(sitting: &mut Sitting, cards: &[Card], hand: &[Card], worth: Worth) -> Option<Move> {
    let mut lays: Vec<_> = cards.iter().flat_map(|card| sitting.lays(*card).map(|to| (*card, to))).collect();
    let chosen = match sitting.player {
        Player::Random => sitting.dice.draw(&mut lays),
        _ if lays.len() == 1 => lays.pop(),
        _ => sitting.best(lays, |sitting, (card, to)| worth(sitting, hand, card, to)),
    };
    chosen.map(|(card, to)| Move::Lay { card, to })
}

/// Greedy players lay from the hand when they can; random ones toss a coin between that and drawing.
/// Each card taken scores one, and each in hand loses one.
fn play(mut sitting: Sitting, worth: Worth, stops_with_stock: bool) -> Ending {
    let mut stock = sitting.start_from_stock();
    let mut hands = vec![Vec::new(); sitting.rules.players];
    while !(sitting.nobody_can_move() || stops_with_stock && stock.is_empty()) {
        let seat = sitting.seat();
        let hand: &mut Vec<Card> = &mut hands[seat];
        let would_draw = sitting.player == Player::Random && !stock.is_empty() && sitting.dice.below(2) == 0;
        let mut played = if would_draw { None } else { choose(&mut sitting, hand, hand, worth) };
        if played.is_none()
            && let Some(drawn) = stock.pop()
        {
            played = choose(&mut sitting, &[drawn], hand, worth);
            if played.is_none() {
                hand.push(drawn);
                sitting.keep_drawn_card();
                continue;
            }
        }
        hand.retain(|held| !matches!(played, Some(Move::Lay { card, .. }) if card == *held));
        sitting.standings[seat].score += sitting.take_turn(played).len() as i32;
    }
    for (standing, hand) in sitting.standings.iter_mut().zip(hands) {
        standing.score -= hand.len() as i32;
    }
    sitting.count_up()
}

pub fn mosaic(sitting: Sitting) -> Ending {
    play(sitting, mosaic_worth, false)
}

pub fn short_mosaic(sitting: Sitting) -> Ending {
    play(sitting, mosaic_worth, true)
}

pub fn caravan(sitting: Sitting) -> Ending {
    play(sitting, caravan_worth, false)
}
