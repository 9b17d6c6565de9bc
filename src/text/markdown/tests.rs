//! Tests what each dialect takes for markup.

use super::*;

const BOOKLET: Dialect = Dialect::Booklet { curls_quotes: false };

/// Spells out what is read: bold text in capitals, an icon as `(name)`, and other pieces by their names.
fn spelled(text: &str, dialect: Dialect) -> String {
    let mut reader = Reader::new(text, dialect);
    let mut spelled = String::new();
    loop {
        for Inline { content, emphasis, .. } in reader.inlines() {
            spelled += &match content {
                Content::Text(text) | Content::Literal(text) if emphasis.bold => text.to_uppercase(),
                Content::Text(text) | Content::Literal(text) => text.into_string(),
                Content::EmphasisChange => String::new(),
                Content::Icon(name) => format!("({name})"),
                other => format!("[{other:?}]"),
            };
        }
        if reader.next_event().is_none() {
            return spelled;
        }
    }
}

#[test]
fn in_a_phrase_only_double_stars_are_markup() {
    let signs = "# 1. my_cards_*.pdf *a* `b` <br> [c](d) \\* &amp; :coin: ~~e~~ \"f\"\n\n    - g ";
    assert_eq!(spelled(signs, Dialect::Phrase), signs);
    assert_eq!(
        spelled("**note:**text, ** spaced ** and **open", Dialect::Phrase),
        "NOTE:text,  SPACED  and OPEN"
    );
}

#[test]
fn an_icon_is_a_name_between_colons() {
    assert_eq!(spelled("2:coin::big_gem-2: at 10:30:00", Dialect::Card), "2(coin)(big_gem-2) at 10:30:00");
    for (text, printed) in [("a:b:c", "a:b:c"), (r"\:a:", ":a:")] {
        assert_eq!(spelled(text, Dialect::Card), printed);
    }
    assert_eq!(spelled(":coin:", BOOKLET), ":coin:");
}

#[test]
fn a_card_keeps_the_line_ends_and_tags_that_the_booklet_interprets() {
    let text = "a\nb<br>c <b>d</b> <your name>";
    assert_eq!(spelled(text, Dialect::Card), "a\nb\nc <b>d</b> <your name>");
    assert_eq!(spelled(text, BOOKLET), "a b\nc D <your name>");
}

#[test]
fn bold_within_bold_stays_bold() {
    assert_eq!(spelled("**a __b__ c**", Dialect::Card), "A B C");
    assert_eq!(spelled("**a __b__ c**", BOOKLET), "A B C");
}

#[test]
fn html_that_cannot_be_printed_is_flagged() {
    assert_eq!(spelled("a<style>b</style>c", BOOKLET), "a[UnsupportedHtml][UnsupportedHtml]c");
    assert_eq!(spelled("a<p> *b*", BOOKLET), "a[UnsupportedHtml][FreshLine]b");
}
