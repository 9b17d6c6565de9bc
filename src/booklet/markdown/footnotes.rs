//! Numbers the footnotes of a file, and lists each at the end of the chapter that first cites it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Remarks;
use crate::booklet::manuscript::{Block, BlockKind, Chapter};
use crate::diagnostic::Diagnostic;

const SUPERSCRIPT_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The footnotes of one file, by their labels.
#[derive(Default)]
pub struct Footnotes {
    first_citations: BTreeMap<String, Citation>,
    definitions: BTreeMap<String, Definition>,
}

struct Citation {
    number: u64,
    byte: usize,
}

#[derive(Default)]
struct Definition {
    blocks: Vec<Block>,
    at: Range<usize>,
}

impl Footnotes {
    /// Notes that the text cites a footnote at `byte`, and returns the raised number to print there.
    pub fn cite(&mut self, label: String, byte: usize) -> String {
        let number = self.first_citations.len() as u64 + 1;
        let citation = self.first_citations.entry(label).or_insert(Citation { number, byte });
        let digits = citation.number.to_string();
        digits.bytes().map(|digit| SUPERSCRIPT_DIGITS[usize::from(digit - b'0')]).collect()
    }

    pub fn define(&mut self, label: String, blocks: Vec<Block>, at: Range<usize>) {
        self.definitions.entry(label).or_insert(Definition { blocks, at });
    }

    /// Ends each chapter with a rule and its footnotes, and warns of those that nothing cites.
    pub fn append_to(mut self, chapters: &mut [Chapter], remarks: &mut Remarks) {
        let mut citations = Vec::from_iter(self.first_citations);
        citations.sort_by_key(|(_, citation)| citation.number);
        let mut citations = citations.into_iter().peekable();
        for index in 0..chapters.len() {
            let chapter_end = chapters.get(index + 1).map_or(usize::MAX, |next| next.blocks[0].at.start);
            let mut first_citation = None;
            let mut items = Vec::new();
            while let Some((label, citation)) = citations.next_if(|(_, next)| next.byte < chapter_end) {
                first_citation.get_or_insert(citation);
                items.push(self.definitions.remove(&label).unwrap_or_default().blocks);
            }
            if let Some(Citation { number, byte }) = first_citation {
                let list = BlockKind::List { first_number: Some(number), items };
                chapters[index].blocks.push(Block { kind: BlockKind::Rule, at: byte..byte });
                chapters[index].blocks.push(Block { kind: list, at: byte..byte });
            }
        }
        for uncited in self.definitions.into_values() {
            let warning = Diagnostic::new("nothing cites this footnote, so it is left out");
            remarks.warn(uncited.at, warning.hint("put its label in the text: `a word[^label]`"));
        }
    }
}
