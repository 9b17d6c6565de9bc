//! Simulated players for Homecoming and its variants, in which each card makes for a cell of its own suit and
//! value.

use super::simulation::{Ending, Finish, IDLE_ROUNDS, Player, Simulation};
use crate::diagram::Spot;
use crate::threefold::games::Move;
use crate::threefold::kit::Card;

/// A card on the field, and one of its homes that no card has come home to yet.
struct Goal {
    card: Card,
    from: Spot,
    home: Spot,
}

fn goals(sim: &Simulation, movable: &[Spot]) -> Vec<Goal> {
    let is_home = |card, spot| sim.rules.is_home(sim.set, card, spot);
    let mut goals = Vec::new();
    for &from in movable {
        let card = sim.tableau.top(from).expect("a movable cell holds a card");
        for &home in sim.candidates.identical(card) {
            let is_taken = sim.tableau.top(home).is_some_and(|other| is_home(other, home));
            if is_home(card, home) && !is_taken {
                goals.push(Goal { card, from, home });
            }
        }
    }
    goals
}

/// A move to a cell from which the card has a clear way home.
fn line_up(sim: &Simulation, &Goal { card, from, home }: &Goal) -> Option<Move> {
    let is_good = |to: Spot| {
        sim.tableau.pile(to).is_empty()
            && sim.allows(Move::Slide { from, to })
            && sim.tableau.check_way(sim.rules, card, to, home).is_ok()
    };
    sim.candidates.targets(home).iter().find(|to| is_good(**to)).map(|&to| Move::Slide { from, to })
}

/// The greedy player brings a card home, or else lines one up. Failing both, it draws back a card that has
/// no home left, or moves one that has.
fn greedy_move(sim: &mut Simulation) -> Option<Move> {
    let movable = sim.rng.shuffled(sim.movable());
    let goals = goals(sim, &movable);
    let mut moves_home = goals.iter().map(|goal| Move::Slide { from: goal.from, to: goal.home });
    if let Some(played) = moves_home.find(|played| sim.allows(*played)) {
        return Some(played);
    }
    if let Some(played) = goals.iter().find_map(|goal| line_up(sim, goal)) {
        return Some(played);
    }
    let (with_home, homeless) = movable.iter().partition(|from| goals.iter().any(|goal| goal.from == **from));
    sim.any_slide(homeless, |sim, from, to| sim.set.suit_line(to) < sim.set.suit_line(from))
        .or_else(|| sim.any_slide(with_home, |_, _, _| true))
        .or_else(|| sim.random_slide())
}

/// Each card that comes home scores one. The idle rounds are counted from the last such card.
fn play_deal(sim: &mut Simulation) -> Finish {
    let rules = sim.rules;
    let set = sim.set;
    let cards_each = sim.tableau.filled.len() / rules.players;
    let mut arrivals = vec![0; rules.players];
    let mut last_arrival = None;
    while last_arrival.is_none_or(|turn| sim.tableau.turn - turn < IDLE_ROUNDS * rules.players) {
        let seat = sim.seat();
        let played = if sim.player == Player::Random { sim.random_slide() } else { greedy_move(sim) };
        let arrives = match played {
            Some(Move::Slide { from, to }) => {
                sim.tableau.top(from).is_some_and(|card| rules.is_home(set, card, to))
            }
            _ => false,
        };
        sim.take_turn(played);
        if arrives {
            last_arrival = Some(sim.tableau.turn);
            arrivals[seat] += 1;
            sim.standings[seat].score += 1;
            if sim.first_wins_ties() {
                sim.standings[seat].tie_break = -(sim.turns as i32);
            }
            let is_full = !rules.arrivals_leave && arrivals.iter().sum::<usize>() == set.zone_cells();
            if is_full || arrivals[seat] == cards_each {
                return Finish::PlayedOut;
            }
        }
    }
    Finish::Stalled
}

pub fn homecoming(mut sim: Simulation) -> Ending {
    while !sim.tableau.any_card_can_enter(sim.rules) {
        sim.clear();
        if sim.rules.players == 2 { sim.fill_chequers() } else { sim.fill_near_zone() }
    }
    let finish = play_deal(&mut sim);
    Ending { finish, ..sim.end_by_score() }
}

pub fn leaving_home(sim: Simulation) -> Ending {
    sim.deal_each(|sim| {
        sim.fill_zone();
        play_deal(sim)
    })
}

pub fn leaving_home_by_groups(sim: Simulation) -> Ending {
    sim.deal_each(|sim| {
        sim.fill_zone_by_groups();
        play_deal(sim)
    })
}
