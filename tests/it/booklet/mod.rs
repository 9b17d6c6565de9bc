//! Tests the booklet by reading the written PDF back.

mod languages;
mod own_text;
mod rules_sheet;

use std::process::Command;

use lopdf::Object;

use crate::support::pdf::Pdf;
use crate::support::{Run, Sandbox, assert_says, single_spaced};

const ENGLISH_NAMES: &str = "Avalanche, Raid, Homecoming, Neighbours, Mosaic, Caravan, Strategy, Shell, Mega-bomb, \
    Smiley, Reverse, Sneak bomb, Diversion, Akela missed!, Sabotage, Breakthrough, Cancel, Panfilov";
const RUSSIAN_NAMES: &str = "Лавина, Набег, По домам, Соседи, Мозаика, Караван, Стратегия, Снаряд, Мега-бомба, \
    Смайлик, Реверс, Подлобомба, Диверсия, Акела промахнулся!, Саботаж, Прорыв, Отмена, Панфилов";

/// Returns a page's lines in the order in which they are painted. A gap within a line reads as a space.
fn lines(pdf: &Pdf, page: usize) -> Vec<String> {
    let letters = pdf.letters_but_name(page);
    let mut text = String::new();
    for (index, letter) in letters.iter().enumerate() {
        if index > 0 {
            match letters[index - 1].end.distance(letter.at) / letter.size {
                ..0.2 => {}
                ..3.0 => text.push(' '),
                _ => text.push('\n'),
            }
        }
        text += &letter.text;
    }
    text.lines().map(single_spaced).collect()
}

/// Returns a page's text, with hyphenated words joined as PDF readers join them.
pub fn page_text(pdf: &Pdf, page: usize) -> String {
    single_spaced(&lines(pdf, page).join("\n").replace("-\n", ""))
}

pub fn whole_text(pdf: &Pdf) -> String {
    (1..=pdf.page_count()).map(|page| page_text(pdf, page) + " ").collect()
}

fn booklet(args: &str) -> Pdf {
    Pdf::open(Sandbox::built(&format!("booklet --format pdf {args}")).path("output/booklet.pdf"))
}

/// Returns the stretches without markup in the built-in text's paragraphs, as the small set prints them.
fn phrases(language: &str) -> Vec<String> {
    let path = format!("{}/templates/lang/{language}/booklet.md", env!("CARGO_MANIFEST_DIR"));
    let markdown = std::fs::read_to_string(path).unwrap();
    let markdown = markdown.replace("**", "").replace("&nbsp;", " ").replace('\'', "’");
    // This holds, for each open directive, whether the small set prints what follows it.
    let mut shown = Vec::new();
    let mut phrases = Vec::new();
    for line in markdown.lines() {
        match line {
            "::if large-set" | "::if nine-set" | "::if own-tables" | "::if rules-sheet" => shown.push(false),
            "::else" => {
                let was_shown = shown.pop().unwrap();
                shown.push(!was_shown);
            }
            "::end" => {
                shown.pop();
            }
            _ if line.starts_with("::if ") || line == "::house-rule" => shown.push(true),
            _ => {}
        }
        if !shown.contains(&false) && line.starts_with(char::is_alphabetic) {
            let stretches = line.split(['{', '}', '[', ']', '(', ')', '`']).map(single_spaced);
            phrases.extend(stretches.filter(|stretch| stretch.matches(' ').count() > 2));
        }
    }
    phrases
}

#[track_caller]
fn assert_reads_in_order(text: &str, language: &str, names: &str) {
    let phrases = phrases(language);
    assert!(phrases.len() > 60);
    let mut rest = text;
    for phrase in &phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("not found in its place: {phrase}")).1;
    }
    for name in names.split(", ") {
        assert!(text.contains(name), "{name}");
    }
}

