//! A player's collections of maps, and osu!stable's `collection.db`, which holds them.

use crate::base::diagnostic::Problem;
use crate::base::hash::{Md5, from_hex};

pub(crate) const FILE_NAME: &str = "collection.db";
/// Room for two million entries.
pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_COLLECTIONS: u32 = 100_000;
const MAX_NAME_CHARS: usize = 250;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Collection {
    pub name: String,
    /// Without the entries that are no MD5, and so name no map.
    pub maps: Vec<Md5>,
}

impl Collection {
    pub(super) fn new(name: &str, maps: Vec<Md5>) -> Self {
        Self { name: name.chars().take(MAX_NAME_CHARS).collect(), maps }
    }
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Vec<Collection>, Problem> {
    Reader(bytes).collections().ok_or_else(|| {
        Problem::new(
            "it is cut short or damaged, or is no collection.db of osu!",
            "change any collection in osu! to have it written anew, or put back osu!'s backup of it",
        )
    })
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn collections(&mut self) -> Option<Vec<Collection>> {
        let _version = self.number()?;
        let count = self.number().filter(|&count| count <= MAX_COLLECTIONS)?;
        (0..count).map(|_| self.collection()).collect()
    }

    fn collection(&mut self) -> Option<Collection> {
        let (name, mut maps) = (String::from_utf8_lossy(self.text()?), Vec::new());
        for _ in 0..self.number()? {
            maps.extend(str::from_utf8(self.text()?).ok().and_then(from_hex::<16>));
        }
        Some(Collection::new(&name, maps))
    }

    fn number(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    /// A mark, a length in groups of seven bits, and the bytes.
    fn text(&mut self) -> Option<&'a [u8]> {
        match self.0.split_off_first()? {
            0x00 => return Some(&[]),
            0x0b => {}
            _ => return None,
        }
        let mut length = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.0.split_off_first()?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return self.0.split_off(..length);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::hash::hex;
    use crate::testing::lazer::collection_db;
    use crate::testing::{any_damage, cases, check};

    fn any_collections() -> impl Strategy<Value = Vec<Collection>> {
        let collection = ("[a-z é東\"]{0,200}", prop::collection::vec(any::<Md5>(), 0..12));
        prop::collection::vec(collection.prop_map(|(name, maps)| Collection { name, maps }), 0..5)
    }

    fn written(collections: &[Collection]) -> Vec<u8> {
        let row = |one: &Collection| (one.name.clone(), one.maps.iter().map(|map| hex(map)).collect());
        collection_db(&collections.iter().map(row).collect::<Vec<_>>())
    }

    #[test]
    fn what_is_written_is_read_and_no_shorter_part_of_it() {
        check(100, (any_collections(), any::<prop::sample::Index>()), |(collections, cut)| {
            let bytes = written(&collections);
            assert_eq!(parse(&bytes), Ok(collections));
            assert!(parse(&bytes[..cut.index(bytes.len())]).is_err());
        });
    }

    #[test]
    fn an_entry_that_is_no_md5_costs_only_itself() {
        let maps = ["", "123", &"AB".repeat(16), &"é".repeat(16), &"+1".repeat(16)].map(String::from);
        let found = parse(&collection_db(&[("Odd".into(), maps.into())]));
        assert_eq!(found, Ok(vec![Collection::new("Odd", vec![[0xab; 16]])]));
    }

    #[test]
    fn damage_never_gives_more_than_the_file_holds() {
        check(cases(500), (any_collections(), any_damage()), |(collections, damage)| {
            let bytes = damage.done_to(written(&collections));
            let found = parse(&bytes).unwrap_or_default();
            assert!(found.iter().map(|one| 5 + 34 * one.maps.len()).sum::<usize>() <= bytes.len());
        });
    }
}
