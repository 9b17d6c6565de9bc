//! Tests the booklet on Markdown as people write it.

use super::{assert_says, with_cases};
use crate::booklet::{page_text, whole_text};
use crate::support::Sandbox;
use crate::support::pdf::Pdf;

const KIT: &str = "booklet.text = 'own.md'\n[[decks]]\ngroups = ['YRG', 'GYR', 'RGY']\n";

/// Builds a kit's booklet, and returns it with the warnings.
fn built(sandbox: &Sandbox, kit: &str) -> (Pdf, String) {
    let run = sandbox.run(&format!("build booklet --format pdf --kit {kit}")).expect(0);
    (sandbox.pdf("booklet.pdf"), run.stderr)
}

/// Builds a booklet of this text, and returns its folder, the booklet and the warnings.
fn set(markdown: &str) -> (Sandbox, Pdf, String) {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", KIT);
    sandbox.write("own.md", markdown);
    let (pdf, warnings) = built(&sandbox, "kit.toml");
    (sandbox, pdf, warnings)
}

/// Returns the first page of text, without its running head.
fn body(pdf: &Pdf) -> String {
    page_text(pdf, 2).split_once("CARDS ").unwrap().1.to_owned()
}

#[test]
fn front_matter_is_skipped() {
    let (pdf, warnings) = built(&with_cases(&["front-matter.toml", "front-matter.md"]), "front-matter.toml");
    let text = whole_text(&pdf);
    assert!(text.contains("Pairs Turn up two cards.") && !text.contains("players: 2") && warnings.is_empty());
    assert_eq!(body(&set("+++\ntitle = '{x}'\n::end\n+++\nOne\n\n---\nTwo: 2\n---").1), "One Two: 2");
    assert_eq!(body(&set("---\nOne\n---\nTwo").1), "One Two");
}

#[test]
fn a_no_break_space_that_undoes_a_heading_or_a_list_is_named() {
    for sign in ["##", "-", "12."] {
        let (_, _, warnings) = set(&format!("# One\n\n{sign}\u{A0}Two"));
        assert_says(&warnings, "own.md:3:1");
        assert_says(&warnings, "a no-break space follows this sign");
    }
    assert_eq!(set("# One\u{A0}two\n\n3\u{A0}cards\n\n\u{A0}\n\n- a -\u{A0}b").2, "");
}

#[test]
fn backslash_escapes_hold() {
    let (pdf, _) = built(&with_cases(&["escapes.toml", "escapes.md"]), "escapes.toml");
    assert_says(&whole_text(&pdf), "Write {title} on the lid.");
    let (_, pdf, warnings) =
        set("\\| \\\\{top-value} &#123;x} \\{\\{ \\[a\\](b) \\[^1] \\<b> \\~~a~~\n\\::end");
    assert_eq!((body(&pdf), warnings), ("| \\3 {x} {{ [a](b) [^1] <b> ~~a~~ ::end".into(), String::new()));
}

#[test]
fn strikethrough_and_task_lists_are_drawn_and_not_spelled() {
    let (struck, pdf, warnings) =
        set("~~old~~ new, 5~10 or ~20~\n\n- [ ] shuffle\n- [x] deal\n\n> [!NOTE]\n> Mind");
    assert_eq!(body(&pdf).replace(['☐', '☑', ' '], ""), "oldnew,5~10or~20~shuffledealMind");
    assert_eq!(warnings, "");
    for other in [
        "old new, 5~10 or ~20~\n\n- [ ] shuffle\n- [x] deal",
        "~~old~~ new, 5~10 or ~20~\n\n- [ ] shuffle\n- [ ] deal",
    ] {
        let other = set(&format!("{other}\n\n> Mind")).0;
        assert!(other.read("output/booklet.pdf") != struck.read("output/booklet.pdf"));
    }
    assert!(
        set("<del>old</del>").0.read("output/booklet.pdf") == set("~~old~~").0.read("output/booklet.pdf")
    );
}

#[test]
fn footnotes_and_link_targets_serve_the_whole_file() {
    let text = "# One\n\nDeal[^Z] [six][site].[^a]\n\n::if midline\n::else\n::end\n# Two\n\nAgain[^z][^last]\n\n::if zeros\n::end\n\
        [^a]: Second.\n[^last]: Third.\n\n    More.\n\n[^z]: First.\n\n[Site]: https://example.org";
    let (_, pdf, warnings) = set(text);
    assert_eq!((body(&pdf), warnings), ("One Deal¹ six.² 1 First. 2 Second.".into(), String::new()));
    assert_says(&page_text(&pdf, 3), "Two Again¹³ 3 Third. More.");
}

#[test]
fn what_paper_has_no_use_for_is_left_out_with_a_warning() {
    for (markdown, printed, warning) in [
        (
            "See [the rules](rules.md#a), [](b.md)",
            "See the rules, b.md",
            "1:5: a booklet cannot link to `rules.md#a`",
        ),
        ("## Title\n[two](#titel)", "Title two", "did you mean `#title`"),
        ("## One {#a .gmae}", "One", "did you mean `.game`"),
        ("A set {1, 2} and { more", "A set {1, 2} and { more", "1:7: this `{` opens no placeholder"),
        ("Text\n\n[^1]: Note", "Text", "3:1: nothing cites this footnote"),
        (
            "Sign <your name> here<!-- x -->\n\n<!-- y --> now\n\n#\n\n> ## Mind",
            "Sign <your name> here now Mind",
            "",
        ),
        ("\\|a|b| [a\\](b) \\[^1] \\<div>", "|a|b| [a](b) [^1] <div>", ""),
    ] {
        let (_, pdf, warnings) = set(markdown);
        assert_eq!(body(&pdf), printed);
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{markdown}: {warnings}"
        );
    }
}

#[test]
fn what_would_print_wrong_is_refused_unless_it_is_a_draft() {
    let sandbox = Sandbox::new();
    sandbox.write("kit.toml", KIT);
    for (markdown, printed, problem) in [
        (
            "<div align=center>\n<b>A</b> &amp; *B*\n<p>C</p><style>p{}</style></div>",
            "A & B C",
            "1:1: the layout, links and pictures of this HTML",
        ),
        ("![Caption](field 60%)", "![Caption](field 60%)", "not a whole link or figure"),
        ("|a|b|\n|-|", "|a|b| |-|", "not a whole table"),
        ("![Built](https://example.org/badge.svg)", "Built", "a picture on the web cannot be printed"),
        ("Text[^1]", "Text[^1]", "1:5: this footnote has no text"),
    ] {
        sandbox.write("own.md", markdown);
        assert_says(&sandbox.run("build booklet --kit kit.toml").expect(2).stderr, problem);
        let (pdf, warnings) = built(&sandbox, "kit.toml --draft");
        assert_eq!(body(&pdf), printed);
        assert_says(&warnings, problem);
        assert_says(&sandbox.run("check output").expect(1).stdout, "[draft]");
    }
}

#[test]
fn a_figure_in_text_follows_that_text() {
    let (_, pdf, warnings) = set("Look ![The caption](decks \"Our decks\") here.");
    assert!(body(&pdf).starts_with("Look here.") && body(&pdf).ends_with("The caption"), "{}", body(&pdf));
    assert_says(&warnings, "`Our decks` is not a width");
}
