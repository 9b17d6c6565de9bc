//! Reads the `:icons:` in running text.

use std::ops::Range;

use super::blocks::PartReader;
use super::braces::find;
use super::spans::TextBuilder;
use crate::booklet::manuscript::{SpanContent, TextSpan};
use crate::diagnostic::{Diagnostic, Result, nearest_names};
use crate::text::markdown::first_icon;

impl PartReader<'_, '_> {
    /// Adds `words`, which lie somewhere in the bytes `within`. In a game without icons, a colon is no markup.
    pub fn fill_icons(
        &self,
        mut words: &str,
        within: &Range<usize>,
        builder: &mut TextBuilder,
    ) -> Result<()> {
        let names = &self.vocabulary.icon_names;
        while let Some(at) = first_icon(words).filter(|_| !names.is_empty()) {
            let written = &words[at.clone()];
            let name = written.trim_matches(':');
            let Some(icon) = self.vocabulary.icon(name) else {
                let nearest = nearest_names(name, names.iter().map(String::as_str));
                let hint = format!("{nearest}. Write `\\{written}` for the signs themselves");
                let error = Diagnostic::new(format!("unknown icon `{name}`")).hint(hint);
                return Err(self.source.locate(find(self.source, written, within), error));
            };
            builder.push_words(&words[..at.start]);
            tie_to_number(&mut builder.text);
            builder.push(SpanContent::Icon(icon.clone()));
            words = &words[at.end..];
        }
        builder.push_words(words);
        Ok(())
    }
}

/// Makes a space after a number unbreakable, which keeps the number on the same line as its icon.
fn tie_to_number(text: &mut [TextSpan]) {
    let last_spans = &text[text.len().saturating_sub(2)..];
    let end: String = last_spans.iter().filter_map(TextSpan::words).collect();
    if end.strip_suffix(' ').is_some_and(|rest| rest.ends_with(char::is_numeric))
        && let Some(TextSpan { content: SpanContent::Words(words), .. }) = text.last_mut()
    {
        words.pop();
        words.push('\u{A0}');
    }
}
