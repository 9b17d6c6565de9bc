//! Each rule forbids what it should, and a false position is refused.

use super::positions::BUILT_IN;
use super::rules::{Rules, beats, combines};
use super::*;
use crate::diagram::Spot;
use crate::threefold::kit::{Card, GroupId, Value};

/// Puts cards such as `5R@A1 3R@A2` on their cells, in place of what lies there.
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
        (Avalanche, "5R@A3 3R@B4", "A3-B4", None),
        (Avalanche, "5R@A3", "A2-A3", Some(NoSuchCard)),
        (Avalanche, "5R@I3", "I3-J3", Some(OffTheField)),
        (Avalanche, "5R@A4 3R@A3", "A4-A3", Some(NotYours)),
        (Avalanche, "5R@A1 3R@A3", "A1-A3", Some(TooFar)),
        (Avalanche, "5R@A1", "A1-A2", Some(NothingToBeat)),
        (Avalanche, "5R@A1 50R@A2", "A1-A2", Some(DoesNotBeat)),
        (Avalanche, "", "1R@A1", Some(NotInThisGame)),
        (Raid, "50R@E1 2G@F2 3R@G3", "E1-G3", None),
        (Raid, "5R@G1 3R@H1", "G1-H1", Some(Fixed)),
        (Raid, "50R@A1 30R@A3", "A1-A3", Some(WrongDirection)),
        (Raid, "50R@E1 3R@G2", "E1-G2", Some(WrongDirection)),
        (Raid, "50R@A1 30R@C1", "A1-C1", Some(OutsideTheZone)),
        (Raid, "50R@A1", "A1-G1", Some(NothingToBeat)),
        (Raid, "50R@A1 3G@G1", "A1-G1", Some(DoesNotBeat)),
        (Homecoming, "1R@A1", "A1-G1", None),
        (Homecoming, "1R@A1", "A1-A6", None),
        (Homecoming, "1R@A1 10R@B1", "B1-G1", Some(NotYours)),
        (Homecoming, "1R@G1", "G1-F1", Some(Fixed)),
        (Homecoming, "1R@A1", "A1-B3", Some(WrongDirection)),
        (Homecoming, "1R@A1 20R@C1", "A1-G1", Some(Blocked)),
        (Homecoming, "1R@A1 2R@C1", "A1-G1", None),
        (Homecoming, "1Y@A1 10R@G1", "A1-H1", None),
        (Homecoming, "1R@A1 10R@G1", "A1-G1", Some(Occupied)),
        (Homecoming, "1R@A1", "A1-H1", Some(NotIdentical)),
        (Neighbours, "4R@G3 4G@C2", "G3-D3", None),
        (Neighbours, "4R@G3 4G@G4", "G4-F4", Some(NotYours)),
        (Neighbours, "4R@H3 4G@G3", "H3-F3", Some(Blocked)),
        (Neighbours, "4R@G3 5G@G4", "G3-F3", Some(NoCombination)),
        (Mosaic, "1R@A1", "2R@A2", None),
        (Mosaic, "", "2R@G2", None),
        (Mosaic, "1R@A1", "A1-A2", Some(NotInThisGame)),
        (Mosaic, "1R@A1 2R@D2", "2R@A2", Some(NoSuchCard)),
        (Mosaic, "1R@A1", "3R@A2", Some(NotIdentical)),
        (Mosaic, "1R@A1 2R@A2", "10R@A1", Some(Occupied)),
        (Mosaic, "1R@A1", "2Y@B2", Some(TouchesNothing)),
        (Caravan, "1R@A1", "10R@A1", None),
        (Caravan, "1R@A1", "2Y@B2", None),
        (Caravan, "1R@A1", "2G@B2", Some(NotIdentical)),
        (Caravan, "1R@A1", "3R@A3", Some(TooFar)),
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
        (Nine, avalanche, "1R@A5 9R@A6", "A5-A6", None),
        (Nine, avalanche, "1R@A4 6R@A5", "A4-A5", Some(DoesNotBeat)),
        (Nine, avalanche, "5R@A6 3R@A5", "A6-A5", Some(NotYours)),
        (Large, avalanche, "5R@F9 3R@G9", "F9-G9", None),
        (Large, avalanche, "5R@G1 3R@F1", "G1-F1", Some(NotYours)),
        (Large, raid, "500000R@A1 3R@A9", "A1-A9", None),
        (Large, raid, "500R@A1 3R@B1", "A1-B1", Some(WrongDirection)),
        (Small, Rules { zeros_count: true, ..raid }, "20R@A1 5R@G1", "A1-G1", None),
        (Nine, Rules { zeros_count: true, ..raid }, "1R@A1 90R@J1", "A1-J1", Some(DoesNotBeat)),
        (Large, homecoming, "10R@A1 2R@A2", "A1-A7", None),
        (Large, homecoming, "100R@A1", "A1-A7", Some(NotYours)),
        (Small, by_dots, "10Y@A1", "A1-H1", None),
        (Small, by_dots, "10R@A1", "A1-G1", Some(NotYours)),
        (Small, leaving, "1Y@H1", "H1-H2", None),
        (Small, leaving, "1Y@B1", "B1-B2", Some(Fixed)),
        (Small, Rules { players: 1, ..neighbours }, "4R@G3 4G@G4", "G4-F4", None),
    ] {
        let tableau = with_cards(Tableau::empty(set.set()), cards);
        assert_eq!(fault_of(&tableau, rules, played), fault, "{set:?}, {rules:?}: {played} with {cards}");
    }
}

