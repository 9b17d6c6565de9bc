//! Tests that a workbook prints the same cards as the CSV that a spreadsheet would save from it.

use crate::support::{Run, Sandbox, workbook};

const FRONT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="86mm" viewBox="0 0 60 86">
    <text x="8" y="20" font-size="5" font-family="Jost">{{ serial_no }} / {{ odds }} / {{ count * 2 }}</text></svg>"#;
const HEADER: [&str; 3] = ["Serial No", "Odds", "Count"];

/// A workbook whose cells show `007`, `50%` and `2`, by way of two number formats and a formula.
fn xlsx() -> Vec<u8> {
    let header = HEADER.map(|name| format!(r#"<c t="inlineStr"><is><t>{name}</t></is></c>"#)).concat();
    let row = r#"<c s="1"><v>7</v></c><c s="2"><v>0.5</v></c><c><f>1+1</f><v>2</v></c>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>"#;
    workbook::xlsx_of(&format!("<row>{header}</row><row>{row}</row>"), styles)
}

fn ods() -> Vec<u8> {
    workbook::ods(&format!("{}\n007,50%,2", HEADER.join(",")))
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
        let text = sandbox.pdf("cards.pdf").text(1);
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
