//! Makes the table in the summary of a build, which has a row for each file or folder that was written.

use crate::cli::console::counted;
use crate::geometry::{Shape, Units};
use crate::piece::Kind;
use crate::press::build::Summary;
use crate::press::export::ProofPage;
use crate::press::impose::{Alternative, Lot, PressFile, Printout, SAVE_FILE, Stock};
use crate::press::job::CardFace;
use crate::press::plan::carton::BoxKind;
use crate::press::plan::{
    BackOrder, Backs, Delivery, Home, HomeMethod, LayoutBody, Plan, SetLayout, Shop, Sides, Target,
    choice_name,
};

/// How many sets of one piece a row lists.
const MOST_LOTS: usize = 4;

struct Row {
    file: String,
    /// The sheets that it takes at home, or its size at a shop.
    measure: String,
    contents: String,
}

impl Row {
    /// A row without a measure.
    fn note(file: &str, contents: &str) -> Self {
        Self { file: file.to_owned(), measure: String::new(), contents: contents.to_owned() }
    }
}

pub fn table(summary: &Summary) -> Vec<String> {
    let rows = rows(summary);
    let file_width = rows.iter().map(|row| row.file.chars().count()).max().unwrap_or(0);
    let measure_width = rows.iter().map(|row| row.measure.chars().count()).max().unwrap_or(0);
    let line = |Row { file, measure, contents }: Row| {
        format!("  {file:file_width$}  {measure:measure_width$}  {contents}")
    };
    rows.into_iter().map(line).collect()
}

fn rows(summary: &Summary) -> Vec<Row> {
    let plan = &summary.plan;
    let has_page_pictures = summary.has_written("svg/") || summary.has_written("png/");
    let mut rows = Vec::new();
    for printout in &summary.printouts {
        // A build of the proof alone has nothing to print.
        if !has_page_pictures && !summary.has_written(&printout.file) {
            continue;
        }
        match &plan.target {
            Target::Home(home) => rows.extend(at_home(summary, home, printout)),
            Target::Shop(shop) => rows.extend(at_shop(summary, shop, printout)),
        }
    }
    for book in plan.built().filter(|layout| layout.piece.kind == Kind::Book) {
        let file = format!("{}.pdf", book.piece.name);
        if plan.target.home().is_some() && summary.has_written(&file) {
            rows.push(Row::note(&file, "the rules in reading order, for a screen"));
        }
    }
    for (folder, contents) in
        [("svg/", "each page"), ("png/", "each page"), ("cut/", "paths for a cutting machine")]
    {
        let count = summary.files.iter().filter(|file| file.path.starts_with(folder)).count();
        if count > 0 {
            rows.push(Row { measure: counted(count, "file"), ..Row::note(folder, contents) });
        }
    }
    if summary.has_written(SAVE_FILE) {
        rows.push(Row::note(SAVE_FILE, "the whole game, to copy among the program's saves"));
    }
    if summary.has_written(ProofPage::FILE_NAME) {
        rows.push(Row::note(ProofPage::FILE_NAME, "to look over in a browser"));
    }
    rows
}

/// The name to show for a PDF. If the build wrote no PDFs, it is a pattern such as `svg/cards-*.svg`.
fn shown_name(summary: &Summary, file: &str) -> String {
    if summary.has_written(file) {
        return file.to_owned();
    }
    let format = if summary.has_written("svg/") { "svg" } else { "png" };
    format!("{format}/{}-*.{format}", file.trim_end_matches(".pdf"))
}

fn at_home(summary: &Summary, home: &Home, printout: &Printout) -> Vec<Row> {
    let stock = if printout.stock == Stock::Card { "card" } else { "paper" };
    let edge = choice_name(&home.flip);
    let sides = match (printout.two_sided, &printout.backs) {
        (false, _) => "one-sided".to_owned(),
        (true, None) => format!("two-sided, {edge} edge"),
        (true, Some(_)) => format!("then turn over on the {edge} edge"),
    };
    let contents = match printout.kind() {
        Kind::Cut if home.uploads() => {
            format!("{}, to upload and print from Design Space", printout.layout.piece.name)
        }
        Kind::Box if printout.stock == Stock::Card && home.uploads() => {
            format!("the box, likewise; the last page of {}.pdf has its steps", printout.layout.piece.name)
        }
        _ => format!("{}; {sides}", contents_at_home(&summary.plan, home, printout)),
    };
    let contents = match printout.layout.copies {
        copies if copies == summary.plan.copies || printout.kind() == Kind::Guide => contents,
        1 => format!("1 copy: {contents}"),
        copies => format!("{copies} copies: {contents}"),
    };
    let measure = format!("{} of {stock}", counted(printout.sheets, "sheet"));
    let mut rows = vec![Row { file: shown_name(summary, &printout.file), measure, contents }];
    if let Some(backs) = &printout.backs {
        let first = if home.back_order == BackOrder::Reversed { "last" } else { "first" };
        rows.push(Row::note(
            &shown_name(summary, backs),
            &format!("on the backs of those, {first} sheet first"),
        ));
    }
    rows
}

