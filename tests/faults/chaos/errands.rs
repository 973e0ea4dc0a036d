//! Jobs that are set off just before a fault: a promotion to push, an invitation and a reminder to mail.

use std::fs;

use chrono::{Datelike, Days};

use super::tills::Trade;
use crate::support::{outside::*, *};

const SUBSCRIBERS: usize = 5;

pub struct Errands {
    shop: Shop,
    admin: Client,
    browsers: Vec<Browser>,
    _push: PushService,
    pub rounds: u64,
    /// The recipient or the subject of each letter of the latest round.
    letters: Vec<String>,
}

impl Errands {
    pub async fn prepare(server: &Server) -> Self {
        let (shop, push) = (server.shop().await, PushService::start());
        let push_key = text(&server.visitor.get("/site").await.expect_ok()["pushKey"]);
        let mut browsers = Vec::new();
        for number in 0..SUBSCRIBERS {
            let details = json!({ "name": "Ana", "phone": format!("55{number:08}"), "acceptsPromotions": true });
            let (card, browser) =
                (shop.public.post("/customers", details).await.is(201), push.subscribe(&push_key));
            let holder = shop.public.with("Lealtad-Card-Key", &text(&card["cardKey"]));
            let path = format!("/cards/{}/subscriptions", text(&card["customerId"]));
            holder.post(&path, browser.subscription()).await.is(201);
            browsers.push(browser);
        }
        Self {
            shop,
            admin: server.admin().await,
            browsers,
            _push: push,
            rounds: 0,
            letters: Vec::new(),
        }
    }

    /// A customer is sent one promotion a week, so each round is eight days after the last.
    pub async fn set_off(&mut self, trade: &Trade, clock: &Clock) {
        self.rounds += 1;
        let now = shop_time(super::FIRST_MORNING) + Days::new(8 * self.rounds);
        clock.set_instant(now);
        let (guest, paid_until) =
            (format!("guest{}@example.com", self.rounds), now.date_naive() + Days::new(2));
        let promotion = json!({ "message": self.message(), "audience": "all" });
        trade.send(&self.shop.owner, "POST", "/promotions", promotion).await.is(201);
        let invitation = json!({ "role": "auditor", "email": guest });
        trade.send(&self.shop.owner, "POST", "/invitations", invitation).await.is(201);
        let (plan, path) = (
            json!({ "plan": "Pro", "paidUntil": paid_until }),
            format!("/admin/businesses/{}/plan", self.shop.id),
        );
        trade.send(&self.admin, "PUT", &path, plan).await.expect_ok();
        self.letters = vec![guest, format!("vence el {} de", paid_until.day())];
    }

    /// A push or a letter may arrive twice, but its event is written once.
    pub async fn assert_done(&self, servers: &[Server; 2]) {
        for browser in &self.browsers {
            eventually("the promotion is pushed", async || {
                browser.bodies().contains(&self.message())
            })
            .await;
        }
        let mail = || {
            let files = servers
                .iter()
                .filter_map(|server| fs::read_dir(server.dir().join("outbox")).ok())
                .flatten();
            files
                .map(|file| file.unwrap().path())
                .filter(|path| path.extension().is_some_and(|end| end == "eml"))
        };
        for words in &self.letters {
            eventually(words, async || {
                mail().any(|path| Server::read_mail(&path).to_string().contains(words))
            })
            .await;
        }
        mail().for_each(|path| fs::remove_file(path).unwrap());
    }

    pub async fn assert_exact(&self, server: &Server) {
        for (name, each_round) in [
            ("PromotionSent", SUBSCRIBERS as u64),
            ("PromotionStarted", 1),
            ("PaidUntilChanged", 1),
        ] {
            let stored = format!(
                "select count(*) from events where business_id = '{}' and type = '{name}'",
                self.shop.id
            );
            assert_eq!(
                server.database.number(&stored).await as u64,
                each_round * self.rounds,
                "{name}"
            );
        }
    }

    fn message(&self) -> String {
        format!("Oferta {}", self.rounds)
    }
}
