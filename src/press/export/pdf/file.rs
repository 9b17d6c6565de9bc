//! Puts one PDF file together. printpdf makes the document, and lopdf adds what printpdf cannot express.

use std::io::{self, BufWriter, Write};

use lopdf::{Dictionary, Object, ObjectId, SaveOptions, Stream, StringFormat, dictionary};
use printpdf::{CurTransMat, Op, PdfDocument, PdfPage, PdfSaveOptions, Pt};

use super::PdfExporter;
use super::intent::output_intent;
use super::navigation::{annotation, outline, text_string};
use super::objects::{File, Key};
use super::operators::encode;
use super::seal::{SealingWriter, file_id};
use crate::frame::Stroke;
use crate::geometry::{Mm, Rect};
use crate::press::export::PdfX;
use crate::press::fingerprint::precision::rounded;
use crate::press::impose::{Document, Page};
use crate::press::plan::Flip;

/// The longest array that a reader of PDF 1.4 must take.
const MOST_KIDS: usize = 8191;

pub fn write(document: &Document, exporter: &PdfExporter<'_>, target: &mut dyn Write) -> io::Result<()> {
    let pdfx = exporter.assets.pdfx;
    let pdf = skeleton(document, pdfx);
    let pages: Vec<ObjectId> = pdf.page_iter().collect();
    let mut file = File::new(pdf, exporter);
    for (page, id) in document.pages.iter().zip(&pages) {
        file.fill_page(page, *id, &pages);
    }
    let mut pdf = file.pdf;
    branch_page_tree(&mut pdf, &pages);
    finish_catalog(&mut pdf, document, &pages, pdfx);
    finish_info(&mut pdf, document, pdfx.is_some());
    let id = Object::String(file_id(&pdf, &document.name, &document.title).into(), StringFormat::Hexadecimal);
    pdf.trailer.set("ID", vec![id.clone(), id]);
    // PDF/X-1a stops at 1.4, before object streams. The duplex hint came with 1.7.
    pdf.version = if pdfx.is_some() { "1.4" } else { "1.7" }.to_owned();
    save(pdf, SealingWriter::new(&document.name, target))
}

fn save(mut pdf: lopdf::Document, target: SealingWriter<'_>) -> io::Result<()> {
    let has_object_streams = pdf.version != "1.4";
    let options =
        SaveOptions::builder().use_object_streams(has_object_streams).use_xref_streams(has_object_streams);
    let options = options.max_objects_per_stream(1000).compression_level(4).build();
    // lopdf writes a few bytes at a time.
    let mut buffered = BufWriter::new(target);
    pdf.save_with_options(&mut buffered, options)?;
    buffered.write_all(b"\n")?;
    buffered.into_inner()?.finish()
}

/// Has printpdf write the catalog, the information dictionary and blank pages.
fn skeleton(document: &Document, pdfx: Option<&PdfX>) -> lopdf::Document {
    let mut skeleton = PdfDocument::new(&document.title);
    if let Some(pdfx) = pdfx {
        skeleton.metadata.info.creation_date = pdfx.date;
        skeleton.metadata.info.modification_date = pdfx.date;
    }
    skeleton.pages.extend(document.pages.iter().map(|page| {
        let size = page.frame.size;
        let media = printpdf::Rect::from_wh(Pt(points(size.width)), Pt(points(size.height)));
        PdfPage { trim_box: media.clone(), crop_box: media.clone(), media_box: media, ops: Vec::new() }
    }));
    let mut pdf = skeleton.to_lopdf_document(&PdfSaveOptions::default(), &mut Vec::new());
    for id in pdf.page_iter().collect::<Vec<_>>() {
        let page = dictionary_at(&mut pdf, id);
        for key in ["Contents", "Resources", "Annots", "TrimBox", "CropBox"] {
            page.remove(key.as_bytes());
        }
    }
    pdf.prune_objects();
    pdf.renumber_objects();
    pdf
}

/// Adds a level to the tree of pages if they are too many for one array.
fn branch_page_tree(pdf: &mut lopdf::Document, pages: &[ObjectId]) {
    if pages.len() <= MOST_KIDS {
        return;
    }
    let root = in_trailer(pdf, "Root").get(b"Pages").and_then(Object::as_reference);
    let root = root.expect("printpdf wrote the list of pages");
    let mut branches = Vec::<Object>::new();
    for kids in pages.chunks(MOST_KIDS) {
        let branch = pdf.add_object(dictionary! {
            "Type" => "Pages",
            "Parent" => root,
            "Count" => kids.len() as i64,
            "Kids" => Vec::from_iter(kids.iter().copied().map(Object::from)),
        });
        for page in kids {
            dictionary_at(pdf, *page).set("Parent", branch);
        }
        branches.push(branch.into());
    }
    dictionary_at(pdf, root).set("Kids", branches);
}

