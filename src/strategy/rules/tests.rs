//! Each of Strategy's rules forbids what it should, and what the booklet says of the example game is true.

use super::positions::BUILT_IN;
use super::*;

/// A 7 × 7 grid after these moves, which are separated by commas.
fn grid(moves: &str) -> Grid {
    let mut grid = Grid::new(Area::of(7, 7));
    for text in moves.split_terminator(", ") {
        assert_eq!(grid.play_written(text).unwrap(), None, "{text}");
    }
    grid
}

fn names(spots: impl IntoIterator<Item = Spot>) -> String {
    let sorted: BTreeSet<_> = spots.into_iter().collect();
    sorted.iter().map(Spot::to_string).collect::<Vec<_>>().join(" ")
}

/// Every position that one move of `pen` can lead to. A figure more than two cells from all of Red's cannot
/// affect them, so such moves are left out.
fn replies(grid: &Grid, pen: Pen) -> Vec<Grid> {
    let is_near = |spot: &Spot| {
        grid.figures.iter().any(|(at, figure)| figure.pen == Pen::Red && at.distance(*spot) <= 2)
    };
    let open = |spot: &Spot| grid.prohibition(pen, Move::Draw(Shape::Circle, *spot)).is_none();
    let shapes =
        || [Shape::Circle, Shape::Square, Shape::Cross].into_iter().chain(Step::all().map(Shape::Arrow));
    let draws = grid.area.spots().filter(is_near).filter(open);
    let draws = draws.flat_map(|spot| shapes().map(move |shape| Move::Draw(shape, spot)));
    let after = |played| {
        let mut next = grid.clone();
        next.play(pen, played).ok().map(|()| next)
    };
    draws.chain(grid.figures.keys().copied().map(Move::Destroy)).filter_map(after).collect()
}

fn example_game() -> Vec<Move> {
    Positions::built_in().game.iter().flat_map(|panel| &panel.moves).copied().collect()
}

/// The example game after its first `count` moves.
fn example_after(count: usize) -> Grid {
    let mut grid = Grid::new(Positions::built_in().game[0].grid.area);
    for (played, pen) in example_game().into_iter().take(count).zip(Pen::ALL.into_iter().cycle()) {
        grid.play(pen, played).unwrap();
    }
    grid
}

fn can_win_at_once(grid: &Grid, pen: Pen) -> bool {
    grid.area.spots().any(|spot| {
        let mut next = grid.clone();
        next.play(pen, Move::Draw(Shape::Circle, spot)).is_ok() && next.win().is_some()
    })
}

#[test]
fn each_figure_protects_and_attacks_its_own_cells() {
    for (figure, protected, attacked) in [
        ("circle B2", "", ""),
        ("square B2", "A2 B1 B3 C2", "A2 B1 B3 B4 B5 B6 B7 C2 D2 E2 F2 G2"),
        ("cross B2", "A1 A3 C1 C3", "A1 A3 C1 C3 D4 E5 F6 G7"),
        ("arrow B2 C1", "C1", ""),
    ] {
        let grid = grid(&format!("red {figure}"));
        assert_eq!(names(grid.area.spots().filter(|spot| !grid.protectors(*spot).is_empty())), protected);
        assert_eq!(names(grid.attacked_from("B2".parse().unwrap())), attacked);
    }
}

#[test]
fn each_rule_forbids_its_moves_and_no_others() {
    use Prohibition::*;
    let won = "red circle A1, red circle A2, red circle A3, red circle A4";
    for (before, played, fault) in [
        (won, "blue destroy A1", Some(GameOver)),
        ("", "red circle H1", Some(OffTheGrid)),
        ("red circle A1", "red square A1", Some(Occupied)),
        ("red circle A1, blue destroy A1", "blue circle A1", Some(Dead)),
        ("", "red destroy A1", Some(NothingToDestroy)),
        ("red circle A1", "red destroy A1", Some(OwnFigure)),
        ("red square A1", "blue circle A2", Some(Protected)),
        ("red square A1", "red circle A2", None),
        ("red square A1, blue square A3", "red circle A2", Some(Protected)),
        ("red square A1, blue destroy A1", "blue circle A2", None),
        ("blue circle A2, red square A1", "black destroy A2", Some(Protected)),
        ("blue circle A2, red square A1", "red destroy A2", None),
        ("red arrow D4 D5", "blue destroy D4", Some(NoLine)),
        ("red arrow D4 D5, blue square D1", "blue destroy D4", None),
        ("red arrow D4 D5, blue cross A1", "blue destroy D4", None),
        ("red arrow D4 D5, blue cross D1", "blue destroy D4", Some(NoLine)),
        ("red arrow D4 D5, blue square D1", "black destroy D4", Some(NoLine)),
        ("red arrow D4 D5, blue square D1, blue circle D2", "blue destroy D4", Some(NoLine)),
        ("red arrow D4 D5, blue square D1, red circle D3, blue destroy D3", "blue destroy D4", Some(NoLine)),
        ("red arrow D4 D5, blue square D1, red square D5", "blue destroy D4", Some(Protected)),
    ] {
        assert_eq!(grid(before).play_written(played).unwrap(), fault, "{played} after {before}");
    }
}

