//! The summary's table: a row for each file or folder.

use crate::cli::console::counted;
use crate::press::export::ProofPage;
use crate::press::impose::{Alternative, Printout, SAVE_FILE, Stock};
use crate::press::job::Piece;
use crate::press::plan::{BackOrder, Delivery, Home, HomeMethod, Plan, Shop, Sides, Target, choice_name};
use crate::press::print::Summary;

pub fn table(summary: &Summary) -> Vec<String> {
    let rows = rows(summary);
    let [first, second] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().map(|[file, what, how]| format!("  {file:first$}  {what:second$}  {how}")).collect()
}

fn rows(summary: &Summary) -> Vec<[String; 3]> {
    let Summary { plan, printouts, files, .. } = summary;
    let home = summary.plan.target.home();
    let written = |path: &str| summary.has_written(path);
    // Without PDFs, the pages are in a folder of pictures.
    let pictures = if written("svg/") { "svg" } else { "png" };
    let shown = |file: &str| {
        if written(file) {
            file.to_owned()
        } else {
            format!("{pictures}/{}-*.{pictures}", file.trim_end_matches(".pdf"))
        }
    };
    let mut rows: Vec<[String; 3]> = Vec::new();

    let is_proof_alone =
        |printout: &Printout| !written(&printout.file) && !written("svg/") && !written("png/");
    for printout in printouts.iter().filter(|printout| !is_proof_alone(printout)) {
        rows.push(match &plan.target {
            Target::Home(home) => [shown(&printout.file), stock(printout), at_home(plan, home, printout)],
            Target::Shop(shop) => {
                [shown(&printout.file), plan.sheet.units.of(printout.trim), at_shop(plan, shop, printout)]
            }
        });
        let first =
            if home.is_some_and(|home| home.back_order == BackOrder::Reversed) { "last" } else { "first" };
        let reload = format!("on the backs of those, {first} sheet first");
        rows.extend(printout.backs.as_ref().map(|backs| [shown(backs), String::new(), reload]));
        rows.extend(printout.alternative.iter().zip(plan.target.shop()).map(|(alternative, shop)| {
            match alternative {
                Alternative::Pictures(path) => {
                    [path.clone(), String::new(), "the same as pictures, to upload".to_owned()]
                }
                Alternative::PressSheets(file, count) => {
                    let size = shop
                        .sheets
                        .as_ref()
                        .map(|sheets| plan.sheet.units.of(sheets.size))
                        .unwrap_or_default();
                    let sets = if plan.copies > 1 {
                        format!("all {} sets", plan.copies)
                    } else {
                        "the same".to_owned()
                    };
                    [shown(file), size, format!("{sets} on {}", counted(*count, "press sheet"))]
                }
            }
        }));
    }
    if home.is_some() && written("booklet.pdf") {
        rows.push(["booklet.pdf".into(), String::new(), "the rules in reading order, for a screen".into()]);
    }
    for (folder, contents) in
        [("svg/", "each page"), ("png/", "each page"), ("cut/", "paths for a cutting machine")]
    {
        let files = files.iter().filter(|file| file.path.starts_with(folder)).count();
        rows.extend((files > 0).then(|| [folder.into(), counted(files, "file"), contents.into()]));
    }
    if written(SAVE_FILE) {
        rows.push([
            SAVE_FILE.into(),
            String::new(),
            "the whole game, to copy among the program's saves".into(),
        ]);
    }
    if written(ProofPage::FILE_NAME) {
        rows.push([ProofPage::FILE_NAME.into(), String::new(), "to look over in a browser".into()]);
    }
    rows
}

fn stock(printout: &Printout) -> String {
    format!(
        "{} of {}",
        counted(printout.sheets, "sheet"),
        if printout.stock == Stock::Card { "card" } else { "paper" }
    )
}

fn at_home(plan: &Plan, home: &Home, printout: &Printout) -> String {
    let sides = match (printout.two_sided, &printout.backs) {
        (false, _) => "one-sided".to_owned(),
        (true, None) => format!("two-sided, {} edge", choice_name(&home.flip)),
        (true, Some(_)) => format!("then turn over on the {} edge", choice_name(&home.flip)),
    };
    let count = printout.count;
    let units = plan.sheet.units;
    let trim = units.of(printout.trim);
    let cards = counted(count, "card");
    let contents = match (printout.piece, home.card_method) {
        (Piece::Guide, _) => "read it first".to_owned(),
        (Piece::Cards, _) if home.uploads_cards() => {
            return "to upload, and print from Design Space".to_owned();
        }
        (Piece::Box, _) if home.uploads_cards() => {
            return "the box, likewise; the last page of box.pdf has its steps".to_owned();
        }
        (Piece::Cards, Some(HomeMethod::Glue)) => {
            format!("{cards} of {trim}, to paste on {}", counted(printout.boards, "board"))
        }
        (Piece::Cards, Some(HomeMethod::Fold)) => format!("{cards} of {trim}, to fold and glue"),
        (Piece::Cards, _) => format!("{cards} of {trim}"),
        (Piece::Field, _) => match plan.field_of_cells() {
            Some(field) => format!("a field of {trim} with cells of {}", units.of(field.cell)),
            None => format!("a board of {trim}"),
        },
        (Piece::Grids, _) => "for Strategy".to_owned(),
        (Piece::Leaflet, _) => "Strategy's rules, grids and slips".to_owned(),
        (Piece::Booklet, _) if plan.booklet.is_folded() && home.sides() == Sides::One => {
            format!("{count} pages to fold and glue")
        }
        (Piece::Booklet, _) if plan.booklet.is_folded() => format!("{count} pages to fold and staple"),
        (Piece::Booklet, _) => format!("{count} pages to staple along the left edge"),
        (Piece::Box, _) => format!("for cards {} thick", units.of(plan.stock_thickness)),
    };
    format!("{contents}; {sides}")
}

fn at_shop(plan: &Plan, shop: &Shop, printout: &Printout) -> String {
    let count = printout.count;
    let delivery = shop.vendor.cards;
    let cards = counted(count, "card");
    match (printout.piece, delivery) {
        (Piece::Guide, _) if shop.vendor.is_virtual_table() => "how to load the game".to_owned(),
        (Piece::Guide, _) => "the job ticket".to_owned(),
        (piece, _) if !shop.can_make(piece) => "for another printer".to_owned(),
        (Piece::Cards, Delivery::Pdf { .. }) if !plan.backs.are_printed() => {
            format!("{cards}, one-sided, a front to a page")
        }
        (Piece::Cards, _) if !plan.backs.are_printed() => {
            format!("{cards}, one-sided, a picture of each front")
        }
        (Piece::Cards, Delivery::Pdf { first }) => {
            format!("{cards}, a face to a page, {first:?} first").to_lowercase()
        }
        (Piece::Cards, Delivery::Sheets { .. }) => {
            format!("{cards} with unique backs; each name gives width x height and number")
        }
        (Piece::Cards, _) => format!("{cards}, a picture of each front and back"),
        (Piece::Field, _) => "in one piece".to_owned(),
        (Piece::Box, _) => "artwork with die lines".to_owned(),
        _ => counted(count, "single page"),
    }
}
