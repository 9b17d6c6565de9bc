//! Sorts HTML tags by what they do on paper.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Bold,
    Italic,
    Code,
    Struck,
    LineBreak,
    /// Its content starts on a line of its own.
    Block,
    TableCell,
    /// Its content is not printed, because it is a script or a style sheet.
    Hidden,
    /// Its content is printed, but without the element's effect.
    Unsupported,
    /// A comment or a declaration, which prints nothing.
    Comment,
    /// Words that only look like a tag, such as `<your name>`.
    NotHtml,
}

const BLOCKS: &str = "article aside blockquote caption center dd details div dl dt figcaption figure footer \
    h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul";
const UNSUPPORTED: &str = "a abbr audio big body col colgroup font head html iframe img input ins label link \
    mark meta picture q small source span sub sup svg tbody textarea tfoot thead title u video wbr";

impl Element {
    /// Returns the element that an opening or a closing tag belongs to.
    pub fn of(tag: &str) -> Self {
        let inside = tag.trim_start_matches(['<', '/']);
        let name_end = inside.find(|sign: char| sign.is_whitespace() || "/>".contains(sign));
        let name = inside[..name_end.unwrap_or(inside.len())].to_lowercase();
        let is_among = |names: &str| names.split(' ').any(|known| known == name);
        match name.as_str() {
            "b" | "strong" => Self::Bold,
            "i" | "em" | "cite" | "var" => Self::Italic,
            "code" | "kbd" | "samp" | "tt" => Self::Code,
            "s" | "del" | "strike" => Self::Struck,
            "br" => Self::LineBreak,
            "td" | "th" => Self::TableCell,
            "script" | "style" => Self::Hidden,
            _ if name.starts_with(['!', '?']) => Self::Comment,
            _ if is_among(BLOCKS) => Self::Block,
            _ if is_among(UNSUPPORTED) => Self::Unsupported,
            _ => Self::NotHtml,
        }
    }
}

pub fn is_closing(tag: &str) -> bool {
    tag.starts_with("</")
}

/// Whether the tag is `<br>` or `<br/>`, with no attributes.
pub fn is_bare_line_break(tag: &str) -> bool {
    tag.trim_end_matches(['>', '/', ' ']).eq_ignore_ascii_case("<br")
}
