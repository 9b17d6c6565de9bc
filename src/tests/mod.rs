//! Fuzzes every reader with damaged copies of valid files. `TRIKIT_FUZZ=1000` runs 1000 times as many cases.

mod damage;

use std::io::{Cursor, Write};
use std::path::Path;

use self::damage::Damage;
use crate::booklet::{BookletSize, typeset};
use crate::diagnostic::{Diagnostics, Result};
use crate::geometry::{Mm, Size};
use crate::kit::{self, Choices, Kit, Refusal};
use crate::press::job::Body;
use crate::press::job::paper::{parse_margins, parse_paper};
use crate::press::plan::printer::{Printer, Reading};
use crate::press::plan::{Options, Vendor};
use crate::table::Table;
use crate::text::Wording;
use crate::world::{Disk, World};

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../templates/", $path))
    };
}

/// Gives `read` damaged copies of the `samples`, in a file called `name`. It must accept the samples
/// themselves, and either accept each copy or refuse it with a message. A failed test leaves the file behind.
pub fn fuzz<T>(
    name: &str,
    samples: &[&str],
    cases: usize,
    read: impl Fn(&dyn World, &Path, &Diagnostics) -> Result<T>,
) {
    let times = std::env::var("TRIKIT_FUZZ").map_or(1, |times| times.parse().unwrap());
    let folder = tempfile::Builder::new().prefix("trikit-fuzz").tempdir().unwrap().keep();
    let path = folder.join(name);
    println!("the last case is {}", path.display());
    let errors_of = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let diagnostics = &Diagnostics::default();
        let is_accepted = diagnostics.report(read(&Disk::default(), &path, diagnostics)).is_some();
        assert_eq!(is_accepted, !diagnostics.has_errors());
        diagnostics.errors()
    };
    for sample in samples {
        assert_eq!(errors_of(sample.as_bytes()), []);
    }
    let mut damage = Damage::new(times as u64, samples);
    let mut taken = 0;
    for case in 1..=cases * times {
        let errors = errors_of(&damage.next_case());
        taken += usize::from(errors.is_empty());
        for error in errors {
            let shown = error.to_string();
            assert!(!error.message.is_empty() && !shown.contains('\u{1B}'), "{shown:?}");
        }
        if case % cases == 0 {
            println!("{taken} of {case} were taken");
        }
    }
    assert!(0 < taken && taken < cases * times);
    std::fs::remove_dir_all(folder).unwrap();
}

fn write_beside(path: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        std::fs::write(path.with_file_name(name), text).unwrap();
    }
}

fn read_kit(world: &dyn World, path: &Path, diagnostics: &Diagnostics) -> Result<Kit> {
    kit::read(world, path, None, diagnostics)
}

/// Makes the job of the `kit.toml` beside `path`, and typesets its booklet.
fn own_game(world: &dyn World, path: &Path, diagnostics: &Diagnostics) -> Result<()> {
    let kit = read_kit(world, &path.with_file_name("kit.toml"), diagnostics)?;
    let words = Wording::load(world, "en".as_ref(), &Default::default()).unwrap();
    let job = match kit.job(world, words, Choices::default(), diagnostics) {
        Ok(job) => job,
        Err(Refusal::Unreadable(error)) => return Err(error),
        Err(Refusal::BrokenRules(mut violations)) => return Err(violations.remove(0).diagnostic),
    };
    let page = Size::mm(148.5, 210.0);
    let none = Mm::ZERO;
    let size = BookletSize { page, unprintable: Mm(7.0), bleed: none, safe: none, large_print: false };
    for component in job.components {
        if let Body::Book(subject) = component.body {
            typeset(&*subject, size)?;
        }
    }
    Ok(())
}

const BLANK: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="90mm"/>"#;

#[test]
fn fuzz_lengths_and_lists() {
    let samples = ["5 7/8in", "2½×3½″", "-1.5e1,0 cm", "7,7,12pt,7", "a4", "1,3-4", "D11", "12,booklet=1"];
    fuzz("flag", &samples, 2000, |world, path, _| {
        let text = world.text(path)?.text;
        let results = [
            text.parse::<Mm>().inspect(|length| assert!(length.0.is_finite())).map(drop),
            crate::geometry::parse_lengths(&text, &[',']).map(drop),
            text.parse().map(|decks| drop(Options { decks: Some(decks), ..Options::default() })),
            text.parse::<Reading>().map(drop),
            text.parse::<crate::press::plan::Copies>().map(drop),
            text.parse::<Size>().map(drop),
            parse_paper(&text).map(drop),
            parse_margins(&text).map(drop),
        ];
        // The text is accepted if any of the parsers accepts it.
        results.into_iter().reduce(Result::or).unwrap()
    });
}

