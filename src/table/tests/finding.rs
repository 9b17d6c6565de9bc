//! Tests how the header, the cards and the count are found. A `/` parts the rows of each table.

use super::*;

fn found(text: &str, request: &Request) -> Result<(Table, String)> {
    find("a.csv", text.replace('/', "\n"), request)
}

fn row_numbers(table: &Table) -> Vec<usize> {
    table.rows.iter().map(|row| row.number).collect()
}

#[test]
fn titles_totals_and_notes_are_left_out_and_named() {
    for (text, cards, note) in [
        ("Harbour; a game, by me//name;count/Oar;1/Net;2", &[4, 5][..], "row 1 (above the header)"),
        ("name,count/Oar,2/Net,3/,5", &[2, 3], "row 4 (totals)"),
        ("name,count/Oar,2/Total:,2", &[2], "row 3 (totals)"),
        (
            "name,count/Oar,2/Net,3//Total cards,5/Not final/Ask Bo",
            &[2, 3],
            "row 5 (totals); rows 6-7 (a note)",
        ),
        (",name,count/,Oar,2/,Net,3/Sum,,5", &[2, 3], "row 4 (totals)"),
        ("name,cost/Oar,\"1,200\"/Net,300/Total,\"1,500\"", &[2, 3], "row 4 (totals)"),
        ("name,count/Oar,2//Weapons//Net,3", &[2, 6], "row 4 (a note)"),
        ("name,count/Oar,2/name,count/Net,3", &[2, 4], "row 3 (the header again)"),
    ] {
        let (table, notes) = found(text, &using("name")).unwrap();
        assert_eq!((row_numbers(&table), notes), (cards.to_vec(), format!("In a.csv, left out {note}.")));
    }
}

#[test]
fn a_card_that_only_resembles_a_total_or_a_note_is_printed() {
    for (text, cards) in [
        ("name,count/Oar,1/Net,2/Boat,3", 3),
        ("name,count/Ant,2/Total War,2", 2),
        ("name,count/1,1/2,2/3,3", 3),
        ("name,count/Ace,1/King,1/2,2", 3),
        ("name,count/Oar,1/Net,", 2),
        ("name,count/B,/50 VP,/Oar,1", 3),
        ("name,cost/Oar,1/Net,2//Sail,X", 3),
        ("name,count//Oar,1//Net,", 2),
        ("name/Oar/Net//Boat/Sail", 4),
        ("name,count,,Kind,Count/Oar,1,,Gear,1/Net,1,,Ship,0/,,,Total,1", 2),
    ] {
        let (table, notes) = found(text, &using("name")).unwrap();
        assert_eq!((table.rows.len(), notes.as_str()), (cards, ""), "{text}");
    }
}

#[test]
fn a_row_that_may_be_no_card_is_asked_about_and_both_answers_work() {
    for (text, without, with) in [
        ("name,count/Oar,2/Net,3/Total,4", "2-3", "2-4"),
        ("name,count/Oar,2/Net,3/,4", "2-3", "2-4"),
        ("name,count/a,1/b,2/c,2/d,4/Deck size,9", "2-5", "2-6"),
        ("name,count/Oar,2/Net,3/Subtotal,5/Boat,1", "2-3, 5", "2-5"),
        ("name,cost/Oar,2/Net,3//Rarity,Share/Common,50%", "2-3", "2-6"),
        ("name,cost/Oar,2/Net,3/Average,2.5", "2-3", "2-4"),
        ("name,cost/Oar,1/Net,2//Pass,/Skip,/Reverse,", "2-3", "2-7"),
        ("name,cost/Oar,1/Net,2//Pass,/Zap,1", "2-3, 6", "2-6"),
        ("name,cost/GEAR,/Oar,1/Net,1/Ships:,/Barge,2", "3-4, 6", "2-6"),
        ("name,count/Oar,4/Net,3/Total cards: 7,", "2-3", "2-4"),
        ("name,count,cost/Oar,2,1/Net,1,2/Deck size,3,", "2-3", "2-4"),
        ("name/Oar/Net//Prices are not final", "2-3", "2-5"),
        ("name,id,rare/Oar,1,TRUE/,2,FALSE/,7,FALSE", "2", "2-4"),
    ] {
        let hint = found(text, &using("name")).err().expect(text).hint.unwrap();
        assert_eq!(hint, format!("add rows = \"{without}\" to [[cards]] if so, or else rows = \"{with}\""));
        let [fewer, more] = [without, with].map(|rows| {
            let choices = Choices { rows: Some(rows.parse().unwrap()), ..Choices::default() };
            found(text, &Request { choices, ..using("name") }).unwrap().0.rows.len()
        });
        assert!(fewer < more, "{text}");
    }
}

#[test]
fn rows_belong_to_the_nearest_header_above_them() {
    let choices = Choices { rows: Some("5-".parse().unwrap()), ..Choices::default() };
    let (table, _) =
        found("name,cost/Oar,1//cost,name/2,Net", &Request { choices, ..using("name") }).unwrap();
    assert_eq!((names(&table), texts(&table)), (vec!["cost", "name"], vec![vec!["2", "Net"]]));
}

#[test]
fn any_heading_has_a_name_and_a_clash_matters_only_when_it_is_used() {
    let text = "Cost (gold),@Art:,K💰,K,4P,If,Note,note,Cost [gold]/a,b,c,d,e,f,g,h,i";
    let (table, _) = found(text, &using("art k column('k💰')")).unwrap();
    assert_eq!(
        names(&table)[..6],
        ["cost_gold", "art", "column('k💰')", "k", "column('4p')", "column('if')"]
    );
    assert_eq!(table.position("column('cost [gold]')"), Some(8));
    for (name, columns) in [("note", "G and H"), ("cost_gold", "A and I")] {
        let error = found(text, &using(name)).err().unwrap();
        assert_eq!(error.message, format!("columns {columns} are both named `{name}`"));
    }
}

#[test]
fn the_count_is_found_or_asked_about() {
    let count_column = |heading: &str, used: &str, choice: Option<CountColumn>| {
        let choices = Choices { count_column: choice, ..Choices::default() };
        let text = format!("name,{heading}/Oar,3/Net,3/Boat,1");
        found(&text, &Request { choices, ..using(used) }).map(|(table, _)| table.count_column)
    };
    for heading in ["Qty.", "Card Count", "# of copies", "Copies in deck", "QUANTITY"] {
        assert_eq!(count_column(heading, "name", None), Ok(Some(1)), "{heading}");
        assert_eq!(count_column(heading, "name", Some(CountColumn::None)), Ok(None));
    }
    for heading in ["Amount", "#", "Number of cards", "Anzahl", "Qty (4P)", "Count (2P)", "Nb", "枚数"] {
        let hint = count_column(heading, "name", None).unwrap_err().hint.unwrap();
        assert!(hint.contains(&format!("count-column = \"{heading}\"")), "{hint}");
        assert_eq!(count_column(heading, "name", Some(CountColumn::Named(heading.into()))), Ok(Some(1)));
    }
    for (heading, used) in [("Amount", "amount"), ("Word count", "name"), ("Cost", "name"), ("Deck", "name")]
    {
        assert_eq!(count_column(heading, used, None), Ok(None), "{heading}");
    }
    assert_eq!(found("#,name/1,Oar/2,Net", &using("name")).unwrap().0.count_column, None);
    assert!(found("name,count,copies/Oar,1,2", &using("name")).err().unwrap().message.starts_with("both"));
}
