//! A whole set, to publish.

use zip::CompressionMethod;

use super::{Packer, for_osu};
use crate::base::diagnostic::Problem;
use crate::store::map::Map;
use crate::store::needs::Needs;

/// The most that a plain zip file holds, which is all that osu! is sure to open.
const MAX_BYTES: usize = u32::MAX as usize;

pub(crate) struct Packed {
    pub archive: Vec<u8>,
    pub files: usize,
    /// Those that lie beside the maps.
    pub left_out: Vec<String>,
}

/// `maps` are of one set, and at least one. It is refused with every file that is missing.
pub(crate) fn set(maps: &[Map]) -> Result<Packed, Vec<Problem>> {
    let needs: Vec<_> = maps.iter().map(Needs::of).collect();
    let mut missing = Vec::<Problem>::new();
    for (_, problem) in needs.iter().flat_map(|needs| &needs.missing) {
        // Each difficulty names the same song and storyboard.
        if missing.iter().all(|known| known.cause != problem.cause) {
            missing.push(problem.clone());
        }
    }
    if missing.is_empty() { packed(maps, &needs).map_err(|problem| vec![problem]) } else { Err(missing) }
}

fn packed(maps: &[Map], needs: &[Needs]) -> Result<Packed, Problem> {
    let files = &maps[0].files;
    let mut packer = Packer::new(files, MAX_BYTES, CompressionMethod::Deflated);
    maps.iter().try_for_each(|map| packer.add_map(map))?;
    needs.iter().flat_map(|needs| &needs.found).try_for_each(|(_, name)| packer.add(name))?;
    for_osu::files(maps).iter().try_for_each(|name| packer.add(name))?;
    let mut left_out = files.names(|name| name.extension().is_some());
    left_out.retain(|name| {
        !packer.entries.contains(&name.to_lowercase()) && maps.iter().all(|map| map.name != *name)
    });
    Ok(Packed { files: packer.entries.len(), left_out, archive: packer.finish()? })
}
