//! Tests a kit's `font`, which sets values and headings. Some tests patch the bytes of a font to give it a quirk.

use super::*;

struct Digit {
    /// The height of its ink, in millimetres.
    height: f64,
    /// The share of its box that is ink.
    ink: f64,
}

/// Measures the largest upright `digit` on the first page.
fn measure_digit(pdf: &Pdf, digit: &str) -> Digit {
    let letters = pdf.letters(1).into_iter().filter(|it| it.text == digit && it.rotation() == 0);
    let letter = letters.max_by(|a, b| a.size.total_cmp(&b.size)).expect("the digit is printed");
    let picture = crop_letter(&pdf.render(1, DPI), &letter, [-0.08, 0.78]);
    let levels = picture.pixels.to_luma8();
    let rows =
        levels.rows().filter(|row| row.clone().any(|level| level[0].abs_diff(levels[(0, 0)][0]) > CONTRAST));
    Digit { height: rows.count() as f64 * 25.4 / DPI, ink: ink_share(&picture) }
}

/// Where the table with this tag starts in a font file.
fn table_offset(font: &[u8], tag: &[u8; 4]) -> usize {
    let entry = memchr::memmem::find(font, tag).unwrap();
    u32::from_be_bytes(font[entry + 8..entry + 12].try_into().unwrap()) as usize
}

/// Hides a table or a feature of a font, by misspelling its tag.
fn hide_tag(sandbox: &Sandbox, file: &str, tag: &[u8; 4]) {
    let mut font = sandbox.read(file);
    let at = memchr::memmem::find(&font, tag).unwrap();
    font[at + 3] += 1;
    sandbox.write(file, font);
}

#[test]
fn wide_digits_leave_the_tiles_of_the_field_joined() {
    let (_, field) = built(&cases(), "field", "--kit wide-digits.toml");
    assert!(font_names(&field).contains("Segments-Regular"));
}

#[test]
fn tall_letters_keep_out_of_the_margins_of_the_tiles() {
    let sandbox = cases();
    // With half as many units to the em, every glyph is twice as large.
    let mut font = sandbox.read("wide-digits.ttf");
    let at = table_offset(&font, b"head") + 18;
    let units = u16::from_be_bytes([font[at], font[at + 1]]) / 2;
    font[at..at + 2].copy_from_slice(&units.to_be_bytes());
    sandbox.write("wide-digits.ttf", font);
    let (run, _) = built(&sandbox, "field", "--kit wide-digits.toml");
    assert!(!run.stderr.contains("margin"), "{}", run.stderr);
}

#[test]
fn letters_that_overhang_into_a_margin_are_a_warning_and_no_fault() {
    let sandbox = cases();
    let mut font = sandbox.read("wide-digits.ttf");
    // This font's `hmtx` table has one advance for all glyphs, and then the left bearing of each.
    let metrics = table_offset(&font, b"hmtx");
    let count = table_offset(&font, b"maxp") + 4;
    for glyph in 0..usize::from(u16::from_be_bytes([font[count], font[count + 1]])) {
        font[metrics + 2 + 2 * glyph..][..2].copy_from_slice(&(-700_i16).to_be_bytes());
    }
    sandbox.write("wide-digits.ttf", font);
    let (run, _) = built(&sandbox, "guide", "--kit wide-digits.toml");
    assert!(run.stderr.contains("reaches into the margin"), "{}", run.stderr);
}

#[test]
fn a_variable_font_is_set_at_the_weight_of_the_design() {
    let sandbox = cases();
    let (_, varied) = built(&sandbox, "cards", "--kit variable-thin.toml");
    // Without its axis, the same font is its default instance.
    hide_tag(&sandbox, "variable-thin.ttf", b"fvar");
    let (_, thin) = built(&sandbox, "cards", "--kit variable-thin.toml");
    let [varied, thin] = [varied, thin].map(|pdf| measure_digit(&pdf, "5").ink);
    assert!(thin > 0.01 && varied > thin * 2.5, "{varied} against {thin}");
}

