//! Tests line breaking, hyphenation and justification.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::frame::{Color, Item};
use crate::text::Face;

const STYLE: TextStyle = TextStyle::new(Face::Serif, Mm::pt(10.0), Color::WHITE);
const RUSSIAN: &str = "Карта — это квадрат, и у неё есть достоинство. В свой ход игрок передвигает её на \
    идентичную клетку, а если бы такой клетки не оказалось, то оставляет карту в руке до следующего хода.";

fn text_of(line: &Line) -> String {
    let runs = line.frame.items.iter().filter_map(|item| match item {
        Item::Text(run) => Some(run.text.as_str()),
        _ => None,
    });
    runs.collect()
}

fn right_edge(line: &Line) -> Mm {
    line.spans.last().map_or(Mm::ZERO, |(_, extent)| extent.end)
}

fn set(text: &str, width: f64, justified: bool, language: &str) -> Vec<Line> {
    let setting = LineOptions { justified, hyphenation: Hyphenation::of(language) };
    Paragraph::plain(text, STYLE).lines(&Fonts::new(None), Mm(width), setting)
}

#[test]
fn justified_lines_are_flush_and_one_run_each() {
    let lines = set(RUSSIAN, 90.0, true, "ru");
    assert!(lines.len() > 2);
    for line in &lines[..lines.len() - 1] {
        assert!((right_edge(line) - Mm(90.0)).abs() < Mm(0.01), "{}", text_of(line));
        assert_eq!(line.frame.items.len(), 1);
    }
}

#[test]
fn russian_lines_end_in_no_preposition_and_start_with_no_dash() {
    for width in 35..120 {
        for text in set(RUSSIAN, f64::from(width), width % 2 == 0, "ru").iter().map(text_of) {
            let first = text.split(' ').next().unwrap();
            let last = text.rsplit(' ').next().unwrap();
            assert!(!["и", "у", "В", "на", "а", "не", "в", "до"].contains(&last), "{text}");
            assert!(!["—", "бы"].contains(&first), "{text}");
        }
    }
}

#[test]
fn words_are_hyphenated_by_the_rules_of_their_language() {
    let texts =
        |text, width, language| set(text, width, true, language).iter().map(text_of).collect::<Vec<_>>();
    assert_eq!(texts("combination", 16.0, "en-GB"), ["combina-", "tion"]);
    assert_eq!(texts("комбинация", 18.0, "ru"), ["комбина-", "ция"]);
    assert_eq!(texts("Spiel\u{AD}karten", 16.0, "de"), ["Spiel-", "karten"]);
    assert_eq!(texts("Spielkarten", 16.0, "de"), ["Spielkar-", "ten"]);
}

#[test]
fn an_early_line_gives_way_to_even_out_a_later_one() {
    let width = Paragraph::plain("nnn nn", STYLE).widths(&Fonts::new(None)).end;
    let texts: Vec<_> = set("nnn nn nn nnnnn", width.0, false, "").iter().map(text_of).collect();
    assert_eq!(texts, ["nnn", "nn nn", "nnnnn"]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2006), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_line_is_too_long_and_no_letter_is_lost(
        text in "([a-zа-я]{1,40}|[ \n\t\u{A0}\u{AD}\u{200B}—/,.語-]| ){0,30}",
        width in 6.0..80.0,
        justified: bool,
    ) {
        let lines = set(&text, width, justified, "ru");
        let letters = |text: &str| text.chars().filter(|c| c.is_lowercase()).collect::<String>();
        prop_assert_eq!(letters(&lines.iter().map(text_of).collect::<String>()), letters(&text));
        prop_assert!(lines.iter().all(|line| right_edge(line) < Mm(width + 0.01)));
    }
}