#[test]
fn the_text_is_whole_words_in_reading_order_and_names_every_game_and_move() {
    for (language, names) in [("en", ENGLISH_NAMES), ("ru", RUSSIAN_NAMES)] {
        assert_reads_in_order(&whole_text(&booklet(&format!("--lang {language}"))), language, names);
    }
}

#[test]
#[ignore = "needs Poppler"]
fn poppler_extracts_the_same_words() {
    for (language, names) in [("en", ENGLISH_NAMES), ("ru", RUSSIAN_NAMES)] {
        let sandbox = Sandbox::built(&format!("booklet --format pdf --paper letter --lang {language}"));
        let run =
            Run::of(Command::new("pdftotext").arg(sandbox.path("output/booklet.pdf")).arg("-")).expect(0);
        assert_reads_in_order(&single_spaced(&run.stdout), language, names);
    }
}

#[test]
fn no_line_holds_only_the_tail_of_a_hyphenated_word() {
    let mut tails = Vec::new();
    for args in ["--lang en", "--lang ru", "--lang en --paper letter", "--lang ru --paper letter"] {
        let pdf = booklet(args);
        for page in 1..=pdf.page_count() {
            let lines = lines(&pdf, page);
            let found = lines.windows(2).filter(|pair| pair[0].ends_with('-') && !pair[1].contains(' '));
            tails.extend(found.map(|pair| format!("{args}, page {page}: {}", pair.concat())));
        }
    }
    assert!(tails.is_empty(), "{tails:#?}");
}

#[test]
fn contents_links_and_bookmarks_lead_to_the_page_that_they_name() {
    let pdf = booklet("");
    let objects = &pdf.objects;
    let contents = page_text(&pdf, 2);
    let bookmarks = objects.get_toc().unwrap().toc;
    for bookmark in &bookmarks {
        let words = bookmark.title.split_once(". ").map_or(bookmark.title.as_str(), |(_, words)| words);
        assert!(page_text(&pdf, bookmark.page).contains(words), "{}", bookmark.title);
    }
    assert!(
        bookmarks.iter().filter(|bookmark| bookmark.level == 2 && bookmark.title == "A turn").count() == 7
    );

    let pages = objects.get_pages();
    let target = |link: &&lopdf::Dictionary| {
        let action = || link.get_deref(b"A", objects)?.as_dict()?.get(b"D");
        let destination = link.get(b"Dest").or_else(|_| action()).and_then(Object::as_array).ok()?;
        let page = destination[0].as_reference().ok()?;
        pages.iter().find(|(_, id)| **id == page).map(|(number, _)| *number as usize)
    };
    let linked: Vec<_> = objects.get_page_annotations(pages[&2]).unwrap().iter().filter_map(target).collect();
    let chapters: Vec<_> = bookmarks.iter().filter(|bookmark| bookmark.level == 1).skip(1).collect();
    assert_eq!(chapters.len(), 15);
    for chapter in chapters {
        assert!(contents.contains(&format!("{} {}", chapter.title, chapter.page)), "{}", chapter.title);
        assert!(linked.contains(&chapter.page), "{}", chapter.title);
    }
}

#[test]
fn another_kit_gets_its_own_counts_and_tables() {
    let small = whole_text(&booklet(""));
    let nine = whole_text(&booklet("--kit nine"));
    for phrase in [
        "108 cards: 4 decks of 27 cards",
        "values 1 to 9",
        "12 columns and 9 rows",
        "DECK 4",
        "the 27 contrast cells",
        "also beats the 9",
    ] {
        assert!(nine.contains(phrase) && !small.contains(phrase), "{phrase}");
    }
}

#[test]
fn the_large_sets_are_never_told_to_deal_as_the_small_one() {
    for kit in ["large", "nine"] {
        let text = whole_text(&booklet(&format!("--kit {kit}")));
        assert!(
            !["54 cards", "18 contrast cells", "36 plain cells"].iter().any(|words| text.contains(words)),
            "{kit}"
        );
        assert_eq!(text.matches("Tip.").count(), 9, "{kit}");
    }
}

