//! A table: its columns by name, and its rows, which lie in the leaves of a tree of clusters.

use std::io::{Read, Seek};

use super::Fault;
use super::node::{MAX_DEPTH, Node, Nodes, tagged};

pub(super) const BOOL: u64 = 1;
pub(super) const TEXT: u64 = 2;
pub(super) const TIME: u64 = 8;
pub(super) const LINK: u64 = 12;
/// What a list of links is in the older formats.
pub(super) const LINK_LIST: u64 = 13;
const LIST_ATTRIBUTE: u64 = 32;

/// Several times the difficulties that osu! has ever ranked.
const MAX_ROWS: usize = 4_000_000;
const MAX_CLUSTER_ROWS: u64 = 256;

const TANGLED: Fault = Fault::Damaged("the rows of a table do not add up");

/// By which a link names a row.
pub(crate) type Key = u64;

struct Column {
    name: Option<String>,
    /// Its place in a cluster, its type and its attributes.
    key: u64,
}

#[derive(Default)]
pub(crate) struct Table {
    columns: Vec<Column>,
    /// Ascending.
    keys: Vec<Key>,
    /// Each with which of its rows are wanted.
    clusters: Vec<(Node, Vec<bool>)>,
}

impl Table {
    /// `wanted` keys are ascending. With none, all rows are.
    pub(super) fn read(
        nodes: &mut Nodes<impl Read + Seek>,
        top: &Node,
        wanted: Option<&[Key]>,
    ) -> Result<Self, Fault> {
        let spec = nodes.child(top, 0)?;
        let (names, keys) = (nodes.child(&spec, 1)?, nodes.child(&spec, 5)?);
        let columns = nodes.names(&names)?.into_iter().zip(keys.unsigned()?);
        let columns = columns.map(|(name, key)| Column { name, key }).collect();
        let mut table = Self { columns, ..Self::default() };
        table.descend(nodes, top.get(2)?, 0, 0, wanted)?;
        if table.keys.is_sorted_by(|a, b| a < b) { Ok(table) } else { Err(TANGLED) }
    }

    fn descend(
        &mut self,
        nodes: &mut Nodes<impl Read + Seek>,
        place: u64,
        base: Key,
        level: usize,
        wanted: Option<&[Key]>,
    ) -> Result<(), Fault> {
        let node = nodes.at(place)?;
        let first = node.get(0)?;
        let listed = (first != 0 && tagged(first).is_none()).then(|| nodes.at(first)).transpose()?;
        let key = |index: usize, shift: u64| {
            let offset = listed.as_ref().map_or(Ok((index as Key) << shift), |listed| listed.get(index))?;
            Ok::<_, Fault>(base.wrapping_add(offset))
        };
        if node.is_inner() {
            let depth = tagged(node.get(1)?).filter(|&depth| depth < MAX_DEPTH as u64 && level < MAX_DEPTH);
            let (shift, children) = (8 * depth.ok_or(TANGLED)?, node.count.saturating_sub(3));
            let mut left = wanted;
            for index in 0..children {
                let end = if index + 1 < children { key(index + 1, shift)? } else { Key::MAX };
                let split = left.map(|keys| keys.split_at(keys.partition_point(|&key| key < end)));
                let within = split.map(|(within, _)| within);
                left = split.map(|(_, later)| later);
                if within.is_none_or(|keys| !keys.is_empty()) {
                    self.descend(nodes, node.get(3 + index)?, key(index, shift)?, level + 1, within)?;
                }
            }
            return Ok(());
        }
        let rows = tagged(first).or(listed.as_ref().map(|listed| listed.count as u64));
        let rows = rows.filter(|&rows| rows <= MAX_CLUSTER_ROWS).ok_or(TANGLED)? as usize;
        nodes.spend(rows)?;
        if self.keys.len() + rows > MAX_ROWS {
            return Err(Fault::Endless);
        }
        let mut is_wanted = vec![false; rows];
        for (index, is_wanted) in is_wanted.iter_mut().enumerate() {
            let key = key(index, 0)?;
            *is_wanted = wanted.is_none_or(|keys| keys.binary_search(&key).is_ok());
            self.keys.extend(is_wanted.then_some(key));
        }
        self.clusters.push((node, is_wanted));
        Ok(())
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Where the row with this key stands in each column.
    pub fn row(&self, key: Key) -> Option<usize> {
        self.keys.binary_search(&key).ok()
    }

    pub(super) fn clusters(&self) -> &[(Node, Vec<bool>)] {
        &self.clusters
    }

    /// Where a cluster has the column of this name and type.
    pub(super) fn single(&self, name: &str, kind: u64) -> Result<usize, Fault> {
        self.slot(name, &[kind], false)
    }

    pub(super) fn list(&self, name: &str, kinds: &[u64]) -> Result<usize, Fault> {
        self.slot(name, kinds, true)
    }

    fn slot(&self, name: &str, kinds: &[u64], is_list: bool) -> Result<usize, Fault> {
        let key =
            self.columns.iter().find(|column| column.name.as_deref() == Some(name)).map(|column| column.key);
        key.filter(|key| kinds.contains(&(key >> 16 & 63)) && (key >> 22 & LIST_ATTRIBUTE != 0) == is_list)
            .map(|key| 1 + (key & 0xffff) as usize)
            .ok_or_else(|| Fault::Missing(format!("column {name}")))
    }
}
