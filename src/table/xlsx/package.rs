//! Follows the links between the parts of an Excel workbook.

use std::collections::BTreeMap;

use crate::diagnostic::Result;
use crate::table::sheet::{Area, Picture};
use crate::table::workbook::Archive;
use crate::table::xml::{Node, Xml};

/// The kind and the name of each part that one part links to, by the link's id.
pub struct Links(BTreeMap<String, (String, String)>);

impl Links {
    /// The links of `part`. Those of the whole workbook belong to the empty name.
    pub fn of(archive: &mut Archive, part: &str) -> Result<Self> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let text = archive.optional_text(&format!("{folder}_rels/{file}.rels"))?.unwrap_or_default();
        let mut links = BTreeMap::new();
        Xml::each(&text, &["Relationship"], |link| {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| link.get(name).unwrap_or_default());
            let kind = kind.rsplit('/').next().unwrap_or_default();
            links.insert(id.to_owned(), (kind.to_owned(), resolved(folder, target)));
            Ok(())
        })?;
        Ok(Self(links))
    }

    pub fn first(&self, kind: &str) -> Option<&str> {
        self.0.keys().find_map(|id| self.target(id, kind))
    }

    pub fn target(&self, id: &str, kind: &str) -> Option<&str> {
        self.0.get(id).filter(|(own, _)| own == kind).map(|(_, part)| part.as_str())
    }
}

fn resolved(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut names = Vec::new();
    for name in start.split('/').chain(target.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}

/// The pictures that lie over the sheet in `part`.
pub fn pictures(archive: &mut Archive, part: &str) -> Result<Vec<Picture>> {
    let links = Links::of(archive, part)?;
    let Some(drawing) = links.first("drawing") else { return Ok(Vec::new()) };
    let text = archive.optional_text(drawing)?.unwrap_or_default();
    let mut pictures = Vec::new();
    Xml::each(&text, &["twoCellAnchor", "oneCellAnchor", "absoluteAnchor"], |anchor| {
        if anchor.holds("pic") {
            pictures.push(anchored_area(&anchor));
        }
        Ok(())
    })?;
    Ok(pictures)
}

fn anchored_area(anchor: &Node) -> Option<Area> {
    let from = anchor.child("from")?;
    let to = anchor.child("to").unwrap_or(from);
    let index = |corner: &Node, name| Some(corner.child(name)?.text().trim().parse::<u32>().ok()? as usize);
    Some(Area {
        rows: index(from, "row")? + 1..=index(to, "row")? + 1,
        columns: index(from, "col")?..=index(to, "col")?,
    })
}