fn contents_at_home(plan: &Plan, home: &Home, printout: &Printout) -> String {
    let units = plan.sheet.units;
    let Lot { trim, count } = printout.lots[0];
    match &printout.layout.body {
        LayoutBody::Guide(_) => "read it first".to_owned(),
        LayoutBody::Cut(cut) => {
            let lot = |(set, lot): (&SetLayout, &Lot)| {
                format!("{} of {}", counted(lot.count, set.set.noun().1), finished_size(set, units))
            };
            let mut lots: Vec<String> = cut.printed_sets().zip(&printout.lots).map(lot).collect();
            if lots.len() > MOST_LOTS {
                let rest: usize = printout.lots[MOST_LOTS - 1..].iter().map(|lot| lot.count).sum();
                lots.splice(MOST_LOTS - 1.., [format!("and {rest} more")]);
            }
            let cards = lots.join(", ");
            match home.method {
                _ if cut.backs == Backs::None => cards,
                HomeMethod::Glue | HomeMethod::Fold if printout.mounts > 0 => {
                    format!("{cards}, to paste on {}", counted(printout.mounts, "board"))
                }
                HomeMethod::Fold => format!("{cards}, to fold and glue"),
                HomeMethod::Duplex | HomeMethod::ManualDuplex | HomeMethod::Glue => cards,
            }
        }
        LayoutBody::Board(board) => match board.cells() {
            Some(cells) => format!("a field of {} with cells of {}", units.of(trim), units.of(cells.cell)),
            None if board.art.back().is_some() => format!("a board of {}, and its back", units.of(trim)),
            None => format!("a board of {}", units.of(trim)),
        },
        LayoutBody::Pages(pages) => pages.summary().to_owned(),
        LayoutBody::Book { .. } if !plan.booklet.is_folded() => {
            format!("{count} pages to staple along the left edge")
        }
        LayoutBody::Book { .. } if home.sides() == Sides::One => format!("{count} pages to fold and glue"),
        LayoutBody::Book { .. } => format!("{count} pages to fold and staple"),
        LayoutBody::Box { carton, .. } if carton.kind() == BoxKind::Game => {
            format!("a tray and lid of {} inside, to paste on board", units.of(carton.inner()))
        }
        LayoutBody::Box { .. } => format!("for cards {} thick", units.of(plan.stock_thickness)),
    }
}

fn finished_size(set: &SetLayout, units: Units) -> String {
    let size = set.finished_size();
    if set.set.shape == Shape::Circle { units.of(size.width) } else { units.of(size) }
}

fn at_shop(summary: &Summary, shop: &Shop, printout: &Printout) -> Vec<Row> {
    let plan = &summary.plan;
    let units = plan.sheet.units;
    let row = |(index, lot): (usize, &Lot)| Row {
        file: shown_name(summary, &printout.file),
        measure: units.of(lot.trim),
        contents: contents_at_shop(shop, printout, index),
    };
    let mut rows: Vec<Row> = printout.lots.iter().enumerate().map(row).collect();
    match &printout.alternative {
        Some(Alternative::Pictures(path)) => rows.push(Row::note(path, "the same as pictures, to upload")),
        Some(Alternative::PressSheets(PressFile { name, sheets, runs, .. })) => {
            let copies = printout.layout.copies;
            let sets = if copies > 1 { format!("all {copies} sets") } else { "the same".to_owned() };
            let mut contents = format!("{sets} on {}", counted(*sheets, "press sheet"));
            if !runs.is_empty() {
                let lengths = Vec::from_iter(runs.iter().map(usize::to_string)).join(" + ");
                contents += &format!(", from {} ({lengths})", counted(runs.len(), "form"));
            }
            let measure = shop.press_sheet.map(|sheet| units.of(sheet)).unwrap_or_default();
            rows.push(Row { file: shown_name(summary, name), measure, contents });
        }
        None => {}
    }
    rows
}

fn contents_at_shop(shop: &Shop, printout: &Printout, lot: usize) -> String {
    let count = printout.lots[lot].count;
    if let Some(layout) = printout.layout.cut().and_then(|cut| cut.printed_sets().nth(lot)) {
        let delivery = delivery_of_cards(shop.vendor.cards, layout);
        let die = if layout.is_die_cut { ", with die lines" } else { "" };
        return counted(count, layout.set.noun().1) + delivery + die;
    }
    match printout.kind() {
        Kind::Guide if shop.vendor.is_virtual_table() => "how to load the game".to_owned(),
        Kind::Guide => "the job ticket".to_owned(),
        _ if printout.layout.unmade.is_some() => "for another printer".to_owned(),
        Kind::Board => "in one piece".to_owned(),
        Kind::Box => "artwork with die lines".to_owned(),
        _ => counted(count, "single page"),
    }
}

/// Says how the shop gets the cards, in words that follow their number.
fn delivery_of_cards(delivery: Delivery, layout: &SetLayout) -> &'static str {
    let has_backs = layout.prints_backs;
    match delivery {
        Delivery::Pdf { .. } if !has_backs => ", one-sided, a front to a page",
        _ if !has_backs => ", one-sided, a picture of each front",
        Delivery::Pdf { first: CardFace::Front } => ", a face to a page, front first",
        Delivery::Pdf { first: CardFace::Back } => ", a face to a page, back first",
        Delivery::Sheets { .. } if layout.set.is_deck() => {
            " with unique backs; each name gives width x height and number"
        }
        Delivery::Images { .. } | Delivery::Sheets { .. } => ", a picture of each front and back",
    }
}
