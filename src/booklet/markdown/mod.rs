//! Reads the booklet's Markdown files into chapters.
//!
//! Lines that start with `::` are directives, and cut a file into parts. A `FileReader` obeys the directives,
//! and hands each part to a `PartReader`, which reads its blocks.

mod blocks;
mod braces;
mod directives;
mod document;
mod footnotes;
mod icons;
mod remarks;
mod spans;

use self::directives::FileReader;
use self::document::Document;
pub use self::document::images;
pub use self::remarks::Remarks;
use super::Vocabulary;
use super::manuscript::Chapter;
use crate::diagnostic::{Diagnostic, Result, Source};

/// The limit on the text of all files together. Placeholders may add as much again.
const MOST_BYTES: usize = 300_000;
/// How deeply lists, quotes and directives may be nested.
const DEEPEST_NESTING: usize = 5;

/// Returns the chapters of all `sources`, with the back cover last, and any warnings.
pub fn read<'a>(
    sources: &'a [Source],
    vocabulary: &Vocabulary,
    language: &str,
) -> Result<(Vec<Chapter<'a>>, Vec<Diagnostic>)> {
    let mut chapters = Vec::new();
    let mut warnings = Vec::new();
    let mut bytes_read = 0;
    let mut placeholder_bytes_left = MOST_BYTES;
    let curls_quotes = language.split('-').next() == Some("en");
    for source in sources {
        bytes_read += source.text.len();
        if bytes_read > MOST_BYTES {
            let message = format!("the booklet's text is longer than {} KB", MOST_BYTES / 1000);
            return Err(Diagnostic::new(message).in_file(&source.path).hint("shorten it"));
        }
        let mut remarks = Remarks::new(source);
        warn_of_no_break_spaces(&source.text, &mut remarks);
        let document = Document::new(&source.text, curls_quotes);
        let reader =
            FileReader::new(source, &document, vocabulary, &mut remarks, &mut placeholder_bytes_left);
        let file_chapters = reader.chapters()?;
        if file_chapters.is_empty() {
            let error = Diagnostic::new("this file has no text for the booklet").in_file(&source.path);
            return Err(error.hint("start it with a heading, such as `# My game`"));
        }
        chapters.extend(file_chapters);
        warnings.extend(remarks.found);
    }
    chapters.sort_by_key(|chapter| chapter.is_back_cover);
    Ok((chapters, warnings))
}

/// Warns of a line that looks like a heading or a list item, but has a no-break space after its sign.
fn warn_of_no_break_spaces(text: &str, remarks: &mut Remarks) {
    let mut line_end = 0;
    for line in text.split_inclusive('\n') {
        line_end += line.len();
        let line = line.trim_start();
        let Some((sign, _)) = line.split_once('\u{A0}') else { continue };
        let is_number = sign.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok());
        let is_bullet = matches!(sign, "-" | "*" | "+");
        let is_heading = sign.chars().all(|character| character == '#');
        if is_number || is_bullet || is_heading {
            let start = line_end - line.len();
            let warning =
                Diagnostic::new("a no-break space follows this sign, so it starts no heading or list");
            remarks.warn(start..start + sign.len(), warning.hint("type an ordinary space in its place"));
        }
    }
}
