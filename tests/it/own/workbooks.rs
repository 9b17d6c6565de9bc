//! A workbook prints the same cards as the CSV that a spreadsheet would save of it.

use std::io::{Cursor, Write};

use crate::support::pdf::Pdf;
use crate::support::{Run, Sandbox};

const FRONT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="86mm" viewBox="0 0 60 86">
    <text x="8" y="20" font-size="5" font-family="Jost">{{ serial_no }} / {{ odds }} / {{ count * 2 }}</text></svg>"#;
const HEADER: [&str; 3] = ["Serial No", "Odds", "Count"];

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx() -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, to| {
        format!(r#"<Relationships><Relationship Id="a" Type="{KIND}/{kind}" Target="{to}"/></Relationships>"#)
    };
    let header = HEADER.map(|name| format!(r#"<c t="inlineStr"><is><t>{name}</t></is></c>"#)).concat();
    let row = r#"<c s="1"><v>7</v></c><c s="2"><v>0.5</v></c><c><f>1+1</f><v>2</v></c>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>"#;
    let book =
        format!(r#"<workbook xmlns:r="{KIND}"><sheets><sheet name="Ships" r:id="a"/></sheets></workbook>"#);
    let sheet = format!("<worksheet><sheetData><row>{header}</row><row>{row}</row></sheetData></worksheet>");
    archive(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", &book),
        ("xl/styles.xml", styles),
        ("xl/worksheets/a.xml", &sheet),
    ])
}

fn ods() -> Vec<u8> {
    let row = |cells: [&str; 3]| {
        let cells = cells.map(|text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>"));
        format!("<table:table-row>{}</table:table-row>", cells.concat())
    };
    let rows = [HEADER, ["007", "50%", "2"]].map(row).concat();
    archive(&[("content.xml", &format!(r#"<table:table table:name="Ships">{rows}</table:table>"#))])
}

fn build(name: &str, table: Vec<u8>, more: &str) -> (Sandbox, Run) {
    let sandbox = Sandbox::new();
    sandbox.write(name, table);
    sandbox.write("front.svg", FRONT);
    sandbox.write("kit.toml", format!("[[cards]]\ndata = '{name}'\nfront = 'front.svg'\n{more}"));
    let run = sandbox.run("build cards --kit kit.toml --format pdf");
    (sandbox, run)
}

#[test]
fn cells_print_as_they_show_in_every_kind_of_table() {
    let csv = format!("{}\r\n007;50%;2\r\n", HEADER.join(";")).into_bytes();
    for (name, table) in [("a.csv", csv), ("a.xlsx", xlsx()), ("a.ods", ods())] {
        let (sandbox, run) = build(name, table, "");
        assert_eq!(run.expect(0).stderr, "");
        let text = Pdf::open(sandbox.path("output/cards.pdf")).text(1);
        assert_eq!(text.matches("007 / 50% / 4").count(), 2, "{name}: {text}");
    }
}

#[test]
fn an_unknown_sheet_names_the_workbook_and_the_nearest_sheet() {
    for (name, table) in [("a.xlsx", xlsx()), ("a.ods", ods())] {
        let (sandbox, run) = build(name, table, "sheet = 'ship'");
        assert!(run.stderr.contains(name) && run.stderr.contains("did you mean `Ships`?"), "{}", run.stderr);
        assert!(run.status != 0 && !sandbox.path("output").exists());
    }
}