#[test]
fn fuzz_kit_files() {
    let settings = "title = 'Ы'\ncard-size = [2.5, '3in']\ncontours = []\n[ground]\ncolor = [1, 2, 3]\ncmyk = [1, 2, 3, 4]\n\
        [field]\ncolumns = 4\nrows = 3\nvalues-on = 'rows'\n[[decks]]\ngroups = ['YRG', 'G Y R', '1R 2G 3Y']";
    fuzz("kit.toml", &[template!("examples/garden.toml"), settings], 300, read_kit);
}

#[test]
fn fuzz_kit_files_of_own_cards() {
    let sample = "title = 'A'\ncard-size = '50x70'\nground.color = '#102030'\n[[cards]]\nfront = 'a.svg'\nback = 'a.svg'\n\
        count = 2\nart-bleed = '1mm'\nname = 'x'\n[board]\npicture = 'a.svg'\nsize = '200x300'";
    fuzz("kit.toml", &[sample], 150, |world, path, diagnostics| {
        write_beside(path, &[("a.svg", BLANK)]);
        own_game(world, path, diagnostics)
    });
}

#[test]
fn fuzz_group_tables_in_spreadsheets() {
    let wide = "\"A, b\"\nDeck;Group;1;2;3\n1;•;Ж;К;3\n;2;1G;2Y;3R\n;Group 3;\"red\";g;y";
    fuzz("a.csv", &[template!("examples/tiny.csv"), wide, "deck,value,1,2,3\n1,1,Y,G,R"], 600, read_kit);
}

#[test]
fn fuzz_pasted_tables() {
    let labelled =
        "Deck 2\nGroup 3: 10R 20Y 30G\nГруппа 1\n10Ж 203 30К\n• 1G 2R 3Y\n\nDeck 1\t1\t2\t3\n1.2.\tG\tY\tR\n";
    fuzz("a.txt", &[labelled, "1) YRGYRG\n2) G Y R G Y R\nc) RGYRGY"], 1000, read_kit);
}

#[test]
fn fuzz_printer_files() {
    let sample = "# Mine\nformat = 1\nflip = 'short' # ok\nmargins = ['1/4in', 5, 5.5, 5]\noffset = '1,-2'\nrotation = 0.2\nscale = [1, 0.99]";
    fuzz("printer.toml", &[sample], 1000, |world, path, _| {
        let source = world.text(path)?;
        let printer = Printer::load(world, path)?;
        Printer { margins: None, ..printer }.saved_over(Some(source))
    });
}

#[test]
fn fuzz_vendor_files() {
    let samples = [template!("vendors/drivethrucards.toml"), template!("vendors/tabletop-simulator.toml")];
    fuzz("shop.toml", &samples, 500, |world, path, _| Vendor::load(world, path));
}

#[test]
fn fuzz_translations() {
    fuzz("common.toml", &[template!("lang/ru/common.toml")], 200, |world, path, _| {
        let words = Wording::load(world, path.parent().unwrap(), &Default::default())?;
        Result::<_>::Ok([0, 1, 2, 21].map(|count| words.count("common.cards", count) + &words.number(1.5)))
    });
}

#[test]
fn fuzz_markdown() {
    let sample = "---\na: b\n---\n# 1. Один {#a .game}\n::contents\n\n*A* ~~b~~ \\{ {title}[^n] [](#a) [c][d] <b>e</b>\n\n\
        - [x] `f`\n  1. ![g](a.svg \"50%\")\n\n::house-rule\n> h\n::end\n|a|b|\n|-|-:|\n|1|2|\n\n<div><style>i</style>j</div>\n\n\
        ::back-cover\n```\nk\n```\n[^n]: l\n\n[d]: https://example.org";
    fuzz("a.md", &[sample], 100, |world, path, diagnostics| {
        write_beside(
            path,
            &[("a.svg", BLANK), ("kit.toml", "booklet.text = 'a.md'\n[[cards]]\nfront = 'a.svg'")],
        );
        own_game(world, path, diagnostics)
    });
}

#[test]
fn fuzz_tables_of_cards() {
    let samples = [template!("starters/cards/cards.csv"), "sep=;\nName;Qty\n\"a\n\"\"b\"\"\";-2.50\n"];
    fuzz("a.csv", &samples, 1000, |world, path, diagnostics| {
        Table::read(world, path, &Default::default(), diagnostics)?;
        diagnostics.stop_on_errors()
    });
}

#[test]
fn fuzz_templates() {
    let sample = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="90mm" viewBox="0 0 60 90">
        <style>.a { fill: red }</style><rect id="b" x="5" y="30" width="50" height="40" class="a"><desc>fill = color</desc></rect>
        <circle r="2" data-trikit="repeat = cost; dx = 4; if = cost > 0"/>{% if cost %}<path d="M0 0h{{ cost * 2 }}"/>{% endif %}
        <text y="9" font-size="4">{{ na<tspan font-weight="bold">me | upper }}</tspan></text>
        <text font-size="3"><desc>box = b; align = center</desc>{{ rules | markdown }}</text>
        <text y="80" style="font-size:3px;inline-size:40">{{ cost | number }} &amp;</text></svg>"#;
    let table = "name,color,cost,rules\nAnt,#C8553D,2,**Draw** one";
    fuzz("a.svg", &[sample], 150, |world, path, diagnostics| {
        write_beside(path, &[("a.csv", table), ("kit.toml", "[[cards]]\nfront = 'a.svg'\ndata = 'a.csv'")]);
        own_game(world, path, diagnostics)
    });
}

