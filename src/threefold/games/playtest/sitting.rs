//! One game in progress, and what all its players can do.

use super::reach::Reach;
use crate::diagram::Spot;
use crate::threefold::games::rules::Rules;
use crate::threefold::games::{Game, GameSet, Move, SetName, Table};
use crate::threefold::kit::{Card, Dice};

/// The house rule that stops Homecoming and Neighbours when nothing happens.
pub const IDLE_ROUNDS: usize = 10;
/// No game that ends by its rules comes near this.
const ENDLESS: usize = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Random,
    Greedy,
    Careful,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    PlayedOut,
    /// Stopped because nothing happened.
    Stalled,
}

pub struct Ending {
    /// A seat, the first being 0. With none, the game is drawn or the solitaire lost.
    pub winner: Option<usize>,
    /// Of all the players together, without passes.
    pub turns: usize,
    pub finish: Finish,
}

/// The best one wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    pub score: i32,
    pub tie_break: i32,
}

pub struct Sitting<'a> {
    pub name: SetName,
    pub set: &'static GameSet,
    pub reach: &'a Reach,
    pub rules: Rules,
    pub player: Player,
    pub dice: Dice,
    pub table: Table,
    pub standings: Vec<Standing>,
    pub turns: usize,
    passes_in_a_row: usize,
}

impl<'a> Sitting<'a> {
    pub fn new(name: SetName, reach: &'a Reach, rules: Rules, player: Player, dice: Dice) -> Self {
        let set = name.set();
        let standings = vec![Standing::default(); rules.players];
        let table = Table::empty(set);
        Self { name, set, reach, rules, player, dice, table, standings, turns: 0, passes_in_a_row: 0 }
    }

    pub fn seat(&self) -> usize {
        self.table.turn % self.rules.players
    }

    pub fn allows(&self, played: Move) -> bool {
        self.table.judge(self.rules, played).is_ok()
    }

    /// The cells whose cards the player may move.
    pub fn movers(&self) -> Vec<Spot> {
        self.table.filled.iter().copied().filter(|from| self.table.mover(self.rules, *from).is_ok()).collect()
    }

    pub fn slides(&self) -> Vec<(Spot, Spot)> {
        let mut slides = Vec::new();
        for from in self.movers() {
            for &to in self.reach.targets(from) {
                if self.allows(Move::Slide { from, to }) {
                    slides.push((from, to));
                }
            }
        }
        slides
    }

    /// Any of these cards that has a wanted move, and any such move of it.
    pub fn any_slide(
        &mut self,
        mut movers: Vec<Spot>,
        wanted: impl Fn(&Self, Spot, Spot) -> bool,
    ) -> Option<Move> {
        while let Some(from) = self.dice.draw(&mut movers) {
            let mut targets = self.reach.targets(from).to_vec();
            while let Some(to) = self.dice.draw(&mut targets) {
                if wanted(self, from, to) && self.allows(Move::Slide { from, to }) {
                    return Some(Move::Slide { from, to });
                }
            }
        }
        None
    }

    pub fn random_slide(&mut self) -> Option<Move> {
        self.any_slide(self.movers(), |_, _, _| true)
    }

    /// The cells that a card may be laid on.
    pub fn lays(&self, card: Card) -> impl Iterator<Item = Spot> {
        self.reach.identical(card).iter().copied().filter(move |to| self.allows(Move::Lay { card, to: *to }))
    }

    /// The choice that is worth most; of several, one by lot.
    pub fn best<T: Copy, W: Ord>(&mut self, choices: Vec<T>, worth: impl Fn(&Self, T) -> W) -> Option<T> {
        let shuffled = self.dice.shuffled(choices);
        shuffled.into_iter().max_by_key(|choice| worth(self, *choice))
    }

    /// The last to play a card wins a tie, except in Homecoming for three. There all three may bring
    /// every card home, and the slowest must not win.
    pub fn first_wins_ties(&self) -> bool {
        self.rules.game == Game::Homing && self.rules.players == 3 && self.rules.homes_in_zone
    }

    /// Makes the move and returns the cards that it takes, or passes if there is none.
    pub fn take_turn(&mut self, played: Option<Move>) -> Vec<Card> {
        assert!(self.table.turn < ENDLESS, "{:?} does not end", self.rules);
        let Some(played) = played else {
            self.table.turn += 1;
            self.passes_in_a_row += 1;
            return Vec::new();
        };
        let seat = self.seat();
        self.turns += 1;
        self.passes_in_a_row = 0;
        if !self.first_wins_ties() {
            self.standings[seat].tie_break = self.turns as i32;
        }
        self.table.play(self.rules, played).expect("players make only legal moves")
    }

    /// A turn that only takes a card into the hand.
    pub fn keep_drawn_card(&mut self) {
        self.table.turn += 1;
        self.turns += 1;
        self.passes_in_a_row = 0;
    }

    pub fn nobody_can_move(&self) -> bool {
        self.passes_in_a_row >= self.rules.players
    }

    /// The house rule that evens out the first move: one deal for each player, who start in turn.
    pub fn deal_each(mut self, play_deal: impl Fn(&mut Self) -> Finish) -> Ending {
        let mut finish = Finish::PlayedOut;
        for _ in 0..self.rules.players {
            self.clear();
            finish = finish.max(play_deal(&mut self));
            // Everyone moves up a seat, and so ends where they began.
            self.standings.rotate_left(1);
        }
        Ending { finish, ..self.count_up() }
    }

    /// Clears the field for a new deal.
    pub fn clear(&mut self) {
        self.table = Table::empty(self.name.set());
        self.passes_in_a_row = 0;
    }

    pub fn won_by(&self, winner: Option<usize>) -> Ending {
        Ending { winner, turns: self.turns, finish: Finish::PlayedOut }
    }

    pub fn solved(&self, is_won: bool) -> Ending {
        self.won_by(is_won.then_some(0))
    }

    /// Ends the game by the standings.
    pub fn count_up(&self) -> Ending {
        let best = self.standings.iter().max();
        let mut leaders = (0..self.rules.players).filter(|seat| self.standings.get(*seat) == best);
        self.won_by(leaders.next().filter(|_| leaders.next().is_none()))
    }
}
