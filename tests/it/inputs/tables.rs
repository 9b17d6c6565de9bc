//! Tests that group tables are read with labels, laid out wide, with merged cells, pasted with tabs, and from
//! workbooks. Most tests write one pair of decks in some way, and compare the reports of `verify`.

use proptest::prelude::*;

use super::{assert_says, with_cases};
use crate::support::workbook::{ods, xlsx};
use crate::support::{Run, Sandbox, seeded};

/// Two inverse decks of three groups each. A group lists the suit of each value.
const PAIR: [[&str; 3]; 2] = [["YRGYRG", "GYRGYR", "RGYRGY"], ["YGRYGR", "GRYGRY", "RYGRYG"]];

fn verify(name: &str, contents: impl AsRef<[u8]>) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write(name, contents);
    sandbox.run(&format!("verify --kit {name}"))
}

/// Asserts that a file gives the same report as [`PAIR`] does. The report shows every table, in order.
#[track_caller]
fn assert_is_the_pair(name: &str, contents: impl AsRef<[u8]>) {
    let run = verify(name, &contents);
    let expected = verify("a.txt", PAIR.concat().join("\n")).expect(0);
    let written = String::from_utf8_lossy(contents.as_ref());
    assert!(
        run.stdout == expected.stdout && run.stderr.is_empty(),
        "{written}\n{}{}",
        run.stdout,
        run.stderr
    );
}

