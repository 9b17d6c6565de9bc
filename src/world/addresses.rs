//! Converts between paths and `file:` addresses, and knows the paths that lead to another computer.

use std::path::{Component, MAIN_SEPARATOR, Path, Prefix};

/// The path in a `file:` address. Any other text is a path already.
pub fn path_in_address(address: &str) -> String {
    let Some(rest) = address.strip_prefix("file://") else { return address.to_owned() };
    let rest = rest.strip_prefix("localhost").filter(|path| path.starts_with('/')).unwrap_or(rest);
    match rest.as_bytes() {
        [b'/', _drive, b':', ..] => rest[1..].to_owned(),
        [b'/', ..] | [_, b':', ..] => rest.to_owned(),
        _ if cfg!(windows) => format!("//{rest}"),
        _ => rest.to_owned(),
    }
}

/// The address of a full path. It is not escaped.
pub fn address_of(path: &Path) -> String {
    let slashes = if share_of(path).is_some() { "//" } else { "///" };
    format!("file:{slashes}{}", path.to_string_lossy().replace(MAIN_SEPARATOR, "/").trim_matches('/'))
}

/// The server and share of a path on Windows that lies on no drive, or whatever else stands in their place.
pub(super) fn share_of(path: &Path) -> Option<String> {
    let Some(Component::Prefix(prefix)) = path.components().next() else { return None };
    match prefix.kind() {
        Prefix::Disk(_) | Prefix::VerbatimDisk(_) => None,
        Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
            Some(format!("{}/{}", server.display(), share.display()).to_lowercase())
        }
        Prefix::Verbatim(device) | Prefix::DeviceNS(device) => Some(device.display().to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_its_path() {
        for (address, path) in [
            ("art/fox.png", "art/fox.png"),
            ("file:///games/fox.png", "/games/fox.png"),
            ("file://localhost/games/fox.png", "/games/fox.png"),
            ("file:///C:/games/fox.png", "C:/games/fox.png"),
            ("file://C:\\games\\fox.png", "C:\\games\\fox.png"),
        ] {
            assert_eq!(path_in_address(address), path);
        }
        assert_eq!(address_of("/games/output/".as_ref()), "file:///games/output");
    }
}
