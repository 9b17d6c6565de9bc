//! The Strategy grids and purchase slips, read back from `grids.pdf`.

mod alone;

use proptest::prelude::*;

use crate::support::pdf::{Letter, Pdf, Picture};
use crate::support::{Sandbox, seeded};

/// Four pixels to the millimetre.
const DPI: f64 = 101.6;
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
    /// For each page with a grid: its columns and rows, and its box, as the manifest gives them.
    listed: Vec<([usize; 2], [f64; 4])>,
}

impl Grids {
    fn built(args: &str) -> Self {
        Self::read(&Sandbox::built(&format!("grids --format pdf {args}")))
    }

    fn read(sandbox: &Sandbox) -> Self {
        let manifest = sandbox.json("output/manifest.json");
        let file =
            manifest["files"].as_array().unwrap().iter().find(|file| file["path"] == "grids.pdf").unwrap();
        let items =
            file["pages"].as_array().unwrap().iter().flat_map(|page| page["items"].as_array().unwrap());
        let listed = items.map(|item| {
            assert_eq!(item["kind"], "grid");
            serde_json::from_value(serde_json::json!([item["cells"], item["box_mm"]])).unwrap()
        });
        Self { pdf: Pdf::open(sandbox.path("output/grids.pdf")), listed: listed.collect() }
    }

    /// The side of a cell, once the printed lines are found to make the listed grid of true squares.
    fn cell(&self, page: usize, picture: &Picture) -> f64 {
        let ([columns, rows], [x, y, width, height]) = self.listed[page - 1];
        let cell = width / columns as f64;
        assert!((height / rows as f64 - cell).abs() < 0.001, "page {page}: the cells are not square");
        // Walking from a whole pixel, so that rounding skips none.
        let [x, y] = [x, y].map(|place| (place * 4.0).round() / 4.0);
        let across = lines(width, |along| picture.color_at(x + along, y + cell / 2.0));
        let down = lines(height, |along| picture.color_at(x + cell / 2.0, y + along));
        for (found, count) in [(across, columns), (down, rows)] {
            assert_eq!(found.len(), count + 1, "page {page}: {found:?}");
            let strays = |(at, index): (&f64, u16)| (at - cell * f64::from(index)).abs() > 0.6;
            assert!(!found.iter().zip(0..).any(strays), "page {page}: {found:?}");
        }
        cell
    }

    fn cells(&self) -> Vec<f64> {
        (1..=self.listed.len()).map(|page| self.cell(page, &self.pdf.render(page, DPI))).collect()
    }
}

/// Where each line starts that a walk of `length` crosses.
fn lines(length: f64, color_at: impl Fn(f64) -> [u8; 3]) -> Vec<f64> {
    let is_ink = |step: i32| color_at(f64::from(step) / 4.0)[0] < 245;
    let steps = -2..=(length * 4.0) as i32 + 2;
    steps.filter(|step| is_ink(*step) && !is_ink(step - 1)).map(|step| f64::from(step) / 4.0).collect()
}

#[test]
fn a4_and_letter_have_three_grids_of_true_squares_of_nine_millimetres_or_more() {
    for args in ["", "--lang ru", "--paper letter --lang ru"] {
        let grids = Grids::built(args);
        assert_eq!(grids.pdf.page_count(), 4);
        assert_eq!([grids.listed[0].0, grids.listed[1].0], [[15, 15], [20, 20]]);
        let cells = grids.cells();
        assert!(cells.len() == 3 && cells.iter().all(|cell| *cell >= 9.0), "{args}: {cells:?}");
    }
}

#[test]
fn the_borderless_grid_is_ruled_out_to_the_margins_and_has_nothing_else() {
    let pdf = Grids::built("--margin 5,8,13,6").pdf;
    let ink = pdf.render(3, DPI).ink_bounds().unwrap();
    assert!(
        ink.iter().zip([6.0, 5.0, 196.0, 279.0]).all(|(found, room)| (found - room).abs() <= 0.5),
        "{ink:?}"
    );
    assert_eq!(pdf.text(3), "");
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
            let prices: Vec<_> = starts
                .map(|start| {
                    let at = letters[start].at;
                    let size = letters[start].size;
                    let is_price = |letter: &&Letter| {
                        letter.size > size * 1.05
                            && (letter.at.y - at.y).abs() < 3.0
                            && (0.0..85.0).contains(&(letter.at.x - at.x))
                    };
                    letters.iter().filter(is_price).map(|letter| letter.text.as_str()).collect::<String>()
                })
                .collect();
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
    assert_eq!((grids.pdf.page_count(), grids.listed.len(), grids.listed[0].0), (2, 1, [4, 4]));
    assert!(grids.cells()[0] > 45.0);
}

#[test]
fn too_fine_a_grid_is_refused_with_the_largest_that_works() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.run("build grids --grid 200").expect(2).stderr;
    assert!(!sandbox.path("output").exists());
    let (_, after) = refusal.split_once("the largest that works is --grid ").expect(&refusal);
    let largest: usize = after.split(';').next().unwrap().parse().unwrap();
    sandbox.run(&format!("build grids --grid {}", largest + 1)).expect(2);
    assert!(Grids::built(&format!("--grid {largest}")).cells()[0] >= 5.0);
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
                prop_assert!(grids.cell(page, &picture) >= 5.0);
            }
        }
    }
}
