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
        ("circle b2", "", ""),
        ("square b2", "a2 b1 b3 c2", "a2 b1 b3 b4 b5 b6 b7 c2 d2 e2 f2 g2"),
        ("cross b2", "a1 a3 c1 c3", "a1 a3 c1 c3 d4 e5 f6 g7"),
        ("arrow b2 c1", "c1", ""),
    ] {
        let grid = grid(&format!("red {figure}"));
        assert_eq!(names(grid.area.spots().filter(|spot| !grid.protectors(*spot).is_empty())), protected);
        assert_eq!(names(grid.attacked_from("b2".parse().unwrap())), attacked);
    }
}

#[test]
fn each_rule_forbids_its_moves_and_no_others() {
    use Prohibition::*;
    let won = "red circle a1, red circle a2, red circle a3, red circle a4";
    for (before, played, fault) in [
        (won, "blue destroy a1", Some(GameOver)),
        ("", "red circle h1", Some(OffTheGrid)),
        ("red circle a1", "red square a1", Some(Occupied)),
        ("red circle a1, blue destroy a1", "blue circle a1", Some(Dead)),
        ("", "red destroy a1", Some(NothingToDestroy)),
        ("red circle a1", "red destroy a1", Some(OwnFigure)),
        ("red square a1", "blue circle a2", Some(Protected)),
        ("red square a1", "red circle a2", None),
        ("red square a1, blue square a3", "red circle a2", Some(Protected)),
        ("red square a1, blue destroy a1", "blue circle a2", None),
        ("blue circle a2, red square a1", "black destroy a2", Some(Protected)),
        ("blue circle a2, red square a1", "red destroy a2", None),
        ("red arrow d4 d5", "blue destroy d4", Some(NoLine)),
        ("red arrow d4 d5, blue square d1", "blue destroy d4", None),
        ("red arrow d4 d5, blue cross a1", "blue destroy d4", None),
        ("red arrow d4 d5, blue cross d1", "blue destroy d4", Some(NoLine)),
        ("red arrow d4 d5, blue square d1", "black destroy d4", Some(NoLine)),
        ("red arrow d4 d5, blue square d1, blue circle d2", "blue destroy d4", Some(NoLine)),
        ("red arrow d4 d5, blue square d1, red circle d3, blue destroy d3", "blue destroy d4", Some(NoLine)),
        ("red arrow d4 d5, blue square d1, red square d5", "blue destroy d4", Some(Protected)),
    ] {
        assert_eq!(grid(before).play_written(played).unwrap(), fault, "{played} after {before}");
    }
}

#[test]
fn a_base_is_a_ring_of_one_players_protection() {
    for (figures, bases) in [
        (
            "red square a1, red square a2, red circle b1, blue cross e5, blue cross f6",
            &["a1 a2", "e5 f6"][..],
        ),
        ("red square b3, red cross c3, red arrow b4 b3", &["b3 b4 c3"]),
        ("red square b3, red cross c3, red arrow b4 b5", &[]),
        ("blue arrow a2 a3, red square a1", &[]),
    ] {
        assert_eq!(grid(figures).bases().into_iter().map(names).collect::<Vec<_>>(), bases, "{figures}");
    }
}

#[test]
fn only_four_or_more_own_circles_in_a_line_win() {
    let three = "red circle a4, red circle b3, red circle d1";
    let win = |more: &str| grid(&format!("{three}, {more}")).win().map(|(pen, line)| (pen, names(line)));
    assert_eq!(win("red circle c2"), Some((Pen::Red, "a4 b3 c2 d1".into())));
    assert_eq!(win("blue circle c2"), None);
    assert_eq!(win("red square c2"), None);
    assert_eq!(win("blue destroy d1, red circle c2"), None);
    let five = win("red circle b1, red circle a1, red circle e1, red circle c1");
    assert_eq!(five, Some((Pen::Red, "a1 b1 c1 d1 e1".into())));
}

#[test]
fn a_false_position_is_refused() {
    for (truth, lie, complaint) in [
        (r#""blue square e1""#, r#""blue square d2""#, "Protected"),
        (r#", fault = "no-line""#, "", "NoLine"),
        (r#"from = "a1", at = "d4""#, r#"from = "a1", at = "d4", fault = "protected""#, "but is legal"),
        (r#""black cross a1""#, r#""black square a1""#, "NoLine"),
        (r#""red arrow b4 b3""#, r#""red arrow b4 a4""#, "bases"),
        (r#""arrow d1 c2""#, r#""arrow d1 b3""#, "not a move"),
        (r#""square a6""#, r#""circle a6""#, "`8. destroy a2`"),
        (r#""circle a1""#, r#""circle c1""#, "does not end in a win"),
        (r#""circle a1""#, r#""circle a1", "circle g1""#, "GameOver"),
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
    assert_eq!(example_after(4).bases().into_iter().map(names).collect::<Vec<_>>(), ["c2 d1"]);
    assert_eq!(example_after(3).play_written("red circle b2").unwrap(), Some(Prohibition::Protected));
    for forced in [17, 20] {
        assert!(can_win_at_once(&example_after(forced - 1), Pen::Blue), "Black need not play move {forced}");
    }
    let mut last_chance = example_after(17);
    assert_eq!(last_chance.play_written("blue arrow a3 b2").unwrap(), None);
    assert_eq!(last_chance.play_written("red circle b2").unwrap(), Some(Prohibition::Protected));
}
