//! Homecoming and its variants.

use super::sitting::{Ending, Finish, IDLE_ROUNDS, Player, Sitting};
use crate::diagram::Spot;
use crate::threefold::games::Move;
use crate::threefold::kit::Card;

/// A card, its cell, and a home of its that no card has come to yet.
type Way = (Card, Spot, Spot);

fn ways(sitting: &Sitting, movers: &[Spot]) -> Vec<Way> {
    let is_home = |card, spot| sitting.rules.is_home(sitting.set, card, spot);
    let mut ways = Vec::new();
    for &from in movers {
        let card = sitting.table.top(from).expect("a mover is a card");
        for &home in sitting.reach.identical(card) {
            if is_home(card, home) && !sitting.table.top(home).is_some_and(|other| is_home(other, home)) {
                ways.push((card, from, home));
            }
        }
    }
    ways
}

/// Goes to a cell that has a clear way home.
fn line_up(sitting: &Sitting, &(card, from, home): &Way) -> Option<Move> {
    let is_good = |to: Spot| {
        sitting.table.pile(to).is_empty()
            && sitting.allows(Move::Slide { from, to })
            && sitting.table.check_way(sitting.rules, card, to, home).is_ok()
    };
    sitting.reach.targets(home).iter().find(|to| is_good(**to)).map(|&to| Move::Slide { from, to })
}

/// Goes home; or lines a card up; or draws back one that has lost its home; or moves one that has not.
fn greedy_move(sitting: &mut Sitting) -> Option<Move> {
    let movers = sitting.dice.shuffled(sitting.movers());
    let ways = ways(sitting, &movers);
    let mut homeward = ways.iter().map(|&(_, from, to)| Move::Slide { from, to });
    let headway = homeward.find(|played| sitting.allows(*played));
    headway.or_else(|| ways.iter().find_map(|way| line_up(sitting, way))).or_else(|| {
        let (hopeful, homeless) = movers.iter().partition(|from| ways.iter().any(|way| way.1 == **from));
        sitting
            .any_slide(homeless, |sitting, from, to| sitting.set.lines(to).0 < sitting.set.lines(from).0)
            .or_else(|| sitting.any_slide(hopeful, |_, _, _| true))
            .or_else(|| sitting.random_slide())
    })
}

/// Each card that comes home scores one. The idle rounds count from the last that did.
fn play_deal(sitting: &mut Sitting) -> Finish {
    let rules = sitting.rules;
    let set = sitting.set;
    let cards_each = sitting.table.filled.len() / rules.players;
    let mut arrivals = vec![0; rules.players];
    let mut last_arrival = None;
    while last_arrival.is_none_or(|turn| sitting.table.turn - turn < IDLE_ROUNDS * rules.players) {
        let seat = sitting.seat();
        let played =
            if sitting.player == Player::Random { sitting.random_slide() } else { greedy_move(sitting) };
        let arrives = matches!(played, Some(Move::Slide { from, to })
            if sitting.table.top(from).is_some_and(|card| rules.is_home(set, card, to)));
        sitting.take_turn(played);
        if arrives {
            last_arrival = Some(sitting.table.turn);
            arrivals[seat] += 1;
            sitting.standings[seat].score += 1;
            if sitting.first_wins_ties() {
                sitting.standings[seat].tie_break = -(sitting.turns as i32);
            }
            let is_full = !rules.arrivals_leave && arrivals.iter().sum::<usize>() == set.zone_cells();
            if is_full || arrivals[seat] == cards_each {
                return Finish::PlayedOut;
            }
        }
    }
    Finish::Stalled
}

pub fn homecoming(mut sitting: Sitting) -> Ending {
    while !sitting.table.any_card_can_enter(sitting.rules) {
        sitting.clear();
        if sitting.rules.players == 2 { sitting.fill_chequers() } else { sitting.fill_near_zone() }
    }
    let finish = play_deal(&mut sitting);
    Ending { finish, ..sitting.count_up() }
}

pub fn leaving_home(sitting: Sitting) -> Ending {
    sitting.deal_each(|sitting| {
        sitting.fill_zone();
        play_deal(sitting)
    })
}

pub fn leaving_home_by_groups(sitting: Sitting) -> Ending {
    sitting.deal_each(|sitting| {
        sitting.fill_zone_by_groups();
        play_deal(sitting)
    })
}
