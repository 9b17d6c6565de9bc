//! What becomes of an HTML tag on paper.

pub enum Effect {
    Bold,
    Italic,
    Code,
    Struck,
    LineBreak,
    /// What is inside starts on a line of its own.
    Block,
    Cell,
    /// What is inside is not for reading.
    Hidden,
    /// An element whose look is lost.
    Lost,
    /// A comment or a declaration.
    Nothing,
    /// No element, but words such as `<your name>`.
    Words,
}

const BLOCKS: &str = "article aside blockquote caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 \
    h5 h6 header hr li main nav ol p pre section summary table tr ul";
const OTHERS: &str = "a abbr audio big body col colgroup font head html iframe img input ins label link mark meta picture q \
    small source span sub sup svg tbody textarea tfoot thead title u video wbr";

/// The effect of a tag, and whether it opens its element.
pub fn effect(tag: &str) -> (Effect, bool) {
    let name = tag
        .trim_start_matches(['<', '/'])
        .split(|sign: char| sign.is_whitespace() || "/>".contains(sign))
        .next();
    let name = name.unwrap_or_default().to_lowercase();
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    let effect = match name.as_str() {
        "b" | "strong" => Effect::Bold,
        "i" | "em" | "cite" | "var" => Effect::Italic,
        "code" | "kbd" | "samp" | "tt" => Effect::Code,
        "s" | "del" | "strike" => Effect::Struck,
        "br" => Effect::LineBreak,
        "td" | "th" => Effect::Cell,
        "script" | "style" => Effect::Hidden,
        _ if name.starts_with(['!', '?']) => Effect::Nothing,
        _ if is_among(BLOCKS) => Effect::Block,
        _ if is_among(OTHERS) => Effect::Lost,
        _ => Effect::Words,
    };
    (effect, !tag.starts_with("</"))
}
