//! A page's checksum of itself. It tells a browser that the file is new, and a build that nobody edited it.

use crate::checksum::crc32;

/// How `page.html` begins.
const BEFORE: &[u8] = br#"<!DOCTYPE html><html data-stamp=""#;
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
