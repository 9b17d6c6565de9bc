//! Reads inline Markdown for the wording's phrases, the cards and the booklet.
//!
//! Reading has two steps. [`parse`] turns a text into events by the rules of a [`Dialect`]. A [`Reader`] then
//! turns the events between two block boundaries into a flat list of [`Inline`]s. Blocks, such as lists and
//! tables, are left to the caller, because a card and a booklet lay them out differently.

mod card;
mod dialect;
mod emphasis;
mod html;
mod reader;
#[cfg(test)]
mod tests;

use std::ops::Range;

use pulldown_cmark::{CowStr, LinkType};

pub use self::card::is_bullet;
pub use self::dialect::{Dialect, Located, is_escaped, parse, parse_with_links};
pub use self::reader::{Reader, first_icon};

/// A piece of a paragraph that has one emphasis throughout.
#[derive(Debug)]
pub struct Inline<'a> {
    pub content: Content<'a>,
    pub emphasis: Emphasis,
    /// The bytes of the source that it was read from.
    pub at: Range<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Emphasis {
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    pub struck: bool,
    pub underlined: bool,
    pub superscript: bool,
    pub subscript: bool,
}

impl Emphasis {
    /// The styles that a card's text can have, in a fixed order.
    pub fn switches(&mut self) -> [&mut bool; 6] {
        let Self { bold, italic, struck, underlined, superscript, subscript, .. } = self;
        [bold, italic, struck, underlined, superscript, subscript]
    }
}

#[derive(Debug, PartialEq)]
pub enum Content<'a> {
    /// Running text, in which the caller may look for syntax of its own. It may be empty.
    Text(CowStr<'a>),
    /// Text that prints exactly as it is, such as code. A line break is `\n`.
    Literal(CowStr<'a>),
    /// Prints nothing. It stands at each start and end of an emphasis, so that their order can be told.
    EmphasisChange,
    /// The name between the colons of `:coin:`.
    Icon(String),
    Checkbox {
        is_ticked: bool,
    },
    /// The label in `[^label]`.
    Footnote(CowStr<'a>),
    /// What follows, up to the matching [`Content::End`], is the text of a link.
    LinkStart {
        kind: LinkType,
        url: CowStr<'a>,
    },
    /// What follows, up to the matching [`Content::End`], describes an image.
    ImageStart {
        url: CowStr<'a>,
        title: CowStr<'a>,
    },
    /// Ends the innermost link or image.
    End,
    /// Asks for a line break, unless the line is still empty. It follows an HTML tag such as `<p>`.
    FreshLine,
    /// Stands for an HTML tag whose effect cannot be printed, so that the caller can warn of it.
    UnsupportedHtml,
}
