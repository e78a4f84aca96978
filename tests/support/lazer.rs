//! Writes osu!lazer's data folder, and osu!stable's `collection.db`.

#![allow(dead_code, reason = "each test program uses its own share of these")]

#[path = "realm.rs"]
pub mod realm;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use md5::Md5;
use realm::{Column, Shape, Table};
use sha2::{Digest, Sha256};

/// A name, and the MD5 of each map.
pub type Collection = (String, Vec<String>);

#[derive(Clone, Debug, Default)]
pub struct Set {
    pub key: u64,
    /// Each name with its SHA-256.
    pub files: Vec<(String, String)>,
    /// The names of the hidden difficulties.
    pub hidden: Vec<String>,
    pub is_deleted: bool,
    pub added: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Store {
    pub folder: PathBuf,
    pub sets: Vec<Set>,
    pub collections: Vec<Collection>,
    pub shape: Shape,
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn md5(bytes: impl AsRef<[u8]>) -> String {
    hex(&Md5::digest(bytes))
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(bytes))
}

impl Store {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..Self::default() }
    }

    pub fn file_path(&self, hash: &str) -> PathBuf {
        self.folder.join("files").join(&hash[..1]).join(&hash[..2]).join(hash)
    }

    /// Gives its hash.
    pub fn keep(&self, bytes: &[u8]) -> String {
        let hash = sha256(bytes);
        write(&self.file_path(&hash), bytes);
        hash
    }

    /// Stores the files. The database names them after the next [`Self::commit`].
    pub fn add(&mut self, files: &[(&str, &[u8])]) -> &mut Set {
        let files = files.iter().map(|(name, bytes)| ((*name).to_owned(), self.keep(bytes))).collect();
        let key = self.sets.last().map_or(0, |last| last.key + 1);
        self.sets.push(Set { key, files, added: 1_700_000_000 + key as i64, ..Set::default() });
        self.sets.last_mut().unwrap()
    }

    pub fn commit(&mut self) {
        self.shape.slot ^= 1;
        let draft = self.folder.join("client.realm.draft");
        write(&draft, &self.database());
        fs::rename(draft, self.folder.join("client.realm")).unwrap();
    }

    pub fn database(&self) -> Vec<u8> {
        realm::realm(&self.tables(), self.shape)
    }

    pub fn tables(&self) -> Vec<Table> {
        let (mut file_keys, mut hashes) = (BTreeMap::new(), Vec::new());
        // The first usage is a skin's, which belongs to no set.
        let (mut names, mut links) = (vec![Some("skin.ini".to_owned())], vec![None]);
        let (mut map_hashes, mut is_hidden) = (Vec::new(), Vec::new());
        let (mut usage_lists, mut map_lists) = (Vec::new(), Vec::new());
        for set in &self.sets {
            let (first_usage, first_map) = (names.len() as u64, map_hashes.len() as u64);
            for (name, hash) in &set.files {
                names.push(Some(name.clone()));
                links.push(Some(*file_keys.entry(hash).or_insert_with(|| {
                    hashes.push(Some(hash.clone()));
                    3 * (hashes.len() as u64 - 1)
                })));
                if name.ends_with(".osu") {
                    map_hashes.push(Some(hash.clone()));
                    is_hidden.push(set.hidden.contains(name));
                }
            }
            usage_lists.push((first_usage..names.len() as u64).collect());
            map_lists.push((first_map..map_hashes.len() as u64).collect());
        }
        let counted = |rows: usize| (0..rows as u64).collect();
        let (sets, collections) = (self.sets.iter(), self.collections.iter());
        let members = collections.clone().map(|(_, maps)| maps.iter().cloned().map(Some).collect());
        vec![
            Table {
                name: "class_File",
                keys: (0..hashes.len() as u64).map(|row| 3 * row).collect(),
                columns: vec![("Hash", Column::Texts(hashes))],
            },
            Table {
                name: "class_RealmNamedFileUsage",
                keys: counted(names.len()),
                columns: vec![("File", Column::Links(links)), ("Filename", Column::Texts(names))],
            },
            Table {
                name: "class_Beatmap",
                keys: counted(map_hashes.len()),
                columns: vec![("Hash", Column::Texts(map_hashes)), ("Hidden", Column::Bools(is_hidden))],
            },
            Table {
                name: "class_BeatmapSet",
                keys: sets.clone().map(|set| set.key).collect(),
                columns: vec![
                    ("DateAdded", Column::Times(sets.clone().map(|set| Some(set.added)).collect())),
                    ("Beatmaps", Column::LinkLists(map_lists)),
                    ("Files", Column::LinkLists(usage_lists)),
                    ("DeletePending", Column::Bools(sets.map(|set| set.is_deleted).collect())),
                ],
            },
            Table {
                name: "class_BeatmapCollection",
                keys: counted(self.collections.len()),
                columns: vec![
                    ("Name", Column::Texts(collections.map(|(name, _)| Some(name.clone())).collect())),
                    ("BeatmapMD5Hashes", Column::TextLists(members.collect())),
                ],
            },
        ]
    }
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn collection_db(collections: &[Collection]) -> Vec<u8> {
    let text = |bytes: &mut Vec<u8>, text: &str| {
        let mut length = text.len();
        bytes.push(if text.is_empty() { 0x00 } else { 0x0b });
        while length > 0 {
            bytes.push((length & 0x7f) as u8 | if length > 0x7f { 0x80 } else { 0 });
            length >>= 7;
        }
        bytes.extend(text.as_bytes());
    };
    let mut bytes = [20_250_101, collections.len() as u32].map(u32::to_le_bytes).concat();
    for (name, maps) in collections {
        text(&mut bytes, name);
        bytes.extend((maps.len() as u32).to_le_bytes());
        maps.iter().for_each(|map| text(&mut bytes, map));
    }
    bytes
}
