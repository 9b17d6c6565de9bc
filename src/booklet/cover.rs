//! The ground that every front cover has.

use super::Look;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::rounded;
use crate::geometry::{Mm, Point, Rect, Transform};

impl Look<'_> {
    /// The part of the cover that is sure to be printed and to stay.
    pub fn cover_panel(&self) -> Rect {
        self.size.page.rect().grown(-self.size.unprintable.max(Mm(7.0)))
    }

    /// Past the cut for a shop, and a rounded panel at home. Its pattern starts `clear` away from `centre`.
    pub fn cover_ground(&self, centre: Point, clear: Mm) -> Frame {
        let size = self.size;
        let mut frame = Frame::new(self.size.page);
        let is_at_home = size.unprintable > Mm::ZERO;
        let area = frame.rect().grown(if is_at_home { -size.unprintable - Mm(0.2) } else { size.bleed });
        let edge = if is_at_home { rounded(area, Mm(4.0)) } else { area.path() };
        frame.group(self.design.pattern_around(area, centre, clear), Transform::IDENTITY, Some(edge));
        if self.design.theme.ink_saver {
            frame.stroke(
                rounded(self.cover_panel().grown(Mm(-0.3)), Mm(4.0)),
                Stroke::new(self.accent, Mm(0.5)),
            );
        }
        frame
    }
}
