//! Tells whether the pieces in one folder belong together.

use serde::{Deserialize, Serialize};

use super::{checksum, subject};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Size};
use crate::piece::Kind;
use crate::press::job::{BoardSize, Description};

/// The job and the sizes that a file was made for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MadeFor {
    #[serde(rename = "kit_crc32")]
    job_crc32: u32,
    /// The size of the first set of cards.
    card_mm: Size,
    /// The sizes of any further sets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_cards_mm: Vec<Size>,
    cell_mm: Mm,
    paper_mm: Size,
}

impl MadeFor {
    pub fn new(
        job: &Description,
        cards: impl IntoIterator<Item = Size>,
        cells: Option<BoardSize>,
        paper: Size,
    ) -> Self {
        let json = serde_json::to_vec(job).expect("a description is plain data");
        let mut cards = cards.into_iter();
        Self {
            job_crc32: checksum("", &json),
            card_mm: cards.next().unwrap_or_default(),
            other_cards_mm: cards.collect(),
            cell_mm: cells.map_or(Mm::ZERO, |cells| cells.cell),
            paper_mm: paper,
        }
    }

    /// Describes how this differs from `latest`, in the first way that matters to a piece of this kind.
    fn difference(&self, latest: &Self, kind: Kind) -> Option<String> {
        if self.job_crc32 != latest.job_crc32 && kind != Kind::Pages {
            return Some("another kit than the latest build".to_owned());
        }
        // Sizes are compared as text, since the manifest rounds them.
        let size_difference = |what: &str, text: fn(&Self) -> String| {
            let [ours, theirs] = [self, latest].map(text);
            (ours != theirs)
                .then(|| format!("another size than the latest build: {what} {ours} mm, not {theirs} mm"))
        };
        let shows_cards = !matches!(kind, Kind::Pages | Kind::Book);
        let shows_cells = matches!(kind, Kind::Board | Kind::Guide | Kind::Whole);
        let cards = size_difference("cards of", Self::card_sizes).filter(|_| shows_cards);
        let cells = size_difference("cells of", |it| it.cell_mm.to_string()).filter(|_| shows_cells);
        let paper = size_difference("paper of", |it| it.paper_mm.to_string());
        cards.or(cells).or(paper)
    }

    fn card_sizes(&self) -> String {
        let sizes = [&self.card_mm].into_iter().chain(&self.other_cards_mm);
        sizes.map(Size::to_string).collect::<Vec<_>>().join(" and ")
    }
}

/// One warning for each way in which files, given by path and kind, differ from the latest build.
pub fn mismatches<'a>(
    latest: &MadeFor,
    files: impl Iterator<Item = (&'a str, Kind, MadeFor)>,
) -> Vec<Diagnostic> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for (path, kind, made_for) in files.filter(|(.., made_for)| made_for != latest) {
        let Some(difference) = made_for.difference(latest, kind) else { continue };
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
