use serde_json::{Value, json};

use super::{Answer, Client, Server, text};

pub const PASSWORD: &str = "contraseña-1";

/// A registered business.
pub struct Shop {
    pub id: String,
    pub slug: String,
    pub email: String,
    /// The owner, at the root of the API.
    pub account: Client,
    /// The owner, at the business's routes.
    pub owner: Client,
    /// A visitor, at its public routes.
    pub public: Client,
    pub(super) visitor: Client,
}

/// The id in a customer's path.
pub fn id_of(customer: &str) -> &str {
    customer.trim_start_matches("/customers/")
}

impl Server {
    pub async fn shop(&self) -> Shop {
        self.shop_named("Café Luna", &format!("{}@example.com", uuid::Uuid::new_v4().simple()))
            .await
    }

    pub async fn shop_named(&self, name: &str, email: &str) -> Shop {
        let body = json!({ "businessName": name, "email": email, "password": PASSWORD });
        Shop::of(self, &self.visitor.post("/auth/register", body).await.is(201))
    }
}

impl Shop {
    pub fn of(server: &Server, session: &Value) -> Self {
        let (id, slug) = (text(&session["business"]["id"]), text(&session["business"]["slug"]));
        let account = server.visitor.signed_in(session);
        Self {
            owner: account.at(&format!("/businesses/{id}")),
            public: server.visitor.at(&format!("/public/{slug}")),
            visitor: server.visitor.clone(),
            email: text(&session["user"]["email"]),
            id,
            slug,
            account,
        }
    }

    /// Returns the path of the customer, under the business's.
    pub async fn enroll(&self, name: &str, phone: &str) -> String {
        let customer = self.owner.post("/customers", json!({ "name": name, "phone": phone })).await;
        format!("/customers/{}", text(&customer.is(201)["id"]))
    }

    pub async fn customer(&self) -> String {
        self.enroll("María Gómez", "5512345678").await
    }

    pub async fn stamp(&self, customer: &str, quantity: i64) -> Value {
        self.owner
            .post(&format!("{customer}/stamps"), json!({ "quantity": quantity }))
            .await
            .expect_ok()
    }

    pub async fn redeem(&self, customer: &str) -> Answer {
        self.owner.post(&format!("{customer}/redemptions"), json!({})).await
    }

    pub async fn reverse(&self, customer: &str, entry: &Value) -> Answer {
        self.owner
            .post(&format!("{customer}/reversals"), json!({ "position": entry["position"] }))
            .await
    }

    pub async fn merge(&self, source: &str, survivor: &str) -> Answer {
        self.owner.post(&format!("{survivor}/merges"), json!({ "sourceId": id_of(source) })).await
    }

    pub async fn import(&self, query: &str, file: impl Into<Vec<u8>>) -> Answer {
        self.owner.send("POST", &format!("/imports?{query}"), file).await
    }

    pub async fn stamps(&self, customer: &str) -> i64 {
        self.owner.get(customer).await.expect_ok()["stamps"].as_i64().unwrap()
    }

    /// Returns the id of the round.
    pub async fn open_survey(&self, question: &str) -> String {
        let survey =
            json!({ "isEnabled": true, "question": question, "option1": "Sí", "option2": "No" });
        text(&self.owner.patch("/survey", survey).await.expect_ok()["surveyId"])
    }

    pub async fn vote(&self, customer: &str, survey_id: &str, option: i64) -> Answer {
        let customer_id = id_of(customer);
        let vote = json!({ "customerId": customer_id, "surveyId": survey_id, "option": option });
        self.public.post("/votes", vote).await
    }

    /// Returns the new member's session.
    pub async fn admit(&self, role: &str, email: &str, name: &str) -> Value {
        let invitation =
            self.owner.post("/invitations", json!({ "role": role, "email": email })).await;
        let body =
            json!({ "code": invitation.is(201)["code"], "password": PASSWORD, "name": name });
        self.visitor.post("/auth/invitation", body).await.is(201)
    }

    /// A new member, at the business's routes.
    pub async fn member(&self, role: &str) -> Client {
        let session = self.admit(role, &format!("{role}@example.com"), role).await;
        self.visitor.signed_in(&session).at(&format!("/businesses/{}", self.id))
    }

    pub async fn head(&self) -> i64 {
        self.owner.get("/events?order=newest").await.expect_ok()["items"][0]["position"]
            .as_i64()
            .unwrap()
    }

    pub async fn exported_log(&self) -> Vec<Value> {
        let export = self.owner.get("/events.ndjson").await;
        assert_eq!(export.status, 200);
        export.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub async fn verification(&self) -> Value {
        self.owner.post("/verifications", json!({})).await.expect_ok()
    }

    pub async fn assert_verifies(&self) {
        let verification = self.verification().await;
        assert_eq!((&verification["ok"], &verification["problems"]), (&json!(true), &json!([])));
    }
}

pub fn nth_phone(number: usize) -> String {
    format!("55{number:08}")
}

/// Which of a server's writers takes a business's commands.
pub fn writer_of(business_id: &str) -> u128 {
    uuid::Uuid::parse_str(business_id).unwrap().as_u128() % lealtad_eventlog::WRITERS as u128
}