#[test]
fn a_move_stacks_or_takes_cards_as_its_game_says() {
    let column = "2R@A2 3R@A3 4R@A4 5R@A5 6R@A6";
    let row = "1Y@B1 1G@C1 10R@D1 10Y@E1 10G@F1 100R@G1 100Y@H1 100G@I1";
    for (game, cards, moves, left) in [
        (Game::Avalanche, "5R@A3 3R@A4 4R@A5", "A3-A4 A4-A5", &[("A5", 3)][..]),
        (Game::Raid, "50R@A1 3R@G1 2R@H1", "A1-G1", &[("H1", 1)]),
        (Game::Mosaic, &format!("{column} 2Y@B2"), "1R@A1", &[("B2", 1)]),
        (Game::Mosaic, &format!("{column} {row}"), "1R@A1", &[]),
        (Game::Caravan, "1R@A1", "10R@A1 2Y@B2", &[("B2", 3)]),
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
        (Game::Raid, swapped(Game::Raid, "A1", "G1"), "fills the contrast zone"),
        (Game::Homecoming, swapped(Game::Homecoming, "A1", "A2"), "dark plain cells"),
        (Game::Homecoming, with(Game::Homecoming, "100R@G1"), "zone is empty"),
        (Game::Homecoming, void, "void"),
        (Game::Neighbours, swapped(Game::Neighbours, "A1", "G1"), "fills the contrast zone"),
        (Game::Neighbours, with(Game::Neighbours, "10R@A1"), "plain cells are empty"),
        (Game::Mosaic, tableau("1R@A2"), "identical"),
        (Game::Caravan, tableau("1R@A1 2R@A2"), "one card"),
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
        (r#""D3-D4" }"#, r#""D3-E4" }"#, "game 1: `D3-E4` is shown as legal"),
        (r#""F2-G3", fault"#, r#""F2-H2", fault"#, "but is legal"),
        (r#"fault = "blocked""#, r#"fault = "occupied""#, "Blocked"),
        (r#""200Y@E2""#, r#""200Y@B2""#, "TouchesNothing"),
        (r#""B1:E6""#, r#""B2:E6""#, "leaves out"),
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
    assert_eq!(cells(GroupId::new(1)).collect::<Vec<_>>(), ["H1", "I2", "G3", "H4", "I5", "G6"].map(spot));
}
