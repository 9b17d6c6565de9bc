//! Tells the user what was done to make faces fit their card or board, and which of them do not fit.

use std::collections::HashSet;
use std::path::Path;

use super::fitting::{Fit, SAME_SHAPE, USUAL_BLEEDS};
use super::{Face, Role};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Mm, Size, Turn};

/// How many files a message names.
const MOST_NAMED: usize = 4;

/// Gathers the faces of which `say` says the same, with each file once.
fn alike<'a, T: PartialEq>(
    faces: impl Iterator<Item = &'a Face>,
    say: impl Fn(&Face) -> Option<T>,
) -> Vec<(T, Vec<&'a Path>)> {
    let mut seen = HashSet::new();
    let mut found: Vec<(T, Vec<&Path>)> = Vec::new();
    for face in faces {
        let Some(said) = say(face).filter(|_| seen.insert(&face.file)) else { continue };
        match found.iter_mut().find(|(known, _)| *known == said) {
            Some((_, files)) => files.push(&face.file),
            None => found.push((said, vec![&face.file])),
        }
    }
    found
}

fn listed(files: &[&Path]) -> String {
    let (named, others) = files.split_at(files.len().min(MOST_NAMED));
    let name = |file: &&Path| format!("`{}`", file.file_name().unwrap_or_default().display());
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Vec::from_iter(named.iter().map(name)).join(", ") + &more
}

/// One warning or misprint for all the files of each shape that does not fit `trim`.
pub fn misfits<'a>(faces: impl Iterator<Item = &'a Face>, trim: Size) -> Vec<Diagnostic> {
    let with_files = |(mut misfit, files): (Diagnostic, Vec<&Path>)| {
        if files.len() > 1 {
            misfit.message += &format!("; the same goes for {}", listed(&files[1..]));
        }
        misfit.in_file(files[0])
    };
    alike(faces, |face| face.misfit(trim)).into_iter().map(with_files).collect()
}

/// Sentences for the summary, about what was done to the faces without the user's asking.
pub(super) fn changes(faces: &[Face], trim: Size) -> Vec<String> {
    let turned = |face: &Face| (face.fit(trim).turn != Turn::None).then(|| "Turned to fit".to_owned());
    let bled = |face: &Face| {
        let bleed =
            Some(face.fit(trim).bleed).filter(|bleed| *bleed > Mm::ZERO && face.purpose.keys.bleed.is_none());
        bleed.map(|bleed| format!("Taken to have {:.1} mm of bleed", bleed.0))
    };
    let squared = |face: &Face| face.is_squared.then(|| "Round corners filled".to_owned());
    let found = [alike(faces.iter(), turned), alike(faces.iter(), bled), alike(faces.iter(), squared)];
    found.into_iter().flatten().map(|(change, files)| format!("{change}: {}.", listed(&files))).collect()
}

impl Face {
    /// Says how it misses the shape of `trim`, unless the user has chosen what to do about that.
    pub(super) fn misfit(&self, trim: Size) -> Option<Diagnostic> {
        let fit = self.fit(trim);
        if self.purpose.keys.fit.is_some() || fit.misfit() <= SAME_SHAPE || self.frame.bounds().is_none() {
            return None;
        }
        let is_extended = fit.is_whole && self.page_edge().is_some();
        let outcome = match (is_extended, fit.is_whole) {
            (true, _) => "its ground is extended by",
            (false, true) => "it leaves the paper bare for",
            (false, false) => "it would lose",
        };
        let piece = if self.is_board() { "board" } else { "card" };
        let message =
            format!("this is not the shape of a {piece} of {trim} mm, so {outcome} {:.1} mm", fit.misfit().0);
        let misfit = Diagnostic::new(message).hint(self.cures(fit));
        Some(if is_extended { misfit } else { misfit.misprint() })
    }

    fn is_board(&self) -> bool {
        matches!(self.purpose.role, Role::Board | Role::BoardBack)
    }

    fn cures(&self, Fit { trim, bleed, .. }: Fit) -> String {
        let page = self.page.size;
        let is_board = self.is_board();
        let fitting = page.scaled(page.scale_to_fit(trim.grown(bleed))).grown(-bleed);
        let mut sizes = vec![format!("{:.1}x{:.1}", fitting.width.0, fitting.height.0)];
        let fits = |card: &Size| !is_board && self.fit(*card).misfit() <= SAME_SHAPE;
        sizes.extend(Size::CARDS.iter().filter(|(_, card)| fits(card)).map(|(name, _)| (*name).to_owned()));
        let size = sizes.join("\" or \"");
        // This is the margin that would give the card the shape of the page.
        let margin = (page.width.0 * trim.height.0 - page.height.0 * trim.width.0)
            / (2.0 * (page.height - page.width).0);
        let bleed = if (0.0..=USUAL_BLEEDS[1].0).contains(&margin) {
            format!("art-bleed = \"{margin:.2}mm\"")
        } else {
            "art-bleed".to_owned()
        };
        let (size_key, flags) = if is_board {
            ("size", "")
        } else {
            ("card-size", ". Each is also a flag, as in --art-fit crop")
        };
        format!(
            "{size_key} = \"{size}\" would fit it. If it includes its bleed, set {bleed}. \
             To print it all the same, set art-fit = \"crop\" or \"whole\"{flags}"
        )
    }
}
