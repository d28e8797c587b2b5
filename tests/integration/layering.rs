//! The design in docs/architecture.md, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::Visit;

/// A module or an item, by its path from the crate's root.
type ItemPath = Vec<String>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// What one file names outside itself, apart from its tests.
#[derive(Default)]
struct Imports {
    module: ItemPath,
    children: Vec<String>,
    used: Vec<ItemPath>,
    /// What it offers under its own path with `pub use`.
    passed_on: BTreeMap<String, ItemPath>,
}

impl Imports {
    fn of(module: ItemPath, source: &str) -> Self {
        let file = syn::parse_file(source).unwrap();
        let child =
            |item: &syn::Item| if let syn::Item::Mod(child) = item { Some(child.ident.to_string()) } else { None };
        let mut imports = Self { module, children: file.items.iter().filter_map(child).collect(), ..Self::default() };
        imports.visit_file(&file);
        imports
    }

    /// `None` for a path into another crate.
    fn absolute(&self, path: &[String]) -> Option<ItemPath> {
        let ups = path.iter().take_while(|name| *name == "super").count();
        match path.first()?.as_str() {
            "crate" => Some(path[1..].to_vec()),
            "super" => Some([&self.module[..self.module.len() - ups], &path[ups..]].concat()),
            first => self.children.iter().any(|child| child == first).then(|| [&self.module, path].concat()),
        }
    }
}

