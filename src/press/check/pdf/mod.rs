//! Reads a PDF back, and applies the rules that need nothing but the file itself.

mod device;
mod die;
mod guillotine;
mod home;
mod objects;
mod page;
mod paints;
mod pdfx;
mod pictures;
mod repeats;
mod shop;
mod streams;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro::RenderCache;
use hayro::hayro_interpret::{Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use rayon::prelude::*;

use self::device::{FileCache, Recorder, TO_INTERPRETER, TooMuch};
use self::objects::Objects;
use self::page::OpenPage;
use self::repeats::PageNames;
pub use self::repeats::SoundPages;
use super::expected::Expected;

use super::report::{Location, Rule};

use super::{FileReading, Shared};

use crate::geometry::{Mm, Size, Transform};
use crate::piece::Kind;
use crate::press::files::Roster;
use crate::press::fingerprint::{EVERYWHERE, Limits, TOLERANCE, TextLimit};
use crate::press::job::CardFace;

/// Each thread sets its fonts and pictures up anew for so many pages.
const PAGES_TO_A_THREAD: usize = 64;

/// One file, while it is open.
struct OpenFile<'a> {
    expected: &'a Expected<'a>,
    objects: &'a Objects,
    is_unchanged: bool,
    shared: &'a Shared<'a>,
}

/// What the reading of one file keeps from page to page.
#[derive(Default)]
struct Caches<'a> {
    interpreter: InterpreterCache<'a>,
    renderer: RenderCache<'a>,
    digests: FileCache,
}

pub fn read(expected: &Expected, bytes: Vec<u8>, is_unchanged: bool, shared: &Shared) -> FileReading {
    let damaged = |cause: &str| {
        FileReading::failed(Location::file(&expected.record.path).fault(Rule::FileDamaged, cause))
    };
    match catch_unwind(AssertUnwindSafe(|| read_file(expected, bytes, is_unchanged, shared))) {
        Ok(Ok(reading)) => reading,
        Ok(Err(cause)) => damaged(&cause),
        Err(panic) if panic.is::<TooMuch>() => damaged("a page draws without end"),
        Err(_) => damaged("it cannot be read as a PDF"),
    }
}

fn read_file(
    expected: &Expected,
    bytes: Vec<u8>,
    is_unchanged: bool,
    shared: &Shared,
) -> Result<FileReading, String> {
    let file = Location::file(&expected.record.path);
    let settings = &expected.record.settings;
    let press = settings.vendor.as_ref().and_then(|vendor| vendor.press.as_ref());
    let objects = Objects::read(&bytes)?;
    if objects.is_encrypted() {
        let rule = if press.is_some() { Rule::PdfxEncryption } else { Rule::FileDamaged };
        return Ok(FileReading::failed(file.fault(rule, "it is encrypted")));
    }
    let mut reading = FileReading { faults: objects.font_faults(file), ..FileReading::default() };
    reading.faults.extend(match press {
        Some(press) => objects.pdfx_faults(file, press),
        None => objects.annotation_faults(file),
    });
    if settings.vendor.is_none() {
        home::preferences(expected.record, &objects, &mut reading);
    }

    let faces = expected.record.pages.iter().map(|page| 1 + page.items.len() as u64).sum();
    streams::vet_drawings(&objects.document, faces)?;
    let pdf = Pdf::new(bytes).map_err(|_| "it cannot be read as a PDF")?;
    streams::vet_pictures(&objects.document, pdf.xref(), faces)?;
    if objects.declared_page_count() != Some(pdf.pages().len()) {
        return Err("its list of pages is broken, or has one page twice".into());
    }
    reading.page_count = Some(pdf.pages().len());
    let open = OpenFile { expected, objects: &objects, is_unchanged, shared };
    let pages = Vec::from_iter(pdf.pages().iter().enumerate().take(expected.record.pages.len()));
    let parts: Vec<_> =
        pages.par_chunks(PAGES_TO_A_THREAD).with_max_len(1).map(|pages| open.read(pages)).collect();
    let mut fonts = BTreeSet::new();
    for (part, own_fonts) in parts {
        reading.append(part);
        fonts.extend(own_fonts);
    }
    let rewriter = expected.roster.and_then(|roster| rewriter(&objects, &fonts, &reading, roster));
    Ok(rewriter.map_or(reading, |program| {
        let message = format!(
            "it has been rewritten by {program:?}, so its pages can no longer be compared with what was built"
        );
        FileReading {
            page_count: Some(expected.record.pages.len()),
            ..FileReading::failed(file.fault(Rule::FileRewritten, message))
        }
    }))
}

