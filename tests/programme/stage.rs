//! A shop on a controlled clock.

use crate::support::*;

pub struct Stage {
    pub server: Server,
    pub shop: Shop,
    pub clock: Clock,
}

impl Stage {
    /// On Monday 2 January 2090.
    pub async fn with(programme: Value) -> Self {
        let clock = Clock::at("2090-01-02 10:00");
        let server = clock.server().await;
        let stage = Self { shop: server.shop().await, server, clock };
        stage.change(programme).await;
        stage
    }

    pub async fn change(&self, changes: Value) {
        self.server.change_programme(&self.shop, changes).await;
    }

    pub async fn run_daily_work_at(&self, local: &str) {
        self.clock.set(local);
        self.server.run_daily_work().await;
    }

    /// Returns the path of the customer.
    pub async fn enrol(&self, number: usize, birthday: Option<&str>) -> String {
        let details = json!({ "name": "Ana", "phone": nth_phone(number), "birthday": birthday });
        format!(
            "/customers/{}",
            text(&self.shop.owner.post("/customers", details).await.is(201)["id"])
        )
    }

    pub async fn customer(&self, path: &str) -> Value {
        self.shop.owner.get(path).await.expect_ok()
    }

    pub async fn visit(&self, customer: &str, visit: Value) -> Value {
        self.shop.owner.post(&format!("{customer}/stamps"), visit).await.expect_ok()
    }

    pub async fn redeem_gift(&self, customer: &str, gift: &Value) -> Answer {
        self.shop
            .owner
            .post(&format!("{customer}/redemptions"), json!({ "giftId": gift["id"] }))
            .await
    }

    pub async fn events(&self, name: &str) -> Vec<Value> {
        self.shop.owner.all(&format!("/events?type={name}")).await
    }
}
