//! The keys of a kit file.

use toml::de::DeTable;

use super::Problems;
use super::entry::{Entry, unknown};
use crate::diagnostic::{Diagnostic, nearest};

pub const KEYS: [&str; 31] = [
    "format",
    "title",
    "card-size",
    "font",
    "contours",
    "ground.color",
    "ground.cmyk",
    "suits.red.name",
    "suits.red.color",
    "suits.red.cmyk",
    "suits.red.silhouette",
    "suits.yellow.name",
    "suits.yellow.color",
    "suits.yellow.cmyk",
    "suits.yellow.silhouette",
    "suits.green.name",
    "suits.green.color",
    "suits.green.cmyk",
    "suits.green.silhouette",
    "art.back",
    "art.field",
    "art.red",
    "art.yellow",
    "art.green",
    "field.columns",
    "field.rows",
    "field.values-on",
    "field.contrast",
    "booklet.text",
    "booklet.chapters",
    "decks.groups",
];

/// The one key that may come many times.
pub const GROUPS: &str = "decks.groups";

/// The names that a table may hold. `table` is empty, or ends in a dot.
fn names_in(table: &str) -> Vec<&'static str> {
    let mut names: Vec<_> =
        KEYS.iter().filter_map(|key| key.strip_prefix(table)?.split('.').next()).collect();
    names.dedup();
    names
}

fn unknown_key(table: &str, name: &str) -> Diagnostic {
    let (names, mut problem) = (names_in(table), unknown("key", name, &names_in(table)));
    // In TOML, a key belongs to the last [table] above it, which is easily overlooked.
    let home = KEYS.iter().find(|key| key.rsplit('.').next() == Some(name));
    match home.map(|key| key.rsplit_once('.')) {
        Some(None) => {
            problem.hint = Some(format!("move `{name}` to the top of the file, above every [table]"))
        }
        Some(Some((home, _))) if nearest(name, names).is_none() => {
            let header = if home == "decks" { "[[decks]]".to_owned() } else { format!("[{home}]") };
            problem.hint = Some(format!("`{name}` belongs under a table such as {header}"));
        }
        _ => {}
    }
    problem
}

/// Adds every known entry under `table`, which is named `prefix`. Keys ignore case, and `_` is `-`.
pub fn collect<'a>(
    table: &'a DeTable<'a>,
    prefix: &str,
    entries: &mut Vec<Entry<'a>>,
    problems: &mut Problems,
) {
    for (written, value) in table.iter() {
        let name = written.get_ref().to_lowercase().replace('_', "-").replace("colour", "color");
        let path = format!("{prefix}{name}");
        if !names_in(prefix).contains(&name.as_str()) {
            // Finding the nearest key is slow enough to matter in a file full of wrong ones.
            let problem =
                if problems.is_full() { Diagnostic::new("") } else { unknown_key(prefix, written.get_ref()) };
            problems.add(written.span(), problem);
        } else if let Some(key) = KEYS.iter().find(|key| **key == path) {
            if *key != GROUPS && entries.iter().any(|entry| entry.key == *key) {
                problems.add(written.span(), Diagnostic::new(format!("`{key}` is set twice")));
            }
            entries.push(Entry { key, value });
        } else {
            let inner = format!("{path}.");
            let decks = value.get_ref().as_array().filter(|_| path == "decks");
            for item in decks.map_or(std::slice::from_ref(value), |decks| decks) {
                match item.get_ref().as_table() {
                    Some(table) if path == "decks" && table.is_empty() => {
                        problems.add(item.span(), Diagnostic::new("this deck has no `groups`"));
                    }
                    Some(table) => collect(table, &inner, entries, problems),
                    None => {
                        let header =
                            if path == "decks" { "[[decks]]".to_owned() } else { format!("[{path}]") };
                        let hint = format!("write {header}, and under it: {}", names_in(&inner).join(", "));
                        problems.add(item.span(), Diagnostic::new(format!("`{path}` is a table")).hint(hint));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::KEYS;
    use crate::kit::Contour;

    const REFERENCE: &str = include_str!("../../../docs/kit-files.md");

    #[test]
    fn the_reference_lists_exactly_the_real_keys() {
        let section = REFERENCE.split("\n## ").find(|section| section.starts_with("Keys")).unwrap();
        let listed = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
        let listed = listed.flat_map(|key| ["red", "yellow", "green"].map(|suit| key.replace("SUIT", suit)));
        assert_eq!(listed.collect::<BTreeSet<_>>(), KEYS.map(str::to_owned).into());
    }

    #[test]
    fn the_reference_and_the_starter_name_every_contour_and_silhouette() {
        let refusal = serde_json::from_str::<crate::kit::Silhouette>("\"\"").unwrap_err().to_string();
        let silhouettes = refusal.split('`').skip(3).step_by(2).map(str::to_owned);
        let names: Vec<String> =
            Contour::ALL.map(|it| format!("{it:?}").to_lowercase()).into_iter().chain(silhouettes).collect();
        assert!(names.len() > Contour::ALL.len());
        for name in names {
            assert!(
                REFERENCE.contains(&format!("`{name}`")) && crate::kit::starter().contains(&name),
                "{name}"
            );
        }
    }

    #[test]
    fn the_starter_shows_every_key() {
        let starter = crate::kit::starter();
        let (mut table, mut shown) = (String::new(), BTreeSet::new());
        for line in starter.lines().filter(|line| !line.starts_with("# ")) {
            if line.starts_with('[') {
                table = format!("{}.", line.trim_matches(['[', ']']));
            } else if let Some((key, _)) = line.trim_start_matches('#').split_once(" = ") {
                shown.insert(format!("{table}{key}"));
            }
        }
        assert_eq!(shown, KEYS.map(str::to_owned).into());
    }
}
