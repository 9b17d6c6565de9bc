//! Tests how templates and pictures are fitted to a card: its size, its shape and its bleed.

use super::*;

/// The first page with its bleed of 3 mm.
fn page(sandbox: &Sandbox) -> Picture {
    sandbox.pdf("cards.pdf").render(1, DPI)
}

#[test]
fn art_that_stops_at_the_edge_is_continued_and_a_designers_own_bleed_is_kept() {
    let sandbox = deck(
        "<rect width='60' height='80' fill='red'/><rect y='30' width='60' height='10' fill='blue'/><text x='9' y='9' font-size='4'>{{ a }}</text>",
        "a\nx\n",
    );
    assert_eq!(fronts(&sandbox)[0].text(), "x");
    let bled = page(&sandbox);
    for (x, y, color) in [
        (0.3, 0.3, RED),
        (65.7, 85.7, RED),
        (3.0, 20.0, RED),
        (30.0, 83.0, RED),
        (0.3, 38.0, BLUE),
        (65.7, 38.0, BLUE),
    ] {
        assert_eq!(bled.color_at(x, y), color, "{x}, {y}");
    }
    sandbox.write("front.svg", svg("<rect x='-3' y='-3' width='66' height='86' fill='red'/><rect x='-3' width='2' height='9' fill='blue'><desc>if = a</desc></rect>"));
    fronts(&sandbox);
    assert_eq!([1.0, 65.0].map(|x| page(&sandbox).color_at(x, 6.0)), [BLUE, RED]);
}

#[test]
fn a_page_of_a_vendors_pixels_is_a_poker_card_with_its_bleed() {
    let sandbox = deck("", "a\nx\n");
    let body = "<rect x='37.5' y='37.5' width='750' height='1050' fill='red'/><text x='200' y='200' font-size='60'>{{ a }}</text>";
    sandbox.write(
        "front.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='825' height='1125'>{body}</svg>"),
    );
    for args in ["", "--art-bleed 0.125in"] {
        let (run, cards) = build(&sandbox, args);
        assert_eq!(run.stderr, "");
        assert_eq!([0.2, 63.3].map(|x| cards[0].picture.color_at(x, 88.7)), [RED; 2]);
    }
}

#[test]
fn on_a_card_of_another_shape_a_template_is_whole_and_a_picture_is_cropped_but_neither_is_stretched() {
    let disc = "<circle cx='30' cy='40' r='15'/>";
    let sandbox = deck(&disc.replace("/>", "><desc>if = a</desc></circle>"), "a\nx\n");
    sandbox.write("kit.toml", format!("{KIT}[[cards]]\npictures = 'done'\nart-fit = 'crop'"));
    sandbox.write("done/disc.svg", svg(disc));
    let (run, cards) = build(&sandbox, "--card-size 40");
    assert!(run.stderr.contains("not the shape") && run.stderr.contains("30.0x40.0"), "{}", run.stderr);
    for (card, diameter) in cards.iter().zip([15.0, 20.0]) {
        let [.., width, height] = card.picture.ink_bounds().unwrap();
        assert!((width - diameter).abs() < 0.3 && (height - diameter).abs() < 0.3, "{width} × {height}");
    }
}

#[test]
fn a_template_of_another_shape_is_refused_unless_its_edge_is_plain_ground() {
    let ground = "<rect width='60' height='80' fill='red'><desc>if = a</desc></rect>";
    let cards = build(&deck(ground, "a\nx\n"), "--card-size 60").1;
    assert_eq!(cards[0].picture.color_at(0.5, 30.0), RED);

    let sandbox = deck(&format!("{ground}<circle cy='40' r='9' fill='blue'/>"), "a\nx\n");
    let said = sandbox.run(&format!("{BUILD} --card-size 60")).expect(2).stderr;
    assert!(said.contains("45.0x60.0") && said.contains("art-fit"), "{said}");
    let cards = build(&sandbox, "--card-size 60 --art-fit whole").1;
    assert_eq!([3.0, 9.0].map(|x| cards[0].picture.color_at(x, 30.0)), [WHITE, BLUE]);
}

#[test]
fn cards_get_a_gap_only_if_their_edges_differ() {
    let sandbox = deck("<rect width='60' height='80'><desc>fill = color</desc></rect>", "");
    for (colors, args, has_gap) in
        [("red\nred", "", false), ("red\nblue", "", true), ("red\nblue", "--gap 0", false)]
    {
        sandbox.write("cards.csv", format!("color\n{colors}\n"));
        sandbox.run(&format!("{BUILD} {args}")).expect(0);
        assert_eq!(
            sandbox.manifest_entry("cards.pdf")["settings"]["gap"].as_f64().unwrap() > 0.0,
            has_gap,
            "{colors} {args}"
        );
    }
}

#[test]
fn a_bare_folder_is_a_deck_with_its_backs_and_copies() {
    let sandbox = Sandbox::new();
    for (name, color) in [("10.png", RED), ("2 x2.PNG", BLUE), ("2-back.png", RED), ("back.png", [0; 3])] {
        sandbox.write(&format!("scans/{name}"), plain_png([750, 1050], color));
    }
    sandbox.write("scans/notes.txt", "");
    assert_eq!(sandbox.run("build cards --kit scans --format pdf").expect(0).stderr, "");
    let pdf = sandbox.pdf("cards.pdf");
    let entry = sandbox.manifest_entry("cards.pdf");
    let colors = |page: usize| {
        let picture = pdf.render(page + 1, 25.4);
        let items = entry["pages"][page]["items"].as_array().unwrap();
        Vec::from_iter(
            items
                .iter()
                .map(|item| numbers::<4>(&item["box_mm"]))
                .map(|[x, y, ..]| picture.color_at(x + 20.0, y + 20.0)),
        )
    };
    assert_eq!([colors(0), colors(1)], [[BLUE, BLUE, RED], [RED, RED, [0; 3]]]);
}

#[test]
fn a_game_has_a_board_a_booklet_and_a_box_and_never_a_word_of_another() {
    let sandbox = deck(
        "<rect width='60' height='80' fill='red'/><text x='9' y='20' font-size='6'>{{ name }}</text>",
        "name\nOld Ferry\n",
    );
    sandbox.write("kit.toml", format!("title = 'Quay'\n{KIT}back = 'map.svg'\n[board]\npicture = 'map.svg'\nsize = '300x400'\n[booklet]\ntext = 'rules.md'"));
    sandbox.write("map.svg", svg("<rect width='60' height='80' fill='blue'/>"));
    sandbox.write("rules.md", "# Play\n\n{cards} for {title}.\n\n![A card](old-ferry) ![The map](map.svg)\n");
    assert_eq!(sandbox.run("build all --kit . --format pdf").expect(0).stderr, "");
    sandbox.run("check output").expect(0);
    for name in ["guide", "cards", "field", "booklet", "box"] {
        let pdf = sandbox.pdf(&format!("{name}.pdf"));
        let text = (1..=pdf.page_count()).map(|page| pdf.text(page)).collect::<String>().to_lowercase();
        assert!(!["threefold", "strategy", "panfilov"].iter().any(|word| text.contains(word)), "{name}");
    }
    let booklet = sandbox.pdf("booklet.pdf");
    assert!(booklet.text(2).contains("1 card for Quay."), "{}", booklet.text(2));
    let pixels = booklet.render(2, 25.4).pixels.into_rgb8();
    assert!([RED, BLUE].iter().all(|color| pixels.pixels().filter(|pixel| pixel.0 == *color).count() > 1000));
}
