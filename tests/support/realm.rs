//! Writes Realm databases, in every shape that the reader must know.

#![allow(dead_code, reason = "each test program uses its own share of these")]

const INNER: u8 = 0x80;
const REFS: u8 = 0x40;
const CONTEXT: u8 = 0x20;
const SLOTS: u8 = 0x08;
const BYTES: u8 = 0x10;

#[derive(Clone, Debug)]
pub enum Column {
    Texts(Vec<Option<String>>),
    Bools(Vec<bool>),
    Times(Vec<Option<i64>>),
    Links(Vec<Option<u64>>),
    LinkLists(Vec<Vec<u64>>),
    TextLists(Vec<Vec<Option<String>>>),
}

#[derive(Clone, Debug)]
pub struct Table {
    pub name: &'static str,
    /// Ascending.
    pub keys: Vec<u64>,
    pub columns: Vec<(&'static str, Column)>,
}

/// How the same rows may be laid out. Small nodes make deep trees of few rows.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub format: u8,
    /// Rows in a cluster, and children of an inner node.
    pub cluster: usize,
    /// Items in a list's leaf, and children of an inner node.
    pub list: usize,
    pub is_streamed: bool,
    /// Which of the header's two tops is in force.
    pub slot: usize,
}

/// As Realm writes it.
impl Default for Shape {
    fn default() -> Self {
        Self { format: 24, cluster: 256, list: 1000, is_streamed: false, slot: 1 }
    }
}

pub fn realm(tables: &[Table], shape: Shape) -> Vec<u8> {
    let mut file = File { bytes: vec![0; 24], shape };
    // The first slot is that of a table that was removed.
    let (mut names, mut tops) = (vec![None], vec![tagged(0)]);
    for table in tables {
        names.push(Some(table.name.to_owned()));
        tops.push(file.table(table));
    }
    let parts = [file.texts(&names), file.signed(REFS, &tops)];
    let top = file.signed(REFS, &parts).to_le_bytes();
    let (mut bytes, slot) = (file.bytes, if shape.is_streamed { 0 } else { shape.slot });
    bytes[16..20].copy_from_slice(b"T-DB");
    (bytes[20 + slot], bytes[23]) = (shape.format, slot as u8);
    if shape.is_streamed {
        bytes[..8].fill(0xff);
        bytes.extend([top, 0x3034_1252_37E5_26C8_u64.to_le_bytes()].as_flattened());
    } else {
        bytes[8 * slot..][..8].copy_from_slice(&top);
    }
    bytes
}

fn tagged(number: usize) -> i64 {
    number as i64 * 2 + 1
}

struct File {
    bytes: Vec<u8>,
    shape: Shape,
}

impl File {
    fn node(&mut self, flags: u8, width: usize, count: usize, payload: &[u8]) -> i64 {
        let (place, width_code) = (self.bytes.len(), (usize::BITS - width.leading_zeros()) as u8);
        self.bytes.extend(b"AAAA");
        self.bytes.push(flags | width_code);
        self.bytes.extend(&(count as u32).to_be_bytes()[1..]);
        self.bytes.extend(payload);
        self.bytes.resize(self.bytes.len().next_multiple_of(8), 0);
        place as i64
    }

    fn packed(&mut self, flags: u8, values: &[i64], fits: impl Fn(i64, usize) -> bool) -> i64 {
        let mut widths = [0, 1, 2, 4, 8, 16, 32].into_iter();
        let bits = widths.find(|&bits| values.iter().all(|&value| fits(value, bits))).unwrap_or(64);
        let mut payload = vec![0; (values.len() * bits).div_ceil(8)];
        for (index, value) in values.iter().enumerate() {
            match bits {
                0 => {}
                1..8 => payload[index * bits / 8] |= (*value as u8) << (index * bits % 8),
                _ => {
                    payload[index * bits / 8..][..bits / 8].copy_from_slice(&value.to_le_bytes()[..bits / 8])
                }
            }
        }
        self.node(flags, bits, values.len(), &payload)
    }

    fn signed(&mut self, flags: u8, values: &[i64]) -> i64 {
        self.packed(flags, values, |value, bits| {
            if bits < 8 { value >> bits == 0 } else { matches!(value >> (bits - 1), 0 | -1) }
        })
    }

    fn unsigned(&mut self, values: &[i64]) -> i64 {
        self.packed(0, values, |value, bits| bits >= 8 && value >> bits == 0)
    }

    fn blob(&mut self, bytes: &[u8]) -> i64 {
        self.node(BYTES, 0, bytes.len(), bytes)
    }

