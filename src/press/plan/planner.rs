//! Makes the plan: first what holds for the whole job, and then a layout for each component.

use std::sync::Arc;

use super::booklet::booklet_size;
use super::options::{limited, limited_length};
use super::printer::{Correction, Printer};
use super::selection::{Selection, cards_of_decks};
use super::{
    Delivery, Home, Layout, LayoutBody, Options, Picks, Plan, Reprint, Shop, Target, Unmade, Vendor, Wanted,
    copies, idle_flags, press_sheets,
};
use crate::booklet::BookletSize;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::geometry::{Insets, Mm, Size};
use crate::piece::{Kind, Piece};
use crate::press::job::paper::{A4, DEFAULT_MARGINS, paper_in_words};
use crate::press::job::{Body, Built, CardSize, Component, Job, Set, Sheet};
use crate::world::World;

/// What has been decided for the whole job. Other files add the methods that lay out each kind of piece.
pub(super) struct Planner<'a> {
    pub job: &'a Job,
    pub options: &'a Options,
    pub diagnostics: &'a Diagnostics,
    pub printer: Printer,
    pub sheet: Sheet,
    pub target: Target,
    /// The cards to print, unless all are.
    pub picks: Option<Picks>,
    /// Every set of cards, in the order of the job.
    pub sets: Vec<Arc<Set>>,
    /// The size of each of `sets`.
    pub card_sizes: Vec<CardSize>,
    pub booklet: BookletSize,
    pub stock_thickness: Mm,
}

impl Plan {
    /// Decides everything, or refuses what cannot be printed.
    pub fn new(world: &dyn World, job: &Job, options: &Options, diagnostics: &Diagnostics) -> Result<Self> {
        let selection = Selection::new(job, options)?;
        let planner = Planner::new(world, job, options, &selection, diagnostics)?;
        let dpi = match planner.vendor().map(|vendor| vendor.cards) {
            Some(Delivery::Images { dpi }) => dpi,
            _ => limited("--dpi", options.dpi.unwrap_or(300), [1, u32::MAX], [1, u32::MAX])?,
        };
        copies::refuse_too_many(&planner, &selection)?;
        press_sheets::refuse_unless_all_fit(&planner, &selection, planner.booklet)?;
        let mut layouts = Vec::new();
        if selection.has_guide() {
            layouts.push(planner.guide());
        }
        for component in &job.components {
            let layout = planner.lay_out(component, &selection, &layouts)?;
            layouts.extend(layout);
        }
        let loose_sheet = planner.loose_sheet();
        let Planner { printer, target, sheet, booklet, stock_thickness, .. } = planner;
        let decks = options.decks.as_ref().map(|list| Reprint::Decks(list.0.clone()));
        let plan = Self {
            target,
            layouts: layouts.into_iter().map(Arc::new).collect(),
            is_complete: selection.is_complete(job),
            reprint: options.picks.as_ref().map(|_| Reprint::Picks).or(decks),
            copies: options.copies.all,
            printer: options.printer.is_some().then_some(printer),
            sheet,
            loose_sheet,
            booklet,
            stock_thickness,
            dpi,
            is_mono: options.mono,
        };
        refuse_other_paper(&printer, options, &plan)?;
        idle_flags::warn(job, options, &plan, diagnostics);
        Ok(plan)
    }
}

