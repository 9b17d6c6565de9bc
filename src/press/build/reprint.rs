//! Prints some cards and sheets of an earlier build again, into one file.
//!
//! The job is planned as it was then, which gives the very same sheets. Single cards get a plan of their own,
//! which packs them anew.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::deliverables::{Contents, Deliverable, Part, PrintedIn, contents_of, document};
use super::recolour::{Change, recolour};
use super::{Drawn, DrawnPiece, Request, Summary, picks, write};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::piece::{Piece, SheetName};
use crate::press::files::{Manifest, Recipe, RosterCard, Sink};
use crate::press::fingerprint::ArtworkSums;
use crate::press::impose::{Document, Form, Imposed, Leaf, Page, Printout, impose};
use crate::press::job::Job;
use crate::press::plan::{
    BackOrder, HomeMethod, Layout, MOST_CARDS, Options, Picks, PieceName, Plan, Reprint,
};
use crate::world::World;

/// What is to be printed again.
pub struct Wish<'a> {
    /// Lists of cards, as `--cards` takes them.
    pub cards: &'a [String],
    pub sheets: &'a [SheetName],
    /// The cards of another build. Those that it lacks are printed.
    pub since: Option<Vec<&'a RosterCard>>,
}

/// The build that a reprint must match.
pub struct Original<'a> {
    pub manifest: &'a Manifest,
    /// The flags that are used again. Other pieces of the folder may have been built with others.
    pub recipe: &'a Recipe,
    /// Whether the user has asked for a kit or settings that may look otherwise.
    pub accepts_changes: bool,
}

pub struct Reprinted {
    /// It has a printout for each run of pages of one piece.
    pub summary: Summary,
    /// For each printout, its pages in the file, and the names of its sheets. Single cards have none.
    pub parts: Vec<(RangeInclusive<usize>, Vec<SheetName>)>,
}

impl Original<'_> {
    /// Compares the job's cards with those that were built. If they are the same, so is the kit, and the job
    /// takes over its description, which may depend on where the kit lay.
    pub fn compare_cards(
        &self,
        world: &dyn World,
        job: &mut Job,
        options: &Options,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        let files = self.manifest.card_files();
        // `Replay::for_decks` drops the copies, which do not change a card.
        let changes_cards = |flag: &&String| !Recipe::counts_copies(flag);
        let has_same_flags = |recipe: &Recipe| {
            recipe.flags.iter().filter(changes_cards).eq(self.recipe.flags.iter().filter(changes_cards))
        };
        let file = files.first().filter(|file| self.manifest.recipe_of(file).is_ok_and(has_same_flags));
        let Some(file) = file else { return Ok(()) };
        let pieces = files.iter().map(|file| &*file.piece.name);
        let plan = plan_for(world, job, pieces, &Options { decks: None, ..options.clone() })?;
        let now = picks::cards_now(&plan)?;
        let then = self.manifest.cards()?;
        let new = picks::missing_from(then.iter().copied(), &now);
        let lost = picks::missing_from(&now, then);
        let what = match (&new[..], &lost[..]) {
            ([], []) => {
                job.description = file.description.clone();
                return Ok(());
            }
            ([], [(card, _), ..]) => format!("{} is gone", card.label),
            ([(card, _)], _) => format!("{} is new or looks otherwise", card.label),
            ([(card, _), more @ ..], _) => {
                format!("{} and {} more are new or look otherwise", card.label, more.len())
            }
        };
        self.changed(&what, diagnostics)
    }

    fn compare_sheets(&self, deliverables: &[Deliverable], diagnostics: &Diagnostics) -> Result<()> {
        let sums = ArtworkSums::default();
        for page in deliverables.iter().flat_map(Deliverable::pages) {
            let Some(name) = &page.sheet else { continue };
            let now = Some(sums.of([&page.frame]));
            if self.manifest.originals().flat_map(|file| &file.pages).all(|then| then.artwork != now) {
                return self.changed(&format!("{name} looks otherwise"), diagnostics);
            }
        }
        Ok(())
    }

    fn changed(&self, what: &str, diagnostics: &Diagnostics) -> Result<()> {
        let change = Diagnostic::new(format!("the kit has changed since this folder was built: {what}"));
        if !self.accepts_changes {
            return Err(
                change.hint("to print from the kit as it is now, name it with --kit; or build it again")
            );
        }
        diagnostics.warn(change.hint("what you print now may not match the pieces that you have"));
        Ok(())
    }
}

