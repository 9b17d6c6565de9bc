//! Generated tables pass the verifier, and meet the aims that their summary claims.

use proptest::prelude::*;
use rayon::prelude::*;

use super::bit_deck::BitDeck;
use super::*;
use crate::kit::tests::examine;
use crate::threefold::kit::census::alternates;
use crate::threefold::kit::{Report, Rng};

/// Runs the kit file through the verifier, which shares no code with the search.
fn verified(tables: &Generated) -> Report {
    let (examined, warnings) = examine("generated.toml", &tables.kit_file()).unwrap();
    assert!(examined.report.violations.is_empty() && warnings.is_empty(), "{}", tables.kit_file());
    examined.report
}

fn alternating_groups(decks: &[Deck]) -> usize {
    decks.iter().flat_map(Deck::groups).filter(|group| alternates(group)).count()
}

/// Works out the sum that the search lowers, without its bit tricks.
fn unevenness(first: &Deck, second: &Deck) -> usize {
    first.overlap(second).as_flattened().iter().map(|shared| shared.abs_diff(first.values() / 3).pow(4)).sum()
}

fn total_unevenness(decks: &[Deck]) -> usize {
    let mut sum = 0;
    for (index, deck) in decks.iter().enumerate() {
        sum += decks[..index].iter().map(|earlier| unevenness(deck, earlier)).sum::<usize>();
    }
    sum
}

/// The search only ever swaps one valid kit for another, so a short one will do here.
#[test]
fn every_legal_size_verifies_and_says_truly_what_it_reached() {
    let sizes: Vec<_> = (1..=MAX_DECKS)
        .flat_map(|decks| (3..=MAX_VALUES).step_by(3).map(move |values| (decks, values)))
        .collect();
    sizes.into_par_iter().for_each(|(decks, values)| {
        let tables = search_for(decks, values, decks as u64, 100);
        let size = format!("{decks} × {values}");
        let report = verified(&tables);
        assert_eq!((report.valid_decks.len(), report.values), (decks, values));
        let repeated: BTreeSet<_> = report.identical_pairs().into_iter().map(|[_, later]| later).collect();
        let has_odd_one = decks > 1 && decks % 2 == 1;
        let different = match values {
            3 => decks.min(2),
            // With an odd number of values no deck is its own inverse, so the odd deck is a repeat.
            _ if has_odd_one && values % 2 == 1 => decks - 1,
            _ => decks,
        };
        assert_eq!([decks - repeated.len(), tables.different_decks], [different; 2], "{size}");
        assert_eq!(tables.warning.is_some(), different < decks, "{size}");
        assert_eq!(tables.alternating_groups, alternating_groups(&tables.decks), "{size}");
        let has_too_few_alternating = (values == 6 && decks > 8) || (values == 9 && decks > 45);
        if !has_too_few_alternating {
            // A deck that is its own inverse has a group that ends as it begins.
            let non_alternating = usize::from(has_odd_one && values % 2 == 0);
            assert_eq!(tables.alternating_groups, 3 * decks - non_alternating, "{size}");
        }
    });
}

#[test]
fn all_the_decks_of_few_values_are_listed() {
    for (values, all, alternating) in [(3, 2, 2), (6, 150, 8), (9, 15_680, 44)] {
        let decks = BTreeSet::from_iter(start::every_deck(values));
        let found = decks.iter().filter(|deck| deck.non_alternating() == 0).count();
        assert_eq!((decks.len(), found), (all, alternating));
        assert_eq!(decks.iter().any(|deck| deck.is_own_inverse()), values % 2 == 0);
    }
}

#[test]
fn a_kit_too_large_to_alternate_throughout_has_every_deck_that_does() {
    for (decks, values, alternating) in [(9, 6, 8), (60, 6, 8), (60, 9, 44)] {
        let tables = search_for(decks, values, 1, 1000);
        let whole = tables.decks.iter().filter(|deck| deck.groups().iter().all(|group| alternates(group)));
        assert_eq!(whole.count(), alternating);
    }
}

#[test]
fn four_decks_of_nine_are_as_even_as_the_authors_whatever_the_seed() {
    for seed in 0..20 {
        let overlaps = verified(&generate(4, 9, seed).unwrap()).overlaps();
        assert!(overlaps.iter().all(|(_, shared)| *shared == [[3; 3]; 3]), "seed {seed}");
    }
}

#[test]
fn the_search_evens_out_what_chance_gives() {
    let [before, after] = [0, 20_000].map(|tries| total_unevenness(&search_for(7, 24, 1, tries).decks));
    assert!(after * 3 < before, "{before} became {after}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2006),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bit_decks_agree_with_the_decks_they_stand_for(
        thirds in 1..=10usize,
        swaps in prop::collection::vec((0..30usize, 0..30usize), 0..40),
        seed: u64,
    ) {
        let values = 3 * thirds;
        let first = *start::starting_decks(5, values, &mut Rng::new(seed)).last().unwrap();
        let second = swaps.iter().fold(first, |deck: BitDeck, (a, b)| deck.swapped(a % values, b % values));
        prop_assert!(second.inverse().deck().matches(&second.deck().inverse()));
        prop_assert_eq!(3 - second.non_alternating(), alternating_groups(&[second.deck()]));
        prop_assert_eq!(first.unevenness(&second), unevenness(&first.deck(), &second.deck()));
    }
}
