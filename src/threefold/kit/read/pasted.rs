//! Tables pasted from a document: one group a line, and each three make a deck.

use super::Problems;
use super::notation::{folded, read_line};
use crate::diagnostic::Diagnostic;
use crate::threefold::kit::tables::{WrittenCard, WrittenDeck, WrittenGroup};

/// The line without its bullet, number or `Group 1:` label.
fn without_marker(line: &str) -> &str {
    let mut rest = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let word_end = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
    let (word, after) = rest.split_at(word_end);
    let is_labelled = matches!(&*folded(word), "group" | "группа");
    let is_lettered = word.chars().count() == 1 && after.starts_with([')', '.']);
    // Word pastes its hollow bullet as the letter o.
    if is_labelled || is_lettered || word == "o" {
        rest = after.trim_start_matches(|c: char| !c.is_alphanumeric());
    }
    // A list inside a list is numbered `2.1.`.
    for _ in 0..2 {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_one_digit = rest.len() - after.len() == 1;
        let next = after.trim_start_matches(|c: char| !c.is_alphanumeric());
        let gap = &after[..after.len() - next.len()];
        let is_cell =
            gap.contains(['\t', '|']) || is_labelled || line.contains('.') && rest.len() < line.len() - 1;
        let is_marker = gap.trim_start().starts_with([')', '.', ':', ']'])
            || is_one_digit && is_cell && next.starts_with(|c: char| c.is_ascii_digit());
        if !is_marker {
            break;
        }
        rest = next;
    }
    rest
}

pub fn read(problems: &mut Problems) -> Vec<WrittenDeck> {
    // Runs of groups with no heading or empty line between them.
    let mut blocks: Vec<Vec<WrittenGroup>> = vec![Vec::new()];
    let mut start = 0;
    for whole in problems.source.text.split('\n') {
        let text = without_marker(whole);
        let offset = start + whole.len() - text.len();
        start += whole.len() + 1;
        let line = read_line(text);
        let block = blocks.last_mut().expect("there is always a block");
        if !line.is_meant_as_cards {
            if !block.is_empty() {
                blocks.push(Vec::new());
            }
            continue;
        }
        let in_file = |span: std::ops::Range<usize>| offset + span.start..offset + span.end;
        for (span, problem) in line.problems {
            problems.add(in_file(span), problem);
        }
        let cards = line.cards.into_iter().map(|card| WrittenCard { span: in_file(card.span), ..card });
        block.push(WrittenGroup { cards: cards.collect(), span: in_file(0..text.trim_end().len()) });
    }
    blocks.retain(|block| !block.is_empty());
    if blocks.is_empty() {
        let hint = "write one group a line, as in `1Y 2R 3G 4Y 5R 6G`; each three make a deck";
        problems.add_for_file(Diagnostic::new("there are no cards in this file").hint(hint));
    }
    decks(blocks)
}

/// If a line is lost or doubled, counting in threes would spoil every later deck, so the
/// headings then say where the decks begin.
fn decks(mut blocks: Vec<Vec<WrittenGroup>>) -> Vec<WrittenDeck> {
    let is_whole = blocks.iter().map(Vec::len).sum::<usize>().is_multiple_of(3);
    if is_whole || blocks.iter().filter(|block| block.len() == 1).count() > 1 {
        blocks = vec![blocks.concat()];
    }
    let chunks = blocks.iter().flat_map(|block| block.chunks(if block.len() == 4 { 4 } else { 3 }));
    chunks.map(|groups| WrittenDeck { span: groups[0].span.clone(), groups: groups.to_vec() }).collect()
}
