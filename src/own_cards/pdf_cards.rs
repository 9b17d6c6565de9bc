//! Has the cards of a `[[cards]]` found in its PDF, and asks the user whatever that leaves in doubt.

use std::path::Path;
use std::sync::Arc;

use super::{CardsSection, FaceMaker, Located};
use crate::design::Design;
use crate::diagnostic::{Diagnostic, NEXT_LINE, Result};
use crate::finder::{Backs, Doubt, Found, Request, Survey, Trouble, pages_in_words, parse_pages};
use crate::frame::{Color, Frame};
use crate::geometry::Mm;
use crate::pdf::{self, PdfFile};
use crate::press::job::SourcePages;
use crate::shell;
use crate::text::{Face, TextStyle};

pub(super) fn find(maker: &FaceMaker, keys: &CardsSection, name: &Located) -> Result<Found> {
    let survey = |path: &Path, request: &Request| {
        let (path, page) = pdf::split_page(path);
        let pages = page.map(parse_pages).transpose()?.or(request.pages.clone());
        Survey::of(PdfFile::open(maker.reader.world, &path)?, pages.as_ref())
    };
    let path = maker.path(&name.text);
    let mut request = keys.layout.clone();
    if keys.back.is_some() {
        request.backs.get_or_insert(Backs::None);
    }
    let fronts = survey(&path, &request).map_err(|error| maker.kit.blame(name, error))?;
    let backs = match &request.backs {
        Some(Backs::File(backs)) if pdf::is_pdf(backs) => Some(survey(backs, &Request::default())?),
        _ => None,
    };
    let found = fronts
        .cards(&request, backs)
        .map_err(|trouble| maker.kit.blame(name, question(*trouble, &path, keys)))?;
    for note in found.outcome.notes(&path.file_name().unwrap_or_default().to_string_lossy()) {
        maker.diagnostics.note(note);
    }
    maker.diagnostics.warn_all(found.warnings());
    Ok(found)
}

/// Says what was found, and how to settle the rest: by a command, or by a key if there is a kit file.
fn question(Trouble { cause, outcome }: Trouble, path: &Path, keys: &CardsSection) -> Diagnostic {
    let doubt = match cause {
        Ok(doubt) => doubt,
        Err(error) => return error.in_file(path),
    };
    let has_kit_file = !keys.span.is_empty();
    let file = shell::argument(path);
    let setting = |key: &str, value: &str| match &keys.layout.pages {
        _ if has_kit_file => format!("{key} = \"{value}\""),
        Some(pages) => format!(
            "trikit build --kit {file} --pages {} --{key} {value}",
            pages.to_string().replace(' ', "")
        ),
        None => format!("trikit build --kit {file} --{key} {value}"),
    };
    let edit = |what: &str| {
        if has_kit_file {
            format!("{what} here")
        } else {
            format!(
                "write a kit file with this command, and {what} in it:{NEXT_LINE}trikit init my-copy --from {file}"
            )
        }
    };
    let (message, hint) = match doubt {
        Doubt::NoCards => (
            "no cards were found in this file: it has no crop marks, cut lines, or frames that repeat"
                .to_owned(),
            edit("give the `grid`, `cell` and `origin` of its cards"),
        ),
        Doubt::TwoSizes([outer, inner]) => (
            format!(
                "these cards have a box of {outer} mm and one of {inner} mm within it, and either may be the cut"
            ),
            edit("name the right one as `cell`"),
        ),
        Doubt::Board(page) => {
            let others =
                Vec::from_iter(outcome.pages.iter().filter(|other| **other != page).map(usize::to_string));
            let [without, with] = [others.join(","), "1-".to_owned()].map(|pages| setting("pages", &pages));
            (
                format!("{} may hold small cards, or a board or a table", pages_in_words(&[page])),
                format!(
                    "to leave that page out:{NEXT_LINE}{without}{NEXT_LINE}To print it as cards:{NEXT_LINE}{with}"
                ),
            )
        }
        Doubt::Unread(page) => (
            format!(
                "{} seems to hold more cards, but where to cut them is not plain",
                pages_in_words(&[page])
            ),
            format!(
                "to leave them out:{NEXT_LINE}{}{NEXT_LINE}To take them in, {}",
                setting("pages", "1-"),
                edit("give the `grid`, `cell` and `origin` of its cards")
            ),
        ),
        Doubt::Backs(choices) => {
            let line = |backs: &Backs| {
                format!(
                    "{NEXT_LINE}If {}:{NEXT_LINE}  {}",
                    backs.meaning(),
                    setting("backs", &backs.to_string())
                )
            };
            (
                format!(
                    "found {}, but cannot tell whether some of them are backs",
                    outcome.sets.join(", and ")
                ),
                format!(
                    "look at the file, and say where its backs are.{}",
                    String::from_iter(choices.iter().map(line))
                ),
            )
        }
    };
    Diagnostic::new(message).in_file(path).hint(hint)
}

impl SourcePages for Found {
    fn draw(&self, design: &Design) -> Vec<(String, Arc<Frame>)> {
        let label = |name: &str| {
            design.fonts.line(name, TextStyle::new(Face::SansBold, Mm(6.0), Color::WHITE)).into_frame()
        };
        let captioned = |(file, number, frame): (String, usize, _)| {
            (format!("{file}: {}", design.words.fill("screen.page", &[("n", &number)])), frame)
        };
        self.pages_with_cuts(&label).into_iter().map(captioned).collect()
    }
}
