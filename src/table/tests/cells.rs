//! Tests the spellings of values, and number formats.

use super::*;
use crate::table::number_format::{Calendar, Format, Habits};

fn apply(code: &str, number: f64) -> Option<String> {
    Format::parse(code)?.show(number, Habits::default()).map(|cell| cell.text)
}

#[test]
fn a_number_may_be_spelt_in_many_ways() {
    for (text, number) in [
        (" -2 ", -2.0),
        ("3.50", 3.5),
        ("+1", 1.0),
        ("−1", -1.0),
        ("$5", 5.0),
        ("-$1,200.50", -1200.5),
        ("1.200,50 €", 1200.5),
        ("1\u{A0}200", 1200.0),
        ("1,200,000", 1.2e6),
        ("0,125", 0.125),
        ("50%", 0.5),
        ("1e3", 1000.0),
        ("1,5E+03", 1500.0),
        ("2,5", 2.5),
        (".5", 0.5),
    ] {
        assert_eq!(Cell::typed(text), Cell::showing(text, Value::Number(number)));
    }
    let others =
        "007 000000 00e500 1,200 2024-01-31 5. - inf NaN 1.2.3 1/2 1d6 3+ 2-3 e5 12345678901234567890";
    for text in others.split(' ') {
        assert_eq!(Cell::typed(text).value, Value::Text, "{text}");
    }
}

#[test]
fn a_spelling_with_two_readings_follows_its_column_and_then_its_file() {
    for (text, number) in [
        ("a,b\n\"1,200\",x", Some(1200.0)),
        ("a,b\n1.200,x", Some(1.2)),
        ("a;b\n1,200;x", Some(1.2)),
        ("a;b\n1.200;x", Some(1200.0)),
        ("a,b\n\"1,200\",x\n\"2,5\",y", Some(1.2)),
        ("a;b\n1.200;x\n2.5;y", Some(1.2)),
        ("a\tb\n1,200\t2.5", Some(1200.0)),
        ("a\tb\n1,200\tx", None),
        ("a;b\n1.200;2.5", None),
        ("a;b\n1.200;x\n2.5;y\n2,5;z", None),
    ] {
        assert_eq!(numbers(&read("a.csv", text))[0], number, "{text}");
    }
}

#[test]
fn yes_and_no_are_truths_only_in_a_column_of_their_own() {
    let table = read("a.csv", "name,rare,foil\nNo,no,FALSCH\nOar,Yes,true\n");
    let values = |row: usize| Vec::from_iter(table.rows[row].cells.iter().map(|cell| cell.value.clone()));
    assert_eq!(values(0), [Value::Text, Value::Truth(false), Value::Truth(false)]);
    assert_eq!(values(1), [Value::Text, Value::Truth(true), Value::Truth(true)]);
}

