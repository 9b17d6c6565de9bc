//! The rules booklet, typeset from Markdown: read into chapters, set as rows, broken into pages, painted.

mod cover;
mod flow;
mod index;
mod leaflet;
mod look;
pub mod manuscript;
pub mod markdown;
mod page;
mod paginate;
mod score;
mod size;
mod subject;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use self::flow::{Flow, Row};
use self::index::Index;
pub use self::leaflet::leaflet;
pub use self::look::{Look, rule};
use self::manuscript::{Chapter, Destination, Kind};
pub use self::page::Page;
use self::paginate::Fill;
pub use self::size::BookletSize;
pub use self::subject::{Subject, Symbol, SymbolId, Vocabulary};
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Bookmark, LinkTarget};
use crate::geometry::Mm;

const MOST_PAGES: usize = 200;
const MOST_FIGURES: usize = 200;
/// A thicker booklet does not close, and a desk stapler cannot pierce it.
const MOST_STAPLED_PAGES: usize = 64;
/// Page numbers in the text can move the pages that they name, so the text is set again until they hold.
const MOST_ROUNDS: usize = 6;
/// The sizes, against the usual one, at which a chapter's text may be set to save a page.
const TIGHTER: [f64; 2] = [0.96, 0.92];

pub struct Booklet {
    /// In reading order, and whole sheets of them.
    pub pages: Vec<Page>,
    pub bookmarks: Vec<Bookmark>,
    pub warnings: Vec<Diagnostic>,
}

/// A chapter, broken into pages.
struct Galley {
    pages: Vec<Vec<Row>>,
    /// The page numbers that it shows.
    cited: Vec<(Destination, usize)>,
    warnings: Vec<Diagnostic>,
}

impl Galley {
    fn set(look: &Look, index: &Index, chapter: &Chapter) -> Result<Self> {
        let mut flow = Flow::new(look, index, chapter);
        let rows = flow.rows()?;
        let counts = paginate::paginate(&rows, look.text_area.height);
        let mut rows = rows.into_iter();
        let pages = counts.into_iter().map(|count| rows.by_ref().take(count).collect()).collect();
        Ok(Self { pages, cited: flow.cited, warnings: flow.remarks.found })
    }
}

enum Leaf {
    Cover,
    Score,
    /// A page of a chapter.
    Text {
        chapter: usize,
        page: usize,
    },
}

pub fn typeset(subject: &dyn Subject, size: BookletSize) -> Result<Booklet> {
    let vocabulary = subject.vocabulary();
    let (small, zoom) = size.before_zoom();
    let look =
        Look::new(subject, &vocabulary, small, size.text_area(subject.design().words.units)?, size.scale());
    let sources: Vec<_> = subject.sources().into_iter().map(composed).collect();
    let (chapters, mut warnings) = markdown::read(&sources, &vocabulary, subject.design().words.code())?;
    refuse_too_many_figures(&chapters)?;
    let mut index = Index::of(&chapters)?;
    let (mut galleys, leaves) = settle(&look, &mut index, &chapters)?;
    warnings.extend(galleys.iter_mut().flat_map(|galley| std::mem::take(&mut galley.warnings)));

    let take = |leaf: &Leaf| match *leaf {
        Leaf::Text { chapter, page } => std::mem::take(&mut galleys[chapter].pages[page]),
        _ => Vec::new(),
    };
    let rows: Vec<_> = leaves.iter().map(take).collect();
    let paint = |(place, (leaf, rows)): (usize, (&Leaf, Vec<Row>))| match *leaf {
        Leaf::Cover => Ok(Page::new(subject.front_cover(&look))),
        Leaf::Score => {
            let mut frame = page::headed(&look, place + 1, None);
            score::draw(&look, &mut frame);
            Ok(Page::new(frame))
        }
        Leaf::Text { chapter, .. } if chapters[chapter].is_back_cover && place + 1 == leaves.len() => {
            page::paint(&look, &index, rows, page::back_cover(&look))
        }
        Leaf::Text { chapter, page } => {
            let title = chapters[chapter].title().filter(|_| page > 0).map(manuscript::Heading::plain);
            page::paint(&look, &index, rows, page::headed(&look, place + 1, title.as_deref()))
        }
    };
    let pages = in_order(leaves.par_iter().zip(rows).enumerate().map(paint))?;
    let pages: Vec<_> = pages.into_iter().map(|page| page.enlarged(size.page, zoom)).collect();
    let thick = (pages.len() > MOST_STAPLED_PAGES).then(|| {
        Diagnostic::new(format!("a booklet of {} pages is too thick to staple well", pages.len()))
            .hint(format!("keep it to {MOST_STAPLED_PAGES} pages, or have booklet.pdf bound"))
    });
    warnings.extend(thick);
    Ok(Booklet { pages, bookmarks: index.bookmarks(), warnings })
}

/// Text pasted on macOS may hold й or ë as a letter and a mark, which hyphenation does not know.
fn composed(source: Source) -> Source {
    if is_nfc(&source.text) { source } else { Source { text: source.text.nfc().collect(), ..source } }
}

