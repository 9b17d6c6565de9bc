//! Tests that one table gives the same cards however it was saved, or an error that names the cause.

use proptest::prelude::*;

use super::Deck;
use crate::support::{assert_says, seeded, workbook};

const LINE: &str = "{{ name }} {{ cost * 2 }} {{ weight + 1 }} {{ 'dear' if cost > 1000 else 'cheap' }}";
const CLEAN: [&str; 4] = ["Oar 10 3.5 cheap", "Oar 10 3.5 cheap", "Barge 2400 41 dear", "Net 60 1.25 cheap"];

/// The ways to write the costs with their total, and then the weights.
const SPELLINGS: [([&str; 4], [&str; 3]); 7] = [
    (["5", "1200", "30", "1235"], ["2.5", "40", "0.25"]),
    (["5", "1200", "30", "1235"], ["2,5", "40", "0,25"]),
    (["$5.00", "$1,200.00", "$30.00", "$1,235.00"], ["2.50", "40.00", ".25"]),
    (["5,00 €", "1.200,00 €", "30,00 €", "1.235,00 €"], ["2,50", "40,00", "0,25"]),
    (["+5", "+1\u{A0}200", "+30", "+1\u{A0}235"], ["250%", "4000%", "25%"]),
    (["5.0E+00", "1.2E+03", "3.0E+01", "1.235E+03"], ["2.5", "4e1", "2.5e-1"]),
    ([" 5", "1,200 ", "30", "1,235"], ["2.5", "40", "0.25"]),
];

#[derive(Debug, Clone)]
struct Habits {
    spelling: usize,
    header: &'static str,
    title: &'static str,
    total: Option<&'static str>,
    has_empty_rows: bool,
    has_notes: bool,
    starts_in_column_b: bool,
}

prop_compose! {
    fn habits()(
        spelling in 0..SPELLINGS.len(),
        header in prop::sample::select(&["name|count|cost|weight", "Name:|Qty.|COST ($)| Weight"][..]),
        title in prop::sample::select(&["", "Harbour", "Cards, costs; and more|v2"][..]),
        total in prop::sample::select(&[None, Some(""), Some("Total"), Some("SUM:")][..]),
        [has_empty_rows, has_notes, starts_in_column_b] in any::<[bool; 3]>(),
    ) -> Habits {
        Habits { spelling, header, title, total, has_empty_rows, has_notes, starts_in_column_b }
    }
}

impl Habits {
    fn rows(&self) -> Vec<Vec<String>> {
        let (costs, weights) = SPELLINGS[self.spelling];
        let gap = if self.has_empty_rows { "\n" } else { "" };
        let [side_note, last_note] = if self.has_notes { ["||check this", "\nNot final"] } else { ["", ""] };
        let total = self.total.map_or(String::new(), |label| format!("{label}|4|{}\n", costs[3]));
        let text = format!(
            "{}\n{gap}{}\nOar|2|{}|{}{side_note}\n{gap}Barge|1|{}|{}\nNet|1|{}|{}\n{gap}{total}{last_note}",
            self.title, self.header, costs[0], weights[0], costs[1], weights[1], costs[2], weights[2],
        );
        let indent = if self.starts_in_column_b { "|" } else { "" };
        text.lines().map(|line| format!("{indent}{line}").split('|').map(str::to_owned).collect()).collect()
    }

    fn text_file(&self, separator: u8, is_from_windows: bool) -> Vec<u8> {
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(separator).flexible(true);
        let mut start = Vec::new();
        if is_from_windows {
            builder.terminator(csv::Terminator::CRLF);
            start.extend("\u{FEFF}".bytes());
        }
        let mut writer = builder.from_writer(start);
        for mut row in self.rows() {
            // A spreadsheet gives every row the same number of cells.
            row.resize(if is_from_windows { 8 } else { row.len() }, String::new());
            writer.write_record(row).unwrap();
        }
        writer.into_inner().unwrap()
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_text_file_gives_the_clean_cards_or_names_the_cause(
        habits in habits(),
        separator in prop::sample::select(&b",;\t|"[..]),
        is_from_windows: bool,
    ) {
        let deck = Deck::new("cards.csv", habits.text_file(separator, is_from_windows), LINE);
        // Semicolons suggest a decimal comma, and the weights a point. So `1,200` could be either.
        if separator == b';' && habits.spelling == 6 {
            assert_says(&deck.errors(), "`1,200` is not clearly one number");
        } else {
            prop_assert_eq!(deck.cards(), CLEAN);
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_workbook_gives_the_clean_cards(habits in habits(), is_excel: bool) {
        let rows = Habits { spelling: 0, ..habits }.rows();
        let text = Vec::from_iter(rows.iter().map(|row| row.join(","))).join("\n");
        let (name, table) = if is_excel { ("a.xlsx", workbook::xlsx(&text)) } else { ("a.ods", workbook::ods(&text)) };
        prop_assert_eq!(Deck::new(name, table, LINE).cards(), CLEAN);
    }
}
