//! A throwaway certificate authority in the shape of Apple's, made with `openssl`.

use std::{
    fs,
    path::Path,
    sync::{Arc, LazyLock},
};

use chrono::{DateTime, TimeDelta, Utc};
use rustls::{
    RootCertStore, ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    server::WebPkiClientVerifier,
};

use crate::support::{command, scratch};

pub const PASS_TYPE: &str = "pass.example.lealtad";
pub const TEAM: &str = "A1B2C3D4E5";

const CONFIGURATION: &str = "
[ca]
default_ca = throwaway
[throwaway]
database = index
serial = serial
new_certs_dir = .
default_md = sha256
policy = anything
[anything]
[req]
distinguished_name = anything
[authority]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign, cRLSign
[pass]
basicConstraints = critical, CA:false
keyUsage = critical, digitalSignature
extendedKeyUsage = clientAuth, 1.2.840.113635.100.4.14
[loopback]
basicConstraints = critical, CA:false
extendedKeyUsage = serverAuth
subjectAltName = IP:127.0.0.1, DNS:localhost
";

pub static AUTHORITY: LazyLock<Authority> = LazyLock::new(Authority::new);

pub struct Authority {
    pub root: Identity,
    pub intermediate: Identity,
    pub pass: Identity,
    pub loopback: Identity,
}

/// Both in PEM.
pub struct Identity {
    pub certificate: String,
    pub key: String,
}

impl Authority {
    fn new() -> Self {
        // Past the decade in which tests set their clocks.
        let until = Utc::now() + TimeDelta::days(100 * 365);
        let root = issue("/CN=Throwaway Root", "authority", rsa_key(), None, until);
        let intermediate =
            issue("/CN=Throwaway Relations/OU=G4", "authority", rsa_key(), Some(&root), until);
        let pass = issue(&pass_subject(), "pass", rsa_key(), Some(&intermediate), until);
        let key = new_key("EC", "ec_paramgen_curve:P-256");
        let loopback = issue("/CN=Loopback", "loopback", key, Some(&root), until);
        Self { root, intermediate, pass, loopback }
    }

    /// Another certificate for the key of `pass`.
    pub fn pass_certificate_until(&self, until: DateTime<Utc>) -> String {
        let key = self.pass.key.clone();
        issue(&pass_subject(), "pass", key, Some(&self.intermediate), until).certificate
    }

    /// HTTP/2 or HTTP/1.1, for anyone.
    pub fn open_tls(&self) -> ServerConfig {
        self.tls(WebPkiClientVerifier::no_client_auth(), &["h2", "http/1.1"])
    }

    /// HTTP/2 alone, for the holders of a certificate from the intermediate.
    pub fn mutual_tls(&self) -> ServerConfig {
        let mut issuers = RootCertStore::empty();
        issuers.add(self.intermediate.der()).unwrap();
        let clients = WebPkiClientVerifier::builder_with_provider(issuers.into(), provider());
        self.tls(clients.build().unwrap(), &["h2"])
    }

    fn tls(
        &self,
        clients: Arc<dyn rustls::server::danger::ClientCertVerifier>,
        protocols: &[&str],
    ) -> ServerConfig {
        let key = PrivateKeyDer::from_pem_slice(self.loopback.key.as_bytes()).unwrap();
        let mut tls = ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_client_cert_verifier(clients)
            .with_single_cert(vec![self.loopback.der()], key)
            .unwrap();
        tls.alpn_protocols = protocols.iter().map(|name| name.as_bytes().to_vec()).collect();
        tls
    }
}

impl Identity {
    pub fn der(&self) -> CertificateDer<'static> {
        CertificateDer::from_pem_slice(self.certificate.as_bytes()).unwrap()
    }
}

/// Runs in `dir`, and gives what it printed or why it failed.
pub fn openssl(dir: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = command("openssl").current_dir(dir).args(arguments).output().unwrap();
    let [printed, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if output.status.success() { Ok(printed) } else { Err(errors) }
}

pub fn rsa_key() -> String {
    new_key("RSA", "rsa_keygen_bits:2048")
}

fn new_key(algorithm: &str, option: &str) -> String {
    openssl(scratch().path(), &["genpkey", "-algorithm", algorithm, "-pkeyopt", option]).unwrap()
}

fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    #[expect(deprecated)]
    rustls::crypto::ring::default_provider().into()
}

fn pass_subject() -> String {
    format!("/UID={PASS_TYPE}/CN=Pass Type ID: {PASS_TYPE}/OU={TEAM}/O=Lealtad/C=MX")
}

/// With no issuer it signs itself.
fn issue(
    subject: &str,
    extensions: &str,
    key: String,
    issuer: Option<&Identity>,
    until: DateTime<Utc>,
) -> Identity {
    let dir = scratch();
    let write = |name: &str, contents: &str| fs::write(dir.path().join(name), contents).unwrap();
    write("configuration", CONFIGURATION);
    write("index", "");
    write("serial", &format!("01{:016X}", rand::random::<u64>()));
    write("key", &key);
    let request = ["req", "-config", "configuration", "-new", "-key", "key", "-subj", subject];
    write("request", &openssl(dir.path(), &request).unwrap());

    let signer = match issuer {
        Some(issuer) => {
            write("issuer", &format!("{}{}", issuer.certificate, issuer.key));
            "-cert issuer -keyfile issuer"
        }
        None => "-selfsign -keyfile key",
    };
    let signing = format!(
        "ca -config configuration -batch -notext -preserveDN -in request {signer} \
         -extensions {extensions} -startdate 20200101000000Z -enddate {}",
        until.format("%Y%m%d%H%M%SZ")
    );
    let certificate = openssl(dir.path(), &signing.split(' ').collect::<Vec<_>>()).unwrap();
    Identity { certificate, key }
}
