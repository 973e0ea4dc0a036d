//! A branch's name and address, which are kept beside the log.

use async_trait::async_trait;
use lealtad_domain::{
    BranchId, BusinessId,
    values::{Text, fold},
};
use sqlx::PgExecutor;

use crate::{
    Error, Refusal, Result,
    commands::{Locked, Read, Stop},
};

pub(super) const NAME_TAKEN: Refusal =
    Refusal::taken("branch_name_taken", "name", "Ya tienes una sucursal con ese nombre.");

#[derive(Clone, PartialEq)]
pub struct Branch {
    pub id: BranchId,
    pub name: String,
    pub address: String,
    pub is_open: bool,
}

pub struct TheBranches;

/// It refuses the command if there is none.
pub struct BranchOf(pub BranchId);

impl Branch {
    /// Open and closed, oldest first. They are on posters, so any member may read them.
    pub async fn all(
        database: impl PgExecutor<'_>,
        business_id: BusinessId,
    ) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            "select id, name, address, is_open from branches where business_id = $1 order by position",
            business_id.0,
        )
        .fetch_all(database)
        .await
    }
}

#[async_trait]
impl Read for TheBranches {
    type State = Vec<Branch>;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Vec<Branch>, Stop> {
        let business_id = business.id;
        Ok(Branch::all(business.connection(), business_id).await?)
    }
}

#[async_trait]
impl Read for BranchOf {
    type State = Branch;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Branch, Stop> {
        let mut all = TheBranches.load(business).await?.into_iter();
        Ok(all.find(|branch| branch.id == self.0).ok_or(Error::NotFound)?)
    }
}

pub(super) fn require_free(branches: &[Branch], name: &Text, of: BranchId) -> Result<()> {
    let is_taken =
        branches.iter().any(|other| other.id != of && fold(&other.name) == fold(name.as_str()));
    if is_taken { Err(NAME_TAKEN.into()) } else { Ok(()) }
}
