//! Works out the margins and the type size of the booklet's pages.
//!
//! Large print is set on a small page, which is then enlarged. That enlargement is called the zoom.

use serde::{Deserialize, Serialize};

use crate::design::LARGE_PRINT;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Rect, Size, Units};

/// The least room that the built-in text and figures can be set in.
pub const SMALLEST_TEXT_AREA: Size = Size::mm(84.0, 115.0);
/// On a page narrower than this, all type is scaled down in proportion.
const FULL_SIZE_WIDTH: Mm = Mm(139.0);
const LEAST_TYPE_SCALE: f64 = 0.82;
/// The zoom is chosen so that type of this size comes out as large print.
pub const SMALLEST_TYPE_BEFORE_ZOOM: Mm = Mm::pt(7.0);
const LARGEST_PAGE_BEFORE_ZOOM: Size = Size::mm(112.0, 150.0);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BookletSize {
    pub page: Size,
    /// The printer leaves this much blank at the top, the bottom and the outer edge. It is zero for a shop.
    pub unprintable: Mm,
    /// How far the artwork runs past the page.
    pub bleed: Mm,
    /// A shop allows no text this near the cut. It is zero at home.
    #[serde(default)]
    pub safe: Mm,
    #[serde(default)]
    pub large_print: bool,
}

impl BookletSize {
    pub fn is_at_home(self) -> bool {
        self.unprintable > Mm::ZERO
    }

    /// Returns the part of the page that the artwork of a cover fills, without its bleed.
    pub fn cover_trim(self) -> Rect {
        self.page.rect().grown(if self.is_at_home() { -self.unprintable - Mm(0.2) } else { Mm::ZERO })
    }

    /// Whether sheets are folded into pages. Large print at home takes a whole side of a sheet for each page.
    pub fn is_folded(self) -> bool {
        !self.large_print || !self.is_at_home()
    }

    /// Returns how many times a page is enlarged after it has been set.
    pub(super) fn zoom(self) -> f64 {
        if !self.large_print {
            return 1.0;
        }
        LARGEST_PAGE_BEFORE_ZOOM.scale_to_fit(self.page).max(LARGE_PRINT / SMALLEST_TYPE_BEFORE_ZOOM)
    }

    /// Returns the size at which the text is set.
    pub(super) fn before_zoom(self) -> Self {
        let zoom = self.zoom();
        Self {
            page: self.page.scaled(1.0 / zoom),
            unprintable: self.unprintable / zoom,
            bleed: self.bleed / zoom,
            safe: self.safe / zoom,
            ..self
        }
    }

    /// Returns the factor by which all type is scaled before any zoom.
    pub(super) fn type_scale(self) -> f64 {
        (self.before_zoom().page.width / FULL_SIZE_WIDTH).clamp(LEAST_TYPE_SCALE, 1.0)
    }

    /// Returns the size that no text is scaled below, before any zoom.
    pub(super) fn smallest_type(self) -> Mm {
        if self.large_print { SMALLEST_TYPE_BEFORE_ZOOM } else { Mm::ZERO }
    }

    /// Returns the page less its margins, before any zoom. It is the same on left-hand and right-hand pages.
    /// A page that leaves too little room is an error.
    pub fn text_area(self, units: Units) -> Result<Rect> {
        let Self { page, unprintable, safe, .. } = self.before_zoom();
        let margin =
            |usual: Mm, clearance: Mm| (usual * self.type_scale()).max(unprintable.max(safe) + clearance);
        let side = margin(page.width * 0.085, Mm(1.0));
        // The running head lies in the top margin.
        let top = margin(if self.large_print { Mm(15.0) } else { Mm(17.5) }, Mm(8.5));
        let bottom = margin(if self.large_print { Mm(7.0) } else { Mm(12.0) }, Mm(1.0));
        let text_area = page.rect().inset(Insets { top, right: side, bottom, left: side });
        if SMALLEST_TEXT_AREA.scale_to_fit(text_area.size()) < 1.0 {
            let page = units.of(self.page);
            let margin = units.of(self.unprintable);
            let part = if self.large_print { "a sheet" } else { "half a sheet" };
            let kind = if self.large_print { "large-print" } else { "booklet" };
            let message = format!("{part}, {page} with margins of {margin}, is too small for a {kind} page");
            let hint = "use larger paper or smaller margins, or leave the booklet out";
            return Err(Diagnostic::new(message).hint(hint));
        }
        Ok(text_area)
    }
}
