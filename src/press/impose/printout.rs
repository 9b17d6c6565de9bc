//! Lists which file to print on what, for the guide, the job ticket and the summary. The numbers are counted
//! from the imposed sheets, so they cannot disagree with the files.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{CutOut, Form, Imposed, Leaf, Picture};
use crate::geometry::Size;
use crate::piece::Kind;
use crate::press::plan::carton::BoxKind;
use crate::press::plan::{Backs, HomeMethod, Layout, LayoutBody, Plan, Sides};

pub const SAVE_FILE: &str = "tabletop-simulator.json";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stock {
    Card,
    Paper,
}

/// One piece to print.
pub struct Printout {
    pub layout: Arc<Layout>,
    /// The path of the piece's file in the output folder, or of the folder with its pictures.
    pub file: String,
    /// With manual duplex, the file to print on the other side.
    pub backs: Option<String>,
    /// Another file of the piece that a shop may print from.
    pub alternative: Option<Alternative>,
    pub stock: Stock,
    /// What the file holds: one lot for each set of cards, and a single one for any other piece.
    pub lots: Vec<Lot>,
    /// How many sheets a home printer takes. A shop's files have none.
    pub sheets: usize,
    /// How many mounting boards the sheets are pasted on. Each takes a sheet of fronts and a sheet of backs.
    pub mounts: usize,
    pub two_sided: bool,
    /// The piece's pages in the file that holds every piece, counted from 1.
    pub kit_pages: Option<RangeInclusive<usize>>,
}

/// A number of cards or pages of one finished size. The tiles of a board have the size of the whole.
#[derive(Debug, Clone, Copy)]
pub struct Lot {
    pub trim: Size,
    pub count: usize,
}

#[derive(Debug, Clone)]
pub enum Alternative {
    PressSheets(PressFile),
    /// The paths of its pictures, or that of their folder.
    Pictures(String),
}

/// A file of press sheets, which give every copy of a piece.
#[derive(Debug, Clone)]
pub struct PressFile {
    pub name: String,
    /// How many sheets are printed in all.
    pub sheets: usize,
    /// The run of each form. There are none if the file holds every sheet.
    pub runs: Vec<usize>,
    /// How many cards, or pages, are printed beyond those that are wanted.
    pub overs: usize,
}

impl PressFile {
    /// `wanted` is the number of cards or pages in one copy.
    fn of(plan: &Plan, layout: &Layout, leaves: &[Leaf], wanted: usize) -> Self {
        let run = |leaf: &Leaf| leaf.front.run.unwrap_or(1);
        // A card has one face on the front of its sheet, and a book has half its pages there.
        let sides = if layout.piece.kind == Kind::Book { 2 } else { 1 };
        let printed: usize = leaves.iter().map(|leaf| leaf.front.items.len() * sides * run(leaf)).sum();
        Self {
            name: press_file(plan, layout) + ".pdf",
            sheets: leaves.iter().map(run).sum(),
            runs: leaves.iter().filter_map(|leaf| leaf.front.run).collect(),
            overs: printed - wanted * layout.repeats,
        }
    }
}

/// The names of a piece's files to print, without `.pdf`.
pub struct FileNames {
    pub fronts: String,
    /// Set if the backs have a file of their own.
    pub backs: Option<String>,
}

impl FileNames {
    pub fn of(plan: &Plan, layout: &Layout, sides: Sides) -> Self {
        let name = plan.piece_of(layout).name;
        let is_book = layout.piece.kind == Kind::Book;
        let has_backs = is_book || layout.cut().is_some_and(|cut| cut.backs != Backs::None);
        let fronts = match plan.target.home().map(|home| home.method) {
            Some(HomeMethod::ManualDuplex) if has_backs => {
                return Self { fronts: format!("{name}-fronts"), backs: Some(format!("{name}-backs")) };
            }
            Some(_) if is_book && sides == Sides::One => format!("{name}-one-sided"),
            Some(_) if is_book => format!("{name}-print"),
            _ => name.to_string(),
        };
        Self { fronts, backs: None }
    }
}

/// The name of a piece's file of press sheets, without `.pdf`.
pub fn press_file(plan: &Plan, layout: &Layout) -> String {
    format!("{}-sheets", plan.piece_of(layout).name)
}

/// The folder that the picture is in, or its own path if it is in none.
fn folder_or_file(picture: &Picture) -> String {
    picture.path.split_inclusive('/').take(1).collect()
}

impl Printout {
    pub fn kind(&self) -> Kind {
        self.layout.piece.kind
    }

