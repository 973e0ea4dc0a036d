use crate::support::*;

async fn names(shop: &Shop, typed: &str) -> Value {
    let typed: String = url::form_urlencoded::byte_serialize(typed.as_bytes()).collect();
    each(&shop.owner.get(&format!("/customers?q={typed}")).await.expect_ok(), "name")
}

#[tokio::test]
async fn prefixes_come_first_then_any_word_and_the_last_digits() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let ana = shop.enroll("Ana María Peña", "3300005512").await;
    shop.enroll("María Gómez", "5512345678").await;
    shop.enroll("100% Real_", "8100000000").await;
    shop.owner.patch(&ana, json!({ "email": "flor@example.com" })).await.expect_ok();
    server.shop().await.enroll("María de otro negocio", "5512000000").await;

    for (typed, expected) in [
        ("MARIA", json!(["María Gómez", "Ana María Peña"])),
        ("  mari\u{301}a  go", json!(["María Gómez"])),
        ("pena", json!(["Ana María Peña"])),
        ("ana peña", json!(["Ana María Peña"])),
        ("gómez maría", json!(["María Gómez"])),
        ("5512", json!(["María Gómez", "Ana María Peña"])),
        ("(55) 123", json!(["María Gómez"])),
        ("+52 1 55 1234 5678", json!(["María Gómez"])),
        ("Flor@", json!(["Ana María Peña"])),
        ("100%", json!(["100% Real_"])),
        ("%%%", json!([])),
        ("m_r", json!([])),
        ("'; --", json!([])),
        ("ma", json!(["100% Real_", "María Gómez", "Ana María Peña"])),
    ] {
        assert_eq!(names(&shop, typed).await, expected, "{typed}");
    }
    shop.owner.patch(&ana, json!({ "name": "Ana Ruiz" })).await.expect_ok();
    assert_eq!(
        (names(&shop, "pena").await, names(&shop, "ruiz").await),
        (json!([]), json!(["Ana Ruiz"]))
    );
}

#[tokio::test]
async fn a_list_shows_twenty_five_a_search_fifteen_a_field_and_both_page_on() {
    let server = Server::start().await;
    let shop = server.shop().await;
    for n in 0..60 {
        shop.enroll(&format!("Cliente Clima {n:02}"), &format!("55{n:08}")).await;
    }
    let recent = names(&shop, "").await;
    assert_eq!((recent.as_array().unwrap().len(), &recent[0]), (25, &json!("Cliente Clima 59")));
    assert_eq!(names(&shop, "cli").await.as_array().unwrap().len(), 15);
    for path in ["/customers", "/customers?q=cli", "/customers?q=clima", "/customers?q=550"] {
        let mut phones: Vec<String> =
            shop.owner.all(path).await.iter().map(|one| text(&one["phone"])).collect();
        phones.sort();
        assert_eq!(phones, (0..60).map(|n| format!("55{n:08}")).collect::<Vec<_>>(), "{path}");
    }
}

#[tokio::test]
async fn punctuation_hides_no_name_even_among_customers_stored_by_the_first_format() {
    let database = Database::create().await;
    let dump = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/format-1/database.dump");
    lealtad(&["restore", dump, "--database-url", &database.url]).await.expect_ok();
    let name = "Ma.Elena (Chayo) D'Ávila-Ruiz";
    let stored_then = "update contacts set name = 'Ma.Elena (Chayo) D''Ávila-Ruiz', searchable_name = 'ma.elena (chayo) d''avila-ruiz', phone = '5598761234';
                       delete from contact_words;
                       insert into contact_words select business_id, ref, unnest(array['(chayo)', 'd''avila', 'ruiz']) from contacts";
    database.run(stored_then).await;
    let server = Server::on(&database, &[]);
    let upgraded =
        Shop::of(&server, &server.log_in("owner@example.com", PASSWORD).await.expect_ok());
    let new = server.shop().await;
    new.enroll(name, "5598761234").await;
    for shop in [upgraded, new] {
        for typed in [
            "D’Ávila",
            "d'avila",
            "avila",
            "elena",
            "Ma. Elena",
            "chayo",
            "ruiz",
            "761234",
            "9876 1234",
        ] {
            assert_eq!(names(&shop, typed).await, json!([name]), "{typed}");
        }
        assert_eq!(names(&shop, "771234").await, json!([]));
    }
}
