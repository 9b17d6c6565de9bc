//! Bytes as text.

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Diagnostic, Place, Result};

pub const SAVE_AS_UTF_8: &str = "save it again as plain text in UTF-8";

/// UTF-8, or UTF-16 with its mark, unless another encoding is `assumed`. Every line ends in `\n` alone.
pub fn decode(bytes: &[u8], assumed: Option<&'static Encoding>) -> Result<String> {
    const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"{\\rtf", b"%PDF-"];
    if DOCUMENTS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Diagnostic::new("this is a workbook or a formatted document, not plain text")
            .hint("use Save As, and choose CSV or plain text"));
    }
    let (text, encoding, damaged) = assumed.unwrap_or(UTF_8).decode(bytes);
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

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1251;

    use super::*;

    fn decode(bytes: &[u8]) -> Result<String> {
        super::decode(bytes, crate::world::old_encodings::guess(bytes))
    }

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
