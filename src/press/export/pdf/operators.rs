//! Names the resources that a content stream uses, and has printpdf encode the stream's operators.

use printpdf::{
    DictItem, ExtendedGraphicsStateId, FormXObject, Op, PdfDocument, PdfSaveOptions, Pt, ShadingId, XObject,
    XObjectId,
};

use crate::frame::Die;
use crate::press::fingerprint::Compositing;

/// Something that a content stream refers to by name. The indices are the same in every file of a build.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resource {
    Font(usize),
    Image(usize),
    /// A frame, by its index in the survey.
    Form(usize),
    /// The graphics state that turns overprinting on or off.
    Overprint(bool),
    /// A frame as a transparency group.
    Layer(usize),
    /// A frame as the transparency group of a soft mask.
    Mask(usize),
    /// The graphics state in which a layer is painted.
    Compositing(Compositing, Option<SoftMask>),
    Shading(usize),
    /// The graphics state that gives a gradient its opacity.
    OpacityMask(usize),
    /// The colour space of a die line.
    Spot(Die),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoftMask {
    /// The index in the survey of the mask's frame.
    pub frame: usize,
    pub is_alpha: bool,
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
            Self::Compositing(Compositing { opacity, blend, .. }, mask) => match mask {
                None => format!("C{opacity}B{blend}"),
                Some(SoftMask { frame, is_alpha: true }) => format!("C{opacity}B{blend}A{frame}"),
                Some(SoftMask { frame, is_alpha: false }) => format!("C{opacity}B{blend}M{frame}"),
            },
            Self::Shading(index) => format!("S{index}"),
            Self::OpacityMask(index) => format!("G{index}"),
            Self::Spot(die) => die.spot_name().to_owned(),
        }
    }

    /// The key under which it is listed in a resource dictionary.
    pub fn category(self) -> &'static str {
        match self {
            Self::Font(_) => "Font",
            Self::Image(_) | Self::Form(_) | Self::Layer(_) | Self::Mask(_) => "XObject",
            Self::Overprint(_) | Self::Compositing(..) | Self::OpacityMask(_) => "ExtGState",
            Self::Shading(_) => "Shading",
            Self::Spot(_) => "ColorSpace",
        }
    }

    /// The operator that paints or selects it. A font is not selected in this way, since it needs a size.
    pub fn invocation(self) -> Op {
        let name = self.name();
        match self.category() {
            // printpdf's `UseXobject` would wrap it in a transform of its own.
            "XObject" => raw_operator("Do", [DictItem::Name(name.into_bytes())]),
            "Shading" => Op::PaintShading { id: ShadingId(name) },
            "ColorSpace" => Op::SetColorSpaceStroke { id: name },
            _ => Op::LoadGraphicsState { gs: ExtendedGraphicsStateId(name) },
        }
    }
}

/// Has printpdf encode `ops`. It does so only as part of a document, in which a form is the lightest holder.
pub fn encode(ops: Vec<Op>) -> Vec<u8> {
    let form = FormXObject::new(printpdf::Rect::from_wh(Pt(0.0), Pt(0.0)), ops);
    let mut document = PdfDocument::default();
    document.resources.xobjects.map.insert(XObjectId(String::new()), XObject::Form(form));
    // `secure` would drop every operator that is given raw.
    let options = PdfSaveOptions { optimize: false, secure: false, ..Default::default() };
    let (written, _) = printpdf::init_doc_and_resources(&document, &options);
    let Some(lopdf::Object::Stream(form)) = written.objects.into_values().next() else {
        unreachable!("the form is the only object");
    };
    let mut bytes = form.content;
    bytes.push(b'\n');
    bytes
}

/// An operator that printpdf lacks, or would write at greater length.
pub fn raw_operator<const N: usize>(name: &str, operands: [DictItem; N]) -> Op {
    Op::Unknown { key: name.to_owned(), value: operands.into() }
}

/// Most numbers in a matrix are whole. printpdf would give them decimals, which are slow to write.
pub fn matrix_operator(name: &str, matrix: [f32; 6]) -> Op {
    let operand = |number: f32| {
        let whole = i64::from(number as i32);
        if whole as f32 == number { DictItem::Int(whole) } else { DictItem::Real(number) }
    };
    raw_operator(name, matrix.map(operand))
}
