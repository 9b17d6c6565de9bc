//! Tests the Strategy grids and purchase slips, by measuring the lines and reading the letters of `grids.pdf`.

mod alone;

use proptest::prelude::*;
use serde::Deserialize;

use crate::support::pdf::{Letter, Pdf, Picture};
use crate::support::{Sandbox, assert_says, seeded, single_spaced};

/// Four pixels to the millimetre.
const DPI: f64 = 101.6;
/// The price of each special move, in the order of [`ENGLISH`] and [`RUSSIAN`].
const PRICES: [u8; 10] = [3, 5, 2, 1, 1, 3, 1, 1, 6, 2];
const ENGLISH: [&str; 10] = [
    "Shell",
    "Mega-bomb",
    "Smiley",
    "Reverse",
    "Sneak bomb",
    "Diversion",
    "“Akela missed!”",
    "Sabotage",
    "Breakthrough",
    "Cancel",
];
const RUSSIAN: [&str; 10] = [
    "Снаряд",
    "Мега-бомба",
    "Смайлик",
    "Реверс",
    "Подлобомба",
    "Диверсия",
    "«Акела промахнулся!»",
    "Саботаж",
    "Прорыв",
    "Отмена",
];

struct Grids {
    pdf: Pdf,
    /// The grid on each page that has one.
    listed: Vec<ListedGrid>,
}

/// A grid as the manifest describes it.
#[derive(Clone, Copy, Deserialize)]
struct ListedGrid {
    /// The number of columns and of rows.
    cells: [usize; 2],
    box_mm: [f64; 4],
}

impl Grids {
    fn built(args: &str) -> Self {
        let sandbox = Sandbox::built(&format!("grids --format pdf {args}"));
        let file = sandbox.manifest_entry("grids.pdf");
        let items =
            file["pages"].as_array().unwrap().iter().flat_map(|page| page["items"].as_array().unwrap());
        let listed = items.map(|item| {
            assert_eq!(item["kind"], "grid");
            ListedGrid::deserialize(item).unwrap()
        });
        Self { pdf: sandbox.pdf("grids.pdf"), listed: listed.collect() }
    }

    /// Asserts that the printed lines make the listed grid of true squares, and returns the side of a cell.
    fn cell_side(&self, page: usize, picture: &Picture) -> f64 {
        let ListedGrid { cells: [columns, rows], box_mm: [x, y, width, height] } = self.listed[page - 1];
        let cell = width / columns as f64;
        assert!((height / rows as f64 - cell).abs() < 0.001, "page {page}: the cells are not square");
        // The walks start on a whole pixel, so that rounding skips none.
        let [x, y] = [x, y].map(|place| (place * 4.0).round() / 4.0);
        let across = crossed_lines(width, |along| picture.color_at(x + along, y + cell / 2.0));
        let down = crossed_lines(height, |along| picture.color_at(x + cell / 2.0, y + along));
        for (found, count) in [(across, columns), (down, rows)] {
            assert_eq!(found.len(), count + 1, "page {page}: {found:?}");
            let strays = |(at, index): (&f64, u16)| (at - cell * f64::from(index)).abs() > 0.6;
            assert!(!found.iter().zip(0..).any(strays), "page {page}: {found:?}");
        }
        cell
    }

    fn cell_sides(&self) -> Vec<f64> {
        (1..=self.listed.len()).map(|page| self.cell_side(page, &self.pdf.render(page, DPI))).collect()
    }
}

/// Walks `length` millimetres a pixel at a time, and returns the distance at which each line begins.
fn crossed_lines(length: f64, color_at: impl Fn(f64) -> [u8; 3]) -> Vec<f64> {
    let is_ink = |step: i32| color_at(f64::from(step) / 4.0)[0] < 245;
    let steps = -2..=(length * 4.0) as i32 + 2;
    steps.filter(|step| is_ink(*step) && !is_ink(step - 1)).map(|step| f64::from(step) / 4.0).collect()
}

#[test]
fn a4_and_letter_have_three_grids_of_true_squares_of_nine_millimetres_or_more() {
    for args in ["", "--lang ru", "--paper letter --lang ru"] {
        let grids = Grids::built(args);
        assert_eq!(grids.pdf.page_count(), 4);
        assert_eq!([grids.listed[0].cells, grids.listed[1].cells], [[15, 15], [20, 20]]);
        let cells = grids.cell_sides();
        assert!(cells.len() == 3 && cells.iter().all(|cell| *cell >= 9.0), "{args}: {cells:?}");
    }
}

#[test]
fn the_borderless_grid_is_ruled_out_to_the_margins_under_its_title() {
    let pdf = Grids::built("--margin 5,8,13,6").pdf;
    let ink = pdf.render(3, DPI).ink_bounds().unwrap();
    assert!(
        ink.iter().zip([6.0, 5.0, 196.0, 279.0]).all(|(found, room)| (found - room).abs() <= 0.5),
        "{ink:?}"
    );
    assert_eq!(
        single_spaced(&pdf.text_but_name(3)),
        "Borderless STRATEGY Four of your circles in a row, column or diagonal win."
    );
    assert!(Grids::built("--lang ru").pdf.text(3).starts_with("Без границ\nСТРАТЕГИЯ"));
}

