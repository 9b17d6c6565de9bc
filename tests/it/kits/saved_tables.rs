//! Types and saves the small set's tables in many ways. Each must be read as the same kit, and what is ambiguous
//! must be an error.

use super::{SMALL, assert_first_error, kit_file, pasted, verify};
use crate::support::Sandbox;

/// The small set with a row for each card. `row` is given its deck, group, value and suit letter.
fn spreadsheet(header: &str, row: impl Fn(usize, usize, usize, char) -> String) -> String {
    let mut text = format!("{header}\n");
    for (index, group) in SMALL.iter().enumerate() {
        for (value, suit) in (1..).zip(group.chars()) {
            text += &(row(index / 3 + 1, index % 3 + 1, value, suit) + "\n");
        }
    }
    text
}

/// Replaces each `R`, `Y` and `G` in `text`.
fn with_suit_names(text: &str, [red, yellow, green]: [&str; 3]) -> String {
    let letter = |c: char| "RYG".find(c).map_or(c.to_string(), |suit| [red, yellow, green][suit].to_owned());
    text.chars().map(letter).collect()
}

fn map_lines(text: &str, edit: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| edit(index, line) + "\n").collect()
}

fn plain_csv() -> String {
    spreadsheet("deck,group,value,suit", |deck, group, value, suit| format!("{deck},{group},{value},{suit}"))
}

/// The name and the text of each file. Where a suit is `3` or `K`, it was typed for the Russian `З` or `К`.
fn ways_of_typing() -> Vec<(&'static str, String)> {
    let csv = plain_csv();
    let txt = pasted(&SMALL);
    let toml = kit_file("", &SMALL);
    // Values as the cards show them, with one zero in deck 2 and two in deck 3.
    let zeros = |index: usize, line: &str| {
        let zeros = "0".repeat(index / 3);
        with_suit_names(line, [&format!("{zeros}R"), &format!("{zeros}Y"), &format!("{zeros}G")])
    };
    let headed = |index: usize, line: &str| match index % 3 {
        0 => format!("\nКолода {}3 к игре, 2006г.\n1) {line}", index / 3),
        group => format!("{}) {line}", group + 1),
    };
    let russian = spreadsheet(
        "Масть;Достоинство;Заметка;Группа;Колода",
        |deck, group, value, suit| format!("{suit};{value},00;\"а; б\";{group};{deck}"),
    );
    vec![
        ("a.csv", csv.replace(',', ";")),
        ("a.CSV", csv.to_uppercase()),
        ("a.csv", csv.to_lowercase().replace(',', " ,\u{A0}")),
        ("a.txt", csv.replace(',', "\t")),
        (
            "a.csv",
            format!(
                "sep=,\n\"Small set, 2006\",,,\n,,,\n\n{}Total,,189,\n",
                csv.replace("\n2,1,1", "\n,,,\n\n2,1,1")
            ),
        ),
        ("a.csv", map_lines(&csv, |_, line| format!("\"{}\"", line.replace(',', "\",\"")))),
        ("a.csv", csv.lines().rev().collect::<Vec<_>>().join("\n")),
        ("a.csv", with_suit_names(&csv, ["Red", "yellow", "GREEN"])),
        (
            "a.csv",
            spreadsheet("deck,group,value,suit", |deck, group, value, suit| {
                format!("{deck},{group},{value}.00E+0{},{suit}", deck - 1)
            }),
        ),
        ("a.csv", with_suit_names(&csv, ["K", "Ж", "3"])),
        ("a.csv", with_suit_names(&russian, ["Красная", "жёлтый", "ЗЕЛЕНАЯ"])),
        (
            "a.csv",
            spreadsheet("deck,group,value,suit", |deck, group, value, suit| {
                format!("{deck},{group},{},{suit}", value * 10usize.pow(deck as u32 - 1))
            }),
        ),
        ("a.txt", txt.to_lowercase().replace(' ', ",\u{A0} ")),
        ("a.txt", map_lines(&txt, zeros)),
        ("a.txt", map_lines(&txt, |_, line| line.rsplit(' ').collect::<Vec<_>>().join("\t"))),
        ("a.txt", map_lines(&with_suit_names(&txt, ["К", "Ж", "З"]), headed)),
        ("a.txt", map_lines(&with_suit_names(&txt, ["K", "ж", "3"]), |_, line| format!(" • {line};"))),
        (
            "a.txt",
            map_lines(&with_suit_names(&txt, ["К", "Ж", "3"]), |index, line| {
                format!("{}.{}. {line}.", index / 3 + 1, index % 3 + 1)
            }),
        ),
        (
            "a.txt",
            map_lines(&with_suit_names(&txt, [" R", " Y", " G"]), |index, line| {
                format!("Group {}: {line}", index % 3 + 1)
            }),
        ),
        (
            "a.txt",
            map_lines(&txt, |index, line| format!("| {} | {} |", index % 3 + 1, line.replace(' ', " | "))),
        ),
        ("a.txt", SMALL.join("\n")),
        ("a.toml", with_suit_names(&toml, ["к", "Ж", "3"])),
        ("a.toml", toml.replace(' ', "\u{A0}")),
        ("a.csv", csv),
        ("a.txt", txt),
        ("a.toml", toml),
    ]
}

