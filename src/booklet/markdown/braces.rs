//! Reads what stands in braces: `{placeholders}`, symbols such as `{4R}`, and a heading's `{#name .game}`.

use std::ops::Range;

use super::MOST_BYTES;
use super::blocks::PartReader;
use super::spans::TextBuilder;
use crate::booklet::manuscript::{SpanContent, TextSpan};
use crate::booklet::{SymbolId, Vocabulary};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::text::markdown::Emphasis;

const MOST_ICONS_SUGGESTED: usize = 20;

#[derive(Default)]
pub struct HeadingAttributes {
    pub name: Option<String>,
    pub is_game: bool,
}

impl HeadingAttributes {
    /// Takes in a list such as `#name .game`. Returns the first attribute that it does not know.
    fn read<'a>(&mut self, list: &'a str) -> Option<&'a str> {
        let mut unknown = None;
        for attribute in list.split_whitespace() {
            match attribute.strip_prefix('#') {
                Some(name) if !name.is_empty() => self.name = Some(name.to_lowercase()),
                _ if attribute == ".game" => self.is_game = true,
                _ => unknown = unknown.or(Some(attribute)),
            }
        }
        unknown
    }
}

impl PartReader<'_, '_> {
    /// Adds `text`, which was read from the bytes `at`, with what stands in braces filled in.
    pub fn fill_braces(&mut self, text: &str, at: &Range<usize>, builder: &mut TextBuilder) -> Result<()> {
        let mut rest = text;
        while let Some(brace) = rest.find('{') {
            self.fill_icons(&rest[..brace], at, builder)?;
            rest = &rest[brace..];
            if let Some(after) = rest.strip_prefix("{{") {
                builder.push_words("{");
                rest = after;
                continue;
            }
            let group = leading_group(rest);
            self.fill_group(group, at, builder)?;
            rest = &rest[group.len()..];
        }
        self.fill_icons(rest, at, builder)
    }

    /// Adds what a `{…}` or a lone `{` stands for. It lies somewhere in the bytes `within`.
    fn fill_group(&mut self, group: &str, within: &Range<usize>, builder: &mut TextBuilder) -> Result<()> {
        let source = self.source;
        let find_group = || find(source, group, within);
        if let Some(inside) = group[1..].strip_suffix('}') {
            if let Some(attributes) = &mut builder.heading_attributes
                && inside.starts_with(['#', '.'])
            {
                if let Some(unknown) = attributes.read(inside)
                    && !self.remarks.is_full()
                {
                    let warning = Diagnostic::unknown("heading attribute", unknown, [".game", "#name"]);
                    self.remarks.warn(find_group(), warning);
                }
                return Ok(());
            }
            let name = inside.trim();
            // A symbol may be named after a file, so its name may hold any sign.
            if push_symbol(self.vocabulary, name, builder) {
                return Ok(());
            }
            if looks_like_a_name(name) {
                return self
                    .push_placeholder(name, builder)
                    .map_err(|error| source.locate(find_group(), error));
            }
        }
        builder.push_words(group);
        let warning = Diagnostic::new("this `{` opens no placeholder, so it prints as it is");
        self.remarks.warn_at(find_group, warning.hint("write `\\{` for the sign itself"));
        Ok(())
    }

    fn push_placeholder(&mut self, name: &str, builder: &mut TextBuilder) -> Result<()> {
        let lower_case = name.to_lowercase();
        if lower_case == "house" {
            push_house_mark(builder);
            return Ok(());
        }
        let placeholders = &self.vocabulary.placeholders;
        let Some((_, value)) = placeholders.iter().find(|(known, _)| *known == lower_case) else {
            return Err(unknown_placeholder(self.vocabulary, name));
        };
        if value.len() > *self.placeholder_bytes_left {
            let message = format!("placeholders add more than {} KB to the text", MOST_BYTES / 1000);
            return Err(Diagnostic::new(message).hint("use fewer"));
        }
        *self.placeholder_bytes_left -= value.len();
        builder.push_words(value);
        Ok(())
    }
}

/// Returns the bytes at which something is `written`, which is somewhere in the bytes `within`.
pub fn find(source: &Source, written: &str, within: &Range<usize>) -> Range<usize> {
    let start = within.start + source.text[within.clone()].find(written).unwrap_or(0);
    start..start + written.len()
}

/// Returns the `{…}` that `text` starts with, or only the `{` if no `}` comes before the next `{`.
fn leading_group(text: &str) -> &str {
    match text.match_indices(['{', '}']).nth(1) {
        Some((end, "}")) => &text[..=end],
        _ => "{",
    }
}

fn looks_like_a_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|sign| sign.is_alphanumeric() || "-_".contains(sign))
}

/// Adds the symbol or the icon that `R` or `4R` names, after its number if it has one. Returns whether there
/// is such a one.
fn push_symbol(vocabulary: &Vocabulary, written: &str, builder: &mut TextBuilder) -> bool {
    let name = written.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let number = &written[..written.len() - name.len()];
    let name = name.to_lowercase();
    let symbol = vocabulary.symbols.iter().position(|symbol| symbol.names.contains(&name));
    let is_placeholder = number.is_empty() && vocabulary.placeholders.iter().any(|(known, _)| *known == name);
    let content = match (symbol, vocabulary.icon(&name)) {
        (Some(index), _) => SpanContent::Symbol(SymbolId(index)),
        (None, Some(icon)) if !is_placeholder => SpanContent::Icon(icon.clone()),
        _ => return false,
    };
    let emphasis = builder.emphasis;
    builder.emphasis = Emphasis { bold: true, code: true, ..emphasis };
    builder.push_words(number);
    builder.emphasis = emphasis;
    builder.push(content);
    true
}

fn push_house_mark(builder: &mut TextBuilder) {
    // A no-break space keeps the mark on the same line as the rule before it.
    if let Some(TextSpan { content: SpanContent::Words(words), .. }) = builder.text.last_mut()
        && let Some(rule) = words.strip_suffix(' ')
    {
        *words = format!("{rule}\u{A0}");
    }
    builder.push(SpanContent::HouseMark);
}

fn unknown_placeholder(vocabulary: &Vocabulary, name: &str) -> Diagnostic {
    let mut symbols: Vec<String> =
        vocabulary.symbols.iter().map(|symbol| symbol.names[0].to_uppercase()).collect();
    // One example shows that a number may stand before a symbol.
    if let Some(first) = symbols.first() {
        symbols.push(format!("4{first}"));
    }
    symbols.extend(vocabulary.icon_names.iter().take(MOST_ICONS_SUGGESTED).cloned());
    let placeholders = vocabulary.placeholders.iter().map(|(known, _)| known.as_str()).chain(["house"]);
    Diagnostic::unknown("placeholder", name, placeholders.chain(symbols.iter().map(String::as_str)))
}
