//! Tests the reading of Excel and OpenDocument workbooks, which the tests write themselves.

use std::io::{Cursor, Write};

use super::*;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Writes a workbook with a hidden sheet, and then the sheet `Cards` with `cells` in one column. Styles 1 to
/// 6 are `000`, a percentage, a date, a fraction, and a time with and without seconds.
fn xlsx(cells: &[&str]) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind, to| format!(r#"<Relationship Id="{id}" Type="{KIND}/{kind}" Target="{to}"/>"#);
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let sheet = |header: &str, cells: &[&str]| {
        let rows: String = cells.iter().map(|cell| format!("<row>{cell}</row>")).collect();
        let header = format!(r#"<row><c t="inlineStr"><is><t>{header}</t></is></c></row>"#);
        format!("<worksheet><sheetData>{header}{rows}</sheetData></worksheet>")
    };
    let book = format!(
        r#"<workbook xmlns:r="{KIND}"><sheets><sheet name="Notes" state="hidden" r:id="a"/>
        <sheet name="Cards" r:id="b"/></sheets></workbook>"#
    );
    let formats = [0, 164, 9, 14, 12, 21, 20].map(|id| format!(r#"<xf numFmtId="{id}"/>"#)).concat();
    let styles = format!(
        r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>
        <cellXfs>{formats}</cellXfs></styleSheet>"#
    );
    let sheets = link("a", "worksheet", "worksheets/a.xml") + &link("b", "worksheet", "worksheets/b.xml");
    archive(&[
        ("_rels/.rels", &links(link("a", "officeDocument", "xl/workbook.xml"))),
        ("xl/_rels/workbook.xml.rels", &links(sheets)),
        ("xl/workbook.xml", &book),
        ("xl/styles.xml", &styles),
        ("xl/worksheets/a.xml", &sheet("Note", &[])),
        ("xl/worksheets/b.xml", &sheet("Value", cells)),
    ])
}

fn ods_row(rows: u32, attributes: &str, inside: &str) -> String {
    format!(
        r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell {attributes}>{inside}
        </table:table-cell><table:table-cell table:number-columns-repeated="16383"/></table:table-row>"#
    )
}

/// Writes a workbook with a hidden sheet, and then the sheet `Cards` with `rows` under its header.
fn ods(rows: &[String]) -> Vec<u8> {
    let [note, value] = ["Note", "Value"].map(|name| ods_row(1, "", &format!("<text:p>{name}</text:p>")));
    let content = format!(
        r#"<office:document-content>
        <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="Notes" table:style-name="ta2">{note}</table:table>
        <table:table table:name="Cards">{value}{}</table:table></office:document-content>"#,
        rows.concat()
    );
    archive(&[("content.xml", &content)])
}

fn numbers(table: &Table) -> Vec<Option<f64>> {
    table.rows.iter().map(|row| row.cells[0].number).collect()
}

#[test]
fn excel_cells_print_as_they_show() {
    let cells =
        [(0, 3.0), (1, 7.0), (2, 0.5), (3, 45351.0), (3, 45351.75), (4, 0.5), (4, 1.5), (5, 0.5), (6, 0.5)];
    let cells = cells.map(|(style, value)| format!(r#"<c s="{style}"><v>{value}</v></c>"#));
    let table = read("a.XLSX", xlsx(&cells.each_ref().map(String::as_str)));
    let shown = ["3", "007", "50%", "2024-02-29", "2024-02-29T18:00:00", "0.5", "1.5", "12:00:00", "12:00"];
    assert_eq!(texts(&table).concat(), shown);
    assert_eq!(numbers(&table)[..4], [Some(3.0), None, None, None]);
    let [warning] = &table.warnings[..] else { panic!("{:?}", table.warnings) };
    assert!(warning.message.contains("`# ?/?`, so cell A7"), "{warning}");
}

#[test]
fn open_document_cells_print_as_they_show() {
    let comment = "<office:annotation><text:p>unseen</text:p></office:annotation>";
    let text = r#"<text:p>a <text:s/><text:span>&lt;b</text:span></text:p> <text:p>&#1103;</text:p>"#;
    let table = read(
        "a.ods",
        ods(&[
            ods_row(1, r#"office:value="7""#, "<text:p>007</text:p>"),
            ods_row(2, r#"office:value="3.5""#, "<text:p>3,50</text:p>"),
            ods_row(1, r#"office:value="1234""#, "<text:p>1,234</text:p>"),
            ods_row(1_000_000, "", ""),
            ods_row(1, r#"office:date-value="2024-02-29""#, "<text:p>02/29/24</text:p>"),
            ods_row(1, "", &format!("{comment}{text}")),
            ods_row(u32::MAX, "", ""),
        ]),
    );
    assert_eq!(texts(&table).concat(), ["007", "3,50", "3,50", "1,234", "2024-02-29", "a  <b\nя"]);
    assert_eq!(numbers(&table), [None, Some(3.5), Some(3.5), None, None, None]);
    assert_eq!(table.rows[4].number, 1_000_006);
}

#[test]
fn the_sheet_is_the_named_one_or_the_first_that_shows() {
    for (name, bytes) in [("a.xlsx", xlsx(&[])), ("a.ods", ods(&[]))] {
        assert_eq!(read(name, &bytes).columns, ["value"]);
        assert_eq!(read_sheet(name, &bytes, Some("notes")).unwrap().columns, ["note"]);
        let error = read_sheet(name, &bytes, Some("Crads")).err().unwrap();
        assert!(error.hint.unwrap().starts_with("did you mean `Cards`?"));
    }
}

#[test]
fn a_faulty_or_boundless_workbook_is_refused_with_a_hint() {
    let one = "<text:p>1</text:p>";
    let long = format!("<text:p>{}</text:p>", "a".repeat(1 << 20));
    let failed = ods_row(1, r#"calcext:value-type="error""#, "<text:p>#REF!</text:p>");
    for (name, bytes, cause) in [
        ("a.xlsx", xlsx(&[r#"<c t="e"><v>#DIV/0!</v></c>"#]), "A2 shows the error `#DIV/0!`"),
        ("a.xlsx", xlsx(&["<c><f>1+1</f><v/></c>"]), "A2 has a formula"),
        ("a.xlsx", xlsx(&[r#"<c r="XFD1048576"><v>1</v></c>"#]), "cell XFD1048576"),
        ("a.xlsx", xlsx(&["<c><v>1</v></c>"; 101]), "more than 100 rows"),
        ("a.xlsx", archive(&[("xl/sharedStrings.xml", &" ".repeat(101 << 20))]), "unpacks to more"),
        ("a.xlsx", b"name,cost".to_vec(), "cannot read"),
        ("a.xls", Vec::new(), "cannot read a .xls"),
        ("a.ods", ods(&[failed]), "A2 shows the error `#REF!`"),
        ("a.ods", ods(&[ods_row(u32::MAX, "", one)]), "more than 100 rows"),
        ("a.ods", ods(&[ods_row(1, r#"table:number-columns-repeated="99999999""#, one)]), "256 columns"),
        ("a.ods", ods(&[ods_row(99, "", &long)]), "20 MB of text"),
        ("a.ods", xlsx(&[]), "cannot read"),
    ] {
        let error = refusal(name, bytes);
        assert!(error.message.contains(cause) && error.hint.is_some(), "{cause}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_number_in_any_style_panics(number in proptest::num::f64::ANY, style in 0..8) {
        let cell = format!(r#"<c s="{style}"><v>{number}</v></c>"#);
        prop_assert_eq!(read("a.xlsx", xlsx(&[&cell])).rows.len(), 1);
    }

    #[test]
    fn a_spoiled_workbook_is_refused_or_read_unchanged(at: prop::sample::Index, byte: u8) {
        let mut bytes = ods(&[ods_row(1, "", "<text:p>1</text:p>")]);
        *at.get_mut(&mut bytes) = byte;
        if let Ok(table) = read_sheet("a.ods", bytes, None) {
            prop_assert_eq!(texts(&table), [["1"]]);
        }
    }
}
