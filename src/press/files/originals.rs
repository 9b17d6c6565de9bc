//! Finds in a manifest the originals that a reprint is to match, and the recipe that made them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FileRecord, Manifest, Roster, RosterCard};
use crate::diagnostic::{Diagnostic, Result, nearest_names};
use crate::piece::{Kind, SheetName};
use crate::press::plan::printer::Printer;

/// All that a build was told, so that it can be repeated.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// Such as `--paper=letter`. Paths start from the output folder.
    pub flags: Vec<String>,
    /// What the printer file held, since it may have been refined since.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printer: Option<Printer>,
}

impl Recipe {
    /// Whether a stored flag is `--copies`.
    pub fn counts_copies(flag: &str) -> bool {
        flag.starts_with("--copies=")
    }
}

impl Manifest {
    /// The files that are no reprints.
    pub fn originals(&self) -> impl Iterator<Item = &FileRecord> {
        self.files.iter().filter(|file| !file.piece.is_reprint())
    }

    fn roster_of(&self, file: &FileRecord) -> Option<&Roster> {
        self.rosters.get(file.roster.as_ref()?)
    }

    /// One file for each piece of cards.
    pub fn card_files(&self) -> Vec<&FileRecord> {
        let files = self.originals().filter(|file| file.piece.kind == Kind::Cut);
        let by_piece: BTreeMap<_, _> = files.map(|file| (&file.piece.name, file)).collect();
        by_piece.into_values().collect()
    }

    /// The cards that the folder holds. Refuses a manifest that has none, or no checksums of them.
    pub fn cards(&self) -> Result<Vec<&RosterCard>> {
        let mut cards = Vec::new();
        for file in self.card_files() {
            self.recipe_of(file)?;
            let roster = self.roster_of(file).expect("a recipe is in a roster");
            let is_in_file = |card: &&RosterCard| {
                roster.faces.get(&card.front).is_some_and(|face| file.holds(Kind::Cut, face.piece.as_deref()))
            };
            cards.extend(roster.cards.iter().filter(is_in_file));
        }
        if cards.is_empty() {
            return Err(Diagnostic::new("this build has no PDF of cards").hint("build them first"));
        }
        Ok(cards)
    }

    /// The first file that has this sheet, and the indices of the sheet's pages in it.
    pub fn sheet(&self, name: &SheetName) -> Result<(&FileRecord, Vec<usize>)> {
        let name = name.to_string();
        for file in self.originals() {
            let has_name = |index: &usize| file.pages[*index].sheet.as_ref() == Some(&name);
            let pages: Vec<usize> = (0..file.pages.len()).filter(has_name).collect();
            if !pages.is_empty() {
                return Ok((file, pages));
            }
        }
        let pages = self.originals().flat_map(|file| &file.pages);
        let names: Vec<&str> = pages.filter_map(|page| page.sheet.as_deref()).collect();
        if names.is_empty() {
            self.originals().try_for_each(|file| self.recipe_of(file).map(drop))?;
            let hint = "only the PDFs for a home printer have them; name single cards with --cards";
            return Err(Diagnostic::new("this build has no named sheets").hint(hint));
        }
        Err(Diagnostic::new(format!("this build has no sheet `{name}`")).hint(nearest_names(&name, names)))
    }

    pub fn recipe_of(&self, file: &FileRecord) -> Result<&Recipe> {
        self.roster_of(file).and_then(|roster| roster.recipe.as_ref()).ok_or_else(|| {
            Diagnostic::new(format!("an earlier trikit built {}, and did not record how", file.path))
                .hint("run the `trikit build` command that made it again")
        })
    }
}