/// `text` in each encoding, with the flag that `trikit` needs to read it.
fn ways_of_saving(text: &str) -> [(Vec<u8>, &'static str); 4] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    let utf_16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cyrillic = encoding_rs::WINDOWS_1251.encode(&windows).0.into_owned();
    [(text.into(), ""), (marked.into(), ""), (utf_16, ""), (cyrillic, "--encoding windows-1251")]
}

#[test]
fn every_way_of_typing_and_saving_gives_the_report_of_the_small_set() {
    let expected = Sandbox::new().run("verify").expect(0).stdout;
    for (name, text) in ways_of_typing() {
        for (bytes, flag) in ways_of_saving(&text) {
            let run = verify(name, bytes, flag);
            assert_eq!((run.status, &run.stdout, &*run.stderr), (0, &expected, ""), "{name}:\n{text}");
        }
    }
}

#[test]
fn every_way_of_typing_gives_the_cards_of_the_small_set() {
    let sandbox = Sandbox::built("cards --format pdf");
    let expected = sandbox.read("output/cards.pdf");
    for (index, (name, text)) in ways_of_typing().into_iter().enumerate() {
        let (bytes, flag) = &ways_of_saving(&text)[index % 4];
        sandbox.write(name, bytes);
        sandbox.run(&format!("build cards --format pdf -o {index} --kit {name} {flag}")).expect(0);
        assert!(sandbox.read(&format!("{index}/cards.pdf")) == expected, "{name}:\n{text}");
    }
}

#[test]
fn a_line_that_is_partly_cards_is_an_error() {
    for (line, words) in [
        ("1Y 2R 3X 4Y 5R 6G", "`3X` is not a card"),
        ("1Y 2R 3G 4 5R 6G", "`4` has no suit"),
        ("Deck one begins with 1Y", "`Deck` is not a card"),
        ("1A 2B 3C 4A 5B 6C", "`1A` is not a card"),
        ("YRGYRB", "`YRGYRB` is not a card"),
        ("1Y 2R 33 4Y 5R 63", "`33` is ambiguous"),
        ("13 23 33 43 53 63", "`13` is ambiguous"),
    ] {
        assert_first_error("a.txt", &format!("Title\n{line}\n{}", pasted(&SMALL[1..])), 2, 2, words);
    }
}

#[test]
fn a_three_that_could_end_a_value_is_not_guessed() {
    let fifteen =
        with_suit_names(&pasted(&["GYR".repeat(5), "YRG".repeat(5), "RGY".repeat(5)]), ["К", "Ж", "З"]);
    verify("a.txt", fifteen.replace('З', "3"), "").expect(0);
    assert_first_error("a.txt", &fifteen.replacen("13З", "13", 1), 2, 1, "`13` is ambiguous");
}

#[test]
fn a_row_that_is_partly_a_card_is_an_error() {
    for (row, words) in [
        ("1,1,2,", "no suit"),
        ("1,1,,R", "no value"),
        ("1,1,2,blue", "`blue` is not a suit"),
        ("1,1,2,3", "ambiguous"),
        ("1,1,2.5,R", "`2.5` is not a value"),
        ("1,0,2,R", "`0` is not a group"),
        ("1;1;2;R", "`1;1;2;R` is not a deck"),
        ("1,1,\"2,R", "is not closed"),
    ] {
        let text = plain_csv().replace("1,1,2,R", row).replace('\n', "\r\n\r\n");
        assert_first_error("a.csv", &text, 2, 5, words);
    }
    assert_first_error("a.csv", &plain_csv().replace("1,1,1,Y", ",1,1,Y"), 2, 2, "no deck");
    assert_first_error("a.csv", &plain_csv().replace("suit", "sute"), 2, 1, "no `suit` column");
}

#[test]
fn numbers_are_literal_in_a_kit_without_zeros() {
    let seven = pasted(&[&SMALL[..], &SMALL[..6], &SMALL[..6]].concat());
    verify("a.txt", &seven, "").expect(0);
    let with_a_ten = seven.replacen("1Y 2G", "10Y 2G", 1);
    assert_first_error("a.txt", &with_a_ten, 1, 4, "10Y is not a card of this deck");
}

#[test]
fn the_zeros_of_another_deck_are_read_with_a_warning() {
    let run = verify("a.txt", with_suit_names(&pasted(&SMALL[..3]), ["0R", "0Y", "0G"]), "").expect(0);
    assert!(run.stderr.contains("deck 1 is written with the zeros of another deck"), "{}", run.stderr);
}
