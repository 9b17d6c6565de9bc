//! Draws the background of a front cover, on which each subject puts its own title and artwork.

use super::BookletStyle;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::rounded;
use crate::geometry::{Mm, Point, Rect, Transform};

impl BookletStyle<'_> {
    /// Returns the part of the cover that is sure to be printed, and not to be trimmed off.
    pub fn cover_panel(&self) -> Rect {
        self.size.page.rect().grown(-self.size.unprintable.max(Mm(7.0)))
    }

    /// Draws the patterned background. For a shop it runs into the bleed, and at home it is a rounded panel.
    /// The pattern leaves a circle of radius `clear` around `centre` empty.
    pub fn cover_ground(&self, centre: Point, clear: Mm) -> Frame {
        let size = self.size;
        let mut frame = Frame::new(size.page);
        let area = size.cover_trim().grown(size.bleed);
        let edge = if size.is_at_home() { rounded(area, Mm(4.0)) } else { area.path() };
        frame.group(self.design.pattern_around(area, centre, clear), Transform::IDENTITY, Some(edge));
        if self.design.theme.ink_saver {
            let border = rounded(self.cover_panel().grown(Mm(-0.3)), Mm(4.0));
            frame.stroke(border, Stroke::new(self.accent, Mm(0.5)));
        }
        frame
    }
}
