//! Tests the built-in Russian, and a user's own translation.

use std::collections::BTreeSet;

use super::{booklet, lines, whole_text};
use crate::support::Sandbox;
use crate::support::pdf::Pdf;

/// Names that Russian writes in Latin letters too, and the answers that `trikit calibrate` takes.
const NAMES: [&str; 13] = [
    "trikit",
    "pdf",
    "cmyk",
    "rgb",
    "png",
    "fogra",
    "cutcontour",
    "crease",
    "letter",
    "long",
    "short",
    "up",
    "down",
];

/// Returns the words in Latin letters, except for names, those of files and sheets, addresses and the words of a command.
fn english_words(text: &str) -> Vec<String> {
    let is_cyrillic = |word: &str| word.chars().any(|letter| letter.is_alphabetic() && !letter.is_ascii());
    let mut in_command = false;
    let mut found = Vec::new();
    for token in text.split_whitespace() {
        let token = token.trim_matches(|c: char| !c.is_alphanumeric() && c != '-');
        in_command = (in_command && !is_cyrillic(token)) || token == "trikit" || token.starts_with("--");
        if !in_command && !token.contains(['.', ':']) {
            let words = token.split(|letter: char| !letter.is_ascii_alphabetic());
            let is_english = |word: &&str| word.len() > 1 && !NAMES.contains(&word.to_lowercase().as_str());
            found.extend(words.filter(is_english).map(str::to_owned));
        }
    }
    found
}

#[test]
fn no_english_is_left_in_the_russian_kit() {
    assert_eq!(english_words("Лист 1 of 3: cards.pdf, trikit build --kit small и Deck"), ["of", "Deck"]);
    let mut found = BTreeSet::new();
    for command in [
        "build guide rules cards field grids booklet box --format pdf",
        "build guide cards booklet --format pdf --method manual-duplex --kit large --paper letter",
        "build guide cards --format pdf --method glue --flip short",
        "build guide cards --format pdf --method fold",
        "build guide box --format pdf --method shop",
        "calibrate",
        "calibrate --method manual-duplex",
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{command} --lang ru -o output")).expect(0);
        let files = sandbox.path("output").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let pdfs: Vec<_> = files
            .filter(|path| path.extension().is_some_and(|it| it == "pdf") && !path.ends_with("kit.pdf"))
            .collect();
        assert!(!pdfs.is_empty());
        for path in pdfs {
            let pdf = Pdf::open(&path);
            let language = pdf.objects.catalog().unwrap().get(b"Lang").and_then(lopdf::decode_text_string);
            assert_eq!(language.unwrap(), "ru");
            let name = path.file_name().unwrap().display();
            found.extend(english_words(&whole_text(&pdf)).iter().map(|word| format!("{name}: {word}")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_russian_booklet_keeps_russian_typography() {
    let pdf = booklet("--lang ru");
    for line in (1..=pdf.page_count()).flat_map(|page| lines(&pdf, page)) {
        let last = line.rsplit_once(' ').map_or("", |(_, last)| last).to_lowercase();
        assert!(!"в к о с у на по за из от до без для при".split(' ').any(|word| word == last), "{line}");
        assert!(!line.starts_with('—') && !line.contains(" - ") && !line.contains(['"', '“']), "{line}");
    }
}

#[test]
fn a_partial_translation_builds_with_warnings() {
    let sandbox = Sandbox::new();
    let common = "language = 'de'\ntitle = 'Dreifach'\n\
        cards = { one = '1 Karte', other = '{n} Karten' }\nfull-titel = ''";
    sandbox.write("de/common.toml", common);
    sandbox.write("de/booklet.md", "# Größe\n\nEs gibt {cards}.");
    let run = sandbox.run("build booklet --format pdf --lang de").expect(0);
    assert!(run.stderr.contains("common.toml:4:1") && run.stderr.contains("booklet.toml"), "{}", run.stderr);
    let text = whole_text(&sandbox.pdf("booklet.pdf"));
    assert!(text.contains("Dreifach") && text.contains("Größe Es gibt 54 Karten."), "{text}");
}
