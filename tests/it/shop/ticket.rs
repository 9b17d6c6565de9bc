//! Tests what a shop needs besides the cards: the ticket's orders, a board to wrap, and a box that prints cleanly.

use crate::support::{Sandbox, assert_says};

#[test]
fn a_printer_is_told_the_boxes_the_packing_and_to_send_a_proof() {
    let ticket = Sandbox::built("all game-box --format pdf --method shop --copies 50,booklet=2")
        .pdf("guide.pdf")
        .words();
    for words in [
        "46.5 × 46.5 × 19.5 mm inside",
        "a tray and a lid, 285 × 385",
        "put it in its box",
        "send a printed proof",
        "54 cards × 50",
        "28 pages × 2",
    ] {
        assert_says(&ticket, words);
    }
    assert!(!ticket.contains("upload"), "{ticket}");
}

#[test]
fn a_vendors_customer_is_told_how_to_upload() {
    for (vendor, words) in [
        ("drivethrucards", "Upload cards.pdf as it is"),
        ("makeplayingcards", "a different back for each card. From cards/"),
        ("thegamecrafter --card-size 2.5in", "upload field.png"),
    ] {
        let ticket =
            Sandbox::built(&format!("guide --format pdf --vendor {vendor}")).pdf("guide.pdf").words();
        assert_says(&ticket, words);
        assert_says(&ticket, "Order one copy first");
    }
}

#[test]
fn a_board_runs_on_far_enough_to_wrap_round_its_edge() {
    for kit in ["small", "skerry-post"] {
        let sandbox = Sandbox::copy_of("templates/examples");
        sandbox.run(&format!("build guide field --kit {kit} --format pdf --method shop")).expect(0);
        let board = sandbox.pdf("field.pdf");
        let [x, y, width, height] = board.page_box(1, "TrimBox").unwrap();
        assert_eq!([x, y].map(f64::round), [18.0; 2]);
        let picture = board.render(1, 25.4);
        for (x, y) in
            [(1.0, 1.0), (x + width / 2.0, 1.0), (width + 34.0, height + 34.0), (1.0, y + height / 2.0)]
        {
            assert_ne!(picture.color_at(x, y), [255; 3], "{kit}");
        }
        assert_says(&sandbox.pdf("guide.pdf").words(), "runs 15 mm past the trim box");
        sandbox.run("check output").expect(0);
    }
}

#[test]
fn the_box_has_no_small_type_reversed_out_of_its_ground() {
    for language in ["en", "ru"] {
        let pdf = Sandbox::built(&format!("box --format pdf --method shop --lang {language}")).pdf("box.pdf");
        let picture = pdf.render(1, 254.0);
        let small: Vec<_> = pdf.letters(1).into_iter().filter(|it| it.size < 8.0 * 25.4 / 72.0).collect();
        assert!(small.len() > 20, "the credit is small");
        for letter in small {
            let round =
                picture.crop([letter.at.x, letter.at.y - letter.size * 0.7, letter.size, letter.size]);
            let levels = round.pixels.to_luma8();
            let mean = levels.iter().map(|level| usize::from(*level)).sum::<usize>() / levels.len();
            assert!(mean > 128, "{letter:?} lies on a dark ground");
        }
    }
}
