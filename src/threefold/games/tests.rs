//! Each rule forbids what it should, and a false position is refused.

use super::positions::BUILT_IN;
use super::rules::{Rules, beats, combines};
use super::*;
use crate::diagram::Spot;
use crate::threefold::kit::{Card, GroupId, Value};

/// Puts cards such as `5R@a1 3R@a2` on their cells, in place of what lies there.
fn with_cards(mut tableau: Tableau, cards: &str) -> Tableau {
    for text in cards.split_whitespace() {
        let Ok(Move::Lay { card, to }) = Move::parse(&tableau.set, text) else { panic!("{text}") };
        tableau.lift(to);
        tableau.deal(card, to);
    }
    tableau
}

/// The small set's field with just these cards.
fn tableau(cards: &str) -> Tableau {
    with_cards(Tableau::empty(SetName::Small.set()), cards)
}

fn fault_of(tableau: &Tableau, rules: Rules, played: &str) -> Option<IllegalMove> {
    tableau.judge(rules, Move::parse(&tableau.set, played).unwrap()).err()
}

fn spot(name: &str) -> Spot {
    name.parse().unwrap()
}

fn setup(game: Game) -> Tableau {
    Positions::built_in().games[game as usize].setup.clone()
}

/// The game's setup with what lies on two cells exchanged.
fn swapped(game: Game, first: &str, second: &str) -> Tableau {
    let mut tableau = setup(game);
    let piles = [first, second].map(|name| tableau.lift(spot(name)));
    tableau.put(&piles[0], spot(second));
    tableau.put(&piles[1], spot(first));
    tableau
}

#[test]
fn the_house_rules_hold_for_exactly_their_pairs() {
    let deck = setup(Game::Neighbours).dealt;
    let partners = |name, rule: fn(Card, Card) -> bool| {
        let found = deck.iter().filter(|other| rule(SetName::Small.set().parse_card(name).unwrap(), **other));
        let mut names: Vec<_> = found.map(|card| format!("{}{}", card.value, card.suit.letter())).collect();
        names.sort();
        names.join(" ")
    };
    let beats = |card, other| beats(card, other, Value::new(6));
    assert_eq!(partners("300R", beats), "1R 2R");
    assert_eq!(partners("10Y", beats), "6Y");
    assert_eq!(partners("60G", beats), "1G 2G 3G 4G 5G");
    assert_eq!(partners("30R", combines), "2R 3G 3R 3Y 4R");
    assert_eq!(partners("60Y", combines), "5Y 6G 6R 6Y");
}

#[test]
fn each_rule_forbids_its_moves_and_no_others() {
    use Game::*;
    use IllegalMove::*;
    for (game, cards, played, fault) in [
        (Avalanche, "5R@a3 3R@b4", "a3-b4", None),
        (Avalanche, "5R@a3", "a2-a3", Some(NoSuchCard)),
        (Avalanche, "5R@i3", "i3-j3", Some(OffTheField)),
        (Avalanche, "5R@a4 3R@a3", "a4-a3", Some(NotYours)),
        (Avalanche, "5R@a1 3R@a3", "a1-a3", Some(TooFar)),
        (Avalanche, "5R@a1", "a1-a2", Some(NothingToBeat)),
        (Avalanche, "5R@a1 50R@a2", "a1-a2", Some(DoesNotBeat)),
        (Avalanche, "", "1R@a1", Some(NotInThisGame)),
        (Raid, "50R@e1 2G@f2 3R@g3", "e1-g3", None),
        (Raid, "5R@g1 3R@h1", "g1-h1", Some(Fixed)),
        (Raid, "50R@a1 30R@a3", "a1-a3", Some(WrongDirection)),
        (Raid, "50R@e1 3R@g2", "e1-g2", Some(WrongDirection)),
        (Raid, "50R@a1 30R@c1", "a1-c1", Some(OutsideTheZone)),
        (Raid, "50R@a1", "a1-g1", Some(NothingToBeat)),
        (Raid, "50R@a1 3G@g1", "a1-g1", Some(DoesNotBeat)),
        (Homecoming, "1R@a1", "a1-g1", None),
        (Homecoming, "1R@a1", "a1-a6", None),
        (Homecoming, "1R@a1 10R@b1", "b1-g1", Some(NotYours)),
        (Homecoming, "1R@g1", "g1-f1", Some(Fixed)),
        (Homecoming, "1R@a1", "a1-b3", Some(WrongDirection)),
        (Homecoming, "1R@a1 20R@c1", "a1-g1", Some(Blocked)),
        (Homecoming, "1R@a1 2R@c1", "a1-g1", None),
        (Homecoming, "1Y@a1 10R@g1", "a1-h1", None),
        (Homecoming, "1R@a1 10R@g1", "a1-g1", Some(Occupied)),
        (Homecoming, "1R@a1", "a1-h1", Some(NotIdentical)),
        (Neighbours, "4R@g3 4G@c2", "g3-d3", None),
        (Neighbours, "4R@g3 4G@g4", "g4-f4", Some(NotYours)),
        (Neighbours, "4R@h3 4G@g3", "h3-f3", Some(Blocked)),
        (Neighbours, "4R@g3 5G@g4", "g3-f3", Some(NoCombination)),
        (Mosaic, "1R@a1", "2R@a2", None),
        (Mosaic, "", "2R@g2", None),
        (Mosaic, "1R@a1", "a1-a2", Some(NotInThisGame)),
        (Mosaic, "1R@a1 2R@d2", "2R@a2", Some(NoSuchCard)),
        (Mosaic, "1R@a1", "3R@a2", Some(NotIdentical)),
        (Mosaic, "1R@a1 2R@a2", "10R@a1", Some(Occupied)),
        (Mosaic, "1R@a1", "2Y@b2", Some(TouchesNothing)),
        (Caravan, "1R@a1", "10R@a1", None),
        (Caravan, "1R@a1", "2Y@b2", None),
        (Caravan, "1R@a1", "2G@b2", Some(NotIdentical)),
        (Caravan, "1R@a1", "3R@a3", Some(TooFar)),
    ] {
        assert_eq!(fault_of(&tableau(cards), game.into(), played), fault, "{game:?}: {played} with {cards}");
    }
}

