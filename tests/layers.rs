//! Imports between the folders of `src/` run one way.
#![cfg(all(test, not(target_family = "wasm")))]

use std::{fs, path::Path};

use syn::{UseTree, visit::Visit};

/// Each may import only those before it.
const LAYERS: [&str; 9] =
    ["browser", "shared", "route", "element", "state", "components", "pages", "app", "stage"];

/// Every path that a file names, as its segments.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_tree(path, &step.tree);
            }
            UseTree::Group(group) => {
                group.items.iter().for_each(|item| self.add_tree(path.clone(), item))
            }
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.push([path, vec![ident.to_string()]].concat());
            }
            UseTree::Glob(_) => self.0.push(path),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
    }
}

/// The path from the crate's root, if it leads into the crate.
fn resolve(module: &[String], path: &[String]) -> Option<Vec<String>> {
    match path.split_first()? {
        (first, rest) if first == "crate" => Some(rest.to_vec()),
        (first, rest) if first == "super" => {
            let parent = module.split_last()?.1;
            resolve(parent, rest).or(Some([parent, rest].concat()))
        }
        _ => None,
    }
}

#[test]
fn no_folder_imports_a_later_one_and_no_page_another() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layer = |name: &str| {
        LAYERS.iter().position(|it| *it == name).unwrap_or_else(|| panic!("{name} is no layer"))
    };
    let mut imports = 0;
    for file in walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_none_or(|it| it != "rs") {
            continue;
        }
        let inside = file.strip_prefix(&root).unwrap().with_extension("");
        let module: Vec<_> = inside
            .iter()
            .map(|it| it.to_string_lossy().into_owned())
            .filter(|it| it != "mod")
            .collect();
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
        for target in
            paths.0.iter().filter_map(|path| resolve(&module, path)).filter(|it| !it.is_empty())
        {
            let is_another_page = module[0] == "pages"
                && target[0] == "pages"
                && module.len() > 1
                && target.get(1) != module.get(1);
            assert!(
                layer(&target[0]) <= layer(&module[0]) && !is_another_page,
                "{} imports {}",
                inside.display(),
                target.join("::")
            );
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}
