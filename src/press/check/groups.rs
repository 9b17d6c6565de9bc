//! Judges the files that belong together, such as a file of fronts and its file of backs.
//!
//! Each file has been read by itself already. The rules for cards, tiles and booklets need the whole group.

use std::collections::HashSet;

use super::report::{Fault, Rule};
use super::{File, booklet, cards, tiles};
use crate::piece::Kind;
use crate::press::files::Roster;
use crate::press::job::FaceId;

/// All the faults of one group, including those that were found while its files were read.
pub fn faults(files: &[File<'_>]) -> Vec<Fault> {
    let mut faults = files[0].expected.roster.map(|roster| piece_faults(files, roster)).unwrap_or_default();
    // A page that differs needs no general fault if a rule has said how.
    let explained: HashSet<_> = faults.iter().map(|fault| (fault.file.clone(), fault.page)).collect();
    let is_unexplained = |fault: &&Fault| !explained.contains(&(fault.file.clone(), fault.page));
    for file in files {
        let differences = file.reading.pages.iter().filter_map(|page| page.difference.as_ref());
        faults.extend(differences.filter(is_unexplained).cloned());
        faults.extend(file.reading.faults.iter().cloned());
    }
    for wrong_count in files.iter().filter_map(page_count_fault) {
        // Every page after a lost or added one is out of step, so the faults of single pages would mislead.
        faults.retain(|fault| fault.file != wrong_count.file || fault.page.is_none());
        faults.push(wrong_count);
    }
    faults
}

/// Compares the files with each piece of the roster that they are meant to hold.
fn piece_faults(files: &[File<'_>], roster: &Roster) -> Vec<Fault> {
    let held = |kind, faces: &[FaceId]| {
        let pieces = roster.pieces(faces.iter().copied()).into_iter();
        pieces.filter(move |piece| files[0].record().holds(kind, *piece))
    };
    let fronts: Vec<FaceId> = roster.cards.iter().map(|card| card.front).collect();
    let mut faults = Vec::new();
    faults.extend(held(Kind::Cut, &fronts).flat_map(|piece| cards::faults(files, roster, piece)));
    faults.extend(held(Kind::Board, &roster.tiles).flat_map(|piece| tiles::faults(files, roster, piece)));
    faults.extend(held(Kind::Book, &roster.booklet).flat_map(|piece| booklet::faults(files, roster, piece)));
    faults
}

/// If a file has too few or too many pages, this names the first that is out of step.
fn page_count_fault(file: &File<'_>) -> Option<Fault> {
    let meant = file.record().pages.len();
    let count = file.reading.page_count.filter(|count| *count != meant)?;
    let first = file.reading.pages.iter().position(|page| page.difference.is_some());
    let what = if count < meant { "is missing" } else { "is one too many" };
    let message = format!("the file has {count} pages instead of {meant}, and this page {what}");
    Some(file.location().page(first.unwrap_or(count.min(meant))).fault(Rule::PageCount, message))
}
