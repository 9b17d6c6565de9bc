//! The source and the docs keep to what the architecture page says of them.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 13] = [
    "diagnostic",
    "geometry",
    "frame",
    "text",
    "kit",
    "plan",
    "art",
    "impose",
    "export",
    "files",
    "check",
    "build",
    "cli",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn imports_run_one_way() {
    for file in files_under(root().join("src")) {
        let top = file.strip_prefix(root().join("src")).unwrap().iter().next().unwrap();
        let layer = top.to_str().unwrap().trim_end_matches(".rs");
        let Some(rank) = LAYERS.iter().position(|known| *known == layer) else {
            assert!(["lib", "main"].contains(&layer), "{layer} is no stage");
            continue;
        };
        let source = std::fs::read_to_string(&file).unwrap();
        // Placement code shared with impose would share its mistakes.
        let barred = LAYERS[rank + 1..].iter().chain((layer == "check").then_some(&"impose"));
        for later in barred {
            assert!(!source.contains(&format!("crate::{later}")), "{} imports {later}", file.display());
        }
    }
}

#[test]
fn links_in_the_docs_lead_somewhere() {
    let pages =
        files_under(root().join("docs")).into_iter().filter(|file| file.extension() == Some("md".as_ref()));
    for page in pages.chain([root().join("README.md")]) {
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
