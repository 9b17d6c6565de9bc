//! Judges what one page draws.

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
    /// From the file's units to millimetres from the top left.
    pub to_page: Transform,
    /// From the page to the paper, where the marks are recorded.
    pub to_paper: Transform,
    pub drawn: Drawn,
}

impl OpenPage<'_, '_> {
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
        // The build has warned of what a user's art does on a page that is as it was meant.
        let is_users = page.as_ref().is_some_and(|page| page.difference.is_none())
            && expected.roster.is_some_and(|it| it.has_own_art);
        reading.pages.extend(page);

        let mut flaws = self.flaws(limits);
        let size = self.size;
        let wanted = expected.page_size(index);
        if (size.width - wanted.width).abs().max((size.height - wanted.height).abs()) > Mm(TOLERANCE) {
            reading.faults.push(
                location.fault(Rule::PageSize, format!("the page is {size} mm, and should be {wanted} mm")),
            );
        } else if let Some(vendor) = &record.settings.vendor {
            let piece = places.first().map(|place| place.bounds).filter(|_| expected.is_trimmed());
            let trim = boxes.trim.filter(|_| expected.is_trimmed());
            reading.faults.extend(self.shop_faults(vendor, boxes, piece, !expected.is_trimmed()));
            for trim in trim.into_iter() {
                products::judge(record, location, trim.size(), reading);
            }
            flaws.extend(self.picture_flaws(vendor));
            flaws.extend(
                // A die cuts along its own lines, and leaves glue flaps bare up to the trim.
                trim.filter(|_| !is_users && !record.settings.has_die_lines)
                    .and_then(|trim| self.bleed_fault(trim, vendor.bleed)),
            );
            if record.settings.press_sheet.is_some() && record.piece.kind == Kind::Cut {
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
