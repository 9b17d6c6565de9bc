//! Tests that letters, accents and symbols print in the booklet's titles and running text.

use super::*;

/// Builds the booklet of a kit that has these top-level keys, and `chapter` as its text.
fn booklet(keys: &str, chapter: &str) -> (Run, Pdf) {
    let sandbox = cases();
    sandbox.write("kit.toml", format!("{keys}\n[booklet]\ntext = 'text.md'\n{DECKS}"));
    sandbox.write("text.md", chapter);
    built(&sandbox, "booklet", "--kit kit.toml")
}

/// Asserts that each of `characters` is set upright somewhere in the PDF, and leaves ink.
#[track_caller]
fn assert_prints(pdf: &Pdf, characters: &str) {
    let pages: Vec<_> = (1..=pdf.page_count()).map(|page| pdf.letters(page)).collect();
    let mut pictures = vec![None; pages.len()];
    for character in characters.chars().filter(|it| *it != ' ') {
        let is_wanted = |letter: &&Letter| letter.text == character.to_string() && letter.rotation() == 0;
        let find =
            |(page, letters): (usize, &Vec<Letter>)| Some((page, letters.iter().find(is_wanted)?.clone()));
        let (page, letter) =
            pages.iter().enumerate().find_map(find).unwrap_or_else(|| panic!("no {character}"));
        let picture = pictures[page].get_or_insert_with(|| pdf.render(page + 1, DPI));
        assert!(ink_share(&crop_letter(picture, &letter, [0.0, 0.9])) > 0.02, "{character} is blank");
    }
}

#[test]
fn card_suits_print() {
    let (run, pdf) = built(&cases(), "booklet", "--kit suits.toml");
    assert!(!run.stderr.contains("glyph"), "{}", run.stderr);
    assert_prints(&pdf, "♠♥♦♣");
}

#[test]
fn arrows_stars_ticks_and_fractions_print_in_every_face() {
    let symbols = "♤ ♡ ← → ↔ ↗ ⇒ ↻ ★ ☆ ✓ ✔ ✗ ✅ ☐ ½ ⅓ ⅕ ⅞ ⚄ ♞";
    let (run, pdf) = booklet("", &format!("# {symbols}\n\n{symbols} *{symbols}* **{symbols}** ♥\u{FE0F}"));
    assert!(!run.stderr.contains("glyph"), "{}", run.stderr);
    assert_prints(&pdf, symbols);
    assert!(all_text(&pdf).matches('⅕').count() >= 4);
}

#[test]
fn stress_marks_stand_over_their_letters() {
    let (run, pdf) = built(&cases(), "booklet", "--kit stress.toml");
    assert!(!run.stderr.contains("glyph"), "{}", run.stderr);
    let letters = pdf.letters(1);
    let page = pdf.render(1, DPI);
    let is_mark = |letter: &Letter| letter.text.contains(['\u{301}', '\u{304}']) && letter.rotation() == 0;
    let bases: Vec<_> = letters.windows(2).filter(|pair| is_mark(&pair[1])).map(|pair| &pair[0]).collect();
    assert_eq!(bases.len(), 4);
    // The height of each letter under a mark, in ems.
    for (base, height) in bases.into_iter().zip([0.46, 0.46, 0.7, 0.46]) {
        let above = crop_letter(&page, base, [height + 0.04, height + 0.3]).pixels.to_luma8();
        let ink =
            above.enumerate_pixels().filter(|(.., level)| level[0].abs_diff(above[(0, 0)][0]) > CONTRAST);
        let places: Vec<_> = ink.map(|(x, ..)| f64::from(x) / f64::from(above.width())).collect();
        let middle = places.iter().sum::<f64>() / places.len() as f64;
        assert!((0.4..0.6).contains(&middle), "{middle} of the way across {base:?}");
    }
}

#[test]
fn a_character_that_no_font_has_prints_as_a_box_in_a_draft() {
    let sandbox = cases();
    sandbox.write("suits.md", "# Rules\n\nThe 王 moves.");
    let (run, pdf) = built(&sandbox, "booklet", "--kit suits.toml --draft");
    assert!(run.stderr.contains("no font has a glyph for '王' (U+738B)"), "{}", run.stderr);
    assert_prints(&pdf, "王");
}

#[test]
fn a_kits_font_serves_chinese_and_japanese_in_headings_and_text() {
    let text = format!("# 三国\n\n{}", "三国の王、一二の王。".repeat(30));
    for key in ["font = 'bars.ttc'", "fonts = ['bars.ttc']"] {
        let (run, pdf) = booklet(&format!("title = '王国'\n{key}"), &text);
        assert!(!run.stderr.contains("no font has"), "{}", run.stderr);
        assert_prints(&pdf, "三国の王一二");
        assert!(font_names(&pdf).is_superset(&["Bars-Bold".into(), "Bars-Regular".into()].into()), "{key}");
        let text = all_text(&pdf);
        let lines: Vec<_> = text.lines().filter(|line| line.contains('の')).collect();
        assert!(lines.len() > 5 && lines.iter().all(|line| !line.starts_with(['、', '。'])), "{lines:?}");
        assert_eq!(text.matches('の').count(), 60);
    }
}

#[test]
fn hebrew_runs_from_right_to_left() {
    let (_, pdf) = booklet("fonts = ['bars.ttc']", "# Rules\n\nSay אב גד 12 twice.");
    assert!(all_text(&pdf).contains("Say 12 דג בא twice."), "{}", all_text(&pdf));
}

#[test]
fn a_glyph_without_an_outline_has_a_stand_in() {
    let (run, pdf) = booklet("title = 'Ж'\nfont = 'bars.ttc'", "# Rules");
    assert!(run.stderr.contains("a built-in font stands in"), "{}", run.stderr);
    assert_prints(&pdf, "Ж");
}

#[test]
#[ignore = "needs Poppler"]
fn a_stressed_word_is_copied_whole() {
    let sandbox = cases();
    let words = "Больша\u{301}я игра\u{301} за\u{301}мок";
    sandbox.write("suits.md", format!("# Words\n\n{words}"));
    built(&sandbox, "booklet", "--kit suits.toml");
    let mut reader = std::process::Command::new("pdftotext");
    let text = Run::of(reader.arg(sandbox.path("output/booklet.pdf")).arg("-")).expect(0).stdout;
    assert!(text.contains(words), "{:?}", text.lines().find(|line| line.contains("Больш")));
}
