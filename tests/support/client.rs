use reqwest::{Method, header::HeaderMap};
use serde_json::Value;

/// A caller of the API. Paths are relative to `base`.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    origin: String,
    base: String,
    headers: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub body: Value,
}

impl Client {
    pub fn new(origin: &str) -> Self {
        #[expect(deprecated)]
        rustls::crypto::ring::default_provider().install_default().ok();
        // No connection is kept, because tests restart the server behind it.
        let http =
            reqwest::Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0);
        let http = http.build().unwrap();
        Self { http, origin: origin.to_owned(), base: "/api/v1".to_owned(), headers: Vec::new() }
    }

    pub fn with(&self, header: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.retain(|(name, _)| name != header);
        client.headers.push((header.to_owned(), value.to_owned()));
        client
    }

    pub fn keyed(&self, key: &str) -> Self {
        self.with("Idempotency-Key", key)
    }

    pub fn signed_in(&self, session: &Value) -> Self {
        self.with("Authorization", &format!("Bearer {}", session["token"].as_str().unwrap()))
    }

    /// The same caller, with paths that start deeper in the API.
    pub fn at(&self, path: &str) -> Self {
        Self { base: format!("{}{path}", self.base), ..self.clone() }
    }

    pub fn outside_api(&self) -> Self {
        Self { base: String::new(), ..self.clone() }
    }

    /// The same caller, talking to another server.
    pub fn via(&self, origin: &str) -> Self {
        Self { origin: origin.to_owned(), ..self.clone() }
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.send("GET", path, Vec::new()).await
    }

    pub async fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, Vec::new()).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string()).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Answer {
        self.send("PATCH", path, body.to_string()).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Answer {
        self.send("PUT", path, body.to_string()).await
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<Vec<u8>>) -> Answer {
        self.try_send(method, path, body).await.unwrap()
    }

    pub async fn try_send(
        &self,
        method: &str,
        path: &str,
        body: impl Into<Vec<u8>>,
    ) -> reqwest::Result<Answer> {
        let url = format!("{}{}{path}", self.origin, self.base);
        let mut request = self.http.request(Method::from_bytes(method.as_bytes()).unwrap(), url);
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let response =
            request.header("Content-Type", "application/json").body(body.into()).send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = String::from_utf8_lossy(&response.bytes().await?).into_owned();
        Ok(Answer { status, headers, body: serde_json::from_str(&text).unwrap_or_default(), text })
    }

    /// Every item of a list, page after page.
    pub async fn all(&self, path: &str) -> Vec<Value> {
        let separator = if path.contains('?') { '&' } else { '?' };
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("{path}{separator}cursor={cursor}")).await.ok();
            items.extend(page["items"].as_array().unwrap().iter().cloned());
            let Some(next) = page["nextCursor"].as_str() else { return items };
            cursor = next.to_owned();
        }
    }

    /// A POST as it goes over the wire, for tests that need the socket itself.
    pub fn raw_post(&self, path: &str, body: &str) -> String {
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let length = body.len();
        format!(
            "POST {}{path} HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {length}\r\n\r\n{body}",
            self.base
        )
    }
}

impl Answer {
    #[track_caller]
    pub fn is(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.body.clone()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        self.is(200)
    }

    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> Value {
        assert_eq!(
            (self.status, self.body["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.text
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_ne!(self.body["detail"].as_str().unwrap(), "");
        self.body.clone()
    }

    /// The message for a field that was refused.
    #[track_caller]
    pub fn invalid(&self, field: &str) -> String {
        super::text(&self.refused(422, "invalid_fields")["errors"][field])
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
