//! Reads one file: obeys its `::directives`, and groups its blocks into chapters.

use std::ops::Range;

use super::blocks::PartReader;
use super::document::Document;
use super::footnotes::Footnotes;
use super::{DEEPEST_NESTING, Remarks};
use crate::booklet::Vocabulary;
use crate::booklet::manuscript::{Block, BlockKind, Chapter};
use crate::diagnostic::{Diagnostic, Result, Source};

const DIRECTIVES: [&str; 8] =
    ["contents", "score-sheet", "page-break", "back-cover", "house-rule", "if", "else", "end"];

/// What a directive has opened, and `::end` will close.
enum Scope {
    If { holds: bool },
    Else { if_holds: bool },
    HouseRule { first_block: usize },
}

pub struct FileReader<'a, 'b> {
    source: &'a Source,
    document: &'b Document<'a>,
    vocabulary: &'b Vocabulary,
    remarks: &'b mut Remarks<'a>,
    placeholder_bytes_left: &'b mut usize,
    footnotes: Footnotes,
    blocks: Vec<Block>,
    /// The open scopes, outermost first, each with the bytes of the directive that opened it.
    scopes: Vec<(Scope, Range<usize>)>,
    /// The index in `blocks` at which the back cover starts.
    back_cover_start: Option<usize>,
}

impl<'a, 'b> FileReader<'a, 'b> {
    pub fn new(
        source: &'a Source,
        document: &'b Document<'a>,
        vocabulary: &'b Vocabulary,
        remarks: &'b mut Remarks<'a>,
        placeholder_bytes_left: &'b mut usize,
    ) -> Self {
        Self {
            source,
            document,
            vocabulary,
            remarks,
            placeholder_bytes_left,
            footnotes: Footnotes::default(),
            blocks: Vec::new(),
            scopes: Vec::new(),
            back_cover_start: None,
        }
    }

    pub fn chapters(mut self) -> Result<Vec<Chapter<'a>>> {
        let mut directives = self.document.directives.iter();
        for part in self.document.parts() {
            self.read_part(part)?;
            if let Some(line) = directives.next() {
                self.read_directive(line.clone())?;
            }
        }
        if let Some((_, at)) = self.scopes.pop() {
            let error = self.source.error(at, "this is never closed");
            return Err(error.hint("add a line `::end` where it stops"));
        }

        let mut chapters: Vec<Chapter> = Vec::new();
        for (index, block) in self.blocks.into_iter().enumerate() {
            let starts_chapter = block.kind.is_title() || self.back_cover_start == Some(index);
            match chapters.last_mut() {
                Some(chapter) if !starts_chapter => chapter.blocks.push(block),
                _ => {
                    let is_back_cover = self.back_cover_start.is_some_and(|start| start <= index);
                    chapters.push(Chapter { source: self.source, blocks: vec![block], is_back_cover });
                }
            }
        }
        self.footnotes.append_to(&mut chapters, self.remarks);
        Ok(chapters)
    }

    /// Whether every enclosing `::if` and `::else` lets the text at this point be printed.
    fn is_shown(&self) -> bool {
        self.scopes.iter().all(|(scope, _)| match *scope {
            Scope::If { holds } => holds,
            Scope::Else { if_holds } => !if_holds,
            Scope::HouseRule { .. } => true,
        })
    }

    fn is_in_house_rule(&self) -> bool {
        self.scopes.iter().any(|(scope, _)| matches!(scope, Scope::HouseRule { .. }))
    }

    /// Reads the text between two directives. Text that a condition leaves out is read too, so that its
    /// faults show whichever kit is built.
    fn read_part(&mut self, part: Range<usize>) -> Result<()> {
        let is_shown = self.is_shown();
        let depth = if self.is_in_house_rule() { 1 } else { 0 };
        let mut discarded_footnotes = Footnotes::default();
        let mut reader = PartReader {
            source: self.source,
            document: self.document,
            vocabulary: self.vocabulary,
            remarks: self.remarks,
            footnotes: if is_shown { &mut self.footnotes } else { &mut discarded_footnotes },
            placeholder_bytes_left: self.placeholder_bytes_left,
            markdown: self.document.reader(part),
        };
        let blocks = reader.blocks(depth)?;
        if is_shown {
            self.blocks.extend(blocks);
        }
        Ok(())
    }

    fn read_directive(&mut self, at: Range<usize>) -> Result<()> {
        let line = self.source.text[at.clone()].trim_start_matches(':').to_lowercase();
        self.obey(&line, at.clone()).map_err(|error| self.source.locate(at, error))
    }

    /// Carries out a directive, given its line in lower case and without the colons.
    fn obey(&mut self, line: &str, at: Range<usize>) -> Result<()> {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let known_names = || DIRECTIVES.into_iter().chain(self.vocabulary.tables);
        if !known_names().any(|known| known == name) {
            return Err(Diagnostic::unknown("directive", name, known_names()));
        }
        let condition = if name == "if" { words.next() } else { None };
        if words.next().is_some() {
            let error = Diagnostic::new("a directive stands alone on its line");
            return Err(error.hint("move the rest to the next line"));
        }
        if self.is_in_house_rule() && !["if", "else", "end"].contains(&name) {
            let error = Diagnostic::new("this cannot stand inside a house rule");
            return Err(error.hint("close the rule with `::end` first"));
        }
        if self.scopes.len() > DEEPEST_NESTING {
            let error = Diagnostic::new("directives are nested too deeply");
            return Err(error.hint("is an `::end` missing above?"));
        }
        match name {
            "contents" => self.push_if_shown(BlockKind::Contents, at),
            "score-sheet" => self.push_if_shown(BlockKind::ScoreSheet, at),
            "page-break" => self.push_if_shown(BlockKind::PageBreak, at),
            "back-cover" => {
                if self.is_shown() && self.back_cover_start.is_none() {
                    self.back_cover_start = Some(self.blocks.len());
                }
            }
            "house-rule" => self.scopes.push((Scope::HouseRule { first_block: self.blocks.len() }, at)),
            "if" => {
                let holds = self.vocabulary.holds(condition.unwrap_or_default())?;
                self.scopes.push((Scope::If { holds }, at));
            }
            "else" => self.open_else()?,
            "end" => self.close_scope()?,
            // The only other known name is the one that the vocabulary gives to its tables.
            _ => self.push_if_shown(BlockKind::SubjectTables, at),
        }
        Ok(())
    }

    fn push_if_shown(&mut self, kind: BlockKind, at: Range<usize>) {
        if self.is_shown() {
            self.blocks.push(Block { kind, at });
        }
    }

    fn open_else(&mut self) -> Result<()> {
        let Some((Scope::If { holds }, at)) = self.scopes.pop() else {
            let error = Diagnostic::new("this `::else` has no `::if`");
            return Err(error.hint("remove it, or add an `::if` above"));
        };
        self.scopes.push((Scope::Else { if_holds: holds }, at));
        Ok(())
    }

    fn close_scope(&mut self) -> Result<()> {
        match self.scopes.pop() {
            Some((Scope::HouseRule { first_block }, at)) if first_block < self.blocks.len() => {
                let kind = BlockKind::Panel { house_rule: true, blocks: self.blocks.split_off(first_block) };
                self.blocks.push(Block { kind, at });
            }
            Some(_) => {}
            None => return Err(Diagnostic::new("this `::end` closes nothing").hint("remove it")),
        }
        Ok(())
    }
}