#[test]
fn variants_and_the_larger_sets_change_only_their_own_rules() {
    use IllegalMove::*;
    use SetName::*;
    let [avalanche, raid, homecoming, neighbours, ..] = Game::ALL.map(Rules::from);
    let by_dots = Rules { players: 3, ..homecoming };
    let leaving = Rules { homes_in_zone: false, ..by_dots };
    for (set, rules, cards, played, fault) in [
        (Nine, avalanche, "1R@a5 9R@a6", "a5-a6", None),
        (Nine, avalanche, "1R@a4 6R@a5", "a4-a5", Some(DoesNotBeat)),
        (Nine, avalanche, "5R@a6 3R@a5", "a6-a5", Some(NotYours)),
        (Large, avalanche, "5R@f9 3R@g9", "f9-g9", None),
        (Large, avalanche, "5R@g1 3R@f1", "g1-f1", Some(NotYours)),
        (Large, raid, "500000R@a1 3R@a9", "a1-a9", None),
        (Large, raid, "500R@a1 3R@b1", "a1-b1", Some(WrongDirection)),
        (Small, Rules { zeros_count: true, ..raid }, "20R@a1 5R@g1", "a1-g1", None),
        (Nine, Rules { zeros_count: true, ..raid }, "1R@a1 90R@j1", "a1-j1", Some(DoesNotBeat)),
        (Large, homecoming, "10R@a1 2R@a2", "a1-a7", None),
        (Large, homecoming, "100R@a1", "a1-a7", Some(NotYours)),
        (Small, by_dots, "10Y@a1", "a1-h1", None),
        (Small, by_dots, "10R@a1", "a1-g1", Some(NotYours)),
        (Small, leaving, "1Y@h1", "h1-h2", None),
        (Small, leaving, "1Y@b1", "b1-b2", Some(Fixed)),
        (Small, Rules { players: 1, ..neighbours }, "4R@g3 4G@g4", "g4-f4", None),
    ] {
        let tableau = with_cards(Tableau::empty(set.set()), cards);
        assert_eq!(fault_of(&tableau, rules, played), fault, "{set:?}, {rules:?}: {played} with {cards}");
    }
}

#[test]
fn a_move_stacks_or_takes_cards_as_its_game_says() {
    let column = "2R@a2 3R@a3 4R@a4 5R@a5 6R@a6";
    let row = "1Y@b1 1G@c1 10R@d1 10Y@e1 10G@f1 100R@g1 100Y@h1 100G@i1";
    for (game, cards, moves, left) in [
        (Game::Avalanche, "5R@a3 3R@a4 4R@a5", "a3-a4 a4-a5", &[("a5", 3)][..]),
        (Game::Raid, "50R@a1 3R@g1 2R@h1", "a1-g1", &[("h1", 1)]),
        (Game::Mosaic, &format!("{column} 2Y@b2"), "1R@a1", &[("b2", 1)]),
        (Game::Mosaic, &format!("{column} {row}"), "1R@a1", &[]),
        (Game::Caravan, "1R@a1", "10R@a1 2Y@b2", &[("b2", 3)]),
    ] {
        let mut tableau = tableau(cards);
        for text in moves.split(' ') {
            tableau.play(game.into(), Move::parse(&tableau.set, text).unwrap()).unwrap();
        }
        let piles: Vec<_> = tableau.piles().map(|(spot, pile)| (spot, pile.len())).collect();
        assert_eq!(
            piles,
            left.iter().map(|(name, count)| (spot(name), *count)).collect::<Vec<_>>(),
            "{moves}"
        );
    }
}

