//! Simulated players for Neighbours, in which cards leave the contrast zone by forming combinations.

use super::simulation::{Ending, Finish, IDLE_ROUNDS, Player, Simulation, Slide};
use crate::diagram::Spot;
use crate::threefold::games::rules::combines;
use crate::threefold::games::{Move, SetName};
use crate::threefold::kit::Card;

/// Deals until somebody has a move.
pub fn deal(sim: &mut Simulation) {
    loop {
        sim.clear();
        sim.fill_zone();
        for seat in 0..sim.rules.players {
            sim.tableau.turn = seat;
            if sim.random_slide().is_some() {
                sim.tableau.turn = 0;
                return;
            }
        }
    }
}

/// The cells in the zone whose cards the player may move.
fn in_zone(sim: &Simulation) -> Vec<Spot> {
    sim.movable().into_iter().filter(|spot| sim.set.cell(*spot).contrast).collect()
}

/// A random move that brings a card out of the zone.
fn way_out(sim: &mut Simulation) -> Option<Move> {
    sim.any_slide(in_zone(sim), |sim, _, to| !sim.set.cell(to).contrast)
}

/// This is 1 if a move leaves the zone, -1 if it enters it, and otherwise 0.
fn gain(sim: &Simulation, from: Spot, to: Spot) -> i32 {
    i32::from(sim.set.cell(from).contrast) - i32::from(sim.set.cell(to).contrast)
}

/// Brings a card out if it can, and takes one back in only if it must.
fn greedy_move(sim: &mut Simulation) -> Option<Move> {
    way_out(sim)
        .or_else(|| sim.any_slide(sim.movable(), |sim, from, to| gain(sim, from, to) == 0))
        .or_else(|| sim.random_slide())
}

pub fn neighbours(mut sim: Simulation) -> Ending {
    deal(&mut sim);
    let cards_each = sim.tableau.filled.len() as i32 / 3;
    let mut last_crossing = 0;
    while !sim.nobody_can_move() {
        if sim.tableau.turn - last_crossing >= IDLE_ROUNDS * sim.rules.players {
            return Ending { finish: Finish::Stalled, ..sim.end_by_score() };
        }
        let seat = sim.seat();
        let played = if sim.player == Player::Random { sim.random_slide() } else { greedy_move(&mut sim) };
        sim.take_turn(played);
        if let Some(Move::Slide { from, to }) = played
            && gain(&sim, from, to) != 0
        {
            last_crossing = sim.tableau.turn;
            sim.standings[seat].score += gain(&sim, from, to);
            if sim.standings[seat].score == cards_each {
                return sim.won_by(Some(seat));
            }
        }
    }
    sim.won_by(None)
}

/// Whether a card could leave the zone after this move. It assumes that none can now.
fn opens_way_out(sim: &mut Simulation, in_zone: &[Spot], slide: Slide) -> bool {
    let moved = sim.tableau.lift(slide.from);
    sim.tableau.put(&moved, slide.to);
    let mut starts = in_zone.iter().map(|spot| if *spot == slide.from { slide.to } else { *spot });
    let opens = starts.any(|start| has_new_way_out(sim, start, slide, moved[0]));
    sim.tableau.lift(slide.to);
    sim.tableau.put(&moved, slide.from);
    opens
}

/// Whether the card on `start` can leave the zone, now that `moved` has made `slide`. To save time, it tries
/// only the exits that the slide can have opened, by clearing a line or by bringing a partner.
fn has_new_way_out(sim: &Simulation, start: Spot, slide: Slide, moved: Card) -> bool {
    let is_partner = sim.tableau.top(start).is_some_and(|card| combines(card, moved));
    let is_in_line = start.step_towards(slide.from).is_some();
    if !is_partner && !is_in_line {
        return false;
    }
    sim.candidates.targets(start).iter().any(|&exit| {
        let may_be_new = start == slide.to || is_in_line || exit.distance(slide.to) == 1;
        may_be_new && !sim.set.cell(exit).contrast && sim.allows(Move::Slide { from: start, to: exit })
    })
}

/// A random move after which a card can leave the zone.
fn opening_move(sim: &mut Simulation) -> Option<Move> {
    let mut slides = sim.slides();
    let in_zone = in_zone(sim);
    slides.retain(|slide| gain(sim, slide.from, slide.to) == 0);
    while let Some(slide) = sim.rng.draw(&mut slides) {
        if opens_way_out(sim, &in_zone, slide) {
            return Some(slide.into());
        }
    }
    None
}

/// The careful player brings a card out, or else looks one move ahead for a way to.
pub fn solitaire(mut sim: Simulation) -> Ending {
    deal(&mut sim);
    let most_idle_moves = if sim.set_name == SetName::Small { IDLE_ROUNDS } else { 2 * IDLE_ROUNDS };
    let mut idle_moves = 0;
    while !in_zone(&sim).is_empty() {
        let out = way_out(&mut sim);
        idle_moves = if out.is_some() { 0 } else { idle_moves + 1 };
        let played = out.or_else(|| opening_move(&mut sim)).or_else(|| greedy_move(&mut sim));
        if played.is_none() || idle_moves == most_idle_moves {
            return sim.solved(false);
        }
        sim.take_turn(played);
    }
    sim.solved(true)
}
