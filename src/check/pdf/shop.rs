//! What a print shop needs of a page.

use kurbo::Rect as Area;

use super::OpenPage;
use super::objects::Objects;
use crate::check::intent;
use crate::check::likeness::TOLERANCE;
use crate::check::marks::{Look, Mark, Paint, overlap};
use crate::check::report::{Fault, Rule};
use crate::files::{Entry, PageEntry};
use crate::frame::Cmyk;
use crate::geometry::{Mm, Rect, Transform};
use crate::plan::{Press, Vendor};

const LEAST_DPI: f64 = 200.0;
/// Finer things than these blur when several plates must meet on them.
const SMALL_TEXT: Mm = Mm::pt(11.95);
const THIN_LINE: Mm = Mm::pt(0.495);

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

impl OpenPage<'_> {
    pub fn shop_faults(&self, entry: &Entry, meant: &PageEntry, vendor: &Vendor, boxes: Boxes) -> Vec<Fault> {
        let mut faults = vendor.press.as_ref().map(|press| self.press_faults(press)).unwrap_or_default();
        let coarsest = self.drawn.images.iter().map(|image| image.dpi).reduce(f64::min);
        faults.extend(coarsest.filter(|dpi| dpi.round() < LEAST_DPI).map(|dpi| {
            let message = format!("a picture has {dpi:.0} dpi at its printed size, and needs {LEAST_DPI}");
            self.spot.fault(Rule::ImageResolution, message)
        }));
        // The ticket is read, not cut: only PDF/X asks boxes of it.
        let is_ticket = intent::is_job_ticket(entry);
        let bleed = if is_ticket { Mm::ZERO } else { vendor.bleed };
        match self.trim(boxes, meant, bleed) {
            Err(_) if is_ticket && vendor.press.is_none() => {}
            Err(message) => faults.push(self.spot.fault(Rule::Boxes, message)),
            Ok(_) if is_ticket => {}
            Ok(trim) => {
                faults.extend(self.bleed_fault(trim, bleed));
                faults.extend(self.safe_area_fault(trim, bleed, vendor.safe));
            }
        }
        faults
    }

    fn trim(&self, boxes: Boxes, meant: &PageEntry, bleed: Mm) -> Result<Rect, String> {
        let holds = |outer: Rect, inner: Rect| outer.grown(Mm(TOLERANCE / 2.0)).contains(inner);
        let trim = boxes.trim.ok_or("the page has no TrimBox")?;
        let bleed_box = boxes.bleed.ok_or("the page has no BleedBox")?;
        let piece = meant.items.iter().find(|item| intent::is_redrawn(&item.content)).map(|item| item.bounds);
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
            Ok(trim)
        }
    }

    fn bleed_fault(&self, trim: Rect, bleed: Mm) -> Option<Fault> {
        let inner = Area::from(trim.grown(Mm(-1.0)));
        self.drawn.marks.iter().filter_map(Mark::shown).find(|shown| !inner.contains_rect(*shown))?;
        let pixel = Mm((bleed.0 / 4.0).clamp(0.2, 0.5));
        self.render(trim.grown(bleed), pixel).bleed_fault(self.spot, trim, bleed)
    }

    fn safe_area_fault(&self, trim: Rect, bleed: Mm, safe: Mm) -> Option<Fault> {
        let [printed, allowed] = [bleed, Mm(TOLERANCE) - safe].map(|by| Area::from(trim.grown(by)));
        let mut texts = self.drawn.marks.iter().filter(|mark| mark.is_text()).filter_map(Mark::shown);
        let stray = texts.find(|text| {
            text.area() > 0.0 && overlap(*text, printed).is_some() && !allowed.contains_rect(*text)
        })?;
        let message =
            format!("text at {}, {} mm lies within {safe} mm of the cut", Mm(stray.x0), Mm(stray.y0));
        Some(self.spot.fault(Rule::SafeArea, message))
    }

    fn press_faults(&self, press: &Press) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut fault = |rule, message: String| faults.push(self.spot.fault(rule, message));
        let painted = || self.drawn.marks.iter().filter(|mark| mark.look != Look::Image);
        let inks = |mark: &Mark| if let Paint::Cmyk(inks) = mark.paint { Some(inks) } else { None };

        if painted().any(|mark| inks(mark).is_none()) {
            fault(Rule::PdfxColor, "a colour is neither CMYK nor grey".into());
        }
        if self.drawn.images.iter().any(|image| image.ink.is_none()) {
            fault(Rule::PdfxColor, "a picture is neither CMYK nor grey".into());
        }
        if self.drawn.has_transparency {
            fault(Rule::PdfxTransparency, "something is drawn with transparency".into());
        }
        let totals = painted().filter_map(inks).map(|inks| Cmyk(inks).total());
        let most = totals.chain(self.drawn.images.iter().filter_map(|image| image.ink)).max();
        if let Some(most) = most.filter(|most| *most > press.ink_limit) {
            fault(
                Rule::TotalInk,
                format!("the inks add up to {most}%, and the limit is {}%", press.ink_limit),
            );
        }
        let is_fine = |mark: &&Mark| match mark.look {
            Look::Stroke { .. } => mark.weight < THIN_LINE,
            _ => mark.is_text() && mark.weight < SMALL_TEXT,
        };
        let is_coloured = |mark: &&Mark| inks(mark).is_some_and(|inks| inks[..3] != [0; 3]);
        if let Some(mark) = self.shown_marks().filter(is_fine).find(is_coloured) {
            let (what, size) = (if mark.is_text() { "text" } else { "a line" }, mark.weight.to_pt());
            let (x, y) = (Mm(mark.bounds.x0), Mm(mark.bounds.y0));
            fault(
                Rule::PlainBlack,
                format!("{what} of {size:.2} pt at {x}, {y} mm is not in black ink alone"),
            );
        }
        faults
    }
}
