//! Applies the rules for a single page of a PDF, and renders parts of it for the rules that need pixels.

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::{
    Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit, color::palette::css,
};
use hayro::{RenderCache, RenderSettings};

use super::device::Drawn;
use super::shop;
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::piece::Kind;
use crate::press::check::expected::Expected;
use crate::press::check::pixels::Pixels;
use crate::press::check::report::{Fault, Location, Rule};
use crate::press::check::search::Search;
use crate::press::check::{FileReading, products};
use crate::press::fingerprint::{FlawKind, Limits, TOLERANCE};

/// One page, while its file is open.
pub struct OpenPage<'a, 'b> {
    pub location: Location<'b>,
    pub page: &'a Page<'a>,
    pub renderer: &'b RenderCache<'a>,
    pub size: Size,
    /// Maps the file's units to millimetres from the top left.
    pub to_page: Transform,
    /// Maps the page to the paper. The marks in `drawn` are in the paper's coordinates.
    pub to_paper: Transform,
    pub drawn: Drawn,
}

impl OpenPage<'_, '_> {
    /// Adds what it finds to `reading`. `is_unchanged` says whether the file still has its checksum.
    pub fn judge(
        &self,
        expected: &Expected,
        index: usize,
        boxes: shop::Boxes,
        limits: Limits,
        is_unchanged: bool,
        reading: &mut FileReading,
    ) {
        let location = self.location;
        let drawing = &self.drawn.drawing;
        let record = expected.record;
        let places = &expected.places[index];
        let fingerprint = record.pages[index].fingerprint.as_ref();
        let page =
            expected.roster.map(|roster| Search { location, drawing, places, roster, fingerprint }.read());
        // On an unchanged page, flaws in the user's art are not faults, since the build has warned of them.
        let is_own_art = page.as_ref().is_some_and(|page| page.difference.is_none())
            && expected.roster.is_some_and(|it| it.has_own_art);
        reading.pages.extend(page);

        let mut flaws = self.flaws(limits);
        if let Some(fault) = self.size_fault(expected.page_size(index)) {
            reading.faults.push(fault);
        } else if let Some(vendor) = &record.settings.vendor {
            let is_trimmed = expected.is_trimmed();
            let piece = places.first().map(|place| place.bounds).filter(|_| is_trimmed);
            reading.faults.extend(self.shop_faults(vendor, boxes, piece, is_trimmed));
            flaws.extend(self.picture_flaws(vendor));
            if is_trimmed && let Some(trim) = boxes.trim {
                products::judge(record, location, trim.size(), reading);
                // A die cuts along its own lines, and leaves glue flaps bare up to the trim.
                if !is_own_art && !record.settings.has_die_lines {
                    flaws.extend(self.bleed_fault(trim, vendor.bleed));
                }
            }
            if record.settings.press_sheet.is_some()
                && record.piece.kind == Kind::Cut
                && expected.die_on(index).is_none()
            {
                let cards: Vec<Rect> = places.iter().map(|place| place.bounds).collect();
                reading.faults.extend(self.guillotine_faults(&cards, vendor.bleed, is_own_art));
            }
        } else {
            reading.faults.extend(self.margin_fault(expected.printable(index), is_own_art));
        }
        if expected.roster.is_none() && is_unchanged {
            // An earlier trikit did not record whose art it printed, so the flaws may be the user's.
            let warning = |flaw: Fault| Diagnostic::new(flaw.message).in_file(&record.path);
            reading.warnings.extend(flaws.into_iter().map(warning));
        } else if !is_own_art {
            reading.faults.extend(flaws);
        }
    }

    fn size_fault(&self, wanted: Size) -> Option<Fault> {
        let size = self.size;
        let message = || format!("the page is {size} mm, and should be {wanted} mm");
        (size.distance(wanted) > Mm(TOLERANCE)).then(|| self.location.fault(Rule::PageSize, message()))
    }

    fn flaws(&self, limits: Limits) -> Vec<Fault> {
        let rule = |kind| match kind {
            FlawKind::Hairline => Rule::Hairline,
            FlawKind::TextNearEdge => Rule::SafeArea,
            FlawKind::HeavyInk => Rule::TotalInk,
            FlawKind::ColouredDetail => Rule::PlainBlack,
        };
        let flaws = self.drawn.drawing.flaws(limits);
        flaws.into_iter().map(|flaw| self.location.fault(rule(flaw.kind), flaw.message)).collect()
    }

    /// Renders part of the page, with pixels no larger than `pixel` unless there would be too many.
    pub fn render(&self, area: Rect, pixel: Mm) -> Pixels {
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