impl OpenFile<'_> {
    /// With the digests of the fonts that the pages have.
    fn read<'a>(&self, pages: &[(usize, &'a Page<'a>)]) -> (FileReading, BTreeSet<u32>) {
        let mut reading = FileReading::default();
        let mut caches = Caches::default();
        let mut names = self.is_unchanged.then(|| PageNames::new(self.objects, self.expected));
        for (index, page) in pages {
            let name = names.as_mut().and_then(|names| names.of(*index));
            reading
                .append(self.shared.sound_pages.or_read(name, || self.read_page(*index, page, &mut caches)));
            self.shared.progress.advance();
        }
        (reading, caches.digests.fonts())
    }

    fn read_page<'a>(&self, index: usize, page: &'a Page<'a>, caches: &mut Caches<'a>) -> FileReading {
        let Self { expected, objects, is_unchanged, .. } = *self;
        let settings = &expected.record.settings;
        let mut reading = FileReading::default();
        let press = settings.vendor.as_ref().and_then(|vendor| vendor.press.as_ref());
        let unit = Mm::pt(objects.user_unit(index));
        let (width, height) = page.render_dimensions();
        let size = Size::new(unit * width.into(), unit * height.into());
        let to_page = Transform::scale(unit.0) * page.initial_transform(true).to_kurbo();
        let to_paper = expected.to_paper(index);
        let boxes = shop::Boxes::of(objects, index, to_page);
        let text = match &settings.vendor {
            // A die cuts a box, and not along its trim.
            Some(_) if !expected.is_trimmed() || expected.record.piece.kind == Kind::Box => None,
            Some(vendor) => boxes.trim.map(|trim| TextLimit::SafeArea { trim, safe: vendor.safe }),
            None => Some(TextLimit::Printable(
                expected.printable(index).transformed(to_paper).grown(Mm(-TOLERANCE)),
            )),
        };

        let mut recorder = Recorder::new(
            text.map_or(EVERYWHERE, TextLimit::area),
            marks_on(expected, index),
            &mut caches.digests,
        );
        let transform = TO_INTERPRETER * to_paper * to_page;
        let plane = TO_INTERPRETER.transform_rect_bbox(EVERYWHERE);
        interpret_page(
            page,
            &mut Context::new(
                transform,
                plane,
                &caches.interpreter,
                page.xref(),
                InterpreterSettings::default(),
            ),
            &mut recorder,
        );
        let open = OpenPage {
            location: Location::file(&expected.record.path).page(index),
            page,
            renderer: &caches.renderer,
            size,
            to_page,
            to_paper,
            drawn: recorder.drawn,
        };
        // At home, pixels have the last word on the margins.
        let limits = Limits {
            text: text.filter(|_| settings.vendor.is_some()),
            ink: press.map(|press| press.ink_limit),
        };
        let die_fault = match expected.die_on(index) {
            Some((cut, CardFace::Front)) => objects.die_fault(index, !cut.creases.is_empty()),
            None if settings.has_die_lines => objects.die_fault(index, true),
            _ => None,
        };
        reading.faults.extend(die_fault.map(|message| open.location.fault(Rule::DieLine, message)));
        open.judge(expected, index, boxes, limits, is_unchanged, &mut reading);
        reading
    }
}

/// How many marks a page should have.
fn marks_on(expected: &Expected, index: usize) -> usize {
    let faces = expected.places[index].iter().filter_map(|place| expected.roster?.faces.get(&place.face));
    let fingerprints = faces.map(|face| &face.fingerprint).chain([&expected.record.pages[index].fingerprint]);
    fingerprints.flatten().fold(0, |sum, fingerprint| sum.saturating_add(fingerprint.marks))
}

/// The program that has drawn the pages anew in its own way, if one has and they no longer pass.
/// Such a program names itself, and leaves none of the fonts as they were.
fn rewriter(
    objects: &Objects,
    fonts: &BTreeSet<u32>,
    reading: &FileReading,
    roster: &Roster,
) -> Option<String> {
    let mut differences = reading.pages.iter().map(|page| page.difference.is_some());
    let is_redrawn = if fonts.is_empty() {
        differences.all(|differs| differs)
    } else {
        !roster.fonts.iter().any(|font| fonts.contains(font))
    };
    objects.producer().filter(|producer| is_redrawn && producer != "trikit")
}