#[test]
fn a_base_is_a_ring_of_one_players_protection() {
    for (figures, bases) in [
        (
            "red square A1, red square A2, red circle B1, blue cross E5, blue cross F6",
            &["A1 A2", "E5 F6"][..],
        ),
        ("red square B3, red cross C3, red arrow B4 B3", &["B3 B4 C3"]),
        ("red square B3, red cross C3, red arrow B4 B5", &[]),
        ("blue arrow A2 A3, red square A1", &[]),
    ] {
        assert_eq!(grid(figures).bases().into_iter().map(names).collect::<Vec<_>>(), bases, "{figures}");
    }
}

#[test]
fn only_four_or_more_own_circles_in_a_line_win() {
    let three = "red circle A4, red circle B3, red circle D1";
    let win = |more: &str| grid(&format!("{three}, {more}")).win().map(|(pen, line)| (pen, names(line)));
    assert_eq!(win("red circle C2"), Some((Pen::Red, "A4 B3 C2 D1".into())));
    assert_eq!(win("blue circle C2"), None);
    assert_eq!(win("red square C2"), None);
    assert_eq!(win("blue destroy D1, red circle C2"), None);
    let five = win("red circle B1, red circle A1, red circle E1, red circle C1");
    assert_eq!(five, Some((Pen::Red, "A1 B1 C1 D1 E1".into())));
}

#[test]
fn a_false_position_is_refused() {
    for (truth, lie, complaint) in [
        (r#""blue square E1""#, r#""blue square D2""#, "Protected"),
        (r#", fault = "no-line""#, "", "NoLine"),
        (r#"from = "A1", at = "D4""#, r#"from = "A1", at = "D4", fault = "protected""#, "but is legal"),
        (r#""black cross A1""#, r#""black square A1""#, "NoLine"),
        (r#""red arrow B4 B3""#, r#""red arrow B4 A4""#, "bases"),
        (r#""arrow D1 C2""#, r#""arrow D1 B3""#, "not a move"),
        (r#""square A6""#, r#""circle A6""#, "`8. destroy A2`"),
        (r#""circle A1""#, r#""circle C1""#, "does not end in a win"),
        (r#""circle A1""#, r#""circle A1", "circle G1""#, "GameOver"),
        (r#"winner = "red""#, r#"winner = "blue""#, "does not end in a win"),
    ] {
        let error = Positions::read(&BUILT_IN.replacen(truth, lie, 1)).err().expect(lie);
        assert!(error.message.contains(complaint), "{lie}: {error}");
    }
}

#[test]
fn the_example_game_shows_every_figure_and_the_fall_of_an_arrow() {
    let end = example_after(usize::MAX);
    let kinds: BTreeSet<_> = end.figures.values().map(|figure| figure.shape.key()).collect();
    assert_eq!(kinds.len(), 4);
    let destroyed: BTreeSet<_> = end.destroyed.values().map(|figure| figure.shape.key()).collect();
    assert_eq!(destroyed, BTreeSet::from(["arrow", "circle"]));
}

#[test]
fn no_two_moves_of_the_opponents_stop_the_example_win() {
    let moves = example_game();
    let last = moves[moves.len() - 1];
    for after_black in replies(&example_after(moves.len() - 3), Pen::Black) {
        for mut after_blue in replies(&after_black, Pen::Blue) {
            // Blue's own four may come first, but only if Black lets it.
            if after_blue.win().is_none() {
                assert_eq!(after_blue.play(Pen::Red, last), Ok(()), "{after_blue:?}");
                assert!(after_blue.win().is_some(), "{after_blue:?}");
            }
        }
    }
}

#[test]
fn nobody_in_the_example_game_misses_a_win() {
    for (count, pen) in (0..example_game().len() - 1).zip(Pen::ALL.into_iter().cycle()) {
        assert!(!can_win_at_once(&example_after(count), pen), "move {}", count + 1);
    }
}

#[test]
fn the_notes_on_the_example_game_are_true() {
    assert_eq!(example_after(4).bases().into_iter().map(names).collect::<Vec<_>>(), ["C2 D1"]);
    assert_eq!(example_after(3).play_written("red circle B2").unwrap(), Some(Prohibition::Protected));
    for forced in [17, 20] {
        assert!(can_win_at_once(&example_after(forced - 1), Pen::Blue), "Black need not play move {forced}");
    }
    let mut last_chance = example_after(17);
    assert_eq!(last_chance.play_written("blue arrow A3 B2").unwrap(), None);
    assert_eq!(last_chance.play_written("red circle B2").unwrap(), Some(Prohibition::Protected));
}
