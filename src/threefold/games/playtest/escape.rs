//! Neighbours.

use super::sitting::{Ending, Finish, IDLE_ROUNDS, Player, Sitting};
use crate::diagram::Spot;
use crate::threefold::games::rules::combines;
use crate::threefold::games::{Move, SetName};

/// Deals until somebody has a move.
pub fn deal(sitting: &mut Sitting) {
    loop {
        sitting.clear();
        sitting.fill_zone();
        let has_move = (0..sitting.rules.players).any(|seat| {
            sitting.table.turn = seat;
            sitting.random_slide().is_some()
        });
        sitting.table.turn = 0;
        if has_move {
            return;
        }
    }
}

/// The cells in the zone whose cards the player may move.
fn inside(sitting: &Sitting) -> Vec<Spot> {
    sitting.movers().into_iter().filter(|spot| sitting.set.cell(*spot).contrast).collect()
}

fn way_out(sitting: &mut Sitting) -> Option<Move> {
    sitting.any_slide(inside(sitting), |sitting, _, to| !sitting.set.cell(to).contrast)
}

/// How many more cards a move leaves outside the zone.
fn gain(sitting: &Sitting, from: Spot, to: Spot) -> i32 {
    i32::from(sitting.set.cell(from).contrast) - i32::from(sitting.set.cell(to).contrast)
}

/// Brings a card out if it can, and takes one back in only if it must.
fn greedy_move(sitting: &mut Sitting) -> Option<Move> {
    way_out(sitting)
        .or_else(|| sitting.any_slide(sitting.movers(), |sitting, from, to| gain(sitting, from, to) == 0))
        .or_else(|| sitting.random_slide())
}

pub fn neighbours(mut sitting: Sitting) -> Ending {
    deal(&mut sitting);
    let cards_each = sitting.table.filled.len() as i32 / 3;
    let mut last_crossing = 0;
    while !sitting.nobody_can_move() {
        if sitting.table.turn - last_crossing >= IDLE_ROUNDS * sitting.rules.players {
            return Ending { finish: Finish::Stalled, ..sitting.count_up() };
        }
        let seat = sitting.seat();
        let played =
            if sitting.player == Player::Random { sitting.random_slide() } else { greedy_move(&mut sitting) };
        sitting.take_turn(played);
        if let Some(Move::Slide { from, to }) = played
            && gain(&sitting, from, to) != 0
        {
            last_crossing = sitting.table.turn;
            sitting.standings[seat].score += gain(&sitting, from, to);
            if sitting.standings[seat].score == cards_each {
                return sitting.won_by(Some(seat));
            }
        }
    }
    sitting.won_by(None)
}

/// Whether a card can come out once the one on `from` has moved to `to`. None could before.
fn opens_way_out(sitting: &mut Sitting, inside: &[Spot], from: Spot, to: Spot) -> bool {
    let moved = sitting.table.lift(from);
    sitting.table.put(&moved, to);
    let is_way_out = |from, to| !sitting.set.cell(to).contrast && sitting.allows(Move::Slide { from, to });
    let opens = inside.iter().map(|spot| if *spot == from { to } else { *spot }).any(|start| {
        let is_partner = sitting.table.top(start).is_some_and(|card| combines(card, moved[0]));
        let is_in_line = start.step_towards(from).is_some();
        let may_be_new = |exit: Spot| start == to || is_in_line || exit.distance(to) == 1;
        (is_partner || is_in_line)
            && sitting.reach.targets(start).iter().any(|exit| may_be_new(*exit) && is_way_out(start, *exit))
    });
    sitting.table.lift(to);
    sitting.table.put(&moved, from);
    opens
}

/// A move after which a card can come out.
fn opening_move(sitting: &mut Sitting) -> Option<Move> {
    let mut slides = sitting.slides();
    let inside = inside(sitting);
    slides.retain(|(from, to)| gain(sitting, *from, *to) == 0);
    while let Some((from, to)) = sitting.dice.draw(&mut slides) {
        if opens_way_out(sitting, &inside, from, to) {
            return Some(Move::Slide { from, to });
        }
    }
    None
}

/// The careful player brings a card out, or else looks one move ahead for a way to.
pub fn solitaire(mut sitting: Sitting) -> Ending {
    deal(&mut sitting);
    let patience = if sitting.name == SetName::Small { IDLE_ROUNDS } else { 2 * IDLE_ROUNDS };
    let mut idle_moves = 0;
    while !inside(&sitting).is_empty() {
        let out = way_out(&mut sitting);
        idle_moves = if out.is_some() { 0 } else { idle_moves + 1 };
        let played = out.or_else(|| opening_move(&mut sitting)).or_else(|| greedy_move(&mut sitting));
        if played.is_none() || idle_moves == patience {
            return sitting.solved(false);
        }
        sitting.take_turn(played);
    }
    sitting.solved(true)
}
