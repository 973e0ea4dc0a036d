//! Reads a crate's source as a tree of modules, leaving out what is only for tests.

use std::{collections::BTreeMap, fs, path::Path};

use quote::ToTokens;
use syn::{
    Attribute, Item,
    parse::{ParseStream, Parser},
};

pub struct Module {
    /// From the crate's name down to its own.
    pub path: Vec<String>,
    /// All but its modules.
    pub items: Vec<Item>,
    pub children: BTreeMap<String, Module>,
}

impl Module {
    pub fn of_each_crate() -> Vec<Self> {
        let checkout = lealtad_testbed::checkout();
        let crates = fs::read_dir(checkout.join("crates")).expect("the checkout has crates");
        let folders =
            crates.flatten().map(|entry| entry.path()).chain([checkout.join("projections")]);
        let mut roots = Vec::new();
        for folder in folders.filter(|folder| folder.join("Cargo.toml").exists()) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let source = folder.join("src");
            let files = ["lib.rs", "main.rs"].map(|file| source.join(file));
            assert!(files.iter().any(|file| file.exists()), "{name} has no root module");
            for file in files.iter().filter(|file| file.exists()) {
                roots.push(Self::new(vec![name.to_string()], read(file), &source));
            }
        }
        roots
    }

    /// A crate named `shop`, written out with its modules inline.
    pub fn example(source: &str) -> Self {
        let file = syn::parse_file(source).expect("the example is Rust");
        Self::new(vec!["shop".to_owned()], file.items, Path::new(""))
    }

    pub fn with_descendants(&self) -> Vec<&Self> {
        let descendants = self.children.values().flat_map(Self::with_descendants);
        [self].into_iter().chain(descendants).collect()
    }

    pub fn name(&self) -> String {
        self.path.join("::")
    }

    fn new(path: Vec<String>, items: Vec<Item>, folder: &Path) -> Self {
        let mut module = Self { path, items: Vec::new(), children: BTreeMap::new() };
        for item in items.into_iter().filter(|item| !is_for_tests(item)) {
            let Item::Mod(child) = item else {
                module.items.push(item);
                continue;
            };
            let name = child.ident.to_string();
            let folder = folder.join(&name);
            let items = match child.content {
                Some((_, items)) => items,
                None if folder.join("mod.rs").exists() => read(&folder.join("mod.rs")),
                None => read(&folder.with_extension("rs")),
            };
            let path = [&module.path[..], std::slice::from_ref(&name)].concat();
            module.children.insert(name, Self::new(path, items, &folder));
        }
        module
    }
}

fn read(file: &Path) -> Vec<Item> {
    let source = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    syn::parse_file(&source).unwrap_or_else(|error| panic!("{file:?}: {error}")).items
}

fn is_for_tests(item: &Item) -> bool {
    let leading_attributes = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<proc_macro2::TokenStream>()?;
        Ok(attributes)
    };
    let attributes = leading_attributes.parse2(item.to_token_stream()).expect("an item parses");
    attributes.iter().any(|attribute| {
        let text = attribute.meta.to_token_stream().to_string().replace(' ', "");
        text == "cfg(test)" || text.starts_with("cfg(any(test,")
    })
}
