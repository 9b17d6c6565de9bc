use rayon::prelude::*;

use super::beating::raid_deal;
use super::contest::Contest;
use super::escape;
use super::reach::Reach;
use super::sitting::{Player, Sitting};
use super::tally::Tally;
use crate::threefold::games::{Game, Move, SetName};
use crate::threefold::kit::Dice;

/// How many games stand behind each figure of `docs/playtest.md`.
const FULL_RUN: usize = 2000;
/// The quick test plays this many at a time.
const BATCH: usize = 30;

fn every_contest() -> Vec<Contest> {
    SetName::ALL.into_iter().flat_map(Contest::all).collect()
}

/// Few games may stray either way by chance, so play goes on until the bounds are kept with a standard
/// error to spare, or the games are those of the full run.
fn quick_tally(contest: Contest, player: Player) -> Tally {
    let mut games = contest.games(player);
    let mut tally = Tally::new(contest.rules.players);
    while tally.games() == 0 || (!tally.keeps_bounds_by(1.0) && tally.games() < FULL_RUN) {
        tally.add(games.by_ref().take(BATCH.min(FULL_RUN - tally.games())));
    }
    tally
}

fn full_tally(contest: Contest, player: Player) -> Tally {
    let mut tally = Tally::new(contest.rules.players);
    tally.add(contest.games(player).take(FULL_RUN));
    tally
}

/// A line of the table, and whether it keeps the bounds.
fn row(contest: Contest, tally: fn(Contest, Player) -> Tally) -> (String, bool) {
    let tallies: Vec<Tally> = contest.players().iter().map(|player| tally(contest, *player)).collect();
    let name = contest.name;
    let set = contest.set.key();
    let players = contest.rules.players;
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
    (format!("| `{set}` | {name} | {figures} |"), tallies.iter().all(Tally::keeps_bounds))
}

fn assert_all_keep_bounds(rows: Vec<(String, bool)>) {
    let broken: Vec<_> = rows.into_iter().filter(|(_, keeps)| !keeps).map(|(row, _)| row).collect();
    assert!(broken.is_empty(), "out of bounds:\n{}", broken.join("\n"));
}

#[test]
fn every_game_ends_and_keeps_the_bounds() {
    assert_all_keep_bounds(
        every_contest().into_par_iter().map(|contest| row(contest, quick_tally)).collect(),
    );
}

#[test]
#[ignore = "takes minutes; prints the tables of docs/playtest.md"]
fn the_full_run_keeps_the_bounds_and_is_what_the_docs_say() {
    let mut contests = every_contest();
    contests.sort_by_key(|contest| contest.rules.players == 1);
    let rows: Vec<_> = contests.into_par_iter().map(|contest| row(contest, full_tally)).collect();
    for (row, _) in &rows {
        println!("{row}");
    }
    assert_all_keep_bounds(rows.clone());
    let page = include_str!("../../../../docs/playtest.md");
    assert!(rows.iter().all(|(row, _)| page.contains(row)), "docs/playtest.md is stale");
}

#[test]
fn the_booklets_times_follow_from_the_turns_that_games_take() {
    for set in SetName::ALL {
        for (game, minutes) in Game::ALL.into_iter().zip(set.minutes()) {
            let contest = Contest::all(set).into_iter().find(|it| it.rules.game == game).unwrap();
            let mut tally = Tally::new(contest.rules.players);
            tally.add(contest.games(Player::Greedy).take(BATCH));
            let deals = if game == Game::Raid { 2.0 } else { 1.0 };
            let estimate = tally.median_turns() as f64 / 4.0 + 3.0 * deals;
            assert!((estimate - f64::from(minutes)).abs() < 5.0, "{set:?}, {game:?}: {estimate}");
        }
    }
}

#[test]
fn a_single_deal_of_raid_is_caught_as_unfair() {
    let play = |mut sitting: Sitting| {
        raid_deal(&mut sitting);
        sitting.count_up()
    };
    let contest = Contest { set: SetName::Small, name: "Raid", rules: Game::Raid.into(), play };
    let mut tally = Tally::new(2);
    tally.add(contest.games(Player::Greedy).take(BATCH));
    assert!(tally.shares()[0] > 80.0 && !tally.keeps_bounds(), "{tally}");
}

#[test]
fn deals_keep_the_rules_of_setup_and_players_overlook_no_legal_move() {
    for name in SetName::ALL {
        for game in [Game::Halves, Game::Raid, Game::Homing, Game::Escape] {
            let reach = Reach::new(name.set(), game);
            let mut sitting = Sitting::new(name, &reach, game.into(), Player::Random, Dice::new(1));
            match game {
                Game::Homing => sitting.fill_chequers(),
                Game::Escape => escape::deal(&mut sitting),
                _ => sitting.fill_zone(),
            }
            if matches!(game, Game::Halves | Game::Raid) {
                sitting.fill_plain_cells();
            }
            sitting.table.check_setup(game).unwrap();
            for _ in 0..4 {
                let board = sitting.set.board;
                let mut seen = sitting.slides();
                let pairs = board.spots().flat_map(|from| board.spots().map(move |to| (from, to)));
                let mut legal: Vec<_> =
                    pairs.filter(|&(from, to)| sitting.allows(Move::Slide { from, to })).collect();
                legal.sort();
                seen.sort();
                assert_eq!(seen, legal, "{name:?}, {game:?}");
                let played = sitting.random_slide();
                sitting.take_turn(played);
            }
            assert!(sitting.turns > 0, "{name:?}, {game:?}");
        }
    }
}
