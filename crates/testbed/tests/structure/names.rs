//! Finds the paths that a module mentions, and the module in which each of them ends.

use std::collections::HashMap;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, ItemUse, UseTree, visit::Visit};

use crate::modules::Module;

/// More `use`s in a row than this only come of one that names itself, as `use hex::hex` does.
const IMPORTS_FOLLOWED_MAX: usize = 8;

type Segments = Vec<String>;

pub struct Names<'a> {
    scopes: HashMap<&'a [String], (&'a Module, Imports)>,
}

#[derive(Default)]
struct Imports {
    by_name: HashMap<String, Segments>,
    globs: Vec<Segments>,
    /// Also those that share a name, as `use`s inside two functions can.
    all: Vec<Segments>,
}

impl<'a> Names<'a> {
    pub fn of_crate(root: &'a Module) -> Self {
        let scope = |module: &'a Module| {
            let mut imports = Imports::default();
            module.items.iter().for_each(|item| imports.visit_item(item));
            (&module.path[..], (module, imports))
        };
        Self { scopes: root.with_descendants().into_iter().map(scope).collect() }
    }

    /// Each path in `module` that leads into this crate, with the module that defines what it names.
    pub fn used_by(&self, module: &'a Module) -> Vec<(String, &'a Module)> {
        let mut paths = self.scopes[&module.path[..]].1.all.clone();
        for item in module.items.iter().filter(|item| !matches!(item, Item::Use(_))) {
            collect_paths(item.to_token_stream(), &mut paths);
        }
        let resolved = |path: &Segments| Some((path.join("::"), self.resolve(module, path, 0)?));
        paths.iter().filter_map(resolved).collect()
    }

    fn resolve(&self, from: &'a Module, path: &[String], followed: usize) -> Option<&'a Module> {
        let Some((first, rest)) = path.split_first() else { return Some(from) };
        if followed > IMPORTS_FOLLOWED_MAX {
            return None;
        }
        let next = match first.as_str() {
            "crate" => Some(self.scopes[&from.path[..1]].0),
            "super" => Some(self.scopes.get(&from.path[..from.path.len() - 1])?.0),
            "self" => Some(from),
            child => from.children.get(child),
        };
        if let Some(next) = next {
            return self.resolve(next, rest, followed);
        }
        if from.items.iter().any(|item| defines(item, first)) {
            return Some(from);
        }
        let imports = &self.scopes[&from.path[..]].1;
        let follow =
            |import: &[String], rest| self.resolve(from, &[import, rest].concat(), followed + 1);
        match imports.by_name.get(first) {
            Some(import) => follow(import, rest),
            None => imports.globs.iter().find_map(|glob| follow(glob, path)),
        }
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add(&[], &item.tree);
    }
}

impl Imports {
    fn add(&mut self, prefix: &[String], tree: &UseTree) {
        let path_to = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(step) => return self.add(&path_to(&step.ident), &step.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add(prefix, tree));
            }
            UseTree::Glob(_) => (None, prefix.to_vec()),
            UseTree::Name(leaf) if leaf.ident == "self" => {
                (prefix.last().cloned(), prefix.to_vec())
            }
            UseTree::Name(leaf) => (Some(leaf.ident.to_string()), path_to(&leaf.ident)),
            UseTree::Rename(leaf) => (Some(leaf.rename.to_string()), path_to(&leaf.ident)),
        };
        self.all.push(path.clone());
        match name {
            Some(name) => drop(self.by_name.insert(name, path)),
            None => self.globs.push(path),
        }
    }
}

/// Reads tokens rather than syntax, so that it also sees into macros and attributes.
fn collect_paths(tokens: TokenStream, paths: &mut Vec<Segments>) {
    let mut path = Segments::new();
    let mut colons = 0;
    let finish = |path: Segments, paths: &mut Vec<Segments>| {
        // A lone word in lower case is far more often a variable or a field than an item.
        if path.len() > 1 || path.first().is_some_and(|word| word.starts_with(char::is_uppercase)) {
            paths.push(path);
        }
    };
    for token in tokens {
        if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
            colons += 1;
            continue;
        }
        if colons != 2 {
            finish(std::mem::take(&mut path), paths);
        }
        colons = 0;
        match token {
            TokenTree::Ident(word) => path.push(word.to_string()),
            TokenTree::Group(group) => collect_paths(group.stream(), paths),
            _ => {}
        }
    }
    finish(path, paths);
}

fn defines(item: &Item, name: &str) -> bool {
    match item {
        Item::Const(item) => item.ident == name,
        Item::Enum(item) => item.ident == name,
        Item::Fn(item) => item.sig.ident == name,
        Item::Static(item) => item.ident == name,
        Item::Struct(item) => item.ident == name,
        Item::Trait(item) => item.ident == name,
        Item::Type(item) => item.ident == name,
        // Either a macro of that name, or a call of one that declares it.
        Item::Macro(item) => {
            let mut words = item.mac.tokens.clone().into_iter().map(|token| token.to_string());
            item.ident
                .as_ref()
                .map_or_else(|| words.any(|word| word == name), |ident| ident == name)
        }
        _ => false,
    }
}