#[test]
fn a_number_prints_as_its_format_shows_it() {
    let accounting = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;
    for (code, number, shown) in [
        ("General", 0.1 + 0.2, "0.3"),
        ("General", -1234567890123.0, "-1234567890123"),
        ("General", 100.0, "100"),
        ("General", 0.0, "0"),
        ("@", 7.0, "7"),
        ("000", 7.0, "007"),
        ("0", 2.5, "3"),
        ("0", -0.2, "0"),
        ("0.00", 1.005, "1.01"),
        ("0.00", 9.999, "10.00"),
        ("0.0#", 3.0, "3.0"),
        ("#.00", 0.05, ".05"),
        ("#,##0", -1234567.0, "-1,234,567"),
        ("#,##0", 123456.0, "123,456"),
        ("0.0,\"k\"", 1250.0, "1.3k"),
        ("0%", 0.5, "50%"),
        ("0.0%", 0.0725, "7.3%"),
        ("+0;-0;\"none\"", 2.0, "+2"),
        ("+0;[Red]-0;\"none\"", -2.0, "-2"),
        ("+0;-0;\"none\"", 0.0, "none"),
        ("0;-0;", 0.0, ""),
        ("#,##0.00\\ [$€-407]", 1234.5, "1,234.50 €"),
        (accounting, -5.0, "$(5.00)"),
        (accounting, 0.0, "$-"),
        ("General", 1.5e20, "1.5E+20"),
        ("General\" VP\"", -3.0, "-3 VP"),
        ("000-000", 1234.0, "001-234"),
        ("0.00E+00", 12345.0, "1.23E+04"),
        ("0.0E+00", 0.000999, "1.0E-03"),
        ("##0.0E+0", 12345.0, "12.3E+3"),
        ("# ?/?", 1.5, "1 1/2"),
        ("# ?/?", -0.25, "-1/4"),
        ("# ?/?", 1.99, "2"),
        ("# ??/??", 0.3125, "5/16"),
        ("?/8", 1.25, "10/8"),
        ("# ?/10", 0.5, "5/10"),
        ("[>5]0;0.0", 1.5, "1.5"),
        ("[=1]0\" card\";0\" cards\"", 1.0, "1 card"),
        ("[=1]0\" card\";0\" cards\"", -2.0, "-2 cards"),
        ("[>=1000]0,\"k\";0", 12000.0, "12k"),
        ("mm:ss", 90.0 / 86400.0, "01:30"),
        ("m:ss.0", 90.26 / 86400.0, "1:30.3"),
        ("[h]:mm", 1.5, "36:00"),
        ("h:mm AM/PM", 0.5, "12:00 PM"),
        ("dd.mm.yyyy hh:mm", 45351.75, "29.02.2024 18:00"),
        ("[$-409]dddd, mmmm d, yy", 45351.0, "Thursday, February 29, 24"),
        ("d-mmm", 1.0, "1-Jan"),
    ] {
        assert_eq!(apply(code, number).as_deref(), Some(shown), "{code}");
    }
    for (code, number) in [("[$-407]mmmm", 1.0), ("[DBNum1]0", 1.0), ("ggge", 1.0), ("yyyy", -1.0)] {
        assert_eq!(apply(code, number), None, "{code}");
    }
}

#[test]
fn a_format_follows_the_habits_of_its_workbook() {
    let habits = Habits { calendar: Calendar::From1904, drops_bare_point: true };
    for (code, usual, other) in
        [("0.##", "3.", "3"), ("0.0#", "3.0", "3.0"), ("d.m.yyyy", "3.1.1900", "4.1.1904")]
    {
        assert_eq!(apply(code, 3.0).unwrap(), usual);
        assert_eq!(Format::parse(code).unwrap().show(3.0, habits).unwrap().text, other);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_formatted_number_is_within_half_its_last_digit(number in -1e9..1e9_f64, decimals in 1..5_usize) {
        let shown = apply(&format!("#,##0.{}", "0".repeat(decimals)), number).unwrap();
        let (whole, fraction) = shown.split_once('.').unwrap();
        prop_assert!(fraction.len() == decimals && whole.split(',').skip(1).all(|group| group.len() == 3));
        let error = (shown.replace(',', "").parse::<f64>().unwrap() - number).abs();
        prop_assert!(error < 0.51 / 10_f64.powi(decimals as i32));
    }

    #[test]
    fn any_format_keeps_the_value_of_a_number(
        code in r#"([0#?.,;%"\\_*\[\]$€@ /-]|E\+|[ymdhs]|\[h\]|\[<5\]|General|1){0,12}"#,
        number in prop::num::f64::NORMAL | prop::num::f64::ZERO,
    ) {
        let cell = Format::parse(&code).and_then(|format| format.show(number, Habits::default()));
        prop_assert!(cell.and_then(|cell| cell.number()).is_none_or(|value| value == number));
    }

    #[test]
    fn a_date_is_read_as_it_was_written(serial in 1..2_958_465_u32) {
        let written = apply("yyyy-mm-dd", serial.into()).unwrap();
        prop_assert_eq!(Calendar::From1900.serial_of(&written), Some(serial.into()));
    }

    #[test]
    fn a_number_with_decimals_and_thousands_is_read_in_either_spelling(cents in -999_999_999..999_999_999) {
        let number = f64::from(cents) / 100.0;
        let english = apply("$#,##0.00", number).unwrap();
        let german = apply("#,##0.00 €", number).unwrap().replace('.', "_").replace(',', ".").replace('_', ",");
        prop_assert_eq!([number_in(&english, None), number_in(&german, None)], [Ok(number), Ok(number)]);
    }
}
