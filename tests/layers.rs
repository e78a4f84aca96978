//! Holds the source to the layers and seams that `docs/architecture.md` describes. Test code is exempt.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Each uses only those before it.
const LAYERS: [&str; 10] =
    ["base", "engine", "formats", "store", "race", "session", "client", "cli", "web", "bench"];

/// Paths that hold one of these names, and the only modules that may write them. Benchmarks may write any.
const CONFINED: [(&str, &str); 11] = [
    ("fs", "store session client cli"),
    ("Instant HashMap HashSet", "base formats store race::clock race::link race::server session client cli"),
    ("base::background base::wall_clock base::console", "base store race session client cli web"),
    ("thread::spawn thread::Builder thread::scope rayon", "base::background"),
    ("SystemTime::now jiff", "base::wall_clock"),
    ("fs::write fs::copy File::create File::create_new tempfile", "store::files"),
    ("chardetng encoding_rs", "base::text"),
    ("rusqlite", "store"),
    ("cpal", "client::audio::native"),
    ("tokio tokio_tungstenite mdns_sd", "race::server race::link race::discovery"),
    ("ClockTime::now", "race::server race::link client cli"),
];

type Name = Vec<String>;

/// A module, and every path that its code writes.
struct Module {
    name: Name,
    paths: Vec<Name>,
}

impl Module {
    fn parse(name: &str, source: &str) -> Self {
        let mut module = Self { name: name.split("::").map(String::from).collect(), paths: Vec::new() };
        module.collect(source.parse().unwrap(), &[]);
        module
    }

    fn collect(&mut self, tokens: TokenStream, prefix: &[String]) {
        let (mut tokens, mut path, mut colons) = (tokens.into_iter(), prefix.to_vec(), 2);
        while let Some(token) = tokens.next() {
            if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                self.paths.push(std::mem::replace(&mut path, prefix.to_vec()));
            }
            match token {
                TokenTree::Ident(ident) => path.push(ident.to_string()),
                TokenTree::Group(group) if is_test_attribute(&group.to_string()) => {
                    tokens.find(|token| match token {
                        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
                        other => other.to_string() == ";",
                    });
                }
                TokenTree::Group(group) => self.collect(group.stream(), &path),
                _ => {}
            }
        }
        self.paths.push(path);
    }

    /// The paths into the crate, from its root.
    fn imports(&self) -> impl Iterator<Item = Name> {
        self.paths.iter().filter(|path| path.len() > 1).filter_map(|path| {
            let ups = path.iter().take_while(|part| *part == "super").count();
            match &*path[0] {
                "crate" => Some(path[1..].to_vec()),
                "super" => Some([&self.name[..self.name.len().saturating_sub(ups)], &path[ups..]].concat()),
                _ => None,
            }
        })
    }
}

fn is_test_attribute(attribute: &str) -> bool {
    let attribute = attribute.replace(' ', "");
    attribute == "[cfg(test)]" || attribute.starts_with("[cfg(all(test,")
}

fn faults(modules: &[Module]) -> BTreeSet<String> {
    let rank = |name: &Name| LAYERS.iter().position(|layer| name.first().is_some_and(|first| first == layer));
    let (mut faults, mut uses) = (BTreeSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for module in modules {
        let own = module.name.join("::");
        for import in module.imports() {
            if rank(&import).is_none() || rank(&import) > rank(&module.name) {
                faults.insert(format!("{own} reaches up to {}", import.join("::")));
            } else if let ([layer, from, ..], [other, to, ..]) = (&module.name[..], &import[..])
                && layer == other
                && from != to
            {
                uses.entry(format!("{layer}::{from}")).or_default().insert(format!("{layer}::{to}"));
            }
        }
        let paths: Vec<_> = module.paths.iter().map(|path| format!("::{}::", path.join("::"))).collect();
        for (names, owners) in CONFINED {
            let is_allowed = owners.split(' ').chain(["bench"]).any(|owner| own.starts_with(owner));
            let is_written = |name: &&str| paths.iter().any(|path| path.contains(&format!("::{name}::")));
            let misplaced = names.split(' ').filter(|_| !is_allowed).filter(is_written);
            faults.extend(misplaced.map(|name| format!("{own} touches {name}, which is for {owners}")));
        }
    }
    // What is left when modules at either end of a chain have been taken away lies on a circle.
    while let Some(end) = uses.iter().find(|(name, used)| {
        !used.iter().any(|other| uses.contains_key(other)) || !uses.values().any(|used| used.contains(*name))
    }) {
        uses.remove(&end.0.clone());
    }
    let circle: Vec<_> = uses.into_keys().collect();
    faults.extend((!circle.is_empty()).then(|| format!("{} import each other", circle.join(", "))));
    faults
}

#[test]
fn the_source_keeps_to_its_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = Vec::new();
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().with_extension("");
        let name: Vec<_> =
            path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        let is_exempt = matches!(name[..], [] | ["lib" | "main" | "testing"] | [.., "beatmap", "samples"]);
        if entry.path().extension() == Some("rs".as_ref()) && !is_exempt && !name.contains(&"tests") {
            assert!(LAYERS.contains(&name[0]), "{} is in no layer", path.display());
            modules.push(Module::parse(&name.join("::"), &fs::read_to_string(entry.path()).unwrap()));
        }
    }
    assert!(modules.len() > 100);
    assert_eq!(faults(&modules), BTreeSet::new());
}

#[test]
fn each_kind_of_fault_is_found() {
    let found = |sources: &[(&str, &str)]| {
        let modules: Vec<_> = sources.iter().map(|(name, source)| Module::parse(name, source)).collect();
        Vec::from_iter(faults(&modules)).join("; ")
    };
    assert_eq!(
        found(&[("engine::judge", "use crate::{base::time, store::{files, home}};")]),
        "engine::judge reaches up to store; engine::judge reaches up to store::files; \
         engine::judge reaches up to store::home"
    );
    assert_eq!(found(&[("base::json", "fn f() { m!(crate::Chart) }")]), "base::json reaches up to Chart");
    assert_eq!(
        found(&[
            ("store::a::inner", "use super::super::b::B;"),
            ("store::b", "fn f() -> crate::store::c::C {}"),
            ("store::c", "use super::a;"),
            ("store::d", "use super::a;"),
        ]),
        "store::a, store::b, store::c import each other"
    );
    assert_eq!(
        found(&[("client::show", "use std::{thread::{spawn}};")]),
        "client::show touches thread::spawn, which is for base::background"
    );
    assert_eq!(
        found(&[("base::json", "/// [`crate::Chart`]\n#[cfg(test)] mod tests { use crate::cli; }")]),
        ""
    );
}