#[test]
fn a_wrong_setup_is_refused_by_its_rule() {
    let with = |game, more| with_cards(setup(game), more);
    // No card in it has a clear way to its identical contrast cell.
    let void = "
        50Y  2Y 30R  5Y 10Y  5G . . .
         3G 20G  6Y 60R  1R 20Y . . .
        50R  1G 30G  5R 40R  6R . . .
         3Y 40G  4Y 20R  2R 10R . . .
        50G  4R 10G  3R 40Y  4G . . .
         2G 60G  6G 30Y  1Y 60Y . . .
    ";
    let void = Tableau::parse(SetName::Small.set(), void).unwrap();
    for (game, deal, rule) in [
        (Game::Avalanche, setup(Game::Homecoming), "every cell"),
        (Game::Raid, setup(Game::Neighbours), "every cell"),
        (Game::Raid, swapped(Game::Raid, "a1", "g1"), "fills the contrast zone"),
        (Game::Homecoming, swapped(Game::Homecoming, "a1", "a2"), "dark plain cells"),
        (Game::Homecoming, with(Game::Homecoming, "100R@g1"), "zone is empty"),
        (Game::Homecoming, void, "void"),
        (Game::Neighbours, swapped(Game::Neighbours, "a1", "g1"), "fills the contrast zone"),
        (Game::Neighbours, with(Game::Neighbours, "10R@a1"), "plain cells are empty"),
        (Game::Mosaic, tableau("1R@a2"), "identical"),
        (Game::Caravan, tableau("1R@a1 2R@a2"), "one card"),
    ] {
        let error = deal.check_setup(game).expect_err(rule);
        assert!(error.message.contains(rule), "{game:?}: {error}");
    }
}

#[test]
fn a_false_position_is_refused() {
    for (truth, lie, complaint) in [
        (r#""5R 3R""#, r#""3R 5R""#, "house rule"),
        (r#""2Y 3Y""#, r#""2Y 3G""#, "house rule"),
        (r#""5R 3R""#, r#""7R 3R""#, "not a card"),
        (" 20R  30Y  40G", " 20R  30Y  10G", "10G is dealt twice"),
        (" 20R  30Y  40G", " 20R  30Y", "6 rows of 9"),
        (" 20R  30Y  40G", " 30Y  20R  40G", "column of its suit"),
        (" 20R  30Y  40G", "200R  30Y  40G", "of their own"),
        (" 20R  30Y  40G", " 50R  30Y  40G", "same values"),
        (" 60R  40Y  50G", " 40R  40Y  50G", "of their own"),
        (r#""d3-d4" }"#, r#""d3-e4" }"#, "game 1: `d3-e4` is shown as legal"),
        (r#""f2-g3", fault"#, r#""f2-h2", fault"#, "but is legal"),
        (r#"fault = "blocked""#, r#"fault = "occupied""#, "Blocked"),
        (r#""200Y@e2""#, r#""200Y@b2""#, "TouchesNothing"),
        (r#""b1:e6""#, r#""b2:e6""#, "leaves out"),
    ] {
        let error = Positions::read(&BUILT_IN.replacen(truth, lie, 1)).err().expect(lie);
        assert!(error.message.contains(complaint), "{lie}: {error}");
    }
}

#[test]
fn every_worked_move_shows_what_is_allowed_and_what_is_not() {
    for Example { game, shown_moves, .. } in SetName::ALL.into_iter().flat_map(Positions::games_of) {
        let legal = shown_moves.iter().filter(|shown| shown.verdict.is_ok()).count();
        assert!((1..shown_moves.len()).contains(&legal), "{game:?}");
    }
}

#[test]
fn figure_3_gives_each_group_six_contrast_cells() {
    let set = SetName::Small.set();
    let cells = |group| set.board.spots().filter(move |spot| set.group_of_cell(*spot) == Some(group));
    assert_eq!(GroupId::ALL.map(|group| cells(group).count()), [6; 3]);
    assert_eq!(cells(GroupId::new(1)).collect::<Vec<_>>(), ["h1", "i2", "g3", "h4", "i5", "g6"].map(spot));
}
