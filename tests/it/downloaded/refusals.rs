//! A file that cannot be printed gets a message that names the cause.

use std::io::Write;

use lopdf::{Document, EncryptionState, EncryptionVersion, Object, Permissions, Stream, dictionary};

use super::layout::Deck;
use super::making::{A4, Storage, file, rules};
use super::{build, with_game};
use crate::support::assert_says;
use crate::support::tamper::Tampered;

#[track_caller]
fn assert_refused(pdf: impl AsRef<[u8]>, cause: &str) {
    let sandbox = with_game(pdf);
    let error = build(&sandbox, "").expect(2).stderr;
    for words in ["game.pdf", cause, "hint:"] {
        assert_says(&error, words);
    }
    assert!(!error.contains("panick") && !sandbox.path("output").exists());
}

fn locked(user_password: &str, permissions: Permissions) -> Vec<u8> {
    let lock = |document: &mut Document| {
        document.trailer.set("ID", vec![Object::string_literal("0123456789abcdef"); 2]);
        let version = EncryptionVersion::V2 {
            document,
            owner_password: "owner",
            user_password,
            key_length: 128,
            permissions,
        };
        let state = EncryptionState::try_from(version).unwrap();
        document.encrypt(&state).unwrap();
    };
    file(A4, &Deck::default().pages()).edit(lock).bytes()
}

/// A page that draws a form, which draws the next one `copies` times, and so on to this depth.
fn nested_forms(depth: usize, copies: usize) -> Tampered {
    Storage::PLAIN.file(A4, &["/X Do".to_owned()], |document| {
        let mut resources = dictionary! {};
        let mut operators = "10 10 50 50 re f".to_owned();
        for _ in 0..depth {
            let area = [0, 0, 200, 200].map(Object::from).to_vec();
            let form = dictionary! { "Subtype" => "Form", "BBox" => area, "Resources" => resources };
            let form = document.add_object(Stream::new(form, operators.into_bytes()));
            resources = dictionary! { "XObject" => dictionary! { "X" => form } };
            operators = "/X Do ".repeat(copies);
        }
        resources
    })
}

#[test]
fn a_damaged_file_is_refused() {
    let whole = Deck::default().pdf();
    assert_refused("", "this is not a PDF");
    assert_refused("<!DOCTYPE html><title>Download</title>", "this is not a PDF");
    assert_refused(&whole[..whole.len() / 2], "cut short");
    assert_refused("%PDF-1.4\nnothing\n%%EOF", "damaged");
}

#[test]
fn a_locked_file_is_refused_unless_anyone_may_print_it() {
    assert_refused(locked("secret", Permissions::all()), "needs a password");
    assert_refused(locked("", Permissions::all() - Permissions::PRINTABLE), "forbids printing");
    let sandbox = with_game(locked("", Permissions::PRINTABLE));
    build(&sandbox, "").expect(0);
    assert_eq!(Deck::default().fault_in(&sandbox), None);
}

#[test]
fn a_file_without_cards_is_refused() {
    assert_refused(file(A4, &[rules(), String::new()]).bytes(), "no cards were found");
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_refused(file(A4, &vec![String::new(); 2001]).bytes(), "2001 pages, and the limit is 2000");
    assert_refused(nested_forms(60, 1).bytes(), "more than 48 deep");
    assert_refused(nested_forms(12, 10).bytes(), "limit of 1000000 shapes");

    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![b' '; 110_000_000]).unwrap();
    let bomb = Stream::new(dictionary! { "Filter" => "FlateDecode" }, packer.finish().unwrap());
    let with =
        |stream: Stream| file(A4, &Deck::default().pages()).edit(|it| _ = it.add_object(stream)).bytes();
    assert_refused(with(bomb), "unpacks to more than the limit of 100 MB");
    let picture = dictionary! { "Subtype" => "Image", "Width" => 60_000, "Height" => 60_000 };
    assert_refused(with(Stream::new(picture, Vec::new())), "megapixels");

    let sandbox = with_game("");
    std::fs::File::create(sandbox.path("game.pdf")).unwrap().set_len(600_000_000).unwrap();
    assert_says(&build(&sandbox, "").expect(2).stderr, "500 MB");
}

#[test]
fn pages_that_leave_out_the_backs_get_a_hint_to_name_those() {
    let sandbox = with_game(Deck { backs: "last-page", ..Deck::default() }.pdf());
    for pages in ["1", "1-2"] {
        let error = build(&sandbox, &format!("--backs last-page --pages {pages}")).expect(2).stderr;
        assert_says(&error, "name the pages of the backs as well");
    }
    build(&sandbox, "--backs last-page --pages 1,3").expect(0);
}
