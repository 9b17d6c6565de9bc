//! Compares the verifier with a brute-force definition of the rules, and gives the readers damaged text.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;

use super::{Examined, Kit, starter};
use crate::diagnostic::Diagnostic;

/// A value and a suit letter.
type Card = (usize, char);
type Deck = Vec<Vec<Card>>;

fn built_in(name: &str) -> Vec<Deck> {
    let kit = Kit::built_in(name, Default::default());
    let group = |suits: &Vec<super::Suit>| (1..).zip(suits.iter().map(|suit| suit.letter())).collect();
    kit.decks.iter().map(|deck| deck.groups().iter().map(group).collect()).collect()
}

fn pasted(decks: &[Deck]) -> String {
    let line =
        |group: &Vec<Card>| group.iter().map(|(value, suit)| format!("{value}{suit} ")).collect::<String>();
    decks.iter().flatten().map(|group| line(group) + "\n").collect()
}

fn examine(name: &str, text: &str) -> Result<Examined, Vec<Diagnostic>> {
    crate::kit::tests::examine(name, text).map(|(examined, _)| examined)
}

/// Each rule that a deck breaks, with the deck's number, straight from the definitions.
fn brute_force(decks: &[Deck], values: usize) -> BTreeSet<(&'static str, usize)> {
    let count = |cards: &[Card], test: &dyn Fn(&Card) -> bool| cards.iter().filter(|card| test(card)).count();
    let as_sets = |deck: &Deck, reversed: bool| -> BTreeSet<BTreeSet<Card>> {
        let card = |&(value, suit): &Card| (if reversed { values + 1 - value } else { value }, suit);
        deck.iter().map(|group| group.iter().map(card).collect()).collect()
    };
    let mut broken = BTreeSet::new();
    for (number, deck) in (1..).zip(decks) {
        let all = deck.concat();
        let mut test = |rule, holds: bool| {
            if !holds {
                broken.insert((rule, number));
            }
        };
        for (value, suit) in (1..=values).flat_map(|value| ['R', 'Y', 'G'].map(|suit| (value, suit))) {
            test("values", deck.iter().all(|group| count(group, &|card| card.0 == value) == 1));
            test("balance", deck.iter().all(|group| count(group, &|card| card.1 == suit) == values / 3));
            test("partition", count(&all, &|card| *card == (value, suit)) == 1);
        }
        let inverse = as_sets(deck, true);
        test("inverse", decks.len() < 2 || decks.iter().any(|other| as_sets(other, false) == inverse));
    }
    broken
}

/// Every change of one card, every swap of two cards, and every swap of two suits within a group.
fn slips(deck: &Deck) -> Vec<Deck> {
    let values = deck[0].len();
    let cards = deck.concat();
    let edited = |edits: &[(usize, Card)]| {
        let mut cards = cards.clone();
        for (at, card) in edits {
            cards[*at] = *card;
        }
        cards.chunks(values).map(<[Card]>::to_vec).collect()
    };
    let mut slips = Vec::new();
    for (a, first) in cards.iter().copied().enumerate() {
        for (b, second) in cards.iter().copied().enumerate().filter(|(b, _)| *b != a) {
            slips.push(edited(&[(a, second)]));
            if a < b {
                slips.push(edited(&[(a, second), (b, first)]));
            }
            if a < b && a / values == b / values {
                slips.push(edited(&[(a, (first.0, second.1)), (b, (second.0, first.1))]));
            }
        }
    }
    slips
}

