//! Every way to play ends and is fair, and the docs and the booklet give the figures that play gives.

use rayon::prelude::*;

use super::beating::raid_deal;
use super::candidates::Candidates;
use super::neighbours;
use super::simulation::{Player, Simulation, Slide};
use super::tally::Tally;
use super::variant::Variant;
use crate::threefold::games::{Game, SetName};
use crate::threefold::kit::Rng;

/// How many games stand behind each figure of `docs/playtest.md`.
const FULL_RUN: usize = 2000;
/// The quick test plays this many at a time.
const BATCH: usize = 30;

fn every_variant() -> Vec<Variant> {
    SetName::ALL.into_iter().flat_map(Variant::all).collect()
}

/// A few games may stray either way by chance. So play goes on until the bounds are kept with a standard
/// error to spare, or until as many games have been played as in the full run.
fn quick_tally(variant: Variant, player: Player) -> Tally {
    let mut games = variant.games(player);
    let mut tally = Tally::new(variant.rules.players);
    while tally.games() == 0 || (!tally.keeps_bounds_by(1.0) && tally.games() < FULL_RUN) {
        tally.add(games.by_ref().take(BATCH.min(FULL_RUN - tally.games())));
    }
    tally
}

fn full_tally(variant: Variant, player: Player) -> Tally {
    let mut tally = Tally::new(variant.rules.players);
    tally.add(variant.games(player).take(FULL_RUN));
    tally
}

/// One row of the tables in `docs/playtest.md`.
struct Row {
    text: String,
    keeps_bounds: bool,
}

fn row(variant: Variant, tally: fn(Variant, Player) -> Tally) -> Row {
    let tallies: Vec<Tally> = variant.players().iter().map(|player| tally(variant, *player)).collect();
    let name = variant.name;
    let set = variant.set.key();
    let players = variant.rules.players;
    let figures = match &tallies[..] {
        [random, greedy] => format!(
            "{players} | {random} | {greedy} | {:.0} / {:.0} | {:.0} | {}",
            random.drawn(),
            greedy.drawn(),
            greedy.stalled(),
            greedy.median_turns()
        ),
        _ => format!("{} | {}", tallies[0], tallies[0].median_turns()),
    };
    Row {
        text: format!("| `{set}` | {name} | {figures} |"),
        keeps_bounds: tallies.iter().all(Tally::keeps_bounds),
    }
}

fn assert_all_keep_bounds(rows: &[Row]) {
    let broken: Vec<_> = rows.iter().filter(|row| !row.keeps_bounds).map(|row| row.text.as_str()).collect();
    assert!(broken.is_empty(), "out of bounds:\n{}", broken.join("\n"));
}

#[test]
fn every_game_ends_and_keeps_the_bounds() {
    let rows: Vec<_> = every_variant().into_par_iter().map(|variant| row(variant, quick_tally)).collect();
    assert_all_keep_bounds(&rows);
}

#[test]
#[ignore = "takes minutes; prints the tables of docs/playtest.md"]
fn the_full_run_keeps_the_bounds_and_is_what_the_docs_say() {
    let mut variants = every_variant();
    variants.sort_by_key(|variant| variant.rules.players == 1);
    let rows: Vec<_> = variants.into_par_iter().map(|variant| row(variant, full_tally)).collect();
    for row in &rows {
        println!("{}", row.text);
    }
    assert_all_keep_bounds(&rows);
    let page = include_str!("../../../../docs/playtest.md");
    assert!(rows.iter().all(|row| page.contains(&row.text)), "docs/playtest.md is stale");
}

#[test]
fn the_booklets_times_follow_from_the_turns_that_games_take() {
    for set in SetName::ALL {
        for (game, minutes) in Game::ALL.into_iter().zip(set.minutes()) {
            let variant = Variant::all(set).into_iter().find(|it| it.rules.game == game).unwrap();
            let mut tally = Tally::new(variant.rules.players);
            tally.add(variant.games(Player::Greedy).take(BATCH));
            let deals = if game == Game::Raid { 2.0 } else { 1.0 };
            // The booklet allows 15 seconds a turn, and three minutes a deal.
            let estimate = tally.median_turns() as f64 / 4.0 + 3.0 * deals;
            assert!((estimate - f64::from(minutes)).abs() < 5.0, "{set:?}, {game:?}: {estimate}");
        }
    }
}

#[test]
fn a_single_deal_of_raid_is_caught_as_unfair() {
    let play = |mut sim: Simulation| {
        raid_deal(&mut sim);
        sim.end_by_score()
    };
    let variant = Variant { set: SetName::Small, name: "Raid", rules: Game::Raid.into(), play };
    let mut tally = Tally::new(2);
    tally.add(variant.games(Player::Greedy).take(BATCH));
    assert!(tally.shares()[0] > 80.0 && !tally.keeps_bounds(), "{tally}");
}

#[test]
fn deals_keep_the_rules_of_setup_and_players_overlook_no_legal_move() {
    for name in SetName::ALL {
        for game in [Game::Avalanche, Game::Raid, Game::Homecoming, Game::Neighbours] {
            let candidates = Candidates::new(name.set(), game);
            let mut sim = Simulation::new(name, &candidates, game.into(), Player::Random, Rng::new(1));
            match game {
                Game::Homecoming => sim.fill_chequers(),
                Game::Neighbours => neighbours::deal(&mut sim),
                _ => sim.fill_zone(),
            }
            if matches!(game, Game::Avalanche | Game::Raid) {
                sim.fill_plain_cells();
            }
            sim.tableau.check_setup(game).unwrap();
            for _ in 0..4 {
                let board = sim.set.board;
                let mut seen = sim.slides();
                let pairs = board.spots().flat_map(|from| board.spots().map(move |to| Slide { from, to }));
                let mut legal: Vec<_> = pairs.filter(|&slide| sim.allows(slide.into())).collect();
                legal.sort();
                seen.sort();
                assert_eq!(seen, legal, "{name:?}, {game:?}");
                let played = sim.random_slide();
                sim.take_turn(played);
            }
            assert!(sim.turns > 0, "{name:?}, {game:?}");
        }
    }
}
