//! Walks a JPEG file without decoding it.

const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: u8 = 0xD9;

pub struct Stripped {
    pub bytes: Vec<u8>,
    /// 1 for grey, 3 for colour, 4 for CMYK.
    pub components: u8,
}

/// The same picture without its metadata, or `None` if the file is cut short or garbled.
///
/// Browsers obey an EXIF orientation and PDF viewers do not, so it has to go. With it goes the
/// place where the photo was taken, which has no business in a shared file.
pub fn strip(file: &[u8]) -> Option<Stripped> {
    let (start, mut rest) = file.split_at_checked(2)?;
    let mut bytes = Vec::with_capacity(file.len());
    bytes.extend(start);
    let (mut components, mut has_scan) = (None, false);
    loop {
        rest = &rest[next_marker(rest)?..];
        let marker = rest[1];
        if marker == END_OF_IMAGE {
            bytes.extend(&rest[..2]);
            bytes.shrink_to_fit();
            return has_scan.then_some(Stripped { bytes, components: components? });
        }
        let mut length = 2 + usize::from(u16::from_be_bytes([*rest.get(2)?, *rest.get(3)?]));
        if marker == START_OF_SCAN {
            has_scan = true;
            length += next_marker(rest.get(length..)?)?;
        }
        let (segment, after) = rest.split_at_checked(length)?;
        match marker {
            0xC0..=0xC2 => components = Some(*segment.get(9)?),
            // Tables, scans, and the JFIF and Adobe segments, which say how colours are coded.
            0xC4 | 0xDA..=0xDD | 0xE0 | 0xEE => {}
            0xE1..=0xEF | 0xFE => {
                rest = after;
                continue;
            }
            _ => return None,
        }
        bytes.extend(segment);
        rest = after;
    }
}

/// Passes over coded data, with its stuffed zeros, restart markers and padding.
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
