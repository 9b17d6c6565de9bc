//! Writes PDFs as other programs would, from operators in millimetres with y downwards.

use kurbo::{Affine, Rect, Size};
use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use crate::support::tamper::{POINTS_PER_MM, Tampered};

pub const A4: Size = Size::new(210.0, 297.0);

/// How a file stores its pages. A viewer shows them the same in every case.
#[derive(Debug, Clone, Copy)]
pub struct Storage {
    pub rotate: i64,
    pub user_unit: f64,
    /// The MediaBox is this many units larger than the CropBox, on each side.
    pub cropped: f64,
}

impl Storage {
    pub const PLAIN: Self = Self { rotate: 0, user_unit: 1.0, cropped: 0.0 };

    /// A file whose pages have this size and these operators. `resources` may add objects for them to use.
    pub fn file(
        self,
        size: Size,
        pages: &[String],
        resources: impl FnOnce(&mut Document) -> Dictionary,
    ) -> Tampered {
        let units = POINTS_PER_MM / self.user_unit;
        let stored = if self.rotate % 180 == 0 { size } else { Size::new(size.height, size.width) } * units;
        let crop = Rect::from_origin_size((self.cropped, self.cropped), stored);
        let onto_page = Affine::translate(crop.center().to_vec2())
            * Affine::rotate((self.rotate as f64).to_radians())
            * Affine::scale_non_uniform(units, -units)
            * Affine::translate(-size.to_vec2() / 2.0);
        let edges = |rect: Rect| [rect.x0, rect.y0, rect.x1, rect.y1].map(Object::from).to_vec();

        let mut document = Document::with_version("1.6");
        let tree = document.new_object_id();
        let mut resources = resources(&mut document);
        let font = dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" };
        resources.set("Font", dictionary! { "F" => document.add_object(font) });
        let resources = document.add_object(resources);
        let mut kids = Vec::new();
        for operators in pages {
            let stream = Stream::new(Dictionary::new(), transformed(onto_page, operators).into_bytes());
            let contents = document.add_object(stream);
            kids.push(Object::from(document.add_object(dictionary! {
                "Type" => "Page",
                "Parent" => tree,
                "MediaBox" => edges(crop.inflate(self.cropped, self.cropped)),
                "CropBox" => edges(crop),
                "Rotate" => self.rotate,
                "UserUnit" => self.user_unit,
                "Resources" => resources,
                "Contents" => contents,
            })));
        }
        let pages = dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids };
        document.objects.insert(tree, pages.into());
        let catalog = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
        document.trailer.set("Root", catalog);
        Tampered(document)
    }
}

pub fn file(size: Size, pages: &[String]) -> Tampered {
    Storage::PLAIN.file(size, pages, |_| Dictionary::new())
}

pub fn transformed(transform: Affine, operators: &str) -> String {
    let factors = transform.as_coeffs().map(|factor| format!("{factor:.6}"));
    format!("q {} cm {operators} Q\n", factors.join(" "))
}

pub fn rectangle(rect: Rect) -> String {
    format!("{:.4} {:.4} {:.4} {:.4} re", rect.x0, rect.y0, rect.width(), rect.height())
}

pub fn line([x0, y0, x1, y1]: [f64; 4]) -> String {
    format!("{x0:.4} {y0:.4} m {x1:.4} {y1:.4} l S\n")
}

/// Black text of 4 mm, whose baseline starts at `x` and `y`.
pub fn text(x: f64, y: f64, words: &str) -> String {
    format!("0 g BT /F 4 Tf 1 0 0 -1 {x:.4} {y:.4} Tm ({words}) Tj ET\n")
}

/// A page of running text.
pub fn rules() -> String {
    let sentence = "Deal five cards to each player. The youngest starts, and play goes round to the left.";
    (0..30).map(|row| text(20.0, 30.0 + 6.0 * f64::from(row), sentence)).collect()
}
