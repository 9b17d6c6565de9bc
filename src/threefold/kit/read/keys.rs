//! The keys of a kit file.

use crate::own_cards::Declared;

pub const LISTS: [&str; 2] = ["decks", "cards"];

pub fn keys() -> Vec<&'static str> {
    [&KEYS[..], &Declared::KEYS].concat()
}

const KEYS: [&str; 34] = [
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
    "templates.front",
    "templates.back",
    "templates.art-bleed",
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::KEYS;
    use crate::threefold::kit::Contour;

    const REFERENCE: &str = include_str!("../../../../docs/kit-files.md");

    #[test]
    fn the_reference_lists_exactly_the_real_keys() {
        let section = REFERENCE.split("\n## ").find(|section| section.starts_with("Keys")).unwrap();
        let listed = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
        let listed = listed.flat_map(|key| ["red", "yellow", "green"].map(|suit| key.replace("SUIT", suit)));
        assert_eq!(listed.collect::<BTreeSet<_>>(), KEYS.map(str::to_owned).into());
    }

    #[test]
    fn the_reference_and_the_starter_name_every_contour_and_silhouette() {
        let refusal =
            serde_json::from_str::<crate::threefold::kit::Silhouette>("\"\"").unwrap_err().to_string();
        let silhouettes = refusal.split('`').skip(3).step_by(2).map(str::to_owned);
        let names: Vec<String> =
            Contour::ALL.map(|it| format!("{it:?}").to_lowercase()).into_iter().chain(silhouettes).collect();
        assert!(names.len() > Contour::ALL.len());
        for name in names {
            assert!(
                REFERENCE.contains(&format!("`{name}`")) && crate::threefold::kit::starter().contains(&name),
                "{name}"
            );
        }
    }

    #[test]
    fn the_starter_shows_every_key() {
        let starter = crate::threefold::kit::starter();
        let mut table = String::new();
        let mut shown = BTreeSet::new();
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
