//! Tests what `| markdown` and rich text make of a cell.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::template::signs::unescaped;

/// Spells a flow's text with a letter in brackets for each sign of emphasis, and `~` for a no-break space.
fn spelled(xml: &str) -> String {
    let mut text = xml.replace('\u{A0}', "~").replace(ICON, "(").replace(STOP, ")");
    for (sign, name) in EMPHASES.into_iter().zip(["[b]", "[i]", "[s]", "[u]", "[^]", "[v]"]) {
        text = text.replace(sign, name);
    }
    unescaped(&text).into()
}

#[track_caller]
fn assert_all(cases: &[(&str, &str)]) {
    for (cell, expected) in cases {
        assert_eq!(spelled(&to_flow_text(cell)), *expected, "{cell}");
    }
}

#[test]
fn signs_print_as_typed() {
    let cells = [
        "+ 1 card\n- 2 health",
        "- 2 health\n- X gold\n- $5\n- ½\n* 2",
        "+ Attack",
        "+ 1 Card\n+ Buy\n+ Action",
        "- d6 HP",
        "*+1/*+1",
        "+ Attack\n- Speed",
        "Pay 2*X or 3*Y, (a+b)*c and X*(Y)*2, 2 * 3 * 4, 2**3 or 4**2",
        "攻击*2，防御*3",
        "*/* or */3 and 3/*",
        "Attack* and Defence*",
        "# of pawns\n## 2 ##\n> 5 gold\n>= 3",
        "Title\n---\nTitle\n===\n***\n* * *\n- - -\n___",
        "snake_case_name, Name: ____ and ___ing or un___",
        r"1\2 \# \> \\ 5 \* 3 ¯\_(ツ)_/¯ \",
        "`a` ``b``\n```\nc\n```\n~~~\n~20~ ~~d~~",
        "[a](b) ![c](d) [^e]\n\n[Tap]: gain",
        "<b>a</b> <Hero> <http://a.b> <!-- c -->\n<div>",
        "&amp; &#65; &copy; R&D",
        "1.\n2)\n-\n+",
    ];
    assert_all(&cells.map(|cell| (cell, cell)));
}

#[test]
fn emphasis_works_in_every_script_and_its_signs_nest_as_the_stars_do() {
    assert_all(&[
        ("**Haste:**Gain 1", "[b]Haste:[b]Gain 1"),
        ("**Спешка:**Ход, *Note:*text", "[b]Спешка:[b]Ход, [i]Note:[i]text"),
        ("获得**「突袭」**效果，这是*重点*内容", "获得[b]「突袭」[b]效果，这是[i]重点[i]内容"),
        ("**+**1, **2*X** and *3*Y or 4*Z*", "[b]+[b]1, [b]2*X[b] and [i]3*Y or 4*Z[i]"),
        ("***a***", "[i][b]a[b][i]"),
        ("**a**__b__", "[b]a[b][b]b[b]"),
        ("**a **b** c** *d _e_ f*", "[b]a b c[b] [i]d [i]e[i] f[i]"),
        ("*a**b**c* (*d*)", "[i]a[b]b[b]c[i] ([i]d[i])"),
        ("*two\nlines* and **open", "[i]two\nlines[i] and **open"),
        (r"\*plain\*", "*plain*"),
        (":coin:*2 or :gem:*3", "(coin)*2 or (gem)*3"),
    ]);
}

#[test]
fn lists_keep_their_lines_their_depth_and_their_numbers() {
    assert_all(&[
        ("Choose:\n- a\n- b\n\nThen", "Choose:\n\n•~a\n•~b\n\nThen"),
        ("- a\n  - b\n    - c\n  - d\n- e", "•~a\n~~~~•~b\n~~~~~~~~•~c\n~~~~•~d\n•~e"),
        ("+ a\n+ b", "•~a\n•~b"),
        ("Roll:\n3. a\n6) b\n06. c", "Roll:\n3.~a\n6)~b\n06.~c"),
        ("\\- a", "- a"),
        ("a\r\n\r\n    *b*<br>c", "a\n\n[i]b[i]\nc"),
    ]);
}

#[test]
fn rich_text_keeps_its_styles_with_and_without_markdown() {
    let plain = Emphasis::default();
    let runs = [
        ("**Carry** 10", plain),
        ("2", Emphasis { superscript: true, ..plain }),
        (" *a", Emphasis { bold: true, struck: true, ..plain }),
        ("b* <", Emphasis { underlined: true, ..plain }),
    ];
    assert_eq!(spelled(&runs_to_flow_text(&runs, false)), "**Carry** 10[^]2[b][s][^] *a[b][s][u]b* <[u]");
    assert_eq!(
        spelled(&runs_to_flow_text(&runs, true)),
        "[b]Carry[b] 10[^]2[b][s][^] [i]a[b][s][u]b[i] <[u]"
    );
}

/// Words and signs, in which stars and underscores stand only where they cannot begin an emphasis.
const WORD: &str = r##"([a-cX0-9ЖЯ王!"#$%&'()+,./;<=>?@\[\\\]^`{|}~-]|&amp;|<b>|---|===|```|[a-c0-9][*_][a-c0-9]){1,6}|\*|_+"##;
/// How a line may start without being an item of a list.
const LINE_START: &str = r"(#{1,3} |> |[-+*] [0-9]|---|===|    |\t|\[a\]: |\|)?[a-c]";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default()
    })]

    #[test]
    fn no_character_is_lost_from_a_text_without_emphasis_lists_or_icons(
        lines in prop::collection::vec((LINE_START, prop::collection::vec(WORD, 0..6), "\n{1,3}"), 1..5),
    ) {
        let cell: String = lines.iter().map(|(start, words, end)| format!("{start} {}{end}", words.join(" "))).collect();
        let typed: Vec<&str> = cell.trim().lines().map(str::trim).collect();
        prop_assert_eq!(spelled(&to_flow_text(&cell)), typed.join("\n"));
    }

    #[test]
    fn any_text_loses_only_signs_that_became_markup(cell in r"([ -~\n王é]|\*|\*\*|_|\n- |\\| ){0,30}") {
        let xml = to_flow_text(&cell);
        let kept = |text: &str| text.replace(|sign: char| sign.is_whitespace() || "*_+-\\:•".contains(sign), "");
        prop_assert_eq!(kept(&unescaped(&xml).replace([ICON, STOP], "")), kept(&cell));
        for sign in EMPHASES {
            prop_assert_eq!(xml.matches(sign).count() % 2, 0);
        }
    }
}
