//! Simulated players for Mosaic and Caravan, the two games in which cards are laid from a stock.

use super::simulation::{Ending, Lay, Player, Simulation};
use crate::diagram::Area;
use crate::threefold::kit::Card;

/// What a move is worth to a greedy player who has this hand.
type Worth = fn(&Simulation, &[Card], Lay) -> i32;

/// Counts the empty cells of a row or a column.
pub fn gaps(sim: &Simulation, line: Area) -> usize {
    line.spots().filter(|spot| sim.tableau.top(*spot).is_none()).count()
}

/// The greedy player takes a line, and avoids leaving one a card short for the next player.
fn mosaic_worth(sim: &Simulation, _: &[Card], lay: Lay) -> i32 {
    let worth = |line: Area| match gaps(sim, line) {
        1 => 2 * (line.columns() * line.rows()) as i32,
        2 => -1,
        _ => 0,
    };
    sim.set.board.lines_through(lay.to).into_iter().map(worth).sum()
}

/// The greedy player leaves the pile within reach of the rest of the hand.
fn caravan_worth(sim: &Simulation, hand: &[Card], lay: Lay) -> i32 {
    let is_near = |card: Card| sim.candidates.identical(card).iter().any(|cell| cell.distance(lay.to) <= 1);
    hand.iter().filter(|card| **card != lay.card && is_near(**card)).count() as i32
}

/// Chooses how to lay one of `cards`, if any can be laid.
fn choose(sim: &mut Simulation, cards: &[Card], hand: &[Card], worth: Worth) -> Option<Lay> {
    let mut lays = sim.lays(cards);
    match sim.player {
        Player::Random => sim.rng.draw(&mut lays),
        _ if lays.len() == 1 => lays.pop(),
        _ => sim.best(lays, |sim, lay| worth(sim, hand, lay)),
    }
}

/// Greedy players lay from the hand when they can; random ones toss a coin between that and drawing.
/// Each card taken scores one, and each in hand loses one.
fn play(mut sim: Simulation, worth: Worth, stops_with_stock: bool) -> Ending {
    let mut stock = sim.start_from_stock();
    let mut hands = vec![Vec::new(); sim.rules.players];
    while !(sim.nobody_can_move() || (stops_with_stock && stock.is_empty())) {
        let seat = sim.seat();
        let hand: &mut Vec<Card> = &mut hands[seat];
        let would_draw = sim.player == Player::Random && !stock.is_empty() && sim.rng.below(2) == 0;
        let mut played = if would_draw { None } else { choose(&mut sim, hand, hand, worth) };
        if played.is_none()
            && let Some(drawn) = stock.pop()
        {
            played = choose(&mut sim, &[drawn], hand, worth);
            if played.is_none() {
                hand.push(drawn);
                sim.keep_drawn_card();
                continue;
            }
        }
        if let Some(lay) = played {
            hand.retain(|held| *held != lay.card);
        }
        let taken = sim.take_turn(played.map(Lay::into));
        sim.standings[seat].score += taken.len() as i32;
    }
    for (standing, hand) in sim.standings.iter_mut().zip(hands) {
        standing.score -= hand.len() as i32;
    }
    sim.end_by_score()
}

pub fn mosaic(sim: Simulation) -> Ending {
    play(sim, mosaic_worth, false)
}

pub fn mosaic_with_sudden_end(sim: Simulation) -> Ending {
    play(sim, mosaic_worth, true)
}

pub fn caravan(sim: Simulation) -> Ending {
    play(sim, caravan_worth, false)
}
