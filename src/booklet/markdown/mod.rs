//! Reads Markdown and its `::directives` into chapters.

mod blocks;
mod braces;
mod footnotes;
mod html;
mod inline;
mod remarks;
mod syntax;

use std::ops::Range;

use self::footnotes::Footnotes;
use self::inline::Events;
pub use self::remarks::Remarks;
use self::syntax::Syntax;
pub use self::syntax::images;
use super::Vocabulary;
use super::manuscript::{Block, Chapter, Kind};
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Result};

const MOST_BYTES: usize = 300_000;
const DIRECTIVES: [&str; 8] =
    ["contents", "score-sheet", "page-break", "back-cover", "house-rule", "if", "else", "end"];

/// A directive that waits for its `::end`.
enum Open {
    If {
        holds: bool,
        in_else: bool,
    },
    /// With the place of its first block.
    HouseRule(usize),
}

struct Reader<'a, 'b> {
    source: &'a Source,
    vocabulary: &'b Vocabulary,
    syntax: Syntax<'a>,
    remarks: &'b mut Remarks<'a>,
    footnotes: Footnotes,
    /// How many bytes placeholders may still add.
    room: &'b mut usize,
    blocks: Vec<Block>,
    open: Vec<(Open, Range<usize>)>,
    /// The place of the back cover's first block.
    back_cover: Option<usize>,
}

/// The chapters of all `sources`, with the back cover last, and any warnings.
pub fn read<'a>(
    sources: &'a [Source],
    vocabulary: &Vocabulary,
    language: &str,
) -> Result<(Vec<Chapter<'a>>, Vec<Diagnostic>)> {
    let mut chapters = Vec::new();
    let mut warnings = Vec::new();
    let mut bytes = 0;
    let mut room = MOST_BYTES;
    let curls_quotes = language.split('-').next() == Some("en");
    for source in sources {
        bytes += source.text.len();
        if bytes > MOST_BYTES {
            let message = format!("the booklet's text is longer than {} KB", MOST_BYTES / 1000);
            return Err(Diagnostic::new(message).in_file(&source.path).hint("shorten it"));
        }
        let mut remarks = Remarks::new(source);
        for sign in syntax::signs_before_no_break_spaces(&source.text) {
            let message = "a no-break space follows this sign, so it starts no heading or list";
            remarks.warn(sign, Diagnostic::new(message).hint("type an ordinary space in its place"));
        }
        let reader = Reader {
            source,
            vocabulary,
            syntax: Syntax::of(&source.text, curls_quotes),
            remarks: &mut remarks,
            footnotes: Footnotes::default(),
            room: &mut room,
            blocks: Vec::new(),
            open: Vec::new(),
            back_cover: None,
        };
        let own = reader.chapters()?;
        if own.is_empty() {
            let error = Diagnostic::new("this file has no text for the booklet").in_file(&source.path);
            return Err(error.hint("start it with a heading, such as `# My game`"));
        }
        chapters.extend(own);
        warnings.extend(remarks.found);
    }
    chapters.sort_by_key(|chapter| chapter.is_back_cover);
    Ok((chapters, warnings))
}

