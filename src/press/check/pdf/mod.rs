//! Reads a PDF back, and applies the rules that need nothing but the file itself.

mod device;
mod die;
mod guillotine;
mod home;
mod objects;
mod paints;
mod pdfx;
mod pictures;
mod shop;

use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro::hayro_interpret::{Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::{
    Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit, color::palette::css,
};
use hayro::{RenderCache, RenderSettings};

use self::device::{Digests, Drawn, Recorder, TO_INTERPRETER, TooMuch};
use self::objects::Objects;
use super::expected::Expected;
use super::pixels::Pixels;
use super::report::{Fault, Location, Rule};
use super::search::Search;
use super::{FileReading, products};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::press::files::{Part, Roster};
use crate::press::job::Piece;
use crate::press::progress::Progress;
use crate::press::proof::{EVERYWHERE, FlawKind, Limits, TOLERANCE, TextLimit};

/// One page, while its file is open.
struct OpenPage<'a> {
    location: Location<'a>,
    page: &'a Page<'a>,
    renderer: &'a RenderCache<'a>,
    size: Size,
    /// From the file's units to millimetres from the top left.
    to_page: Transform,
    /// From the page to the paper, where the marks are recorded.
    to_paper: Transform,
    drawn: Drawn,
}

pub fn read(expected: &Expected, bytes: Vec<u8>, is_unchanged: bool, progress: &dyn Progress) -> FileReading {
    let damaged = |cause: &str| {
        FileReading::failed(Location::file(&expected.record.path).fault(Rule::FileDamaged, cause))
    };
    match catch_unwind(AssertUnwindSafe(|| read_file(expected, bytes, is_unchanged, progress))) {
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
    progress: &dyn Progress,
) -> Result<FileReading, String> {
    let (file, settings) = (Location::file(&expected.record.path), &expected.record.settings);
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

    let pdf = Pdf::new(bytes).map_err(|_| "it cannot be read as a PDF")?;
    if objects.declared_page_count() != Some(pdf.pages().len()) {
        return Err("its list of pages is broken, or has one page twice".into());
    }
    reading.page_count = Some(pdf.pages().len());
    let (cache, renderer, mut digests) = (InterpreterCache::new(), RenderCache::new(), Digests::default());
    for (index, page) in pdf.pages().iter().enumerate().take(expected.record.pages.len()) {
        let unit = Mm::pt(objects.user_unit(index));
        let (width, height) = page.render_dimensions();
        let size = Size::new(unit * width.into(), unit * height.into());
        let (to_page, to_paper) =
            (Transform::scale(unit.0) * page.initial_transform(true).to_kurbo(), expected.to_paper(index));
        let boxes = shop::Boxes::of(&objects, index, to_page);
        let text = match &settings.vendor {
            // A die cuts a box, and not along its trim.
            Some(_) if !expected.is_trimmed() || expected.record.part == Part::Box => None,
            Some(vendor) => boxes.trim.map(|trim| TextLimit::SafeArea { trim, safe: vendor.safe }),
            None => Some(TextLimit::Printable(
                expected.printable(index).transformed(to_paper).grown(Mm(-TOLERANCE)),
            )),
        };

        let mut recorder =
            Recorder::new(text.map_or(EVERYWHERE, TextLimit::area), marks_on(expected, index), &mut digests);
        let (transform, plane) =
            (TO_INTERPRETER * to_paper * to_page, TO_INTERPRETER.transform_rect_bbox(EVERYWHERE));
        interpret_page(
            page,
            &mut Context::new(transform, plane, &cache, page.xref(), InterpreterSettings::default()),
            &mut recorder,
        );
        let open = OpenPage {
            location: file.page(index),
            page,
            renderer: &renderer,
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
        if expected.record.part == Part::Box && settings.vendor.is_some() && settings.has_die_lines {
            reading
                .faults
                .extend(objects.die_fault(index).map(|message| open.location.fault(Rule::DieLine, message)));
        }
        open.judge(expected, index, boxes, limits, is_unchanged, &mut reading);
        progress.advance();
    }
    let rewriter = expected.roster.and_then(|roster| rewriter(&objects, &digests, &reading, roster));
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

/// How many marks a page should have.
fn marks_on(expected: &Expected, index: usize) -> usize {
    let faces = expected.places[index].iter().filter_map(|place| expected.roster?.faces.get(&place.face));
    let fingerprints = faces.map(|face| &face.fingerprint).chain([&expected.record.pages[index].fingerprint]);
    fingerprints.flatten().fold(0, |sum, fingerprint| sum.saturating_add(fingerprint.marks))
}

/// The program that has drawn the pages anew in its own way, if one has and they no longer pass.
/// Such a program names itself, and leaves none of the fonts as they were.
fn rewriter(objects: &Objects, digests: &Digests, reading: &FileReading, roster: &Roster) -> Option<String> {
    let (fonts, mut differences) =
        (digests.fonts(), reading.pages.iter().map(|page| page.difference.is_some()));
    let is_redrawn = match fonts.is_empty() {
        true => differences.all(|differs| differs),
        false => !roster.fonts.iter().any(|font| fonts.contains(font)),
    };
    objects.producer().filter(|producer| is_redrawn && producer != "trikit")
}

impl OpenPage<'_> {
    fn judge(
        &self,
        expected: &Expected,
        index: usize,
        boxes: shop::Boxes,
        limits: Limits,
        is_unchanged: bool,
        reading: &mut FileReading,
    ) {
        let (location, drawing, record) = (self.location, &self.drawn.drawing, expected.record);
        let (places, fingerprint) = (&expected.places[index], record.pages[index].fingerprint.as_ref());
        let page =
            expected.roster.map(|roster| Search { location, drawing, places, roster, fingerprint }.read());
        // The build has warned of what a user's art does on a page that is as it was meant.
        let is_users = page.as_ref().is_some_and(|page| page.difference.is_none())
            && expected.roster.is_some_and(|it| it.has_own_art);
        reading.pages.extend(page);

        let mut flaws = self.flaws(limits);
        let (size, wanted) = (self.size, expected.page_size(index));
        if (size.width - wanted.width).abs().max((size.height - wanted.height).abs()) > Mm(TOLERANCE) {
            reading.faults.push(
                location.fault(Rule::PageSize, format!("the page is {size} mm, and should be {wanted} mm")),
            );
        } else if let Some(vendor) = &record.settings.vendor {
            let (piece, trim) = (
                places.first().map(|place| place.bounds).filter(|_| expected.is_trimmed()),
                boxes.trim.filter(|_| expected.is_trimmed()),
            );
            reading.faults.extend(self.shop_faults(vendor, boxes, piece, !expected.is_trimmed()));
            trim.into_iter().for_each(|trim| products::judge(record, location, trim.size(), reading));
            flaws.extend(self.picture_flaws(vendor));
            flaws.extend(
                // A die cuts along its own lines, and leaves glue flaps bare up to the trim.
                trim.filter(|_| !is_users && !record.settings.has_die_lines)
                    .and_then(|trim| self.bleed_fault(trim, vendor.bleed)),
            );
            if record.settings.press_sheet.is_some() && record.part.holds(Piece::Cards) {
                let cards: Vec<Rect> = places.iter().map(|place| place.bounds).collect();
                reading.faults.extend(self.guillotine_faults(&cards, vendor.bleed, is_users));
            }
        } else {
            reading.faults.extend(self.margin_fault(expected.printable(index), is_users));
        }
        match expected.roster {
            // An earlier trikit did not record whose art it printed.
            None if is_unchanged => {
                reading.warnings.extend(
                    flaws.into_iter().map(|flaw| Diagnostic::new(flaw.message).in_file(&record.path)),
                );
            }
            _ if is_users => {}
            _ => reading.faults.extend(flaws),
        }
    }

    fn flaws(&self, limits: Limits) -> Vec<Fault> {
        let rule = |kind| match kind {
            FlawKind::Hairline => Rule::Hairline,
            FlawKind::TextNearEdge => Rule::SafeArea,
            FlawKind::HeavyInk => Rule::TotalInk,
            FlawKind::ColouredDetail => Rule::PlainBlack,
        };
        self.drawn
            .drawing
            .flaws(limits)
            .into_iter()
            .map(|flaw| self.location.fault(rule(flaw.kind), flaw.message))
            .collect()
    }

    /// Renders part of the page, with pixels no larger than `pixel` unless there would be too many.
    fn render(&self, area: Rect, pixel: Mm) -> Pixels {
        let [width, height] =
            [area.width, area.height].map(|side| (side / pixel).ceil().clamp(1.0, 4000.0) as u16);
        let transform =
            Transform::scale_non_uniform(f64::from(width) / area.width.0, f64::from(height) / area.height.0)
                * area.top_left().translation().inverse()
                * self.to_page;
        let mut context = RenderContext::new(width, height);
        let settings = RenderSettings { hinting: false, glyph_caching: false, ..RenderSettings::default() };
        hayro::render_into(
            self.page,
            self.renderer,
            &InterpreterSettings::default(),
            &settings,
            &mut context,
            transform,
        );
        context.flush();
        let mut pixmap = Pixmap::new(width, height);
        let on_white =
            RasterizerSettings { target_init: TargetInit::Clear(css::WHITE), ..Default::default() };
        context.render_with(&mut pixmap, &mut Resources::default(), on_white);
        let samples = pixmap.data_as_u8_slice().to_vec();
        Pixels { area, width: width.into(), height: height.into(), channels: 4, samples }
    }
}
