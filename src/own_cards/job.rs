//! A user's own game in the press's terms.

use std::sync::Arc;

use serde_json::json;

use super::art::{GameArt, SetArt, emblem, rings};
use super::board::OwnBoard;
use super::cutting::Cutting;
use super::fitting::OBLONG;
use super::outer_face::OuterFace;
use super::own_box::OwnBox;
use super::{Edges, FaceMaker, Illustrations, KitFile, OwnCards, Role, piece_names};
use crate::design::{Design, DesignOptions, Theme, warn_if_inks_differ};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, printable};
use crate::geometry::{Shape, Size};
use crate::hash::Cache;
use crate::press::job::{BatchId, Body, Built, Cards, Component, Description, Holds, Job, Set};
use crate::text::{Fonts, Wording};
use crate::world::World;

/// Backs this dark lend their colour to the cover and the box.
const DEEP_COLOR: f64 = 0.18;

/// `asked_size` is the one on the command line.
pub fn job(
    world: &dyn World,
    kit: &KitFile,
    words: Wording,
    options: DesignOptions,
    asked_size: Option<Size>,
    diagnostics: &Diagnostics,
) -> Result<Job> {
    let title = kit.title.clone().unwrap_or_else(|| name_of_folder(world, kit));
    let maker = FaceMaker::new(world, kit, diagnostics)?.in_language(words.game_code());
    let cards = OwnCards::draw(&maker, &title, kit.card_size, asked_size)?;
    if cards.sets.is_empty() && kit.boards.is_empty() {
        let empty = Diagnostic::new("this kit has no card to print").in_file(&kit.source.path);
        return Err(empty.hint("give its table a row under the header, with a count above 0"));
    }
    let boards = kit.boards.iter().map(|keys| OwnBoard::open(&maker, keys, &title));
    let boards = boards.collect::<Result<Vec<_>>>()?;

    let edges: Vec<_> = cards.sets.iter().map(|set| set.edges()).collect();
    let deep_back =
        edges.first().and_then(|edges| edges.backs[0]).filter(|back| back.rgb.luminance() < DEEP_COLOR);
    let theme = Theme::new(kit.ground(deep_back.unwrap_or(Theme::GROUND)), Theme::ALERT, options.ink_saver);
    let illustrations = Illustrations::of(&maker, &cards, &theme)?;
    let fonts = Fonts::new(kit.heading_fonts()).with_own(maker.reader.typefaces.fonts.own().to_vec());
    let design = Arc::new(Design {
        emblems: [false, true].map(|on_ground| emblem(&theme, on_ground).shared()),
        theme,
        fonts: fonts.with_system(world.system_fonts()).in_language(words.game_code()).into(),
        large_print: options.large_print,
        title: title.clone(),
        ornament: rings,
        ..Design::plain(words)
    });
    diagnostics
        .warn_all(warn_if_inks_differ("ground", design.theme.ground).map(|it| it.in_file(&kit.source.path)));

    let description = Description::of(json!({ "title": title, "cards": cards.checksum() }));
    let OwnCards { sets, pieces_with_backs, found, .. } = cards;
    let mut components: Vec<Component> = Vec::new();
    let mut arts = Vec::new();
    for (set, edges) in sets.into_iter().zip(edges) {
        let name = set.cutting.piece.clone();
        let has_backs = pieces_with_backs.contains(&name);
        let titles =
            kit.cards.iter().zip(1..).filter_map(|(keys, batch)| Some((BatchId(batch), keys.title()?)));
        let art = SetArt {
            design: design.clone(),
            set,
            has_backs,
            batch_names: titles.collect(),
            pictures: Cache::default(),
        };
        let art = Arc::new(art);
        let set = Arc::new(for_press(&art, &edges, asked_size));
        arts.push((art, set.clone()));
        match components.iter_mut().find(|component| *component.name == name) {
            Some(Component { body: Body::Cut(cards), .. }) => cards.sets.push(set),
            _ => {
                let cards = Body::Cut(Cards { sets: vec![set], has_backs });
                components.push(Component::new(&name, &piece_names::title(&design.words, &name), cards));
            }
        }
    }
    let decks = || arts.iter().filter(|(_, set)| set.is_deck());
    let count = decks().map(|(_, set)| set.count()).sum();
    let texts = kit.booklet().cloned().collect();
    let open_cover = |name| OuterFace::open(&maker, name, &title, Role::Cover, kit.cover_art);
    let cover = kit.cover.as_ref().map(open_cover).transpose()?;
    let game = Arc::new(GameArt {
        design: design.clone(),
        shown: decks().chain(&arts).next().map(|(art, _)| art.clone()),
        count,
        texts,
        edition: kit.edition.clone(),
        illustrations,
        cover,
    });
    let own_box = Arc::new(OwnBox::open(&maker, game.clone())?);
    diagnostics.warn_all(maker.reader.warnings());

    let component = |name, key, body| Component::new(name, design.words.text(key), body);
    for (board, name) in boards.into_iter().zip(piece_names::of_boards(kit)) {
        diagnostics.warn_all(board.misfits());
        let title = piece_names::title(&design.words, &name);
        components.push(Component::new(&name, &title, Body::Board(Arc::new(board))));
    }
    if !game.texts.is_empty() {
        components.push(component("booklet", "common.piece.booklet", Body::Book(game.clone())));
    }
    if count > 0 {
        let card_box = component("box", "common.piece.box", Body::Box(own_box.clone(), Holds::Cards));
        components.push(card_box.built(Built::WithAll));
    }
    let game_box = component("game-box", "box.game.title", Body::Box(own_box, Holds::Game));
    components.push(game_box.built(Built::OnlyByName));
    Ok(Job {
        description,
        options: Description::default(),
        has_own_art: true,
        components,
        design,
        sources: found.into_iter().map(|found| Box::new(found) as _).collect(),
    })
}

fn for_press(art: &Arc<SetArt>, edges: &Edges, asked_size: Option<Size>) -> Set {
    let own = &art.set;
    let Cutting { size, keeps_size, shape, corner, stock, .. } = own.cutting.clone();
    let mut fronts = own.cards.iter().map(|card| own.faces[card.front.0].frame.size);
    let mut set = Set {
        size: Some(size),
        keeps_size,
        shape,
        corner,
        stock,
        kind: own.cutting.kind(own.cutting.likely_size(asked_size)),
        is_landscape: fronts.all(|page| page.width > page.height * OBLONG),
        ..Set::new(own.listed(0, 0, art.design.theme.brass).collect(), own.face_labels.clone(), art.clone())
    };
    set.needs_gap = edges.need_gap() || set.shape != Shape::Rectangle;
    set.fronts_bleed = edges.fronts_bleed() || set.shape != Shape::Rectangle;
    set
}

fn name_of_folder(world: &dyn World, kit: &KitFile) -> String {
    let path = world.absolute(&kit.source.path);
    let name = path.parent().and_then(|folder| folder.file_name()).unwrap_or_default().to_string_lossy();
    printable(&name)
}
