//! Tells whether the pieces in one directory belong together.

use serde::{Deserialize, Serialize};

use super::checksum;
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Size};
use crate::kit::Record;
use crate::plan::Settings;

/// The kit and the sizes that a file was made for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    kit_crc32: u32,
    card_mm: Size,
    cell_mm: Mm,
    paper_mm: Size,
}

impl Basis {
    pub fn of(kit: &Record, settings: &Settings) -> Self {
        let kit = serde_json::to_vec(kit).expect("a kit's record is plain data");
        let (card_mm, cell_mm, paper_mm) = (settings.card.trim, settings.field.cell, settings.paper);
        Self { kit_crc32: checksum("", &kit), card_mm, cell_mm, paper_mm }
    }

    /// What this was made for and `latest` was not, if that matters to the piece.
    fn difference(&self, latest: &Self, piece: &str) -> Option<String> {
        let size = |what: &str, ours: &dyn ToString, theirs: &dyn ToString| {
            // As text, since the manifest rounds lengths.
            let (ours, theirs) = (ours.to_string(), theirs.to_string());
            (ours != theirs)
                .then(|| format!("another size than the latest build: {what} of {ours} mm, not {theirs} mm"))
        };
        let kit =
            (self.kit_crc32 != latest.kit_crc32).then(|| "another kit than the latest build".to_owned());
        let shows_cards = !matches!(piece, "grids" | "booklet");
        let shows_field = matches!(piece, "field" | "guide" | "kit");
        kit.filter(|_| piece != "grids")
            .or_else(|| size("cards", &self.card_mm, &latest.card_mm).filter(|_| shows_cards))
            .or_else(|| size("cells", &self.cell_mm, &latest.cell_mm).filter(|_| shows_field))
            .or_else(|| size("paper", &self.paper_mm, &latest.paper_mm))
    }
}

/// One warning for each way in which files, given by path and piece, differ from the latest build.
pub fn mismatches<'a>(
    latest: &Basis,
    files: impl Iterator<Item = (&'a str, &'a str, Basis)>,
) -> Vec<Diagnostic> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for (path, piece, basis) in files {
        let Some(difference) = basis.difference(latest, piece) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == difference) {
            Some((_, paths)) => paths.push(path),
            None => groups.push((difference, vec![path])),
        }
    }
    let warning = |(difference, paths): (String, Vec<&str>)| {
        Diagnostic::new(format!("{} made for {difference}", subject(&paths))).hint(
            "build those pieces again with the same options, or give each kit a folder of its own with --out",
        )
    };
    groups.into_iter().map(warning).collect()
}

/// "a.pdf was", or "a.pdf, b.pdf and 12 more were".
pub fn subject(paths: &[&str]) -> String {
    const NAMED: usize = 6;
    match paths {
        [only] => format!("{only} was"),
        [all @ .., last] if all.len() <= NAMED => format!("{} and {last} were", all.join(", ")),
        _ => format!("{} and {} more were", paths[..NAMED].join(", "), paths.len() - NAMED),
    }
}
