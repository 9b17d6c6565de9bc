//! Tests that the docs and the starter kit name every key, and lets other modules' tests load a kit.

use std::collections::BTreeSet;
use std::path::Path;

use super::file::{BOARD_KEYS, CARDS_KEYS, COMMON_KEYS, OUTSIDE_KEYS};
use super::{Kit, read};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::threefold::kit::{self, Contour, Examined, KEYS, Silhouette, starter};
use crate::world::{Memory, World};

const REFERENCE: &str = include_str!("../../docs/kit-files.md");

/// Reads a file of this name and text as a threefold kit. Returns it with its warnings, or else all errors.
pub fn examine(name: &str, text: &str) -> Result<(Examined, Vec<Diagnostic>), Vec<Diagnostic>> {
    examine_in(&Memory::default().with(name, text), name.as_ref())
}

fn examine_in(world: &dyn World, name: &Path) -> Result<(Examined, Vec<Diagnostic>), Vec<Diagnostic>> {
    let diagnostics = &Diagnostics::default();
    match diagnostics.report(read(world, name, None, diagnostics)) {
        Some(Kit::Threefold(examined)) => Ok((*examined, diagnostics.warnings())),
        Some(Kit::Own(_)) => panic!("{} is a game of its own", name.display()),
        None => Err(diagnostics.errors()),
    }
}

/// The threefold kit at `name`, whose decks need not have their inverses.
pub fn threefold(world: &dyn World, name: impl AsRef<Path>) -> kit::Kit {
    examine_in(world, name.as_ref()).unwrap().0.verified(true, &Diagnostics::default()).unwrap()
}

/// The keys of a threefold kit, less `fonts`, `[vars]` and `[[cards]]`, which are described with games of one's own.
fn threefold_keys() -> BTreeSet<String> {
    COMMON_KEYS
        .into_iter()
        .chain(KEYS)
        .filter(|key| !["fonts", "vars"].contains(key))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_reference_lists_every_key_of_an_own_game() {
    let reference = include_str!("../../docs/templates.md");
    for key in COMMON_KEYS.into_iter().chain(CARDS_KEYS).chain(BOARD_KEYS).chain(OUTSIDE_KEYS) {
        assert!(reference.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn the_reference_lists_exactly_the_keys_of_a_threefold_kit() {
    let section = REFERENCE.split("\n## ").find(|section| section.starts_with("Keys")).unwrap();
    let listed = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let listed = listed.flat_map(|key| ["red", "yellow", "green"].map(|suit| key.replace("SUIT", suit)));
    assert_eq!(listed.collect::<BTreeSet<_>>(), threefold_keys());
}

#[test]
fn the_reference_and_the_starter_name_every_contour_and_silhouette() {
    let refusal = serde_json::from_str::<Silhouette>("\"\"").unwrap_err().to_string();
    let silhouettes = refusal.split('`').skip(3).step_by(2).map(str::to_owned);
    let names: Vec<String> =
        Contour::ALL.map(|it| format!("{it:?}").to_lowercase()).into_iter().chain(silhouettes).collect();
    assert!(names.len() > Contour::ALL.len());
    for name in names {
        assert!(REFERENCE.contains(&format!("`{name}`")) && starter().contains(&name), "{name}");
    }
}

#[test]
fn the_starter_shows_every_key() {
    let starter = starter();
    let mut table = String::new();
    let mut shown = BTreeSet::new();
    for line in starter.lines().filter(|line| !line.starts_with("# ")) {
        if line.starts_with('[') {
            table = format!("{}.", line.trim_matches(['[', ']']));
        } else if let Some((key, _)) = line.trim_start_matches('#').split_once(" = ") {
            shown.insert(format!("{table}{key}"));
        }
    }
    assert_eq!(shown, threefold_keys());
}
