//! One simulated game in progress, with the moves that its players can choose from and their scores.

use super::candidates::Candidates;
use crate::diagram::Spot;
use crate::threefold::games::rules::Rules;
use crate::threefold::games::{Game, GameSet, Move, SetName, Tableau};
use crate::threefold::kit::{Card, Rng};

/// By a house rule, Homecoming and Neighbours stop after this many rounds in which nothing happens.
pub const IDLE_ROUNDS: usize = 10;
/// A game that reaches this many turns is taken never to end.
const ENDLESS: usize = 5000;

/// The kinds of simulated player, which `docs/playtest.md` describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Random,
    Greedy,
    Careful,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    PlayedOut,
    /// The game was stopped after [`IDLE_ROUNDS`].
    Stalled,
}

pub struct Ending {
    /// The winning seat, counted from 0. `None` means a drawn game or a lost solitaire.
    pub winner: Option<usize>,
    /// The turns of all the players together, without passes.
    pub turns: usize,
    pub finish: Finish,
}

/// How well a player is doing. The higher score wins, and of equal scores the higher `tie_break`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    pub score: i32,
    pub tie_break: i32,
}

/// A move of a card on the field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slide {
    pub from: Spot,
    pub to: Spot,
}

impl From<Slide> for Move {
    fn from(Slide { from, to }: Slide) -> Self {
        Self::Slide { from, to }
    }
}

/// A move that lays a card.
#[derive(Debug, Clone, Copy)]
pub struct Lay {
    pub card: Card,
    pub to: Spot,
}

impl From<Lay> for Move {
    fn from(Lay { card, to }: Lay) -> Self {
        Self::Lay { card, to }
    }
}

pub struct Simulation<'a> {
    pub set_name: SetName,
    pub set: &'static GameSet,
    pub candidates: &'a Candidates,
    pub rules: Rules,
    pub player: Player,
    pub rng: Rng,
    pub tableau: Tableau,
    pub standings: Vec<Standing>,
    /// The turns so far in all deals, without passes.
    pub turns: usize,
    passes_in_a_row: usize,
}

impl<'a> Simulation<'a> {
    pub fn new(
        set_name: SetName,
        candidates: &'a Candidates,
        rules: Rules,
        player: Player,
        rng: Rng,
    ) -> Self {
        let set = set_name.set();
        let standings = vec![Standing::default(); rules.players];
        let tableau = Tableau::empty(set);
        Self {
            set_name,
            set,
            candidates,
            rules,
            player,
            rng,
            tableau,
            standings,
            turns: 0,
            passes_in_a_row: 0,
        }
    }

    /// The seat whose turn it is.
    pub fn seat(&self) -> usize {
        self.tableau.turn % self.rules.players
    }

    pub fn allows(&self, played: Move) -> bool {
        self.tableau.judge(self.rules, played).is_ok()
    }

    /// The cells whose cards the player may move.
    pub fn movable(&self) -> Vec<Spot> {
        self.tableau
            .filled
            .iter()
            .copied()
            .filter(|from| self.tableau.movable_card(self.rules, *from).is_ok())
            .collect()
    }

    /// Every legal move of a card on the field.
    pub fn slides(&self) -> Vec<Slide> {
        let mut slides = Vec::new();
        for from in self.movable() {
            for &to in self.candidates.targets(from) {
                if self.allows(Move::Slide { from, to }) {
                    slides.push(Slide { from, to });
                }
            }
        }
        slides
    }

    /// Picks at random one of the `movable` cards that has a legal move that is `wanted`, and one such move.
    pub fn any_slide(
        &mut self,
        mut movable: Vec<Spot>,
        wanted: impl Fn(&Self, Spot, Spot) -> bool,
    ) -> Option<Move> {
        while let Some(from) = self.rng.draw(&mut movable) {
            let mut targets = self.candidates.targets(from).to_vec();
            while let Some(to) = self.rng.draw(&mut targets) {
                if wanted(self, from, to) && self.allows(Move::Slide { from, to }) {
                    return Some(Move::Slide { from, to });
                }
            }
        }
        None
    }

