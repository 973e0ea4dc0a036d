//! A shop's logo, stamp and first design, and the pages that wear them.

use image::{GenericImageView, ImageFormat};
use jpeg_encoder::ColorType;

use crate::support::{
    pictures::{BLUE, RED, WHEREABOUTS, claiming, flag, photo, png, saved},
    *,
};

const PICTURES: &str = "select count(*) from pictures";

async fn upload(shop: &Shop, path: &str, file: Vec<u8>) -> Value {
    shop.owner.send("PUT", path, file).await.expect_ok()["cardSettings"].clone()
}

async fn fetch(server: &Server, url: &Value) -> Answer {
    server.visitor.outside_api().get(&text(url)).await
}

async fn move_to(server: &Server, shop: &Shop, plan: &str) {
    server.cli(&["admin", "plan", &shop.slug, plan]).await.expect_ok();
}

#[tokio::test]
async fn a_logo_comes_out_upright_small_and_without_its_metadata() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let wide = flag(800, 400, BLUE);
    let with_a_trailer = [photo(ColorType::Rgba, false, 1), b"motion photo".to_vec()].concat();
    for (kind, file, size, first, last) in [
        ("upright", with_a_trailer, (512, 256), RED, BLUE),
        ("on its side", photo(ColorType::Rgba, false, 6), (256, 512), RED, BLUE),
        ("progressive", photo(ColorType::Rgba, true, 8), (256, 512), BLUE, RED),
        ("CMYK", photo(ColorType::Cmyk, false, 3), (512, 256), BLUE, RED),
        ("YCCK", photo(ColorType::CmykAsYcck, false, 1), (512, 256), RED, BLUE),
        ("16-bit", saved(wide.to_rgba16(), ImageFormat::Png), (512, 256), RED, BLUE),
        ("WebP", saved(wide, ImageFormat::WebP), (512, 256), RED, BLUE),
        ("small", png(), (400, 200), RED, BLUE),
    ] {
        let served = fetch(&server, &upload(&shop, "/logo", file).await["uploadedLogoUrl"]).await;
        let format = ImageFormat::from_mime_type(served.header("content-type")).unwrap();
        let logo = image::load_from_memory_with_format(&served.bytes, format).unwrap();
        assert_eq!(logo.dimensions(), size, "{kind}");
        for (found, expected) in
            [(logo.get_pixel(0, 0), first), (logo.get_pixel(size.0 - 1, size.1 - 1), last)]
        {
            let is_near = found.0.iter().zip(expected).all(|(one, other)| one.abs_diff(other) < 16);
            assert!(is_near, "{kind}: {found:?}");
        }
        assert!(!served.text.contains(WHEREABOUTS) && !served.text.contains("Exif"), "{kind}");
        assert!(served.bytes.len() < 10_000, "{kind}");
    }
}

#[tokio::test]
async fn transparency_is_kept_and_leaves_no_dark_outline() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let file = saved(flag(1700, 100, [0; 4]), ImageFormat::Png);
    let served = fetch(&server, &upload(&shop, "/logo", file).await["uploadedLogoUrl"]).await;
    let logo = image::load_from_memory(&served.bytes).unwrap().into_rgba8();
    assert_eq!((logo[(0, 0)].0, logo[(511, 0)][3]), (RED, 0));
    let edge: Vec<_> = logo.pixels().filter(|pixel| (1..255).contains(&pixel[3])).collect();
    assert!(!edge.is_empty() && edge.iter().all(|pixel| pixel[0] > 240), "{edge:?}");
}