/// Packs the file into a workbook, and reads that for cards and for groups. An empty line starts the next part.
fn read_packed(world: &dyn World, path: &Path, extension: &str, parts: &[&str]) -> Result<Table> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts.iter().zip(String::from_utf8_lossy(&std::fs::read(path).unwrap()).split("\n\n"))
    {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let book = path.with_extension(extension);
    std::fs::write(&book, zip.finish().unwrap().into_inner()).unwrap();
    let _ = read_kit(world, &book, &Diagnostics::default());
    Table::read(world, &book, &Default::default(), &Diagnostics::default())
}

#[test]
fn fuzz_xlsx() {
    let sample = r##"<worksheet><sheetData><row r="2"><c r="B2" t="inlineStr"><is><t>Name</t></is></c></row>
        <row><c r="B3" s="1"><v>-1234.5</v></c></row><row><c r="B4" s="2"><f>1+1</f><v>45000.25</v></c></row></sheetData></worksheet>

        <styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.0#%;[Red]\(0,&quot;k&quot;\);_-"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="22"/></cellXfs></styleSheet>

        <workbook xmlns:r="R"><sheets><sheet name="A" r:id="a"/></sheets></workbook>

        <Relationships><Relationship Id="a" Type="R/worksheet" Target="worksheets/a.xml"/></Relationships>

        <Relationships><Relationship Id="a" Type="R/officeDocument" Target="xl/workbook.xml"/></Relationships>"##;
    let sample =
        sample.replace("\"R", "\"http://schemas.openxmlformats.org/officeDocument/2006/relationships");
    let parts = [
        "xl/worksheets/a.xml",
        "xl/styles.xml",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "_rels/.rels",
    ];
    fuzz("parts.xml", &[&sample], 200, |world, path, _| read_packed(world, path, "xlsx", &parts));
}

#[test]
fn fuzz_ods() {
    let sample = r#"<table:table table:name="A"><table:table-row><table:table-cell><text:p>A<text:s text:c="2"/>&amp;</text:p>
        </table:table-cell><table:table-cell table:number-columns-repeated="9"/></table:table-row>
        <table:table-row table:number-rows-repeated="3"><table:table-cell office:value="3.5"><text:p>3,5</text:p></table:table-cell>
        <table:covered-table-cell/></table:table-row></table:table>"#;
    fuzz("parts.xml", &[sample], 300, |world, path, _| read_packed(world, path, "ods", &["content.xml"]));
}

#[test]
fn fuzz_pdf() {
    // Readers rebuild a missing table of objects, so the sample needs no offsets that damage would spoil.
    let sample = "%PDF-1.4
        1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
        2 0 obj << /Type /Pages /Kids [3 0 R 7 0 R] /Count 2 >> endobj
        7 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 842 595] >> endobj
        3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Rotate 90 /UserUnit 1 /Contents 4 0 R /Resources <<
            /Font << /F << /Subtype /Type1 /BaseFont /Helvetica >> >> /XObject << /X 5 0 R >> /Pattern << /P 6 0 R >>
            /ExtGState << /G << /ca 0.5 /BM /Multiply >> >> /Shading << /S << /ShadingType 2 /ColorSpace /DeviceRGB
            /Coords [0 0 90 90] /Function << /FunctionType 2 /Domain [0 1] /N 1 /C0 [1 0 0] /C1 [0 0 1] >> >> >> >> >> endobj
        4 0 obj << >> stream\n0.3 w [3 2] 0 d 10 50 m 500 50 l 10 302 m 500 302 l 50 10 m 50 400 l 230 10 m 230 400 l S
            q 1 0 0 1 50 50 cm /X Do Q BT /F 12 Tf 70 90 Td (Fox) Tj ET /Pattern cs /P scn 80 120 60 60 re f
            q 20 0 0 20 90 200 cm BI /W 2 /H 1 /CS /G /BPC 8 ID az EI Q\nendstream endobj
        5 0 obj << /Subtype /Form /BBox [0 0 180 252] >> stream\n/G gs 9 9 99 99 re W n /S sh\nendstream endobj
        6 0 obj << /PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 9 9] /XStep 9 /YStep 9 >> stream\n0 0 4 4 re f\nendstream endobj
        trailer << /Root 1 0 R >>\n%%EOF";
    fuzz("game.pdf", &[sample], 400, |world, path, diagnostics| {
        write_beside(path, &[("kit.toml", "[[cards]]\npdf = 'game.pdf'\nbacks = 'duplex'")]);
        own_game(world, path, diagnostics)
    });
}
