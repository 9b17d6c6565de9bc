//! Writes the smallest `.xlsx` and `.ods` workbooks that can be read. Each has one sheet, named Ships.

use std::io::{Cursor, Write};

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An `.xlsx` file, from the XML of its rows and of its styles.
pub fn xlsx_of(rows: &str, styles: &str) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, to| {
        format!(r#"<Relationships><Relationship Id="a" Type="{KIND}/{kind}" Target="{to}"/></Relationships>"#)
    };
    let book =
        format!(r#"<workbook xmlns:r="{KIND}"><sheets><sheet name="Ships" r:id="a"/></sheets></workbook>"#);
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    archive(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", &book),
        ("xl/styles.xml", styles),
        ("xl/worksheets/a.xml", &sheet),
    ])
}

/// An `.xlsx` file, from lines of comma-separated cells with no quoting.
pub fn xlsx(text: &str) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    xlsx_of(&text.lines().map(row).collect::<String>(), "<styleSheet/>")
}

/// An `.ods` file, from lines of comma-separated cells with no quoting.
pub fn ods(text: &str) -> Vec<u8> {
    let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |line: &str| {
        format!("<table:table-row>{}</table:table-row>", line.split(',').map(cell).collect::<String>())
    };
    let rows: String = text.lines().map(row).collect();
    archive(&[("content.xml", &format!(r#"<table:table table:name="Ships">{rows}</table:table>"#))])
}
