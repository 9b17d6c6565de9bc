//! Simulated players for Avalanche and Raid, the two games in which cards beat each other.

use super::simulation::{Ending, Finish, Player, Simulation, Slide};
use crate::threefold::games::{Move, SetName};

/// A random player makes any move, and a greedy one the move that is worth most.
fn choose(sim: &mut Simulation, worth: impl Fn(&Simulation, Slide) -> i32) -> Option<Move> {
    if sim.player == Player::Random {
        return sim.random_slide();
    }
    sim.best(sim.slides(), worth).map(Move::from)
}

/// Greedy players shift as many cards towards the other side as they can.
pub fn avalanche(mut sim: Simulation) -> Ending {
    sim.fill_field();
    let worth = |sim: &Simulation, Slide { from, to }| {
        let side = |spot| match sim.set.half(spot) {
            Some(half) if half == sim.seat() => -1,
            Some(_) => 1,
            None => 0,
        };
        (side(to) - side(from)) * sim.tableau.pile(from).len() as i32
    };
    while !sim.nobody_can_move() {
        let played = choose(&mut sim, worth);
        sim.take_turn(played);
    }
    for (spot, pile) in sim.tableau.piles() {
        if let Some(half) = sim.set.half(spot) {
            sim.standings[half].score -= pile.len() as i32;
        }
    }
    sim.end_by_score()
}

/// Greedy players empty a plain cell of their own whenever they can.
pub fn into_the_zone(mut sim: Simulation) -> Ending {
    sim.fill_field();
    let set = sim.set;
    let counts_for = |seat, spot| set.half(spot) == Some(seat) && !set.cell(spot).contrast;
    let goal = set.board.spots().filter(|spot| counts_for(0, *spot)).count() as i32;
    while !sim.nobody_can_move() {
        let seat = sim.seat();
        let played = choose(&mut sim, |_, slide| i32::from(counts_for(seat, slide.from)));
        sim.take_turn(played);
        // No card moves to an empty cell, so an emptied one stays empty.
        if let Some(Move::Slide { from, .. }) = played
            && counts_for(seat, from)
        {
            sim.standings[seat].score += 1;
            if sim.standings[seat].score == goal {
                break;
            }
        }
    }
    sim.end_by_score()
}

pub fn raid(sim: Simulation) -> Ending {
    sim.deal_each(raid_deal)
}

/// Greedy players take the pair with the highest sum.
pub fn raid_deal(sim: &mut Simulation) -> Finish {
    sim.fill_zone();
    sim.fill_plain_cells();
    let sum_of_values = |sim: &Simulation, Slide { from, to }| {
        let cards = [from, to].into_iter().filter_map(|spot| sim.tableau.top(spot));
        cards.map(|card| i32::from(card.value.number())).sum()
    };
    while let Some(played) = choose(sim, sum_of_values) {
        let seat = sim.seat();
        let taken = sim.take_turn(Some(played));
        sim.standings[seat].score += taken.iter().map(|card| i32::from(card.value.number())).sum::<i32>();
    }
    Finish::PlayedOut
}

/// The careful player beats the card that the fewest cards can reach, and uses the card with the fewest other
/// moves to do it.
pub fn raid_solitaire(mut sim: Simulation) -> Ending {
    let set = sim.set;
    // With only their lowest decks in the zone, the solitaire would nearly always be won on the larger sets.
    let in_zone: &[u8] = match sim.set_name {
        SetName::Small => &[1],
        SetName::Large => &[1, 3],
        SetName::Nine => &[2],
    };
    for contrast in [true, false] {
        sim.spread(
            |card| in_zone.contains(&card.deck.number()) == contrast,
            |spot| set.cell(spot).contrast == contrast,
        );
    }
    // Cards jump, so a move never opens or closes another, except by taking its cards.
    let mut slides = sim.slides();
    let index = |spot| set.index_of(spot).expect("cards lie on the field");
    loop {
        let mut moves_at = vec![0; set.cards.len()];
        for slide in &slides {
            moves_at[index(slide.from)] += 1;
            moves_at[index(slide.to)] += 1;
        }
        let scarcest =
            slides.iter().min_by_key(|slide| (moves_at[index(slide.to)], moves_at[index(slide.from)]));
        let Some(&chosen) = scarcest else { break };
        sim.take_turn(Some(chosen.into()));
        slides.retain(|slide| slide.from != chosen.from && slide.to != chosen.to);
    }
    sim.solved(sim.tableau.filled.iter().all(|spot| !set.cell(*spot).contrast))
}
