//! Writes the output intent, which names the press that a PDF/X file's inks are meant for.

use lopdf::{Dictionary, dictionary};

use super::compressed;
use super::navigation::text_string;
use crate::press::export::PdfX;

pub fn output_intent(pdf: &mut lopdf::Document, pdfx: &PdfX) -> Dictionary {
    let mut intent = dictionary! {
        "Type" => "OutputIntent",
        "S" => "GTS_PDFX",
        "OutputConditionIdentifier" => text_string(&pdfx.press.condition),
        "OutputCondition" => text_string(&pdfx.press.description),
        "Info" => text_string(&pdfx.press.description),
    };
    if pdfx.press.is_registered() {
        intent.set("RegistryName", text_string("http://www.color.org"));
    }
    if let Some(profile) = &pdfx.profile {
        intent.set("DestOutputProfile", pdf.add_object(compressed(dictionary! { "N" => 4 }, &profile.bytes)));
    }
    intent
}