    pub fn random_slide(&mut self) -> Option<Move> {
        self.any_slide(self.movable(), |_, _, _| true)
    }

    /// The cells that a card may be laid on.
    pub fn cells_for(&self, card: Card) -> impl Iterator<Item = Spot> {
        self.candidates
            .identical(card)
            .iter()
            .copied()
            .filter(move |to| self.allows(Move::Lay { card, to: *to }))
    }

    /// Every legal way to lay one of these cards.
    pub fn lays(&self, cards: &[Card]) -> Vec<Lay> {
        cards.iter().flat_map(|&card| self.cells_for(card).map(move |to| Lay { card, to })).collect()
    }

    /// The choice that is worth most. Ties are broken at random.
    pub fn best<T: Copy, W: Ord>(&mut self, choices: Vec<T>, worth: impl Fn(&Self, T) -> W) -> Option<T> {
        let shuffled = self.rng.shuffled(choices);
        shuffled.into_iter().max_by_key(|choice| worth(self, *choice))
    }

    /// Whether a tie goes to the first to reach the score, rather than to the last to play a card. That is so
    /// only in Homecoming for three, where all may bring every card home and the slowest must not win.
    pub fn first_wins_ties(&self) -> bool {
        self.rules.game == Game::Homecoming && self.rules.players == 3 && self.rules.homes_in_zone
    }

    /// Makes the move and returns the cards that it takes, or passes if there is none.
    pub fn take_turn(&mut self, played: Option<Move>) -> Vec<Card> {
        assert!(self.tableau.turn < ENDLESS, "{:?} does not end", self.rules);
        let Some(played) = played else {
            self.tableau.turn += 1;
            self.passes_in_a_row += 1;
            return Vec::new();
        };
        let seat = self.seat();
        self.turns += 1;
        self.passes_in_a_row = 0;
        if !self.first_wins_ties() {
            self.standings[seat].tie_break = self.turns as i32;
        }
        self.tableau.play(self.rules, played).expect("players make only legal moves")
    }

    /// Counts a turn in which the player only takes a card into the hand.
    pub fn keep_drawn_card(&mut self) {
        self.tableau.turn += 1;
        self.turns += 1;
        self.passes_in_a_row = 0;
    }

    pub fn nobody_can_move(&self) -> bool {
        self.passes_in_a_row >= self.rules.players
    }

    /// Plays one deal for each player, who start in turn. This house rule evens out the first move.
    pub fn deal_each(mut self, play_deal: impl Fn(&mut Self) -> Finish) -> Ending {
        let mut finish = Finish::PlayedOut;
        for _ in 0..self.rules.players {
            self.clear();
            finish = finish.max(play_deal(&mut self));
            // Everyone moves up a seat. After the last deal they are all back where they began.
            self.standings.rotate_left(1);
        }
        Ending { finish, ..self.end_by_score() }
    }

    /// Clears the field for a new deal.
    pub fn clear(&mut self) {
        self.tableau = Tableau::empty(self.set_name.set());
        self.passes_in_a_row = 0;
    }

    pub fn won_by(&self, winner: Option<usize>) -> Ending {
        Ending { winner, turns: self.turns, finish: Finish::PlayedOut }
    }

    pub fn solved(&self, is_won: bool) -> Ending {
        self.won_by(is_won.then_some(0))
    }

    /// Ends the game with a win for the best standing, or with a draw if several share it.
    pub fn end_by_score(&self) -> Ending {
        let best = self.standings.iter().max();
        let leaders: Vec<usize> =
            (0..self.rules.players).filter(|seat| self.standings.get(*seat) == best).collect();
        match leaders[..] {
            [winner] => self.won_by(Some(winner)),
            _ => self.won_by(None),
        }
    }
}
