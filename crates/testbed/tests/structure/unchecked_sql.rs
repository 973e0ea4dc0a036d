//! Finds statements that are known when compiling, yet given to a function that does not check them.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

use crate::modules::Module;

const UNCHECKED: [&str; 6] =
    ["query", "query_as", "query_scalar", "query_with", "query_as_with", "query_scalar_with"];

pub fn find(root: &Module) -> Vec<String> {
    let mut found = Vec::new();
    for module in root.with_descendants() {
        let tokens = module.items.iter().map(ToTokens::to_token_stream).collect();
        for statement in fixed_statements(tokens) {
            let start: Vec<_> = statement.split_whitespace().take(8).collect();
            found.push(format!("{}: {}", module.name(), start.join(" ")));
        }
    }
    found
}

/// Reads tokens rather than syntax, so that it also sees into macros.
fn fixed_statements(tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut statements = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => statements.extend(fixed_statements(group.stream())),
            TokenTree::Ident(name) if UNCHECKED.iter().any(|function| name == function) => {
                let is_method = tokens[..index].last().is_some_and(|before| is_mark(before, '.'));
                if !is_method {
                    statements.extend(arguments(&tokens[index + 1..]).and_then(fixed_text));
                }
            }
            _ => {}
        }
    }
    statements
}

/// Of a call, given what follows the function's name, which may begin with `::<Types>`.
fn arguments(after_name: &[TokenTree]) -> Option<TokenStream> {
    let mut depth = 0;
    for token in after_name {
        match token {
            _ if is_mark(token, '<') => depth += 1,
            _ if is_mark(token, '>') => depth -= 1,
            _ if is_mark(token, ':') || depth > 0 => {}
            TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
                return Some(group.stream());
            }
            _ => break,
        }
    }
    None
}

/// The first argument, if it is a literal or a constant, bare or wrapped.
fn fixed_text(arguments: TokenStream) -> Option<String> {
    let first: Vec<_> = arguments.into_iter().take_while(|token| !is_mark(token, ',')).collect();
    match &first[..] {
        [TokenTree::Literal(text)] => Some(text.to_string()),
        [.., TokenTree::Ident(name)] => {
            Some(name.to_string()).filter(|name| *name == name.to_uppercase())
        }
        [.., TokenTree::Ident(name), TokenTree::Group(inner)] if name == "AssertSqlSafe" => {
            fixed_text(inner.stream())
        }
        [TokenTree::Ident(name), _, TokenTree::Group(inner)] if name == "concat" => {
            Some(inner.stream().to_string())
        }
        _ => None,
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

#[test]
fn a_fixed_statement_is_found_and_a_checked_or_dynamic_one_is_not() {
    for (call, expected) in [
        (r#"sqlx::query("select 1")"#, Some(r#"shop: "select 1""#)),
        (r#"query_as::<_, (i64, i64)>("select 1, 2")"#, Some(r#"shop: "select 1, 2""#)),
        (r#"join!(sqlx::query_scalar(AssertSqlSafe("select 1")))"#, Some(r#"shop: "select 1""#)),
        ("sqlx::query(super::FIND_ALL)", Some("shop: FIND_ALL")),
        (r#"sqlx::query!("select 1")"#, None),
        (r#"sqlx::query(AssertSqlSafe(format!("table {table}")))"#, None),
        (r#"request.query("page=2")"#, None),
    ] {
        let shop = Module::example(&format!("fn run() {{ {call}; }}"));
        assert_eq!(find(&shop), Vec::from_iter(expected), "{call}");
    }
}
