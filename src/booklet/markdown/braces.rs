//! What stands in braces: `{placeholders}`, and a heading's `{#name .game}`.

use std::ops::Range;

use super::MOST_BYTES;
use super::inline::{Events, Inline};
use crate::booklet::SymbolId;
use crate::booklet::manuscript::{Marks, SpanContent, TextSpan};
use crate::diagnostic::{Diagnostic, Result};

fn is_like_a_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|sign| sign.is_alphanumeric() || "-_".contains(sign))
}

impl Events<'_, '_> {
    /// Text, with what stands in braces filled in.
    pub fn braces(
        &mut self,
        text: &str,
        at: &Range<usize>,
        in_heading: bool,
        marks: &Marks,
        inline: &mut Inline,
    ) -> Result<()> {
        let source = self.source;
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            inline.words(before, marks);
            let inside =
                after.find(['{', '}']).filter(|end| after[*end..].starts_with('}')).map(|end| &after[..end]);
            let written = &rest[before.len()..=before.len() + inside.map_or(0, |inside| inside.len() + 1)];
            let place = || {
                let start = at.start + source.text[at.clone()].find(written).unwrap_or(0);
                start..start + written.len()
            };
            rest = &after[written.len() - 1..];
            match inside {
                Some(list) if in_heading && list.starts_with(['#', '.']) => {
                    if let Some(unknown) = attributes(list, inline).filter(|_| !self.remarks.is_full()) {
                        let warning = Diagnostic::unknown("heading attribute", unknown, [".game", "#name"]);
                        self.remarks.warn(place(), warning);
                    }
                }
                Some(name) if is_like_a_name(name.trim()) || self.is_symbol(name.trim()) => {
                    self.placeholder(name.trim(), marks, inline)
                        .map_err(|error| source.locate(place(), error))?;
                }
                _ if after.starts_with('{') => {
                    inline.words("{", marks);
                    rest = &after[1..];
                }
                _ => {
                    inline.words(written, marks);
                    let warning = Diagnostic::new("this `{` opens no placeholder, so it prints as it is");
                    self.remarks.warn_at(place, warning.hint("write `\\{` for the sign itself"));
                }
            }
        }
        inline.words(rest, marks);
        Ok(())
    }

    /// An icon is named after its file, which may hold any sign.
    fn is_symbol(&self, name: &str) -> bool {
        let name = name.trim_start_matches(|sign: char| sign.is_ascii_digit()).to_lowercase();
        self.vocabulary.symbols.iter().any(|symbol| symbol.names.contains(&name))
    }

    fn placeholder(&mut self, name: &str, marks: &Marks, inline: &mut Inline) -> Result<()> {
        let lower = name.to_lowercase();
        let placeholders = &self.vocabulary.placeholders;
        let letter = lower.trim_start_matches(|character: char| character.is_ascii_digit());
        let symbols = &self.vocabulary.symbols;
        if let Some(index) = symbols.iter().position(|symbol| symbol.names.iter().any(|name| name == letter))
        {
            inline.words(
                &lower[..lower.len() - letter.len()],
                &Marks { bold: true, code: true, ..marks.clone() },
            );
            inline.push(SpanContent::Symbol(SymbolId(index)), marks);
        } else if lower == "house" {
            // The sign stays on the line of the rule that it marks.
            if let Some(TextSpan { content: SpanContent::Words(words), .. }) = inline.text.last_mut()
                && let Some(rule) = words.strip_suffix(' ')
            {
                *words = format!("{rule}\u{A0}");
            }
            inline.push(SpanContent::HouseMark, marks);
        } else if let Some((_, value)) = placeholders.iter().find(|(known, _)| *known == lower) {
            *self.room = self.room.checked_sub(value.len()).ok_or_else(|| {
                Diagnostic::new(format!("placeholders add more than {} KB to the text", MOST_BYTES / 1000))
                    .hint("use fewer")
            })?;
            inline.words(value, marks);
        } else {
            let mut letters: Vec<String> =
                symbols.iter().map(|symbol| symbol.names[0].to_uppercase()).collect();
            letters.extend(letters.first().map(|letter| format!("4{letter}")));
            let known = placeholders.iter().map(|(known, _)| *known).chain(["house"]);
            let known = known.chain(letters.iter().map(String::as_str));
            return Err(Diagnostic::unknown("placeholder", name, known));
        }
        Ok(())
    }
}

/// Gives the first that it does not know.
fn attributes<'a>(list: &'a str, inline: &mut Inline) -> Option<&'a str> {
    let mut unknown = None;
    for attribute in list.split_whitespace() {
        match attribute.strip_prefix('#') {
            Some(name) if !name.is_empty() => inline.name = Some(name.to_lowercase()),
            _ if attribute == ".game" => inline.is_game = true,
            _ => unknown = unknown.or(Some(attribute)),
        }
    }
    unknown
}
