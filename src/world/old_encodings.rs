//! Guesses Windows-1251, Windows-1252 and unmarked UTF-16, because files of format 1 may be in them.
//!
//! It serves kit, printer and vendor files, tables, translations and Markdown alone, and never grows.
//! `chardetng` cannot take its place: it misreads Windows-1251 tables that are mostly digits.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use super::text::SAVE_AS_UTF_8;
use crate::diagnostic::Diagnostic;

/// `None` for UTF-8, and for text that begins with a mark.
pub fn guess(bytes: &[u8]) -> Option<&'static Encoding> {
    if Encoding::for_bom(bytes).is_some() {
        return None;
    }
    // In UTF-16, the high byte of a Latin or a Cyrillic letter is 0 or 4.
    let is_high_byte_at = |start: usize| {
        bytes.iter().skip(start).step_by(2).filter(|byte| matches!(byte, 0 | 4)).count() * 4 > bytes.len()
    };
    if is_high_byte_at(1) {
        return Some(UTF_16LE);
    } else if is_high_byte_at(0) {
        return Some(UTF_16BE);
    }
    // UTF-8 with a few bad bytes is damaged UTF-8: read as Windows-1251, all of it would be garbled.
    let is_usual = |c: &char| matches!(c, '\u{A0}'..='ÿ' | 'Ё'..='ё' | '‐'..='…');
    let usual = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(is_usual).count();
    if usual >= bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum() {
        return None;
    }
    // Accented letters stand among plain Latin ones, and Cyrillic letters do not.
    let is_letter = |byte: u8| byte >= 0xC0;
    let touches_latin = |three: &&[u8]| three[0].is_ascii_alphabetic() || three[2].is_ascii_alphabetic();
    let letters = || bytes.windows(3).filter(|three| is_letter(three[1]));
    Some(if letters().filter(touches_latin).count() * 2 > letters().count() {
        WINDOWS_1252
    } else {
        WINDOWS_1251
    })
}

pub fn warning(assumed: &'static Encoding) -> Diagnostic {
    Diagnostic::new(format!("this file is not UTF-8, and was read as {}", assumed.name()))
        .hint(format!("if its letters come out wrong, {SAVE_AS_UTF_8}"))
}