impl File<'_> {
    fn fill_page(&mut self, page: &Page, id: ObjectId, pages: &[ObjectId]) {
        let index = self.exporter.assets.survey.index(&page.frame);
        let height = page.frame.size.height;
        let content = self.exporter.content(index);
        let key = Key::Opening { height_bits: points(height).to_bits() };
        let opening = self.once(key, |file| file.pdf.add_object(opening(height)));
        let body = self.once(Key::Body(index), |file| file.pdf.add_object(content.stream.clone()));
        let mut entries = dictionary! {
            "Contents" => vec![opening.into(), body.into()],
            "Resources" => self.resources(&content.resources),
        };

        let on_page = |rect: Rect| -> Object {
            let edges = [rect.x, height - rect.bottom(), rect.right(), height - rect.y];
            edges.map(|edge| points(edge).into()).to_vec().into()
        };
        let for_press = self.exporter.assets.pdfx.is_some();
        for (key, rect) in [("TrimBox", page.trim), ("BleedBox", page.bleed)] {
            if rect.is_some() || for_press {
                entries.set(key, on_page(rect.unwrap_or(page.frame.rect())));
            }
        }
        // PDF/X allows no annotation over the page.
        if !for_press && !page.links.is_empty() {
            let mut annotations = Vec::<Object>::new();
            for link in &page.links {
                if let Some(annotation) = annotation(link, on_page(link.area), pages) {
                    annotations.push(self.pdf.add_object(annotation).into());
                }
            }
            entries.set("Annots", annotations);
        }
        dictionary_at(&mut self.pdf, id).extend(&entries);
    }
}

fn points(length: Mm) -> f32 {
    rounded(length.to_pt())
}

/// The stream that starts each page, and sets its coordinates to millimetres from the top left.
fn opening(height: Mm) -> Stream {
    let scale = Mm(1.0).to_pt() as f32;
    let matrix = CurTransMat::Raw([scale, 0.0, 0.0, -scale, 0.0, points(height)]);
    let limit = Pt(Stroke::MITRE_LIMIT as f32);
    Stream::new(
        dictionary! {},
        encode(vec![Op::SetTransformationMatrix { matrix }, Op::SetMiterLimit { limit }]),
    )
}

fn dictionary_at(pdf: &mut lopdf::Document, id: ObjectId) -> &mut Dictionary {
    pdf.get_dictionary_mut(id).expect("printpdf wrote this dictionary")
}

fn in_trailer<'a>(pdf: &'a mut lopdf::Document, key: &str) -> &'a mut Dictionary {
    let id = pdf.trailer.get(key.as_bytes()).and_then(Object::as_reference);
    dictionary_at(pdf, id.expect("printpdf wrote the trailer"))
}

fn finish_catalog(pdf: &mut lopdf::Document, document: &Document, pages: &[ObjectId], pdfx: Option<&PdfX>) {
    let mut entries = dictionary! { "Lang" => text_string(&document.language) };
    if let Some(outline) = outline(pdf, &document.bookmarks, pages) {
        entries.extend(&dictionary! { "Outlines" => outline, "PageMode" => "UseOutlines" });
    }
    let mut preferences = dictionary! { "DisplayDocTitle" => true };
    if let Some(pdfx) = pdfx {
        entries.set("OutputIntents", vec![output_intent(pdf, pdfx).into()]);
    } else {
        let duplex = match document.duplex {
            // A shop learns from the job ticket which pages go together, and most of them are two-sided.
            None if document.pages.iter().any(|page| page.trim.is_some()) => None,
            None => Some("Simplex"),
            Some(Flip::Long) => Some("DuplexFlipLongEdge"),
            Some(Flip::Short) => Some("DuplexFlipShortEdge"),
        };
        preferences.set("PrintScaling", "None");
        if let Some(duplex) = duplex {
            preferences.set("Duplex", duplex);
        }
    }
    entries.set("ViewerPreferences", preferences);
    // `extend` would keep the names that printpdf has written.
    let catalog = in_trailer(pdf, "Root");
    for (key, value) in entries {
        catalog.set(key, value);
    }
}

/// Replaces printpdf's information dictionary, which has every key. Only a file for a press gets dates.
fn finish_info(pdf: &mut lopdf::Document, document: &Document, for_press: bool) {
    let info = in_trailer(pdf, "Info");
    let written = std::mem::replace(
        info,
        dictionary! { "Title" => text_string(&document.title), "Producer" => text_string("trikit") },
    );
    if for_press {
        info.set("GTS_PDFXVersion", text_string("PDF/X-1a:2003"));
        for key in ["CreationDate", "ModDate", "Trapped"] {
            info.set(key, written.get(key.as_bytes()).expect("printpdf wrote this key").clone());
        }
    }
}