/// The results, or the first error in their order, whichever thread met one first.
fn in_order<T: Send>(results: impl IndexedParallelIterator<Item = Result<T>>) -> Result<Vec<T>> {
    // Chapters and pages differ widely in cost, so threads take them one at a time.
    results.with_max_len(1).collect::<Vec<_>>().into_iter().collect()
}

fn refuse_too_many_figures(chapters: &[Chapter]) -> Result<()> {
    fn count(block: &manuscript::Block) -> usize {
        match &block.kind {
            Kind::Figures(figures) => figures.len(),
            Kind::Tables | Kind::Contents | Kind::ScoreSheet => 10,
            Kind::Panel { blocks, .. } => blocks.iter().map(count).sum(),
            Kind::List { items, .. } => items.iter().flatten().map(count).sum(),
            _ => 0,
        }
    }
    let mut total = 0;
    for (chapter, block) in
        chapters.iter().flat_map(|chapter| chapter.blocks.iter().map(move |block| (chapter, block)))
    {
        total += count(block);
        if total > MOST_FIGURES {
            let message = format!("the booklet has more than {MOST_FIGURES} figures");
            let error = chapter.source.error(block.at.clone(), message);
            return Err(error.hint("remove some; a directive that sets a list or tables counts as ten"));
        }
    }
    Ok(())
}

fn too_many_pages() -> Diagnostic {
    Diagnostic::new(format!("the booklet would have more than {MOST_PAGES} pages"))
        .hint(format!("the most is {MOST_PAGES}; every `# heading` starts a new one"))
}

/// Sets all chapters, and gives `index` the page of every heading.
fn settle(look: &Look, index: &mut Index, chapters: &[Chapter]) -> Result<(Vec<Galley>, Vec<Leaf>)> {
    // Each chapter has a page before it is set, so that no more are set once the limit is certain.
    let least_pages = AtomicUsize::new(chapters.len());
    let mut galleys = in_order(chapters.par_iter().map(|chapter| {
        if least_pages.load(Ordering::Relaxed) > MOST_PAGES {
            return Err(too_many_pages());
        }
        let set = galley(look, index, chapter);
        least_pages
            .fetch_add(set.as_ref().map_or(0, |set| set.pages.len().saturating_sub(1)), Ordering::Relaxed);
        set
    }))?;
    for _ in 0..MOST_ROUNDS {
        let leaves = arrange(chapters, &galleys, if look.size.is_folded() { 4 } else { 2 });
        if leaves.len() > MOST_PAGES {
            return Err(too_many_pages());
        }
        let mut pages = Vec::new();
        for (place, leaf) in leaves.iter().enumerate() {
            if let Leaf::Text { chapter, page } = *leaf {
                pages.extend(galleys[chapter].pages[page].iter().filter(|row| row.is_heading).map(|_| place));
            }
        }
        if std::mem::replace(&mut index.pages, pages) == index.pages {
            return Ok((galleys, leaves));
        }
        in_order(galleys.par_iter_mut().zip(chapters).map(|(old, chapter)| {
            if old.cited.iter().any(|(link, page)| index.target(link) != Ok(LinkTarget::Page(*page))) {
                *old = galley(look, index, chapter)?;
            }
            Ok(())
        }))?;
    }
    Err(Diagnostic::new("the page numbers in the booklet's text keep moving the pages that they name")
        .hint("reword a sentence that has one, or add a `::page-break`"))
}

/// A chapter that only just runs on to another page is set a little tighter, if that saves the page.
fn galley(look: &Look, index: &Index, chapter: &Chapter) -> Result<Galley> {
    let height = look.text_area.height;
    let set = |look: &Look| Galley::set(look, index, chapter);
    let usual = set(look)?;
    let least: Mm = usual.pages.iter().map(|rows| Fill::of(rows).least()).sum();
    let fewer = usual.pages.len().saturating_sub(1);
    let overrun = least - height * fewer as f64;
    for factor in TIGHTER {
        // Smaller type takes fewer lines, and lower ones.
        if overrun < (least * (1.0 - factor.powi(3))).min(height * 0.5) {
            let tighter = set(&look.tightened(factor))?;
            if tighter.pages.len() <= fewer {
                return Ok(tighter);
            }
        }
    }
    Ok(usual)
}

/// All pages in order. Score sheets make whole sheets of them: first where one lets a game open on a
/// left-hand page, then before the back cover.
fn arrange(chapters: &[Chapter], galleys: &[Galley], to_a_sheet: usize) -> Vec<Leaf> {
    let filled = 1 + galleys.iter().map(|galley| galley.pages.len()).sum::<usize>();
    let mut spare = filled.next_multiple_of(to_a_sheet) - filled;
    let mut leaves = vec![Leaf::Cover];
    for (place, (chapter, galley)) in chapters.iter().zip(galleys).enumerate() {
        let is_spread = galley.pages.len() == 2 && chapter.title().is_some_and(|title| title.is_game);
        let inserted = if chapter.is_back_cover {
            spare
        } else {
            spare.min(usize::from(is_spread && leaves.len() % 2 == 0))
        };
        leaves.extend((0..inserted).map(|_| Leaf::Score));
        spare -= inserted;
        leaves.extend((0..galley.pages.len()).map(|page| Leaf::Text { chapter: place, page }));
    }
    leaves.extend((0..spare).map(|_| Leaf::Score));
    leaves
}
