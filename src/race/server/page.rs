//! The files of the browser's game, as `scripts/web` builds them.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;

use crate::base::diagnostic::Problem;
use crate::base::hash::sha256_hex;
use crate::store::disk;
use crate::store::files::{self, MIB, find_below};

/// A folder without it is not the page, and is not laid open.
const PROGRAM: &str = "beatlane.wasm.gz";
const MAX_FILE_BYTES: u64 = 256 * MIB;
const TYPES: [(&str, &str); 9] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("svg", "image/svg+xml"),
    ("txt", "text/plain; charset=utf-8"),
    ("jpg", "image/jpeg"),
    ("ogg", "audio/ogg"),
    ("wav", "audio/wav"),
    ("gz", "application/gzip"),
];

struct Served {
    kind: &'static str,
    tag: String,
    contents: Bytes,
}

/// All of it is read at the start, so that no request ever names a file on the disk.
#[derive(Clone)]
pub(crate) struct Page(Arc<HashMap<String, Served>>);

impl Page {
    /// The one that `BEATLANE_WEB` names, or else the one that came with the program.
    pub fn installed() -> Result<Option<Self>, Problem> {
        let beside = || {
            let program = env::current_exe().ok()?;
            let places = ["web", "../share/beatlane/web", "../Resources/web"]
                .map(|place| program.with_file_name(place));
            places.into_iter().find(|folder| disk::is_file(&folder.join(PROGRAM)))
        };
        let named = env::var_os("BEATLANE_WEB").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        named.or_else(beside).map(|folder| Self::read(&folder)).transpose()
    }

    pub fn read(folder: &Path) -> Result<Self, Problem> {
        if !disk::is_file(&folder.join(PROGRAM)) {
            let fix = "name the folder `web` of a download, or the one that scripts/web builds";
            return Err(Problem::new(format!("this folder holds no {PROGRAM}"), fix).in_file(folder));
        }
        let kind_of =
            |path: &Path| TYPES.iter().find(|(ending, _)| path.extension() == Some(ending.as_ref()));
        let mut served = HashMap::new();
        for path in find_below(folder, |_| true) {
            let path = path?;
            let Some(&(_, kind)) = kind_of(&path) else { continue };
            let parts = path.strip_prefix(folder).unwrap_or(&path).iter();
            let name = parts.fold(String::new(), |name, part| format!("{name}/{}", part.display()));
            let contents = files::read(&path, MAX_FILE_BYTES)?;
            served.insert(
                name,
                Served { kind, tag: format!("\"{}\"", sha256_hex(&contents)), contents: contents.into() },
            );
        }
        Ok(Self(served.into()))
    }

    pub(super) fn answer(&self, path: &str, request: &HeaderMap) -> Response {
        let Some(Served { kind, tag, contents }) = self.0.get(if path == "/" { "/index.html" } else { path })
        else {
            return (StatusCode::NOT_FOUND, "There is no such file.\n").into_response();
        };
        let headers = [(CONTENT_TYPE, *kind), (ETAG, tag), (CACHE_CONTROL, "no-cache")];
        if request.get(IF_NONE_MATCH).is_some_and(|known| known == tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        // By this the page knows that it can open rooms here.
        (headers, [("beatlane-races", "yes")], contents.clone()).into_response()
    }
}
