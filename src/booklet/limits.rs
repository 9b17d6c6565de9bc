//! Limits the pages and figures of a booklet, so that a runaway text is refused instead of being set.

use super::manuscript::{Block, BlockKind, Chapter};
use crate::diagnostic::{Diagnostic, Result};

pub const MOST_PAGES: usize = 200;
const MOST_FIGURES: usize = 200;
/// A thicker booklet does not close, and a desk stapler cannot pierce it.
const MOST_STAPLED_PAGES: usize = 64;

pub fn too_many_pages() -> Diagnostic {
    Diagnostic::new(format!("the booklet would have more than {MOST_PAGES} pages"))
        .hint(format!("the most is {MOST_PAGES}; every `# heading` starts a new one"))
}

pub fn warn_if_too_thick(pages: usize) -> Option<Diagnostic> {
    if pages <= MOST_STAPLED_PAGES {
        return None;
    }
    let warning = Diagnostic::new(format!("a booklet of {pages} pages is too thick to staple well"));
    Some(warning.hint(format!("keep it to {MOST_STAPLED_PAGES} pages, or have booklet.pdf bound")))
}

pub fn refuse_too_many_figures(chapters: &[Chapter]) -> Result<()> {
    let mut total = 0;
    for chapter in chapters {
        for block in &chapter.blocks {
            total += count_figures(block);
            if total > MOST_FIGURES {
                let message = format!("the booklet has more than {MOST_FIGURES} figures");
                let error = chapter.source.error(block.at.clone(), message);
                return Err(error.hint("remove some; a directive that sets a list or tables counts as ten"));
            }
        }
    }
    Ok(())
}

fn count_figures(block: &Block) -> usize {
    match &block.kind {
        BlockKind::Figures(figures) => figures.len(),
        BlockKind::SubjectTables | BlockKind::Contents | BlockKind::ScoreSheet => 10,
        BlockKind::Panel { blocks, .. } => blocks.iter().map(count_figures).sum(),
        BlockKind::List { items, .. } => items.iter().flatten().map(count_figures).sum(),
        _ => 0,
    }
}