/// A plan that builds these pieces. Its warnings are dropped, since the first build gave them.
fn plan_for<'a>(
    world: &dyn World,
    job: &Job,
    pieces: impl Iterator<Item = &'a str>,
    options: &Options,
) -> Result<Plan> {
    let pieces = pieces.map(|name| PieceName::One(name.to_owned())).collect();
    Plan::new(world, job, &Options { pieces, ..options.clone() }, &Diagnostics::default())
}

pub fn reprint(
    world: &dyn World,
    job: &Job,
    request: &Request,
    (original, wish): (&Original, &Wish),
    sink: &mut dyn Sink,
    diagnostics: &Diagnostics,
) -> Result<Reprinted> {
    let mut names = Vec::new();
    for sheet in wish.sheets {
        let (file, pages) = original.manifest.sheet(sheet)?;
        names.push(file.piece_on(pages[0]));
    }
    let card_pieces = original.manifest.card_files().into_iter().map(|file| &*file.piece.name);
    let mut plan = match names[..] {
        [] => plan_for(world, job, card_pieces.clone(), request.options)?,
        _ => plan_for(world, job, names.into_iter(), request.options)?,
    };

    let mut pieces = Vec::new();
    let picks = pick(&plan, wish, diagnostics)?;
    if !picks.is_empty() {
        let singles =
            plan_for(world, job, card_pieces, &Options { picks: Some(picks), ..request.options.clone() })?;
        pieces = impose(&job.design, &singles, diagnostics)?;
    }
    if !wish.sheets.is_empty() {
        let whole = impose(&job.design, &plan, diagnostics)?;
        pieces.extend(whole.into_iter().map(|imposed| with_only(imposed, wish.sheets)));
    }
    let found = |name: &&SheetName| pieces.iter().any(|piece| sheets_of(piece).contains(name));
    if let Some(lost) = wish.sheets.iter().find(|name| !found(name)) {
        let message =
            format!("the kit has changed since this folder was built, and has no sheet `{lost}` now");
        return Err(Diagnostic::new(message).hint("build it again"));
    }
    plan.reprint = Some(Reprint::Picks);

    let printouts = Printout::list(&plan, &pieces, plan.sides(), 0);
    let mut deliverables = documents(job, &plan, &pieces);
    let mut parts = Vec::new();
    let mut pages = 0;
    for (part, piece) in deliverables.iter().take(1).flat_map(|first| &first.parts).zip(&pieces) {
        parts.push((pages + 1..=pages + part.page_count, sheets_of(piece)));
        pages += part.page_count;
    }
    if let Some(document) = deliverables.first().and_then(Deliverable::document) {
        deliverables.extend(files_for_machine(job, &plan, &pieces, document));
    }
    let mut drawn: Vec<_> =
        pieces.into_iter().map(|Imposed { layout, faces, .. }| DrawnPiece { layout, faces }).collect();
    if plan.is_mono {
        recolour(Change::ToGrey, &mut drawn, &mut deliverables)?;
    }
    original.compare_sheets(&deliverables, diagnostics)?;
    let files =
        write(world, Drawn { job, plan: &plan, deliverables, pieces: drawn }, request, sink, diagnostics)?;
    Ok(Reprinted { summary: Summary { plan, printouts, files }, parts })
}

fn pick(plan: &Plan, wish: &Wish, diagnostics: &Diagnostics) -> Result<Picks> {
    let mut picks = Picks::new();
    if let Some(then) = &wish.since {
        let now = picks::cards_now(plan)?;
        for (card, count) in picks::missing_from(then.iter().copied(), &now) {
            // Every copy of the game needs the new card.
            let holds_card = |layout: &&Arc<Layout>| layout.sets().iter().any(|set| set.holds(card.id));
            let copies =
                plan.layouts.iter().find(holds_card).map_or(1, |layout| plan.repeats_in_file(layout));
            picks.insert(card.id, count * copies);
        }
    }
    for list in wish.cards {
        picks::add_named(&mut picks, plan, list, diagnostics)?;
    }
    let count: usize = picks.values().sum();
    if count > MOST_CARDS {
        let message = format!("this reprint would have {count} cards; the limit is {MOST_CARDS}");
        return Err(Diagnostic::new(message).hint("print them in several runs"));
    }
    Ok(picks)
}

