//! Reads the keys that say where the cards lie in a PDF, and writes them for `trikit init --from`.

use std::path::Path;

use crate::diagnostic::Result;
use crate::finder::{self, Backs, Doubt, Grid, GridKeys, Outcome, Request, Survey};
use crate::geometry::{Mm, Point, Rect, parse_lengths};
use crate::pdf::PdfFile;
use crate::table::RowRanges;
use crate::toml_file::Entry;
use crate::world::World;

/// A value as it would be typed after a flag: a list has commas between its items.
fn typed(entry: Entry) -> Result<String> {
    let item = |item: Entry| {
        item.text().map(str::to_owned).or_else(|error| item.number().map(|it| it.to_string()).ok_or(error))
    };
    Ok(entry.items().into_iter().map(item).collect::<Result<Vec<_>>>()?.join(","))
}

/// Two lengths of 0 or more: across, and down. One stands for both.
fn two_lengths(entry: Entry) -> Result<[Mm; 2]> {
    match parse_lengths(&typed(entry)?, &[',', 'x', '×'])?[..] {
        [both] if both >= Mm::ZERO => Ok([both; 2]),
        [across, down] if across.min(down) >= Mm::ZERO => Ok([across, down]),
        _ => Err(entry.needs("one or two lengths of 0 or more, such as \"10.5,16.5\"")),
    }
}

pub fn set(request: &mut Request, key: &str, entry: Entry) -> Result<()> {
    match key {
        "pages" => request.pages = Some(finder::parse_pages(&typed(entry)?)?),
        "grid" => {
            let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=100).contains(count));
            let counts = typed(entry)?.split(['x', 'X', '×', ',']).map(count).collect::<Option<Vec<usize>>>();
            let counts = counts.and_then(|counts| counts.try_into().ok());
            request.grid.grid = Some(counts.ok_or_else(|| entry.needs("columns and rows, such as \"3x3\""))?);
        }
        "cell" => request.grid.cell = Some(crate::own_cards::card_size(entry.size()?)?),
        "gap" => request.grid.gap = Some(two_lengths(entry)?),
        "origin" => request.grid.origin = Some(two_lengths(entry).map(|[x, y]| Point::new(x, y))?),
        _ => {
            request.skip = typed(entry)?
                .split(',')
                .map(|name| name.trim().to_lowercase())
                .filter(|it| !it.is_empty())
                .collect()
        }
    }
    Ok(())
}

fn grid_lines(grid: Option<Grid>, is_active: bool) -> String {
    let example = Grid { counts: [3, 3], first: Rect::mm(10.5, 16.5, 63.0, 88.0), gap: [Mm::ZERO; 2] };
    let Grid { counts: [columns, rows], first, gap: [across, down] } = grid.unwrap_or(example);
    let [x, y] = [first.x, first.y].map(|at| at.max(Mm::ZERO));
    let off = if is_active { "" } else { "# " };
    format!(
        "{off}grid = \"{columns}x{rows}\"    # columns and rows\n\
         {off}cell = \"{}x{}\"    # a card as it lies in the file, in mm\n\
         {off}gap = \"{},{}\"    # between the cards, across and down\n\
         {off}origin = \"{x},{y}\"    # the first card's top left corner, from that of the page\n",
        first.width,
        first.height,
        across.max(Mm::ZERO),
        down.max(Mm::ZERO),
    )
}

/// A kit file that holds what is found in the PDF at `path`, which is to lie beside it. Also returns whether it
/// builds as it is.
pub fn describe(world: &dyn World, path: &Path) -> Result<(String, bool)> {
    let find = |request: &Request| {
        Ok(Survey::of(PdfFile::open(world, path)?, request.pages.as_ref())?.cards(request, None))
    };
    let (outcome, doubt) = match find(&Request::default())? {
        Ok(found) => (found.outcome, None),
        Err(trouble) => (trouble.outcome, Some(trouble.cause?)),
    };
    let Outcome { pages, left_out, grid, backs, .. } = &outcome;
    let toml = |text: &str| toml::Value::from(text).to_string();
    let [title, name] =
        [path.file_stem(), path.file_name()].map(|it| toml(&it.unwrap_or_default().to_string_lossy()));
    let mut text = format!("format = 1\ntitle = {title}\n\n");
    for set in &outcome.sets {
        text += &format!("# Found: {set}.\n");
    }
    text += &format!("[[cards]]\npdf = {name}\n");
    // Until the backs are known, a page without cards may hold some.
    let listed = RowRanges::covering(pages.iter().copied(), left_out);
    text += &match doubt {
        None => format!("pages = \"{listed}\"\n"),
        Some(_) => "# pages = \"1-\"    # only these, such as \"5-8,10\"\n".to_owned(),
    };
    let choices = match &doubt {
        None => vec![backs.clone()],
        Some(Doubt::Backs(choices)) => choices.clone(),
        Some(_) => vec![Backs::None, Backs::Duplex, Backs::Fold, Backs::LastPage],
    };
    for choice in &choices {
        let off = if doubt.is_some() { "# " } else { "" };
        text += &format!("{off}backs = \"{choice}\"    # {}\n", choice.meaning());
    }
    // The keys are put in force only if they give the very cards that were found without them.
    let gives_the_same = |Grid { counts, first, gap }: Grid| {
        let grid = GridKeys {
            grid: Some(counts),
            cell: Some(first.size()),
            gap: Some(gap),
            origin: Some(first.top_left()),
        };
        let request =
            Request { pages: Some(listed.clone()), backs: Some(backs.clone()), grid, skip: Vec::new() };
        let again: Result<_> = find(&request);
        gap[0].min(gap[1]) >= Mm::ZERO
            && again.is_ok_and(|it| it.is_ok_and(|again| again.outcome.has_cuts_of(&outcome)))
    };
    if let Some(Doubt::TwoSizes([outer, inner])) = doubt {
        text += &format!(
            "# cell = \"{}x{}\"    # the outer box\n# cell = \"{}x{}\"    # the inner box\n",
            outer.width, outer.height, inner.width, inner.height
        );
    } else {
        text += &grid_lines(*grid, doubt.is_none() && grid.is_some_and(gives_the_same));
    }
    text += "# skip = [\"p1-9\"]    # cards to leave out, by page and place\n# size = \"poker\"    # the size to print them at\n";
    Ok((text, doubt.is_none()))
}
