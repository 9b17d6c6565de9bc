//! Defines the characters that tell more of a text than SVG can. usvg passes them on like any other.
//!
//! They are among Unicode's noncharacters, which are set aside for such a use.

use std::ops::RangeInclusive;

pub const ALL: RangeInclusive<char> = '\u{FDD0}'..='\u{FDDF}';
/// Each turns one of [`crate::text::markdown::Emphasis::switches`] on or off.
pub const EMPHASES: [char; 6] = ['\u{FDD0}', '\u{FDD1}', '\u{FDD2}', '\u{FDD3}', '\u{FDD4}', '\u{FDD5}'];
/// A line break that was in the drawing, so that the lines below it have their right places already.
pub const DRAWN_BREAK: char = '\u{FDD6}';
/// A line break from a cell, which moves the lines below it down.
pub const CELL_BREAK: char = '\u{FDD7}';
/// Stands in a text that only a [`super::Typesetter`] can set.
pub const PROBE: char = '\u{FDD8}';

/// In a probe, each of these private characters stands for one of the words that were set aside.
const STAND_INS: RangeInclusive<char> = '\u{F0000}'..=char::MAX;

/// The character that stands for the word with this index, unless there are too many.
pub fn stand_in(index: usize) -> Option<char> {
    STAND_INS.clone().nth(index)
}

/// The reverse of [`stand_in`].
pub fn word_index(stand_in: char) -> Option<usize> {
    (stand_in as usize).checked_sub(*STAND_INS.start() as usize)
}
