//! Takes the metadata out of JPEG and PNG files without decoding them.
//!
//! Browsers obey an EXIF orientation or a profile and PDF viewers do not, so both are removed. That also
//! removes the place where a photo was taken, which should not be in a file that is shared.

use crate::checksum::crc32;

const HUFFMAN_TABLE: u8 = 0xC4;
const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: u8 = 0xD9;
const JFIF: u8 = 0xE0;
const ICC_PROFILE: u8 = 0xE2;
const ADOBE: u8 = 0xEE;
const COMMENT: u8 = 0xFE;
const END_OF_PNG: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";

pub struct Stripped {
    pub bytes: Vec<u8>,
    /// Whether a profile was removed. A decoder silently drops a damaged one, so it cannot tell.
    pub had_profile: bool,
}

/// Why a JPEG cannot be passed on as it is.
#[derive(Debug, PartialEq)]
pub enum NotEmbeddable {
    CutShort,
    /// It uses a kind of coding that not every viewer reads.
    Unusual,
}

pub fn strip_jpeg(file: &[u8]) -> Result<Stripped, NotEmbeddable> {
    let (start, mut rest) = file.split_at_checked(2).ok_or(NotEmbeddable::CutShort)?;
    let mut bytes = Vec::with_capacity(file.len());
    bytes.extend(start);
    let mut had_profile = false;
    let mut has_table = false;
    let mut has_scan = false;
    while let (Some(segment), after) = next_segment(rest).ok_or(NotEmbeddable::CutShort)? {
        let marker = segment[1];
        let body = segment.get(4..).unwrap_or_default();
        has_table |= marker == HUFFMAN_TABLE;
        has_scan |= marker == START_OF_SCAN;
        had_profile |= marker == ICC_PROFILE && body.starts_with(b"ICC_PROFILE\0");
        match (marker, body.get(..12)) {
            // The frame header, the tables and the scans are the picture itself.
            (0xC0..=0xC2 | HUFFMAN_TABLE | 0xDA..=0xDD, _) => bytes.extend(segment),
            // The JFIF and Adobe segments say how colours are coded. A JFIF thumbnail is dropped.
            (JFIF, Some(jfif)) if jfif.starts_with(b"JFIF\0") => {
                bytes.extend([&[0xFF, marker, 0, 16], jfif, &[0, 0]].concat());
            }
            (ADOBE, Some(adobe)) if adobe.starts_with(b"Adobe") => {
                bytes.extend([&[0xFF, marker, 0, 14], adobe].concat());
            }
            (0xE0..=0xEF | COMMENT, _) => {}
            _ => return Err(NotEmbeddable::Unusual),
        }
        rest = after;
    }
    bytes.extend([0xFF, END_OF_IMAGE]);
    bytes.shrink_to_fit();
    if has_table && has_scan { Ok(Stripped { bytes, had_profile }) } else { Err(NotEmbeddable::Unusual) }
}

/// Adds a comment to a stripped JPEG. It goes at the end, since the JFIF segment must come first.
pub fn jpeg_with_comment(file: &[u8], text: &str) -> Vec<u8> {
    let (picture, end) = file.split_at(file.len() - 2);
    [picture, &[0xFF, COMMENT], &(text.len() as u16 + 2).to_be_bytes(), text.as_bytes(), end].concat()
}

/// A JPEG that says it has only its first `rows` rows, so that a decoder stops after them.
pub fn top_of_jpeg(file: &[u8], rows: u32) -> Option<Vec<u8>> {
    let mut rest = file.get(2..)?;
    loop {
        let (Some(segment), after) = next_segment(rest)? else { return None };
        // A progressive JPEG has each row in several scans, so it cannot be cut short like this.
        if matches!(segment, [_, 0xC0 | 0xC1, _, _, _, _, _, ..]) {
            let height_at = file.len() - after.len() - segment.len() + 5;
            let mut top = file.to_vec();
            top[height_at..][..2].copy_from_slice(&u16::try_from(rows).ok()?.to_be_bytes());
            return Some(top);
        }
        rest = after;
    }
}

/// Splits off the next segment, with its marker, from what follows it.
///
/// The segment is `None` at the end of the picture. The whole result is `None` if the file is cut short.
fn next_segment(bytes: &[u8]) -> Option<(Option<&[u8]>, &[u8])> {
    let rest = &bytes[next_marker(bytes)?..];
    if rest[1] == END_OF_IMAGE {
        return Some((None, &rest[2..]));
    }
    // The stated length includes its own two bytes, but not the marker.
    let mut length = 2 + usize::from(u16::from_be_bytes([*rest.get(2)?, *rest.get(3)?]).max(2));
    if rest[1] == START_OF_SCAN {
        length += next_marker(rest.get(length..)?)?;
    }
    rest.split_at_checked(length).map(|(segment, after)| (Some(segment), after))
}

/// The offset of the next marker, past any coded data with its stuffed zeros, restart markers and padding.
fn next_marker(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr(0xFF, &bytes[at..])?;
        if !matches!(bytes.get(at + 1)?, 0x00 | 0xD0..=0xD7 | 0xFF) {
            return Some(at);
        }
        at += 1;
    }
}

/// Whether a WebP's EXIF or profile claims to be longer than the file. The decoder would allocate that much.
pub fn overstates_webp_metadata(file: &[u8]) -> bool {
    let mut rest = file.get(12..).unwrap_or_default();
    while let Some(([name @ .., a, b, c, d], after)) = rest.split_first_chunk::<8>() {
        let length = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
        if length > after.len() {
            return matches!(name, b"EXIF" | b"ICCP");
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    false
}

pub struct PngChunk<'a> {
    pub name: &'a [u8],
    pub data: &'a [u8],
    whole: &'a [u8],
}

/// The chunks of a PNG file before `IEND`. If the file is cut short, they end with the last whole one.
pub fn png_chunks(file: &[u8]) -> impl Iterator<Item = PngChunk<'_>> {
    let mut rest = file.get(8..).unwrap_or_default();
    let chunks = std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let whole = rest.split_off(..length.checked_add(12)?)?;
        Some(PngChunk { name: &whole[4..8], data: &whole[8..8 + length], whole })
    });
    chunks.take_while(|chunk| chunk.name != b"IEND")
}

/// Adds a comment to a stripped PNG, and a chunk that says that it is sRGB.
pub fn png_with_comment(file: &[u8], text: &str) -> Vec<u8> {
    const AFTER_HEADER: usize = 33;
    let chunk =
        |body: &[u8]| [&(body.len() as u32 - 4).to_be_bytes(), body, &crc32([body]).to_be_bytes()].concat();
    let (header, rest) = file.split_at(AFTER_HEADER);
    [header, &chunk(b"sRGB\0"), &chunk(format!("tEXtSoftware\0{text}").as_bytes()), rest].concat()
}

/// Keeps only the chunks that make up the picture. An animation keeps only its first frame.
pub fn strip_png(file: &[u8]) -> Stripped {
    let mut bytes = Vec::with_capacity(file.len());
    let mut had_profile = false;
    bytes.extend(file.iter().take(8));
    for chunk in png_chunks(file) {
        had_profile |= chunk.name == b"iCCP";
        if matches!(chunk.name, b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT") {
            bytes.extend(chunk.whole);
        }
    }
    bytes.extend(END_OF_PNG);
    bytes.shrink_to_fit();
    Stripped { bytes, had_profile }
}
