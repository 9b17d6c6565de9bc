//! The words of a content stream: its operators, and the names of what they use.

use printpdf::{DictItem, FormXObject, Op, PdfDocument, PdfSaveOptions, Pt, XObject, XObjectId};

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

/// Has printpdf encode `ops`. It does so only as part of a document, in which a form is the lightest holder.
pub fn encode(ops: Vec<Op>) -> Vec<u8> {
    let form = FormXObject::new(printpdf::Rect::from_wh(Pt(0.0), Pt(0.0)), ops);
    let mut document = PdfDocument::default();
    document.resources.xobjects.map.insert(XObjectId(String::new()), XObject::Form(form));
    // `secure` would drop every operator that printpdf has no name for.
    let options = PdfSaveOptions { optimize: false, secure: false, ..Default::default() };
    let (written, _) = printpdf::init_doc_and_resources(&document, &options);
    let Some(lopdf::Object::Stream(form)) = written.objects.into_values().next() else {
        unreachable!("the form is the only object");
    };
    let mut bytes = form.content;
    bytes.push(b'\n');
    bytes
}

/// An operator that printpdf has no fitting name for.
pub fn operator(name: &str, operand: DictItem) -> Op {
    Op::Unknown { key: name.to_owned(), value: vec![operand] }
}
