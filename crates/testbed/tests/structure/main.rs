//! Rules about the source of every crate that neither the compiler nor clippy holds.

mod circles;
mod modules;
mod names;
mod unchecked_sql;

use modules::Module;

#[test]
fn no_sibling_modules_import_each_other_in_a_circle() {
    let circles: Vec<_> = Module::of_each_crate().iter().flat_map(circles::find).collect();
    assert!(circles.is_empty(), "Imports must run one way:\n{}", circles.join("\n"));
}

#[test]
fn every_fixed_sql_statement_is_checked_when_compiling() {
    let calls: Vec<_> = Module::of_each_crate().iter().flat_map(unchecked_sql::find).collect();
    assert!(calls.is_empty(), "Use the macro, and run `make sql`:\n{}", calls.join("\n"));
}
