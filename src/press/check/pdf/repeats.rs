//! The file that holds every piece repeats the pages of the others, and a page that has passed once need
//! not be read again.

use std::collections::HashMap;

use lopdf::{Dictionary, Object, ObjectId};

use super::objects::Objects;
use crate::hash::{Cache, Digest, DigestBuilder};
use crate::press::check::FileReading;
use crate::press::check::expected::Expected;
use crate::press::check::search::{PageReading, Sighting};

/// Follows from all that a page draws, and all that is expected of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PageName(Digest);

/// What was found on each page that had no fault.
#[derive(Default)]
pub struct SoundPages(Cache<PageName, Vec<Option<Sighting>>>);

impl SoundPages {
    pub(super) fn or_read(&self, name: Option<PageName>, read: impl FnOnce() -> FileReading) -> FileReading {
        let Some(name) = name else { return read() };
        if let Some(found) = self.0.known(&name) {
            let page = PageReading { found, strays: Vec::new(), difference: None };
            return FileReading { pages: vec![page], ..FileReading::default() };
        }
        let reading = read();
        if let ([PageReading { found, difference: None, .. }], [], []) =
            (&reading.pages[..], &reading.faults[..], &reading.warnings[..])
        {
            self.0.get(name, || found.clone());
        }
        reading
    }
}

/// Only for a file as it was built, whose pages inherit nothing and have no annotation that prints.
pub struct PageNames<'a> {
    objects: &'a Objects,
    expected: &'a Expected<'a>,
    hashes: HashMap<ObjectId, Digest>,
}

impl<'a> PageNames<'a> {
    pub fn new(objects: &'a Objects, expected: &'a Expected<'a>) -> Self {
        Self { objects, expected, hashes: HashMap::new() }
    }

    /// `None` for a shop's page, which no other file repeats.
    pub fn of(&mut self, index: usize) -> Option<PageName> {
        let Self { objects, expected, .. } = &*self;
        let mut hasher = DigestBuilder::default();
        let page = objects.page(index).filter(|_| expected.record.settings.vendor.is_none())?;
        let places = Vec::from_iter(expected.places[index].iter().map(|it| (it.face, it.bounds, it.turn)));
        let paper = (expected.page_size(index), expected.printable(index), expected.to_paper(index));
        let meant = (&expected.record.roster, &expected.record.pages[index].fingerprint, places, paper);
        hasher.add(format!("{meant:?}"));
        self.dictionary(page, &mut hasher);
        Some(PageName(hasher.finish()))
    }

    fn dictionary(&mut self, dictionary: &Dictionary, hasher: &mut DigestBuilder) {
        for (key, value) in dictionary.iter().filter(|(key, _)| !matches!(&key[..], b"Parent" | b"Annots")) {
            hasher.add(key);
            self.object(value, hasher);
        }
        hasher.add(0_u8);
    }

    /// The same whatever numbers the file has given its objects.
    fn object(&mut self, object: &Object, hasher: &mut DigestBuilder) {
        match object {
            Object::Reference(id) => hasher.add(self.referred(*id)),
            Object::Dictionary(dictionary) => self.dictionary(dictionary, hasher),
            Object::Stream(stream) => {
                self.dictionary(&stream.dict, hasher);
                hasher.add(&stream.content);
            }
            Object::Array(items) => {
                hasher.add(items.len());
                for item in items {
                    self.object(item, hasher);
                }
            }
            Object::String(bytes, _) => hasher.add(bytes),
            plain => hasher.add(format!("{plain:?}")),
        }
    }

    fn referred(&mut self, id: ObjectId) -> Digest {
        if let Some(known) = self.hashes.get(&id) {
            return *known;
        }
        // This ends a circle of references.
        self.hashes.insert(id, Digest::of(()));
        let mut hasher = DigestBuilder::default();
        let objects = self.objects;
        objects.document.objects.get(&id).into_iter().for_each(|object| self.object(object, &mut hasher));
        self.hashes.insert(id, hasher.finish());
        hasher.finish()
    }
}
