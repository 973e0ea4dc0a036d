//! A client of the released HTTP API must go on working.

use super::released_breaks::breaks_between;
use crate::support::*;

const RELEASED: &str = include_str!("../fixtures/released/openapi.json");

const GET: &str = "/paths/~1cards/get";
const POST: &str = "/paths/~1cards/post";
const CARD: &str = "/components/schemas/Card";
const NEW_CARD: &str = "/components/schemas/NewCard";

#[tokio::test]
async fn the_api_keeps_all_that_was_released() {
    let current = serde_json::from_str(&lealtad(&["openapi"]).await.expect_ok()).unwrap();
    let breaks = breaks_between(&serde_json::from_str(RELEASED).unwrap(), &current);
    assert!(breaks.is_empty(), "{breaks:#?}");
}

#[test]
fn each_break_of_an_operation_is_caught() {
    assert_caught("/paths", "/cards", json!(null), &["GET /cards is gone", "POST /cards is gone"]);
    assert_caught("/paths/~1cards", "post", json!(null), &["POST /cards is gone"]);
    assert_caught("/servers/0", "url", json!("/api/v2"), &["the API has moved"]);
    assert_caught(POST, "responses", json!({ "200": {} }), &["POST /cards 204 is gone"]);

    let no_json = "GET /cards 200 is no longer application/json";
    assert_caught(GET, "responses", json!({ "200": {} }), &[no_json]);
    let no_visitors = "GET /cards no longer accepts the credentials {}";
    assert_caught(GET, "security", json!(null), &[no_visitors]);
    let body = format!("{POST}/requestBody");
    assert_caught(&body, "required", json!(true), &["POST /cards body has become required"]);
}