fn leaves(tree: &syn::UseTree) -> Vec<ItemPath> {
    match tree {
        syn::UseTree::Path(path) => {
            leaves(&path.tree).into_iter().map(|rest| [vec![path.ident.to_string()], rest].concat()).collect()
        }
        syn::UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        syn::UseTree::Glob(_) => vec![Vec::new()],
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for path in leaves(&item.tree).iter().filter_map(|path| self.absolute(path)).collect::<Vec<_>>() {
            if !matches!(item.vis, syn::Visibility::Inherited) {
                self.passed_on.insert(path.last().unwrap().clone(), path.clone());
            }
            self.used.push(path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.used.extend(self.absolute(&names).filter(|_| names.len() > 1));
        syn::visit::visit_path(self, path);
    }

    /// The only inline modules that name other files are tests.
    fn visit_item_mod(&mut self, _module: &syn::ItemMod) {}
}

struct Crate(BTreeMap<ItemPath, Imports>);

impl Crate {
    fn new(sources: impl IntoIterator<Item = (String, String)>) -> Self {
        let read = |(name, source): (String, String)| {
            let parts = name.trim_end_matches(".rs").split('/').filter(|part| !["mod", "lib"].contains(part));
            let module: ItemPath = parts.map(String::from).collect();
            (module.clone(), Imports::of(module, &source))
        };
        Self(sources.into_iter().map(read).collect())
    }

    fn sightline() -> Self {
        let source = |path: PathBuf| {
            let name = path.strip_prefix(root().join("src")).unwrap().to_str().unwrap().replace('\\', "/");
            let is_core = name.ends_with(".rs") && !name.starts_with("bin/") && !name.contains("test");
            is_core.then(|| (name, fs::read_to_string(path).unwrap()))
        };
        Self::new(files_under(&root().join("src")).into_iter().filter_map(source))
    }

    /// The file in which an item is written.
    fn home_of(&self, path: &[String]) -> ItemPath {
        let length = (0..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap();
        match path.get(length).and_then(|name| self.0[&path[..length]].passed_on.get(name)) {
            Some(origin) => self.home_of(origin),
            None => path[..length].to_vec(),
        }
    }

    fn edges(&self) -> BTreeSet<(ItemPath, ItemPath)> {
        let edges = self
            .0
            .iter()
            .flat_map(|(module, imports)| imports.used.iter().map(|path| (module.clone(), self.home_of(path))));
        edges.filter(|(from, to)| !from.is_empty() && !to.is_empty() && from != to).collect()
    }

    /// The imports that point to a module which lib.rs declares later.
    fn pointing_down(&self) -> Vec<String> {
        let place =
            |module: &ItemPath| self.0[&Vec::new()].children.iter().position(|name| *name == module[0]).unwrap();
        let wrong = self.edges().into_iter().filter(|(from, to)| place(to) > place(from));
        wrong.map(|(from, to)| format!("{} uses {}", from.join("::"), to.join("::"))).collect()
    }

    /// The imports that lie on a circle among the files and subfolders of one folder. A folder's mod.rs is its front, and
    /// may both use its files and be used by them.
    fn on_circles(&self) -> Vec<String> {
        let between_siblings = |(from, to): (ItemPath, ItemPath)| {
            let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
            Some((from[..=fork].join("::"), to[..=fork].join("::")))
        };
        let edges: BTreeSet<_> = self.edges().into_iter().filter_map(between_siblings).collect();
        let leads = |start: &String, end: &String| {
            let mut reached = vec![start];
            for place in 0.. {
                let Some(&here) = reached.get(place) else { break };
                let new: Vec<_> = edges.iter().filter(|(from, to)| from == here && !reached.contains(&to)).collect();
                reached.extend(new.into_iter().map(|edge| &edge.1));
            }
            reached.contains(&end)
        };
        edges.iter().filter(|(from, to)| leads(to, from)).map(|(from, to)| format!("{from} uses {to}")).collect()
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    assert_eq!(Crate::sightline().pointing_down(), [""; 0]);
}

#[test]
fn no_folder_has_a_circle_among_its_files() {
    assert_eq!(Crate::sightline().on_circles(), [""; 0]);
}

#[test]
fn the_checks_see_through_re_exports_and_inline_paths() {
    let sources = [
        ("lib.rs", "mod low; mod high; pub use high::Top;"),
        ("low/mod.rs", "mod a; mod b; pub use a::A;"),
        ("low/a.rs", "fn f() { super::b::g() }"),
        ("low/b.rs", "use super::A; use crate::{Top};"),
        ("high.rs", ""),
    ];
    let broken = Crate::new(sources.map(|(name, source)| (name.into(), source.into())));
    assert_eq!(broken.pointing_down(), ["low::b uses high"]);
    assert_eq!(broken.on_circles(), ["low::a uses low::b", "low::b uses low::a"]);
}

#[test]
fn the_run_the_view_the_drawing_and_the_page_name_no_agent() {
    let agents = fs::read_to_string(root().join("docs/parameters.md")).unwrap();
    let (_, table) = agents.split_once("## What each agent shows").unwrap();
    let kinds = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    // "random" is also a plain word.
    let mut names: Vec<_> = kinds.filter(|&kind| kind != "random").map(|kind| format!("\"{kind}\"")).collect();
    assert!(names.len() >= 9);
    names.extend(["metric_e3", "Metric-E", "ucrl", "UCRL", "Q-learning", "R-max", "UCBVI"].map(String::from));
    let mut files = vec![root().join("www/index.html")];
    files.extend(
        ["src/run", "src/score", "src/view", "src/draw", "src/web", "www/js"]
            .iter()
            .flat_map(|folder| files_under(&root().join(folder))),
    );
    // api.d.ts documents the released fields of a report.
    let is_test = |file: &Path| file.strip_prefix(root()).unwrap().to_string_lossy().contains("tests");
    for file in files.iter().filter(|file| !is_test(file) && !file.ends_with("api.d.ts")) {
        let text = fs::read_to_string(file).unwrap();
        // The public docs of `run` may give an agent as an example.
        let is_doc = |line: &&str| file.starts_with(root().join("src/run")) && line.trim_start().starts_with("///");
        let text: String =
            text.lines().take_while(|&line| line != "mod tests {").filter(|line| !is_doc(line)).collect();
        assert_eq!(names.iter().find(|name| text.contains(name.as_str())), None, "in {}", file.display());
    }
}

#[test]
fn the_readme_leads_to_each_papers_algorithm() {
    for agent in ["metric_e3", "ucrl_fa"] {
        let path = format!("src/agents/{agent}/algorithm.rs");
        assert!(root().join(&path).is_file(), "{path}");
        assert!(fs::read_to_string(root().join("README.md")).unwrap().contains(&format!("({path})")), "{path}");
    }
}
