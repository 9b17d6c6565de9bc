//! Reads a PDF's objects, checks that they are whole, and looks up what they declare.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, LoadOptions, Object, ObjectId};

use super::streams::without_pictures;
use crate::press::check::report::{Fault, Location, Rule};
use crate::press::plan::Flip;

pub struct Objects {
    /// The stream of a picture holds only a digest of its data.
    pub document: Document,
    pub pages: Vec<ObjectId>,
}

impl Objects {
    /// Parses a file, and refuses one that is damaged.
    /// Viewers silently mend or skip damage, each in its own way.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let options = LoadOptions { filter: Some(without_pictures), ..LoadOptions::default() };
        let document = Document::load_mem_with_options(bytes, options)
            .map_err(|error| format!("it cannot be read as a PDF: {error}"))?;
        if document.xref_recovery.is_some() {
            return Err("it is cut short, or its table of objects is broken".into());
        }
        let objects = Self { pages: document.page_iter().collect(), document };
        if objects.is_encrypted() {
            return Ok(objects);
        }
        for object in objects.document.objects.values() {
            if let Some((missing, _)) = objects.dangling_reference(object) {
                return Err(format!("its object {missing} is missing or cannot be read"));
            }
        }
        Ok(objects)
    }

    fn dangling_reference(&self, object: &Object) -> Option<ObjectId> {
        let within =
            |dictionary: &Dictionary| dictionary.iter().find_map(|(_, value)| self.dangling_reference(value));
        match object {
            Object::Reference(id) => Some(*id).filter(|id| !self.document.objects.contains_key(id)),
            Object::Array(items) => items.iter().find_map(|item| self.dangling_reference(item)),
            // A bookmark or link that leads nowhere harms no printed page.
            Object::Dictionary(dictionary) if [&b"Dest"[..], b"D"].iter().any(|key| dictionary.has(key)) => {
                None
            }
            Object::Dictionary(dictionary) => within(dictionary),
            Object::Stream(stream) => within(&stream.dict),
            _ => None,
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.document.is_encrypted() || self.document.was_encrypted()
    }

    pub fn get<'a>(&'a self, dictionary: &'a Dictionary, key: &str) -> Option<&'a Object> {
        dictionary.get_deref(key.as_bytes(), &self.document).ok()
    }

    /// Follows any reference to a dictionary, or to a stream and its dictionary.
    fn as_dictionary<'a>(&'a self, object: &'a Object) -> Option<&'a Dictionary> {
        match self.document.dereference(object).ok()?.1 {
            Object::Stream(stream) => Some(&stream.dict),
            other => other.as_dict().ok(),
        }
    }

    pub fn dictionary<'a>(&'a self, dictionary: &'a Dictionary, key: &str) -> Option<&'a Dictionary> {
        self.as_dictionary(self.get(dictionary, key)?)
    }

    /// The dictionaries in an array, or among the values of a dictionary.
    pub fn members<'a>(&'a self, dictionary: &'a Dictionary, key: &str) -> Vec<&'a Dictionary> {
        match self.get(dictionary, key) {
            Some(Object::Array(items)) => items.iter().filter_map(|item| self.as_dictionary(item)).collect(),
            Some(Object::Dictionary(named)) => {
                named.iter().filter_map(|(_, item)| self.as_dictionary(item)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The value of `key` as text, if it is a name or a string and is not empty.
    pub fn text(&self, dictionary: &Dictionary, key: &str) -> Option<String> {
        let text = match self.get(dictionary, key)? {
            Object::Name(name) => String::from_utf8_lossy(name).into_owned(),
            string => lopdf::decode_text_string(string).ok()?,
        };
        (!text.is_empty()).then_some(text)
    }

    pub fn declared_page_count(&self) -> Option<usize> {
        let tree = self.dictionary(self.document.catalog().ok()?, "Pages")?;
        self.get(tree, "Count")?.as_i64().ok()?.try_into().ok()
    }

    pub fn page(&self, index: usize) -> Option<&Dictionary> {
        self.document.get_dictionary(*self.pages.get(index)?).ok()
    }

    /// The dictionary of each page and of each form, once, with the index of the first page that draws it.
    pub fn pages_and_forms(&self) -> Vec<(usize, &Dictionary)> {
        let mut seen = BTreeSet::new();
        let mut found = Vec::new();
        for (index, page) in self.pages.iter().enumerate() {
            let mut waiting = vec![*page];
            while let Some(id) = waiting.pop() {
                let dictionary =
                    self.document.get_object(id).ok().and_then(|object| self.as_dictionary(object));
                let Some(dictionary) = dictionary.filter(|_| seen.insert(id)) else { continue };
                found.push((index, dictionary));
                if let Some(forms) =
                    self.resources(dictionary).and_then(|all| self.dictionary(all, "XObject"))
                {
                    // Only a stream can be drawn, and a stream is always an indirect object.
                    waiting.extend(forms.iter().filter_map(|(_, form)| form.as_reference().ok()));
                }
            }
        }
        found
    }

    /// The resources of a page or a form. A page may inherit them.
    pub fn resources<'a>(&'a self, page_or_form: &'a Dictionary) -> Option<&'a Dictionary> {
        let mut lineage =
            std::iter::successors(Some(page_or_form), |node| self.dictionary(node, "Parent")).take(32);
        lineage.find_map(|node| self.dictionary(node, "Resources"))
    }

    /// One fault for each page with an annotation that is not a link.
    /// Builds make none, and viewers print them.
    pub fn annotation_faults(&self, file: Location<'_>) -> Vec<Fault> {
        let is_added = |note: &&Dictionary| self.text(note, "Subtype").as_deref() != Some("Link");
        let has_one = |index: &usize| {
            self.page(*index).is_some_and(|page| self.members(page, "Annots").iter().any(is_added))
        };
        let fault = |index| file.page(index).fault(Rule::PageContent, "a note or a stamp has been put on it");
        (0..self.pages.len()).filter(has_one).map(fault).collect()
    }

    /// One fault for each font that is not embedded, on the first page that has it.
    pub fn font_faults(&self, file: Location<'_>) -> Vec<Fault> {
        let mut reported = Vec::new();
        let mut faults = Vec::new();
        for (index, dictionary) in self.pages_and_forms() {
            let Some(resources) = self.resources(dictionary) else { continue };
            for font in self.members(resources, "Font") {
                if !self.is_embedded(font) && !reported.contains(&font) {
                    reported.push(font);
                    let name = self.text(font, "BaseFont").unwrap_or_default();
                    faults.push(
                        file.page(index).fault(Rule::Font, format!("the font {name:?} is not embedded")),
                    );
                }
            }
        }
        faults
    }

    fn is_embedded(&self, font: &Dictionary) -> bool {
        // A Type 3 font holds its glyphs as drawings.
        if font.has(b"CharProcs") {
            return true;
        }
        let font = self.members(font, "DescendantFonts").first().copied().unwrap_or(font);
        let Some(descriptor) = self.dictionary(font, "FontDescriptor") else { return false };
        ["FontFile", "FontFile2", "FontFile3"].iter().any(|key| self.get(descriptor, key).is_some())
    }

    /// How many points a page's unit is.
    pub fn user_unit(&self, index: usize) -> f64 {
        self.page(index).and_then(|page| self.get(page, "UserUnit")?.as_float().ok()).map_or(1.0, f64::from)
    }

    pub fn producer(&self) -> Option<String> {
        self.text(self.dictionary(&self.document.trailer, "Info")?, "Producer")
    }

    fn viewer_preference(&self, key: &str) -> Option<String> {
        self.text(self.dictionary(self.document.catalog().ok()?, "ViewerPreferences")?, key)
    }

    pub fn asks_for_actual_size(&self) -> bool {
        self.viewer_preference("PrintScaling").as_deref() == Some("None")
    }

    pub fn duplex_hint(&self) -> Option<Flip> {
        match self.viewer_preference("Duplex")?.as_str() {
            "DuplexFlipLongEdge" => Some(Flip::Long),
            "DuplexFlipShortEdge" => Some(Flip::Short),
            _ => None,
        }
    }
}
