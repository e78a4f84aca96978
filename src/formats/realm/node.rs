//! The arrays that a Realm file is made of, and the texts and lists that are made of those.

use std::io::{Read, Seek, SeekFrom};

use super::{Fault, unless_damaged};

/// A tree of real nodes that is this deep would have more rows than there are keys.
pub(super) const MAX_DEPTH: usize = 8;
/// Longer ones are taken for null. File names and collections' names are far shorter.
const MAX_TEXT_BYTES: usize = 4096;
/// Realm splits its arrays at 1,000. A count of millions takes no room in the file, but would in memory.
const MAX_ELEMENTS: usize = 1 << 16;
const HEAD_BYTES: u64 = 8;
/// What an element counts for in the allowance, however tightly it is packed.
const ELEMENT_COST: u64 = 4;

const MISSHAPEN: Fault = Fault::Damaged("a part of it has the wrong shape");

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Bits(usize),
    Slots(usize),
    Byte,
}

pub(super) struct Node {
    flags: u8,
    unit: Unit,
    pub count: usize,
    payload: Vec<u8>,
}

impl Node {
    pub fn is_inner(&self) -> bool {
        self.flags & 0x80 != 0
    }

    fn holds_refs(&self) -> bool {
        self.flags & 0x40 != 0
    }

    fn has_context_flag(&self) -> bool {
        self.flags & 0x20 != 0
    }

    fn bits(&self) -> Result<usize, Fault> {
        if let Unit::Bits(bits) = self.unit { Ok(bits) } else { Err(MISSHAPEN) }
    }

    fn element(&self, bits: usize, index: usize) -> u64 {
        let start = index * bits / 8;
        match bits {
            0 => 0,
            1..8 => u64::from(self.payload[start] >> (index * bits % 8)) & ((1 << bits) - 1),
            _ => {
                self.payload[start..][..bits / 8].iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
            }
        }
    }

    pub fn get(&self, index: usize) -> Result<u64, Fault> {
        if index < self.count { Ok(self.element(self.bits()?, index)) } else { Err(MISSHAPEN) }
    }

    pub fn unsigned(&self) -> Result<impl Iterator<Item = u64>, Fault> {
        let bits = self.bits()?;
        Ok((0..self.count).map(move |index| self.element(bits, index)))
    }

    /// Elements of less than a byte have no sign.
    pub fn signed(&self) -> Result<impl Iterator<Item = i64>, Fault> {
        let spare = self.bits().map(|bits| if bits < 8 { 0 } else { 64 - bits })?;
        Ok(self.unsigned()?.map(move |value| (value as i64) << spare >> spare))
    }
}

/// Among references, which are even, a number is doubled and made odd.
pub(super) fn tagged(element: u64) -> Option<u64> {
    (element & 1 == 1).then_some(element >> 1)
}

pub(super) struct Nodes<R> {
    source: R,
    position: u64,
    length: u64,
    /// What may still be read. A damaged file can name one node any number of times.
    allowance: u64,
}

impl<R: Read + Seek> Nodes<R> {
    pub fn new(mut source: R) -> Result<Self, Fault> {
        let length = source.seek(SeekFrom::End(0))?;
        Ok(Self { source, position: length, length, allowance: length.saturating_mul(4).max(1 << 20) })
    }

    pub fn spend(&mut self, elements: usize) -> Result<(), Fault> {
        self.allowance = self.allowance.checked_sub(elements as u64 * ELEMENT_COST).ok_or(Fault::Endless)?;
        Ok(())
    }

    fn fill(&mut self, at: u64, buffer: &mut [u8]) -> Result<(), Fault> {
        // Unlike a plain seek, this keeps what a buffered source has read.
        self.source.seek_relative(at as i64 - self.position as i64)?;
        // The place was checked against the length, so a file that ends here has changed under us.
        self.source.read_exact(buffer).map_err(|error| Fault::Unreadable(error.kind()))?;
        self.position = at + buffer.len() as u64;
        Ok(())
    }