/// The piece with only the sheets that have these names, each once.
fn with_only(imposed: Imposed, names: &[SheetName]) -> Imposed {
    let mut leaves: Vec<Leaf> = Vec::new();
    for leaf in [&imposed.form].into_iter().chain(&imposed.two_sided).flat_map(Form::leaves) {
        let is_wanted = leaf.front.sheet.as_ref().is_some_and(|name| names.contains(name));
        if is_wanted && leaves.iter().all(|other| other.front.frame.digest() != leaf.front.frame.digest()) {
            leaves.push(leaf.clone());
        }
    }
    Imposed { form: Form::Sheets(leaves), two_sided: None, extras: Vec::new(), ..imposed }
}

fn sheets_of(piece: &Imposed) -> Vec<SheetName> {
    let mut names: Vec<_> = piece.form.leaves().iter().filter_map(|leaf| leaf.front.sheet.clone()).collect();
    names.dedup();
    names
}

/// The one file of a reprint, or its fronts and its backs. There is none if there is nothing to print.
fn documents(job: &Job, plan: &Plan, pieces: &[Imposed]) -> Vec<Deliverable> {
    let piece = Piece::reprint();
    let home = plan.target.home();
    let deliverable = |suffix: &str, pages_of: &dyn Fn(&Imposed) -> Vec<Page>, is_reversed: bool| {
        let mut document =
            document(&job.design, format!("{}{suffix}", piece.name), &job.design.title, Vec::new());
        let mut parts = Vec::new();
        for imposed in pieces {
            let pages = pages_of(imposed);
            parts.push(Part { layout: imposed.layout.clone(), page_count: pages.len() });
            document.pages.extend(pages);
        }
        if is_reversed {
            document.pages.reverse();
            parts.reverse();
        }
        (document, parts)
    };
    let finished = |(document, parts): (Document, Vec<Part>), backs: Option<String>| Deliverable {
        piece: piece.clone(),
        parts,
        variant: None,
        contents: Contents::Document { document, backs },
    };
    let sides = |piece: &Imposed| Vec::from_iter(piece.form.leaves().iter().cloned().map(Leaf::both_sides));
    let has_backs = pieces.iter().flat_map(|piece| piece.form.leaves()).any(|leaf| leaf.back.is_some());
    match home.filter(|_| has_backs) {
        _ if pieces.is_empty() => Vec::new(),
        None => {
            vec![finished(deliverable("", &|it| it.form.pages().into_iter().cloned().collect(), false), None)]
        }
        Some(home) if home.method == HomeMethod::ManualDuplex => {
            let fronts = |piece: &Imposed| sides(piece).into_iter().map(|[front, _]| front).collect();
            let backs = |piece: &Imposed| sides(piece).into_iter().map(|[_, back]| back).collect();
            let backs = deliverable("-backs", &backs, home.back_order == BackOrder::Reversed);
            vec![
                finished(deliverable("-fronts", &fronts, false), Some(backs.0.name.clone())),
                finished(backs, None),
            ]
        }
        Some(home) => {
            let (document, parts) = deliverable("", &|piece| sides(piece).into_flattened(), false);
            vec![finished((Document { duplex: Some(home.flip), ..document }, parts), None)]
        }
    }
}

/// The files for a cutting machine, for the single cards that open the reprint's `document`.
///
/// A sheet that is printed again has its old files.
fn files_for_machine(job: &Job, plan: &Plan, pieces: &[Imposed], document: &Document) -> Vec<Deliverable> {
    let mut files = Vec::new();
    let mut leaves_before = 0;
    for Imposed { layout, form, extras, .. } in pieces {
        for form in extras.iter().filter(|form| matches!(form, Form::CutPaths(_) | Form::CutOuts(_))) {
            for mut contents in contents_of(&job.design, plan, layout, form.clone(), plan.sides()) {
                if let Contents::CutPaths { printed, .. } = &mut contents {
                    let file = format!("{}.pdf", document.name);
                    *printed = PrintedIn { file, leaves_before, is_duplex: document.duplex.is_some() };
                }
                files.push(Deliverable::new(plan, layout, None, contents));
            }
        }
        leaves_before += form.leaves().len();
    }
    files
}
