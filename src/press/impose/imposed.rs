//! Defines the result of imposing a piece: its pages, in the forms that a printer or a machine takes.

use std::sync::Arc;

use super::{CutOut, CutSheet, Faces, Leaf, Page, Picture};
use crate::frame::Bookmark;
use crate::geometry::Size;
use crate::press::plan::{Layout, Sides};

/// One piece, ready to be written.
pub struct Imposed {
    pub layout: Arc<Layout>,
    pub faces: Faces,
    /// The finished size of a board, a page or a box's net. For cards, it is that of the first set.
    pub trim: Size,
    /// The form to print.
    pub form: Form,
    /// The form for a two-sided printer, if `form` is for a one-sided one and they differ.
    pub two_sided: Option<Form>,
    /// The forms that take the place of those in the whole file for each kind of printer. Only the guide has any.
    pub in_whole_files: Vec<(Sides, Form)>,
    /// Further forms, such as the paths for a cutting machine.
    pub extras: Vec<Form>,
}

#[derive(Clone)]
pub enum Form {
    /// Sheets for a home printer.
    Sheets(Vec<Leaf>),
    /// Pages in reading order, for a shop or a screen.
    Pages(Vec<Page>, Vec<Bookmark>),
    /// Pictures for a shop or a virtual table that takes no PDF.
    Pictures(Vec<Picture>),
    /// Large sheets for a shop's press and guillotine.
    PressSheets(Vec<Leaf>),
    /// Paths for a cutting machine to follow.
    CutPaths(Vec<CutSheet>),
    /// Pictures for a cutting machine's own program to print.
    CutOuts(Vec<CutOut>),
}

impl Imposed {
    pub fn new(layout: &Arc<Layout>, trim: Size, form: Form) -> Self {
        Self {
            layout: layout.clone(),
            faces: Faces::None,
            trim,
            form,
            two_sided: None,
            in_whole_files: Vec::new(),
            extras: Vec::new(),
        }
    }

    pub fn form_for(&self, sides: Sides) -> &Form {
        self.two_sided.as_ref().filter(|_| sides == Sides::Two).unwrap_or(&self.form)
    }

    /// The piece's sheets in the file that holds every default piece.
    pub fn leaves_in_whole_file(&self, sides: Sides) -> &[Leaf] {
        let own = self.in_whole_files.iter().find(|(own, _)| *own == sides);
        own.map_or(self.form_for(sides), |(_, form)| form).leaves()
    }

    /// Whether the piece belongs in the file that holds every default piece.
    pub fn is_in_one_file(&self) -> bool {
        self.layout.is_default && self.cut_outs().is_empty()
    }

    /// The pictures that a cutting machine's own program prints.
    pub fn cut_outs(&self) -> &[CutOut] {
        let pictures = self.extras.iter().find_map(|form| match form {
            Form::CutOuts(pictures) => Some(&pictures[..]),
            _ => None,
        });
        pictures.unwrap_or_default()
    }
}

impl Form {
    /// The sheets for a home printer, if it has any.
    pub fn leaves(&self) -> &[Leaf] {
        if let Self::Sheets(leaves) = self { leaves } else { &[] }
    }

    /// The pages that have something on them.
    pub fn pages(&self) -> Vec<&Page> {
        match self {
            Self::Sheets(leaves) | Self::PressSheets(leaves) => {
                leaves.iter().flat_map(Leaf::printed).collect()
            }
            Self::Pages(pages, _) => pages.iter().collect(),
            Self::Pictures(pictures) => pictures.iter().map(|picture| &picture.page).collect(),
            Self::CutPaths(_) | Self::CutOuts(_) => Vec::new(),
        }
    }
}
