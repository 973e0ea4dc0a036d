use async_trait::async_trait;
use lealtad_domain::{Event, TillId, business::BusinessEvent};

use super::{
    code::{LASTS, Pairing, TillCode},
    list::{Till, TillOf},
};
use crate::{
    Result,
    access::{Caller, Right},
    commands::{Command, Commands, Fingerprint, Locked, Occasion},
    links::Links,
};

struct IssueCode {
    id: TillId,
    code: TillCode,
}

#[async_trait]
impl Command for IssueCode {
    type Reads = TillOf;

    fn right(&self) -> Right {
        Right::Govern
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("IssueTillCode", self.id))
    }

    fn reads(&self) -> Self::Reads {
        TillOf(self.id)
    }

    fn decide(&self, _: &Till, _: Occasion) -> Result<Vec<Event>> {
        Ok(vec![Event::Business(BusinessEvent::TillCodeIssued { till_id: self.id })])
    }

    async fn write_beside(&self, _: &Till, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        sqlx::query!(
            "update tills set code_hash = $3, code_expires_at = $4, code_issued_by = $5, code_used_with = null
             where business_id = $1 and id = $2",
            business.id.0,
            self.id.0,
            self.code.hash(),
            business.now() + LASTS,
            business.grant.account_id().map(|id| id.0),
        ).execute(business.connection()).await?;
        Ok(())
    }
}

/// For a till whose device was replaced or cleared. The paired one serves until the code is used.
pub async fn issue_code(
    commands: &Commands,
    links: &Links,
    caller: &Caller,
    id: TillId,
) -> Result<Pairing> {
    let code = TillCode::new(links, caller);
    let issue = IssueCode { id, code: code.clone() };
    Ok(code.of_till(links, commands.execute(caller, issue, TillOf(id)).await?.state))
}
