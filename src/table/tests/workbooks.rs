//! Tests the reading of Excel and OpenDocument workbooks, which the tests write themselves.

use std::io::{Cursor, Write};

use super::*;
use crate::text::markdown::Emphasis;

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

#[test]
fn excel_cells_print_as_they_show() {
    let cells =
        [(0, 3.0), (1, 7.0), (2, 0.5), (3, 45351.0), (3, 45351.75), (4, 0.5), (4, 1.5), (5, 0.5), (6, 0.5)];
    let cells = cells.map(|(style, value)| format!(r#"<c s="{style}"><v>{value}</v></c>"#));
    let table = read("a.XLSX", xlsx(&cells.each_ref().map(String::as_str)));
    let shown = ["3", "007", "50%", "2024-02-29", "2024-02-29", "1/2", "1 1/2", "12:00:00", "12:00"];
    assert_eq!(texts(&table).concat(), shown);
    assert_eq!(numbers(&table)[..4], [Some(3.0), Some(7.0), Some(0.5), None]);
    assert_eq!(table.rows[4].cells[0].value, Value::Date("2024-02-29T18:00:00".into()));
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
    assert_eq!(texts(&table).concat(), ["007", "3,50", "3,50", "1,234", "02/29/24", "a  <b\nя"]);
    assert_eq!(numbers(&table), [Some(7.0), Some(3.5), Some(3.5), Some(1234.0), None, None]);
    assert_eq!(table.rows[4].number, 1_000_006);
}

#[test]
fn the_sheet_is_the_named_one_or_the_first_that_shows() {
    for (name, bytes) in [("a.xlsx", xlsx(&[])), ("a.ods", ods(&[]))] {
        assert_eq!(names(&read(name, &bytes)), ["value"]);
        assert_eq!(names(&read_sheet(name, &bytes, Some("notes")).unwrap()), ["note"]);
        let error = read_sheet(name, &bytes, Some("Crads")).err().unwrap();
        assert!(error.hint.unwrap().starts_with("did you mean `Cards`?"));
    }
}

#[test]
fn a_faulty_or_boundless_workbook_is_refused_with_a_hint() {
    let one = "<text:p>1</text:p>";
    let long = format!("<text:p>{}</text:p>", "a".repeat(1 << 20));
    for (name, bytes, cause) in [
        ("a.xlsx", xlsx(&["<c><f>1+1</f><v/></c>"]), "A2 has a formula"),
        ("a.xlsx", xlsx(&vec!["<c><v>1</v></c>"; 20_000]), "more than 20000 rows"),
        ("a.xlsx", archive(&[("xl/sharedStrings.xml", &" ".repeat(101 << 20))]), "unpacks to more"),
        ("a.xlsx", b"name,cost".to_vec(), "cannot read"),
        ("a.xls", Vec::new(), "cannot read a .xls"),
        ("a.ods", ods(&[ods_row(u32::MAX, "", one)]), "more than 20000 rows"),
        ("a.ods", ods(&[ods_row(1, r#"table:number-columns-repeated="99999999""#, one)]), "256 columns"),
        ("a.ods", ods(&[ods_row(99, "", &long)]), "20 MB of text"),
        ("a.ods", xlsx(&[]), "cannot read"),
    ] {
        let error = refusal(name, bytes);
        assert!(error.message.contains(cause) && error.hint.is_some(), "{cause}: {error}");
    }
}

/// An Excel workbook of `sheets`, each with its name and the XML inside its `worksheet`, and of other `parts`.
fn xlsx_of(sheets: &[(&str, &str)], parts: &[(&str, &str)]) -> Vec<u8> {
    let each = |write: fn(&str) -> String| String::from_iter(sheets.iter().map(|(name, _)| write(name)));
    let book = each(|name| format!(r#"<sheet name="{name}" r:id="{name}"/>"#));
    let links = each(|name| format!(r#"<Relationship Id="{name}" Type="/worksheet" Target="../{name}"/>"#));
    archive(&[&[("xl/workbook.xml", &*book), ("xl/_rels/workbook.xml.rels", &links)], sheets, parts].concat())
}

/// Rows of Excel's XML, from rows that are parted by `/` and cells that are parted by commas.
fn xlsx_rows(text: &str) -> String {
    let cell = |text| format!(r#"<c t="str"><v>{text}</v></c>"#);
    text.split('/').map(|row| format!("<row>{}</row>", String::from_iter(row.split(',').map(cell)))).collect()
}

#[test]
fn the_sheet_is_the_one_that_has_the_columns() {
    let [notes, ships, crew] = ["Ideas/name", "Fleet/name,guns/Sloop,4", "name,wage/Cook,2"].map(xlsx_rows);
    let bytes = xlsx_of(&[("Notes", &notes), ("Ships", &ships), ("Crew", &crew)], &[]);
    assert_eq!(texts(&find("a.xlsx", &bytes, &using("name wage")).unwrap().0), [["Cook", "2"]]);
    let error = find("a.xlsx", &bytes, &using("name")).err().unwrap();
    assert_eq!(error.message, "the sheets `Ships`, `Crew` all have the template's columns");
}

#[test]
fn a_sheet_may_hide_its_zeros() {
    let rows = xlsx_rows("name,cost/Oar,0").replace(r#" t="str"><v>0"#, "><v>0");
    for (view, shown) in [("", "0"), (r#"<sheetViews><sheetView showZeros="0"/></sheetViews>"#, "")] {
        let table = read("a.xlsx", xlsx_of(&[("Cards", &format!("{view}{rows}"))], &[]));
        assert_eq!((texts(&table)[0][1], table.rows[0].cells[1].number()), (shown, Some(0.0)));
    }
}

#[test]
fn a_last_row_with_a_sum_and_a_number_of_its_own_may_be_a_card() {
    let rows =
        xlsx_rows("name,cost,power/Imp,1,1/Orc,1,1/Chimera,1,2").replace("<v>2", "<f>SUM(C2:C3)</f><v>2");
    assert_eq!(
        refusal("a.xlsx", xlsx_of(&[("Cards", &rows)], &[])).message,
        "row 4 may be a total, and no card"
    );
}

#[test]
fn a_header_may_be_merged_over_two_rows() {
    let merges = r#"<mergeCell ref="A1:A2"/><mergeCell ref="B1:C1"/><mergeCell ref="A3:C3"/>"#;
    let bytes = xlsx_of(&[("A", &(xlsx_rows("name,cost/,gold,wood/Gear/Oar,1,2") + merges))], &[]);
    assert_eq!(texts(&find("a.xlsx", &bytes, &using("name wood")).unwrap().0), [["Oar", "1", "2"]]);
    assert_eq!(texts(&find("a.xlsx", &bytes, &using("name")).unwrap().0), [["Oar", "1"]]);
}

#[test]
fn a_picture_on_a_card_is_refused_and_a_logo_is_not() {
    let rows = xlsx_rows("Harbour//name,art/Oar");
    let with_picture_at = |row: u32, column: u32| {
        let anchor =
            format!("<oneCellAnchor><from><col>{column}</col><row>{row}</row></from><pic/></oneCellAnchor>");
        let link = r#"<Relationship Id="a" Type="/drawing" Target="drawing"/>"#;
        xlsx_of(&[("A", &rows)], &[("_rels/A.rels", link), ("drawing", &anchor)])
    };
    let in_cell = xlsx_rows("name,art") + r#"<row><c r="B2" t="e" vm="1"><v>#VALUE!</v></c></row>"#;
    let frame = "<text:p>Oar</text:p><draw:frame><draw:image/></draw:frame>";
    for (name, bytes, cell) in [
        ("a.xlsx", with_picture_at(3, 1), "B4"),
        ("a.xlsx", xlsx_of(&[("A", &in_cell)], &[]), "B2"),
        ("a.ods", ods(&[ods_row(1, "", frame)]), "A2"),
    ] {
        let error = refusal(name, bytes);
        assert!(
            error.message.ends_with(cell) && error.hint.unwrap().contains("href = art"),
            "{}",
            error.message
        );
    }
    for (row, column) in [(0, 1), (3, 9)] {
        assert_eq!(read("a.xlsx", with_picture_at(row, column)).rows.len(), 1);
    }
}

#[test]
fn a_format_that_cannot_be_applied_is_a_fault_of_its_cell() {
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="[$-407]mmmm"/></numFmts>
        <cellXfs><xf/><xf numFmtId="164"/></cellXfs><dxfs><dxf><numFmt formatCode="0%"/></dxf></dxfs>"#;
    let rule = r#"<conditionalFormatting sqref="B1:B9"><cfRule dxfId="0"/></conditionalFormatting>"#;
    let sheet = xlsx_rows("a,b") + r#"<row><c s="1"><v>1</v></c><c><v>1</v></c></row>"# + rule;
    let table = read("a.xlsx", xlsx_of(&[("A", &sheet)], &[("xl/styles.xml", styles)]));
    assert_eq!(
        table.rows[0].cells.iter().filter(|cell| matches!(cell.value, Value::Fault { .. })).count(),
        2
    );
}

#[test]
fn open_document_has_styles_merges_totals_and_hidden_rows() {
    let cell = |attributes: &str, text: &str| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |attributes: &str, cells: [String; 2]| {
        format!("<table:table-row {attributes}>{}</table:table-row>", cells.concat())
    };
    let covered = || "<table:covered-table-cell/>".to_owned();
    let rich = r#"10<text:span text:style-name="up">2</text:span>"#;
    let content = [
        r#"<style:style style:name="up">
        <style:text-properties style:text-position="33% 58%" style:text-line-through-type="single"/></style:style>
        <style:style style:name="bold"><style:text-properties fo:font-weight="bold"/></style:style>
        <table:table table:name="A">"#
            .to_owned(),
        row("", [cell("", "a"), cell("", "b")]),
        row("", [cell(r#"table:style-name="bold" table:number-rows-spanned="2""#, rich), cell("", "1")]),
        row("", [covered(), cell(r#"office:boolean-value="false""#, "NEIN")]),
        row(r#"table:visibility="filter""#, [cell("", "Cut"), cell("", "5")]),
        row(
            "",
            [cell("", "All"), cell(r#"table:formula="of:=SUBTOTAL(9;[.B2:.B4])" office:value="1""#, "1")],
        ),
        "</table:table>".to_owned(),
    ];
    let choices = Choices { hidden_rows: Some(HiddenRows::Skip), ..Choices::default() };
    let bytes = archive(&[("content.xml", &content.concat())]);
    let (table, notes) = find("a.ods", bytes, &Request { choices, ..using("a b") }).unwrap();
    assert_eq!(texts(&table), [["102", "1"], ["102", "NEIN"]]);
    assert!(notes.contains("row 5 (totals)") && notes.contains("row 4 (hidden)"), "{notes}");
    let raised = Emphasis { superscript: true, struck: true, ..Emphasis::default() };
    assert_eq!(table.rows[1].cells[0].runs, [("10".into(), Emphasis::default()), ("2".into(), raised)]);
    assert_eq!(table.rows[1].cells[1].value, Value::Truth(false));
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
