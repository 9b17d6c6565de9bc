//! Opens a PDF, and refuses one that is damaged, locked, or past a limit. hayro sets no limits of its own.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hayro::hayro_syntax::object::{Object, Stream};
use hayro::hayro_syntax::{DecryptionError, Filter, LoadPdfError, Pdf};
use lopdf::dictionary;
use memchr::memmem;
use rayon::prelude::*;

use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Image;
use crate::world::MEGABYTE;

const MOST_PAGES: usize = 2000;
/// The most that a drawing, a font or a list of objects may unpack to. A picture is held to its stated size.
const LARGEST_STREAM: u64 = 100 * MEGABYTE;
/// The most that all streams together may unpack to.
const MOST_UNPACKED: u64 = 4000 * MEGABYTE;
/// Readers look this far into a file for its header, and this far back for its end.
const SLACK: usize = 4096;
/// The bit of the permissions that allows printing.
const MAY_PRINT: i64 = 1 << 2;

pub fn damaged() -> Diagnostic {
    Diagnostic::new("this PDF is damaged").hint("download it again, or open it in a viewer and save a copy")
}

fn unpacks_too_far() -> Diagnostic {
    let [one, all] = [LARGEST_STREAM, MOST_UNPACKED].map(|limit| limit / MEGABYTE);
    Diagnostic::new(format!(
        "this PDF unpacks to more than the limit of {one} MB for a drawing, or {all} MB in all"
    ))
    .hint("save the pages that you need as a smaller file")
}

pub fn open(bytes: Arc<Vec<u8>>) -> Result<Pdf> {
    if memmem::find(&bytes[..bytes.len().min(SLACK)], b"%PDF-").is_none() {
        let hint = "if you saved it from a web page, use the link that downloads the file itself";
        return Err(Diagnostic::new("this is not a PDF").hint(hint));
    } else if memmem::find(&bytes[bytes.len().saturating_sub(SLACK)..], b"%%EOF").is_none() {
        return Err(Diagnostic::new("this PDF is cut short").hint("download it again"));
    }
    vet_object_lists(&bytes)?;
    let document = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
            Diagnostic::new("this PDF needs a password").hint("ask its publisher for a copy without one")
        }
        _ => damaged(),
    })?;
    match document.pages().len() {
        0 => return Err(damaged()),
        count if count > MOST_PAGES => {
            let error = Diagnostic::new(format!("this PDF has {count} pages, and the limit is {MOST_PAGES}"));
            return Err(error.hint("save the pages that you need as a smaller file"));
        }
        _ => {}
    }
    vet_objects(&document)?;
    Ok(document)
}

fn inflated_length(data: &[u8], limit: u64) -> u64 {
    let mut inflated = flate2::bufread::ZlibDecoder::new(data);
    // What is corrupt counts as far as it goes.
    let _ = std::io::copy(&mut (&mut inflated).take(limit + 1), &mut std::io::sink());
    inflated.total_out()
}

/// The streams that hold a file's objects are unpacked as it is opened, so they are looked for in its bytes.
fn vet_object_lists(bytes: &[u8]) -> Result<()> {
    let mut total = 0;
    for kind in [&b"/ObjStm"[..], b"/XRef"] {
        for at in memmem::find_iter(bytes, kind) {
            let Some(word) = memmem::find(&bytes[at..bytes.len().min(at + SLACK)], b"stream") else {
                continue;
            };
            let length =
                inflated_length(bytes[at + word + b"stream".len()..].trim_ascii_start(), LARGEST_STREAM);
            total += length;
            if length > LARGEST_STREAM || total > MOST_UNPACKED {
                return Err(unpacks_too_far());
            }
        }
    }
    Ok(())
}

fn vet_objects(document: &Pdf) -> Result<()> {
    let mut streams = Vec::new();
    for object in document.objects() {
        match object {
            Object::Stream(stream) => streams.push(stream),
            // Only the dictionary of a file's encryption has these keys.
            Object::Dict(lock)
                if lock.contains_key(b"O")
                    && lock.contains_key(b"U")
                    && lock.get::<i64>(b"P").is_some_and(|permissions| permissions & MAY_PRINT == 0) =>
            {
                let error = Diagnostic::new("this PDF forbids printing");
                return Err(error.hint("ask its publisher for a copy that may be printed"));
            }
            _ => {}
        }
    }
    let total = AtomicU64::new(0);
    let vet = |stream: &Stream| {
        let limit = limit_of(stream)?;
        let length = unpacked_length(stream, limit);
        if length > limit || total.fetch_add(length, Ordering::Relaxed) + length > MOST_UNPACKED {
            return Err(unpacks_too_far());
        }
        Ok(())
    };
    streams.par_iter().find_map_first(|stream| vet(stream).err()).map_or(Ok(()), Err)
}

fn limit_of(stream: &Stream) -> Result<u64> {
    /// Four inks, of 16 bits each.
    const MOST_BYTES_IN_A_PIXEL: u64 = 8;
    let side = |key: &[u8]| u64::from(stream.dict().get::<u32>(key).unwrap_or(0));
    let pixels = side(b"Width") * side(b"Height");
    if pixels > Image::MAX_MEGAPIXELS * 1_000_000 {
        let message =
            format!("this PDF has a picture of more than the limit of {} megapixels", Image::MAX_MEGAPIXELS);
        return Err(Diagnostic::new(message).hint("export it again with pictures of 300 dpi"));
    }
    Ok(LARGEST_STREAM.max(pixels * MOST_BYTES_IN_A_PIXEL))
}

/// The length of a stream after its filters for plain data. Those for pictures end at the stated size.
fn unpacked_length(stream: &Stream, limit: u64) -> u64 {
    let name = |filter: &Filter| match filter {
        Filter::FlateDecode => Some("FlateDecode"),
        Filter::LzwDecode => Some("LZWDecode"),
        Filter::Ascii85Decode => Some("ASCII85Decode"),
        Filter::AsciiHexDecode => Some("ASCIIHexDecode"),
        Filter::RunLengthDecode => Some("RunLengthDecode"),
        _ => None,
    };
    let filters = Vec::from_iter(stream.filters().iter().map_while(name));
    match filters[..] {
        [] => 0,
        ["FlateDecode"] => inflated_length(&stream.raw_data(), limit),
        _ => {
            let filters = Vec::from_iter(filters.into_iter().map(lopdf::Object::from));
            let packed =
                lopdf::Stream::new(dictionary! { "Filter" => filters }, stream.raw_data().into_owned());
            match packed.get_plain_content_with_limit(limit as usize) {
                Err(lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. })) => {
                    limit + 1
                }
                plain => plain.map_or(0, |plain| plain.len() as u64),
            }
        }
    }
}
