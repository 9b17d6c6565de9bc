//! Tests that a PDF shows by itself whether it was edited, with a seal or from before there were seals.

use lopdf::{IncrementalDocument, SaveOptions};
use memchr::memmem;

use super::press::pdfx;
use super::*;

macro_rules! released {
    ($path:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/product/", $path)).to_vec()
    };
}

/// A file for home and one for a press, each named `test`. They are long enough to be written in pieces.
fn sealed_files() -> [Vec<u8>; 2] {
    let fonts = Fonts::new(None);
    let document = document((0..150).map(|number| {
        let mut page = Frame::new(PAGE);
        write(&mut page, &fonts, &format!("Page {number}"), Point::mm(5.0, 10.0));
        page
    }));
    let pdfx = pdfx(None).unwrap();
    [None, Some(&pdfx)].map(|pdfx| exported(pdfx, |batch| batch.pdf("", &document)).0)
}

/// Each file with the name that it was written under.
fn all_files() -> [(&'static str, Vec<u8>); 5] {
    let [for_home, for_press] = sealed_files();
    [
        ("test", for_home),
        ("test", for_press),
        ("field", released!("format-1/output/field.pdf")),
        ("cards", released!("frozen/threefold/output/cards.pdf")),
        ("field", released!("frozen/own-game/shop/field.pdf")),
    ]
}

/// `file` with its first page turned, which changes no stream.
fn turned(file: &[u8]) -> lopdf::Document {
    let mut pdf = lopdf::Document::load_mem(file).unwrap();
    pdf.get_dictionary_mut(pdf.get_pages()[&1]).unwrap().set("Rotate", 90);
    pdf
}

/// The ways in which a file gets edited, each with what it makes of `file`.
fn edits(file: &[u8]) -> [(&'static str, Vec<u8>); 7] {
    let mut saved = Vec::new();
    turned(file).save_to(&mut saved).unwrap();
    let mut packed = Vec::new();
    let options = SaveOptions::builder().use_object_streams(true).use_xref_streams(true).build();
    turned(file).save_with_options(&mut packed, options).unwrap();

    let mut update =
        IncrementalDocument::create_from(file.to_vec(), lopdf::Document::load_mem(file).unwrap());
    let turned = turned(file);
    let page = turned.get_pages()[&1];
    update.new_document.set_object(page, turned.objects[&page].clone());
    let mut updated = Vec::new();
    update.save_to(&mut updated).unwrap();
    updated.push(b'\n');

    let mut overwritten = file.to_vec();
    overwritten[memmem::find(file, b" cm\n").unwrap() - 1] ^= 1;
    let (first_object, rest) = file.split_at(memmem::find(file, b"\nendobj").unwrap());
    [
        ("saved by another program", saved),
        ("saved with object streams", packed),
        ("updated incrementally", updated),
        ("a digit of a stream overwritten", overwritten),
        ("text typed into it", [first_object, b" % mine", rest].concat()),
        ("text added at its end", [file, b"% mine\n"].concat()),
        ("cut short", file[..file.len() - 1].to_vec()),
    ]
}

#[test]
fn a_file_is_known_under_its_own_name_alone() {
    for (name, file) in all_files() {
        assert!(is_unedited_pdf(name, &file), "{name}");
        assert!(!is_unedited_pdf("my-copy", &file), "{name}");
    }
}

#[test]
fn an_edited_file_is_not_known() {
    for (name, file) in all_files() {
        for (how, edited) in edits(&file) {
            assert!(!is_unedited_pdf(name, &edited), "{name}, {how}");
        }
    }
}

#[test]
fn a_seal_covers_the_first_bytes_the_last_and_those_between() {
    for mut file in sealed_files() {
        assert!(file.len() > 20_000, "{} bytes", file.len());
        let last_bytes = file.len() - 200..file.len();
        for at in (0..last_bytes.start).step_by(97).chain(last_bytes) {
            file[at] ^= 1;
            assert!(!is_unedited_pdf("test", &file), "byte {at}");
            file[at] ^= 1;
        }
    }
}

/// Later releases must know today's files, so the form of the seal may never change.
#[test]
fn a_seal_holds_whatever_the_formatting_of_the_file() {
    assert!(is_unedited_pdf("cards", b"%PDF-2.0\r  any bytes\r%made-by-trikit 5c67e5f9\nstartxref 0 %%EOF"));
}
