//! Typesets the built-in booklets, and made-up Markdown, with the threefold kit as their subject.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::booklet::manuscript::{self, BlockKind};
use crate::booklet::{Booklet, BookletSize, Page, markdown, typeset};
use crate::frame::{Color, GlyphRun, Item};
use crate::geometry::{Rect, Size};
use crate::own_cards::KitFile;
use crate::text::Wording;
use crate::threefold::kit::{Kit, Style, Suit};
use crate::world::Disk;

const A5: BookletSize = BookletSize {
    page: Size::mm(148.5, 210.0),
    unprintable: Mm(7.0),
    bleed: Mm::ZERO,
    safe: Mm::ZERO,
    large_print: false,
};

fn artwork(kit: Kit, language: &str) -> Artwork {
    Artwork::new(
        kit,
        Wording::load(&Disk::default(), language.as_ref(), &Default::default()).unwrap(),
        Default::default(),
    )
}

fn with_text(markdown: &str) -> Artwork {
    let booklet_text = Some(Source { path: "own.md".into(), text: markdown.to_owned() });
    let file = KitFile { booklet_text, ..KitFile::default() };
    artwork(Kit::built_in("small", Style { file, ..Style::default() }), "en")
}

fn runs(page: &Page) -> impl Iterator<Item = &GlyphRun> {
    page.frame.items.iter().filter_map(|item| match item {
        Item::Text(run) => Some(run),
        _ => None,
    })
}

/// For each page after the cover, its runs of text without the running head.
fn texts(markdown: &str) -> Vec<Vec<String>> {
    let booklet = typeset(&with_text(markdown), A5).unwrap();
    booklet.pages[1..].iter().map(|page| runs(page).skip(2).map(|run| run.text.clone()).collect()).collect()
}

/// Describes the first thing that sticks out of the text area, on any page but the cover.
fn overflow(size: BookletSize, booklet: &Booklet) -> Option<String> {
    let area = size.text_area(Default::default()).unwrap();
    // The running head lies above the text area.
    let area = area.union(area.moved(Mm::ZERO, Mm(-8.0)));
    let is_inside = |item: &Item| match item {
        Item::Text(run) => {
            area.grown(Mm(0.05)).contains(Rect::at(run.origin, Size::new(run.width(), Mm::ZERO)))
        }
        // The bounds of anything else are loose.
        other => other.bounds().is_none_or(|bounds| area.grown(Mm(2.5)).contains(bounds)),
    };
    booklet.pages.iter().enumerate().skip(1).find_map(|(place, page)| {
        let item = page.frame.items.iter().find(|item| !is_inside(item))?;
        Some(format!("page {}: {:?}", place + 1, item.bounds()))
    })
}

#[test]
fn both_languages_have_the_same_sections_and_figures() {
    fn outline(blocks: &[manuscript::Block]) -> Vec<String> {
        let one = |block: &manuscript::Block| match &block.kind {
            BlockKind::Heading(heading) => {
                format!("heading {} {:?} {:?}", heading.level, heading.number, heading.name)
            }
            BlockKind::Figures(figures) => figures.iter().map(|figure| format!("{} ", figure.name)).collect(),
            BlockKind::Table { columns, rows } => format!("table {} × {}", columns.len(), rows.len()),
            BlockKind::List { items, .. } => format!("list {}", items.len()),
            BlockKind::Panel { house_rule, blocks } => format!("panel {house_rule} {:?}", outline(blocks)),
            other => format!("{:?}", std::mem::discriminant(other)),
        };
        blocks.iter().map(one).collect()
    }
    let mut outlines = Vec::new();
    for kit in ["small", "large", "nine"] {
        let [english, russian] = ["en", "ru"].map(|language| {
            let art = Arc::new(artwork(Kit::built_in(kit, Style::default()), language));
            let sheet = RulesSheet::new(art.clone(), &Default::default());
            let mut blocks = Vec::new();
            for subject in [&*art as &dyn Subject, &sheet] {
                let sources = subject.sources();
                let (chapters, warnings) = markdown::read(&sources, &subject.vocabulary(), language).unwrap();
                assert_eq!(warnings, []);
                blocks.extend(chapters.iter().flat_map(|chapter| outline(&chapter.blocks)));
            }
            blocks
        });
        assert_eq!(english, russian);
        outlines.extend(english);
    }
    let shown = |name: &String| outlines.iter().any(|block| block.split(' ').any(|word| word == name));
    assert!(figures::NAMES.iter().all(shown));
}

