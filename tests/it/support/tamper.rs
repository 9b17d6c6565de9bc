//! Spoils a written PDF in the ways that editors and print dialogs do. Pages count from 1.

use lopdf::{
    Dictionary, Document, EncryptionState, EncryptionVersion, Object, ObjectId, Permissions, Stream,
};

pub const POINTS_PER_MM: f64 = 72.0 / 25.4;

/// A PDF in memory, with a method for each kind of edit.
#[derive(Clone)]
pub struct Tampered(pub Document);

impl Tampered {
    pub fn of(pdf: &[u8]) -> Self {
        Self(Document::load_mem(pdf).unwrap())
    }

    pub fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.save_to(&mut bytes).unwrap();
        bytes
    }

    pub fn edit(mut self, edit: impl FnOnce(&mut Document)) -> Self {
        edit(&mut self.0);
        self
    }

    pub fn page_id(&self, page: u32) -> ObjectId {
        self.0.get_pages()[&page]
    }

    /// Sets an entry in a page's dictionary.
    pub fn set(self, page: u32, key: &str, value: impl Into<Object>) -> Self {
        let id = self.page_id(page);
        self.edit(|document| document.get_dictionary_mut(id).unwrap().set(key, value))
    }

    /// Takes `key` out of every dictionary.
    pub fn without(self, key: &str) -> Self {
        fn strip(object: &mut Object, key: &str) {
            match object {
                Object::Array(items) => items.iter_mut().for_each(|item| strip(item, key)),
                Object::Dictionary(dictionary) => {
                    dictionary.remove(key.as_bytes());
                    dictionary.iter_mut().for_each(|(_, value)| strip(value, key));
                }
                _ => {}
            }
        }
        self.edit(|document| {
            document.trailer.remove(key.as_bytes());
            document.objects.values_mut().for_each(|object| strip(object, key));
        })
    }

    pub fn encrypt(self) -> Self {
        self.edit(|document| {
            let owner_password = "owner";
            let user_password = "";
            let permissions = Permissions::all();
            let version = EncryptionVersion::V1 { document, owner_password, user_password, permissions };
            let state = EncryptionState::try_from(version).unwrap();
            document.encrypt(&state).unwrap();
        })
    }

    /// Edits the list of pages.
    pub fn reorder(self, change: impl FnOnce(&mut Vec<ObjectId>)) -> Self {
        let mut pages: Vec<ObjectId> = self.0.page_iter().collect();
        change(&mut pages);
        self.edit(|document| {
            let root = document.catalog().unwrap().get(b"Pages").unwrap().as_reference().unwrap();
            let tree = document.get_dictionary_mut(root).unwrap();
            tree.set("Count", pages.len() as i64);
            tree.set("Kids", pages.into_iter().map(Object::from).collect::<Vec<_>>());
        })
    }

    /// Inserts a copy of `page` before the page numbered `before`.
    pub fn copy(mut self, page: u32, before: usize) -> Self {
        let original = self.0.get_dictionary(self.page_id(page)).unwrap().clone();
        let copy = self.0.add_object(original);
        self.reorder(|pages| pages.insert(before - 1, copy))
    }

    pub fn remove(self, page: usize) -> Self {
        self.reorder(|pages| _ = pages.remove(page - 1))
    }

    pub fn swap(self, first: usize, second: usize) -> Self {
        self.reorder(|pages| pages.swap(first - 1, second - 1))
    }

    /// The content stream of a page, with one `char` for each byte.
    pub fn content(&self, page: u32) -> String {
        let bytes = self.0.get_page_content_with_limit(self.page_id(page), usize::MAX / 2).unwrap();
        bytes.into_iter().map(char::from).collect()
    }

    /// Rewrites the operators of a page, which work in points from its bottom left.
    pub fn rewrite(mut self, page: u32, rewrite: impl FnOnce(&str) -> String) -> Self {
        let bytes = rewrite(&self.content(page)).chars().map(|byte| byte as u8).collect();
        let stream = self.0.add_object(Stream::new(Dictionary::new(), bytes));
        self.set(page, "Contents", stream)
    }

    /// Replaces `old` in every stream with `new`, which must be as long.
    pub fn replace_everywhere(mut self, old: &str, new: &str) -> Self {
        self.0.decompress();
        for stream in self.0.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()) {
            while let Some(at) = stream.content.windows(old.len()).position(|found| found == old.as_bytes()) {
                stream.content[at..at + old.len()].copy_from_slice(new.as_bytes());
            }
        }
        self
    }

    /// Puts `operators`, such as a transform or a clip, in force for all that a page draws.
    pub fn prepend(self, page: u32, operators: &str) -> Self {
        self.rewrite(page, |content| format!("q {operators}\n{content}\nQ"))
    }

    /// Paints over a page, in millimetres from its top left.
    pub fn paint(self, page: u32, operators: &str) -> Self {
        let [_, height] = self.size(page);
        let unit = POINTS_PER_MM;
        self.rewrite(page, |content| format!("q\n{content}\nQ {unit} 0 0 -{unit} 0 {height} cm {operators}"))
    }

    /// The width and height of a page, in points.
    pub fn size(&self, page: u32) -> [f64; 2] {
        let media = self.0.get_dictionary(self.page_id(page)).unwrap().get(b"MediaBox").unwrap();
        [2, 3].map(|side| media.as_array().unwrap()[side].as_float().unwrap().into())
    }

    /// Scales a page's content about its centre. A scale of -1 is a half turn.
    pub fn scale(self, page: u32, scale: f64) -> Self {
        let [x, y] = self.size(page).map(|side| side / 2.0 * (1.0 - scale));
        self.prepend(page, &format!("{scale} 0 0 {scale} {x} {y} cm"))
    }

    /// Moves a page's content, in millimetres.
    pub fn shift(self, page: u32, right: f64, down: f64) -> Self {
        self.prepend(page, &format!("1 0 0 1 {} {} cm", right * POINTS_PER_MM, -down * POINTS_PER_MM))
    }

    /// Gives a page one more resource of a `kind`, named `Extra`.
    pub fn with_resource(mut self, page: u32, kind: &str, resource: impl Into<Object>) -> Self {
        let resource = self.0.add_object(resource);
        let inner = |outer: &Dictionary, key: &str| {
            outer.get_deref(key.as_bytes(), &self.0).and_then(Object::as_dict).cloned().unwrap_or_default()
        };
        let mut resources = inner(self.0.get_dictionary(self.page_id(page)).unwrap(), "Resources");
        let mut named = inner(&resources, kind);
        named.set("Extra", resource);
        resources.set(kind, named);
        self.set(page, "Resources", resources)
    }
}

/// A PDF rectangle, from its left, bottom, right and top edges in points.
pub fn pdf_box(edges: [f64; 4]) -> Vec<Object> {
    edges.map(|edge| Object::Real(edge as f32)).to_vec()
}