    fn texts(&mut self, texts: &[Option<String>]) -> i64 {
        let ended = |text: &String| [text.as_bytes(), &[0]].concat();
        let longest = texts.iter().flatten().map(String::len).max().unwrap_or(0);
        if longest < 16 {
            let width = (longest + 1).next_power_of_two();
            let slot = |text: &Option<String>| {
                let mut slot = text.clone().unwrap_or_default().into_bytes();
                slot.resize(width - 1, 0);
                slot.push(text.as_ref().map_or(width, |text| width - 1 - text.len()) as u8);
                slot
            };
            self.node(SLOTS, width, texts.len(), &texts.iter().flat_map(slot).collect::<Vec<_>>())
        } else if longest < 64 {
            let (mut all, mut ends) = (Vec::new(), Vec::new());
            for text in texts {
                all.extend(text.iter().flat_map(ended));
                ends.push(all.len() as i64);
            }
            let nulls: Vec<_> = texts.iter().map(|text| text.is_none().into()).collect();
            let parts = [self.signed(0, &ends), self.blob(&all), self.signed(0, &nulls)];
            self.signed(REFS, &parts)
        } else {
            let places: Vec<_> =
                texts.iter().map(|text| text.as_ref().map_or(0, |text| self.blob(&ended(text)))).collect();
            self.signed(REFS | CONTEXT, &places)
        }
    }

    fn list<T>(&mut self, items: &[T], leaf: &impl Fn(&mut Self, &[T]) -> i64) -> i64 {
        if items.len() <= self.shape.list {
            return if items.is_empty() { 0 } else { leaf(self, items) };
        }
        let each = self.shape.list.pow((items.len() - 1).ilog(self.shape.list));
        let mut parts = vec![tagged(each)];
        parts.extend(items.chunks(each).map(|part| self.list(part, leaf)));
        parts.push(tagged(items.len()));
        self.signed(INNER | REFS, &parts)
    }

    fn column(&mut self, column: &Column, rows: std::ops::Range<usize>) -> i64 {
        let (flags, values): (_, Vec<_>) = match column {
            Column::Texts(texts) => return self.texts(&texts[rows]),
            Column::Bools(bools) => (0, bools[rows].iter().map(|&value| value.into()).collect()),
            Column::Links(links) => {
                (0, links[rows].iter().map(|key| key.map_or(0, |key| key as i64 + 1)).collect())
            }
            Column::Times(times) => {
                let seconds = [None].iter().chain(&times[rows.clone()]).map(|time| time.unwrap_or(i64::MAX));
                (
                    REFS,
                    vec![self.signed(0, &seconds.collect::<Vec<_>>()), self.signed(0, &vec![0; rows.len()])],
                )
            }
            Column::LinkLists(lists) => {
                let leaf = |file: &mut Self, keys: &[u64]| {
                    file.signed(0, &keys.iter().map(|&key| key as i64).collect::<Vec<_>>())
                };
                (REFS, lists[rows].iter().map(|list| self.list(list, &leaf)).collect())
            }
            Column::TextLists(lists) => {
                (REFS, lists[rows].iter().map(|list| self.list(list, &Self::texts)).collect())
            }
        };
        self.signed(flags, &values)
    }

    fn cluster(&mut self, table: &Table, rows: std::ops::Range<usize>, base: u64) -> i64 {
        let depth = rows.len().saturating_sub(1).max(1).ilog(self.shape.cluster);
        let each = self.shape.cluster.pow(depth);
        let offsets: Vec<_> = rows.clone().step_by(each).map(|row| (table.keys[row] - base) as i64).collect();
        let is_regular = offsets.iter().zip(0..).all(|(&offset, index)| offset == index << (8 * depth));
        let first = match (is_regular, depth) {
            (true, 0) => tagged(rows.len()),
            (true, _) => 0,
            (false, _) => self.unsigned(&offsets),
        };
        let mut parts = vec![first];
        if depth == 0 {
            // A column's place in a cluster need not be its place in the table.
            parts.extend(table.columns.iter().rev().map(|(_, column)| self.column(column, rows.clone())));
            return self.signed(REFS, &parts);
        }
        parts.extend([tagged(depth as usize), tagged(rows.len())]);
        for start in rows.clone().step_by(each) {
            parts.push(self.cluster(table, start..rows.end.min(start + each), table.keys[start]));
        }
        self.signed(INNER | REFS, &parts)
    }

    fn table(&mut self, table: &Table) -> i64 {
        let (mut kinds, mut attributes, mut names, mut keys) = (vec![], vec![], vec![], vec![]);
        for (index, (name, column)) in table.columns.iter().enumerate() {
            let (kind, attribute) = match column {
                Column::Bools(_) => (1, 0),
                Column::Texts(_) => (2, 16),
                Column::Times(_) => (8, 0),
                Column::Links(_) => (12, 16),
                Column::LinkLists(_) => (if self.shape.format < 24 { 13 } else { 12 }, 32),
                Column::TextLists(_) => (2, 48),
            };
            kinds.push(kind);
            attributes.push(attribute);
            names.push(Some((*name).to_owned()));
            keys.push((table.columns.len() - 1 - index) as i64 | kind << 16 | attribute << 22 | 0x5eed << 30);
        }
        let spec = [
            self.signed(0, &kinds),
            self.texts(&names),
            self.signed(0, &attributes),
            0,
            0,
            self.signed(0, &keys),
        ];
        let top = [self.signed(REFS, &spec), 0, self.cluster(table, 0..table.keys.len(), 0)];
        self.signed(REFS, &top)
    }
}