#[test]
fn the_built_in_text_fills_28_pages_on_a4_and_letter() {
    for (set, language) in ["small", "large", "nine"].into_iter().flat_map(|set| [(set, "en"), (set, "ru")]) {
        let art = artwork(Kit::built_in(set, Style::default()), language);
        for page in [A5.page, Size::mm(139.7, 215.9)] {
            let size = BookletSize { page, ..A5 };
            let booklet = typeset(&art, size).unwrap();
            assert_eq!((booklet.pages.len(), overflow(size, &booklet)), (28, None));
            for (place, sheet) in booklet.pages.iter().enumerate() {
                let filled = sheet.frame.bounds().unwrap().bottom() / page.height;
                assert!(filled > 0.75, "{set}, {language}, {page}: page {} is {filled} full", place + 1);
            }
        }
        assert_eq!(art.fonts.missing_glyphs(), []);
    }
}

#[test]
fn small_paper_and_wide_margins_reflow_the_text_until_they_are_refused() {
    let art = artwork(Kit::built_in("small", Style::default()), "ru");
    for (page, unprintable) in [(A5.page, 13.0), (A5.page, 30.0), (Size::mm(105.0, 148.0), 7.0)] {
        let size = BookletSize { page, unprintable: Mm(unprintable), ..A5 };
        assert_eq!(overflow(size, &typeset(&art, size).unwrap()), None);
    }
    let error = typeset(&art, BookletSize { unprintable: Mm(40.0), ..A5 }).err().unwrap();
    assert!(error.message.contains("40 mm"));
}

