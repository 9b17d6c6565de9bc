use proptest::prelude::*;
use rayon::prelude::*;

use super::pattern::Pattern;
use super::*;
use crate::kit::tests::examine;
use crate::threefold::kit::Report;
use crate::threefold::kit::census::alternates;

/// What the verifier, which shares no code with the search, makes of the file.
fn verified(tables: &Generated) -> Report {
    let (examined, warnings) = examine("generated.toml", &tables.kit_file()).unwrap();
    assert!(examined.report.faults.is_empty() && warnings.is_empty(), "{}", tables.kit_file());
    examined.report
}

fn alternating_groups(decks: &[Deck]) -> usize {
    decks.iter().flat_map(Deck::groups).filter(|group| alternates(group)).count()
}

/// The sum that the search lowers, worked out the slow way.
fn unevenness(first: &Deck, second: &Deck) -> usize {
    first.overlap(second).as_flattened().iter().map(|shared| shared.abs_diff(first.values() / 3).pow(4)).sum()
}

fn total_unevenness(decks: &[Deck]) -> usize {
    (0..decks.len())
        .flat_map(|place| decks[..place].iter().map(move |other| unevenness(&decks[place], other)))
        .sum()
}

/// The search only ever swaps one sound kit for another, so a short one will do here.
#[test]
fn every_legal_size_verifies_and_says_truly_what_it_reached() {
    let sizes: Vec<_> = (1..=MAX_DECKS)
        .flat_map(|decks| (3..=MAX_VALUES).step_by(3).map(move |values| (decks, values)))
        .collect();
    sizes.into_par_iter().for_each(|(decks, values)| {
        let tables = search_for(decks, values, decks as u64, 100);
        let size = format!("{decks} × {values}");
        let report = verified(&tables);
        assert_eq!((report.sound.len(), report.values), (decks, values));
        let repeated: BTreeSet<_> = report.identical_pairs().into_iter().map(|[_, later]| later).collect();
        let has_odd_one = decks > 1 && decks % 2 == 1;
        let different = match values {
            3 => decks.min(2),
            _ => decks - usize::from(has_odd_one && values % 2 == 1),
        };
        assert_eq!([decks - repeated.len(), tables.different_decks], [different; 2], "{size}");
        assert_eq!(tables.warning.is_some(), different < decks, "{size}");
        assert_eq!(tables.alternating_groups, alternating_groups(&tables.decks), "{size}");
        if !(values == 6 && decks > 8 || values == 9 && decks > 45) {
            // A deck that is its own inverse has a group that ends as it begins.
            let lapses = usize::from(has_odd_one && values % 2 == 0);
            assert_eq!(tables.alternating_groups, 3 * decks - lapses, "{size}");
        }
    });
}

#[test]
fn all_the_decks_of_few_values_are_listed() {
    for (values, all, alternating) in [(3, 2, 2), (6, 150, 8), (9, 15_680, 44)] {
        let decks = BTreeSet::from_iter(supply::every_deck(values));
        let found = decks.iter().filter(|deck| deck.lapses() == 0).count();
        assert_eq!((decks.len(), found), (all, alternating));
        assert_eq!(decks.iter().any(|deck| deck.is_own_inverse()), values % 2 == 0);
    }
}

#[test]
fn past_the_alternating_decks_none_is_left_out() {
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
    fn patterns_agree_with_the_decks_they_stand_for(
        thirds in 1..=10usize,
        swaps in prop::collection::vec((0..30usize, 0..30usize), 0..40),
        seed: u64,
    ) {
        let values = 3 * thirds;
        let first = *supply::first_choice(5, values, &mut Dice::new(seed)).last().unwrap();
        let second = swaps.iter().fold(first, |deck: Pattern, (a, b)| deck.swapped(a % values, b % values));
        prop_assert!(second.inverse().deck().matches(&second.deck().inverse()));
        prop_assert_eq!(3 - second.lapses(), alternating_groups(&[second.deck()]));
        prop_assert_eq!(first.unevenness(&second), unevenness(&first.deck(), &second.deck()));
    }
}