#[tokio::test]
async fn anything_else_is_refused_by_name_and_changes_nothing() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let cut = |file: Vec<u8>| file[..file.len() * 3 / 4].to_vec();
    let (other, damaged) = ("unsupported_picture", "damaged_picture");
    for (file, code, named) in [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic".to_vec(), other, "HEIC"),
        (b"\0\0\0\x1cftypavif\0\0\0\0".to_vec(), other, "AVIF"),
        (b"GIF89a\x01\0\x01\0".to_vec(), other, "GIF"),
        (b"<?xml version=\"1.0\"?>\n<svg/>".to_vec(), other, "SVG"),
        (b"%PDF-1.7".to_vec(), other, "PDF"),
        (b"hola".to_vec(), other, "JPEG, PNG o WebP"),
        (Vec::new(), other, "vacío"),
        (cut(png()), damaged, "dañada"),
        (cut(photo(ColorType::Rgba, false, 1)), damaged, "dañada"),
        (cut(saved(flag(400, 200, BLUE), ImageFormat::WebP)), damaged, "dañada"),
        (claiming(8000, 7000), "too_many_pixels", "8000 × 7000"),
        (claiming(40_000, 1), "too_many_pixels", "40000 × 1"),
    ] {
        let problem = shop.owner.send("PUT", "/logo", file).await.refused(422, code);
        assert!(text(&problem["detail"]).contains(named), "{problem}");
    }
    let mut heavy = png();
    heavy.resize(15 * 1024 * 1024 + 1, 0);
    shop.owner.send("PUT", "/logo", heavy.clone()).await.refused(413, "file_too_large");
    assert_eq!((shop.head().await, server.database.number(PICTURES).await), (1, 0));
    heavy.pop();
    upload(&shop, "/logo", heavy).await;
}

#[tokio::test]
async fn a_replaced_logo_is_gone_and_the_past_still_replays() {
    let server = Server::start().await;
    let (shop, other) = (server.shop().await, server.shop().await);
    let first = upload(&shop, "/logo", png()).await;
    let second = upload(&shop, "/logo", photo(ColorType::Rgba, false, 1)).await;
    let url = &second["uploadedLogoUrl"];
    assert_eq!(shop.public.get("").await.expect_ok()["cardSettings"], second);
    assert!(fetch(&server, url).await.header("cache-control").contains("immutable"));
    fetch(&server, &first["uploadedLogoUrl"]).await.refused(404, "not_found");
    fetch(&server, &text(url).replace(&shop.slug, &other.slug).into()).await.is(404);
    assert_eq!(shop.owner.get("/state?position=2").await.expect_ok()["cardSettings"], first);

    let removed = shop.owner.delete("/logo").await.expect_ok();
    assert_eq!(removed["cardSettings"]["uploadedLogoUrl"], Value::Null);
    assert_eq!(server.database.number(PICTURES).await, 0);
    shop.assert_verifies().await;

    upload(&shop, "/logo", png()).await;
    server.admin().await.delete(&format!("/admin/businesses/{}", shop.id)).await.is(204);
    server.database.comes_to(PICTURES, 0).await;
}

#[tokio::test]
async fn an_upload_applies_once_and_an_old_form_overwrites_none() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let old_form = shop.owner.with("If-Match", shop.owner.get("").await.header("etag"));
    let once = old_form.keyed("logo");
    let first = once.send("PUT", "/logo", png()).await;
    assert_eq!(first.header("etag"), shop.owner.get("").await.header("etag"));
    let repeat = once.send("PUT", "/logo", png()).await.expect_ok();
    assert_eq!(repeat["cardSettings"], first.expect_ok()["cardSettings"]);

    let other = photo(ColorType::Rgba, false, 1);
    once.send("PUT", "/logo", other.clone()).await.refused(422, "idempotency_key_reused");
    old_form.send("PUT", "/logo", other).await.refused(412, "changed_meanwhile");
    old_form.delete("/logo").await.refused(412, "changed_meanwhile");
    assert_eq!((shop.head().await, server.database.number(PICTURES).await), (2, 1));

    let keyed = shop.owner.keyed("icon");
    keyed.patch("/card", json!({ "stampIcon": "taco" })).await.expect_ok();
    let reused = keyed.patch("/card", json!({ "stampIcon": "paw" })).await;
    reused.refused(422, "idempotency_key_reused");
}

