//! Deals cards onto sheets, and keeps each batch on as few of them as it can without taking more paper.

pub struct Deal<T> {
    /// The cards on each sheet.
    pub sheets: Vec<Vec<T>>,
    /// How many parts the batches are split into. A batch has one part on each sheet that it is on.
    pub parts: usize,
}

/// How many sheets it takes if every batch that does not fit on the current sheet starts a fresh one.
fn sheets_if_unbroken<T>(batches: &[Vec<T>], capacity: usize) -> usize {
    let mut sheets = 0;
    let mut free = 0;
    for size in batches.iter().map(Vec::len) {
        if size > free {
            free = size.next_multiple_of(capacity);
            sheets += free / capacity;
        }
        free -= size;
    }
    sheets
}

/// Deals cards onto the fewest sheets, starting a batch on a fresh one whenever that costs none.
pub fn deal<T: Copy>(batches: &[Vec<T>], capacity: usize) -> Deal<T> {
    let mut undealt: usize = batches.iter().map(Vec::len).sum();
    let total = undealt.div_ceil(capacity);
    let can_stay_whole = sheets_if_unbroken(batches, capacity) == total;

    let mut sheets: Vec<Vec<T>> = Vec::new();
    let mut parts: usize = 0;
    for (dealt, batch) in batches.iter().enumerate() {
        let needed = if can_stay_whole {
            sheets_if_unbroken(&batches[dealt..], capacity)
        } else {
            undealt.div_ceil(capacity)
        };
        let starts_fresh_sheet = sheets.len() + needed <= total;
        for (index, card) in batch.iter().enumerate() {
            let is_first = index == 0;
            match sheets.last_mut() {
                Some(sheet) if sheet.len() < capacity && !(is_first && starts_fresh_sheet) => {
                    sheet.push(*card);
                    if is_first {
                        parts += 1;
                    }
                }
                _ => {
                    sheets.push(vec![*card]);
                    parts += 1;
                }
            }
        }
        undealt -= batch.len();
    }
    Deal { sheets, parts }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each card's id is the number of its batch.
    fn batches(sizes: &[usize]) -> Vec<Vec<usize>> {
        sizes.iter().enumerate().map(|(batch, size)| vec![batch; *size]).collect()
    }

    #[test]
    fn equal_batches_take_the_fewest_sheets_and_stay_whole_where_that_is_free() {
        for count in 1..=12 {
            let batches = batches(&vec![18; count]);
            for capacity in 1..=120 {
                let sheets = deal(&batches, capacity).sheets;
                assert_eq!(sheets.concat(), batches.concat());
                assert_eq!(
                    sheets.len(),
                    (count * 18).div_ceil(capacity),
                    "{count} batches, {capacity} a sheet"
                );
                assert!(sheets.iter().all(|sheet| sheet.len() <= capacity));
                if capacity / 18 * sheets.len() >= count {
                    assert!(sheets.iter().all(|sheet| sheet.len() % 18 == 0), "{count} batches, {capacity}");
                }
                if count * 18_usize.div_ceil(capacity) == sheets.len() {
                    assert!(sheets.iter().all(|sheet| sheet[0] == sheet[sheet.len() - 1]));
                }
            }
        }
    }

    #[test]
    fn small_batches_share_a_sheet_so_that_a_large_one_stays_whole() {
        let lengths = |sizes: &[usize]| Vec::from_iter(deal(&batches(sizes), 9).sheets.iter().map(Vec::len));
        assert_eq!(lengths(&[2, 3, 8, 7]), [5, 8, 7]);
        assert_eq!(lengths(&[5, 5, 5]), [9, 6]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn unequal_batches_take_the_fewest_sheets(sizes in prop::collection::vec(1..40_usize, 1..9), capacity in 1..30_usize) {
            let batches = batches(&sizes);
            let Deal { sheets, parts } = deal(&batches, capacity);
            prop_assert_eq!(sheets.concat(), batches.concat());
            prop_assert_eq!(sheets.len(), sizes.iter().sum::<usize>().div_ceil(capacity));
            prop_assert!(sheets.iter().all(|sheet| sheet.len() <= capacity));
            prop_assert_eq!(parts, sheets.iter().map(|sheet| sheet.chunk_by(PartialEq::eq).count()).sum::<usize>());
            if sheets_if_unbroken(&batches, capacity) == sheets.len() {
                prop_assert_eq!(parts, sizes.iter().map(|size| size.div_ceil(capacity)).sum::<usize>());
            }
        }
    }
}
