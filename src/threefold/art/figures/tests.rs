//! Every figure fits its room and stays legible, and the captions agree with their pictures.

use super::*;
use crate::diagram::{Board, SMALLEST_CELL, Spot};
use crate::frame::Item;
use crate::geometry::{Mm, Rect, Transform};
use crate::text::Wording;
use crate::threefold::games::{Example, Move};
use crate::threefold::kit::{Axis, Card, Field, Kit};
use crate::world::Disk;

const LANGUAGES: [&str; 2] = ["en", "ru"];
/// The least that the booklet offers a figure: a narrow text column, and half its height.
const NARROW_COLUMN: Size = Size::mm(110.0, 85.0);

fn built_in(name: &str) -> Kit {
    Kit::built_in(name, Default::default())
}

fn artwork(kit: Kit, language: &str) -> Artwork {
    Artwork::new(
        kit,
        Wording::load(&Disk::default(), language.as_ref(), &Default::default()).unwrap(),
        Default::default(),
    )
}

/// Asserts that all that `frame` paints lies inside `room`, and is bold enough to print and read.
fn assert_printable(name: &str, frame: &Frame, transform: Transform, room: Rect) {
    let scale = transform.determinant().abs().sqrt();
    for item in &frame.items {
        let bounds = match item {
            Item::Group(group) if group.clip.is_none() => {
                assert_printable(name, &group.frame, transform * group.transform, room);
                continue;
            }
            Item::Shape(shape) => {
                let width = shape.stroke.map(|stroke| stroke.width);
                assert!(width.is_none_or(|width| Mm::HAIRLINE.fits(width * scale)), "{name}: a hairline");
                // A square-cut line does not reach past its ends, as a round one does.
                let round = shape.stroke.filter(|stroke| stroke.cap == kurbo::Cap::Round);
                let reach = round.map_or(Mm::ZERO, |stroke| stroke.width / 2.0);
                Rect::from(kurbo::Shape::bounding_box(&shape.path)).grown(reach)
            }
            Item::Text(run) => {
                assert!(Mm::pt(6.5).fits(run.size * scale), "{name}: `{}` is too small", run.text);
                Rect::new(run.origin.x, run.origin.y - run.size * 0.7, run.width(), run.size * 0.9)
            }
            _ => item.bounds().unwrap(),
        };
        let bounds = bounds.transformed(transform);
        assert!(room.grown(Mm(0.05)).contains(bounds), "{name}: {bounds:?} leaves {room:?}");
    }
}

fn assert_reads_well(art: &Artwork, name: &str) {
    let least = smallest(art, name).unwrap();
    assert!(NARROW_COLUMN.rect().contains(least.rect()), "{name} needs {least}");
    for room in [least, NARROW_COLUMN, Size::mm(122.0, 200.0)] {
        let frame = draw(art, name, room).unwrap();
        assert!(room.rect().contains(frame.rect()), "{name} takes {} of {room}", frame.size);
        assert_printable(name, &frame, Transform::IDENTITY, frame.rect());
    }
}

#[test]
fn every_figure_stays_readable_and_inside_its_room() {
    for language in LANGUAGES {
        let art = artwork(built_in("small"), language);
        for name in NAMES.iter() {
            assert_reads_well(&art, name);
        }
    }
}

#[test]
fn the_figures_of_a_kit_fit_whatever_its_shape() {
    for name in ["large", "nine"] {
        let art = artwork(built_in(name), "ru");
        for name in NAMES.iter() {
            assert_reads_well(&art, name);
        }
    }
    for (columns, rows, values_on, contrast) in [
        (3, 6, Axis::Rows, 0..3),
        (3, 3, Axis::Columns, 0..1),
        (6, 30, Axis::Columns, 3..6),
        (24, 6, Axis::Rows, 0..3),
        (24, 6, Axis::Rows, 21..24),
        (180, 30, Axis::Rows, 90..93),
        (180, 30, Axis::Rows, 177..180),
    ] {
        let mut kit = built_in("small");
        kit.field = Field { columns, rows, values_on, values: 6, contrast };
        assert_reads_well(&artwork(kit, "ru"), "field");
    }
}