#[tokio::test]
async fn the_paid_options_sleep_on_the_free_plan() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let design = async |changes| shop.owner.patch("/card", changes).await;
    let shown = async || {
        let card = &shop.public.get("").await.expect_ok()["cardSettings"];
        json!([card["stampIcon"], card["uploadedStampUrl"], card["hidesLealtad"]])
    };
    shop.owner.send("PUT", "/stamp-picture", png()).await.refused(409, "paid_plan_required");
    design(json!({ "hidesLealtad": true })).await.refused(409, "paid_plan_required");
    let unknown = design(json!({ "stampIcon": "unicorn" })).await;
    let api = server.visitor.get("/openapi.json").await.expect_ok();
    let described = api["components"]["schemas"]["StampIconChoice"]["enum"].as_array().unwrap();
    let described = described.iter().map(text).collect::<Vec<_>>().join(", ");
    assert!(unknown.text.contains(&format!(": {described}.")), "{}", unknown.text);
    unknown.invalid("stampIcon");

    move_to(&server, &shop, "entrepreneur").await;
    design(json!({ "hidesLealtad": true })).await.expect_ok();
    let url = &upload(&shop, "/stamp-picture", png()).await["uploadedStampUrl"];
    let stamp = image::load_from_memory(&fetch(&server, url).await.bytes).unwrap();
    assert_eq!(stamp.dimensions(), (192, 96));

    move_to(&server, &shop, "gratis").await;
    design(json!({ "stampIcon": "ice-cream" })).await.expect_ok();
    assert_eq!(shown().await, json!(["ice-cream", null, false]));
    move_to(&server, &shop, "pro").await;
    assert_eq!(shown().await, json!(["ice-cream", url, true]));
    shop.owner.delete("/stamp-picture").await.expect_ok();
    assert_eq!(shown().await, json!(["ice-cream", null, true]));
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_trade_gives_a_new_card_its_design() {
    let server = Server::start().await;
    let register = async |trade: &str| {
        let body = json!({
            "businessName": "Nieves Lupe", "email": "lupe@example.com", "password": PASSWORD, "trade": trade,
        });
        server.visitor.post("/auth/register", body).await
    };
    register("astronaut").await.invalid("trade");
    let shop = Shop::of(&server, &register("ice-cream").await.is(201));
    let expected = json!({
        "name": "Nieves Lupe", "reward": "Un helado gratis", "color": "#FBCFE8", "textColorScheme": "dark",
        "logoUrl": "", "stampsPerReward": 8, "uploadedLogoUrl": null, "stampIcon": "ice-cream",
        "uploadedStampUrl": null, "hidesLealtad": false,
    });
    assert_eq!(shop.public.get("").await.expect_ok()["cardSettings"], expected);
    shop.assert_verifies().await;
}

/// A slow database gets the plain page, so this asks until the shop's comes.
async fn dressed(browser: &Client, path: &str) -> String {
    let mut page = String::new();
    eventually("the page is the shop's", async || {
        page = browser.get(path).await.text;
        page.contains("og:title")
    })
    .await;
    page
}

#[tokio::test]
async fn a_shared_link_wears_the_shops_name_logo_and_colour() {
    let server = Server::with(&["--public-url", "https://sellos.example"]).await;
    let (shop, browser) = (server.shop().await, server.visitor.outside_api());
    let design = json!({ "name": "Té & \"Pan\" </title>", "color": "#7C2D12", "reward": "<b>Pan" });
    shop.owner.patch("/card", design).await.expect_ok();
    let logo = text(&upload(&shop, "/logo", png()).await["uploadedLogoUrl"]);
    for path in ["view", "vote", "condiciones"] {
        let page = dressed(&browser, &format!("/{path}/Cafe-Luna")).await;
        for expected in [
            "<title>Té &amp; &quot;Pan&quot; &lt;/title&gt; · ",
            r##"name="theme-color" content="#7C2D12""##,
            r#"og:description" content="Junta 10 sellos y recibe: &lt;b&gt;Pan""#,
            &format!(r#"og:image" content="https://sellos.example{logo}""#),
            &format!(r#"og:url" content="https://sellos.example/{path}/cafe-luna""#),
            r#"<div id="root">"#,
        ] {
            assert!(page.contains(expected), "{expected} in {page}");
        }
        for once in ["<title>", "</title>", "\"theme-color\"", "name=\"description\""] {
            assert_eq!(page.matches(once).count(), 1, "{once} in {page}");
        }
    }
    for path in ["/view/nadie", "/view/caf%C3%A9"] {
        let page = browser.get(path).await;
        assert_eq!((page.status, page.text), (200, browser.get("/").await.text));
    }
}

#[tokio::test]
async fn a_shops_page_does_not_wait_for_a_database_that_does_not_answer() {
    let server = Server::start().await;
    let (_shop, browser) = (server.shop().await, server.visitor.outside_api());
    dressed(&browser, "/view/cafe-luna").await;
    let _hold = server.database.hold("lock table slugs").await;
    let started = std::time::Instant::now();
    let page = browser.get("/view/cafe-luna").await;
    assert!(started.elapsed().as_secs() < 4);
    assert_eq!((page.status, page.text), (200, browser.get("/").await.text));
}
