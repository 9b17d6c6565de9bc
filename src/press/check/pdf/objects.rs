//! A PDF's objects: whether they are whole, and what they declare.

use std::collections::BTreeSet;
use std::io::Read;

use lopdf::{Dictionary, Document, Object, ObjectId};

use crate::press::check::report::{Fault, Location, Rule};
use crate::press::plan::Flip;

/// More than the pixels of the largest picture that a job may have.
const LARGEST_CONTENT: u64 = 1 << 30;

pub struct Objects {
    pub document: Document,
    pub pages: Vec<ObjectId>,
}

impl Objects {
    /// Readers mend or skip what is broken without a word, each in its own way, so it is looked for here.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let document =
            Document::load_mem(bytes).map_err(|error| format!("it cannot be read as a PDF: {error}"))?;
        if document.xref_recovery.is_some() {
            return Err("it is cut short, or its table of objects is broken".into());
        }
        let objects = Self { pages: document.page_iter().collect(), document };
        if objects.is_encrypted() {
            return Ok(objects);
        }
        let mut room = LARGEST_CONTENT;
        for (&(number, _), object) in &objects.document.objects {
            if let Some((missing, _)) = objects.dangling_reference(object) {
                return Err(format!("its object {missing} is missing or cannot be read"));
            }
            let Object::Stream(stream) = object else { continue };
            if stream
                .filters()
                .is_ok_and(|filters| filters.first().is_some_and(|first| first == b"FlateDecode"))
            {
                let mut inflated = flate2::bufread::ZlibDecoder::new(&stream.content[..]).take(room);
                room -= std::io::copy(&mut inflated, &mut std::io::sink())
                    .map_err(|_| format!("the data of its object {number} is corrupt"))?;
            }
            if room == 0 {
                return Err("it unpacks to more than a gigabyte".into());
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

    /// A dictionary, or that of a stream.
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

    /// A name or a string that is not empty.
    pub fn text(&self, dictionary: &Dictionary, key: &str) -> Option<String> {
        match self.get(dictionary, key)? {
            Object::Name(name) => Some(String::from_utf8_lossy(name).into_owned()),
            string => lopdf::decode_text_string(string).ok(),
        }
        .filter(|text| !text.is_empty())
    }

    pub fn declared_page_count(&self) -> Option<usize> {
        let tree = self.dictionary(self.document.catalog().ok()?, "Pages")?;
        self.get(tree, "Count")?.as_i64().ok()?.try_into().ok()
    }

    pub fn page(&self, index: usize) -> Option<&Dictionary> {
        self.document.get_dictionary(*self.pages.get(index)?).ok()
    }

    /// Each page and each form, once, with the first page that draws it.
    pub fn canvases(&self) -> Vec<(usize, &Dictionary)> {
        let mut seen = BTreeSet::new();
        let mut canvases = Vec::new();
        for index in 0..self.pages.len() {
            let mut waiting = vec![self.pages[index]];
            while let Some(id) = waiting.pop() {
                if seen.insert(id)
                    && let Some(canvas) =
                        self.document.get_object(id).ok().and_then(|it| self.as_dictionary(it))
                {
                    canvases.push((index, canvas));
                    // Only a stream can be drawn, and a stream is always an object of its own.
                    let forms = self.resources(canvas).and_then(|all| self.dictionary(all, "XObject"));
                    waiting
                        .extend(forms.into_iter().flatten().filter_map(|(_, form)| form.as_reference().ok()));
                }
            }
        }
        canvases
    }

    /// A page may inherit its resources.
    fn resources<'a>(&'a self, canvas: &'a Dictionary) -> Option<&'a Dictionary> {
        let mut lineage =
            std::iter::successors(Some(canvas), |node| self.dictionary(node, "Parent")).take(32);
        lineage.find_map(|node| self.dictionary(node, "Resources"))
    }

    /// A build makes links alone, and viewers print the other kinds of annotation.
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
        for (index, canvas) in self.canvases() {
            for font in self.resources(canvas).map(|all| self.members(all, "Font")).unwrap_or_default() {
                if reported.contains(&font) || font.has(b"CharProcs") {
                    continue;
                }
                let described = self.members(font, "DescendantFonts").first().copied().unwrap_or(font);
                let is_embedded = self.dictionary(described, "FontDescriptor").is_some_and(|descriptor| {
                    ["FontFile", "FontFile2", "FontFile3"]
                        .iter()
                        .any(|key| self.get(descriptor, key).is_some())
                });
                if !is_embedded {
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
