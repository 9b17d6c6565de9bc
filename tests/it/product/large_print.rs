//! Tests `--large-print`, by measuring every letter of the pages that it changes.

use crate::support::Sandbox;
use crate::support::pdf::Pdf;

/// The size in points of the smallest letter on a page, and that letter.
fn smallest_type(pdf: &Pdf, page: usize) -> (f64, String) {
    let sizes = pdf.letters(page).into_iter().map(|letter| (letter.size * 72.0 / 25.4, letter.text));
    sizes.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn the_booklet_guide_and_slips_fill_whole_sheets_in_fourteen_points_or_more() {
    for (args, paper) in [
        ("", [210.0, 297.0]),
        ("--lang ru --paper letter --margin 7,7,12.7,7 --method glue", [215.9, 279.4]),
        ("--paper a3 --kit large", [297.0, 420.0]),
    ] {
        let sandbox = Sandbox::built(&format!("--large-print --format pdf {args}"));
        for (file, first) in [("booklet", 1), ("guide", 1), ("grids", 4)] {
            let pdf = sandbox.pdf(&format!("{file}.pdf"));
            assert!(pdf.page_count() >= first + 2, "{args}: {file}");
            for page in first..=pdf.page_count() {
                let (points, letter) = smallest_type(&pdf, page);
                assert!(points > 13.99, "{args}: `{letter}` on page {page} of {file} is {points} pt");
                assert!(
                    pdf.size(page).iter().zip(paper).all(|(a, b)| (a - b).abs() < 0.01),
                    "{args}: {file}"
                );
            }
        }
    }
}

#[test]
fn each_page_lies_upright_behind_the_one_before_it() {
    for (flip, overleaf) in [("long", 0), ("short", 180)] {
        let sandbox = Sandbox::built(&format!("booklet --large-print --format pdf --flip {flip}"));
        let [reading, printed] = ["booklet", "booklet-print"].map(|it| sandbox.pdf(&format!("{it}.pdf")));
        assert!(reading.page_count() == printed.page_count() && printed.page_count() % 2 == 0);
        for page in 1..=printed.page_count() {
            assert_eq!(printed.text_but_name(page), reading.text(page));
            let turn = printed.letters(page)[0].rotation() - reading.letters(page)[0].rotation();
            let expected = if page % 2 == 0 { overleaf } else { 0 };
            assert_eq!(turn.rem_euclid(360), expected, "{flip}: {page}");
        }
        sandbox.run("check output").expect(0);
        let swapped = sandbox.tamper_with("booklet-print.pdf").swap(2, 4);
        sandbox.write("output/booklet-print.pdf", swapped.bytes());
        assert!(sandbox.run("check output").expect(1).stdout.contains("[booklet-order]"));
    }
}

#[test]
fn paper_too_small_for_large_print_is_refused() {
    let refusal = Sandbox::new().run("build booklet --large-print --paper a5").expect(2).stderr;
    assert!(
        refusal.contains("too small for a large-print page") && refusal.contains("larger paper"),
        "{refusal}"
    );
}

#[test]
fn many_tiles_are_pictured_inside_the_margins_of_a_small_guide() {
    let sandbox = Sandbox::built("guide field --kit nine --paper a5 --large-print --format pdf");
    sandbox.run("check output").expect(0);
}
