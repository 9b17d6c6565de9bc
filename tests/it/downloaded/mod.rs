//! Tests finished PDFs as kits, and PDFs as pictures.

mod commands;
mod drawing;
mod layout;
mod making;
mod own_sheets;
mod pictures;
mod random_decks;
mod refusals;

use crate::support::{Run, Sandbox};

/// A sandbox that holds this file as `game.pdf`.
fn with_game(pdf: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.pdf", pdf);
    sandbox
}

fn build(sandbox: &Sandbox, flags: &str) -> Run {
    sandbox.run(&format!("build cards --format pdf --kit game.pdf {flags}"))
}

/// Builds each face of `kit` on a page of its own, in RGB and with 3 mm of bleed.
fn build_singly(sandbox: &Sandbox, kit: &str) {
    sandbox.write("vendor.toml", "name = 'Shop'\nbleed = 3\n[cards]\nas = 'pdf'\nfirst = 'front'");
    sandbox.run(&format!("build cards --vendor vendor.toml --kit {kit}")).expect(0);
}