#[test]
fn a_users_tables_are_told_which_decks_and_cells_to_play_with() {
    for (size, field, phrases) in [
        ("--decks 8 --values 6", "", &["decks 1 to 3", "from P1 to X6", "zone is V1 to X6"][..]),
        ("--decks 10 --values 9", "", &["from V1 to AD6", "zone is AB1 to AD6"]),
        (
            "--decks 4 --values 9",
            "[field]\nvalues-on = 'columns'",
            &["from A4 to F12", "A10 to F12", "rows for columns"],
        ),
        ("--decks 2 --values 6", "", &["Your set is smaller"]),
        ("--decks 4 --values 3", "", &["Your set is smaller"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("kit.toml", sandbox.run(&format!("generate {size}")).expect(0).stdout + field);
        sandbox.run("build booklet --format pdf --kit kit.toml").expect(0);
        let text = page_text(&sandbox.pdf("booklet.pdf"), 3);
        assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{size}: {text}");
    }
}

#[test]
fn the_opening_page_says_who_starts_when_to_pass_and_who_wins_a_tie() {
    let text = page_text(&booklet(""), 3);
    for phrase in [
        "Play in five minutes",
        "Draw lots for who starts",
        "pass this turn if you cannot",
        "whoever moved last wins",
    ] {
        assert_says(&text, phrase);
    }
}

#[test]
fn the_games_face_their_second_pages_and_come_before_the_theory() {
    for args in ["--lang en", "--lang ru --kit large", "--kit nine --paper letter"] {
        let bookmarks = booklet(args).objects.get_toc().unwrap().toc;
        let page = |titles: [&str; 2]| bookmarks.iter().find(|it| titles.contains(&&*it.title)).unwrap().page;
        let games = bookmarks.iter().filter(|it| it.title.starts_with(|sign: char| sign.is_ascii_digit()));
        assert_eq!(games.map(|game| game.page).collect::<Vec<_>>(), [8, 10, 12, 16, 18, 20], "{args}");
        assert_eq!(page(["Strategy", "Стратегия"]), 22, "{args}");
        assert_eq!(page(["Proportion groups", "Пропорциональные группы"]), 27, "{args}");
        assert_eq!(page(["The three sets", "Три набора"]), 27, "{args}");
    }
}

#[test]
fn no_booklet_prints_a_command_or_a_column_in_small_letters() {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.toml", sandbox.run("generate --decks 2 --values 6").expect(0).stdout);
    for kit in ["small", "large", "nine", "tiny.toml"] {
        for language in ["en", "ru"] {
            sandbox.run(&format!("build booklet --format pdf --kit {kit} --lang {language}")).expect(0);
            let text = whole_text(&sandbox.pdf("booklet.pdf"));
            assert!(!text.contains("trikit") && text.contains("A1"), "{kit}, {language}");
            // A lone "a" is an English word.
            let is_column =
                |word: &&str| matches!(word.as_bytes(), [b'b'..=b'l'] | [b'a'..=b'l', b'1'..=b'9']);
            let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '’');
            assert_eq!(words.filter(is_column).collect::<Vec<_>>(), [""; 0], "{kit}, {language}");
        }
    }
}

#[test]
fn own_tables_of_eight_decks_take_no_more_pages_than_the_small_set() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", sandbox.run("generate --decks 8 --values 6").expect(0).stdout);
    for language in ["en", "ru"] {
        sandbox.run(&format!("build booklet --format pdf --kit kit.toml --lang {language}")).expect(0);
        assert_eq!(sandbox.pdf("booklet.pdf").page_count(), 28, "{language}");
    }
}

#[test]
fn every_shape_of_page_passes_the_preflight() {
    for args in
        ["--paper letter --lang ru", "--paper a5", "--margin 13 --ink-saver", "--method shop --kit large"]
    {
        Sandbox::built(&format!("booklet --format pdf {args}")).run("check output").expect(0);
    }
}
