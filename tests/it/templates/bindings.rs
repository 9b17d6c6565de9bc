//! Tests bindings, by which a row of the table sets the colours, pictures and visibility of a template's objects.

use super::*;

#[test]
fn a_binding_works_from_a_description_a_label_or_an_attribute_and_beats_the_style() {
    let sandbox = deck(
        "<rect width='10' height='10' style='fill:#0f0'><desc>fill = Team_Colour</desc></rect>
         <rect x='10' width='10' height='10' style='fill:#0f0' inkscape:label='fill = team_colour'/>
         <rect x='20' width='1' height='10' fill='#0f0' data-trikit='fill = team_colour; width = hp * 5'/>
         <g><desc>fill = team_colour</desc><rect y='20' width='10' height='10' style='fill:#0f0'/></g>
         <rect x='20' y='20' width='10' height='10' style='fill:{{ team_colour }};stroke:none'/>
         <rect y='40' width='10' height='10' fill='#00f'><desc>The sea, where x marks the spot</desc></rect>",
        "Team Colour,hp\nred,2\n0000FF,1\n,1\n",
    );
    let cards = fronts(&sandbox);
    for (card, color) in cards.iter().zip([RED, BLUE]) {
        for (x, y) in [(5.0, 5.0), (15.0, 5.0), (22.0, 5.0), (5.0, 25.0), (25.0, 25.0)] {
            assert_eq!(card.picture.color_at(x, y), color, "{x}, {y}");
        }
        assert_eq!(card.picture.color_at(5.0, 45.0), BLUE);
    }
    assert_eq!([0, 1].map(|card| cards[card].picture.color_at(28.0, 5.0)), [RED, WHITE]);
    assert_eq!(cards[2].picture.color_at(5.0, 5.0), [0, 255, 0], "an empty cell keeps the drawn colour");
}

#[test]
fn objects_are_shown_and_repeated_as_the_row_says() {
    let sandbox = deck(
        "<g transform='translate(5 0)'><circle cx='5' cy='10' r='2' fill='red'><desc>repeat = cost | number; dx = 10</desc></circle></g>
         <rect x='5' y='20' width='9' height='9' fill='blue'><desc>if = cost > 0</desc></rect>
         {% for step in range(2) %}<rect x='{{ 5 + step * 20 }}' y='40' width='9' height='9' fill='red'/>{% endfor %}",
        "name,cost\nthree,3\nnone,0\nblank,\n",
    );
    for (card, cost) in fronts(&sandbox).iter().zip([3, 0, 0]) {
        let pips =
            (1..=5).filter(|place| card.picture.color_at(f64::from(*place) * 10.0, 10.0) == RED).count();
        assert_eq!((pips, card.picture.color_at(9.0, 24.0) == BLUE), (cost, cost > 0));
        assert_eq!([9.0, 29.0, 49.0].map(|x| card.picture.color_at(x, 44.0)), [RED, RED, WHITE]);
    }
}

#[test]
fn a_gradient_or_a_clone_may_be_bound_and_is_found_from_any_part() {
    let sandbox = deck(
        "<defs><linearGradient id='a'><stop offset='0.5' stop-color='{{ color }}'/><stop offset='1' stop-color='#000'/></linearGradient>
         <linearGradient id='b' xlink:href='#a'/></defs>
         <g style='display:none'><rect id='red' width='9' height='9' fill='red'/><rect id='blue' width='9' height='9' fill='blue'/></g>
         <rect x='5' y='5' width='50' height='9' fill='url(#b)'/>
         <use x='5' y='20' xlink:href='#red'><desc>href = '#' ~ color</desc></use>",
        "color\nred\nblue\n",
    );
    for (card, color) in fronts(&sandbox).iter().zip([RED, BLUE]) {
        assert_eq!([9.0, 24.0].map(|y| card.picture.color_at(9.0, y)), [color; 2]);
        assert!(card.picture.color_at(54.5, 9.0).iter().all(|level| *level < 20));
    }
}

#[test]
fn pictures_are_named_by_a_cell_and_written_once() {
    let sandbox = deck(
        "<image x='5' y='5' width='10' height='10' xlink:href='gone.png'><desc>href = art</desc></image>
         <image x='25' y='5' width='10' height='10' xlink:href='art/%7B%7B%20other%20%7D%7D.svg'/>",
        "art,other\nart/100% #1.png,sea\n,sea\nart/100% #1.png,sea\n",
    );
    sandbox.write("art/100% #1.png", plain_png([200, 200], RED));
    sandbox.write("art/sea.svg", svg("<rect width='60' height='80' fill='blue'/>"));
    let seen = fronts(&sandbox)
        .iter()
        .map(|card| [10.0, 30.0].map(|x| card.picture.color_at(x, 10.0)))
        .collect::<Vec<_>>();
    assert_eq!(seen, [[RED, BLUE], [WHITE, BLUE], [RED, BLUE]]);
    let pdf = lopdf::Document::load_mem(&sandbox.read("output/cards.pdf")).unwrap();
    let is_picture =
        |object: &&lopdf::Object| object.as_stream().is_ok_and(|stream| stream.dict.has(b"Width"));
    assert_eq!(pdf.objects.values().filter(is_picture).count(), 1);
}

#[test]
fn rows_are_counted_numbered_and_given_their_own_templates() {
    let sandbox = deck("", "Name,Kind,QTY\nA,front,2\nB,other,0\nC,other,\n");
    sandbox.write(
        "kit.toml",
        format!(
            "title = 'T'\n{}\n[[cards]]\nfront = 'front.svg'\ncount = 2",
            KIT.replace("front.svg", "{{ kind }}.svg")
        ),
    );
    sandbox.write(
        "front.svg",
        svg("<text x='9' y='20' font-size='5'>{{ title }}{{ number }}/{{ total }}</text>"),
    );
    sandbox.write("other.svg", svg("<text x='9' y='20' font-size='5'>{{ name }}{{ number }}</text>"));
    assert_eq!(
        fronts(&sandbox).iter().map(Front::text).collect::<Vec<_>>(),
        ["T1/3", "T2/3", "C3", "T1/2", "T2/2"]
    );
    assert_eq!(sandbox.manifest_entry("cards.pdf")["pages"][2]["items"][0]["name"], "C");
}
