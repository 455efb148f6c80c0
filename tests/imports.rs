//! Imports under `src/` point one way. Test modules are left out, and a re-export counts as an
//! import of the file that defines the item. The sources are read as rustfmt writes them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A folder may import only those on later lines.
const LAYERS: [&[&str]; 7] = [
    &["web"],
    &["contests"],
    &["players"],
    &["sessions"],
    &["jobs"],
    &["uci"],
    &["games", "store"],
];

/// Every file, by the path of its module, such as `crate::games::grid`.
type Files = BTreeMap<String, File>;

#[derive(Default)]
struct File {
    has_children: bool,
    /// The paths in its `use` lines, by the names that they are given.
    names: BTreeMap<String, String>,
    /// Those of them that are not re-exports.
    uses: Vec<String>,
    /// Every word and path in the rest of its code.
    words: BTreeSet<String>,
}

fn read(module: &str, files: &mut Files) {
    let stem = module.replacen("crate", "src", 1).replace("::", "/");
    let text = [".rs", "/mod.rs", "/lib.rs"]
        .iter()
        .find_map(|end| fs::read_to_string(format!("{stem}{end}")).ok())
        .expect(module);
    let mut file = File::default();
    let mut lines = (text.lines()).filter(|line| !line.trim_start().starts_with("//"));
    while let Some(line) = lines.next() {
        let code = line.trim_start();
        let item = match code.split_once(' ') {
            Some((first, rest)) if first == "pub" || first.starts_with("pub(") => rest,
            _ => code,
        };
        if code == "#[cfg(test)]" || code.starts_with("#[cfg(all(test") {
            let depth = |line: &str| line.len() - line.trim_start().len();
            lines.find(|last| depth(last) == depth(line) && last.ends_with([';', '}']));
        } else if let Some(child) = item.strip_prefix("mod ").and_then(|m| m.strip_suffix(';')) {
            file.has_children = true;
            read(&format!("{module}::{child}"), files);
        } else if let Some(first) = item.strip_prefix("use ") {
            let mut tree = first.to_owned();
            while !tree.ends_with(';') {
                tree += lines.next().unwrap();
            }
            for leaf in leaves(&tree) {
                let name = leaf.rsplit([':', ' ']).next().unwrap();
                let path = leaf.split(' ').next().unwrap();
                file.names.insert(name.into(), path.into());
                file.uses.extend((item == code).then(|| path.into()));
            }
        } else {
            let words = code.split(|c: char| !c.is_alphanumeric() && !"_:.".contains(c));
            let paths = words.filter_map(|word| word.split('.').next());
            file.words.extend(paths.map(String::from));
        }
    }
    files.insert(module.into(), file);
}

/// `a::{self, b::{c, d as e}};` gives `a`, `a::b::c` and `a::b::d as e`.
fn leaves(tree: &str) -> Vec<String> {
    let (mut prefixes, mut leaves) = (vec![String::new()], Vec::new());
    for part in tree.split_inclusive(['{', '}', ',', ';']) {
        let (text, end) = part.trim().split_at(part.trim().len() - 1);
        let path = format!("{}{text}", prefixes.last().unwrap());
        if end == "{" {
            prefixes.push(path);
        } else if !text.is_empty() {
            leaves.push(path.replace("::self", ""));
        }
        if end == "}" {
            prefixes.pop();
        }
    }
    leaves
}

/// The module that a path leads to from `start`, and whether it names an item there.
fn resolve(files: &Files, start: &str, path: &str) -> (String, bool) {
    let mut module = start.to_owned();
    for word in path.split("::") {
        let child = format!("{module}::{word}");
        // In `use time::{self, Date}`, the name stands for itself.
        let imported = (files[&module].names.get(word)).filter(|path| !path.starts_with(word));
        module = match (word, imported) {
            ("crate", _) => word.into(),
            ("self", _) => module,
            ("super", _) => module.rsplit_once("::").unwrap().0.into(),
            _ if files.contains_key(&child) => child,
            (_, Some(path)) => match resolve(files, &module, path) {
                (module, false) => module,
                item => return item,
            },
            _ => return (module, true),
        };
    }
    (module, false)
}

/// Each file, with one that it imports.
fn imports() -> BTreeSet<(String, String)> {
    let mut files = Files::new();
    read("crate", &mut files);
    let mut imports = BTreeSet::new();
    for (from, file) in &files {
        for path in file.uses.iter().chain(&file.words) {
            let (to, is_item) = resolve(&files, from, path);
            // Naming a folder imports nothing yet.
            let is_file = file.uses.contains(path) && !files[&to].has_children;
            if to != *from && (is_item || is_file) {
                imports.insert((from.clone(), to));
            }
        }
    }
    assert!(imports.len() > files.len(), "the imports were not found");
    imports
}

#[track_caller]
fn forbid(is_wrong: impl Fn(&str, &str) -> bool) {
    let wrong: Vec<String> = (imports().iter())
        .filter(|(from, to)| is_wrong(from, to))
        .map(|(from, to)| format!("{from} imports {to}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn is_in(module: &str, folder: &str) -> bool {
    format!("{module}::").starts_with(&format!("crate::{folder}::"))
}

#[test]
fn no_files_import_each_other_even_round_a_circle() {
    let imports = imports();
    forbid(|from, to| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![to]);
        while let Some(file) = pending.pop() {
            let next = imports.iter().filter(|import| import.0 == file);
            pending.extend((next.map(|import| &*import.1)).filter(|&file| reached.insert(file)));
        }
        reached.contains(from)
    });
}

#[test]
fn the_layers_point_down() {
    let layer = |module: &str| {
        (LAYERS.iter()).position(|layer| layer.iter().any(|folder| is_in(module, folder)))
    };
    let folder = |module: &str| module.split("::").nth(1).map(String::from);
    forbid(|from, to| match (layer(from), layer(to)) {
        (Some(upper), Some(lower)) => folder(from) != folder(to) && upper >= lower,
        _ => false,
    });
}

#[test]
fn shared_code_imports_no_single_game_and_sessions_no_engine() {
    let is_a_game = |module: &str| {
        let Some((_, inside)) = module.split_once("::games::") else {
            return false;
        };
        let name = inside.split("::").next().unwrap();
        Path::new("src/games").join(name).is_dir()
    };
    forbid(|from, to| {
        let is_shared = ["sessions", "store", "web"].map(|folder| is_in(from, folder));
        (is_shared.contains(&true) && !is_in(from, "web::games") && is_a_game(to))
            || (is_in(from, "sessions") && is_in(to, "uci"))
    });
}
