//! Random decks, laid out in every way that is read, come back as they were or are refused.

use kurbo::Size;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::layout::{Deck, Marks};
use super::making::{A4, Storage};
use super::{build, with_game};
use crate::support::seeded;

const USUAL_CARDS: [Size; 4] =
    [Size::new(63.5, 88.9), Size::new(63.0, 88.0), Size::new(57.0, 87.0), Size::new(45.0, 68.0)];

prop_compose! {
    fn storage()(
        rotate in select(&[0, 0, 90, 180, 270][..]),
        user_unit in select(&[1.0, 1.0, 2.5][..]),
        cropped in select(&[0.0, 20.0][..]),
    ) -> Storage {
        Storage { rotate, user_unit, cropped }
    }
}

prop_compose! {
    fn deck()(
        count in 4..24_usize,
        card in prop_oneof![select(&USUAL_CARDS[..]), (38.0..72.0, 40.0..92.0).prop_map(Size::from)],
        paper in select(vec![A4, A4, Size::new(215.9, 279.4), Size::new(297.0, 210.0)]),
        turn in select(&[0.0, 0.0, 90.0, 270.0][..]),
        grid in [2..6_usize, 2..6_usize],
        (gap, bleed) in prop_oneof![Just((0.0, 0.0)), (1.0..8.0, Just(0.0)), (6.0..9.0, Just(3.0)), (3.0..6.0, 1.0..1.5)],
        marks in select(vec![
            Marks::Ticks, Marks::Crosses, Marks::Lines, Marks::DashedLines, Marks::Outlines, Marks::Colour, Marks::None,
        ]),
        inner_frame in proptest::option::of(2.0..5.0),
        backs in select(&["none", "duplex", "duplex-short", "fold", "last-page"][..]),
        [has_one_back, are_backs_marked] in any::<[bool; 2]>(),
        storage in storage(),
    ) -> Deck {
        // A reader, too, would take the only edge that shows for the cut, unless a usual size said otherwise.
        let is_bleed_plain = marks != Marks::Colour || (bleed == 3.0 && USUAL_CARDS.contains(&card));
        let bleed = if is_bleed_plain { bleed } else { 0.0 };
        let inner_frame = inner_frame.filter(|_| marks != Marks::None);
        Deck { count, card, paper, turn, grid, gap, bleed, marks, inner_frame, backs, has_one_back, are_backs_marked, storage }
    }
}

#[test]
fn a_random_deck_comes_back_right_or_is_refused() {
    let cases = std::env::var("TRIKIT_FUZZ").map_or(1, |times| times.parse().unwrap()) * 150;
    let mut runner = TestRunner::new(seeded(cases));
    let mut wrong = Vec::new();
    let mut refused = Vec::new();
    let mut with_marks = 0;
    for _ in 0..cases {
        let deck = deck().new_tree(&mut runner).unwrap().current();
        let sandbox = with_game(deck.pdf());
        let mut run = build(&sandbox, "");
        if run.status != 0 {
            run = build(&sandbox, &format!("--backs {}", deck.backs));
        }
        with_marks += usize::from(deck.marks != Marks::None);
        if run.status == 0 {
            wrong.extend(deck.fault_in(&sandbox).map(|fault| format!("{fault}\n{deck:?}")));
        } else if deck.marks != Marks::None {
            refused.push(format!("{}\n{deck:?}", run.expect(2).stderr.lines().next().unwrap()));
        }
    }
    println!(
        "Of {with_marks} decks with marks or frames, {} were refused:\n{}",
        refused.len(),
        refused.join("\n")
    );
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(refused.len() * 10 <= with_marks);
}
