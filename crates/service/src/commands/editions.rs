//! Keeps an old form from overwriting a newer change. An edition is a digest of what can be edited
//! of a thing, so balances and counts move without making a new one.

use async_trait::async_trait;
use lealtad_domain::{
    CustomerId,
    survey::{Round, Survey},
    values::Text,
};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{CardOf, Cardholder, Locked, Read, Stop, TheSurvey, Wanted};
use crate::{Contact, Error, contacts};

#[derive(Clone, PartialEq)]
pub struct Edition(pub String);

/// The editions on which a write was made, any one of which will do. `None` takes whichever there is.
#[derive(Clone, Default)]
pub struct IfMatch(pub Option<Vec<Edition>>);

/// Reads something, and refuses the command if that is no longer the edition expected. A repeat
/// reads nothing, so it does not clash with its own change.
pub struct Unchanged<R>(pub R, pub IfMatch);

#[async_trait]
pub trait Editable: Read {
    async fn edition(state: &Self::State, business: &mut Locked<'_, '_>) -> sqlx::Result<Edition>;
}

impl Edition {
    pub fn of_survey(is_enabled: bool, banner_message: &Text, round: Option<&Round>) -> Self {
        Self::of(&(is_enabled, banner_message, round))
    }

    /// The details are the name, phone, e-mail and birthday. The id and the count of merges make a merge a
    /// new edition, seen from either card.
    pub fn of_customer(id: CustomerId, details: [Option<&str>; 4], merges: i64) -> Self {
        Self::of(&(id, details, merges))
    }

    pub(crate) fn of(editable: &impl Serialize) -> Self {
        let json = serde_json::to_vec(editable).expect("these are plain data");
        Self(hex::encode(&Sha256::digest(json)[..16]))
    }
}

#[async_trait]
impl<R: Editable> Read for Unchanged<R> {
    type State = R::State;

    fn want(&self, wanted: &mut Wanted) {
        self.0.want(wanted);
    }

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<R::State, Stop> {
        let Self(read, IfMatch(expected)) = self;
        let state = read.load(business).await?;
        if let Some(expected) = expected
            && !expected.contains(&R::edition(&state, business).await?)
        {
            return Err(Error::ChangedMeanwhile.into());
        }
        Ok(state)
    }
}

#[async_trait]
impl Editable for CardOf {
    async fn edition(holder: &Cardholder, business: &mut Locked<'_, '_>) -> sqlx::Result<Edition> {
        let contact = &holder.contact;
        let merges =
            contacts::merges_into(business.connection(), contact.business_id, contact.customer_id)
                .await?;
        let Contact { name, phone, email, birthday, .. } = contact;
        let details = [Some(name.as_str()), Some(phone), email.as_deref(), birthday.as_deref()];
        Ok(Edition::of_customer(contact.customer_id, details, merges))
    }
}

#[async_trait]
impl Editable for TheSurvey {
    async fn edition(survey: &Survey, _: &mut Locked<'_, '_>) -> sqlx::Result<Edition> {
        Ok(Edition::of_survey(survey.is_enabled, &survey.banner_message, survey.round.as_ref()))
    }
}
