//! Tests that a cell prints its look, and computes with its value.

use super::Deck;
use crate::support::assert_says;

const SUMS: &str = "{{ cost }}, twice: {{ cost * 2 }}{% if cost > 2000 %}, dear{% endif %}";

#[test]
fn a_formatted_number_prints_its_look_and_computes_with_its_value() {
    assert_eq!(Deck::case("formats", SUMS).cards(), ["+1, twice: 2", "1,200, twice: 2400"]);
    let prices = Deck::csv("name,cost\nOar,$5\nBarge,\"1,200\"\nShip,\"$2,000.50\"\n", SUMS);
    assert_eq!(prices.cards(), ["$5, twice: 10", "1,200, twice: 2400", "$2,000.50, twice: 4001, dear"]);
    assert_eq!(Deck::case("time", "{{ limit }}").cards(), ["01:30"]);
}

#[test]
fn a_false_cell_is_false() {
    let body = "<text x='5' y='20' data-trikit='if = rare'>[{{ name }}]</text>";
    assert_eq!(Deck::case("false", "").drawing(body).cards(), ["Pearl"]);
    assert_eq!(Deck::csv("name,rare\nOar,FALSE\nPearl,TRUE\n", "").drawing(body).cards(), ["Pearl"]);
}

#[test]
fn each_operator_and_filter_takes_the_right_side_of_a_cell() {
    let table = "name,cost,bonus,odds,id,tags,none_yet,rare,4P\nOar,$2.50,+3,50%,007,\"1,2\",,FALSE,x\n";
    let cases = [
        ("{{ cost + bonus }} {{ -bonus }} {{ odds * 10 }} {{ id + 1 }}", "5.5 -3 5 8"),
        ("{{ '*' * bonus }} {{ 'a/' + id + '.png' }} {{ bonus ~ cost }}", "*** a/007.png +3$2.50"),
        ("{% set price = cost %}{{ price }} {{ none_yet or bonus }} {{ odds if bonus }}", "$2.50 +3 50%"),
        (
            "{{ cost | round }} {{ cost | int }} {{ odds | number }} {{ '%02d%s' | format(bonus, bonus) }}",
            "2 2 50 03+3",
        ),
        (
            "{{ (cost, bonus) | sum }} {{ (cost, bonus) | max }} {{ (cost, bonus) | join('/') }}",
            "5.5 3 $2.50/+3",
        ),
        ("{{ cost | length }} {{ cost[1:] }} {{ (cost | replace('$', '')) * 2 }}", "5 2.50 5"),
        ("{% for n in range(bonus) if n is odd %}{{ n }}{% else %}-{% endfor %}", "1"),
        ("{{ tags | split(',') | last }} {{ {'+3': 'a'}[bonus] }} {{ 'abcd'[bonus] }}", "2 a d"),
        ("{{ rare }} {{ 'no' if not rare }} {{ column('4P') | upper }} {{ name | int(9) }}", "FALSE no X 9"),
        ("{% if bonus < 1 %}a{% elif bonus < 2 %}b{% elif bonus %}c{% else %}d{% endif %}", "c"),
    ];
    for (line, printed) in cases {
        assert_eq!(Deck::csv(table, line).cards(), [printed], "{line}");
    }
    let truths = [
        "cost == 2.5",
        "cost == '$2.50'",
        "cost != 'X'",
        "id == 7 and id == '007'",
        "2 < cost < bonus",
        "bonus in (1, 3, 'X')",
        "bonus not in range(3)",
        "'2' in tags",
        "none_yet < 0 and none_yet == ''",
        "name < 'P'",
        "rare == false",
        "cost is number",
    ];
    let line: String = truths.iter().map(|truth| format!("{{{{ 1 if {truth} else 0 }}}}")).collect();
    assert_eq!(Deck::csv(table, &line).cards(), ["1".repeat(truths.len())]);
}

