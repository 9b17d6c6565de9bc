//! Footnotes, which are listed at the end of the chapter that first cites them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Remarks;
use crate::booklet::manuscript::{Block, Chapter, Kind};
use crate::diagnostic::Diagnostic;

/// Those of one file.
#[derive(Default)]
pub struct Footnotes {
    /// By label: the number, and the byte of the first mark.
    cited: BTreeMap<String, (usize, usize)>,
    texts: BTreeMap<String, (Vec<Block>, Range<usize>)>,
}

impl Footnotes {
    /// The mark to print.
    pub fn cite(&mut self, label: String, at: usize) -> String {
        const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
        let next = self.cited.len() + 1;
        let (number, _) = self.cited.entry(label).or_insert((next, at));
        number.to_string().bytes().map(|digit| RAISED[usize::from(digit - b'0')]).collect()
    }

    pub fn define(&mut self, label: String, blocks: Vec<Block>, at: Range<usize>) {
        self.texts.entry(label).or_insert((blocks, at));
    }

    pub fn append_to(mut self, chapters: &mut [Chapter], remarks: &mut Remarks) {
        let mut cited: Vec<_> = self.cited.into_iter().collect();
        cited.sort_by_key(|(_, (number, _))| *number);
        let mut cited = cited.into_iter().peekable();
        let ends: Vec<_> =
            chapters.iter().skip(1).map(|next| next.blocks[0].at.start).chain([usize::MAX]).collect();
        for (chapter, end) in chapters.iter_mut().zip(ends) {
            let Some(&(_, (first, at))) = cited.peek().filter(|(_, (_, at))| *at < end) else { continue };
            let own = std::iter::from_fn(|| cited.next_if(|(_, (_, at))| *at < end));
            let items = own.map(|(label, _)| self.texts.remove(&label).unwrap_or_default().0).collect();
            let list = Kind::List { first: Some(first as u64), items };
            chapter.blocks.extend([Kind::Rule, list].map(|kind| Block { kind, at: at..at }));
        }
        for (_, at) in self.texts.into_values() {
            let warning = Diagnostic::new("nothing cites this footnote, so it is left out");
            remarks.warn(at, warning.hint("put its label in the text: `a word[^label]`"));
        }
    }
}
