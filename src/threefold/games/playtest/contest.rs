//! Each way to play that the booklet offers.

use super::reach::Reach;
use super::sitting::{Ending, Player, Sitting};
use super::{beating, escape, homing, laying, patience};
use crate::threefold::games::rules::Rules;
use crate::threefold::games::{Game, SetName};
use crate::threefold::kit::Dice;

/// It starts from figure 3, which is of the small set.
const BY_GROUPS: &str = "Leaving home, by groups";

/// Deals, and plays to the end.
type Play = fn(Sitting) -> Ending;

#[derive(Clone, Copy)]
pub struct Contest {
    pub set: SetName,
    pub name: &'static str,
    pub rules: Rules,
    pub play: Play,
}

impl Contest {
    pub fn all(set: SetName) -> Vec<Self> {
        let [halves, raid, homing, escape, lines, pile] = Game::ALL.map(Rules::from);
        let leaving = Rules { homes_in_zone: false, ..homing };
        let mut ways: Vec<(_, _, _, Play)> = vec![
            ("Avalanche", halves, 2..=2, beating::avalanche),
            ("Avalanche, into the zone", halves, 2..=2, beating::into_the_zone),
            ("Raid", raid, 2..=4, beating::raid),
            ("Raid, solitaire", Rules { zeros_count: true, ..raid }, 1..=1, beating::raid_solitaire),
            ("Homecoming", homing, 2..=3, homing::homecoming),
            ("Homecoming, race", Rules { arrivals_leave: true, ..homing }, 2..=2, homing::homecoming),
            ("Leaving home", leaving, 3..=3, homing::leaving_home),
            (BY_GROUPS, leaving, 3..=3, homing::leaving_home_by_groups),
            ("Neighbours", escape, 3..=3, escape::neighbours),
            ("Neighbours, solitaire", escape, 1..=1, escape::solitaire),
            ("Mosaic", lines, 2..=4, laying::mosaic),
            ("Mosaic, short game", lines, 2..=4, laying::short_mosaic),
            ("Mosaic, solitaire", lines, 1..=1, patience::mosaic),
            ("Caravan", pile, 2..=4, laying::caravan),
            ("Caravan, solitaire", pile, 1..=1, patience::caravan),
        ];
        ways.retain(|(name, ..)| set == SetName::Small || *name != BY_GROUPS);
        let at_each_count = ways.into_iter().flat_map(|(name, rules, counts, play)| {
            counts.map(move |players| Self { set, name, rules: Rules { players, ..rules }, play })
        });
        at_each_count.collect()
    }

    /// The kinds of player that it is tried with. All the seats of a game have the same kind.
    pub fn players(self) -> &'static [Player] {
        if self.rules.players == 1 { &[Player::Careful] } else { &[Player::Random, Player::Greedy] }
    }

    /// Game after game, without end. Each one's seed is its number.
    pub fn games(self, player: Player) -> impl Iterator<Item = Ending> {
        let reach = Reach::new(self.set.set(), self.rules.game);
        (0..)
            .map(move |seed| (self.play)(Sitting::new(self.set, &reach, self.rules, player, Dice::new(seed))))
    }
}
