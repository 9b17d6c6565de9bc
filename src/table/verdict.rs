//! Tells the rows that are cards from totals and notes.

use super::count;
use super::header::{Header, name_of};
use super::sheet::{Entry, Origin, Row};
use super::spelling::number_in;

const TOTALS: [&str; 16] = [
    "average",
    "avg",
    "total",
    "totals",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "somme",
    "suma",
    "totale",
    "totaal",
    "razem",
    "итого",
    "всего",
    "合計",
];
/// The words that may stand beside one of [`TOTALS`], as in `Total number of cards`.
const FILLERS: [&str; 11] =
    ["grand", "sub", "card", "cards", "count", "deck", "number", "of", "in", "all", "size"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Card,
    /// It says what the row is.
    NoCard(&'static str),
    /// It says what the row may be, if it is no card.
    Doubtful(&'static str),
}

const TOTAL: Verdict = Verdict::NoCard("totals");
const MAYBE_TOTAL: Verdict = Verdict::Doubtful("a total, and no card");

/// A row, with only what it has in the table's own columns.
struct Line<'a> {
    row: &'a Row,
    /// Each entry, with the index of its column in the header.
    entries: Vec<(usize, &'a Entry)>,
    follows_gap: bool,
    /// Whether it has words, or anything in the column that names the cards. One may be called `10`.
    is_named: bool,
}

/// What the numbers of each column add up to so far.
#[derive(Clone, Copy, Default)]
struct Sum {
    amount: f64,
    terms: usize,
}

struct Judge<'a> {
    header: &'a Header<'a>,
    lines: Vec<Line<'a>>,
    /// A formula that counts its own column may also number the cards, and then most rows have it.
    formulas_are_rare: bool,
}

/// Returns a verdict for each of `rows`.
pub fn of_rows<'a>(rows: &[&'a Row], header: &'a Header<'a>) -> Vec<Verdict> {
    let entries_of = |row: &'a Row| {
        let columns = header.columns.iter().enumerate().filter(|(_, column)| !column.is_beside);
        columns.filter_map(move |(index, column)| Some((index, row.entry(column.place)?)))
    };
    let is_empty = |number: usize| {
        let found = header.below.binary_search_by_key(&number, |row| row.number);
        number != header.row.number && !found.is_ok_and(|at| entries_of(&header.below[at]).next().is_some())
    };
    let first_words = |row: &'a Row| entries_of(row).find(|(_, entry)| entry.cell.has_words());
    let name_column = rows.iter().find_map(|row| first_words(row)).map(|(_, entry)| entry.column);
    let line = |row: &&'a Row| Line {
        row,
        entries: entries_of(row).collect(),
        follows_gap: is_empty(row.number - 1),
        is_named: first_words(row).is_some() || name_column.is_some_and(|column| row.entry(column).is_some()),
    };
    let mut lines: Vec<Line> = rows.iter().map(line).collect();
    // Where every row stands alone, a gap says nothing.
    if lines.iter().all(|line| line.follows_gap) {
        for line in &mut lines {
            line.follows_gap = false;
        }
    }
    let formulas = lines.iter().filter(|line| line.has(Origin::Summary)).count();
    let judge = Judge { header, formulas_are_rare: 2 * formulas <= lines.len(), lines };
    let mut verdicts = vec![Verdict::Card; rows.len()];
    judge.find_totals(&mut verdicts);
    judge.find_second_table(&mut verdicts);
    judge.find_notes(&mut verdicts);
    judge.find_spare_rows(&mut verdicts);
    // A total with cards after it may end one table of several.
    let last_card = verdicts.iter().rposition(|verdict| *verdict == Verdict::Card).unwrap_or(0);
    for verdict in verdicts[..last_card].iter_mut().filter(|verdict| **verdict == TOTAL) {
        *verdict = MAYBE_TOTAL;
    }
    verdicts
}

