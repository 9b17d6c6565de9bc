//! Avalanche and Raid.

use super::sitting::{Ending, Finish, Player, Sitting};
use crate::diagram::Spot;
use crate::threefold::games::{Move, SetName};

/// A random player's move, or else the one that is worth most.
fn choose(sitting: &mut Sitting, worth: impl Fn(&Sitting, (Spot, Spot)) -> i32) -> Option<Move> {
    if sitting.player == Player::Random {
        return sitting.random_slide();
    }
    sitting.best(sitting.slides(), worth).map(|(from, to)| Move::Slide { from, to })
}

/// Greedy players shift as many cards towards the other side as they can.
pub fn avalanche(mut sitting: Sitting) -> Ending {
    sitting.spread(|_| true, |_| true);
    let worth = |sitting: &Sitting, (from, to): (Spot, Spot)| {
        let side =
            |spot| sitting.set.half(spot).map_or(0, |half| if half == sitting.seat() { -1 } else { 1 });
        (side(to) - side(from)) * sitting.table.pile(from).len() as i32
    };
    while !sitting.nobody_can_move() {
        let played = choose(&mut sitting, worth);
        sitting.take_turn(played);
    }
    for (spot, pile) in sitting.table.piles() {
        if let Some(half) = sitting.set.half(spot) {
            sitting.standings[half].score -= pile.len() as i32;
        }
    }
    sitting.count_up()
}

/// Greedy players bare a plain cell of their own whenever they can.
pub fn into_the_zone(mut sitting: Sitting) -> Ending {
    sitting.spread(|_| true, |_| true);
    let set = sitting.set;
    let counts_for = |seat, spot| set.half(spot) == Some(seat) && !set.cell(spot).contrast;
    let goal = set.board.spots().filter(|spot| counts_for(0, *spot)).count() as i32;
    while !sitting.nobody_can_move() {
        let seat = sitting.seat();
        let played = choose(&mut sitting, |_, (from, _)| counts_for(seat, from).into());
        sitting.take_turn(played);
        // No card moves to an empty cell, so a bare one stays bare.
        if matches!(played, Some(Move::Slide { from, .. }) if counts_for(seat, from)) {
            sitting.standings[seat].score += 1;
            if sitting.standings[seat].score == goal {
                break;
            }
        }
    }
    sitting.count_up()
}

pub fn raid(sitting: Sitting) -> Ending {
    sitting.deal_each(raid_deal)
}

/// Greedy players take the pair with the highest sum.
pub fn raid_deal(sitting: &mut Sitting) -> Finish {
    sitting.fill_zone();
    sitting.fill_plain_cells();
    let value =
        |sitting: &Sitting, spot| sitting.table.top(spot).map_or(0, |card| card.value.number().into());
    while let Some(played) = choose(sitting, |sitting, (from, to)| value(sitting, from) + value(sitting, to))
    {
        let seat = sitting.seat();
        let taken = sitting.take_turn(Some(played));
        sitting.standings[seat].score += taken.iter().map(|card| i32::from(card.value.number())).sum::<i32>();
    }
    Finish::PlayedOut
}

/// The careful player beats the card that the fewest can reach, with the one that has least else to do.
pub fn raid_solitaire(mut sitting: Sitting) -> Ending {
    let set = sitting.set;
    // With only their lowest decks in the zone, the sets of 108 cards come out nearly every time.
    let in_zone: &[u8] = match sitting.name {
        SetName::Small => &[1],
        SetName::Large => &[1, 3],
        SetName::Nine => &[2],
    };
    for contrast in [true, false] {
        sitting.spread(
            |card| in_zone.contains(&card.deck.number()) == contrast,
            |spot| set.cell(spot).contrast == contrast,
        );
    }
    // Cards jump, so a move never opens or closes another, except by taking its cards.
    let mut slides = sitting.slides();
    let place = |spot| set.place(spot).expect("cards lie on the field");
    loop {
        let mut uses = vec![0; set.cards.len()];
        slides.iter().flat_map(|(from, to)| [from, to]).for_each(|spot| uses[place(*spot)] += 1);
        let scarcest = slides.iter().min_by_key(|(from, to)| (uses[place(*to)], uses[place(*from)]));
        let Some(&(from, to)) = scarcest else { break };
        sitting.take_turn(Some(Move::Slide { from, to }));
        slides.retain(|slide| slide.0 != from && slide.1 != to);
    }
    sitting.solved(sitting.table.filled.iter().all(|spot| !set.cell(*spot).contrast))
}