    /// The path to send to a shop, which is that of the piece's pictures if the shop takes those.
    pub fn file_to_send(&self) -> &str {
        if let Some(Alternative::Pictures(path)) = &self.alternative { path } else { &self.file }
    }

    pub fn sheets_of(printouts: &[Self], stock: Stock) -> usize {
        printouts.iter().filter(|printout| printout.stock == stock).map(|printout| printout.sheets).sum()
    }

    pub fn mounts_of(printouts: &[Self]) -> usize {
        printouts.iter().map(|printout| printout.mounts).sum()
    }

    /// A printout for each piece, on a printer of these `sides`. In the file that holds them all, they follow
    /// `sheets_before` other sheets.
    pub fn list(plan: &Plan, pieces: &[Imposed], sides: Sides, mut sheets_before: usize) -> Vec<Self> {
        let pages_to_a_sheet = if sides == Sides::Two { 2 } else { 1 };
        let mut printouts = Vec::new();
        for imposed in pieces {
            let mut printout = Self::of(plan, imposed, sides);
            if plan.allows_one_file() && imposed.is_in_one_file() {
                let first = sheets_before * pages_to_a_sheet + 1;
                sheets_before += imposed.leaves_in_whole_file(sides).len();
                printout.kit_pages = Some(first..=sheets_before * pages_to_a_sheet);
            }
            printouts.push(printout);
        }
        printouts
    }

    fn of(plan: &Plan, imposed: &Imposed, sides: Sides) -> Self {
        let layout = &imposed.layout;
        let kind = layout.piece.kind;
        let form = imposed.form_for(sides);
        let uploads = imposed.cut_outs().len();
        let (sheets, two_sided) = match form {
            Form::Sheets(_) if uploads > 0 => (uploads, false),
            Form::Sheets(leaves) => (leaves.len(), leaves.iter().any(|leaf| leaf.back.is_some())),
            _ => {
                let has_backs = layout.sets().iter().any(|set| set.prints_backs);
                (0, kind == Kind::Book || has_backs || imposed.faces.board_sides().len() > 1)
            }
        };
        let names = FileNames::of(plan, layout, sides);
        let file = match form {
            _ if uploads > 0 => format!("{}/", CutOut::FOLDER),
            Form::Pictures(pictures) => folder_or_file(&pictures[0]),
            _ => format!("{}.pdf", names.fronts),
        };
        let lots = lots(plan, imposed, form);
        let alternative = imposed.extras.iter().find_map(|form| match form {
            Form::PressSheets(leaves) => {
                let wanted = lots.iter().map(|lot| lot.count).sum();
                Some(Alternative::PressSheets(PressFile::of(plan, layout, leaves, wanted)))
            }
            Form::Pictures(pictures) => {
                let mut paths = Vec::from_iter(pictures.iter().map(folder_or_file));
                paths.dedup();
                Some(Alternative::Pictures(paths.join(", ")))
            }
            _ => None,
        });
        let runs = layout.cut().map_or(&[][..], |cut| &cut.at_home);
        let pasted = || runs.iter().filter(|run| run.pastes_sheets());
        let is_pasted = !runs.is_empty() && pasted().count() == runs.len();
        let is_on_card =
            layout.carton().is_some_and(|it| it.kind() != BoxKind::Game) || (kind == Kind::Cut && !is_pasted);
        // A reprint may have only some of the sheets.
        let mounts = pasted().map(|run| run.packing.sheets.len()).sum::<usize>().min(sheets / 2);
        Self {
            layout: layout.clone(),
            file,
            backs: names.backs.map(|name| name + ".pdf"),
            alternative,
            stock: if is_on_card { Stock::Card } else { Stock::Paper },
            lots,
            sheets,
            mounts,
            two_sided,
            kit_pages: None,
        }
    }
}

fn lots(plan: &Plan, imposed: &Imposed, form: &Form) -> Vec<Lot> {
    let copies = plan.repeats_in_file(&imposed.layout);
    let count = match &imposed.layout.body {
        LayoutBody::Cut(cut) => {
            let sets = cut.printed_sets();
            return sets.map(|set| Lot { trim: set.size.trim, count: set.copies().len() * copies }).collect();
        }
        LayoutBody::Book { .. } => form.pages().iter().map(|page| page.faces.len()).sum::<usize>() / copies,
        LayoutBody::Board(_) => form.pages().len() / imposed.faces.board_sides().len(),
        _ => form.pages().len(),
    };
    vec![Lot { trim: imposed.trim, count }]
}