impl Judge<'_> {
    fn find_totals(&self, verdicts: &mut [Verdict]) {
        let mut sums = vec![Sum::default(); self.header.columns.len()];
        let last_full = self.lines.iter().rposition(|line| line.numbers().next().is_some());
        let mut are_all_named = true;
        for (at, line) in self.lines.iter().enumerate() {
            verdicts[at] = if at == 0 && line.has(Origin::Above) {
                Verdict::NoCard("merged with the header")
            } else if self.repeats_header(line) {
                Verdict::NoCard("the header again")
            } else {
                self.as_total(line, &sums, at > 0 && are_all_named, Some(at) >= last_full)
            };
            if verdicts[at] == Verdict::Card {
                are_all_named &= line.is_named;
                for (index, number) in line.numbers() {
                    sums[index] = Sum { amount: sums[index].amount + number, terms: sums[index].terms + 1 };
                }
            }
        }
    }

    fn repeats_header(&self, line: &Line) -> bool {
        let columns = self.header.own_columns();
        let is_heading =
            |(index, entry): &(usize, &Entry)| entry.cell.text == self.header.columns[*index].heading;
        line.entries.len() > 1 && line.entries.len() == columns.count() && line.entries.iter().all(is_heading)
    }

    /// `cards_are_named` says that each card so far is, so that a row of bare numbers stands out.
    fn as_total(&self, line: &Line, sums: &[Sum], cards_are_named: bool, is_last: bool) -> Verdict {
        let adds_up = |(index, number): &(usize, f64)| {
            *number != 0.0 && (sums[*index].amount - number).abs() <= 1e-9 * number.abs()
        };
        let summed: Vec<usize> = line.numbers().filter(adds_up).map(|(index, _)| index).collect();
        let terms = summed.iter().map(|index| sums[*index].terms).max().unwrap_or(0);
        let has_formula = self.formulas_are_rare && line.has(Origin::Summary);
        let is_bare = cards_are_named && !line.is_named;
        let label = self.label(line);
        let is_labelled = label.iter().any(|word| TOTALS.contains(&word.as_str()));
        let is_known = |word: &String| TOTALS.contains(&word.as_str()) || FILLERS.contains(&word.as_str());
        let has_plain_label = !label.is_empty() && label.iter().all(is_known);
        let says_total =
            is_labelled && label.iter().all(|word| is_known(word) || word.parse::<u32>().is_ok());
        // A card may take its strength from a sum, but then it has numbers of its own too.
        let has_own_number = line
            .entries
            .iter()
            .any(|(_, entry)| entry.cell.number().is_some() && entry.origin != Origin::Summary);
        let may_be_card = line.is_named && !is_labelled && has_own_number;

        if (has_formula && is_last && !may_be_card) || ((has_formula || terms > 0) && says_total) {
            return TOTAL;
        }
        if is_bare && (has_formula || (terms > 1 && is_last)) {
            return TOTAL;
        }
        // A card's number may equal the sum of those above it by chance, as 3 does after 1 and 2.
        let is_count = |index: &usize| count::is_count(&name_of(&self.header.columns[*index].heading));
        let is_unlikely = (terms > 1 && (is_labelled || has_plain_label || line.follows_gap))
            || (terms > 2 && summed.len() > 1 && summed.len() == line.numbers().count())
            || (terms > 3 && summed.iter().any(is_count));
        let has_numbers = line.numbers().next().is_some();
        let is_doubtful = has_formula
            || (says_total && (has_numbers || is_last))
            || (is_bare && (terms > 1 || (is_last && has_numbers && line.follows_gap)))
            || (is_last && is_unlikely);
        if is_doubtful { MAYBE_TOTAL } else { Verdict::Card }
    }

    /// The words of the row's first text, which may stand to the left of the table.
    fn label(&self, line: &Line) -> Vec<String> {
        let last_column = line.entries.last().map_or(0, |(_, entry)| entry.column);
        let mut entries = line.row.entries.iter().take_while(|entry| entry.column <= last_column);
        let first = entries.find(|entry| entry.cell.has_words());
        first.map_or(Vec::new(), |entry| name_of(&entry.cell.text).split('_').map(str::to_owned).collect())
    }

    /// Another table starts after a gap, with a row of words that has one where the cards have only numbers.
    fn find_second_table(&self, verdicts: &mut [Verdict]) {
        let mut numbers = vec![0; self.header.columns.len()];
        let mut has_words = vec![false; self.header.columns.len()];
        let mut stands_apart = false;
        for (at, line) in self.lines.iter().enumerate() {
            stands_apart |= line.follows_gap;
            // A title may stand between the gap and the header.
            if line.entries.len() < 2 || verdicts[at] != Verdict::Card {
                continue;
            }
            // A card may well cost `X`.
            let is_out_of_place = |(index, entry): &(usize, &Entry)| {
                numbers[*index] > 1 && !has_words[*index] && entry.cell.text.chars().count() > 2
            };
            let is_all_words = line.entries.iter().all(|(_, entry)| entry.cell.has_words());
            if stands_apart && is_all_words && line.entries.iter().any(is_out_of_place) {
                return verdicts[at..].fill(Verdict::Doubtful("another table"));
            }
            stands_apart = false;
            for (index, entry) in &line.entries {
                has_words[*index] |= entry.cell.has_words();
                numbers[*index] += usize::from(entry.cell.number().is_some());
            }
        }
    }

    /// A note is a row with one cell of words, which stands apart, stands out, or is merged across the table.
    fn find_notes(&self, verdicts: &mut [Verdict]) {
        let mut notes = Vec::new();
        let mut has_lone_card = false;
        let mut has_full_card = false;
        for (at, line) in self.lines.iter().enumerate() {
            if verdicts[at] != Verdict::Card {
                continue;
            }
            let follows_other = at > 0 && (verdicts[at - 1] == TOTAL || notes.last() == Some(&(at - 1)));
            match line.entries[..] {
                [(_, entry)] if entry.cell.has_words() => {
                    if line.follows_gap
                        || follows_other
                        || entry.origin == Origin::Banner
                        || self.is_heading(at)
                    {
                        notes.push(at);
                    } else {
                        has_lone_card = true;
                    }
                }
                _ => has_full_card = true,
            }
        }
        if has_full_card {
            let first_total = verdicts.iter().position(|verdict| *verdict == TOTAL).unwrap_or(usize::MAX);
            for at in notes {
                // A card may have nothing but its name, so a row that has neighbours is in doubt.
                let line = &self.lines[at];
                let is_alone = line.follows_gap && self.lines.get(at + 1).is_none_or(|next| next.follows_gap);
                let is_sure = !has_lone_card && (is_alone || at > first_total || line.has(Origin::Banner));
                verdicts[at] = if is_sure {
                    Verdict::NoCard("a note")
                } else {
                    Verdict::Doubtful("a note, and no card")
                };
            }
        } else if let [only] = notes[..]
            && has_lone_card
            && only + 1 == self.lines.len()
        {
            // In a plain list, gaps part groups of cards. Only a last group of one is suspect.
            verdicts[only] = Verdict::Doubtful("a note, and no card");
        }
    }

    /// Whether a row's one cell is written as the heading of the full row below it, as `SPELLS` or `Spells:`.
    fn is_heading(&self, at: usize) -> bool {
        let Some(next) = self.lines.get(at + 1).filter(|next| next.entries.len() > 1) else { return false };
        let stands_out = |line: &Line| {
            let text = &line.entries[0].1.cell.text;
            let is_in_capitals =
                text.chars().count() > 2 && text.chars().all(|letter| letter.is_uppercase() || letter == ' ');
            is_in_capitals || text.ends_with(':') || text.starts_with(['#', '=', '-', '*'])
        };
        stands_out(&self.lines[at]) && !stands_out(next)
    }

    /// Serial numbers, formulas and check boxes are often filled down beyond the last card.
    fn find_spare_rows(&self, verdicts: &mut [Verdict]) {
        let is_used = |line: &Line| line.entries.iter().any(|(index, _)| self.header.used.contains(index));
        let Some(last_named) = self.lines.iter().rposition(|line| line.is_named) else { return };
        let has_names = self.header.columns.iter().any(|column| column.name == "name");
        let are_named = has_names && self.lines[..last_named].iter().all(|line| line.is_named);
        for (line, verdict) in self.lines.iter().zip(verdicts).skip(last_named + 1) {
            if *verdict == Verdict::Card && (are_named || !is_used(line)) {
                *verdict = Verdict::Doubtful("left over, and no card");
            }
        }
    }
}

impl Line<'_> {
    fn has(&self, origin: Origin) -> bool {
        self.entries.iter().any(|(_, entry)| entry.origin == origin)
    }

    /// Each number, with the index of its column. One such as `1,200` is taken for thousands, as in a total.
    fn numbers(&self) -> impl Iterator<Item = (usize, f64)> {
        self.entries.iter().filter_map(|(index, entry)| {
            let thousands = || number_in(&entry.cell.text.replace('.', ","), Some('.')).ok();
            Some((*index, entry.cell.number().or_else(thousands)?))
        })
    }
}