impl<'a> Planner<'a> {
    fn new(
        world: &dyn World,
        job: &'a Job,
        options: &'a Options,
        selection: &Selection,
        diagnostics: &'a Diagnostics,
    ) -> Result<Self> {
        let shop = Shop::asked_for(world, options)?;
        let printer = options.printer(world)?.unwrap_or_default();
        let margins = match &shop {
            Some(shop) => Insets::all(DEFAULT_MARGINS.top.max(shop.vendor.safe)),
            None => options.margin.or(printer.margins).unwrap_or(DEFAULT_MARGINS),
        };
        let sheet =
            Sheet::new(options.paper.or(printer.paper).unwrap_or(A4), margins, job.design.words.units)?;
        let target = match shop {
            Some(shop) => Target::Shop(shop.into()),
            None => Target::Home(Home::new(job, options, &printer, sheet)?),
        };
        let mut planner = Self {
            job,
            options,
            diagnostics,
            printer,
            sheet,
            picks: options.picks.clone(),
            sets: Vec::new(),
            card_sizes: Vec::new(),
            booklet: booklet_size(&target, sheet, job.design.large_print),
            stock_thickness: stock_thickness(job, options, &target, sheet)?,
            target,
        };
        planner.sets = planner.sets_to_print()?;
        if let Some(list) = &options.decks {
            planner.picks = Some(cards_of_decks(&planner.sets, &list.0)?);
        }
        planner.card_sizes = planner.size_sets(selection)?;
        Ok(planner)
    }

    pub fn vendor(&self) -> Option<&Vendor> {
        self.target.shop().map(|shop| &shop.vendor)
    }

    /// Warns if a piece that is built takes more sheets `after` leaving room for the printer's correction.
    pub fn warn_of_cost(&self, wanted: Wanted, piece: &str, [before, after]: [usize; 2]) {
        if wanted == Wanted::Files && after > before {
            let message = format!(
                "to leave room for the printer's correction, the {piece} will take {after} sheets and not {before}"
            );
            self.diagnostics
                .warn(Diagnostic::new(message).hint("a smaller --margin or smaller cards make room"));
        }
    }

    pub fn loose_sheet(&self) -> Sheet {
        let mut sheet = self.sheet;
        if self.target.home().is_some() {
            sheet.margins.bottom += self.job.design.room_for_sheet_name();
        }
        sheet
    }

    fn guide(&self) -> Layout {
        let title = self.job.design.words.text("common.piece.guide");
        self.layout(
            Piece::guide(),
            title,
            Wanted::Files,
            LayoutBody::Guide(self.printer.correction.scale_only()),
        )
    }

    fn layout(&self, piece: Piece, title: &str, wanted: Wanted, body: LayoutBody) -> Layout {
        Layout {
            piece,
            title: title.to_owned(),
            file_title: format!("{} — {title}", self.job.design.title),
            is_default: true,
            wanted,
            copies: 1,
            repeats: 1,
            unmade: None,
            hint: None,
            body,
        }
    }

    /// Returns `None` for a component that this build has no use for, or no room for. A box holds `earlier` pieces.
    fn lay_out(
        &self,
        component: &Component,
        selection: &Selection,
        earlier: &[Layout],
    ) -> Result<Option<Layout>> {
        let wanted = selection.wanted(component);
        let (body, hint) = match &component.body {
            Body::Cut(cards) => self.lay_out_cards(component, cards, wanted)?,
            Body::Board(art) => self.lay_out_board(component, art, wanted)?,
            // Nothing depends on the sizes of the other kinds.
            _ if wanted == Wanted::Sizes || !self.has_room_for(component, selection)? => return Ok(None),
            Body::Pages(pages) => (LayoutBody::Pages(pages.clone()), None),
            Body::Book(subject) => {
                let on_press = self.spreads_on_press(self.booklet.page);
                (LayoutBody::Book { subject: subject.clone(), on_press }, None)
            }
            Body::Box(art, holds) => (
                LayoutBody::Box {
                    art: art.clone(),
                    carton: self.carton(component, &**art, *holds, earlier)?,
                },
                None,
            ),
        };
        let mut layout = self.layout(component.piece(), &component.title, wanted, body);
        layout.is_default = component.is_default();
        layout.copies = self.options.copies.of(&component.name);
        layout.repeats = self.repeats(component);
        layout.unmade = self.unmade(&layout);
        layout.hint = hint;
        if component.stands_alone {
            layout.file_title.clone_from(&component.title);
        }
        Ok(Some(layout))
    }

