//! Checks what a print shop needs of a page: its boxes, its bleed, its colours and its pictures.

use super::OpenPage;
use super::objects::Objects;
use crate::geometry::{Mm, Rect, Transform};
use crate::press::check::report::{Fault, Rule};
use crate::press::fingerprint::{Area, LEAST_DPI, MarkKind, Paint, TOLERANCE};
use crate::press::plan::Vendor;

/// The TrimBox and the BleedBox of a page, in millimetres from its top left.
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
    /// `piece` is where the page's card, board or booklet page is meant to lie.
    pub fn shop_faults(
        &self,
        vendor: &Vendor,
        boxes: Boxes,
        piece: Option<Rect>,
        is_trimmed: bool,
    ) -> Vec<Fault> {
        let mut faults = if vendor.press.is_some() { self.press_faults() } else { Vec::new() };
        // A page that is not trimmed needs boxes only in PDF/X.
        if is_trimmed || vendor.press.is_some() {
            let bleed = if is_trimmed { vendor.bleed } else { Mm::ZERO };
            if let Err(message) = self.vet_boxes(boxes, piece, bleed) {
                faults.push(self.location.fault(Rule::Boxes, message));
            }
        }
        faults
    }

    pub fn picture_flaws(&self, vendor: &Vendor) -> Vec<Fault> {
        let pictures = &self.drawn.pictures;
        let mut flaws = Vec::new();
        if let Some(dpi) = pictures.iter().map(|(_, dpi)| *dpi).reduce(f64::min)
            && dpi.round() < LEAST_DPI
        {
            let message = format!("a picture has {dpi:.0} dpi at its printed size, and needs {LEAST_DPI}");
            flaws.push(self.location.fault(Rule::ImageResolution, message));
        }
        if let Some(most) = pictures.iter().filter_map(|(facts, _)| facts.ink).max()
            && let Some(press) = &vendor.press
            && most > press.ink_limit
        {
            let message =
                format!("a picture's inks add up to {most}%, and the limit is {}%", press.ink_limit);
            flaws.push(self.location.fault(Rule::TotalInk, message));
        }
        flaws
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
        // Rendering is slow, and needless if nothing comes near the cut.
        if self.drawn.drawing.shown().all(|(_, shown)| inner.contains_rect(shown)) {
            return None;
        }
        let pixel = Mm((bleed.0 / 4.0).clamp(0.2, 0.5));
        self.render(trim.grown(bleed), pixel).bleed_fault(self.location, trim, bleed)
    }

    /// Checks the rules of PDF/X for what a page draws.
    fn press_faults(&self) -> Vec<Fault> {
        let marks = self.drawn.drawing.marks.iter();
        let mut painted = marks.filter(|mark| !matches!(mark.kind, MarkKind::Picture | MarkKind::Unseen));
        let mut faults = Vec::new();
        if painted.any(|mark| !matches!(mark.paint, Paint::Cmyk(_))) {
            faults.push(self.location.fault(Rule::PdfxColor, "a colour is neither CMYK nor grey"));
        }
        if self.drawn.pictures.iter().any(|(facts, _)| facts.ink.is_none()) {
            faults.push(self.location.fault(Rule::PdfxColor, "a picture is neither CMYK nor grey"));
        }
        if self.drawn.has_transparency {
            faults.push(self.location.fault(Rule::PdfxTransparency, "something is drawn with transparency"));
        }
        faults
    }
}
