//! Reads a PDF back, and applies the rules that need nothing but the file itself.

mod device;
mod home;
mod objects;
mod pdfx;
mod shop;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro::hayro_interpret::{Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::{
    Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit, color::palette::css,
};
use hayro::{RenderCache, RenderSettings};

use self::device::{Drawn, Recorder, TooMuch};
use self::objects::Objects;
use super::likeness::TOLERANCE;
use super::marks::{EVERYWHERE, Look, Mark, Segments};
use super::pixels::Pixels;
use super::report::{Fault, Rule, Spot};
use super::{Content, ReadBack, intent};
use crate::files::Entry;
use crate::geometry::{Mm, Rect, Size, Transform};

/// One page, while its file is open.
struct OpenPage<'a> {
    spot: Spot<'a>,
    page: &'a Page<'a>,
    renderer: &'a RenderCache<'a>,
    size: Size,
    /// From the file's units to millimetres from the top left.
    to_page: Transform,
    /// From where the marks are recorded to where they lie on the page.
    correction: Transform,
    drawn: Drawn,
}

pub fn read(entry: &Entry, bytes: Vec<u8>) -> ReadBack {
    let damaged = |cause: &str| ReadBack::failed(Spot::file(&entry.path).fault(Rule::FileDamaged, cause));
    match catch_unwind(AssertUnwindSafe(|| read_pages(entry, bytes))) {
        Ok(Ok(read)) => read,
        Ok(Err(cause)) => damaged(&cause),
        Err(panic) if panic.is::<TooMuch>() => damaged("a page draws without end"),
        Err(_) => damaged("it cannot be read as a PDF"),
    }
}

fn read_pages(entry: &Entry, bytes: Vec<u8>) -> Result<ReadBack, String> {
    let (file, settings) = (Spot::file(&entry.path), &entry.settings);
    let press = settings.vendor.as_ref().and_then(|vendor| vendor.press.as_ref());
    let objects = Objects::read(&bytes)?;
    if objects.is_encrypted() {
        let rule = if press.is_some() { Rule::PdfxEncryption } else { Rule::FileDamaged };
        return Ok(ReadBack::failed(file.fault(rule, "it is encrypted")));
    }
    let mut read = ReadBack { faults: objects.font_faults(file), ..ReadBack::default() };
    match press {
        Some(press) => read.faults.extend(objects.pdfx_faults(file, press)),
        None if settings.vendor.is_none() => home::preferences(entry, &objects, &mut read),
        None => {}
    }

    let pdf = Pdf::new(bytes).map_err(|_| "it cannot be read as a PDF")?;
    if objects.declared_page_count() != Some(pdf.pages().len()) {
        return Err("its list of pages is broken, or has one page twice".into());
    }
    let (cache, renderer, mut inks) = (InterpreterCache::new(), RenderCache::new(), HashMap::new());
    read.page_count = Some(pdf.pages().len());
    for (index, (page, meant)) in pdf.pages().iter().zip(&entry.pages).enumerate() {
        let (width, height) = page.render_dimensions();
        let size = Size::new(Mm::pt(width.into()), Mm::pt(height.into()));
        let to_page = Transform::scale(Mm::pt(1.0).0) * page.initial_transform(true).to_kurbo();
        let correction = intent::correction(settings, meant);
        let boxes = shop::Boxes::of(&objects, index, to_page);
        let text_area = match &settings.vendor {
            Some(vendor) => boxes.trim.unwrap_or(size.rect()).grown(-vendor.safe),
            None => home::printable(entry, index),
        };

        let spell = meant.items.iter().any(|item| intent::is_redrawn(&item.content));
        let mut recorder = Recorder::new(spell, text_area.into(), press.map(|_| &mut inks));
        let to_ideal = correction.inverse() * to_page;
        let mut context =
            Context::new(to_ideal, EVERYWHERE, &cache, page.xref(), InterpreterSettings::default());
        interpret_page(page, &mut context, &mut recorder);

        let (spot, drawn) = (file.page(index), recorder.drawn);
        let open = OpenPage { spot, page, renderer: &renderer, size, to_page, correction, drawn };
        let wanted = intent::page_size(entry, index);
        if (size.width - wanted.width).abs().max((size.height - wanted.height).abs()) > Mm(TOLERANCE) {
            read.faults.push(
                spot.fault(Rule::PageSize, format!("the page is {size} mm, and should be {wanted} mm")),
            );
        } else if let Some(vendor) = &settings.vendor {
            read.faults.extend(open.shop_faults(entry, meant, vendor, boxes));
        } else {
            read.faults.extend(open.margin_fault(text_area));
        }
        read.faults.extend(open.hairline_fault());
        read.pages.push(Content::Marks(open.drawn.marks));
    }
    Ok(read)
}

impl OpenPage<'_> {
    fn shown_marks(&self) -> impl Iterator<Item = &Mark> {
        self.drawn.marks.iter().filter(|mark| mark.shown().is_some())
    }

    fn hairline_fault(&self) -> Option<Fault> {
        let widths = self.shown_marks().filter_map(|mark| match mark.look {
            Look::Stroke { .. } => Some(mark.weight),
            Look::Fill { segments: Segments::QUADRANGLE } => {
                Some(Rect::from(mark.bounds).size()).filter(|size| size.longer() > Mm(2.0)).map(Size::shorter)
            }
            _ => None,
        });
        let thinnest = widths.reduce(Mm::min).filter(|width| *width < Mm::HAIRLINE * 0.995)?;
        let message = format!("a line is {:.2} pt wide, and lines under 0.25 pt vanish", thinnest.to_pt());
        Some(self.spot.fault(Rule::Hairline, message))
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
