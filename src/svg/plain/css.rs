//! Reads style sheets and `style` attributes. simplecss matches the selectors, but its own reader stops at
//! the first declaration that it does not know.

use std::rc::Rc;

use simplecss::{AttributeOperator, PseudoClass, Selector};

use crate::svg::xml::{self, Node};

/// simplecss lacks `:root`, so this attribute selector stands for it. Both weigh the same.
const ROOT: &str = "[is-the-root]";

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
    /// All of it, as it is written.
    pub written: &'a str,
}

#[derive(Default)]
pub struct Sheet<'a> {
    /// The rules, from the least specific.
    rules: Vec<(Selector<'a>, Rc<[Declaration<'a>]>)>,
    /// The selectors and at-rules that could change the drawing, and that are not understood.
    pub unread: Vec<&'a str>,
}

/// The offsets of the characters that lie outside quotes, comments and brackets. The outermost brackets count.
fn outermost(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let bytes = text.as_bytes();
    let mut next = 0;
    let mut depth = 0_usize;
    let mut quote = None;
    std::iter::from_fn(move || {
        loop {
            let at = next;
            let byte = *bytes.get(at)?;
            next += 1;
            match byte {
                b'\\' => next += 1,
                _ if quote == Some(byte) => quote = None,
                _ if quote.is_some() => {}
                b'"' | b'\'' => quote = Some(byte),
                b'/' if bytes.get(next) == Some(&b'*') => {
                    next = text[at + 2..].find("*/").map_or(text.len(), |length| at + length + 4);
                }
                b'(' | b'[' | b'{' => {
                    depth += 1;
                    if depth == 1 {
                        return Some((at, byte));
                    }
                }
                _ => {
                    if matches!(byte, b')' | b']' | b'}') {
                        depth = depth.saturating_sub(1);
                    }
                    if depth == 0 {
                        return Some((at, byte));
                    }
                }
            }
        }
    })
}

/// Splits `text` at each `separator` that lies outside quotes and brackets, and leaves out empty pieces.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let ends = outermost(text).filter(move |(_, byte)| *byte == separator).map(|(at, _)| at);
    let mut start = 0;
    let pieces = ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end]);
    pieces.map(trimmed).filter(|piece| !piece.is_empty())
}

/// Splits text that starts with a bracket into what the bracket holds, and what follows its partner.
pub fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (end, _) = outermost(text).nth(1)?;
    Some((text.get(1..end)?, text.get(end + 1..)?))
}

/// Takes white space and comments off both ends.
fn trimmed(mut text: &str) -> &str {
    loop {
        text = text.trim();
        if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
        } else if let Some((rest, _)) = text.strip_suffix("*/").and_then(|text| text.rsplit_once("/*")) {
            text = rest;
        } else {
            return text;
        }
    }
}

pub fn declarations(text: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(text, b';').filter_map(|written| {
        let (name, value) = written.split_once(':')?;
        let important = value.rsplit_once('!').filter(|(_, mark)| trimmed(mark) == "important");
        let value = trimmed(important.map_or(value, |(value, _)| value));
        Some(Declaration { name: trimmed(name), value, is_important: important.is_some(), written })
    })
}

/// The text of all the style sheets in a drawing, for [`Sheet::new`].
pub fn sheets_in(document: &xml::Document) -> String {
    let is_css = |node: &Node| {
        let kind = node.attribute("type").unwrap_or_default();
        xml::name(*node) == Some("style") && (kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
    };
    let sheets = document.descendants().filter(is_css);
    let texts = sheets.flat_map(|sheet| sheet.children()).filter(Node::is_text);
    texts.filter_map(|node| node.text()).collect::<String>().replace(":root", ROOT)
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut sheet = Self::default();
        let mut start = 0;
        let mut block = 0;
        for (at, byte) in outermost(text).chain([(text.len(), b'}')]) {
            match byte {
                b'{' => block = at + 1,
                b'}' if block > start => sheet.add(trimmed(&text[start..block - 1]), &text[block..at]),
                b';' => sheet.add(trimmed(&text[start..at]), ""),
                _ => {}
            }
            if matches!(byte, b'}' | b';') {
                start = at + 1;
            }
        }
        sheet.rules.sort_by_cached_key(|(selector, _)| selector.specificity());
        sheet
    }

    fn add(&mut self, prelude: &'a str, block: &'a str) {
        if let Some(rule) = prelude.strip_prefix('@') {
            // A font is found by its family, and one that is missing is reported there.
            let harmless = ["font-face", "charset", "namespace", "page", "keyframes", "-webkit-keyframes"];
            let is_harmless = harmless.iter().any(|name| rule.starts_with(name))
                || rule.starts_with("import") && rule.contains("font")
                || rule.replace(' ', "") == "media(prefers-color-scheme:dark)";
            if !is_harmless {
                self.unread.push(prelude);
            }
            return;
        }
        let shown = declarations(block).filter(|declaration| !super::list::is_unseen(declaration.name));
        let declarations: Rc<[Declaration]> = shown.collect();
        for selector in split(prelude, b',').filter(|_| !declarations.is_empty()) {
            match Selector::parse(selector) {
                Some(parsed) if !selector.contains(":lang") && !selector.contains(":link") => {
                    self.rules.push((parsed, declarations.clone()));
                }
                _ => self.unread.push(selector),
            }
        }
    }

    /// The declarations of the rules that match an element, from the weakest.
    pub fn matching(&self, node: Node) -> impl Iterator<Item = Declaration<'a>> {
        let rules = self.rules.iter().filter(move |(selector, _)| selector.matches(&Element(node)));
        rules.flat_map(|(_, declarations)| declarations.iter()).copied()
    }
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        match xml::attribute(self.0, name) {
            Some(value) => operator.matches(value),
            None => name == ROOT.trim_matches(['[', ']']) && self.0.parent_element().is_none(),
        }
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
