//! Tells whether the pieces in one directory belong together.

use serde::{Deserialize, Serialize};

use super::{FileRecord, Part, checksum, subject};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Size};
use crate::press::job::{CardSize, Description, FieldSize};

/// The job and the sizes that a file was made for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MadeFor {
    #[serde(rename = "kit_crc32")]
    job_crc32: u32,
    card_mm: Size,
    cell_mm: Mm,
    paper_mm: Size,
}

impl MadeFor {
    pub fn of(job: &Description, card: CardSize, field: Option<FieldSize>, paper_mm: Size) -> Self {
        let json = serde_json::to_vec(job).expect("a description is plain data");
        let cell_mm = field.map_or(Mm::ZERO, |field| field.cell);
        Self { job_crc32: checksum("", &json), card_mm: card.trim, cell_mm, paper_mm }
    }

    pub(super) fn of_file(FileRecord { description, settings, .. }: &FileRecord) -> Self {
        Self::of(description, settings.card, settings.field, settings.paper)
    }

    /// What this was made for and `latest` was not, if that matters to the piece.
    fn difference(&self, latest: &Self, part: Part) -> Option<String> {
        let size = |what: &str, ours: &dyn ToString, theirs: &dyn ToString| {
            // As text, since the manifest rounds lengths.
            let ours = ours.to_string();
            let theirs = theirs.to_string();
            (ours != theirs)
                .then(|| format!("another size than the latest build: {what} of {ours} mm, not {theirs} mm"))
        };
        let job =
            (self.job_crc32 != latest.job_crc32).then(|| "another kit than the latest build".to_owned());
        let shows_cards = !matches!(part, Part::Grids | Part::Leaflet | Part::Booklet);
        let shows_field = matches!(part, Part::Field | Part::Guide | Part::Whole);
        job.filter(|_| !matches!(part, Part::Grids | Part::Leaflet))
            .or_else(|| size("cards", &self.card_mm, &latest.card_mm).filter(|_| shows_cards))
            .or_else(|| size("cells", &self.cell_mm, &latest.cell_mm).filter(|_| shows_field))
            .or_else(|| size("paper", &self.paper_mm, &latest.paper_mm))
    }
}

/// One warning for each way in which files, given by path and part, differ from the latest build.
pub fn mismatches<'a>(
    latest: &MadeFor,
    files: impl Iterator<Item = (&'a str, Part, MadeFor)>,
) -> Vec<Diagnostic> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for (path, part, made_for) in files {
        let Some(difference) = made_for.difference(latest, part) else { continue };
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
