//! The words of a content stream: its operators, and the names of what they use.

use printpdf::{DictItem, Op, PdfDocument, PdfPage, PdfSaveOptions};

use crate::frame::Die;
use crate::press::proof::Compositing;

/// Something that a content stream names. The numbers hold for every file of a build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Font(usize),
    Image(usize),
    Form(usize),
    Overprint(bool),
    /// A frame as a transparency group.
    Layer(usize),
    /// The same, for a mask.
    Mask(usize),
    /// With the frame of its mask, and whether that counts by its opacity alone.
    Compositing(Compositing, Option<(usize, bool)>),
    Shading(usize),
    /// The mask that gives a gradient its opacity.
    Fade(usize),
    /// The spot colour of lines.
    Spot(Die),
}

impl Resource {
    pub fn name(self) -> String {
        match self {
            Self::Font(index) => format!("F{index}"),
            Self::Image(index) => format!("I{index}"),
            Self::Form(index) => format!("X{index}"),
            Self::Overprint(on) => format!("O{}", u8::from(on)),
            Self::Layer(index) => format!("L{index}"),
            Self::Mask(index) => format!("M{index}"),
            Self::Compositing(Compositing { opacity, blend, .. }, mask) => {
                let mask =
                    mask.map(|(index, is_alpha)| format!("{}{index}", if is_alpha { 'A' } else { 'M' }));
                format!("C{opacity}B{blend}{}", mask.unwrap_or_default())
            }
            Self::Shading(index) => format!("S{index}"),
            Self::Fade(index) => format!("G{index}"),
            Self::Spot(die) => die.spot_name().to_owned(),
        }
    }

    /// Its heading among a stream's resources.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Font(_) => "Font",
            Self::Image(_) | Self::Form(_) | Self::Layer(_) | Self::Mask(_) => "XObject",
            Self::Overprint(_) | Self::Compositing(..) | Self::Fade(_) => "ExtGState",
            Self::Shading(_) => "Shading",
            Self::Spot(_) => "ColorSpace",
        }
    }

    /// The operator that paints it, or sets it.
    pub fn invocation(self) -> Op {
        let name = match self.kind() {
            "XObject" => "Do",
            "Shading" => "sh",
            "ColorSpace" => "CS",
            _ => "gs",
        };
        operator(name, DictItem::Name(self.name().into_bytes()))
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