#[test]
fn a_kit_of_sixty_decks_shows_the_first_and_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kit.txt");
    std::fs::write(&path, "1Y 2R 3G\n1G 2Y 3R\n1R 2G 3Y\n".repeat(60)).unwrap();
    let art = artwork(crate::kit::tests::threefold(&Disk::default(), &path), "en");
    for name in &["card-anatomy", "decks", "field"] {
        assert_reads_well(&art, name);
    }
    let items = draw(&art, "decks", NARROW_COLUMN).unwrap().items;
    let text = |item| if let Item::Text(run) = item { Some(run.text) } else { None };
    let labels: Vec<_> = items.into_iter().filter_map(text).collect();
    assert_eq!(labels[17..], ["Deck 18", "…", "Deck 60"]);
}

#[test]
fn a_deal_is_shown_on_the_field_of_the_set_that_its_name_gives() {
    let field = |columns: f64, rows: f64| {
        Size::new(Board::FIXED.width + SMALLEST_CELL * columns, Board::FIXED.height + SMALLEST_CELL * rows)
    };
    for kit in ["small", "nine"] {
        let art = artwork(built_in(kit), "en");
        let sizes = ["game-1-setup", "large-game-1-setup", "nine-game-1-setup"]
            .map(|name| smallest(&art, name).unwrap());
        assert_eq!(sizes, [field(9.0, 6.0), field(12.0, 9.0), field(12.0, 9.0)]);
    }
}

#[test]
fn a_figure_shrinks_into_too_small_a_room() {
    let art = artwork(built_in("small"), "en");
    let room = Size::mm(20.0, 12.0);
    for name in NAMES.iter() {
        assert!(room.rect().contains(draw(&art, name, room).unwrap().rect()), "{name}");
    }
}

#[test]
fn only_the_listed_names_are_figures() {
    let art = artwork(built_in("small"), "en");
    for name in ["", "game-0-move", "game-7-setup", "game-01-move", "game-1-end", "figure-4"] {
        assert!(draw(&art, name, NARROW_COLUMN).is_none() && smallest(&art, name).is_none(), "{name}");
    }
}

fn written(card: Card) -> String {
    format!("{}{}{}", card.value, "0".repeat(card.deck.index()), card.suit.letter())
}

/// The cards and cells that take part in an example's moves.
fn names_in_moves(example: &Example) -> Vec<String> {
    let mut names = Vec::new();
    for shown in &example.shown_moves {
        let mut spots = vec![shown.played.to()];
        spots.extend(example.position.source(example.game, shown.played));
        if let Ok(outcome) = &shown.verdict {
            spots.extend(&outcome.partners);
        }
        if let Move::Lay { card, .. } = shown.played {
            names.push(written(card));
        }
        names.extend(spots.iter().filter_map(|spot| example.position.top(*spot)).map(written));
        names.extend(spots.iter().map(Spot::to_string));
    }
    names
}

fn cards_and_cells(caption: &str) -> impl Iterator<Item = &str> {
    let cards = caption.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = caption.split(|character: char| !character.is_alphanumeric());
    cards.chain(words.filter(|word| word.parse::<Spot>().is_ok()))
}

#[test]
fn the_captions_name_only_cards_and_cells_of_their_pictures() {
    for language in LANGUAGES {
        let booklet =
            Wording::load(&Disk::default(), language.as_ref(), &Default::default()).unwrap().booklet().text;
        // Only what stands in braces is a card, so other Cyrillic capitals may change too.
        let booklet = booklet.replace('К', "R").replace('Ж', "Y").replace('З', "G");
        let games_of =
            |set| (1..).zip(Positions::games_of(set)).map(move |(number, example)| (set, number, example));
        for (set, number, example) in SetName::ALL.into_iter().flat_map(games_of) {
            let dealt = example.setup.piles().map(|(_, pile)| written(pile[0])).collect();
            for (part, shown, least) in [("setup", dealt, 0), ("move", names_in_moves(example), 3)] {
                let target = format!("]({}{number}-{part}", prefix(set));
                let captions = booklet.lines().filter(|line| line.contains(&target));
                let named: Vec<_> = captions.flat_map(cards_and_cells).collect();
                assert!(named.len() >= least, "{language}, {target}: {named:?}");
                for name in named {
                    assert!(shown.iter().any(|known| known == name), "{language}, {target}: {name}");
                }
            }
        }
    }
}
