//! Tests the built-in wording, and the loading of translations.

use super::built_in::BUILT_IN;
use super::*;

fn translation(files: &[(&str, &str)]) -> Result<Wording> {
    load(files, &Diagnostics::default())
}

fn load(files: &[(&str, &str)], diagnostics: &Diagnostics) -> Result<Wording> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Wording::load(&crate::world::Disk::default(), folder.path(), diagnostics)
}

fn sources(path: &Path, skipped: &[&str]) -> Vec<String> {
    if skipped.iter().any(|end| path.ends_with(end)) {
        Vec::new()
    } else if path.is_dir() {
        std::fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path(), skipped)).collect()
    } else {
        vec![std::fs::read_to_string(path).unwrap()]
    }
}

fn line_of(diagnostic: &Diagnostic) -> Option<usize> {
    diagnostic.place.as_ref().map(|place| place.line)
}

#[test]
fn built_in_languages_have_the_same_keys_and_placeholders() {
    for language in &BUILT_IN {
        for topic in 0..TOPICS.len() {
            let source = language.topic_file(topic);
            let mut own = language.phrases(topic);
            let warnings = review::review(&source, &mut own, &ENGLISH.phrases(topic), language.code);
            let report: String = warnings.iter().map(|warning| format!("{warning}\n")).collect();
            assert!(warnings.is_empty(), "{report}");
        }
    }
}

#[test]
fn counts_follow_the_grammar_of_their_language() {
    let counts =
        |words: &Wording| [1, 2, 5, 11, 21, 22].map(|count| words.count("common.cards", count)).join(", ");
    let russian = Wording::load(&crate::world::Disk::default(), "RU".as_ref(), &Default::default()).unwrap();
    assert_eq!(counts(&russian), "1 карта, 2 карты, 5 карт, 11 карт, 21 карта, 22 карты");
    let polish = "language = 'PL_pl'\n[cards]\none = 'karta'\nfew = '{n} karty'\nother = '{n} kart'";
    let polish = translation(&[("Common.toml", polish)]).unwrap();
    assert_eq!(polish.code(), "pl-PL");
    assert_eq!(counts(&polish), "karta, 2 karty, 5 kart, 11 kart, 21 kart, 22 karty");
}

#[test]
fn a_count_never_mixes_two_languages() {
    let words = translation(&[(
        "common.toml",
        "language = 'uk'\ncards.other = '{n} карт'\nsheets.few = '{n} аркуші'",
    )])
    .unwrap();
    assert_eq!(words.count("common.cards", 1), "1 карт");
    assert_eq!(words.count("common.sheets", 2), "2 sheets");
}

#[test]
fn slips_in_a_translation_are_warned_of_with_their_line() {
    let common = "language = 'de'\ntitel = 'Dreifach'\ndeck = 'Blatt {nummer}'\nmillimetres = 'mm'";
    let diagnostics = Diagnostics::default();
    let words = load(&[("common.toml", common), ("giude.toml", "")], &diagnostics).unwrap();
    let warnings = diagnostics.warnings();
    let found = |text: &str| warnings.iter().find(|it| it.to_string().contains(text)).map(line_of);
    assert_eq!(found("did you mean `title`"), Some(Some(2)));
    assert_eq!(found("`{nummer}` is never filled in"), Some(Some(3)));
    assert_eq!(found("leaves out `{n}`"), Some(Some(4)));
    for text in ["not translated: cards.one", "did you mean `guide.toml`", "booklet.md, so that text"] {
        assert_eq!(found(text), Some(None), "{text}");
    }
    assert_eq!(words.text("common.title"), "Threefold");
    assert_eq!(words.fill("common.deck", &[("n", &2)]), "Deck 2");
}

#[test]
fn faults_in_a_translation_are_refused_with_their_line() {
    for fault in
        ["title = 3", "title = Dreifach", "language = 'Deutsch'", "language = ''", "language = 'de)'"]
    {
        let error = translation(&[("common.toml", &format!("# German\n{fault}"))]).err().expect(fault);
        assert_eq!(line_of(&error), Some(2), "{error}");
    }
    assert!(translation(&[("notes.txt", "")]).err().unwrap().message.contains("holds no translation"));
}

#[test]
fn files_that_are_yet_to_be_written_are_watched_too() {
    let folder = tempfile::tempdir().unwrap();
    let world = crate::world::Disk::default();
    Wording::load(&world, "ru".as_ref(), &Default::default()).unwrap();
    assert!(world.stamps().is_empty_but_for("".as_ref()));
    assert!(Wording::load(&world, folder.path(), &Default::default()).is_err());
    std::fs::write(folder.path().join("booklet.md"), "# Regeln").unwrap();
    assert_ne!(world.stamps().renewed(), world.stamps());
}

#[test]
fn every_key_that_the_source_names_is_in_the_wording() {
    let english = Wording::built_in(ENGLISH);
    // These hold the keys of a kit file, which look the same.
    let source =
        sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &["kit/read", "kit/file.rs"]).concat();
    let is_key = |text: &&str| {
        let is_file = [".toml", ".md", ".pdf", ".svg"].iter().any(|extension| text.ends_with(extension));
        let is_plain = text.chars().all(|sign| sign.is_ascii_alphanumeric() || ".-".contains(sign));
        is_plain && !is_file && text.split_once('.').is_some_and(|(topic, _)| TOPICS.contains(&topic))
    };
    let named: Vec<&str> = source.split('"').filter(is_key).collect();
    let is_known = |key: &str| english.find(key).or(english.find(&format!("{key}.other"))).is_some();
    let unknown: Vec<_> = named.iter().filter(|key| !is_known(key)).collect();
    assert!(!named.is_empty() && unknown.is_empty(), "{unknown:?}");
}

#[test]
fn messages_are_translated_within_one_another_and_a_designers_names_are_kept() {
    let russian = Wording::built_in(&BUILT_IN[1]);
    assert_eq!(russian.caption("20Y of deck 2, copy 3"), "Жёлтая 20, колода 2, экземпляр 3");
    for name in ["darker", "row boat", "Queen of deck 2", "12 mm"] {
        assert_eq!(russian.caption(name), name);
    }
    let flaw = "on the back of Wolf, text at 1.5, 2 mm lies within 3 mm of the cut (and 2 more like it)";
    assert_eq!(
        russian.diagnostic(Diagnostic::new(flaw).hint("something new")),
        "рубашка «Wolf»: текст в точке 1,5; 2 мм ближе 3 мм к резу (похожих мест: 2)\n  совет: something new"
    );
}

#[test]
fn the_words_of_every_pattern_are_still_in_the_source() {
    let source = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &["tests.rs"]).concat();
    let source = Vec::from_iter(source.split("\\\n").map(str::trim_start)).concat();
    // A single letter may be a value's.
    let words_of = |text: &str| {
        Vec::from_iter(text.split(|sign: char| !sign.is_alphabetic()).filter(|word| word.len() > 1)).join(" ")
    };
    let source = words_of(&source);
    for [_, pattern, _] in &BUILT_IN[1].messages().patterns {
        // The start of the longest run of words between the placeholders stands for the pattern.
        let run = pattern.split(['{', '}']).step_by(2).max_by_key(|run| run.len()).unwrap();
        let start = Vec::from_iter(run.trim_start_matches("on ").split(' ').take(6)).join(" ");
        assert!(source.contains(&words_of(&start)), "{pattern}");
    }
}
