//! Tests which rows become cards, and how often.

use super::{BUILD, Deck};
use crate::support::assert_says;

const NAME: &str = "{{ name }}";

#[test]
fn a_row_of_totals_is_no_card_and_the_summary_names_it() {
    let deck = Deck::case("total", NAME);
    assert_eq!(deck.cards(), ["Oar", "Oar", "Net", "Net", "Net"]);
    let note = "In cards.xlsx, on the sheet Sheet1, left out row 4 (totals).";
    assert_says(&deck.build().stdout, note);
    assert_eq!(deck.0.run(&format!("{BUILD} --json")).json()["notes"][0], note);
}

#[test]
fn hidden_rows_need_a_choice() {
    let deck = || Deck::case("hidden", NAME);
    assert_says(&deck().errors(), "row 3 is hidden");
    assert_says(&deck().errors(), "hidden-rows = \"skip\"");
    assert_eq!(deck().with_key("hidden-rows = 'skip'").cards(), ["Oar", "Net"]);
    assert_eq!(deck().with_key("hidden-rows = 'print'").cards(), ["Oar", "Cut idea", "Net"]);
    assert_eq!(deck().with_key("rows = '2, 4-'").cards(), ["Oar", "Net"]);
}

#[test]
fn a_merged_cell_gives_its_value_to_every_row() {
    assert_eq!(Deck::case("merged", "{{ name }}: {{ kind }}").cards(), ["Oar: Gear", "Net: Gear"]);
}

#[test]
fn the_table_is_found_below_a_title_and_beside_notes() {
    let titled =
        Deck::csv("Harbour deck,,\n,,\nname,count,\nOar,1,\nNet,1,\n,,\nPrices are not final,,\n", NAME);
    assert_eq!(titled.cards(), ["Oar", "Net"]);
    assert_says(&titled.build().stdout, "left out row 1 (above the header); row 7 (a note)");
    assert_eq!(Deck::csv("name,count,,\nOar,1,,check this\nNet,1,,\n", NAME).cards(), ["Oar", "Net"]);
}

#[test]
fn punctuation_in_a_header_reads_as_an_underscore() {
    assert_eq!(Deck::csv("Name,Cost (gold)\nOar,4\n", "{{ cost_gold }}").cards(), ["4"]);
    assert_says(&Deck::csv("Name,Cost (gold)\nOar,4\n", "{{ cost }}").errors(), "did you mean `cost_gold`?");
}

#[test]
fn a_count_is_known_by_its_heading_or_asked_about() {
    assert_eq!(Deck::csv("Name,Qty.\nOar,3\nNet,2\n", NAME).cards().len(), 5);
    let deck = || Deck::csv("Name,Amount\nOar,3\nNet,2\n", NAME);
    assert_says(&deck().errors(), "count-column = \"Amount\"");
    assert_eq!(deck().with_key("count-column = 'Amount'").cards().len(), 5);
    assert_eq!(deck().with_key("count-column = false").cards().len(), 2);
}

#[test]
fn a_template_that_the_rows_choose_also_says_which_columns_are_used() {
    let deck = Deck::csv("Fleet\nkind,amount\nfront,3\nfront,2\n", "{{ amount }}");
    deck.0.write("kit.toml", "[[cards]]\ndata = 'cards.csv'\nfront = '{{ kind }}.svg'\n");
    assert_eq!(deck.cards(), ["3", "2"]);
}

#[test]
fn a_bad_key_is_refused_with_its_cure() {
    for (key, words) in [
        ("rows = '9-3'", "`9-3` is not a range of rows"),
        ("rows = '7-9'", "no card in rows 7-9"),
        ("hidden-rows = 'skipp'", "did you mean `skip`?"),
        ("count-column = true", "the heading of a column in quotes, or false"),
        ("count-column = 'amont'", "did you mean `amount`?"),
    ] {
        assert_says(&Deck::csv("name,amount\nOar,1\n", NAME).with_key(key).errors(), words);
    }
}
