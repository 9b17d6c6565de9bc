//! Sets one chapter and breaks it into pages.

use super::flow::{PageReference, Row, Typesetter};
use super::index::HeadingIndex;
use super::paginate::{PageFill, paginate};
use super::style::BookletStyle;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::LinkTarget;
use crate::geometry::Mm;

/// The factors by which a chapter's type may be scaled to save a page.
const SMALLER_TYPE: [f64; 2] = [0.96, 0.92];

pub struct ChapterPages {
    pub pages: Vec<Vec<Row>>,
    page_references: Vec<PageReference>,
    pub warnings: Vec<Diagnostic>,
}

impl ChapterPages {
    /// Sets the chapter at position `chapter` of the index.
    pub fn set(style: &BookletStyle, index: &HeadingIndex, chapter: usize) -> Result<Self> {
        let mut typesetter = Typesetter::new(style, index, chapter);
        let rows = typesetter.rows()?;
        Ok(Self {
            pages: paginate(rows, style.text_area.height),
            page_references: typesetter.page_references,
            warnings: typesetter.remarks.found,
        })
    }

    /// Sets a chapter, in slightly smaller type if that saves a last page that it only just runs on to.
    pub fn set_compactly(style: &BookletStyle, index: &HeadingIndex, chapter: usize) -> Result<Self> {
        let page_height = style.text_area.height;
        let usual = Self::set(style, index, chapter)?;
        let height: Mm = usual.pages.iter().map(|rows| PageFill::of(rows).least_height()).sum();
        let one_page_fewer = usual.pages.len().saturating_sub(1);
        let overrun = height - page_height * one_page_fewer as f64;
        for factor in SMALLER_TYPE {
            // Smaller type takes fewer lines, and each line is lower. The cube is a generous guess at both.
            let likely_saving = height * (1.0 - factor.powi(3));
            if overrun < likely_saving.min(page_height * 0.5) {
                let smaller = Self::set(&style.with_smaller_text(factor), index, chapter)?;
                if smaller.pages.len() <= one_page_fewer {
                    return Ok(smaller);
                }
            }
        }
        Ok(usual)
    }

    /// Whether every page number that the chapter prints is still right.
    pub fn is_up_to_date(&self, index: &HeadingIndex) -> bool {
        self.page_references
            .iter()
            .all(|reference| index.target(&reference.destination) == Ok(LinkTarget::Page(reference.page)))
    }
}
