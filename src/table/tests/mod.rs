//! Tests cells and number formats, and holds what the tests of each kind of file share.

mod text_files;
mod workbooks;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn read_sheet(name: &str, bytes: impl AsRef<[u8]>, sheet: Option<&str>) -> Result<Table> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Table::read(&crate::world::Disk::default(), &folder.path().join(name), sheet, None, 100)
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Table {
    read_sheet(name, bytes, None).unwrap()
}

/// Returns the error for a file, after checking that it names the file.
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> Diagnostic {
    let error = read_sheet(name, bytes, None).err().expect("a refusal");
    assert!(error.file.as_ref().is_some_and(|file| file.ends_with(name)), "{error}");
    error
}

fn texts(table: &Table) -> Vec<Vec<&str>> {
    table.rows.iter().map(|row| row.cells.iter().map(|cell| cell.text.as_str()).collect()).collect()
}

#[test]
fn only_a_plain_number_is_a_number() {
    for (text, number) in [("3", 3.0), (" -2 ", -2.0), ("3.50", 3.5), ("0", 0.0), ("0.5", 0.5)] {
        assert_eq!(Cell::showing(text), Cell { text: text.trim().into(), number: Some(number) });
    }
    let others = "007 50% 1e3 2024-01-31 +1 1,000 .5 5. - inf NaN 1.2.3 12345678901234567890";
    for text in others.split(' ') {
        assert_eq!(Cell::showing(text).number, None, "{text}");
    }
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
    ] {
        assert_eq!(number_format::apply(code, number).as_deref(), Some(shown), "{code}");
    }
    for code in ["0.00E+00", "# ?/?", "[>5]0;0.0", "000-000"] {
        assert_eq!(number_format::apply(code, 1.5), None, "{code}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_formatted_number_is_within_half_its_last_digit(number in -1e9..1e9_f64, decimals in 1..5_usize) {
        let shown = number_format::apply(&format!("#,##0.{}", "0".repeat(decimals)), number).unwrap();
        let (whole, fraction) = shown.split_once('.').unwrap();
        prop_assert!(fraction.len() == decimals && whole.split(',').skip(1).all(|group| group.len() == 3));
        let error = (shown.replace(',', "").parse::<f64>().unwrap() - number).abs();
        prop_assert!(error < 0.51 / 10_f64.powi(decimals as i32));
    }

    #[test]
    fn no_format_panics(code in r#"[0#?.,;%"\\_*\[\]$€@ -]{0,12}"#, number in proptest::num::f64::ANY) {
        number_format::apply(&code, number).unwrap_or_else(|| number_format::general(number));
    }
}
