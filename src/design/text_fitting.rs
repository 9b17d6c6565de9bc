//! Fits words of any length on to a face of a box or a cover.

use super::Design;
use crate::frame::Frame;
use crate::geometry::{Mm, Rect, Size};
use crate::text::{Align, LEAST_SIZE, Paragraph, READING_SIZE, TextStyle};

/// Text whose style is smaller than this to begin with is left out.
const SMALLEST_TYPE: Mm = Mm::pt(3.5);
/// A word that is too wide is broken only once the type has shrunk below this size.
const SMALLEST_WHOLE_WORD: Mm = Mm::pt(6.0);

impl Design {
    /// Sets centred text in `style`, shrunk until it fits `room`, and cut short if shrinking is not enough.
    /// The frame is only as wide as the text. Returns `None` if there is no room for any text.
    pub fn fit_text(&self, text: &str, mut style: TextStyle, room: Size) -> Option<Frame> {
        // The box of the smallest cards starts with type near the reading size, and must still be able to
        // shrink.
        let least_size = (style.size * 0.6).max(SMALLEST_TYPE).min(READING_SIZE);
        if style.size < least_size {
            return None;
        }
        while style.size > least_size {
            if let Some(frame) = self.set_if_it_fits(text, style, room) {
                return Some(frame);
            }
            style.size = style.size * 0.93;
        }
        style.size = least_size;
        if let Some(frame) = self.set_if_it_fits(text, style, room) {
            return Some(frame);
        }
        // If not even an ellipsis fits, the text is not to blame.
        self.set_if_it_fits("…", style, room)?;
        while style.size > LEAST_SIZE {
            style.size = (style.size * 0.93).max(LEAST_SIZE);
            if let Some(frame) = self.set_if_it_fits(text, style, room) {
                self.fonts.note_small(text, style.size);
                return Some(frame);
            }
        }
        let shortened = self.fonts.cut_short(text, |part| self.set_if_it_fits(part, style, room).is_some());
        self.set_if_it_fits(&shortened, style, room)
    }

    fn set_if_it_fits(&self, text: &str, style: TextStyle, room: Size) -> Option<Frame> {
        let paragraph = Paragraph { leading: style.size * 1.2, ..Paragraph::plain(text, style) };
        let widths = paragraph.widths(&self.fonts);
        let breaks_a_word = !widths.start.fits(room.width);
        if breaks_a_word && style.size >= SMALLEST_WHOLE_WORD {
            return None;
        }
        let frame = paragraph.aligned(Align::Centre).set(&self.fonts, room.width.min(widths.end + Mm(0.01)));
        frame.size.height.fits(room.height).then_some(frame)
    }

    /// Draws text in the middle of `room`, fitted to it by [`Self::fit_text`].
    pub fn write_within(&self, frame: &mut Frame, text: &str, style: TextStyle, room: Rect) {
        if let Some(words) = self.fit_text(text, style, room.size()) {
            let top_left = Rect::around(room.centre(), words.size).top_left();
            frame.place(words, top_left);
        }
    }
}
