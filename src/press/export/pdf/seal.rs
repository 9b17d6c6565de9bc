//! Lets a PDF show, without a manifest, that trikit wrote it and that nobody has changed it since.
//!
//! The seal is a comment line just before the closing `startxref`. It holds a checksum of the document's
//! name and of every other byte of the file, so it does not matter how those bytes were formatted.

use std::io::{self, Write};

use lopdf::{Document, Object};
use memchr::memmem;

use crate::checksum::{Crc32, Md5, crc32, md5};
use crate::press::export::MAKERS_MARK;

/// Whether `file` is, to the byte, a PDF that trikit wrote under `name`.
pub fn is_unedited_pdf(name: &str, file: &[u8]) -> bool {
    has_valid_seal(name, file) || is_unedited_from_before_seals(name, file)
}

fn seal_line(checksum: u32) -> String {
    format!("%{MAKERS_MARK} {checksum:08x}\n")
}

/// Splits the bytes at the end of a PDF just before their last `startxref`.
fn split_at_startxref(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    Some(bytes.split_at(memmem::rfind(bytes, b"startxref")?))
}

fn has_valid_seal(name: &str, file: &[u8]) -> bool {
    let Some((sealed, ending)) = split_at_startxref(file) else { return false };
    let (body, seal) = sealed.split_at(sealed.len().saturating_sub(seal_line(0).len()));
    seal == seal_line(crc32([name.as_bytes(), body, ending])).as_bytes()
}

/// Passes a PDF on as it is written, and holds back its end so that the seal can go in there.
pub struct SealingWriter<'a> {
    target: &'a mut dyn Write,
    checksum: Crc32,
    held: Vec<u8>,
}

impl<'a> SealingWriter<'a> {
    /// More bytes than `startxref`, an offset and `%%EOF` take.
    const ENDING: usize = 64;
    /// About how many bytes are passed on at a time.
    const CHUNK: usize = 1 << 14;

    pub fn new(name: &str, target: &'a mut dyn Write) -> Self {
        let mut checksum = Crc32::new();
        checksum.update(name.as_bytes());
        Self { target, checksum, held: Vec::new() }
    }

    /// Writes the seal and the end of the file.
    pub fn finish(mut self) -> io::Result<()> {
        self.checksum.update(&self.held);
        let (body, ending) = split_at_startxref(&self.held).expect("every PDF ends with `startxref`");
        self.target.write_all(body)?;
        self.target.write_all(seal_line(self.checksum.sum()).as_bytes())?;
        self.target.write_all(ending)
    }
}

impl Write for SealingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.held.len() >= Self::CHUNK {
            let ready = self.held.len() - Self::ENDING;
            self.checksum.update(&self.held[..ready]);
            self.target.write_all(&self.held[..ready])?;
            self.held.drain(..ready);
        }
        let taken = bytes.len().min(Self::CHUNK);
        self.held.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

/// A file identifier that follows from the document's name, its title and what its streams hold.
pub fn file_id(pdf: &Document, name: &str, title: &str) -> Md5 {
    let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    // A CRC is many times faster than MD5 over a photo.
    let checksums: Vec<_> = streams.map(|stream| crc32([&stream.content[..]]).to_be_bytes()).collect();
    md5([name.as_bytes(), title.as_bytes(), checksums.as_flattened()])
}

/// The first releases wrote no seal, but put the maker's mark before the [`file_id`].
///
/// That identifier shows a change to any stream. Any other change shows in the layout, since another program
/// either saves the file in a layout of its own or appends to it.
fn is_unedited_from_before_seals(name: &str, file: &[u8]) -> bool {
    if !has_layout_of_first_releases(file) {
        return false;
    }
    let Ok(mut pdf) = Document::load_mem(file) else { return false };
    // These streams were made on saving, after the identifier had been taken.
    pdf.objects.retain(|_, object| !matches!(object.type_name(), Ok(b"ObjStm" | b"XRef")));
    let info = pdf.trailer.get_deref(b"Info", &pdf).and_then(Object::as_dict);
    let title = info.and_then(|info| info.get(b"Title")).and_then(lopdf::decode_text_string);
    let id = u128::from_be_bytes(file_id(&pdf, name, &title.unwrap_or_default()));
    let id = Object::string_literal(format!("{MAKERS_MARK}-{id:032x}"));
    pdf.trailer.get(b"ID").is_ok_and(|found| *found == Object::Array(vec![id.clone(), id]))
}

/// Whether `file` begins and ends as the first releases wrote, and has one cross-reference section, which
/// lies exactly where the ending says.
fn has_layout_of_first_releases(file: &[u8]) -> bool {
    const HEADERS: [&[u8]; 2] = [b"%PDF-1.4\n%\xBB\xAD\xC0\xDE\n", b"%PDF-1.7\n%\xBB\xAD\xC0\xDE\n"];
    let Some((body, ending)) = split_at_startxref(file) else { return false };
    let end_of_object = b"\nendobj\n";
    let objects = match body.strip_suffix(b"\nendobj\n\n") {
        // The last object is a cross-reference stream.
        Some(all_objects) => all_objects,
        // A cross-reference table and its trailer follow the objects.
        None if body.ends_with(b">>\n") => body,
        None => return false,
    };
    let Some(last_end) = memmem::rfind(objects, end_of_object) else { return false };
    let expected_ending = format!("startxref\n{}\n%%EOF\n", last_end + end_of_object.len());
    HEADERS.iter().any(|header| file.starts_with(header))
        && ending == expected_ending.as_bytes()
        && memmem::find(body, b"startxref").is_none()
}
