//! Reads columns of a Realm database, in the file formats 22 to 24.
//!
//! Only the nodes that are asked for are read, since a player's database may have hundreds of megabytes.

mod node;
mod table;
#[cfg(test)]
mod tests;

use std::io::{self, Read, Seek, SeekFrom};
use std::iter;
use std::ops::RangeInclusive;

use node::{Node, Nodes};
pub(crate) use table::{Key, Table};

pub(crate) const HEADER_BYTES: usize = 24;
const FORMATS: RangeInclusive<u8> = 22..=24;
/// It ends a file that was written in one go, whose header could not know where the top would lie.
const FOOTER_COOKIE: u64 = 0x3034_1252_37E5_26C8;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it is no Realm database")]
    Foreign,
    #[error("it has Realm's format {0}, and this Beatlane reads {first} to {last}", first = FORMATS.start(), last = FORMATS.end())]
    Format(u8),
    #[error("it has no {0} of the kind expected")]
    Missing(String),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// Unlike damage, this ends the reading.
    #[error("it is damaged: it claims far more than a file of its size can hold")]
    Endless,
    #[error("it cannot be read: {0}")]
    Unreadable(io::ErrorKind),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged("it is cut short"),
            kind => Self::Unreadable(kind),
        }
    }
}

pub(crate) struct Realm<R> {
    nodes: Nodes<R>,
    names: Vec<Option<String>>,
    tables: Node,
}

impl<R: Read + Seek> Realm<R> {
    pub fn open(mut source: R) -> Result<Self, Fault> {
        let top = find_top(&mut source)?;
        let mut nodes = Nodes::new(source)?;
        let top = nodes.at(top)?;
        let names = nodes.child(&top, 0)?;
        let names = nodes.names(&names)?;
        let tables = nodes.child(&top, 1)?;
        Ok(Self { nodes, names, tables })
    }

    pub fn table(&mut self, name: &str) -> Result<Table, Fault> {
        self.part(name, None)
    }

    /// The table as if it had only the rows with these keys. The others cost no reading.
    pub fn rows(&mut self, name: &str, keys: impl IntoIterator<Item = Key>) -> Result<Table, Fault> {
        let mut keys = Vec::from_iter(keys);
        keys.sort_unstable();
        self.part(name, Some(&keys))
    }

    fn part(&mut self, name: &str, keys: Option<&[Key]>) -> Result<Table, Fault> {
        let index = self.names.iter().position(|found| found.as_deref() == Some(name));
        let index = index.ok_or_else(|| Fault::Missing(format!("table {name}")))?;
        let top = self.nodes.child(&self.tables, index)?;
        Table::read(&mut self.nodes, &top, keys)
    }

    /// Here and below there is a value for each row, which is none where it is null or damaged.
    pub fn texts<T>(
        &mut self,
        table: &Table,
        column: &str,
        mut parse: impl FnMut(&str) -> Option<T>,
    ) -> Result<Vec<Option<T>>, Fault> {
        self.column(table, table.single(column, table::TEXT)?, |nodes, leaf, wanted| {
            nodes.texts(leaf, |row| wanted.get(row) == Some(&true), &mut parse)
        })
    }

    pub fn bools(&mut self, table: &Table, column: &str) -> Result<Vec<Option<bool>>, Fault> {
        self.column(table, table.single(column, table::BOOL)?, |_, leaf, _| {
            Ok(leaf.signed()?.map(|value| Some(value == 1)).collect())
        })
    }

    /// Whole seconds since 1970.
    pub fn times(&mut self, table: &Table, column: &str) -> Result<Vec<Option<i64>>, Fault> {
        self.column(table, table.single(column, table::TIME)?, |nodes, leaf, _| {
            let seconds = nodes.child(leaf, 0)?;
            let mut seconds = seconds.signed()?;
            let null = seconds.next();
            Ok(seconds.map(|value| Some(value).filter(|_| Some(value) != null)).collect())
        })
    }