/// `Y,R,G`, from `YRG` and a comma.
fn join_suits(suits: &str, gap: &str) -> String {
    suits.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

/// `1Y,2R,3G`, from `YRG` and a comma.
fn join_cards(suits: &str, gap: &str) -> String {
    (1..).zip(suits.chars()).map(|(value, suit)| format!("{value}{suit}")).collect::<Vec<_>>().join(gap)
}

/// A line for each group of [`PAIR`], out of order. `line` is given the deck's number, the group's number and its
/// suits.
fn shuffled_lines(line: impl Fn(usize, usize, &str) -> String) -> String {
    [(2, 3), (2, 1), (2, 2), (1, 2), (1, 3), (1, 1)]
        .map(|(deck, group)| line(deck, group, PAIR[deck - 1][group - 1]) + "\n")
        .concat()
}

/// `text` on the first line of each deck that [`shuffled_lines`] writes, and nothing on the others.
fn once_per_deck(deck: usize, group: usize, text: String) -> String {
    if group == deck + 1 { text } else { String::new() }
}

/// [`PAIR`] with a row for each group, and a column for each value.
fn wide_csv() -> String {
    format!(
        "deck,group,1,2,3,4,5,6\n{}",
        shuffled_lines(|deck, group, suits| format!("{deck},{group},{}", join_suits(suits, ",")))
    )
}

fn case(name: &str) -> Vec<u8> {
    with_cases(&[name]).read(name)
}

#[test]
fn labels_are_honoured_in_any_order() {
    assert_is_the_pair("labels.txt", case("labels.txt"));
    // Each deck gets `heading`, with its number in place of `N`.
    let headed = |heading: &str, line: &dyn Fn(usize, &str) -> String| {
        shuffled_lines(|deck, group, suits| {
            once_per_deck(deck, group, heading.replace('N', &deck.to_string()) + "\n") + &line(group, suits)
        })
    };
    for text in [
        headed("## Колода №N (обратная)", &|group, suits| {
            format!("Группа {group}. {}", join_cards(suits, " "))
        }),
        headed("Deck N is this:", &|group, suits| format!("{group}) {suits}")),
        headed("**Deck N**\nThe inverse of deck 1", &|group, suits| {
            format!("Group {group}\n\n{}", join_cards(suits, " "))
        }),
        headed("Deck N\t1\t2\t3\t4\t5\t6", &|group, suits| {
            format!("{}\t{}", "•".repeat(group), join_suits(suits, "\t"))
        }),
        headed("Deck N", &|group, suits| format!("Group {}: {suits}", group + 3)),
        headed("Deck N", &|group, suits| {
            if group == 2 { suits.into() } else { format!("Group {group} {suits}") }
        }),
        shuffled_lines(|deck, group, suits| {
            format!("Deck {deck}, group {group}: {}", join_cards(suits, " "))
        }),
        shuffled_lines(|deck, group, suits| format!("{deck}.{group}. {}", join_cards(suits, " "))),
    ] {
        assert_is_the_pair("a.txt", text);
    }
}

#[test]
fn the_numbers_of_a_list_are_no_labels() {
    for numbers in [[1; 6], [1, 2, 3, 4, 5, 6], [9, 8, 7, 6, 5, 4]] {
        let lines = numbers.iter().zip(PAIR.concat()).map(|(number, suits)| format!("{number}. {suits}\n"));
        assert_is_the_pair("a.txt", lines.collect::<String>());
    }
}

#[test]
fn labels_that_contradict_each_other_are_refused_and_a_gap_is_warned_of() {
    let labels = String::from_utf8(case("labels.txt")).unwrap();
    for (from, to, status, words) in [
        ("Deck 1", "Deck 2", 2, "a.txt:5:1: deck 2 is labelled twice"),
        ("Group 2", "Group 3", 2, "a.txt:3:1: two groups of this deck are labelled 3"),
        ("Group 3", "Group 5", 2, "a.txt:2:1: a deck has no group 5"),
        ("Deck 2", "Deck 4", 0, "warning: a.txt:1:1: deck 4 is printed as deck 2"),
    ] {
        assert_says(&verify("a.txt", labels.replace(from, to)).expect(status).stderr, words);
    }
    let lost = verify("a.txt", labels.replace("Group 2: 1G 2R 3Y 4G 5R 6Y\n", "")).expect(1).stdout;
    assert_says(&lost, "deck 2, shape: a deck has three groups, but this one has no cards in group 2");
}

#[test]
fn a_table_may_be_wide_merged_or_pasted_with_tabs() {
    assert_is_the_pair("wide.csv", case("wide.csv"));
    assert_is_the_pair("merged.csv", case("merged.csv"));
    let merged = shuffled_lines(|deck, group, suits| {
        format!("{},{group},{}", once_per_deck(deck, group, deck.to_string()), join_suits(suits, ","))
    });
    let outline = shuffled_lines(|deck, group, suits| {
        format!("{},{group},{}", once_per_deck(deck, group, format!("Deck {deck}\n")), join_cards(suits, ","))
    });
    let reversed = |suits: &str| join_suits(&suits.chars().rev().collect::<String>(), ",");
    let reversed = shuffled_lines(|deck, group, suits| format!("{deck},{group},{}", reversed(suits)));
    let by_value = |at: usize| {
        let suits = PAIR[at / 6].map(|suits| &suits[at % 6..][..1]).join(",");
        format!("{},{},{suits}\n", at / 6 + 1, at % 6 + 1)
    };
    for text in [
        wide_csv(),
        merged.clone(),
        format!("Our decks\n\nDeck,Group,Value 1,Value 2,Value 3,Value 4,Value 5,Value 6,Note\n{merged}"),
        format!("deck,group,1,2,3,4,5,6\n{outline}"),
        format!("deck,group,6,5,4,3,2,1\n{reversed}"),
        format!(",,6,5,4,3,2,1\n{reversed}"),
        format!("deck,value,group 1,group 2,group 3\n{}", (0..12).map(by_value).collect::<String>()),
        PAIR.concat().iter().map(|suits| join_suits(suits, ",") + "\n").collect(),
    ] {
        assert_is_the_pair("a.csv", &text);
        assert_is_the_pair(
            "a.csv",
            text.replace(',', ";").replace('Y', "Ж").replace('R', "К").replace(";G;", ";3;"),
        );
        assert_is_the_pair("a.txt", text.replace(',', "\t"));
    }
}

#[test]
fn a_slip_in_a_wide_table_is_pointed_at() {
    let slipped = |to: &str| wide_csv().replace("1,1,Y,R,G,Y", &format!("1,1,Y,R,G,{to}"));
    assert_says(&verify("a.csv", slipped("X")).expect(2).stderr, "a.csv:7:11: `X` is not a suit");
    assert_says(&verify("a.csv", slipped("R")).expect(1).stdout, "a.csv:7:11: deck 1, partition: 4R is in");
    assert_says(&verify("a.csv", slipped("")).expect(1).stdout, "4Y is missing");
    let pasted = slipped("X").split_once('\n').unwrap().1.replace(',', "\t");
    assert_says(&verify("a.txt", pasted).expect(2).stderr, "a.txt:6:11: `X` is not a suit");
}

#[test]
fn quoting_works_in_any_cell_and_an_open_quote_is_an_error_wherever_it_is() {
    let title = "\"Small\" set\n\"Notes:\ndeck,group,value,suit\n1,1,1,R\"\n";
    assert_is_the_pair(
        "a.csv",
        title.to_owned()
            + &wide_csv().replace("deck,", "\"Deck\n\",").replace("G\n", "G,\"a,\n\"\"b\"\"\"\n"),
    );
    assert_says(
        &verify("a.csv", case("open-quote.csv")).expect(2).stderr,
        "a.csv:19:9: this quote is not closed",
    );
    for (line, text) in [
        (1, format!("\"Title\n{}", wide_csv())),
        (1, wide_csv().replace("5,6", "5,6,\"note")),
        (4, wide_csv().replace("\n2,2,", "\n\"2,2,").replace("\n1,1,", "\n\"1\",1,")),
        (8, wide_csv() + "\"The end"),
    ] {
        let error = verify("a.csv", text).expect(2).stderr;
        assert!(error.contains(&format!("a.csv:{line}:")) && error.contains("not closed"), "{error}");
    }
}

#[test]
fn a_workbook_is_read_as_its_csv_would_be_and_a_fault_has_its_row() {
    for (name, save) in [("a.xlsx", xlsx as fn(&str) -> Vec<u8>), ("a.ODS", ods)] {
        for text in [wide_csv(), String::from_utf8(case("merged.csv")).unwrap()] {
            assert_is_the_pair(name, save(&format!("\"Our decks\n\n{text}")));
        }
        let error =
            verify(name, save(&format!("\n\n{}", wide_csv().replace("1,1,Y", "1,1,X")))).expect(2).stderr;
        assert_says(&error, &format!("{name}:9:5: `X` is not a suit"));
    }
    assert_says(&verify("a.xls", "").expect(2).stderr, "save it as .xlsx, .ods or CSV");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn labelled_lines_in_any_order_give_the_same_tables(
        order in Just((0..6).collect::<Vec<usize>>()).prop_shuffle(),
        form in prop::sample::select(&["deck D, group N: ", "D.N) ", "D\tN\t", "deck D\nGroup N\n"][..]),
        gap in prop::sample::select(&["", " ", "\t", " | "][..]),
    ) {
        let line = |at: usize| {
            let label = form.replace('D', &(at / 3 + 1).to_string());
            format!("{}{}\n", label.replace('N', &(at % 3 + 1).to_string()), join_suits(PAIR[at / 3][at % 3], gap))
        };
        assert_is_the_pair("a.txt", order.into_iter().map(line).collect::<String>());
    }
}
