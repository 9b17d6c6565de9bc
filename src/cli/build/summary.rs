//! The closing summary: which file to print on what.

use std::path::Path;

use crate::cli::console::{Style, counted};
use crate::diagnostic::visible;
use crate::geometry::Mm;
use crate::press::export::ProofPage;
use crate::press::files::Mode;
use crate::press::impose::{Printout, Stock};
use crate::press::job::Piece;
use crate::press::job::paper::paper_name;
use crate::press::plan::{BackOrder, Backs, Delivery, Home, HomeMethod, Plan, Shop, Target, choice_name};
use crate::press::print::Summary;

const BOLD: Style = Style::Bold;

pub fn summary(summary: &Summary, directory: &Path, mode: Mode) -> String {
    let (Summary { plan, printouts, files, .. }, home) = (summary, summary.plan.target.home());
    let written = |path: &str| files.iter().any(|file| file.path.starts_with(path));
    let verb = if mode == Mode::DryRun { "Would write" } else { "Wrote" };
    let mut lines =
        vec![format!("{BOLD}{verb} {}: {}{BOLD:#}", directory.display(), headline(summary)), String::new()];

    // Without PDFs, the pages are in a folder of pictures.
    let pictures = if written("svg/") { "svg" } else { "png" };
    let shown = |file: &str| match written(file) {
        true => file.to_owned(),
        false => format!("{pictures}/{}-*.{pictures}", file.trim_end_matches(".pdf")),
    };
    let mut rows: Vec<[String; 3]> = Vec::new();
    let has_pages = files.iter().any(|file| file.path != ProofPage::FILE_NAME);
    let is_proof_alone =
        |printout: &Printout| !written(&printout.file) && !written("svg/") && !written("png/");
    for printout in printouts.iter().filter(|printout| !is_proof_alone(printout)) {
        rows.push(match &plan.target {
            Target::Home(home) => [shown(&printout.file), stock(printout), at_home(plan, home, printout)],
            Target::Shop(shop) => {
                [shown(&printout.file), format!("{} mm", printout.trim), at_shop(plan, shop, printout)]
            }
        });
        let first =
            if home.is_some_and(|home| home.back_order == BackOrder::Reversed) { "last" } else { "first" };
        let reload = format!("on the backs of those, {first} sheet first");
        rows.extend(printout.backs.as_ref().map(|backs| [shown(backs), String::new(), reload]));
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
    if written(ProofPage::FILE_NAME) {
        rows.push([ProofPage::FILE_NAME.into(), String::new(), "to look over in a browser".into()]);
    }
    let [first, second] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    lines.extend(rows.iter().map(|[file, what, how]| format!("  {file:first$}  {what:second$}  {how}")));

    lines.push(String::new());
    if let Some(home) = home.filter(|_| written("kit.pdf")) {
        let on_card =
            printouts.iter().filter(|it| it.stock == Stock::Card).find_map(|it| it.kit_pages.as_ref());
        let stock = on_card.map_or("all on paper".to_owned(), |pages| match (pages.start(), pages.end()) {
            (first, last) if first == last => format!("page {first} on card, the rest on paper"),
            (first, last) => format!("pages {first}-{last} on card, the rest on paper"),
        });
        let sides = match home.is_two_sided {
            true => format!("two-sided, flipped on the {} edge", choice_name(&home.flip)),
            false => "one-sided".to_owned(),
        };
        lines.push(format!("Or print {BOLD}kit.pdf{BOLD:#} {sides}: {stock}."));
    }
    lines.push(match home {
        _ if !has_pages => "For files to print, use --format pdf,html.".into(),
        Some(_) => "Print at 100% (actual size), never \"fit to page\".".into(),
        None => {
            let backs = match plan.backs {
                _ if !plan.pieces.builds(Piece::Cards) => "",
                Backs::None => "",
                Backs::Blank => "The backs are blank, since this vendor's format needs them. ",
                Backs::Common => "All cards have the same back. ",
                Backs::Differing => "The backs differ, so each must stay with its front. ",
            };
            format!("{backs}The vendor's own template wins over ours.")
        }
    });
    lines.extend(home.filter(|_| plan.pieces.builds(Piece::Cards)).and_then(moved_backs));
    lines.extend(plan.advice.hints.iter().map(|hint| format!("Hint: {hint}.")));
    lines.join("\n")
}

/// Whoever typed the offset `1,5` may have meant one and a half.
fn moved_backs(home: &Home) -> Option<String> {
    let [across, down] = Some(home.card_correction.back_offset).filter(|offset| *offset != [Mm::ZERO; 2])?;
    let moved = |by: Mm, ways: [&str; 2]| format!("{} mm {}", by.abs(), ways[usize::from(by >= Mm::ZERO)]);
    Some(format!("The backs move {} and {}.", moved(across, ["left", "right"]), moved(down, ["up", "down"])))
}

fn headline(summary: &Summary) -> String {
    if let Target::Shop(Shop { vendor, .. }) = &summary.plan.target {
        let standard =
            vendor.press.as_ref().map_or("RGB".to_owned(), |press| format!("PDF/X-1a, {}", press.condition));
        return format!(
            "files for the vendor {} ({standard}, {} mm bleed)",
            visible(&vendor.name),
            vendor.bleed
        );
    }
    let paper = summary.plan.sheet.size;
    let totals = match (summary.sheets_of(Stock::Card), summary.sheets_of(Stock::Paper)) {
        (0, paper) => format!("{} of paper", counted(paper, "sheet")),
        (card, 0) => format!("{} of card", counted(card, "sheet")),
        (card, paper) => format!("{} of card, {paper} of paper", counted(card, "sheet")),
    };
    let paper = paper_name(paper).map_or_else(|| format!("{} mm", paper), str::to_owned);
    match Printout::boards_of(&summary.printouts) {
        0 => format!("{totals} ({paper})"),
        boards => format!("{totals} ({paper}), and {} to paste the cards on", counted(boards, "board")),
    }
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
    let Printout { count, trim, .. } = *printout;
    let cards = counted(count, "card");
    let contents = match (printout.piece, home.card_method) {
        (Piece::Guide, _) => "read it first".to_owned(),
        (Piece::Cards, Some(HomeMethod::Glue)) => {
            format!("{cards} of {trim} mm, to paste on {}", counted(printout.boards, "board"))
        }
        (Piece::Cards, Some(HomeMethod::Fold)) => format!("{cards} of {trim} mm, to fold and glue"),
        (Piece::Cards, _) => format!("{cards} of {trim} mm"),
        (Piece::Field, _) => match plan.field_of_cells() {
            Some(field) => format!("a field of {trim} mm with {} mm cells", field.cell),
            None => format!("a board of {trim} mm"),
        },
        (Piece::Grids, _) => "for Strategy".to_owned(),
        (Piece::Leaflet, _) => "Strategy's rules, grids and slips".to_owned(),
        (Piece::Booklet, _) if plan.booklet.is_folded() => format!("{count} pages to fold and staple"),
        (Piece::Booklet, _) => format!("{count} pages to staple along the left edge"),
        (Piece::Box, _) => format!("for cards {} mm thick", plan.stock_thickness),
    };
    format!("{contents}; {sides}")
}

fn at_shop(plan: &Plan, shop: &Shop, printout: &Printout) -> String {
    let (count, delivery) = (printout.count, shop.vendor.cards);
    let cards = counted(count, "card");
    match (printout.piece, delivery) {
        (Piece::Guide, _) => "the job ticket".to_owned(),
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
        _ => counted(count, "single page"),
    }
}