    /// Whether the paper is large enough for a component's pages. Too small a paper is an error if the user
    /// named the component, or if the game cannot do without it.
    fn has_room_for(&self, component: &Component, selection: &Selection) -> Result<bool> {
        let fit = match &component.body {
            Body::Pages(pages) => pages.fit(self.loose_sheet()),
            Body::Book(_) => self.booklet.text_area(self.sheet.units).map(drop),
            _ => Ok(()),
        };
        let Err(refusal) = fit else { return Ok(true) };
        let name = &component.name;
        if selection.wanted(component) == Wanted::Files {
            if component.built != Built::IfItFits || selection.is_named(name) {
                return Err(refusal);
            }
            let warning = Diagnostic::new(format!("this build leaves out the {name}: {}", refusal.message));
            let hint = format!("run `trikit build {name}` with a larger --paper or a smaller --margin");
            self.diagnostics.warn(warning.hint(hint));
        }
        Ok(false)
    }

    /// The smallest size that holds a card of any deck. It is landscape if the first deck's cards are.
    pub fn room_for_any_card(&self) -> Option<Size> {
        let decks = || self.sets.iter().zip(&self.card_sizes).filter(|(set, _)| set.is_deck());
        let upright = decks().map(|(_, size)| size.trim.upright()).reduce(Size::holding)?;
        Some(if decks().next()?.1.trim.is_landscape() { upright.swapped() } else { upright })
    }

    /// Returns `None` unless the piece is wanted from a vendor that cannot make it.
    fn unmade(&self, layout: &Layout) -> Option<Unmade> {
        let vendor = self.vendor()?;
        let is_made = match &layout.body {
            LayoutBody::Guide(_) | LayoutBody::Cut(_) => true,
            LayoutBody::Board(board) => board.product.is_some() || vendor.sizes_of(Kind::Board).is_none(),
            LayoutBody::Book { .. } => vendor.can_make(Kind::Book, self.booklet.page),
            LayoutBody::Pages(_) | LayoutBody::Box { .. } => vendor.sizes_of(layout.piece.kind).is_none(),
        };
        let with_card = || self.largest_card_for(vendor, layout.board()?.shape);
        (!is_made && layout.wanted >= Wanted::Sheets).then(|| Unmade { with_card: with_card() })
    }
}

/// Refuses to apply a correction that was measured on another paper, since each size feeds in its own way.
fn refuse_other_paper(printer: &Printer, options: &Options, plan: &Plan) -> Result<()> {
    let (Some(file), Some(calibrated)) = (&options.printer, printer.paper) else { return Ok(()) };
    let calibrated = paper_in_words(calibrated, plan.sheet.units);
    let asked = paper_in_words(plan.sheet.size, plan.sheet.units);
    let measured = match options.back_offset {
        Some(_) => Correction { back_offset: [Mm::ZERO; 2], ..printer.correction },
        None => printer.correction,
    };
    let is_corrected = plan.built().any(|layout| layout.correction() != Correction::NONE);
    if calibrated == asked || measured == Correction::NONE || !is_corrected {
        return Ok(());
    }
    let message = format!("this calibration was made with {calibrated}, and the build is for {asked}");
    let hint = "calibrate with this paper too, or leave out --paper. If you have seen the correction hold on any paper, \
                delete `paper` from this file";
    Err(Diagnostic::new(message).in_file(file).hint(hint))
}

fn stock_thickness(job: &Job, options: &Options, target: &Target, sheet: Sheet) -> Result<Mm> {
    let has_backs = job.cards().any(|cards| cards.has_backs);
    let is_layered = has_backs && target.home().is_some_and(|home| home.method.is_layered());
    let usual = Mm(if is_layered { 0.6 } else { 0.32 });
    let thickness = options.stock_thickness.unwrap_or(usual);
    limited_length("--stock-thickness", thickness, [Mm(0.05), Mm(5.0)], sheet.units, "")
}