impl<'a> Reader<'a, '_> {
    fn chapters(mut self) -> Result<Vec<Chapter<'a>>> {
        let mut start = self.syntax.start;
        for line in self.syntax.directives.clone() {
            self.markdown(start..line.start)?;
            start = line.end;
            self.directive(line)?;
        }
        self.markdown(start..self.source.text.len())?;
        if let Some((_, at)) = self.open.pop() {
            return Err(self
                .source
                .error(at, "this is never closed")
                .hint("add a line `::end` where it stops"));
        }

        let mut chapters: Vec<Chapter> = Vec::new();
        for (index, block) in self.blocks.into_iter().enumerate() {
            let is_title = matches!(&block.kind, Kind::Heading(heading) if heading.level == 1);
            match chapters.last_mut() {
                Some(chapter) if !is_title && self.back_cover != Some(index) => chapter.blocks.push(block),
                _ => {
                    let is_back_cover = self.back_cover.is_some_and(|first| first <= index);
                    chapters.push(Chapter { source: self.source, blocks: vec![block], is_back_cover });
                }
            }
        }
        self.footnotes.append_to(&mut chapters, self.remarks);
        Ok(chapters)
    }

    fn is_shown(&self) -> bool {
        !self.open.iter().any(|(open, _)| matches!(open, Open::If { holds, in_else } if holds == in_else))
    }

    /// Text that this kit leaves out is read too, so that its faults show with every kit.
    fn markdown(&mut self, part: Range<usize>) -> Result<()> {
        let is_shown = self.is_shown();
        let depth = usize::from(self.in_house_rule());
        let mut unseen = Footnotes::default();
        let mut events = Events {
            source: self.source,
            vocabulary: self.vocabulary,
            syntax: &self.syntax,
            remarks: self.remarks,
            footnotes: if is_shown { &mut self.footnotes } else { &mut unseen },
            room: self.room,
            events: self.syntax.events(part).into_iter().peekable(),
        };
        let blocks = events.blocks(depth)?;
        if is_shown {
            self.blocks.extend(blocks);
        }
        Ok(())
    }

    fn in_house_rule(&self) -> bool {
        self.open.iter().any(|(open, _)| matches!(open, Open::HouseRule(_)))
    }

    fn directive(&mut self, at: Range<usize>) -> Result<()> {
        let source = self.source;
        let fault = |message: &str| source.error(at.clone(), message);
        let line = source.text[at.clone()].trim_start_matches(':').to_lowercase();
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let known = || DIRECTIVES.into_iter().chain(self.vocabulary.tables);
        if !known().any(|known| known == name) {
            return Err(source.locate(at, Diagnostic::unknown("directive", name, known())));
        }
        let condition = if name == "if" { words.next() } else { None };
        if words.next().is_some() {
            return Err(fault("a directive stands alone on its line").hint("move the rest to the next line"));
        }
        if self.in_house_rule() && !["if", "else", "end"].contains(&name) {
            return Err(
                fault("this cannot stand inside a house rule").hint("close the rule with `::end` first")
            );
        }
        if self.open.len() > blocks::DEEPEST {
            return Err(fault("directives are nested too deeply").hint("is an `::end` missing above?"));
        }
        let mut kind = None;
        match name {
            "contents" => kind = Some(Kind::Contents),
            _ if self.vocabulary.tables == Some(name) => kind = Some(Kind::Tables),
            "score-sheet" => kind = Some(Kind::ScoreSheet),
            "page-break" => kind = Some(Kind::PageBreak),
            "back-cover" if self.is_shown() => drop(self.back_cover.get_or_insert(self.blocks.len())),
            "house-rule" => self.open.push((Open::HouseRule(self.blocks.len()), at.clone())),
            "if" => {
                let holds = self.vocabulary.holds(condition.unwrap_or_default());
                let holds = holds.map_err(|error| source.locate(at.clone(), error))?;
                self.open.push((Open::If { holds, in_else: false }, at.clone()));
            }
            "else" => match self.open.last_mut() {
                Some((Open::If { in_else: in_else @ false, .. }, _)) => *in_else = true,
                _ => {
                    return Err(
                        fault("this `::else` has no `::if`").hint("remove it, or add an `::if` above")
                    );
                }
            },
            "end" => match self.open.pop() {
                Some((Open::HouseRule(first), at)) if first < self.blocks.len() => {
                    let kind = Kind::Panel { house_rule: true, blocks: self.blocks.split_off(first) };
                    self.blocks.push(Block { kind, at });
                }
                Some(_) => {}
                None => return Err(fault("this `::end` closes nothing").hint("remove it")),
            },
            _ => {}
        }
        let kind = kind.filter(|_| self.is_shown());
        self.blocks.extend(kind.map(|kind| Block { kind, at }));
        Ok(())
    }
}
