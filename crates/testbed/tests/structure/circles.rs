//! Finds modules of one parent that depend on each other, counting all that lies beneath each.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::{modules::Module, names::Names};

/// For each module, the siblings that it uses, each with one place where it does.
type Uses = BTreeMap<String, BTreeMap<String, String>>;

/// Describes the shortest circle through each module that is in one.
pub fn find(root: &Module) -> Vec<String> {
    let uses = uses_between_siblings(root);
    let mut seen = BTreeSet::new();
    let circles = uses.keys().filter_map(|start| shortest_circle(&uses, start));
    circles
        .filter(|circle| seen.insert(BTreeSet::from_iter(circle.clone())))
        .map(|circle| {
            let places = circle.windows(2).map(|step| format!("\n    {}", uses[step[0]][step[1]]));
            circle.join(" -> ") + &places.collect::<String>()
        })
        .collect()
}

fn uses_between_siblings(root: &Module) -> Uses {
    let names = Names::of_crate(root);
    let mut uses = Uses::new();
    for user in root.with_descendants() {
        for (path, used) in names.used_by(user) {
            // They part nowhere when one lies inside the other.
            let parting = user.path.iter().zip(&used.path).position(|(one, other)| one != other);
            let Some(depth) = parting else { continue };
            let [from, to] = [user, used].map(|module| module.path[..=depth].join("::"));
            let place = || format!("{} uses {path}", user.name());
            uses.entry(from).or_default().entry(to).or_insert_with(place);
        }
    }
    uses
}

fn shortest_circle<'a>(uses: &'a Uses, start: &'a str) -> Option<Vec<&'a str>> {
    let mut reached = BTreeSet::new();
    let mut routes = VecDeque::from([vec![start]]);
    while let Some(route) = routes.pop_front() {
        for next in uses.get(*route.last()?).into_iter().flat_map(BTreeMap::keys) {
            let longer = [&route[..], &[next.as_str()]].concat();
            if next == start {
                return Some(longer);
            }
            if reached.insert(next) {
                routes.push_back(longer);
            }
        }
    }
    None
}

#[test]
fn a_circle_is_named_however_its_imports_are_spelled() {
    for back_to_till in [
        "use crate::till::Till;",
        "use super::{till::{self}};",
        "use crate::Counter;",
        "use crate::*; fn open(_: Counter) {}",
        "fn open() { println!(\"{:?}\", crate::Counter::new()); }",
        "mod inner { fn open() { use super::super::Counter; } }",
    ] {
        let shop = Module::example(&format!(
            "pub use till::Till as Counter;
             mod till {{ use crate::card::Card; pub struct Till; }}
             mod card {{ pub struct Card(crate::stamp::Stamp); }}
             mod stamp {{ pub struct Stamp; {back_to_till} }}"
        ));
        let circles = find(&shop);
        assert_eq!(circles.len(), 1, "{back_to_till}");
        let named = "shop::card -> shop::stamp -> shop::till -> shop::card\n";
        assert!(circles[0].starts_with(named), "{}", circles[0]);
    }
}

#[test]
fn a_parents_own_items_and_tests_make_no_circle() {
    let shop = Module::example(
        "pub struct Shop(till::Till);
         mod till { use crate::card::Card; pub struct Till; }
         mod card { use hex::hex; use crate::Shop; pub struct Card; #[cfg(test)] use crate::till::Till; }",
    );
    assert_eq!(find(&shop), [""; 0]);
}
