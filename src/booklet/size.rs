//! The booklet's page. Large print is set on a small page, which is then enlarged.

use serde::{Deserialize, Serialize};

use crate::design::LARGE_PRINT;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Size, Units};

/// The least room that the built-in text and figures can be set in.
pub const SMALLEST_TEXT_AREA: Size = Size::mm(84.0, 115.0);
/// On a narrower page the type is smaller, down to this share of its size.
const FULL_SIZE_PAGE: Mm = Mm(139.0);
const SMALLEST_TYPE: f64 = 0.82;
/// Large print has no smaller type than this before it is enlarged, and no larger page.
pub const LEAST_BEFORE_ZOOM: Mm = Mm::pt(7.0);
const LARGEST_BEFORE_ZOOM: Size = Size::mm(112.0, 150.0);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BookletSize {
    pub page: Size,
    /// No ink may lie this near the top, bottom or outer edge. Zero where there is bleed.
    pub unprintable: Mm,
    /// How far the artwork runs past the page.
    pub bleed: Mm,
    /// A shop allows no text this near the cut. Zero at home.
    #[serde(default)]
    pub safe: Mm,
    #[serde(default)]
    pub large_print: bool,
}

impl BookletSize {
    /// At home, large print takes a whole side for each page.
    pub fn is_folded(self) -> bool {
        !self.large_print || self.unprintable == Mm::ZERO
    }

    /// The page that the text is set on, and how many times that is enlarged.
    pub(super) fn before_zoom(self) -> (Self, f64) {
        if !self.large_print {
            return (self, 1.0);
        }
        let zoom = LARGEST_BEFORE_ZOOM.scale_to_fit(self.page).max(LARGE_PRINT / LEAST_BEFORE_ZOOM);
        let [unprintable, bleed, safe] =
            [self.unprintable, self.bleed, self.safe].map(|length| length / zoom);
        (Self { page: self.page.scaled(1.0 / zoom), unprintable, bleed, safe, ..self }, zoom)
    }

    /// Of all type, before any zoom.
    pub(super) fn scale(self) -> f64 {
        (self.before_zoom().0.page.width / FULL_SIZE_PAGE).clamp(SMALLEST_TYPE, 1.0)
    }

    /// Before any zoom; the same on left-hand and right-hand pages. Refuses a page that leaves too little of it.
    pub fn text_area(self, units: Units) -> Result<Rect> {
        let (Self { page, unprintable, safe, .. }, _) = self.before_zoom();
        let margin = |usual: Mm, clear: Mm| (usual * self.scale()).max(unprintable.max(safe) + clear);
        let side = margin(page.width * 0.085, Mm(1.0));
        let [top, bottom] = if self.large_print { [Mm(15.0), Mm(7.0)] } else { [Mm(17.5), Mm(12.0)] };
        let top = margin(top, Mm(8.5));
        let bottom = margin(bottom, Mm(1.0));
        let text_area = page.rect().inset(Insets { top, right: side, bottom, left: side });
        if SMALLEST_TEXT_AREA.scale_to_fit(text_area.size()) < 1.0 {
            let page = units.of(self.page);
            let margin = units.of(self.unprintable);
            let (part, kind) =
                if self.large_print { ("a sheet", "large-print") } else { ("half a sheet", "booklet") };
            let message = format!("{part}, {page} with margins of {margin}, is too small for a {kind} page");
            let hint = "use larger paper or smaller margins, or leave the booklet out";
            return Err(Diagnostic::new(message).hint(hint));
        }
        Ok(text_area)
    }
}
