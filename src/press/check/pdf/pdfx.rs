//! Checks the rules of PDF/X-1a:2003 that concern a file's objects.

use kurbo::Rect as Area;
use lopdf::{Dictionary, Object};

use super::objects::Objects;
use crate::checksum::crc32;
use crate::press::check::report::{Fault, Location, Rule};
use crate::press::plan::PressCondition;

const VERSION: &str = "PDF/X-1a:2003";

impl Objects {
    pub fn pdfx_faults(&self, file: Location<'_>, press: &PressCondition) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (rule, message) in self.document_faults(press) {
            faults.push(file.fault(rule, message));
        }
        for (index, dictionary) in self.pages_and_forms() {
            let group_kind = self.dictionary(dictionary, "Group").and_then(|group| self.text(group, "S"));
            if group_kind.as_deref() == Some("Transparency") {
                faults.push(file.page(index).fault(Rule::PdfxTransparency, "it has a transparency group"));
            }
            if self.has_annotation_over_page(dictionary) {
                faults.push(file.page(index).fault(Rule::PdfxAnnotation, "an annotation lies over the page"));
            }
        }
        faults
    }

    /// The rules that the file as a whole breaks, each with a message.
    fn document_faults(&self, press: &PressCondition) -> Vec<(Rule, String)> {
        let document = &self.document;
        let empty = Dictionary::new();
        let catalog = document.catalog().unwrap_or(&empty);
        let info = self.dictionary(&document.trailer, "Info").unwrap_or(&empty);
        let mut faults = Vec::new();

        let version = document.version.clone().max(self.text(catalog, "Version").unwrap_or_default());
        if version.as_str() > "1.4" {
            faults
                .push((Rule::PdfxVersion, format!("it is PDF {version}, and {VERSION} allows 1.4 at most")));
        }
        if self.text(info, "GTS_PDFXVersion").as_deref() != Some(VERSION) {
            faults.push((Rule::PdfxInfo, format!("its GTS_PDFXVersion does not say {VERSION}")));
        }
        for key in ["Title", "CreationDate", "ModDate"] {
            if self.text(info, key).is_none() {
                faults.push((Rule::PdfxInfo, format!("its document information has no {key}")));
            }
        }
        let trapped = self.get(info, "Trapped").and_then(|trapped| trapped.as_name().ok());
        if !matches!(trapped, Some(b"True" | b"False")) {
            faults.push((Rule::PdfxInfo, "its Trapped is not the name /True or /False".into()));
        }
        if !matches!(self.get(&document.trailer, "ID"), Some(Object::Array(parts)) if parts.len() == 2) {
            faults.push((Rule::PdfxId, "its trailer has no ID".into()));
        }
        if let Some(message) = self.intent_fault(catalog, press) {
            faults.push((Rule::PdfxOutputIntent, message));
        }
        let filters = document.objects.values().filter_map(|object| object.as_stream().ok()?.filters().ok());
        if filters.flatten().any(|filter| filter == b"LZWDecode") {
            faults.push((Rule::PdfxLzw, "it uses LZW compression".into()));
        }
        faults
    }

    fn has_annotation_over_page(&self, page: &Dictionary) -> bool {
        let printed = self.area(page, "BleedBox").or_else(|| self.area(page, "TrimBox"));
        let mut annotations =
            self.members(page, "Annots").into_iter().filter_map(|note| self.area(note, "Rect"));
        annotations.any(|note| printed.is_none_or(|printed| printed.intersect(note).area() > 0.0))
    }

    fn intent_fault(&self, catalog: &Dictionary, press: &PressCondition) -> Option<String> {
        let mut intents = self.members(catalog, "OutputIntents");
        intents.retain(|intent| self.text(intent, "S").as_deref() == Some("GTS_PDFX"));
        let [intent] = intents[..] else {
            return Some(format!("it has {} GTS_PDFX output intents, and needs one", intents.len()));
        };
        let Some(named) = self.text(intent, "OutputConditionIdentifier") else {
            return Some("its output intent has no OutputConditionIdentifier".into());
        };
        let profile = self.get(intent, "DestOutputProfile").and_then(|profile| profile.as_stream().ok());
        let checksum =
            profile.and_then(|stream| stream.get_plain_content().ok()).map(|bytes| crc32([&bytes[..]]));
        let has_registry = self.text(intent, "RegistryName").is_some();
        Some(if named != press.condition {
            format!("its output intent is {named:?}, and the shop asks for {:?}", press.condition)
        } else if press.profile_crc32.is_some() && checksum != press.profile_crc32 {
            "its output intent does not hold the profile that it was built with".into()
        } else if has_registry && !press.is_registered() {
            format!("its output intent presents {named:?} as a registered condition")
        } else if !has_registry && profile.is_none() && press.is_registered() {
            "its output intent has neither a RegistryName nor a DestOutputProfile".into()
        } else {
            return None;
        })
    }

    /// The rectangle under `key`, in the file's own units.
    pub fn area(&self, dictionary: &Dictionary, key: &str) -> Option<Area> {
        let array = self.get(dictionary, key)?.as_array().ok()?;
        let numbers = array.iter().map(|number| number.as_float().ok().map(f64::from));
        let [x0, y0, x1, y1] = numbers.collect::<Option<Vec<_>>>()?[..] else { return None };
        Some(Area::new(x0, y0, x1, y1).abs())
    }
}
