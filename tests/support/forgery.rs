//! Logs that are changed and then hashed again, so that only the rules can expose them.

use sha2::{Digest, Sha256};

use super::{Outcome, Shop, Value, json, lealtad};

#[derive(Clone)]
pub struct Log(pub Vec<Value>);

/// The log, and the position at which it stops being possible.
pub type Forgery = (Log, usize);

impl Log {
    pub async fn of(shop: &Shop) -> Self {
        Self(shop.exported_log().await)
    }

    /// The position of the `nth` event of a type, from 0.
    pub fn find(&self, name: &str, nth: usize) -> usize {
        let mut found = (1..=self.0.len()).filter(|&position| self.at(position)["type"] == name);
        found.nth(nth).unwrap_or_else(|| panic!("the log lacks {name} {nth}"))
    }

    pub fn at(&self, position: usize) -> &Value {
        &self.0[position - 1]
    }

    /// Sets each field, named by its JSON pointer. Null removes it.
    pub fn edit(&self, position: usize, fields: &Value) -> Forgery {
        let mut log = self.clone();
        for (pointer, value) in fields.as_object().unwrap() {
            let (parent, name) = pointer.rsplit_once('/').unwrap();
            let parent = log.0[position - 1].pointer_mut(parent).unwrap().as_object_mut().unwrap();
            match value {
                Value::Null => parent.remove(name),
                _ => parent.insert(name.to_owned(), value.clone()),
            };
        }
        assert_ne!(log.0, self.0, "{fields} changes nothing");
        (log, position)
    }

    /// The log up to `last`, and then a copy of another event, made at that moment.
    pub fn follow(&self, last: usize, original: usize) -> Forgery {
        let mut log = Self(self.0[..last].to_vec());
        let mut copy = self.at(original).clone();
        (copy["position"], copy["at"]) = (json!(last + 1), self.at(last)["at"].clone());
        if copy["type"] == "GiftGranted" {
            copy["data"]["gift"]["id"] = json!(last + 1);
        }
        log.0.push(copy);
        (log, last + 1)
    }

    pub fn repeat(&self, position: usize) -> Forgery {
        self.follow(position, position)
    }

    pub async fn verify(self) -> Outcome {
        verify_file(lines(&rehashed(self.0)), &[]).await
    }
}

pub fn edited((log, position): Forgery, fields: &Value) -> Forgery {
    log.edit(position, fields)
}

pub async fn assert_each_is_located(forgeries: Vec<(String, Forgery)>) {
    let mut missed = Vec::new();
    for (what, (forged, position)) in forgeries {
        let Outcome { succeeded, stdout, stderr } = forged.verify().await;
        if succeeded
            || !format!("{stdout}{stderr}").contains(&format!("Rule at position {position}:"))
        {
            missed.push(format!("{what}, at {position}: {stdout}{stderr}"));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

/// The chain as the auditor's guide gives it, with none of the product's code.
pub fn rehashed(mut events: Vec<Value>) -> Vec<Value> {
    let mut hash = [0_u8; 32];
    for event in &mut events {
        event.as_object_mut().unwrap().remove("hash");
        let canonical = serde_json_canonicalizer::to_vec(event).unwrap();
        hash = Sha256::new().chain_update(hash).chain_update(canonical).finalize().into();
        event["hash"] = hex::encode(hash).into();
    }
    events
}

pub fn lines(events: &[Value]) -> String {
    events.iter().map(|event| format!("{event}\n")).collect()
}

pub async fn verify_file(contents: impl AsRef<[u8]>, more: &[&str]) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    lealtad(&[&["audit", "verify", "--file", file.path().to_str().unwrap()], more].concat()).await
}
