//! Recognises a page that has passed already, so that it need not be read again.
//!
//! This saves much time, since the file that holds every piece repeats the pages of the others.

use std::collections::HashMap;

use lopdf::{Dictionary, Object, ObjectId};

use super::objects::Objects;
use crate::hash::{Cache, Digest, DigestBuilder};
use crate::press::check::FileReading;
use crate::press::check::expected::Expected;
use crate::press::check::search::{PageReading, Sighting};

/// What was found on each page that had no fault, by the digest that [`PageNames`] gives it.
#[derive(Default)]
pub struct SoundPages(Cache<Digest, Vec<Option<Sighting>>>);

impl SoundPages {
    /// What was found on an equal page that passed, or else what `read` finds.
    pub(super) fn or_read(&self, name: Option<Digest>, read: impl FnOnce() -> FileReading) -> FileReading {
        let Some(name) = name else { return read() };
        if let Some(found) = self.0.known(&name).cloned() {
            let page = PageReading { found, strays: Vec::new(), difference: None };
            return FileReading { pages: vec![page], ..FileReading::default() };
        }
        let reading = read();
        if let [PageReading { found, difference: None, .. }] = &reading.pages[..]
            && reading.faults.is_empty()
            && reading.warnings.is_empty()
        {
            self.0.get(name, || found.clone());
        }
        reading
    }
}

/// Names each page of a file by a digest of all that it draws and all that is expected of it.
///
/// It ignores what a page inherits and its annotations,
/// so it may only be used on a file that is as it was built.
pub struct PageNames<'a> {
    objects: &'a Objects,
    expected: &'a Expected<'a>,
    digests: HashMap<ObjectId, Digest>,
}

impl<'a> PageNames<'a> {
    pub fn new(objects: &'a Objects, expected: &'a Expected<'a>) -> Self {
        Self { objects, expected, digests: HashMap::new() }
    }

    /// Returns `None` for a shop's page, since no other file repeats that.
    pub fn of(&mut self, index: usize) -> Option<Digest> {
        let Self { objects, expected, .. } = &*self;
        let mut digest = DigestBuilder::default();
        let page = objects.page(index).filter(|_| expected.record.settings.vendor.is_none())?;
        let places =
            Vec::from_iter(expected.places[index].iter().map(|place| (place.face, place.bounds, place.turn)));
        let paper = (expected.page_size(index), expected.printable(index), expected.to_paper(index));
        let meant = (&expected.record.roster, &expected.record.pages[index].fingerprint, places, paper);
        digest.add(format!("{meant:?}"));
        self.dictionary(page, &mut digest);
        Some(digest.finish())
    }

    fn dictionary(&mut self, dictionary: &Dictionary, digest: &mut DigestBuilder) {
        for (key, value) in dictionary.iter().filter(|(key, _)| !matches!(&key[..], b"Parent" | b"Annots")) {
            digest.add(key);
            self.object(value, digest);
        }
        digest.add(0_u8);
    }

    /// A reference counts as what it refers to, so the numbers that a file gives its objects do not matter.
    fn object(&mut self, object: &Object, digest: &mut DigestBuilder) {
        match object {
            Object::Reference(id) => digest.add(self.referred(*id)),
            Object::Dictionary(dictionary) => self.dictionary(dictionary, digest),
            Object::Stream(stream) => {
                self.dictionary(&stream.dict, digest);
                digest.add(&stream.content);
            }
            Object::Array(items) => {
                digest.add(items.len());
                for item in items {
                    self.object(item, digest);
                }
            }
            Object::String(bytes, _) => digest.add(bytes),
            plain => digest.add(format!("{plain:?}")),
        }
    }

    fn referred(&mut self, id: ObjectId) -> Digest {
        if let Some(known) = self.digests.get(&id) {
            return *known;
        }
        // This entry ends the recursion if the object refers back to itself.
        self.digests.insert(id, Digest::of(()));
        let mut digest = DigestBuilder::default();
        let objects = self.objects;
        if let Some(object) = objects.document.objects.get(&id) {
            self.object(object, &mut digest);
        }
        let digest = digest.finish();
        self.digests.insert(id, digest);
        digest
    }
}
