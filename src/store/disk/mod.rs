//! Files and folders: the system's, or in a browser the page's. Code that runs in both asks here, not `std::fs` or `Path`.

#[cfg(not(web))]
mod system;
#[cfg(web)]
mod web;

use std::path::Path;

#[cfg(not(web))]
pub(crate) use system::*;
#[cfg(web)]
pub(crate) use web::*;

pub(crate) fn exists(path: &Path) -> bool {
    metadata(path).is_ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    metadata(path).is_ok_and(|about| about.is_file())
}

pub(crate) fn is_dir(path: &Path) -> bool {
    metadata(path).is_ok_and(|about| about.is_dir())
}