    pub fn links(&mut self, table: &Table, column: &str) -> Result<Vec<Option<Key>>, Fault> {
        self.column(table, table.single(column, table::LINK)?, |_, leaf, _| {
            Ok(leaf.signed()?.map(|value| (value as Key).checked_sub(1)).collect())
        })
    }

    pub fn link_lists(&mut self, table: &Table, column: &str) -> Result<Vec<Option<Vec<Key>>>, Fault> {
        self.lists(table, table.list(column, &[table::LINK, table::LINK_LIST])?, |_, leaf| {
            Ok(leaf.signed()?.map(|key| key as Key).collect())
        })
    }

    pub fn text_lists<T>(
        &mut self,
        table: &Table,
        column: &str,
        mut parse: impl FnMut(&str) -> Option<T>,
    ) -> Result<Vec<Option<Vec<Option<T>>>>, Fault> {
        self.lists(table, table.list(column, &[table::TEXT])?, |nodes, leaf| {
            nodes.texts(leaf, |_| true, &mut parse)
        })
    }

    fn lists<T>(
        &mut self,
        table: &Table,
        slot: usize,
        mut items: impl FnMut(&mut Nodes<R>, &Node) -> Result<Vec<T>, Fault>,
    ) -> Result<Vec<Option<Vec<T>>>, Fault> {
        self.column(table, slot, |nodes, roots, wanted| {
            let roots =
                roots.unsigned()?.zip(wanted).map(|(root, &is_wanted)| if is_wanted { root } else { 0 });
            roots.map(|root| unless_damaged(nodes.list(root, &mut items))).collect()
        })
    }

    /// `values` gives one for each row of a cluster, and may slight those that are not wanted.
    fn column<T>(
        &mut self,
        table: &Table,
        slot: usize,
        mut values: impl FnMut(&mut Nodes<R>, &Node, &[bool]) -> Result<Vec<Option<T>>, Fault>,
    ) -> Result<Vec<Option<T>>, Fault> {
        let mut column = Vec::with_capacity(table.keys().len());
        for (cluster, wanted) in table.clusters() {
            let found =
                self.nodes.child(cluster, slot).and_then(|leaf| values(&mut self.nodes, &leaf, wanted));
            let found = unless_damaged(found)?.filter(|found| found.len() == wanted.len());
            let found = found.into_iter().flatten().chain(iter::repeat_with(|| None));
            column.extend(found.zip(wanted).filter(|(_, is_wanted)| **is_wanted).map(|(value, _)| value));
        }
        Ok(column)
    }
}

/// Damage costs only the values that it is in.
fn unless_damaged<T>(outcome: Result<T, Fault>) -> Result<Option<T>, Fault> {
    match outcome {
        Err(Fault::Damaged(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// The header has two slots, of which a commit fills the idle one and then switches over.
fn find_top(source: &mut (impl Read + Seek)) -> Result<u64, Fault> {
    let mut header = [[0; 8]; HEADER_BYTES / 8];
    source.rewind()?;
    source.read_exact(header.as_flattened_mut()).map_err(|error| match error.into() {
        Fault::Damaged(_) => Fault::Foreign,
        fault => fault,
    })?;
    let [b'T', b'-', b'D', b'B', first, second, _, flags] = header[2] else { return Err(Fault::Foreign) };
    let slot = usize::from(flags & 1);
    let (top, format) = (u64::from_le_bytes(header[slot]), [first, second][slot]);
    if !FORMATS.contains(&format) {
        return Err(Fault::Format(format));
    }
    if top != u64::MAX {
        return Ok(top);
    }
    let mut footer = [[0; 8]; 2];
    source.seek(SeekFrom::End(-16))?;
    source.read_exact(footer.as_flattened_mut())?;
    let [top, cookie] = footer.map(u64::from_le_bytes);
    if cookie == FOOTER_COOKIE { Ok(top) } else { Err(Fault::Damaged("it is cut short")) }
}
