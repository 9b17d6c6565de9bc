//! The closing summary: which file to print on what.

use std::path::Path;

use anstyle::Style;

use crate::build::Report;
use crate::plan::paper::paper_name;
use crate::plan::{BackOrder, Delivery, Method, Piece, Plan, Printout, Stock, choice_name};

const BOLD: Style = Style::new().bold();

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn summary(report: &Report, directory: &Path) -> String {
    let Report { plan, printouts, paths, .. } = report;
    let written = |file: &str| paths.iter().any(|path| path.starts_with(file));
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", headline(plan, printouts, directory)), String::new()];

    // Without PDFs, the pages are in a folder of pictures.
    let pictures = if written("svg/") { "svg" } else { "png" };
    let shown = |file: &str| match written(file) {
        true => file.to_owned(),
        false => format!("{pictures}/{}-*.{pictures}", file.trim_end_matches(".pdf")),
    };
    let mut rows: Vec<[String; 3]> = Vec::new();
    for printout in printouts {
        let row = match plan.home {
            Some(_) => [shown(&printout.file), stock(printout), at_home(plan, printout)],
            None => [shown(&printout.file), format!("{} mm", printout.trim), at_shop(plan, printout)],
        };
        rows.push(row);
        let reload = match plan.settings.back_order {
            BackOrder::Same => "on the backs of those, first sheet first".to_owned(),
            BackOrder::Reversed => "on the backs of those, last sheet first".to_owned(),
        };
        rows.extend(printout.backs.as_ref().map(|backs| [shown(backs), String::new(), reload]));
    }
    if plan.home.is_some() && written("booklet.pdf") {
        rows.push(["booklet.pdf".into(), String::new(), "the rules in reading order, for a screen".into()]);
    }
    for (folder, contents) in
        [("svg/", "each page"), ("png/", "each page"), ("cut/", "paths for a cutting machine")]
    {
        let files = paths.iter().filter(|path| path.starts_with(folder)).count();
        rows.extend((files > 0).then(|| [folder.into(), counted(files, "file"), contents.into()]));
    }
    let [first, second] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    lines.extend(rows.iter().map(|[file, what, how]| format!("  {file:first$}  {what:second$}  {how}")));

    lines.push(String::new());
    if written("kit.pdf") {
        lines.extend(printouts.iter().find(|it| it.stock == Stock::Card).and_then(|it| it.kit_pages.clone()).map(|pages| {
            let (first, last, edge) = (pages.start(), pages.end(), choice_name(&plan.settings.flip));
            format!("Or print {BOLD}kit.pdf{BOLD:#} two-sided, flipped on the {edge} edge: pages {first}-{last} on card, the rest on paper.")
        }));
    }
    lines.push(match plan.home {
        Some(_) => "Print at 100% (actual size), never \"fit to page\".".into(),
        None if !plan.builds(Piece::Cards) => "The vendor's own template wins over ours.".into(),
        None => {
            "The backs differ, so each must stay with its front. The vendor's own template wins over ours."
                .into()
        }
    });
    lines.extend(plan.hints.iter().map(|hint| format!("Hint: {hint}.")));
    lines.join("\n")
}

fn headline(plan: &Plan, printouts: &[Printout], directory: &Path) -> String {
    let (settings, directory) = (&plan.settings, directory.display());
    if let Some(vendor) = &settings.vendor {
        let standard =
            vendor.press.as_ref().map_or("RGB".to_owned(), |press| format!("PDF/X-1a, {}", press.condition));
        return format!(
            "Wrote {directory}: files for the vendor {} ({standard}, {} mm bleed)",
            vendor.name, vendor.bleed
        );
    }
    let sheets = |stock| printouts.iter().filter(|it| it.stock == stock).map(|it| it.sheets).sum::<usize>();
    let totals = match (sheets(Stock::Card), sheets(Stock::Paper)) {
        (0, paper) => format!("{} of paper", counted(paper, "sheet")),
        (card, 0) => format!("{} of card", counted(card, "sheet")),
        (card, paper) => format!("{} of card, {paper} of paper", counted(card, "sheet")),
    };
    let paper = paper_name(settings.paper).map_or_else(|| format!("{} mm", settings.paper), str::to_owned);
    format!("Wrote {directory}: {totals} ({paper})")
}

fn stock(printout: &Printout) -> String {
    format!(
        "{} of {}",
        counted(printout.sheets, "sheet"),
        if printout.stock == Stock::Card { "card" } else { "paper" }
    )
}

fn at_home(plan: &Plan, printout: &Printout) -> String {
    let settings = &plan.settings;
    let sides = match (printout.two_sided, &printout.backs) {
        (false, _) => "one-sided".to_owned(),
        (true, None) => format!("two-sided, {} edge", choice_name(&settings.flip)),
        (true, Some(_)) => format!("then turn over on the {} edge", choice_name(&settings.flip)),
    };
    let Printout { count, trim, .. } = *printout;
    let contents = match (printout.piece, settings.method) {
        (Piece::Guide, _) => "read it first".to_owned(),
        (Piece::Cards, Method::Glue) => format!("{count} cards of {trim} mm, backs to glue on"),
        (Piece::Cards, Method::Fold) => format!("{count} cards of {trim} mm, to fold and glue"),
        (Piece::Cards, _) => format!("{count} cards of {trim} mm"),
        (Piece::Field, _) => format!("a field of {trim} mm with {} mm cells", settings.field.cell),
        (Piece::Grids, _) => "for Strategy".to_owned(),
        (Piece::Booklet, _) => format!("{count} pages to fold and staple"),
        (Piece::Box, _) => format!("for cards {} mm thick", settings.stock_thickness),
    };
    format!("{contents}; {sides}")
}

fn at_shop(plan: &Plan, printout: &Printout) -> String {
    let (count, delivery) = (printout.count, plan.settings.vendor.as_ref().map(|vendor| vendor.cards));
    match (printout.piece, delivery) {
        (Piece::Guide, _) => "the job ticket".to_owned(),
        (Piece::Cards, Some(Delivery::Pdf { first })) => {
            format!("{count} cards, a face to a page, {first:?} first").to_lowercase()
        }
        (Piece::Cards, Some(Delivery::Sheets { .. })) => {
            format!("{count} cards with unique backs; each name gives width x height and number")
        }
        (Piece::Cards, _) => format!("{count} cards, a picture of each front and back"),
        (Piece::Field, _) => "in one piece".to_owned(),
        _ => counted(count, "single page"),
    }
}
