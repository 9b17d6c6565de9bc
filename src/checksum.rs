//! Computes the checksums that are written into manifests and output files.
//!
//! Later releases must read what earlier ones wrote, so no value here may ever change, and neither may
//! the bytes that a caller passes in. To tell things apart within one run, use [`crate::hash`].

/// Takes a [`crc32`] of bytes that arrive piece by piece.
pub use flate2::Crc as Crc32;
use md5::Digest as _;

pub type Md5 = [u8; 16];

/// The CRC-32 of `parts` joined together.
pub fn crc32<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut crc = Crc32::new();
    for part in parts {
        crc.update(part);
    }
    crc.sum()
}

/// The MD5 of `parts` joined together.
pub fn md5<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Md5 {
    let mut md5 = md5::Md5::new();
    for part in parts {
        md5.update(part);
    }
    md5.finalize().into()
}

/// Adds one number to the running hash that a fingerprint holds.
#[inline]
pub fn mix(hash: u64, number: u64) -> u64 {
    (hash ^ number).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
}

/// The checksum by which a fingerprint knows a picture in a PDF.
///
/// `colors` is the name of its colour space, or its palette. `samples` and `mask` are the CRC-32 of its
/// pixels and of its alpha channel.
pub fn picture_checksum(width: u32, colors: &[u8], samples: u32, mask: Option<u32>) -> u32 {
    crc32([[width, samples, mask.unwrap_or_default()].map(u32::to_le_bytes).as_flattened(), colors])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_checksums_give_their_published_test_values() {
        assert_eq!(crc32([&b"1234"[..], b"56789"]), 0xCBF4_3926);
        assert_eq!(u128::from_be_bytes(md5([&b"a"[..], b"bc"])), 0x9001_5098_3CD2_4FB0_D696_3F7D_28E1_7F72);
    }
}
