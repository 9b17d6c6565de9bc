//! Shares cards or leaves out among forms. A *form* is one layout of a press sheet, which an offset shop makes
//! a set of plates for. Its *run* is the number of sheets that are printed from it.

use std::collections::BTreeMap;

/// Plates and setting the press up cost about as much as printing this many sheets.
const SHEETS_FOR_A_FORM: usize = 100;

/// The forms that yield `copies` of `items` at the least cost, each with its run. A sheet has `places`.
///
/// The first forms are full of one copy's items, and run once for each copy. The last has all that are left,
/// each as often as fits, which shortens its run.
pub fn forms<T: Copy + Ord>(items: &[T], copies: usize, places: usize) -> Vec<(Vec<T>, usize)> {
    let mut left = BTreeMap::<T, usize>::new();
    for item in items {
        *left.entry(*item).or_default() += 1;
    }
    // An item that comes many times is best on the last form, where it can fill the sheet.
    let mut items = items.to_vec();
    items.sort_by_key(|item| (left[item], *item));

    let mut choices = Vec::new();
    for (full, next) in items.chunks(places).enumerate() {
        choices.extend(last_form(&left, copies, places).map(|last| (full, last)));
        for item in next {
            left.entry(*item).and_modify(|count| *count -= 1);
        }
        left.retain(|_, count| *count > 0);
    }
    let cost = |(full, (_, run)): &(usize, (Vec<T>, usize))| full * (copies + SHEETS_FOR_A_FORM) + run;
    let Some((full, last)) = choices.into_iter().min_by_key(cost) else { return Vec::new() };

    let mut forms: Vec<(Vec<T>, usize)> = Vec::new();
    for (items, run) in items.chunks(places).take(full).map(|items| (items.to_vec(), copies)).chain([last]) {
        match forms.last_mut() {
            Some((same, longer_run)) if *same == items => *longer_run += run,
            _ => forms.push((items, run)),
        }
    }
    forms
}

/// One form that yields `copies` times these counts in the shortest run. `None` if they are too many kinds.
fn last_form<T: Copy>(counts: &BTreeMap<T, usize>, copies: usize, places: usize) -> Option<(Vec<T>, usize)> {
    if counts.len() > places {
        return None;
    }
    let places_for = |count: &usize, run: usize| (count * copies).div_ceil(run);
    let mut too_short = 0;
    let mut run = counts.values().max()? * copies;
    while too_short + 1 < run {
        let tried = too_short.midpoint(run);
        if counts.values().map(|count| places_for(count, tried)).sum::<usize>() <= places {
            run = tried;
        } else {
            too_short = tried;
        }
    }
    let items = counts.iter().flat_map(|(item, count)| std::iter::repeat_n(*item, places_for(count, run)));
    Some((items.collect(), run))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn deck(counts: &[usize]) -> Vec<usize> {
        counts.iter().enumerate().flat_map(|(card, count)| vec![card; *count]).collect()
    }

    #[test]
    fn what_is_left_over_repeats_on_a_short_run() {
        let runs = |counts: &[usize]| Vec::from_iter(forms(&deck(counts), 100, 48).iter().map(|form| form.1));
        assert_eq!(runs(&[1; 54]), [100, 13]);
        assert_eq!(runs(&[1; 96]), [100, 100]);
        assert_eq!(runs(&[60, 60, 60]), [375]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn forms_differ_fit_their_sheet_and_yield_enough(
            counts in prop::collection::vec(1..9_usize, 1..90), copies in 1..2000_usize, places in 1..60_usize,
        ) {
            let deck = deck(&counts);
            let forms = forms(&deck, copies, places);
            prop_assert!(forms.len() <= deck.len().div_ceil(places));
            prop_assert!(forms.iter().all(|(items, _)| items.len() <= places));
            prop_assert!(forms.windows(2).all(|pair| pair[0].0 != pair[1].0));
            for (card, count) in counts.iter().enumerate() {
                let on = |(items, run): &(Vec<usize>, usize)| items.iter().filter(|it| **it == card).count() * run;
                prop_assert!(forms.iter().map(on).sum::<usize>() >= count * copies);
            }
        }
    }
}
