//! Stamps the proof with a checksum of itself.
//!
//! By it a browser sees that the file has changed, and a build sees that nobody has edited the file.

use crate::checksum::crc32;

/// What comes before the stamp in `page.html`.
const BEFORE: &[u8] = br#"<!DOCTYPE html><html data-stamp=""#;
/// What holds the place of the stamp until the page is complete.
pub const BLANK: &str = "00000000";

fn stamp_of(rest: &[u8]) -> String {
    format!("{:08x}", crc32([rest]))
}

pub fn stamped(mut page: Vec<u8>) -> Vec<u8> {
    let (stamp, rest) = page[BEFORE.len()..].split_at_mut(BLANK.len());
    stamp.copy_from_slice(stamp_of(rest).as_bytes());
    page
}

pub fn is_unedited_html(page: &[u8]) -> bool {
    let parts = page.strip_prefix(BEFORE).and_then(|page| page.split_at_checked(BLANK.len()));
    parts.is_some_and(|(stamp, rest)| stamp == stamp_of(rest).as_bytes())
}
