//! Tests the reading of CSV and TSV files.

use super::*;

#[test]
fn every_separator_and_encoding_gives_the_same_table() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (name, bytes) in [
        ("a.csv", "Name,Hit Points\n\"Кот, a cat\",3".into()),
        ("a.csv", "\u{FEFF}Name;Hit Points;;\r\nКот, a cat;3;;\r\n;;;\r\n".into()),
        ("a.csv", "sep=|\n NAME |hit_points\nКот, a cat| 3\n".into()),
        ("a.tsv", "Name\tHit Points\nКот, a cat\t3\n".into()),
        ("a.txt", utf_16("\u{FEFF}Name\t\"Hit\nPoints\"\r\nКот, a cat\t3\r\n")),
    ] {
        let table = read(name, bytes);
        assert_eq!(names(&table), ["name", "hit_points"]);
        assert_eq!(texts(&table), [["Кот, a cat", "3"]]);
    }
}

#[test]
fn rows_are_counted_as_a_spreadsheet_does_and_lines_as_an_editor_does() {
    let table = read("a.csv", "sep=,\na,b\n\n\"one\r\ntwo\",5\" nail\n,\nshort\n");
    assert_eq!(texts(&table), [["one\ntwo", "5\" nail"], ["short", ""]]);
    let places: Vec<_> = table.rows.iter().map(|row| (row.number, row.line)).collect();
    assert_eq!(places, [(3, Some(4)), (5, Some(7))]);
}

#[test]
fn a_fault_has_its_line_and_a_hint() {
    for (text, line, cause) in [
        (&b"a,b\n1,2\n3,\"open\n4,5\n"[..], 3, "not closed"),
        (b"a,b\n1,\"open\n2,\"shut\"\n", 2, "not closed"),
        (b"a,b\n1,2\n\n1,2,three\n", 4, "cell C4 holds `three`"),
        (b"a\nCaf\xE9\n", 2, "not text in UTF-8"),
        (format!("a\n{}", "1\n".repeat(20_000)).as_bytes(), 20_001, "more than 20000 rows"),
    ] {
        let error = refusal("a.csv", text);
        assert!(error.message.contains(cause) && error.hint.is_some(), "{error}");
        assert_eq!(error.place.unwrap().line, line, "{cause}");
    }
    assert!(refusal("a.csv", "\n,,\n").message.contains("empty"));
    assert!(refusal("a.csv", vec![b'a'; 21 << 20]).message.contains("20 MB"));
    assert!(read_sheet("a.csv", "a", Some("Cards")).is_err());
}

#[test]
fn a_column_without_a_header_holds_notes() {
    for text in [",name\n0,Ant\n1,Bee\n", "name,\nAnt,check\nBee,\n", "name\nAnt,,check\nBee\n"] {
        assert_eq!(texts(&read("a.csv", text)), [["Ant"], ["Bee"]]);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_was_written_is_read(
        rows in prop::collection::vec(["x[,;\t\"\n яa]{0,6}x", "[0-9]{0,3}"], 0..6),
        separator in prop::sample::select(&b",;\t"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["a", "b"]).unwrap();
        for row in &rows { writer.write_record(row).unwrap(); }
        let table = read("a.csv", writer.into_inner().unwrap());
        prop_assert_eq!(texts(&table), rows);
    }

    #[test]
    fn any_text_is_a_full_table_or_a_refusal_with_a_hint(text in "(sep=.\n)?[,;\t\"\r\n яab1]{0,30}") {
        match read_sheet("a.csv", text, None) {
            Ok(table) => prop_assert!(table.rows.iter().all(|row| row.cells.len() == table.columns.len())),
            Err(error) => prop_assert!(error.hint.is_some()),
        }
    }
}
