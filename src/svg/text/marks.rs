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
/// Stands in a text that shows a cell.
pub const CELL: char = '\u{FDD8}';
/// Stands in a text that only a [`super::Typesetter`] can set.
pub const PROBE: char = '\u{FDD9}';
