//! Reads the pages of a user's PDF, and cuts parts of them out as frames.
//!
//! hayro interprets a page into [`Mark`]s, in millimetres from the top left of the page as a viewer shows it.

mod cutting;
mod device;
mod lettering;
mod marks;
mod paints;
mod pictures;
mod strokes;
mod vetting;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use hayro::hayro_syntax::Pdf;
use rayon::prelude::*;

pub use self::cutting::Window;
use self::device::PageReader;
use self::lettering::Typeface;
pub use self::marks::{Content, Mark, walk};
use self::pictures::Pictures;
use crate::checksum::crc32;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Frame;
use crate::geometry::{Rect, Size, Turn};
use crate::hash::Digest;
use crate::world::{MEGABYTE, World};

const LARGEST_FILE: u64 = 500 * MEGABYTE;
/// What follows a file's name to pick one of its pages.
const PAGE_MARK: &str = "#page=";

pub struct PdfFile {
    pub path: PathBuf,
    checksum: u32,
    document: Pdf,
}

pub struct Page {
    /// It counts from 1.
    pub number: usize,
    pub size: Size,
    /// Its TrimBox, if that is smaller than the page.
    pub trim: Option<Rect>,
    pub marks: Vec<Mark>,
    /// What of it cannot be drawn as a viewer draws it. Some of these are misprints.
    pub warnings: Vec<Diagnostic>,
    typeface: Arc<Typeface>,
}

/// A page, or a part of one, as a picture.
pub struct Clipping {
    /// That of its file, with what tells it from the file's other clippings.
    pub path: PathBuf,
    pub checksum: u32,
    /// Its bleed, if it has any, lies outside its size.
    pub frame: Arc<Frame>,
    pub misprints: Vec<Diagnostic>,
}

impl PartialEq for Clipping {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl Eq for Clipping {}

impl std::hash::Hash for Clipping {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.digest().hash(state);
    }
}

impl Clipping {
    pub fn digest(&self) -> Digest {
        Digest::of((&self.path, self.checksum))
    }
}

/// The payload of the panic with which a page is given up, since the interpreter has no other way to stop.
struct Refusal(Diagnostic);

/// Parts `game.pdf#page=4` into the file and what is written for the page.
pub fn split_page(path: &Path) -> (PathBuf, Option<&str>) {
    match path.file_name().and_then(|name| name.to_str()?.rsplit_once(PAGE_MARK)) {
        Some((name, page)) => (path.with_file_name(name), Some(page)),
        None => (path.to_owned(), None),
    }
}

pub fn is_pdf(path: &Path) -> bool {
    split_page(path).0.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"))
}

/// Runs hayro, which may panic on a damaged file.
fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|panic| {
        Err(panic.downcast::<Refusal>().map_or_else(|_| vetting::damaged(), |it| it.0))
    })
}

impl PdfFile {
    pub fn open(world: &dyn World, path: &Path) -> Result<Self> {
        let bytes = world.bytes(path, LARGEST_FILE)?;
        let checksum = crc32([&bytes[..]]);
        let document = guarded(|| vetting::open(bytes)).map_err(|error| error.in_file(path))?;
        Ok(Self { path: path.to_owned(), checksum, document })
    }

    pub fn page_count(&self) -> usize {
        self.document.pages().len()
    }

    /// The page that is `written` after `#page=`. A file of one page needs none.
    pub fn page_named(&self, written: Option<&str>) -> Result<usize> {
        let count = self.page_count();
        let number = written.map_or((count == 1).then_some(1), |written| written.trim().parse().ok());
        number.filter(|number| (1..=count).contains(number)).ok_or_else(|| {
            let name = self.path.file_name().unwrap_or_default().display();
            let pages = if count == 1 { "1 page".to_owned() } else { format!("{count} pages") };
            let error = Diagnostic::new(format!("this file has {pages}, and a picture is one of them"));
            error.in_file(&self.path).hint(format!("name it as \"{name}{PAGE_MARK}{count}\""))
        })
    }

    /// Reads the pages with these numbers, which the file must have.
    pub fn read(&self, numbers: &[usize]) -> Result<Vec<Page>> {
        let pictures = Pictures::new(&self.path);
        let steps = AtomicUsize::new(0);
        // Neighbouring pages share a reader, and so the fonts that it has parsed.
        let read_run = |numbers: &[usize]| {
            let mut reader = PageReader::new(&pictures, &steps);
            let read = |&number: &usize| {
                let page = guarded(|| Ok(reader.read(&self.document.pages()[number - 1], number)));
                page.map_err(|error| Diagnostic {
                    message: format!("page {number}: {}", error.message),
                    ..error
                })
            };
            numbers.iter().map(read).collect::<Result<Vec<_>>>()
        };
        let run = numbers.len().div_ceil(4 * rayon::current_num_threads()).max(1);
        let runs: Vec<_> = numbers.par_chunks(run).map(read_run).collect();
        let runs = runs.into_iter().collect::<Result<Vec<_>>>().map_err(|error| error.in_file(&self.path))?;
        let mut pages = Vec::from_iter(runs.into_iter().flatten());
        let typeface = Arc::new(Typeface::of(pages.iter().map(|page| &page.marks[..]), &self.path));
        for page in &mut pages {
            page.typeface = typeface.clone();
            for warning in &mut page.warnings {
                warning.file = Some(self.path.clone());
            }
        }
        Ok(pages)
    }

    /// A whole page as a picture. What lies outside its TrimBox is its bleed.
    pub fn picture(&self, number: usize) -> Result<(Clipping, Vec<Diagnostic>)> {
        let page = self.read(&[number])?.remove(0);
        let whole = page.size.rect();
        let window =
            Window { card: page.trim.unwrap_or(whole), bleed: whole, drops_marks: page.trim.is_some() };
        let name = if self.page_count() > 1 { format!("{PAGE_MARK}{number}") } else { String::new() };
        Ok((self.clipping(&page, window, page.cut_out(window, Turn::None).shared(), &name), page.warnings))
    }

    /// `name` tells the clipping from the others of this file.
    pub fn clipping(&self, page: &Page, window: Window, frame: Arc<Frame>, name: &str) -> Clipping {
        let mut path = self.path.clone().into_os_string();
        path.push(name);
        let misprints = page.warnings.iter().filter(|warning| warning.is_misprint).cloned().collect();
        let place =
            <[f64; 4]>::from(window.card).map(|length| ((length * 100.0).round() as i32).to_le_bytes());
        let checksum = crc32([&self.checksum.to_le_bytes()[..], place.as_flattened()]);
        Clipping { path: path.into(), checksum, frame, misprints }
    }
}
