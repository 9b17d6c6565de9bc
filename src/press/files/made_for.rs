//! Tells whether the pieces in one folder belong together.

use serde::{Deserialize, Serialize};

use super::manifest::ListedFile;
use super::{Settings, checksum, subject};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Size};
use crate::piece::Kind;
use crate::press::job::{BoardSize, Description};
use crate::press::plan::{Cutter, Method};

/// The job, the sizes and the way of printing that a file was made for.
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
    /// The first manifests do not record it for pictures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    process: Option<Process>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Process {
    method: Method,
    #[serde(skip_serializing_if = "Option::is_none")]
    vendor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cutter: Option<Cutter>,
    /// The checksum of the settings that fit the sheets to one printer.
    printer_crc32: u32,
    /// The checksum of all the settings.
    settings_crc32: u32,
    /// The checksum of the texts of the job's books, which its description leaves out.
    texts_crc32: u32,
}

fn json_checksum(value: impl Serialize) -> u32 {
    checksum("", &serde_json::to_vec(&value).expect("it is plain data"))
}

impl MadeFor {
    pub fn new(
        job: &Description,
        cards: impl IntoIterator<Item = Size>,
        cells: Option<BoardSize>,
        paper: Size,
    ) -> Self {
        let mut cards = cards.into_iter();
        Self {
            job_crc32: json_checksum(job),
            card_mm: cards.next().unwrap_or_default(),
            other_cards_mm: cards.collect(),
            cell_mm: cells.map_or(Mm::ZERO, |cells| cells.cell),
            paper_mm: paper,
            process: None,
        }
    }

    /// Adds the settings of the build as a whole.
    pub fn printed_with(self, settings: &Settings, texts_crc32: u32) -> Self {
        let process = Process {
            method: settings.method,
            vendor: settings.vendor.as_ref().map(|vendor| vendor.name.clone()),
            cutter: settings.cutter,
            printer_crc32: json_checksum((settings.flip, settings.back_order, settings.correction)),
            settings_crc32: json_checksum(settings),
            texts_crc32,
        };
        Self { process: Some(process), ..self }
    }

    /// Whether both are known to differ in this part of their process.
    fn differs_in<'a, T: PartialEq>(&'a self, other: &'a Self, part: fn(&'a Process) -> T) -> bool {
        self.process
            .as_ref()
            .zip(other.process.as_ref())
            .is_some_and(|(ours, theirs)| part(ours) != part(theirs))
    }

    /// Whether nothing is known to differ: neither the job nor any setting.
    pub(super) fn is_same_as(&self, latest: &Self) -> bool {
        self.process == latest.process && self.difference(latest, Kind::Whole).is_none()
    }

    /// Whether the vendors differ. Printing at home counts as a vendor of its own.
    pub(super) fn has_other_vendor(&self, latest: &Self) -> bool {
        self.differs_in(latest, |process| &process.vendor)
    }

    /// Whether a piece of this kind would have been made in another way.
    pub(super) fn has_other_process(&self, latest: &Self, kind: Kind) -> bool {
        let is_cut_out = matches!(kind, Kind::Cut | Kind::Box);
        kind != Kind::Board && self.differs_in(latest, |process| process.method)
            || is_cut_out && self.differs_in(latest, |process| (process.cutter, process.printer_crc32))
    }

    /// Whether a piece of this kind would have had other contents, another size or another process.
    pub(super) fn looks_otherwise(&self, latest: &Self, kind: Kind) -> bool {
        self.difference(latest, kind).is_some()
            || kind == Kind::Cut && self.has_other_process(latest, kind)
            || kind == Kind::Book && self.differs_in(latest, |process| process.texts_crc32)
    }

    /// Describes how this differs from `latest`, in the first way that matters to a piece of this kind.
    fn difference(&self, latest: &Self, kind: Kind) -> Option<String> {
        if self.job_crc32 != latest.job_crc32 && kind != Kind::Pages {
            return Some("another kit, or for this one before it was changed".to_owned());
        }
        // Sizes are compared as text, since the manifest rounds them.
        let size_difference = |what: &str, text: fn(&Self) -> String| {
            let [ours, theirs] = [self, latest].map(text);
            (ours != theirs)
                .then(|| format!("another size than the latest build: {what} {ours} mm, not {theirs} mm"))
        };
        let shows_cards = !matches!(kind, Kind::Pages | Kind::Book);
        let shows_cells = matches!(kind, Kind::Board | Kind::Guide | Kind::Whole | Kind::Reprint);
        let cards = size_difference("cards of", Self::card_sizes).filter(|_| shows_cards);
        let cells = size_difference("cells of", |it| it.cell_mm.to_string()).filter(|_| shows_cells);
        let paper = size_difference("paper of", |it| it.paper_mm.to_string());
        let has_two_sides = matches!(kind, Kind::Cut | Kind::Book);
        let method = (has_two_sides && self.differs_in(latest, |process| process.method))
            .then(|| "another --method than the latest build".to_owned());
        cards.or(cells).or(paper).or(method)
    }

    fn card_sizes(&self) -> String {
        let sizes = [&self.card_mm].into_iter().chain(&self.other_cards_mm);
        sizes.map(Size::to_string).collect::<Vec<_>>().join(" and ")
    }
}

/// One warning for each way in which files differ from the latest build.
pub(super) fn mismatches<'a>(
    latest: &MadeFor,
    files: impl Iterator<Item = ListedFile<'a>>,
) -> Vec<Diagnostic> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for ListedFile { path, piece, made_for, .. } in files.filter(|file| file.made_for != *latest) {
        let Some(difference) = made_for.difference(latest, piece.kind) else { continue };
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
