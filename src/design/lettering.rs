//! Words that must fit a face of a box or a cover, however long they are.

use super::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Rect, Size};
use crate::text::{Align, Paragraph, TextStyle};

/// Words that would have to be smaller than this are left off a face.
const SMALLEST_TYPE: Mm = Mm::pt(3.5);
/// A word is broken only when shrinking it would take it below this.
const SMALLEST_WHOLE_WORD: Mm = Mm::pt(6.0);

impl Design {
    /// Centred text, as large as `style` or as fits. The frame is as wide as the text needs.
    pub fn fitted(&self, text: &str, mut style: TextStyle, room: Size) -> Option<Frame> {
        while style.size >= SMALLEST_TYPE {
            let paragraph = Paragraph { leading: style.size * 1.2, ..Paragraph::plain(text, style) };
            let widths = paragraph.widths(&self.fonts);
            if widths.start.fits(room.width) || style.size < SMALLEST_WHOLE_WORD {
                let frame =
                    paragraph.aligned(Align::Centre).set(&self.fonts, room.width.min(widths.end + Mm(0.01)));
                if frame.size.height.fits(room.height) {
                    return Some(frame);
                }
            }
            style.size = style.size * 0.93;
        }
        None
    }

    pub fn write_within(&self, frame: &mut Frame, text: &str, style: TextStyle, room: Rect) {
        if let Some(words) = self.fitted(text, style, room.size()) {
            let top_left = Rect::around(room.centre(), words.size).top_left();
            frame.place(words, top_left);
        }
    }
}
