//! Names the rules of `check`, and gathers the faults that it finds into a report.

use std::fmt;

use kurbo::Vec2;
use serde::{Serialize, Serializer};

use crate::geometry::Mm;
use crate::press::fingerprint::TOLERANCE;

macro_rules! rules {
    ($($rule:ident = $name:literal,)*) => {
        /// `docs/check.md` says what each rule means.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Rule { $($rule,)* }

        impl Rule {
            const NAMES: &[&str] = &[$($name,)*];
        }
    };
}

rules! {
    Manifest = "manifest",
    Draft = "draft",
    FileMissing = "file-missing",
    FileDamaged = "file-damaged",
    FileChanged = "file-changed",
    FileRewritten = "file-rewritten",
    PageCount = "page-count",
    PageSize = "page-size",
    PageScaled = "page-scaled",
    PageMoved = "page-moved",
    PageContent = "page-content",
    Margin = "margin",
    Font = "font",
    Hairline = "hairline",
    DuplexHint = "duplex-hint",
    CardMissing = "card-missing",
    CardDoubled = "card-doubled",
    CardMisplaced = "card-misplaced",
    BackMismatch = "back-mismatch",
    BackTurned = "back-turned",
    BackShifted = "back-shifted",
    TileMisplaced = "tile-misplaced",
    TileJoin = "tile-join",
    BookletOrder = "booklet-order",
    CutPath = "cut-path",
    Boxes = "boxes",
    Bleed = "bleed",
    SafeArea = "safe-area",
    TotalInk = "total-ink",
    PlainBlack = "plain-black",
    ImageResolution = "image-resolution",
    PixelSize = "pixel-size",
    PixelFormat = "pixel-format",
    Guillotine = "guillotine",
    DieLine = "die-line",
    VendorProduct = "vendor-product",
    PdfxVersion = "pdfx-version",
    PdfxInfo = "pdfx-info",
    PdfxId = "pdfx-id",
    PdfxOutputIntent = "pdfx-output-intent",
    PdfxColor = "pdfx-color",
    PdfxTransparency = "pdfx-transparency",
    PdfxLzw = "pdfx-lzw",
    PdfxEncryption = "pdfx-encryption",
    PdfxAnnotation = "pdfx-annotation",
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fault {
    pub rule: Rule,
    /// The file's path, as the manifest has it.
    pub file: String,
    /// Counted from 1; `None` for a fault of the whole file.
    pub page: Option<usize>,
    pub message: String,
}

/// The file, or the page of a file, where a fault lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location<'a> {
    pub file: &'a str,
    /// Counted from 0.
    pub page: Option<usize>,
}

impl<'a> Location<'a> {
    pub fn file(file: &'a str) -> Self {
        Self { file, page: None }
    }

    pub fn page(self, index: usize) -> Self {
        Self { page: Some(index), ..self }
    }

    pub fn fault(self, rule: Rule, message: impl Into<String>) -> Fault {
        let page = self.page.map(|index| index + 1);
        Fault { rule, file: self.file.to_owned(), page, message: message.into() }
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.page {
            Some(index) => write!(f, "page {} of {}", index + 1, self.file),
            None => f.write_str(self.file),
        }
    }
}

#[derive(Debug, Default)]
pub struct Report {
    /// The faults, sorted by file and page. A page has at most one for each rule.
    pub errors: Vec<Fault>,
    pub notes: Vec<String>,
    /// How many files were read back.
    pub files: usize,
    /// How many pages those files have.
    pub pages: usize,
    /// How many further files were compared with their checksums.
    pub pictures: usize,
}

/// `2 mm right and 0.5 mm up`, or `None` for no shift to speak of.
pub(super) fn shift_in_words(shift: Vec2) -> Option<String> {
    let mut parts = Vec::new();
    for (by, negative, positive) in [(shift.x, "left", "right"), (shift.y, "up", "down")] {
        if by.abs() > TOLERANCE / 2.0 {
            parts.push(format!("{} mm {}", Mm(by.abs()), if by > 0.0 { positive } else { negative }));
        }
    }
    (shift.hypot() > TOLERANCE).then(|| parts.join(" and "))
}

/// The fault of a page whose content is at `scale`, unless that is its true size.
pub(super) fn scaled(location: Location<'_>, scale: f64) -> Option<Fault> {
    let message = || format!("the content is at {:.1}% of its true size", scale * 100.0);
    ((scale - 1.0).abs() > 0.002).then(|| location.fault(Rule::PageScaled, message()))
}

/// Sorts the faults, and folds those of one rule on one page into the first.
pub(super) fn condensed(mut faults: Vec<Fault>) -> Vec<Fault> {
    fn key(fault: &Fault) -> (&str, Option<usize>, u8) {
        (&fault.file, fault.page, fault.rule as u8)
    }
    faults.sort_by(|a, b| key(a).cmp(&key(b)));
    faults.dedup();
    let mut folded = Vec::new();
    for alike in faults.chunk_by(|a, b| key(a) == key(b)) {
        let mut first = alike[0].clone();
        if alike.len() > 1 {
            first.message += &format!(" (and {} more like it)", alike.len() - 1);
        }
        folded.push(first);
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_list_exactly_the_rules() {
        let rows = include_str!("../../../docs/check.md").lines().filter_map(|line| line.strip_prefix("| `"));
        let listed: Vec<&str> = rows.filter_map(|row| row.split('`').next()).collect();
        assert_eq!(listed, Rule::NAMES);
    }
}
