//! Reads the card positions that the booklet shows from `templates/positions`, and checks them against the
//! rules.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::rules::{beats, combines};
use super::setup::Holding;
use super::{Game, GameSet, IllegalMove, Move, Outcome, SetName, Tableau};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Area, check_claim, parse_positions};
use crate::text::Key;
use crate::threefold::kit::Card;

pub(super) const BUILT_IN: &str = include_str!("../../../templates/positions/cards.toml");
const LARGE: &str = include_str!("../../../templates/positions/large.toml");
const NINE: &str = include_str!("../../../templates/positions/nine.toml");

/// The positions of the small set. The other two sets have only their `games`.
pub struct Positions {
    pub beating: Vec<Pair>,
    pub combination: Vec<Pair>,
    pub samples: [Sample; 2],
    pub games: Vec<Example>,
}

/// The wording keys of the reasons that a pair may be shown with.
const LABELS: [Key; 10] = [
    "figures.pair.higher",
    "figures.pair.zeros",
    "figures.pair.one-beats-six",
    "figures.pair.equal",
    "figures.pair.other-suit",
    "figures.pair.same-value",
    "figures.pair.one-apart",
    "figures.pair.two-apart",
    "figures.pair.six-and-one",
    "figures.pair.one-apart-other-suit",
];

/// Two cards, and whether a house rule holds between them.
#[derive(Clone, Copy)]
pub struct Pair {
    pub cards: [Card; 2],
    pub holds: bool,
    pub label: Key,
}

/// One of the manual's two sample starts.
pub struct Sample {
    pub tableau: Tableau,
    /// The part of the field that is shown.
    pub view: Area,
}

/// A game's setup, and some moves to show in a position that is reached from it.
pub struct Example {
    pub game: Game,
    pub setup: Tableau,
    pub position: Tableau,
    /// The part of the field that is shown with the moves.
    pub view: Area,
    pub shown_moves: Vec<ShownMove>,
}

/// A move that a diagram shows as legal or as forbidden.
pub struct ShownMove {
    pub played: Move,
    pub verdict: Result<Outcome, IllegalMove>,
}

// The `Written` types mirror the files, whose notation `cards.toml` explains.

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPositions {
    beating: Vec<WrittenPair>,
    combination: Vec<WrittenPair>,
    samples: [WrittenSample; 2],
    games: [WrittenGame; 6],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenGames {
    games: [WrittenGame; 6],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPair {
    cards: String,
    holds: bool,
    label: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenSample {
    each_player_has: Holding,
    view: Area,
    deal: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenGame {
    deal: String,
    #[serde(default)]
    played: Vec<String>,
    view: Area,
    shown: Vec<WrittenMove>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMove {
    #[serde(rename = "move")]
    played: String,
    fault: Option<IllegalMove>,
}

impl Positions {
    pub fn built_in() -> &'static Self {
        static CHECKED: LazyLock<Positions> =
            LazyLock::new(|| Positions::read(BUILT_IN).expect("the built-in card positions are legal"));
        &CHECKED
    }

    /// The six games on a set's own field. Only that set's file is read.
    pub fn games_of(name: SetName) -> &'static [Example] {
        fn read(name: SetName, text: &str) -> Vec<Example> {
            let checked =
                parse_positions(text).and_then(|WrittenGames { games }| examples(name.set(), &games));
            checked.expect("the built-in card positions are legal")
        }
        static OF_LARGE: LazyLock<Vec<Example>> = LazyLock::new(|| read(SetName::Large, LARGE));
        static OF_NINE: LazyLock<Vec<Example>> = LazyLock::new(|| read(SetName::Nine, NINE));
        match name {
            SetName::Small => &Self::built_in().games,
            SetName::Large => &OF_LARGE,
            SetName::Nine => &OF_NINE,
        }
    }

    pub(super) fn read(text: &str) -> Result<Self> {
        let written: WrittenPositions = parse_positions(text)?;
        let set = SetName::Small.set();
        let pairs = |pairs: Vec<WrittenPair>, rule: &dyn Fn(Card, Card) -> bool| -> Result<_> {
            pairs.into_iter().map(|pair| pair.checked(set, rule)).collect()
        };
        let [first, second] = &written.samples;
        Ok(Self {
            beating: pairs(written.beating, &|card, other| beats(card, other, set.top_value()))?,
            combination: pairs(written.combination, &combines)?,
            samples: [first.checked(set)?, second.checked(set)?],
            games: examples(set, &written.games)?,
        })
    }
}

fn examples(set: &Arc<GameSet>, games: &[WrittenGame]) -> Result<Vec<Example>> {
    let example = |(written, game): (&WrittenGame, Game)| {
        let number = game as usize + 1;
        written.checked(set, game).map_err(|error| Diagnostic::new(format!("game {number}: {error}")))
    };
    games.iter().zip(Game::ALL).map(example).collect()
}

impl WrittenPair {
    fn checked(self, set: &GameSet, rule: &dyn Fn(Card, Card) -> bool) -> Result<Pair> {
        let (first, second) = self.cards.split_once(' ').unwrap_or((&self.cards, ""));
        let cards = [set.parse_card(first)?, set.parse_card(second)?];
        if rule(cards[0], cards[1]) != self.holds {
            return Err(Diagnostic::new(format!("the house rule says otherwise of `{}`", self.cards)));
        }
        let label = LABELS.into_iter().find(|key| *key == self.label);
        let label = label.ok_or_else(|| Diagnostic::unknown("label", &self.label, LABELS))?;
        Ok(Pair { cards, holds: self.holds, label })
    }
}

impl WrittenSample {
    fn checked(&self, set: &Arc<GameSet>) -> Result<Sample> {
        let tableau = Tableau::parse(set, &self.deal)?;
        tableau.check_sample(self.each_player_has)?;
        Ok(Sample { tableau, view: self.view })
    }
}

impl WrittenGame {
    fn checked(&self, set: &Arc<GameSet>, game: Game) -> Result<Example> {
        let setup = Tableau::parse(set, &self.deal)?;
        setup.check_setup(game)?;
        let mut position = setup.clone();
        for text in &self.played {
            check_claim(text, None, position.play(game.into(), Move::parse(set, text)?).err())?;
        }
        let mut shown_moves = Vec::new();
        for written in &self.shown {
            let played = Move::parse(set, &written.played)?;
            let verdict = position.judge(game.into(), played);
            check_claim(&written.played, written.fault, verdict.as_ref().err().copied())?;
            let shown = ShownMove { played, verdict };
            if !shown.is_within(self.view) {
                return Err(Diagnostic::new(format!("the view leaves out part of `{}`", written.played)));
            }
            shown_moves.push(shown);
        }
        Ok(Example { game, setup, position, view: self.view, shown_moves })
    }
}

impl ShownMove {
    /// Whether `view` holds every cell that the move starts from, ends on or affects.
    fn is_within(&self, view: Area) -> bool {
        let mut spots = vec![self.played.to()];
        if let Move::Slide { from, .. } = self.played {
            spots.push(from);
        }
        if let Ok(outcome) = &self.verdict {
            spots.extend(outcome.taken.iter().chain(&outcome.partners));
        }
        spots.into_iter().all(|spot| view.contains(spot))
    }
}
