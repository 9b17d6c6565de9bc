//! Gives each variant of an enum the word that a flag takes for it, and its help text. This is done here so
//! that the modules that own the enums need not know clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::geometry::Units;
use crate::press::export::Format;
use crate::press::plan::printer::Facing;
use crate::press::plan::{BackOrder, CutMarks, Cutter, Flip, Method};
use crate::strategy::PerSheet;
use crate::threefold::kit::Look;

/// Each line is `Variant = "word"`, with `: "help"` after it if the word needs any.
macro_rules! choices {
    ($choice:ty { $($variant:ident = $word:literal $(: $help:literal)?,)* }) => {
        impl ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($word)$(.help($help))?,)*
                })
            }
        }
    };
}

choices!(Method {
    Duplex = "duplex": "The printer prints both sides in one job",
    ManualDuplex = "manual-duplex": "Print the fronts, reload the stack, print the backs",
    Glue = "glue": "Print fronts and backs on separate sheets, and glue them together",
    Fold = "fold": "Print one side, then fold, glue and cut",
    Shop = "shop": "Send the files to a print shop",
});

choices!(Flip {
    Long = "long": "Like the page of a book",
    Short = "short": "Like the page of a wall calendar",
});

choices!(BackOrder {
    Same = "same": "The first sheet printed feeds first again",
    Reversed = "reversed": "The last sheet printed feeds first",
});

choices!(CutMarks {
    Dashed = "dashed": "A dashed line round every card, for scissors",
    Ticks = "ticks": "Small ticks at the corners of every card, for a knife and ruler",
    None = "none": "Nothing, for a cutting machine",
});

choices!(Cutter {
    Silhouette = "silhouette": "Three registration marks, and DXF files",
    Silhouette4 = "silhouette-4": "Four registration marks, and DXF files",
    Cricut = "cricut": "Pictures to upload for Print Then Cut",
});

choices!(Look {
    Classic = "classic": "Gems and rosettes, or the kit's own templates",
    Plain = "plain": "The largest numerals and the highest contrast, for weak eyes and cheap printers",
});

choices!(Format {
    Pdf = "pdf",
    Svg = "svg",
    Png = "png",
    Html = "html",
});

choices!(Units {
    Mm = "mm",
    In = "in",
});

choices!(PerSheet {
    One = "1",
    Two = "2",
    Four = "4",
});

choices!(Facing {
    Up = "up",
    Down = "down",
});