/// Asserts that the verifier finds what brute force does, and that it suggests a repair in deck `changed`.
fn compare(decks: &[Deck], changed: usize) {
    let text = pasted(decks);
    let report = examine("slip.txt", &text).unwrap().report;
    let found: BTreeSet<_> = report
        .violations
        .iter()
        .map(|violation| (violation.rule.name(), violation.deck.index() + 1))
        .collect();
    let mut expected = brute_force(decks, decks[0][0].len());
    // An invalid deck has no inverse to speak of, and its partner is not blamed for it.
    if expected.iter().any(|(rule, _)| *rule != "inverse") {
        expected.retain(|(rule, _)| *rule != "inverse");
        let first = &report.violations[0].diagnostic;
        assert!(first.message.ends_with('?'), "no repair in {first}\n{text}");
        assert_eq!((first.place.as_ref().unwrap().line - 1) / 3, changed, "{first}\n{text}");
    }
    assert_eq!(found, expected, "\n{text}");
}

#[test]
fn the_verifier_agrees_with_brute_force_on_every_slip_in_the_three_sets() {
    for decks in ["small", "large", "nine"].map(built_in) {
        for changed in 0..decks.len() {
            slips(&decks[changed]).into_par_iter().for_each(|slip| {
                let mut decks = decks.clone();
                decks[changed] = slip;
                compare(&decks, changed);
            });
        }
    }
}

#[test]
fn the_verifier_agrees_with_brute_force_on_every_choice_of_decks() {
    let large = built_in("large");
    for choice in 1..1 << large.len() {
        let chosen = (0..large.len()).filter(|deck| choice >> deck & 1 == 1);
        compare(&chosen.map(|deck| large[deck].clone()).collect::<Vec<_>>(), 0);
    }
}

#[test]
fn a_changed_card_is_pointed_at_and_its_old_self_is_suggested() {
    for (index, group, position) in (0..54).map(|at| (at / 18, at / 6 % 3, at % 6)) {
        let mut decks = built_in("small");
        let (value, suit) = decks[index][group][position];
        decks[index][group][position] = (value, if suit == 'R' { 'Y' } else { 'R' });
        let violation = examine("slip.txt", &pasted(&decks)).unwrap().report.violations.remove(0).diagnostic;
        assert!(violation.message.ends_with(&format!("did you mean {value}{suit} here?")), "{violation}");
        let place = violation.place.unwrap();
        assert_eq!((place.line, place.column), (3 * index + group + 1, 3 * position + 1));
    }
}

fn samples() -> Vec<(&'static str, String)> {
    let russian = pasted(&built_in("nine")).replace('R', "К").replace('Y', "Ж").replace('G', "3");
    let settings = starter().replace("\n#", "\n").replace("\n ", "\n# ");
    vec![
        ("kit.toml", settings),
        ("kit.toml", include_str!("../../../templates/examples/garden.toml").to_owned()),
        ("kit.csv", include_str!("../../../templates/examples/tiny.csv").to_owned()),
        ("kit.txt", format!("Колода 1\n1) {}", russian.replace('\n', "\n• "))),
    ]
}

fn damage() -> impl Strategy<Value = String> {
    prop_oneof![
        "[0-9RYGКЖЗK ,;\t\n\"'=#.)\\[\\]{}\\\\-]{0,4}",
        "[0-9]{1,25}",
        "\\PC{0,3}",
        Just("\u{A0}\u{308}\u{200B}".to_owned()),
        Just("\n[[decks]]\ngroups = []\n".to_owned()),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(2006), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_text_gives_a_report_or_a_refusal_that_names_the_file(
        (name, sample) in prop::sample::select(samples()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, damage()), 1..5),
    ) {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..(at + removed * removed / 8).min(text.len()), inserted.chars());
        }
        let told = match examine(name, &String::from_iter(text)) {
            Ok(Examined { report, .. }) => {
                prop_assert!(!report.violations.is_empty() || report.valid_decks.iter().all(Option::is_some));
                prop_assert!(!report.violations.is_empty() || !report.notes().is_empty());
                report.violations.into_iter().map(|violation| violation.diagnostic).collect()
            }
            Err(errors) => {
                prop_assert!(!errors.is_empty());
                errors
            }
        };
        prop_assert!(told.iter().all(|found| found.to_string().starts_with(name) && !found.message.is_empty()));
    }
}
