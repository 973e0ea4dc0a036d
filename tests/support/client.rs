use reqwest::{Method, Response, header::HeaderMap};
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
    pub bytes: Vec<u8>,
}

/// A stream of server-sent events.
pub struct Events {
    response: Response,
    unread: String,
}

impl Events {
    /// The data of the next event, or its name if it has one. `None` when the stream has ended.
    pub async fn next(&mut self) -> Option<Value> {
        let (name, data) = self.read().await?;
        Some(if name.is_empty() { data } else { name.into() })
    }

    pub async fn next_named(&mut self) -> (String, Value) {
        self.read().await.unwrap()
    }

    /// Passes over heartbeats.
    async fn read(&mut self) -> Option<(String, Value)> {
        loop {
            while let Some((event, rest)) = self.unread.clone().split_once("\n\n") {
                self.unread = rest.to_owned();
                let field = |name| event.lines().find_map(|line| line.strip_prefix(name));
                let name = field("event: ").unwrap_or_default();
                if let Some(data) = field("data: ").filter(|_| name != "beat") {
                    return Some((name.to_owned(), serde_json::from_str(data).unwrap()));
                }
            }
            let chunk = tokio::time::timeout(super::PATIENCE, self.response.chunk()).await.unwrap();
            self.unread += std::str::from_utf8(&chunk.unwrap()?).unwrap();
        }
    }
}

pub fn http_builder() -> reqwest::ClientBuilder {
    #[expect(deprecated)]
    rustls::crypto::ring::default_provider().install_default().ok();
    reqwest::Client::builder().no_proxy()
}

fn http_client(connections_kept: usize) -> reqwest::Client {
    http_builder().tls_certs_only([]).pool_max_idle_per_host(connections_kept).build().unwrap()
}

impl Client {
    pub fn new(origin: &str) -> Self {
        // No connection is kept, because tests restart the server behind it.
        Self {
            http: http_client(0),
            origin: origin.to_owned(),
            base: "/api/v1".to_owned(),
            headers: Vec::new(),
        }
    }

    pub fn keeping_connections(&self) -> Self {
        Self { http: http_client(usize::MAX), ..self.clone() }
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
        let response = self.open(method, path, body.into()).await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let is_endless =
            headers.get("content-type").is_some_and(|kind| kind == "text/event-stream");
        let bytes = if is_endless { Vec::new() } else { response.bytes().await?.into() };
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Answer {
            status,
            headers,
            body: serde_json::from_str(&text).unwrap_or_default(),
            text,
            bytes,
        })
    }

    pub async fn events(&self, path: &str) -> Events {
        let response = self.open("GET", path, Vec::new()).await.unwrap();
        assert_eq!(response.status(), 200);
        Events { response, unread: String::new() }
    }

    async fn open(&self, method: &str, path: &str, body: Vec<u8>) -> reqwest::Result<Response> {
        let url = format!("{}{}{path}", self.origin, self.base);
        let mut request = self.http.request(Method::from_bytes(method.as_bytes()).unwrap(), url);
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        request.header("Content-Type", "application/json").body(body).send().await
    }

    /// Every item of a list, page after page.
    pub async fn all(&self, path: &str) -> Vec<Value> {
        let separator = if path.contains('?') { '&' } else { '?' };
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("{path}{separator}cursor={cursor}")).await.expect_ok();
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
    pub fn expect_ok(&self) -> Value {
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

    /// `name=value`, as a browser would send back the cookie that this answer sets.
    pub fn cookie(&self, name: &str) -> Option<String> {
        let all = self.headers.get_all("set-cookie").into_iter();
        let mut pairs = all.map(|line| line.to_str().unwrap().split(';').next().unwrap());
        pairs.find(|pair| pair.starts_with(&format!("{name}="))).map(str::to_owned)
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