#[test]
fn group_tables_show_every_card_of_any_kit() {
    for (decks, values) in [(1, 3), (2, 30), (7, 12), (60, 30)] {
        let group = |shift: usize| {
            let cards =
                (0..values).map(|value| format!("{}{} ", value + 1, ['R', 'Y', 'G'][(value + shift) % 3]));
            cards.collect::<String>() + "\n"
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kit.txt");
        std::fs::write(&path, (0..3 * decks).map(group).collect::<String>()).unwrap();
        let mut kit = crate::kit::tests::threefold(&Disk::default(), &path);
        kit.style.file.booklet_text = Some(Source { path: "own.md".into(), text: "::group-tables".into() });
        let art = artwork(kit, "en");
        let booklet = typeset(&art, A5).unwrap();
        assert_eq!(overflow(A5, &booklet), None);

        let tables =
            booklet.pages[1..].iter().filter(|page| runs(page).any(|run| run.text.starts_with("DECK")));
        let symbols = tables.flat_map(|page| &page.frame.items).filter(|item| matches!(item, Item::Group(_)));
        assert_eq!(symbols.count(), decks * values * 3);
    }
}

#[test]
fn the_small_sets_group_tables_are_those_of_the_manual() {
    let art = with_text("::group-tables");
    let booklet = typeset(&art, A5).unwrap();
    // A suit is known by its colour, which is the first thing that its symbol paints.
    fn first_fill(item: &Item) -> Option<Color> {
        match item {
            Item::Group(group) => first_fill(&group.frame.items[0]),
            Item::Shape(shape) => shape.fill,
            _ => None,
        }
    }
    let letter = |item: &Item| {
        let Item::Group(_) = item else { return None };
        let color = first_fill(item)?;
        Suit::ALL.into_iter().find(|suit| art.kit.style.suit(*suit).color == color).map(Suit::letter)
    };
    let letters: String = booklet.pages[1].frame.items.iter().filter_map(letter).collect();
    assert_eq!(letters, ["YRGYRGGYRGYRRGYRGY", "YGRYGRGRYGRYRYGRYG", "YGRYGRGRYGRYRYGRYG"].concat());
}

#[test]
fn no_page_strands_a_heading_or_one_line_of_a_paragraph() {
    for lines_before in 24..42 {
        let filler = "filler\\\n".repeat(lines_before);
        let text = format!(
            "{filler}filler\n\n## Heading\n\nfirst\\\nsecond\\\nthird\\\nfourth\\\nlast\n\n{filler}end"
        );
        for page in texts(&text) {
            let top = page.first().unwrap();
            let bottom = page.last().unwrap();
            assert!(top != "last" && bottom != "Heading" && bottom != "first", "{lines_before}: {page:?}");
        }
    }
}

#[test]
fn a_long_table_repeats_its_header_and_loses_no_row() {
    let rows: String = (0..80).map(|row| format!("| row{row} | x |\n")).collect();
    let booklet = typeset(&with_text(&format!("| Name | Note |\n|-|-|\n{rows}")), A5).unwrap();
    let found = booklet.pages.iter().flat_map(runs).filter(|run| run.text.starts_with("row"));
    assert!(found.map(|run| run.text.clone()).eq((0..80).map(|row| format!("row{row}"))));
    let is_header = |item: &Item| match item {
        Item::Group(group) => matches!(&group.frame.items[0], Item::Text(run) if run.text == "NAME"),
        _ => false,
    };
    assert!(booklet.pages[2].frame.items.iter().any(is_header));
}

#[test]
fn placeholders_conditions_and_page_numbers_are_filled_in() {
    let text = "{cards} in {decks}, {{x}, page [](#far)\n\n::if zeros\nyes\n::else\nno\n::end\n\n\
        ::page-break\n\n## Far away {#far}\n\n```\n::end\n```\n<!--\n::end\n-->";
    let pages = texts(text);
    assert_eq!(pages[0], ["54 cards in 3 decks, {x}, page 3", "yes"]);
    assert_eq!(pages[1], ["Far away", "::end"]);
}

#[test]
fn a_letter_and_its_combining_accent_are_set_as_one_letter() {
    assert_eq!(texts("мои\u{306} Zoe\u{308}")[0], ["мой Zoë"]);
}

#[test]
fn score_sheets_pad_the_booklet_before_its_back_cover() {
    let titles: Vec<_> =
        texts("# Rules\n\n::back-cover\nThe end").iter().map(|page| page.first().cloned()).collect();
    assert_eq!(titles[..2], [Some("Rules".to_owned()), Some("Score sheet".to_owned())]);
    assert_eq!(titles.len(), 3);
}

#[test]
fn each_fault_is_reported_with_its_line_and_cause() {
    let wide = format!("{}|\n{}|\n{0}|\n{0}|", "|a".repeat(30), "|-".repeat(30));
    let tall = format!("![{}](field)", "word ".repeat(2000));
    let faults = [
        ("::contnets", 0, "did you mean `contents`"),
        ("::contents please", 0, "stands alone"),
        ("::if big", 0, "unknown condition"),
        ("::if zeros\ntext", 0, "never closed"),
        ("::else", 0, "no `::if`"),
        ("::end", 0, "closes nothing"),
        ("::if zeros\n::else\n{crads}\n::end", 2, "did you mean `cards`"),
        ("one\n[](#titel)", 1, "did you mean `#title`"),
        ("![Caption](feild)", 0, "did you mean `field`"),
        ("<!-- one", 0, "never closed"),
        ("## One {#a}\n## Two {#a}", 1, "already named"),
        ("|a|b|\n|-|-|\n|1|2|3|", 2, "more cells"),
        (">>>>>>> deep", 0, "nested"),
        (&wide, 0, "wider than the page"),
        (&tall, 0, "taller than a page"),
    ];
    for (markdown, lines_down, cause) in faults {
        let error =
            typeset(&with_text(&format!("# Title\n\n{markdown}\n")), A5).err().expect(markdown).to_string();
        assert!(
            error.starts_with(&format!("own.md:{}:", 3 + lines_down)) && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn layout_stops_at_the_page_limit() {
    // The error names the line at which the limit is passed, and the bad link after it is never reached.
    let error = typeset(&with_text(&("a\n\n".repeat(90_000) + "[](#nowhere)")), A5).err().unwrap();
    assert!(error.message.contains("200 pages") && error.place.unwrap().line < 20_000);
}

#[test]
fn text_past_the_limits_is_refused() {
    for (markdown, cause) in [
        ("word ".repeat(70_000), "longer than 300 KB"),
        ("# Title\n".repeat(300), "the most is 200"),
        ("a\n\n".repeat(100_000), "more than 200 pages"),
        ("-\n".repeat(100_000), "more than 200 pages"),
        ("a\\\n".repeat(100_000), "more than 200 pages"),
        ("{title}".repeat(40_000), "add more than 300 KB"),
        ("![](field)\n\n".repeat(300), "more than 200 figures"),
        ("<!-- nothing -->".to_owned(), "no text"),
    ] {
        let error = typeset(&with_text(&markdown), A5).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_manual_lists_every_placeholder_and_its_example_typesets() {
    let manual = include_str!("../../../../docs/booklet.md");
    let example = manual.split("```markdown").nth(1).unwrap().split("```").next().unwrap();
    let booklet_chapters = vec![Source { path: "snap.md".into(), text: example.to_owned() }];
    let file = KitFile { booklet_chapters, ..KitFile::default() };
    let art = artwork(Kit::built_in("small", Style { file, ..Style::default() }), "en");
    assert!(typeset(&art, A5).unwrap().bookmarks.iter().any(|bookmark| bookmark.title == "7. Snap"));
    for (name, _) in art.vocabulary().placeholders {
        assert!(manual.contains(&format!("`{{{name}}}`")), "{name}");
    }
}

fn any_markdown() -> impl Strategy<Value = String> {
    let words = || "(([a-zа-я]{1,12}|W{60,200}|\\*\\*bold\\*\\*|`code`|\\{40R\\}|\\{title\\}|—) ){1,40}";
    let table = (1..16_usize, 0..12_usize, words(), 1..8_usize).prop_map(|(columns, rows, cell, times)| {
        let row = format!("|{}{}|\n", cell.repeat(times), "|b".repeat(columns - 1));
        format!("{}|\n{}|\n{}", "|head".repeat(columns), "|-:".repeat(columns), row.repeat(rows))
    });
    let figure_names = prop::sample::select(figures::NAMES.clone());
    let figure = (figure_names, words(), 25..=100, 1..=3_usize)
        .prop_map(|(name, caption, width, count)| format!("![{caption}]({name} \"{width}%\")").repeat(count));
    let block = prop_oneof![
        ("(#{1,3} (7\\. )?|(> |- |999\\. ){0,4})", words()).prop_map(|(start, text)| start + &text),
        words().prop_map(|text| format!("::house-rule\n{}\n::end", text.repeat(8))),
        ("(> |- ){0,2}", figure).prop_map(|(start, figure)| start + &figure),
        table,
        "::contents|::group-tables|::page-break|::back-cover|---|# Game \\{\\.game\\}",
    ];
    prop::collection::vec(block, 1..8).prop_map(|blocks| blocks.join("\n\n"))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2006), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn what_is_too_large_is_broken_scaled_or_refused(markdown in any_markdown(), unprintable in 0.0..30.0) {
        let art = with_text(&markdown);
        let size = BookletSize { unprintable: Mm(unprintable), ..A5 };
        match typeset(&art, size) {
            Ok(booklet) => prop_assert_eq!((booklet.pages.len() % 4, overflow(size, &booklet)), (0, None)),
            Err(error) => prop_assert!(error.message.contains(" than "), "{}", error),
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damaged_markdown_is_read_or_refused_without_a_panic(
        markdown in "(::if zeros\n|::end\n|::else\n|::house-rule\n|\\]\\(|!\\[|<!--|-->|\\|-\\|\n|&#123;|field|~~|\\[\\^1\\]|- \\[x\\] |</?(b|p|style)>|---\n|[\\[\\]{}()#>*`|\\\\:. \n\tя1-]){0,40}",
    ) {
        let art = with_text(&markdown);
        if let Err(error) = typeset(&art, A5) {
            prop_assert!(error.to_string().starts_with("own.md"), "{}", error);
        }
    }
}
