//! The steady clock. In a browser the standard library has none, and the page's takes its place.

#[cfg(web)]
mod web;

#[cfg(not(web))]
pub(crate) use std::time::Instant;

#[cfg(web)]
pub(crate) use web::Instant;