#[test]
fn arithmetic_and_order_refuse_a_text_on_every_card_that_has_one() {
    let table = "name,cost\nOar,2\nNet,X\nSail,X\n";
    let lines = [
        "cost * 2",
        "cost + cost",
        "cost > 2",
        "cost | int",
        "cost | round",
        "(cost, 1) | max",
        "range(cost)",
    ];
    let placeholders = lines.map(|line| format!("<text x='5' y='20'>{{{{ {line} }}}}</text>"));
    let bindings = ["if = 1 &lt; cost", "repeat = cost", "width = cost * 2"]
        .map(|binding| format!("<rect x='9' y='9' width='9' height='9' data-trikit='{binding}'/>"));
    for body in placeholders.iter().chain(&bindings) {
        let errors = Deck::csv(table, "").drawing(body).errors();
        assert_says(&errors, "`X` is not a number, on `Net` (row 3 of cards.csv), `Sail` (row 4");
    }
    assert_eq!(Deck::csv(table, "{{ cost if cost == 'X' else cost * 2 }}").cards(), ["4", "X", "X"]);
}

#[test]
fn a_spelling_with_two_readings_prints_but_does_not_compute() {
    let table = "name\tcost\nBarge\t1,200\n";
    assert_eq!(Deck::new("a.tsv", table, "{{ cost }}").cards(), ["1,200"]);
    for line in ["{{ cost * 2 }}", "{{ cost | number }}", "{{ cost == 1200 }}"] {
        assert_says(&Deck::new("a.tsv", table, line).errors(), "`1,200` is not clearly one number");
    }
}

#[test]
fn a_size_takes_the_value_of_a_cell() {
    let body = "<text x='5' y='20' data-trikit='font-size = size'>A</text>";
    let deck = Deck::csv("name;size\nOar;7,5\n", "").drawing(body);
    deck.build().expect(0);
    let letters = deck.0.pdf("cards.pdf").letters(1);
    assert!(letters.iter().any(|letter| letter.text == "A" && (letter.size - 7.5).abs() < 0.01));
}

#[test]
fn a_formula_without_a_result_is_an_error() {
    let errors = Deck::case("uncalculated", "{{ name }}").errors();
    assert_says(&errors, "cards.xlsx: cell B3 has a formula that was never calculated");
    assert_says(&errors, "save it, so that B3 has a value");
}

#[test]
fn an_error_value_is_an_error_only_where_it_is_used() {
    assert_eq!(Deck::case("unused-error", "{{ name }}").cards(), ["Oar"]);
    assert_eq!(Deck::case("unused-error", "{{ balance if name == 'Net' else name }}").cards(), ["Oar"]);
    for line in ["{{ balance }}", "{% if balance %}a{% endif %}", "{{ column('Balance') }}"] {
        assert_says(&Deck::case("unused-error", line).errors(), "cell B2 shows the error `#REF!`");
    }
    assert_says(&Deck::csv("name,cost\nOar,#N/A\n", "{{ cost }}").errors(), "cell B2 shows the error `#N/A`");
}

#[test]
fn rich_text_keeps_its_superscript_and_its_strike() {
    for (expression, style) in
        [("rules", ""), ("rules | markdown", "inline-size:53"), ("rules | lower ~ '!'", "")]
    {
        let body = format!("<text x='5' y='20' style='{style}'>{{{{ {expression} }}}}</text>");
        let deck = Deck::case("rich", "").drawing(&body);
        deck.build().expect(0);
        let pdf = deck.0.pdf("cards.pdf");
        let letters = pdf.letters(1);
        let start =
            letters.windows(3).position(|run| run.iter().map(|it| &it.text).eq(["1", "0", "2"])).unwrap();
        let [zero, two] = [&letters[start + 1], &letters[start + 2]];
        assert!(two.size < 0.8 * zero.size && two.at.distance(zero.end) > 0.5, "{expression}");

        // A strike is the only ink above a space.
        let page = pdf.render(1, 600.0);
        let is_struck_before = |text: &str| {
            let at = (start..letters.len()).find(|at| letters[*at].text == text).unwrap();
            let word = &letters[at];
            let along = (word.end - word.at).normalize();
            let up = kurbo::Vec2::new(along.y, -along.x);
            let mut spots = (0..30).map(|step| word.at - along * 0.4 + up * (0.05 * f64::from(step)));
            spots.any(|spot| page.color_at(spot.x, spot.y)[0] < 128)
        };
        assert_eq!([is_struck_before("f"), is_struck_before("o")], [false, true], "{expression}");
    }
    assert_eq!(Deck::case("rich", "{{ 'a' if rules == 'Carry 102 fish. Draw one.' }}").cards(), ["a"]);
}
