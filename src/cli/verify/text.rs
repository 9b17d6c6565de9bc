//! Writes the report of `trikit verify` as text for a terminal.

use crate::cli::console::{Style, counted};
use crate::threefold::kit::{DeckId, Report, Suit, Violation};

const BOLD: Style = Style::Bold;
const FAINT: Style = Style::Faint;
const GOOD: Style = Style::Green;
const BAD: Style = Style::Red;
const WIDTH: usize = 80;
/// The labels of the three groups.
const DOTS: [&str; 3] = ["•", "••", "•••"];
/// Up to this many overlap matrices are all shown. It is enough for every pair of six decks.
const MOST_MATRICES: usize = 15;
/// The most pairs of decks that one list names.
const MOST_PAIRS: usize = 60;

/// Lines of text that are equally wide.
struct Block {
    /// The visible width. The lines' own lengths also count their styles.
    width: usize,
    lines: Vec<String>,
}

/// Sets as many blocks side by side as fit, with an empty line after each row of them.
fn side_by_side(blocks: &[Block]) -> String {
    const GAP: &str = "    ";
    let widest = blocks.iter().map(|block| block.width).max().unwrap_or(0);
    let mut text = String::new();
    for row in blocks.chunks(((WIDTH + GAP.len()) / (widest + GAP.len())).max(1)) {
        for line in 0..row[0].lines.len() {
            text += row.iter().map(|block| &*block.lines[line]).collect::<Vec<_>>().join(GAP).trim_end();
            text += "\n";
        }
        text += "\n";
    }
    text
}

/// Shows the suit of each value in each group of a deck. A missing value is `-`, and a repeated one is `?`.
fn deck_table(report: &Report, index: usize) -> Block {
    let cell = if report.values > 9 { 3 } else { 2 };
    let is_valid = report.valid_decks[index].is_some();
    let mark = if is_valid { BOLD } else { BAD };
    let title = format!("Deck {}{}", index + 1, if is_valid { "" } else { "!" });
    let values: String = (1..=report.values).map(|value| format!("{value:>cell$}")).collect();
    let mut lines = vec![format!("{mark}{title:<8}{mark:#}{FAINT}{values}{FAINT:#}")];
    for (group, dots) in DOTS.iter().enumerate() {
        let cards = report.written[index].get(group).map_or(&[][..], Vec::as_slice);
        let letter = |value: usize| {
            let mut suits = cards.iter().filter(|card| card.number == value).map(|card| card.suit);
            let (style, letter) = match (suits.next(), suits.next()) {
                (Some(suit), None) => (suit_style(suit), suit.letter()),
                (None, _) => (BOLD, '-'),
                _ => (BOLD, '?'),
            };
            format!("{style}{letter:>cell$}{style:#}")
        };
        lines.push(format!("  {dots:<6}{}", (1..=report.values).map(letter).collect::<String>()));
    }
    Block { width: 8 + cell * report.values, lines }
}

fn suit_style(suit: Suit) -> Style {
    [Style::Red, Style::Yellow, Style::Green][suit as usize]
}

fn pair([first, second]: [DeckId; 2]) -> String {
    format!("{first}–{second}")
}

fn pair_list(title: &str, pairs: &[[DeckId; 2]]) -> String {
    let mut shown: Vec<String> = pairs.iter().copied().take(MOST_PAIRS).map(pair).collect();
    match pairs.len() {
        0 => shown.push("none".to_owned()),
        count if count > MOST_PAIRS => shown.push(format!("and {} more", count - MOST_PAIRS)),
        _ => {}
    }
    format!("{BOLD}{title:<17}{BOLD:#}{}\n", wrapped(&shown.join(", "), 17))
}

/// Wraps text that starts at column `indent`, and indents its later lines as far.
fn wrapped(text: &str, indent: usize) -> String {
    let mut lines = String::new();
    let mut column = indent;
    for word in text.split(' ') {
        let length = word.chars().count();
        if column > indent && column + length > WIDTH {
            lines.pop();
            lines += &format!("\n{:indent$}", "");
            column = indent;
        }
        lines += word;
        lines += " ";
        column += length + 1;
    }
    lines.trim_end().to_owned()
}

fn matrix(decks: [DeckId; 2], shared: [[usize; 3]; 3]) -> Block {
    let [one, two, three] = DOTS;
    let head = format!("{BOLD}{:<5}{BOLD:#}{FAINT}{one:>2}{two:>4}{three:>4}{FAINT:#}", pair(decks));
    let row = |(dots, [a, b, c]): (&str, [usize; 3])| format!("{FAINT}{dots:<5}{FAINT:#}{a:>2}{b:>4}{c:>4}");
    Block { width: 15, lines: [head].into_iter().chain(DOTS.into_iter().zip(shared).map(row)).collect() }
}

/// Shows how many cards the groups of each pair of decks share. A large kit shows only some pairs, with the
/// inverse pairs first.
fn overlaps(report: &Report, inverse_pairs: &[[DeckId; 2]]) -> String {
    let mut overlaps = report.overlaps();
    let all = overlaps.len();
    if all > MOST_MATRICES {
        overlaps.sort_by_key(|(decks, _)| inverse_pairs.binary_search(decks).is_err());
        overlaps.truncate(MOST_MATRICES + 1);
    }
    let title = "Cards shared by a group of the first deck (row) and of the second (column)";
    let blocks: Vec<Block> = overlaps.iter().map(|(decks, shared)| matrix(*decks, *shared)).collect();
    match all - blocks.len() {
        _ if all == 0 => String::new(),
        0 => format!("{BOLD}{title}{BOLD:#}\n\n{}", side_by_side(&blocks)),
        more => {
            format!(
                "{BOLD}{title}{BOLD:#}\n\n{}--json has the other {more} pairs.\n\n",
                side_by_side(&blocks)
            )
        }
    }
}

/// The tables, pairs, overlaps and notes.
pub fn findings(report: &Report) -> String {
    let tables: Vec<Block> = (0..report.written.len()).map(|index| deck_table(report, index)).collect();
    let inverse_pairs = report.inverse_pairs();
    let mut text = side_by_side(&tables);
    text += &pair_list("Inverse pairs", &inverse_pairs);
    text += &pair_list("Identical pairs", &report.identical_pairs());
    text += "\n";
    text += &overlaps(report, &inverse_pairs);
    let notes: String = report.notes().iter().map(|note| format!("- {}\n", wrapped(note, 2))).collect();
    if !notes.is_empty() {
        text += &format!("{BOLD}Notes{BOLD:#}\n{notes}\n");
    }
    text
}

pub fn violations(report: &Report) -> String {
    let paragraph = |violation: &Violation| format!("{BAD}fault:{BAD:#} {}\n\n", violation.diagnostic);
    report.violations.iter().map(paragraph).collect()
}

pub fn verdict(report: &Report) -> String {
    let names = |kept: bool| {
        let rules = report.verdicts.iter().filter(|(_, holds)| *holds == kept);
        rules.map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    };
    if report.violations.is_empty() {
        let decks = report.written.len();
        let values = report.values;
        let size = format!("{} of {values} values, {} cards", counted(decks, "deck"), 3 * decks * values);
        return format!("{GOOD}Complementary:{GOOD:#} {size}.\nAll five rules hold: {}.", names(true));
    }
    let count = counted(report.violations.len() + report.unlisted_violations, "fault");
    let listed = if report.unlisted_violations > 0 {
        format!(", the first {} listed", report.violations.len())
    } else {
        String::new()
    };
    format!("{BAD}Not complementary:{BAD:#} {count}{listed}. Rules broken: {}.", names(false))
}
