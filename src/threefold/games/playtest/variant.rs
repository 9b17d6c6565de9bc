//! Lists every way to play that the booklet offers: each game, variant and solitaire, for each number of
//! players.

use std::ops::RangeInclusive;

use super::candidates::Candidates;
use super::simulation::{Ending, Player, Simulation};
use super::{beating, homecoming, laying, neighbours, solitaires};
use crate::threefold::games::rules::Rules;
use crate::threefold::games::{Game, SetName};
use crate::threefold::kit::Rng;

/// Deals, and plays to the end.
type Play = fn(Simulation) -> Ending;

#[derive(Clone, Copy)]
pub struct Variant {
    pub set: SetName,
    pub name: &'static str,
    pub rules: Rules,
    pub play: Play,
}

impl Variant {
    pub fn all(set: SetName) -> Vec<Self> {
        let [avalanche, raid, homecoming, neighbours, mosaic, caravan] = Game::ALL.map(Rules::from);
        let leaving = Rules { homes_in_zone: false, ..homecoming };
        let mut all = Vec::new();
        let mut add = |name, rules, player_counts: RangeInclusive<usize>, play: Play| {
            for players in player_counts {
                all.push(Self { set, name, rules: Rules { players, ..rules }, play });
            }
        };
        add("Avalanche", avalanche, 2..=2, beating::avalanche);
        add("Avalanche, into the zone", avalanche, 2..=2, beating::into_the_zone);
        add("Raid", raid, 2..=4, beating::raid);
        add("Raid, solitaire", Rules { zeros_count: true, ..raid }, 1..=1, beating::raid_solitaire);
        add("Homecoming", homecoming, 2..=3, homecoming::homecoming);
        add("Homecoming, race", Rules { arrivals_leave: true, ..homecoming }, 2..=2, homecoming::homecoming);
        add("Leaving home", leaving, 3..=3, homecoming::leaving_home);
        // This variant starts from figure 3, which only the small set has.
        if set == SetName::Small {
            add("Leaving home, by groups", leaving, 3..=3, homecoming::leaving_home_by_groups);
        }
        add("Neighbours", neighbours, 3..=3, neighbours::neighbours);
        add("Neighbours, solitaire", neighbours, 1..=1, neighbours::solitaire);
        add("Mosaic", mosaic, 2..=4, laying::mosaic);
        add("Mosaic, sudden end", mosaic, 2..=4, laying::mosaic_with_sudden_end);
        add("Mosaic, solitaire", mosaic, 1..=1, solitaires::mosaic);
        add("Caravan", caravan, 2..=4, laying::caravan);
        add("Caravan, solitaire", caravan, 1..=1, solitaires::caravan);
        all
    }

    /// The kinds of player that it is tried with. All the seats of a game have the same kind.
    pub fn players(self) -> &'static [Player] {
        if self.rules.players == 1 { &[Player::Careful] } else { &[Player::Random, Player::Greedy] }
    }

    /// Plays one game after another, without end. The seed of each is its number.
    pub fn games(self, player: Player) -> impl Iterator<Item = Ending> {
        let candidates = Candidates::new(self.set.set(), self.rules.game);
        (0..).map(move |seed| {
            let sim = Simulation::new(self.set, &candidates, self.rules, player, Rng::new(seed));
            (self.play)(sim)
        })
    }
}
