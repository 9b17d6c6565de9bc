//! The source and the docs keep to what the architecture page says of them.

use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// A file of `src/`, less its tests.
struct Module {
    /// From the crate's root.
    path: Vec<String>,
    text: String,
}

fn modules() -> Vec<Module> {
    let module = |file: PathBuf| {
        let name = file.strip_prefix(root().join("src")).unwrap().with_extension("");
        let path: Vec<String> =
            name.iter().map(|part| part.to_str().unwrap().into()).filter(|part| part != "mod").collect();
        let text = std::fs::read_to_string(&file)
            .unwrap()
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .to_owned();
        (!["lib", "main"].contains(&&*path[0]) && !path.contains(&"tests".into()))
            .then_some(Module { path, text })
    };
    files_under(root().join("src")).into_iter().filter_map(module).collect()
}

impl Module {
    fn is_in(&self, folder: &str) -> bool {
        (self.path.join("::") + "::").starts_with(&format!("{folder}::"))
    }

    /// Every path that it names, in full: with groups spread out, and `super` followed.
    fn paths(&self) -> Vec<String> {
        let code =
            self.text.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        let spaced = code
            .replace("::{", "::( ")
            .chars()
            .flat_map(|sign| match sign {
                _ if sign.is_alphanumeric() || "_:".contains(sign) => vec![sign],
                _ => vec![' ', sign, ' '],
            })
            .collect::<String>();
        let mut found = Vec::new();
        let mut groups = Vec::<String>::new();
        let mut words = spaced.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let path = groups.last().cloned().unwrap_or_default() + word;
            if word == "}" {
                groups.pop();
            } else if word.ends_with("::") && words.next_if_eq(&"(").is_some() {
                groups.push(path);
            } else if path.contains("::") {
                let levels = path.matches("super::").count();
                let rest = path.trim_start_matches("super::");
                let above = self.path[..self.path.len() - levels].iter().map(|part| format!("{part}::"));
                found.push(if levels > 0 {
                    format!("crate::{}{rest}", above.collect::<String>())
                } else {
                    path
                });
            }
        }
        found
    }

    fn uses(&self, item: &str) -> bool {
        self.paths().iter().any(|path| format!("{path}::").starts_with(&format!("{item}::")))
    }
}

/// The modules that a file declares, in order.
fn declared(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(root().join(file)).unwrap();
    let names = text
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    names.filter(|name| *name != "tests").map(String::from).collect()
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    for text in [
        "use crate::threefold::kit;",
        "use crate::{frame::{Color, Frame},\n    threefold};",
        "use super::super::{text, threefold as game};",
        "fn f() { crate::threefold::job(kit) }",
    ] {
        let module = Module { path: vec!["press".into(), "plan".into()], text: text.into() };
        assert!(module.uses("crate::threefold") && !module.uses("crate::cli"), "{text}");
    }
}

#[test]
fn imports_run_one_way() {
    let in_press = declared("src/press/mod.rs").into_iter().map(|name| format!("press::{name}")).collect();
    let [top, in_press]: [Vec<String>; 2] = [declared("src/lib.rs"), in_press];
    let rank = |name: &str| top.iter().position(|layer| layer == name).unwrap();
    assert!(rank("press") < rank("strategy") && rank("press") < rank("threefold"));
    for module in modules() {
        for layers in [&top, &in_press] {
            for later in layers.iter().skip_while(|layer| !module.is_in(layer)).skip(1) {
                assert!(!module.uses(&format!("crate::{later}")), "{:?} imports {later}", module.path);
            }
        }
    }
}

#[test]
fn check_shares_no_code_with_what_draws_and_places() {
    for module in modules().iter().filter(|module| module.is_in("press::check")) {
        for barred in
            ["press::marks", "press::carton", "press::impose", "press::guide", "design", "booklet", "text"]
        {
            assert!(!module.uses(&format!("crate::{barred}")), "{:?} imports {barred}", module.path);
        }
        assert!(
            !module.text.contains("Correction::") && !module.text.contains("Correction,"),
            "{:?}",
            module.path
        );
    }
}

#[test]
fn only_the_sources_name_a_game() {
    const WORDS: [&str; 9] =
        ["suit", "Suit", "threefold", "Threefold", "trategy", "Panfilov", "DeckId", "GroupId", "Leaflet"];
    // `piece` knows the names that a manifest of format 1 has without their kinds.
    let may_name_games = ["strategy", "threefold", "kit", "cli", "piece"];
    for module in modules().iter().filter(|module| !may_name_games.iter().any(|name| module.is_in(name))) {
        for word in WORDS {
            assert!(!module.text.contains(word), "{:?} says {word}", module.path);
        }
    }
}

#[test]
fn the_press_names_no_piece_of_a_game() {
    for module in modules().iter().filter(|module| module.is_in("press")) {
        // Manifests store some settings under such words, and comments may give examples.
        let is_code =
            |line: &&str| !["#[serde(", "//"].iter().any(|start| line.trim_start().starts_with(start));
        let code: String = module.text.lines().filter(is_code).collect();
        // This fills the placeholder `{cards}` of a phrase.
        let code = code.replace("(\"cards\", &", "");
        for name in ["cards", "field", "grids", "booklet", "box", "strategy"] {
            for spelling in
                [format!("\"{name}\""), format!("{name}.pdf"), format!("{name}.png"), format!("\"{name}/")]
            {
                assert!(!code.contains(&spelling), "{:?} has {spelling}", module.path);
            }
        }
    }
}

#[test]
fn only_the_command_line_knows_clap() {
    for module in modules().iter().filter(|module| !module.is_in("cli")) {
        assert!(!module.uses("clap"), "{:?}", module.path);
    }
}

#[test]
fn nothing_is_known_by_its_address() {
    for module in modules() {
        for word in ["as_ptr", "ptr_eq", "ptr::", "*const ", "strong_count"] {
            assert!(!module.text.contains(word), "{:?} has {word}", module.path);
        }
    }
}

#[test]
fn only_the_world_and_the_output_folder_touch_files_the_clock_and_the_environment() {
    for module in modules().iter().filter(|module| !module.is_in("world") && !module.is_in("press::files")) {
        for door in ["std::fs", "std::env", "std::time::SystemTime", "tempfile"] {
            assert!(!module.uses(door), "{:?} uses {door}", module.path);
        }
    }
}

#[test]
fn links_in_the_docs_lead_somewhere() {
    let pages =
        files_under(root().join("docs")).into_iter().filter(|file| file.extension() == Some("md".as_ref()));
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name))) {
        let text = std::fs::read_to_string(&page).unwrap();
        let events = pulldown_cmark::Parser::new_ext(&text, pulldown_cmark::Options::ENABLE_TABLES);
        for event in events {
            use pulldown_cmark::{Event, Tag};
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            let target = dest_url.split('#').next().unwrap();
            assert!(
                target.contains("://") || page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