    pub fn at(&mut self, place: u64) -> Result<Node, Fault> {
        const ASTRAY: Fault = Fault::Damaged("it is cut short, or a reference in it leads nowhere");
        self.spend(2)?;
        let room = self.length.checked_sub(place).and_then(|rest| rest.checked_sub(HEAD_BYTES));
        let room = room.filter(|_| place > 0 && place.is_multiple_of(8)).ok_or(ASTRAY)?;
        let mut head = [0; HEAD_BYTES as usize];
        self.fill(place, &mut head)?;
        let [b'A', b'A', b'A', b'A', flags, high, middle, low] = head else { return Err(ASTRAY) };
        let (count, width) = (u32::from_be_bytes([0, high, middle, low]) as usize, (1 << (flags & 7)) >> 1);
        let (unit, size) = match flags >> 3 & 3 {
            0 => (Unit::Bits(width), (count * width).div_ceil(8)),
            1 => (Unit::Slots(width), count * width),
            2 => (Unit::Byte, count),
            _ => return Err(MISSHAPEN),
        };
        if size as u64 > room || count > MAX_ELEMENTS && unit != Unit::Byte {
            return Err(ASTRAY);
        }
        let elements = if unit == Unit::Byte { 0 } else { count };
        self.spend(elements.max(size / ELEMENT_COST as usize))?;
        let mut payload = vec![0; size];
        self.fill(place + HEAD_BYTES, &mut payload)?;
        Ok(Node { flags, unit, count, payload })
    }

    pub fn child(&mut self, parent: &Node, index: usize) -> Result<Node, Fault> {
        self.at(parent.get(index)?)
    }

    pub fn names(&mut self, leaf: &Node) -> Result<Vec<Option<String>>, Fault> {
        self.texts(leaf, |_| true, &mut |name| Some(name.to_owned()))
    }

    /// A leaf of texts takes one of three forms, by the longest of them.
    pub fn texts<T>(
        &mut self,
        leaf: &Node,
        is_wanted: impl Fn(usize) -> bool,
        parse: &mut impl FnMut(&str) -> Option<T>,
    ) -> Result<Vec<Option<T>>, Fault> {
        let mut texts = Vec::new();
        let mut add = |bytes: Option<&[u8]>| {
            let bytes = bytes.filter(|bytes| bytes.len() <= MAX_TEXT_BYTES && is_wanted(texts.len()));
            texts.push(bytes.and_then(|bytes| parse(&String::from_utf8_lossy(bytes))));
        };
        match (leaf.holds_refs(), leaf.unit) {
            (false, Unit::Slots(0)) => (0..leaf.count).for_each(|_| add(Some(&[]))),
            (false, Unit::Slots(width)) => {
                // A slot's last byte counts its padding.
                for slot in leaf.payload.chunks(width) {
                    add((width - 1).checked_sub(slot[width - 1].into()).map(|length| &slot[..length]));
                }
            }
            (false, _) => return Err(Fault::Missing("texts".into())),
            (true, _) if leaf.has_context_flag() => {
                for (index, place) in leaf.unsigned()?.enumerate() {
                    let node = if is_wanted(index) { unless_damaged(self.at(place))? } else { None };
                    add(node.as_ref().and_then(|node| node.payload.strip_suffix(&[0])));
                }
            }
            (true, _) => {
                let (ends, all, mut start) = (self.child(leaf, 0)?, self.child(leaf, 1)?, 0);
                for end in ends.unsigned()? {
                    let end = usize::try_from(end).ok().filter(|&end| end >= start).ok_or(MISSHAPEN)?;
                    // A null takes no bytes, not even the final zero.
                    add(all.payload.get(start..end).and_then(|bytes| bytes.strip_suffix(&[0])));
                    start = end;
                }
            }
        }
        Ok(texts)
    }

    /// The items in the leaves of a B+tree.
    pub fn list<T>(
        &mut self,
        root: u64,
        items: &mut impl FnMut(&mut Self, &Node) -> Result<Vec<T>, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let (mut list, mut ahead) = (Vec::new(), Vec::from_iter((root != 0).then_some((root, 0))));
        while let Some((place, depth)) = ahead.pop() {
            let node = self.at(place)?;
            if !node.is_inner() {
                list.extend(items(self, &node)?);
            } else if depth < MAX_DEPTH {
                // The children stand between their sizes and their total.
                for index in (1..node.count.saturating_sub(1)).rev() {
                    ahead.push((node.get(index)?, depth + 1));
                }
            } else {
                return Err(Fault::Damaged("a list in it has no end"));
            }
        }
        Ok(list)
    }
}
