//! Writes the guide's steps for joining and mounting a board.

use super::home::Guide;
use crate::frame::Frame;
use crate::geometry::Size;
use crate::press::impose::Imposed;
use crate::press::job::BoardArt;
use crate::press::job::paper::{paper_name, smallest_mount};
use crate::press::plan::Tiling;

/// A board that the guide describes.
pub struct TiledBoard<'a> {
    pub imposed: &'a Imposed,
    pub art: &'a dyn BoardArt,
    pub tiling: &'a Tiling,
}

impl<'a> Guide<'a> {
    pub(super) fn boards(&self) -> Vec<TiledBoard<'a>> {
        let tiled = |imposed: &'a Imposed| {
            let board = imposed.layout.board()?;
            Some(TiledBoard { imposed, art: &*board.art, tiling: board.tiling.as_ref()? })
        };
        self.pieces.iter().filter_map(tiled).collect()
    }

    /// Puts the board's title before `text`, if there are several boards.
    pub(super) fn about_board(&self, board: &TiledBoard, text: String) -> String {
        if self.boards().len() > 1 { format!("{}: {text}", board.imposed.layout.title) } else { text }
    }

    /// The name of the mounting board that holds all the tiles.
    pub(super) fn mount_for(&self, tiling: &Tiling) -> String {
        self.name_of_mount(smallest_mount(tiling.whole, self.plan.sheet.units))
    }

    /// The name of the mounting board for each half, if the board can fold.
    pub(super) fn mount_for_half(&self, tiling: &Tiling) -> Option<String> {
        Some(self.name_of_mount(Tiling::mount_for_half(tiling.halves?, self.plan.sheet.units)))
    }

    /// A size of the A series goes by its name, and any other by its sides.
    fn name_of_mount(&self, size: Size) -> String {
        let name = paper_name(size).filter(|name| name.starts_with('A'));
        name.map_or_else(|| self.column.design.words.length(size), str::to_owned)
    }

    pub(super) fn joining(&self, &TiledBoard { imposed, art, tiling }: &TiledBoard) -> Vec<Frame> {
        let column = self.column;
        let sketch = || column.sketch();
        let printed = sketch().printed_tiles(tiling, &imposed.form.pages(), self.plan.is_mono);
        let whole = self.mount_for(tiling);
        let mounting = self.step(sketch().mounted(art, tiling), "guide.step.mount", &[("board", &whole)]);
        let backing =
            art.back().map(|back| self.step(sketch().mounted(back, tiling), "guide.step.board-back", &[]));
        if tiling.tiles.len() == 1 {
            let steps = [self.step(printed, "guide.step.one-tile", &[]), mounting];
            return column.steps(steps.into_iter().chain(backing).collect());
        }
        let mut steps = vec![self.step(sketch().tile_map(art, tiling), "guide.step.join", &[]), mounting];
        steps.extend(backing);
        if let Some((halves, half)) = tiling.halves.zip(self.mount_for_half(tiling)) {
            // The choice is made before any glue is spread.
            steps[0].text += &format!(" {}", self.phrase("guide.step.hinge-unglued"));
            let picture = sketch().hinged(art, tiling, halves);
            steps.push(self.step(picture, "guide.step.fold-up", &[("board", &half)]));
        }
        let key =
            if self.plan.is_mono { "guide.step.printed-tiles-grey" } else { "guide.step.printed-tiles" };
        let cutting = column.row(vec![self.step(printed, key, &[])]);
        let repeating = self.for_each_copy(&imposed.layout).map(|text| column.text(&text, column.width));
        [cutting].into_iter().chain(column.steps(steps)).chain(repeating).collect()
    }
}
