use sha2::{Digest, Sha256};
use url::Url;

const CODE_BYTES: usize = 16;

/// A single-use secret that travels in a link. Only its hash is stored.
pub struct Code(String);

impl Code {
    /// Takes the code alone or the whole link that it came in.
    pub fn parse(typed: &str) -> Self {
        Self(typed.rsplit('=').next().unwrap_or_default().trim().to_lowercase())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn random() -> Self {
        Self(hex::encode(rand::random::<[u8; CODE_BYTES]>()))
    }

    /// The same code for the same `parts`, so a retried request can be answered without storing it.
    pub(crate) fn derived(secret: &str, parts: &[&[u8]]) -> Self {
        let hash = parts.iter().fold(Sha256::new_with_prefix(secret), Sha256::chain_update);
        Self(hex::encode(&hash.finalize()[..CODE_BYTES]))
    }

    pub(crate) fn hash(&self) -> [u8; 32] {
        Sha256::digest(&self.0).into()
    }

    /// The code goes in the fragment, which browsers send to no server.
    pub(crate) fn link(&self, public_url: &Url, path: &str, name: &str) -> String {
        format!("{}{path}#{name}={}", public_url.origin().ascii_serialization(), self.0)
    }
}
