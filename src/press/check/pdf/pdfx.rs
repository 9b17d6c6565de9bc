//! The rules of PDF/X-1a:2003 that concern a file's objects.

use kurbo::Rect as Area;
use lopdf::{Dictionary, Object};

use super::objects::Objects;
use crate::checksum::crc32;
use crate::press::check::report::{Fault, Location, Rule};
use crate::press::plan::PressCondition;

const VERSION: &str = "PDF/X-1a:2003";

impl Objects {
    pub fn pdfx_faults(&self, file: Location<'_>, press: &PressCondition) -> Vec<Fault> {
        let document = &self.document;
        let mut faults = Vec::new();
        let mut fault = |rule, message: String| faults.push(file.fault(rule, message));
        let nothing = Dictionary::new();
        let catalog = document.catalog().unwrap_or(&nothing);

        let version = document.version.clone().max(self.text(catalog, "Version").unwrap_or_default());
        if version.as_str() > "1.4" {
            fault(Rule::PdfxVersion, format!("it is PDF {version}, and {VERSION} allows 1.4 at most"));
        }
        let info = self.dictionary(&document.trailer, "Info").unwrap_or(&nothing);
        if self.text(info, "GTS_PDFXVersion").as_deref() != Some(VERSION) {
            fault(Rule::PdfxInfo, format!("its GTS_PDFXVersion does not say {VERSION}"));
        }
        for key in
            ["Title", "CreationDate", "ModDate"].into_iter().filter(|key| self.text(info, key).is_none())
        {
            fault(Rule::PdfxInfo, format!("its document information has no {key}"));
        }
        if !matches!(
            self.get(info, "Trapped").and_then(|trapped| trapped.as_name().ok()),
            Some(b"True" | b"False")
        ) {
            fault(Rule::PdfxInfo, "its Trapped is not the name /True or /False".into());
        }
        if !matches!(self.get(&document.trailer, "ID"), Some(Object::Array(parts)) if parts.len() == 2) {
            fault(Rule::PdfxId, "its trailer has no ID".into());
        }
        if let Some(message) = self.intent_fault(catalog, press) {
            fault(Rule::PdfxOutputIntent, message);
        }
        let mut streams =
            document.objects.values().filter_map(|object| object.as_stream().ok()?.filters().ok());
        if streams.any(|filters| filters.iter().any(|filter| filter == b"LZWDecode")) {
            fault(Rule::PdfxLzw, "it uses LZW compression".into());
        }
        for (index, canvas) in self.canvases() {
            if self.dictionary(canvas, "Group").and_then(|group| self.text(group, "S")).as_deref()
                == Some("Transparency")
            {
                faults.push(file.page(index).fault(Rule::PdfxTransparency, "it has a transparency group"));
            }
            let printed = self.area(canvas, "BleedBox").or_else(|| self.area(canvas, "TrimBox"));
            let is_over_the_page = |note: &&Dictionary| {
                self.area(note, "Rect")
                    .is_some_and(|note| printed.is_none_or(|page| page.intersect(note).area() > 0.0))
            };
            if self.members(canvas, "Annots").iter().any(is_over_the_page) {
                faults.push(file.page(index).fault(Rule::PdfxAnnotation, "an annotation lies over the page"));
            }
        }
        faults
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
        let checksum = profile.and_then(|it| it.get_plain_content().ok()).map(|bytes| crc32([&bytes[..]]));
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

    /// A rectangle, in the file's own units.
    pub fn area(&self, dictionary: &Dictionary, key: &str) -> Option<Area> {
        let numbers = self
            .get(dictionary, key)?
            .as_array()
            .ok()?
            .iter()
            .map(|number| number.as_float().ok().map(f64::from));
        let [x0, y0, x1, y1] = numbers.collect::<Option<Vec<_>>>()?[..] else { return None };
        Some(Area::new(x0, y0, x1, y1).abs())
    }
}