#[test]
fn values_are_lining_figures() {
    let sandbox = cases();
    // Lining figures are all of one height, and old-style figures are not.
    let spread = || {
        let (_, cards) = built(&sandbox, "cards", "--kit old-style.toml");
        let heights = ["2", "3", "5"].map(|digit| measure_digit(&cards, digit).height);
        heights.into_iter().fold(0.0, f64::max) - heights.into_iter().fold(f64::MAX, f64::min)
    };
    assert!(spread() < 0.3);
    hide_tag(&sandbox, "old-style.ttf", b"lnum");
    assert!(spread() > 2.0);
}

#[test]
fn the_bar_lies_clear_under_a_nine_that_hangs_below_the_line() {
    let sandbox = cases();
    hide_tag(&sandbox, "old-style.ttf", b"lnum");
    let groups = ["YRG", "RGY", "GYR"].map(|suits| {
        Vec::from_iter((1..=9).zip(suits.chars().cycle()).map(|(value, suit)| format!("{value}{suit}")))
            .join(" ")
    });
    sandbox.write("kit.toml", format!("font = 'old-style.ttf'\n[[decks]]\ngroups = {groups:?}"));
    let (_, cards) = built(&sandbox, "cards", "--kit kit.toml");
    let nines = |page| {
        cards
            .letters(page)
            .into_iter()
            .filter(|it| it.text == "9" && it.rotation() == 0)
            .map(move |it| (page, it))
    };
    let (page, nine) =
        (1..=cards.page_count()).flat_map(nines).max_by(|a, b| a.1.size.total_cmp(&b.1.size)).unwrap();
    let levels = crop_letter(&cards.render(page, DPI), &nine, [-0.42, 0.3]).pixels.to_luma8();
    let ground = levels[(0, levels.height() / 2)][0];
    let is_ink = |y| levels[(levels.width() / 2, y)][0].abs_diff(ground) > CONTRAST;
    // The crop is 0.72 em tall, and the baseline lies 0.30 em down it.
    // From the baseline downwards: the open tail of the nine, its foot, a gap, and the bar.
    let mut strokes: Vec<bool> = (levels.height() * 30 / 72..levels.height()).map(is_ink).collect();
    strokes.dedup();
    assert!(strokes.starts_with(&[false, true, false, true]), "{strokes:?}");
}

#[test]
fn a_colour_font_is_refused_and_a_built_in_one_stands_in_for_it_in_a_draft() {
    let sandbox = cases();
    let refusal = sandbox.run("build cards --kit colour-font.toml").expect(2).stderr;
    assert!(refusal.contains("a colour font draws '0'"), "{refusal}");
    let (_, cards) = built(&sandbox, "cards", "--kit colour-font.toml --draft");
    assert!(["1", "2", "3"].iter().all(|digit| measure_digit(&cards, digit).ink > 0.1));
}

#[test]
fn a_font_that_may_not_be_embedded_is_outlined() {
    let sandbox = cases();
    let (_, embedded) = built(&sandbox, "cards", "--kit wide-digits.toml");
    for (bits, is_outlined) in [(0x2_u16, true), (0x100, true), (0x200, true), (0x4, false), (0xA, false)] {
        let mut font = sandbox.read("wide-digits.ttf");
        // The field `fsType`, which holds the licence bits.
        let at = table_offset(&font, b"OS/2") + 8;
        font[at..at + 2].copy_from_slice(&bits.to_be_bytes());
        sandbox.write("wide-digits.ttf", font);
        let (run, cards) = built(&sandbox, "cards", "--kit wide-digits.toml");
        assert_eq!(run.stderr.contains("licence bits"), is_outlined, "{bits}: {}", run.stderr);
        assert_eq!(font_names(&cards).contains("Segments-Regular"), !is_outlined, "{bits}");
        assert_eq!(cards.render(1, 100.0).pixels_unlike(&embedded.render(1, 100.0)), 0, "{bits}");
    }
}

#[test]
fn a_web_font_is_refused_with_the_way_to_convert_it() {
    let sandbox = cases();
    sandbox.write("old-style.ttf", [&b"wOF2"[..], &[0; 60]].concat());
    let run = sandbox.run("build cards --kit old-style.toml").expect(2);
    assert!(run.stderr.contains("web font") && run.stderr.contains("woff2_decompress"), "{}", run.stderr);
}