#[test]
fn each_break_of_a_parameter_is_caught() {
    let parameter = format!("{GET}/parameters/0");
    for (key, value, expected) in [
        ("name", json!("search"), "is gone"),
        ("in", json!("header"), "is gone"),
        ("required", json!(true), "has become required"),
        ("schema", json!({ "type": "integer" }), "can no longer be string"),
    ] {
        assert_caught(&parameter, key, value, &[&format!(r#"GET /cards "q" {expected}"#)]);
    }
    let added = json!([{ "name": "till", "in": "query", "required": true }]);
    assert_caught(POST, "parameters", added, &[r#"POST /cards "till" has become required"#]);
}

#[test]
fn each_break_of_a_request_is_caught() {
    let fields = format!("{NEW_CARD}/properties");
    for (field, schema, expected) in [
        ("name", json!(null), "is gone"),
        ("name", json!({ "type": "integer" }), "can no longer be string"),
        ("name", json!({ "type": "string", "format": "uuid" }), "has another format"),
        ("name", enum_of(&["Ana"]), "has become an enum"),
        ("email", json!({ "type": "string" }), "can no longer be null"),
        ("plan", enum_of(&["Gratis"]), r#"has lost the value "Pro""#),
    ] {
        assert_caught(&fields, field, schema, &[&format!("POST /cards body.{field} {expected}")]);
    }
    let expected = "POST /cards body.email has become required";
    assert_caught(NEW_CARD, "required", json!(["name", "email"]), &[expected]);
    let variants = json!([{ "required": ["email"] }, { "required": ["email", "plan"] }]);
    assert_caught(NEW_CARD, "oneOf", variants, &[expected]);
}

#[test]
fn each_break_of_an_answer_is_caught() {
    let fields = format!("{CARD}/properties");
    let only_null = json!({ "type": "null" });
    let map_of_numbers = json!({ "type": "object", "additionalProperties": { "type": "number" } });
    for (field, schema, expected) in [
        ("type", json!(null), " is gone"),
        ("type", json!({ "type": "integer" }), " can now be integer"),
        ("type", json!({}), " can now be any"),
        ("type", json!({ "type": ["string", "null"] }), " can now be null"),
        ("plan", json!({ "oneOf": [reference("Plan"), only_null] }), " can now be null"),
        ("plan", enum_of(&["Gratis"]), r#" has lost the value "Pro""#),
        ("plan", json!({ "type": "string" }), " is no longer an enum"),
        ("at", json!({ "type": ["string", "null"] }), " has another format"),
        ("at", only_null, " is always null"),
        ("notes", map_of_numbers, "[] can now be number"),
    ] {
        assert_caught(&fields, field, schema, &[&format!("GET /cards 200[].{field}{expected}")]);
    }
    let optional = "GET /cards 200[].data has become optional";
    assert_caught(CARD, "required", json!(["type", "plan"]), &[optional]);
    // The request has the same enum, and is free to gain a value.
    let gained = r#"GET /cards 200[].plan has gained the value "Plus""#;
    assert_caught("/components/schemas", "Plan", enum_of(&["Gratis", "Pro", "Plus"]), &[gained]);
}

#[test]
fn additions_stronger_promises_and_new_names_break_nothing() {
    let any_text = json!({ "type": "string" });
    assert_caught("/paths", "/jobs", json!({ "get": {} }), &[]);
    assert_caught(POST, "parameters", json!([{ "name": "till", "in": "query" }]), &[]);
    assert_caught(NEW_CARD, "required", json!([]), &[]);
    assert_caught(&format!("{NEW_CARD}/properties"), "plan", any_text.clone(), &[]);
    assert_caught(&format!("{CARD}/properties"), "color", any_text, &[]);
    let never_null = json!({ "type": "string", "format": "date-time" });
    assert_caught(&format!("{CARD}/properties"), "at", never_null, &[]);

    let renamed = serde_json::from_str(&RELEASED.replace("HistoryEntry", "Movement")).unwrap();
    assert_eq!(breaks_between(&serde_json::from_str(RELEASED).unwrap(), &renamed), [""; 0]);
}

#[test]
fn a_free_type_and_data_may_become_a_union_as_long_as_every_variant_has_both() {
    let released: Value = serde_json::from_str(RELEASED).unwrap();
    let mut typed = released.clone();
    let schemas = &mut typed["components"]["schemas"];
    let variant = |name, data| {
        let fields = json!({ "type": enum_of(&[name]), "data": data });
        json!({ "type": "object", "required": ["type", "data"], "properties": fields })
    };
    let stamps = json!({ "type": "object", "properties": { "quantity": { "type": "integer" } } });
    let variants =
        [variant("StampsAdded", stamps), variant("CustomerDeleted", json!({ "type": "object" }))];
    schemas["Fact"] = json!({ "oneOf": variants });
    for name in ["Event", "HistoryEntry"] {
        let mut common = schemas[name].take();
        let is_common = |field: &str| field != "type" && field != "data";
        common["properties"].as_object_mut().unwrap().retain(|field, _| is_common(field));
        common["required"].as_array_mut().unwrap().retain(|field| is_common(&text(field)));
        schemas[name] = json!({ "allOf": [common, reference("Fact")] });
    }
    assert_eq!(breaks_between(&released, &typed), [""; 0]);

    let second = "/components/schemas/Fact/oneOf/1";
    for (pointer, value, expected) in [
        ("required", json!(["type"]), ".data has become optional"),
        ("properties/data", json!({ "type": "null" }), ".data can now be null"),
    ] {
        let mut broken = typed.clone();
        *broken.pointer_mut(&format!("{second}/{pointer}")).unwrap() = value;
        let breaks = breaks_between(&released, &broken);
        assert!(!breaks.is_empty() && breaks.iter().all(|it| it.ends_with(expected)), "{breaks:?}");
    }
}

/// Sets one key of the small document, or removes it for a null, and checks all that this breaks.
#[track_caller]
fn assert_caught(pointer: &str, key: &str, value: Value, expected: &[&str]) {
    let mut changed = small_document();
    let parent = changed.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
    match value {
        Value::Null => parent.remove(key),
        value => parent.insert(key.to_owned(), value),
    };
    assert_eq!(breaks_between(&small_document(), &changed), expected);
}

fn small_document() -> Value {
    let content = |schema| json!({ "content": { "application/json": { "schema": schema } } });
    json!({
        "servers": [{ "url": "/api/v1" }],
        "security": [{ "bearer": [] }],
        "paths": { "/cards": {
            "get": {
                "security": [{}],
                "parameters": [{ "name": "q", "in": "query", "schema": { "type": "string" } }],
                "responses": {
                    "200": content(json!({ "type": "array", "items": reference("Card") })),
                },
            },
            "post": { "requestBody": content(reference("NewCard")), "responses": { "204": {} } },
        } },
        "components": { "schemas": {
            "Plan": enum_of(&["Gratis", "Pro"]),
            "NewCard": { "type": "object", "required": ["name"], "properties": {
                "name": { "type": "string" },
                "email": { "type": ["string", "null"] },
                "plan": reference("Plan"),
            } },
            "Card": { "type": "object", "required": ["type", "data", "plan"], "properties": {
                "type": { "type": "string" },
                "data": { "type": "object", "additionalProperties": {} },
                "plan": reference("Plan"),
                "at": { "type": ["string", "null"], "format": "date-time" },
                "notes": { "type": "object", "additionalProperties": { "type": "string" } },
            } },
        } },
    })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

fn enum_of(values: &[&str]) -> Value {
    json!({ "type": "string", "enum": values })
}
