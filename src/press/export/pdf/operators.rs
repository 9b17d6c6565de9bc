//! The words of a content stream: its operators, and the names of what they use.

use printpdf::{DictItem, Op, PdfDocument, PdfPage, PdfSaveOptions};

/// Something that a content stream names. The numbers hold for every file of a build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Font(usize),
    Image(usize),
    Form(usize),
    Overprint(bool),
}

impl Resource {
    pub fn name(self) -> String {
        match self {
            Self::Font(index) => format!("F{index}"),
            Self::Image(index) => format!("I{index}"),
            Self::Form(index) => format!("X{index}"),
            Self::Overprint(on) => format!("O{}", u8::from(on)),
        }
    }
}

/// printpdf encodes operators only as part of a document, so they get a page of their own.
pub fn encode(ops: Vec<Op>) -> Vec<u8> {
    let pages = vec![PdfPage::new(printpdf::Mm(1.0), printpdf::Mm(1.0), ops)];
    let options = PdfSaveOptions { optimize: false, secure: false, ..Default::default() };
    let scratch = PdfDocument { pages, ..Default::default() }.to_lopdf_document(&options, &mut Vec::new());
    let content = scratch.objects.into_values().find_map(|object| match object {
        lopdf::Object::Stream(stream) => Some(stream.content),
        _ => None,
    });
    let mut bytes = content.expect("a page has a content stream");
    bytes.push(b'\n');
    bytes
}

/// An operator that printpdf has no fitting name for.
pub fn operator(name: &str, operand: DictItem) -> Op {
    Op::Unknown { key: name.to_owned(), value: vec![operand] }
}
