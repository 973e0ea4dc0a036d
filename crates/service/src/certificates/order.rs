//! One order with an ACME authority (RFC 8555), proved by its `http-01` challenge.

use std::{error::Error, iter::successors, ops::Range, time::Duration};

use chrono::{DateTime, Utc};
use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Identifier, NewAccount, NewOrder, Order,
    OrderStatus, RetryPolicy,
};
use rustls::{
    crypto::CryptoProvider,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::CertifiedKey,
};
use x509_cert::{Certificate, der::Decode};

use super::row::{Issued, Row};

type Result<T, E = Box<dyn Error + Send + Sync>> = std::result::Result<T, E>;

const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(60));
const NO_SUCH_ACCOUNT: &str = "urn:ietf:params:acme:error:accountDoesNotExist";

/// Returns a certificate that can be served, with its validity, or else the whole cause.
pub(super) async fn place(
    row: &Row,
    contact: Option<&str>,
) -> Result<(Issued, Range<DateTime<Utc>>), String> {
    let checked = async {
        let issued = obtain(row, contact).await?;
        let key = certified_key(&issued.chain, &issued.private_key)?;
        let validity = Certificate::from_der(key.end_entity_cert()?)?.tbs_certificate.validity;
        let [start, end] = [validity.not_before, validity.not_after]
            .map(|time| DateTime::UNIX_EPOCH + time.to_unix_duration());
        Result::<_>::Ok((issued, start..end))
    };
    checked.await.map_err(|error| {
        let causes = successors(Some(&*error as &dyn Error), |&error| error.source());
        causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
    })
}

pub(super) fn certified_key(chain: &str, private_key: &str) -> Result<CertifiedKey> {
    let chain = CertificateDer::pem_slice_iter(chain.as_bytes()).collect::<Result<_, _>>()?;
    let private_key = PrivateKeyDer::from_pem_slice(private_key.as_bytes())?;
    let provider = CryptoProvider::get_default().ok_or("no TLS provider is installed")?;
    Ok(CertifiedKey::from_der(chain, private_key, provider)?)
}

async fn obtain(row: &Row, contact: Option<&str>) -> Result<Issued> {
    let names = [Identifier::Dns(row.domain.clone())];
    let mut order = match account(row, contact).await?.new_order(&NewOrder::new(&names)).await {
        Err(instant_acme::Error::Api(problem))
            if problem.r#type.as_deref() == Some(NO_SUCH_ACCOUNT) =>
        {
            row.set_account(None).await?;
            account(row, contact).await?.new_order(&NewOrder::new(&names)).await?
        }
        placed => placed?,
    };
    accept_challenge(row, &mut order).await?;
    let status = order.poll_ready(&POLLING).await;
    if !matches!(status, Ok(OrderStatus::Ready)) {
        let why = match (refusal(&mut order).await?, status) {
            (Some(why), _) => why,
            // An order can show the failure before its challenge does.
            (None, Err(instant_acme::Error::Api(problem))) => problem.to_string(),
            (None, status) => format!("the order is {:?}", status?),
        };
        return Err(
            format!("{} must lead to this server, with port 80 open: {why}", row.domain).into()
        );
    }
    let private_key = order.finalize().await?;
    Ok(Issued { chain: order.poll_certificate(&POLLING).await?, private_key })
}

async fn account(row: &Row, contact: Option<&str>) -> Result<Account> {
    if let Some(stored) = row.account().await? {
        let account = Account::builder()?.from_credentials(serde_json::from_value(stored)?).await?;
        // The address may have changed, which is no reason to go without a certificate.
        if let Some(contact) = contact
            && let Err(error) = account.update_contacts(&[contact]).await
        {
            tracing::warn!(%error, "the authority did not take --acme-email");
        }
        return Ok(account);
    }
    let new = NewAccount {
        contact: contact.as_slice(),
        terms_of_service_agreed: true,
        only_return_existing: false,
    };
    let (account, credentials) =
        Account::builder()?.create(&new, row.directory.clone(), None).await?;
    row.set_account(Some(serde_json::to_value(credentials)?)).await?;
    Ok(account)
}

async fn accept_challenge(row: &Row, order: &mut Order) -> Result<()> {
    let mut authorizations = order.authorizations();
    let mut authorization =
        authorizations.next().await.ok_or("the order has no authorization")??;
    // An authority remembers a recent proof.
    if authorization.status == AuthorizationStatus::Pending {
        let challenge = authorization.challenge(ChallengeType::Http01);
        let mut challenge = challenge.ok_or("the authority offers no http-01 challenge")?;
        row.set_key_authorization(challenge.key_authorization().as_str()).await?;
        challenge.set_ready().await?;
    }
    Ok(())
}

/// What the authority met when it put its challenge.
async fn refusal(order: &mut Order) -> Result<Option<String>> {
    let mut authorizations = order.authorizations();
    let Some(authorization) = authorizations.next().await else { return Ok(None) };
    let mut authorization = authorization?;
    let mut challenges = authorization.refresh().await?.challenges.iter();
    Ok(challenges.find_map(|challenge| challenge.error.as_ref()?.detail.clone()))
}