#[test]
fn four_grids_to_a_sheet_and_their_slips_have_whole_labels_of_six_points_or_more() {
    for (language, phrases) in [
        ("en", ["Player 3: pen and name", "Four of your circles in a row, column or diagonal win."]),
        (
            "ru",
            ["Игрок 3: цвет и имя", "Четыре своих кружка в ряд: по горизонтали, вертикали или диагонали."],
        ),
    ] {
        for flags in ["", "--paper letter", "--margin 13", "--large-print", "--margin 18 --grid 8"] {
            let sandbox = Sandbox::new();
            let args = format!("build grids --format pdf --per-sheet 4 --lang {language} {flags}");
            assert_eq!(sandbox.run(&args).expect(0).stderr, "", "{args}");
            let pdf = sandbox.pdf("grids.pdf");
            for phrase in phrases {
                assert_says(&single_spaced(&pdf.text(1)), phrase);
            }
            for letter in (1..=pdf.page_count()).flat_map(|page| pdf.letters(page)) {
                assert!(letter.size * 72.0 / 25.4 > 5.95, "{args}: {letter:?}");
            }
        }
    }
}

#[test]
fn a_bounded_grid_has_coordinates_a_legend_and_room_for_names() {
    let text = Grids::built("").pdf.text(2);
    let words: Vec<_> = text.split_whitespace().collect();
    for label in ('A'..='T').map(String::from).chain((1..=20).map(|row| row.to_string())) {
        assert!(words.iter().filter(|word| **word == label).count() >= 2, "{label} in {text}");
    }
    for phrase in ["Circle", "Square", "Cross", "Arrow", "PLAYER 1", "PLAYER 2", "PLAYER 3"] {
        assert!(text.contains(phrase), "{phrase} in {text}");
    }
}

#[test]
fn every_slip_has_the_ten_special_moves_level_with_their_prices() {
    for (language, names) in [("en", ENGLISH), ("ru", RUSSIAN)] {
        let letters = Grids::built(&format!("--lang {language}")).pdf.letters(4);
        for (name, price) in names.into_iter().zip(PRICES) {
            let spells = |start: &usize| {
                letters[*start..]
                    .iter()
                    .flat_map(|letter| letter.text.chars())
                    .take(name.chars().count())
                    .eq(name.chars())
            };
            // A name is set larger than the effects that mention it, and a price larger still.
            let starts = (0..letters.len()).filter(|start| letters[*start].size > 2.5).filter(spells);
            let price_beside = |first: &Letter| -> String {
                let is_price = |letter: &&Letter| {
                    letter.size > first.size * 1.05
                        && (letter.at.y - first.at.y).abs() < 3.0
                        && (0.0..85.0).contains(&(letter.at.x - first.at.x))
                };
                letters.iter().filter(is_price).map(|letter| letter.text.as_str()).collect()
            };
            let prices: Vec<_> = starts.map(|start| price_beside(&letters[start])).collect();
            // The page holds six slips.
            assert_eq!(prices, vec![price.to_string(); 6], "{name}");
        }
    }
}

#[test]
fn a_slip_parts_the_basic_moves_from_the_extras_and_has_a_row_for_ones_own() {
    let text = Grids::built("").pdf.text(4);
    let order =
        ["BASIC MOVES", "Shell", "Sneak bomb", "EXTRA MOVES", "Diversion", "Cancel", "Your own", "NAME"];
    assert!(order.map(|words| text.find(words).expect(words)).is_sorted(), "{text}");
}

#[test]
fn small_paper_still_gives_each_player_a_slip() {
    let pdf = Grids::built("--paper a5").pdf;
    let slips: usize =
        (4..=pdf.page_count()).map(|page| pdf.text(page).matches("SPECIAL MOVES").count()).sum();
    assert!(slips >= 3, "{slips}");
}

#[test]
fn one_grid_of_a_chosen_size_takes_the_place_of_the_three() {
    let grids = Grids::built("--grid 4");
    assert_eq!((grids.pdf.page_count(), grids.listed.len(), grids.listed[0].cells), (2, 1, [4, 4]));
    assert!(grids.cell_sides()[0] > 45.0);
}

#[test]
fn too_fine_a_grid_is_refused_with_the_largest_that_works() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.run("build grids --grid 200").expect(2).stderr;
    assert!(!sandbox.path("output").exists());
    let (_, after) = refusal.split_once("the largest that works is --grid ").expect(&refusal);
    let largest: usize = after.split(';').next().unwrap().parse().unwrap();
    sandbox.run(&format!("build grids --grid {}", largest + 1)).expect(2);
    assert!(Grids::built(&format!("--grid {largest}")).cell_sides()[0] >= 5.0);
}

#[test]
fn a_grid_that_cannot_be_won_or_a_sheet_that_cannot_hold_one_is_refused() {
    for (args, cause) in
        [("--grid 3", "4 circles"), ("--paper 100x120", "90 × 130 mm"), ("--paper 110x200", "--grid")]
    {
        let refusal = Sandbox::new().run(&format!("build grids {args}")).expect(2).stderr;
        assert!(refusal.contains(cause), "{args}: {refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn on_any_sheet_the_cells_are_square_and_the_margins_clean(
        width in 150u16..300,
        taller in 70u16..130,
        margins in prop::array::uniform4(1u8..15),
        language in prop::sample::select(&["en", "ru"][..]),
    ) {
        let [top, right, bottom, left] = margins.map(f64::from);
        let height = f64::from(width + taller);
        let width = f64::from(width);
        let grids = Grids::built(&format!("--paper {width}x{height} --margin {top},{right},{bottom},{left} --lang {language}"));
        for page in 1..=grids.pdf.page_count() {
            let picture = grids.pdf.render(page, DPI);
            let [x, y, across, down] = picture.ink_bounds().unwrap();
            let slack = [x - left, y - top, width - right - x - across, height - bottom - y - down];
            // The renderer widens a fine line to a whole pixel.
            prop_assert!(slack.iter().all(|slack| *slack > -0.26), "page {page}: {slack:?}");
            if page <= 3 {
                prop_assert!(grids.cell_side(page, &picture) >= 5.0);
            }
        }
    }
}
