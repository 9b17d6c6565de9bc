//! Reads a user's text file, whatever saved it.

use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, Place, Result};

const MEGABYTE: u64 = 1 << 20;
const SAVE_AS_UTF_8: &str = "save it again as plain text in UTF-8";

/// A text, and where it came from.
#[derive(Debug, Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// An error that points at a byte range of the text.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_file(&self.path).at(Place::of(&self.text, span))
    }

    /// Reads the text as TOML.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| self.toml_error(&error))
    }

    /// The error at its place, with a hint for the slips that word processors and Windows paths cause.
    pub fn toml_error(&self, error: &toml::de::Error) -> Diagnostic {
        let mut found = self.error(error.span().unwrap_or(0..0), error.message());
        let line = found.place.as_ref().map_or("", |place| &place.line_text);
        let hint = if line.contains(['“', '”', '„', '‘', '’']) || line.contains("= «") {
            Some("put text between straight quotes: \"…\"")
        } else if line.contains('\\') {
            Some("write a path with /, or put text that holds \\ between single quotes: '…'")
        } else if line.contains('\u{A0}') {
            Some("this line holds a non-breaking space: type a plain one")
        } else {
            None
        };
        found.hint = hint.map(str::to_owned);
        found
    }
}

/// The bytes of an ordinary file. A device or a pipe might never end, so it is refused unopened.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let refusal = |message: &str| Diagnostic::new(message).in_file(path);
    let failure = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => refusal("there is no such file").hint("check its name and folder"),
        _ => refusal(&format!("cannot read this file: {error}")),
    };
    let too_large = || refusal(&format!("this file is larger than the limit of {} MB", limit / MEGABYTE));
    let metadata = path.metadata().map_err(failure)?;
    if metadata.is_dir() {
        return Err(refusal("this is a folder, not a file").hint("name a file inside it"));
    } else if !metadata.is_file() {
        return Err(refusal("this is a device or a pipe, not a file").hint("save the data to a file first"));
    } else if metadata.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = std::fs::File::open(path).map_err(failure)?;
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(failure)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads up to 1 MB of UTF-8, UTF-16, Windows-1251 or Windows-1252. Every line of the result ends in `\n` alone.
pub fn read_text(path: &Path) -> Result<Source> {
    let text = decode(&read_bytes(path, MEGABYTE)?).map_err(|error| error.in_file(path))?;
    Ok(Source { path: path.to_owned(), text })
}

fn decode(bytes: &[u8]) -> Result<String> {
    const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"{\\rtf", b"%PDF-"];
    if DOCUMENTS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Diagnostic::new("this is a workbook or a formatted document, not plain text")
            .hint("use Save As, and choose CSV or plain text"));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // DOS ends a file with Ctrl-Z, and joining files leaves byte order marks inside.
    let text = text.trim_end_matches(['\u{1A}', '\0']).replace('\u{FEFF}', "");
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let text = text.replace(['\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    if text.contains('\0') {
        return Err(Diagnostic::new("this is not text in UTF-8, UTF-16 or Windows-1251").hint(SAVE_AS_UTF_8));
    }
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| damaged) {
        Some(at) => Err(Diagnostic::new(format!("this {} text has a damaged character", encoding.name()))
            .at(Place::of(&text, at..at))
            .hint(format!("type it again, and {SAVE_AS_UTF_8}"))),
        None => Ok(text),
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, the high byte of a Latin or a Cyrillic letter is 0 or 4.
    let is_high_byte_at = |start: usize| {
        bytes.iter().skip(start).step_by(2).filter(|byte| matches!(byte, 0 | 4)).count() * 4 > bytes.len()
    };
    if is_high_byte_at(1) {
        return UTF_16LE;
    } else if is_high_byte_at(0) {
        return UTF_16BE;
    }
    // UTF-8 with a few bad bytes is damaged UTF-8: read as Windows-1251, all of it would be garbled.
    let is_usual = |c: &char| matches!(c, '\u{A0}'..='ÿ' | 'Ё'..='ё' | '‐'..='…');
    let usual = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(is_usual).count();
    if usual >= bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum() {
        return encoding_rs::UTF_8;
    }
    // Accented letters stand among plain Latin ones, and Cyrillic letters do not.
    let is_letter = |byte: u8| byte >= 0xC0;
    let touches_latin = |three: &&[u8]| three[0].is_ascii_alphabetic() || three[2].is_ascii_alphabetic();
    let letters = || bytes.windows(3).filter(|three| is_letter(three[1]));
    if letters().filter(touches_latin).count() * 2 > letters().count() { WINDOWS_1252 } else { WINDOWS_1251 }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Колода 1\n• 1Ж\u{A0}2З 3К\n";

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = TEXT.replace('\n', line_end);
            let mut files = vec![WINDOWS_1251.encode(&text).0.into_owned()];
            for text in [format!("\u{FEFF}{text}"), text] {
                files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                files.push(text.into_bytes());
            }
            for bytes in files {
                assert_eq!(decode(&bytes).unwrap(), TEXT, "{bytes:?}");
            }
        }
    }

    #[test]
    fn western_accents_are_not_taken_for_cyrillic() {
        assert_eq!(decode(b"title = \"Caf\xE9 f\xFCr drei\"").unwrap(), "title = \"Café für drei\"");
    }

    #[test]
    fn one_bad_byte_in_utf_8_is_pointed_at() {
        let error = decode(&[TEXT.as_bytes(), b"4\xC6"].concat()).unwrap_err();
        assert_eq!(error.place.map(|place| (place.line, place.column)), Some((3, 2)));
    }

    #[test]
    fn what_is_not_text_is_named_as_such() {
        assert!(decode(b"PK\x03\x04 a workbook").unwrap_err().message.contains("workbook"));
        assert!(decode(b"\xFF\xFE\0\0a\0\0\0b\0\0\0").unwrap_err().message.contains("not text"));
    }
}
