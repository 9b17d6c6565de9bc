//! What a print shop needs of a page.

use super::OpenPage;
use super::objects::Objects;
use crate::geometry::{Mm, Rect, Transform};
use crate::press::check::report::{Fault, Rule};
use crate::press::fingerprint::{Area, LEAST_DPI, MarkKind, Paint, TOLERANCE};
use crate::press::plan::Vendor;

#[derive(Debug, Clone, Copy)]
pub struct Boxes {
    pub trim: Option<Rect>,
    bleed: Option<Rect>,
}

impl Boxes {
    pub fn of(objects: &Objects, index: usize, to_page: Transform) -> Self {
        let area = |key| Some(Rect::from(objects.area(objects.page(index)?, key)?).transformed(to_page));
        Self { trim: area("TrimBox"), bleed: area("BleedBox") }
    }
}

impl OpenPage<'_, '_> {
    /// `piece` is where the page's card, field or booklet page is meant to lie.
    pub fn shop_faults(
        &self,
        vendor: &Vendor,
        boxes: Boxes,
        piece: Option<Rect>,
        is_untrimmed: bool,
    ) -> Vec<Fault> {
        let mut faults = if vendor.press.is_some() { self.press_faults() } else { Vec::new() };
        // Only PDF/X asks boxes of a page that is not trimmed.
        if !is_untrimmed || vendor.press.is_some() {
            let wrong =
                self.vet_boxes(boxes, piece, if is_untrimmed { Mm::ZERO } else { vendor.bleed }).err();
            faults.extend(wrong.map(|message| self.location.fault(Rule::Boxes, message)));
        }
        faults
    }

    pub fn picture_flaws(&self, vendor: &Vendor) -> Vec<Fault> {
        let pictures = || self.drawn.pictures.iter();
        let coarse =
            pictures().map(|(_, dpi)| *dpi).reduce(f64::min).filter(|dpi| dpi.round() < LEAST_DPI).map(
                |dpi| {
                    let message =
                        format!("a picture has {dpi:.0} dpi at its printed size, and needs {LEAST_DPI}");
                    self.location.fault(Rule::ImageResolution, message)
                },
            );
        let inks = pictures()
            .filter_map(|(facts, _)| facts.ink)
            .max()
            .zip(vendor.press.as_ref().map(|press| press.ink_limit));
        let heavy = inks.filter(|(most, limit)| most > limit).map(|(most, limit)| {
            self.location.fault(
                Rule::TotalInk,
                format!("a picture's inks add up to {most}%, and the limit is {limit}%"),
            )
        });
        coarse.into_iter().chain(heavy).collect()
    }

    fn vet_boxes(&self, boxes: Boxes, piece: Option<Rect>, bleed: Mm) -> Result<(), String> {
        let holds = |outer: Rect, inner: Rect| outer.grown(Mm(TOLERANCE / 2.0)).contains(inner);
        let trim = boxes.trim.ok_or("the page has no TrimBox")?;
        let bleed_box = boxes.bleed.ok_or("the page has no BleedBox")?;
        if !holds(self.size.rect(), bleed_box) || !holds(bleed_box, trim) {
            Err("the TrimBox does not lie within the BleedBox, or that within the MediaBox".into())
        } else if !holds(bleed_box, trim.grown(bleed)) {
            Err(format!("the BleedBox is not {bleed} mm larger than the TrimBox on every side"))
        } else if let Some(piece) = piece.filter(|piece| !holds(*piece, trim) || !holds(trim, *piece)) {
            Err(format!(
                "the TrimBox, of {} mm, is not the edge of the {} mm piece",
                trim.size(),
                piece.size()
            ))
        } else {
            Ok(())
        }
    }

    pub fn bleed_fault(&self, trim: Rect, bleed: Mm) -> Option<Fault> {
        let inner = Area::from(trim.grown(Mm(-1.0)));
        self.drawn.drawing.shown().find(|(_, shown)| !inner.contains_rect(*shown))?;
        let pixel = Mm((bleed.0 / 4.0).clamp(0.2, 0.5));
        self.render(trim.grown(bleed), pixel).bleed_fault(self.location, trim, bleed)
    }

    fn press_faults(&self) -> Vec<Fault> {
        let mut painted = self
            .drawn
            .drawing
            .marks
            .iter()
            .filter(|mark| !matches!(mark.kind, MarkKind::Picture | MarkKind::Unseen));
        let broken = [
            (
                painted.any(|mark| !matches!(mark.paint, Paint::Cmyk(_))),
                Rule::PdfxColor,
                "a colour is neither CMYK nor grey",
            ),
            (
                self.drawn.pictures.iter().any(|(facts, _)| facts.ink.is_none()),
                Rule::PdfxColor,
                "a picture is neither CMYK nor grey",
            ),
            (self.drawn.has_transparency, Rule::PdfxTransparency, "something is drawn with transparency"),
        ];
        broken
            .into_iter()
            .filter(|(is_broken, ..)| *is_broken)
            .map(|(_, rule, message)| self.location.fault(rule, message))
            .collect()
    }
}
