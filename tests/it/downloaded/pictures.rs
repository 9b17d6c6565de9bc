//! A PDF serves wherever a kit takes a picture.

use kurbo::Size;

use super::build_singly;
use super::making::{file, text};
use crate::support::tamper::{POINTS_PER_MM, pdf_box};
use crate::support::{Sandbox, assert_says};

const POKER: Size = Size::new(63.5, 88.9);

fn page(colour: &str, words: &str) -> String {
    format!("{colour} rg 0 0 500 500 re f {}", text(20.0, 30.0, words))
}

#[test]
fn a_card_takes_its_faces_from_pages_of_a_pdf() {
    let sandbox = Sandbox::new();
    sandbox.write("art.pdf", file(POKER, &[page("1 0 0", "Fox"), page("0 0 1", "Den")]).bytes());
    sandbox.write("kit.toml", "[[cards]]\nfront = 'art.pdf#page=1'\nback = 'art.pdf#page=2'");
    build_singly(&sandbox, "kit.toml");
    let pdf = sandbox.pdf("cards.pdf");
    for (page, words, colour) in [(1, "Fox", [255, 0, 0]), (2, "Den", [0, 0, 255])] {
        assert_says(&pdf.text(page), words);
        let [left, top, ..] = pdf.page_box(page, "TrimBox").unwrap();
        assert_eq!(pdf.render(page, 50.8).color_at(left - 2.0, top - 2.0), colour);
    }
    sandbox.run("check output").expect(0);

    for (name, cause) in [("art.pdf", "art.pdf#page=2"), ("art.pdf#page=3", "this file has 2 pages")] {
        sandbox.write("kit.toml", format!("[[cards]]\nfront = '{name}'"));
        assert_says(&sandbox.run("build --kit kit.toml").expect(2).stderr, cause);
    }
}

#[test]
fn what_lies_outside_the_trim_box_is_bleed() {
    let sandbox = Sandbox::new();
    let art = format!("0 1 0 rg 0 0 500 500 re f 1 0 0 rg 2 2 65.5 90.9 re f {}", text(23.0, 33.0, "Fox"));
    let trim = pdf_box([3.0, 3.0, 66.5, 91.9].map(|mm| mm * POINTS_PER_MM));
    sandbox.write("card.pdf", file(Size::new(69.5, 94.9), &[art]).set(1, "TrimBox", trim).bytes());
    sandbox.write("kit.toml", "[[cards]]\nfront = 'card.pdf'");
    build_singly(&sandbox, "kit.toml");
    let pdf = sandbox.pdf("cards.pdf");
    let [left, top, width, height] = pdf.page_box(1, "TrimBox").unwrap();
    assert!((width - 63.5).abs() < 0.01 && (height - 88.9).abs() < 0.01);
    assert!(pdf.letters(1)[0].at.distance((left + 20.0, top + 30.0).into()) < 0.05);
    let picture = pdf.render(1, 50.8);
    assert_eq!([-2.5, -0.5].map(|off| picture.color_at(left + off, top + 40.0)), [[0, 255, 0], [255, 0, 0]]);
}

#[test]
fn a_board_and_a_tables_cell_may_name_a_pdf() {
    let sandbox = Sandbox::new();
    sandbox.write("map.pdf", file(Size::new(300.0, 250.0), &[page("0.9 1 0.9", "Harbour")]).bytes());
    sandbox.write("fox.pdf", file(POKER, &[page("1 0.9 0.9", "Fox")]).bytes());
    sandbox.write("cards.csv", "name,art\nOne,fox.pdf\n");
    let template =
        "<svg xmlns='http://www.w3.org/2000/svg' width='63.5mm' height='88.9mm' viewBox='0 0 63.5 88.9'>
        <image x='5' y='5' width='50' height='70' href='{{ art }}'/></svg>";
    sandbox.write("front.svg", template);
    sandbox.write(
        "kit.toml",
        "[[cards]]\ndata = 'cards.csv'\nfront = 'front.svg'\n[board]\npicture = 'map.pdf'",
    );
    sandbox.run("build --kit kit.toml --format pdf").expect(0);
    assert_says(&sandbox.pdf("cards.pdf").words(), "Fox");
    assert_says(&sandbox.pdf("field.pdf").words(), "Harbour");
    sandbox.run("check output").expect(0);
}
