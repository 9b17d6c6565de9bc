//! Turns bytes into text. An encoding is never guessed, since a wrong guess prints wrong letters.

use std::str::FromStr;

use crate::diagnostic::{Diagnostic, Place, Result, quoted};

/// An encoding that the user has named.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Diagnostic;

    fn from_str(label: &str) -> Result<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            Diagnostic::new(format!("unknown encoding {}", quoted(label))).hint(
                "Western text is usually windows-1252, Central European windows-1250, and Cyrillic windows-1251",
            )
        })
    }
}

/// How one file is to be read. A byte order mark overrides the encoding.
#[derive(Debug, Clone, Copy)]
pub struct Decoding {
    /// `None` for UTF-8.
    encoding: Option<Encoding>,
    /// For a hint, an example of how to name this file's encoding. `None` if the user cannot name it.
    example: Option<&'static str>,
}

impl Decoding {
    pub const UTF_8: Self = Self { encoding: None, example: None };

    /// For the file that `--kit` names.
    pub fn by_flag(encoding: Option<Encoding>) -> Self {
        Self { encoding, example: Some("--encoding windows-1252") }
    }

    /// For a file that a kit file names.
    pub fn by_key(encoding: Option<Encoding>) -> Self {
        Self { encoding, example: Some("encoding = \"windows-1252\" beside its name in the kit file") }
    }

    /// Decodes `bytes`, and turns every kind of line end into `\n`.
    pub(super) fn decode(self, bytes: &[u8]) -> Result<String> {
        const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"{\\rtf", b"%PDF-"];
        if DOCUMENTS.iter().any(|signature| bytes.starts_with(signature)) {
            return Err(Diagnostic::new("this is a workbook or a formatted document, not plain text")
                .hint("use Save As, and choose CSV or plain text"));
        }
        let expected = self.encoding.map_or(encoding_rs::UTF_8, |Encoding(named)| named);
        let (text, encoding, has_bad_bytes) = expected.decode(bytes);
        // DOS ends a file with Ctrl-Z, and joining files leaves byte order marks inside.
        let text = text.trim_end_matches(['\u{1A}', '\0']).replace('\u{FEFF}', "");
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        let text = text.replace(['\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        let is_not_text = |c: char| c == '\0' || (has_bad_bytes && c == char::REPLACEMENT_CHARACTER);
        let Some(at) = text.find(is_not_text) else { return Ok(text) };
        let hint = match self.example {
            Some(example) => format!("save it as UTF-8, or name its encoding, such as {example}"),
            None => "save it as UTF-8".to_owned(),
        };
        let message = format!("this file is not text in {}", encoding.name());
        Err(Diagnostic::new(message).at(Place::of(&text, at..at)).hint(hint))
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1251;

    use super::*;

    const TEXT: &str = "Колода 1\n• 1Ж\u{A0}2З 3К\n";

    fn named(label: &str) -> Decoding {
        Decoding::by_flag(Some(label.parse().unwrap()))
    }

    fn utf_16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = TEXT.replace('\n', line_end);
            let marked = format!("\u{FEFF}{text}");
            for (decoding, bytes) in [
                (Decoding::UTF_8, text.clone().into_bytes()),
                (Decoding::UTF_8, marked.clone().into_bytes()),
                (Decoding::UTF_8, utf_16(&marked)),
                (Decoding::UTF_8, marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
                (named("UTF-16LE"), utf_16(&text)),
                (named("cp1251"), WINDOWS_1251.encode(&text).0.into_owned()),
                (named("cp1251"), marked.clone().into_bytes()),
            ] {
                assert_eq!(decoding.decode(&bytes).unwrap(), TEXT, "{bytes:?}");
            }
        }
    }

    #[test]
    fn the_first_byte_that_is_not_utf_8_is_pointed_at() {
        let place = |bytes: &[u8]| {
            let error = Decoding::UTF_8.decode(bytes).unwrap_err();
            assert_eq!(error.message, "this file is not text in UTF-8");
            error.place.map(|place| (place.line, place.column))
        };
        assert_eq!(place(&[TEXT.as_bytes(), b"4\xC6"].concat()), Some((3, 2)));
        assert_eq!(place(&utf_16("title")), Some((1, 2)));
    }

    #[test]
    fn a_workbook_is_named_as_such() {
        assert!(Decoding::UTF_8.decode(b"PK\x03\x04 a workbook").unwrap_err().message.contains("workbook"));
    }
}
