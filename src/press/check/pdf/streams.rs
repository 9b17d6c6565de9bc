//! Unpacks each stream of a PDF without keeping it, to find one that is corrupt or that has no end.
//!
//! The readers that come later set no limit of their own. The limits grow with what the manifest says that
//! the file holds, so that no deck is too large for them.

use std::io::Read;

use hayro::hayro_syntax::object::{self, ObjectIdentifier};
use hayro::hayro_syntax::xref::XRef;
use lopdf::{Document, Object, ObjectId, Stream};
use rayon::prelude::*;

use crate::frame::Image;
use crate::hash::Digest;
use crate::world::MEGABYTE;

/// The most that one drawing, font or profile may unpack to.
const LARGEST_STREAM: u64 = 512 * MEGABYTE;
/// What all of them together may take beyond that, for each page and each face on a page.
const BYTES_FOR_A_FACE: u64 = 4 * MEGABYTE;
const LARGEST_PICTURE: u64 = Image::MAX_MEGAPIXELS * 1_000_000;

/// Whether it is a picture that is packed as a build packs them.
fn is_picture(stream: &Stream) -> bool {
    let is_image = stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image");
    is_image && matches!(stream.filters().unwrap_or_default()[..], [] | [b"FlateDecode" | b"DCTDecode"])
}

fn is_deflated(stream: &Stream) -> bool {
    stream.filters().is_ok_and(|filters| filters == [b"FlateDecode"])
}

/// A filter for lopdf's parser, which keeps only the digest of a picture's data. Pictures are most of a
/// large file, and would otherwise be in memory twice.
pub fn without_pictures(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object
        && is_picture(stream)
    {
        stream.content = format!("{:?}", Digest::of(&stream.content)).into_bytes();
    }
    Some((id, object.clone()))
}

fn streams(document: &Document) -> impl Iterator<Item = (ObjectId, &Stream)> {
    document.objects.iter().filter_map(|(id, object)| Some((*id, object.as_stream().ok()?)))
}

fn too_large((number, _): ObjectId) -> String {
    format!("its object {number} unpacks to far more than its pages can hold")
}

/// The length of deflated `data` once it is unpacked, which may be no more than `limit`.
fn inflated_length(id: ObjectId, data: &[u8], limit: u64) -> Result<u64, String> {
    let mut inflated = flate2::bufread::ZlibDecoder::new(data).take(limit + 1);
    match std::io::copy(&mut inflated, &mut std::io::sink()) {
        Ok(length) if length <= limit => Ok(length),
        Ok(_) => Err(too_large(id)),
        Err(_) => Err(format!("the data of its object {} is corrupt", id.0)),
    }
}

/// Vets every stream but the pictures. `faces` counts the file's pages and the faces on them.
pub fn vet_drawings(document: &Document, faces: u64) -> Result<(), String> {
    let mut room = LARGEST_STREAM + faces * BYTES_FOR_A_FACE;
    for (id, stream) in streams(document).filter(|(_, stream)| !is_picture(stream)) {
        let limit = room.min(LARGEST_STREAM);
        room -= if is_deflated(stream) {
            inflated_length(id, &stream.content, limit)?
        } else {
            match stream.get_plain_content_with_limit(limit as usize) {
                Err(lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. })) => {
                    return Err(too_large(id));
                }
                plain => plain.map_or(0, |plain| limit.min(plain.len() as u64)),
            }
        };
    }
    Ok(())
}

/// Holds each picture to the size that it states, and all of them to the largest picture for each of `faces`.
pub fn vet_pictures(document: &Document, file: &XRef, faces: u64) -> Result<(), String> {
    // A picture may have a mask of its own size.
    let mut room = faces * LARGEST_PICTURE * 2;
    let mut limits = Vec::new();
    for (id, stream) in streams(document).filter(|(_, stream)| is_picture(stream)) {
        let side = |key| stream.dict.get_deref(key, document).and_then(Object::as_i64).unwrap_or_default();
        let [columns, rows] = [&b"Width"[..], b"Height"].map(|key| side(key).unsigned_abs());
        let pixels = columns.max(1).saturating_mul(rows);
        room = room.checked_sub(pixels).filter(|_| pixels <= LARGEST_PICTURE).ok_or_else(|| too_large(id))?;
        if is_deflated(stream) {
            // A pixel has four inks at most, and a row begins with the number of its predictor.
            limits.push((id, pixels * 4 + rows));
        }
    }
    let vet = |(id, limit): &(ObjectId, u64)| {
        let stream = file.get::<object::Stream<'_>>(ObjectIdentifier::new(id.0, id.1.into()));
        inflated_length(*id, &stream.map(|stream| stream.raw_data()).unwrap_or_default(), *limit).err()
    };
    limits.par_iter().find_map_first(vet).map_or(Ok(()), Err)
}
