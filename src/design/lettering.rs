//! Words that must fit a face of a box or a cover, however long they are.

use super::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Rect, Size};
use crate::text::{Align, Paragraph, READING_SIZE, TextStyle};

/// A face so small that its words would start smaller than this has none.
const SMALLEST_TYPE: Mm = Mm::pt(3.5);
/// A word is broken only when shrinking it would take it below this.
const SMALLEST_WHOLE_WORD: Mm = Mm::pt(6.0);

impl Design {
    /// Centred text, as large as `style` or as fits, and past that cut short. The frame is as wide as the text needs.
    pub fn fitted(&self, text: &str, mut style: TextStyle, room: Size) -> Option<Frame> {
        let set = |text: &str, style: TextStyle| {
            let paragraph = Paragraph { leading: style.size * 1.2, ..Paragraph::plain(text, style) };
            let widths = paragraph.widths(&self.fonts);
            let frame =
                || paragraph.aligned(Align::Centre).set(&self.fonts, room.width.min(widths.end + Mm(0.01)));
            let is_allowed = widths.start.fits(room.width) || style.size < SMALLEST_WHOLE_WORD;
            is_allowed.then(frame).filter(|frame| frame.size.height.fits(room.height))
        };
        // The box of the smallest cards starts with small type, and still needs some play.
        let least = (style.size * 0.6).max(SMALLEST_TYPE).min(READING_SIZE);
        if style.size < least {
            return None;
        }
        while style.size > least {
            if let Some(frame) = set(text, style) {
                return Some(frame);
            }
            style.size = style.size * 0.93;
        }
        let style = TextStyle { size: least, ..style };
        set(text, style).or_else(|| {
            // Room for no line at all is no fault of the words.
            set("…", style)?;
            set(&self.fonts.cut_short(text, |part| set(part, style).is_some()), style)
        })
    }

    pub fn write_within(&self, frame: &mut Frame, text: &str, style: TextStyle, room: Rect) {
        if let Some(words) = self.fitted(text, style, room.size()) {
            let top_left = Rect::around(room.centre(), words.size).top_left();
            frame.place(words, top_left);
        }
    }
}
