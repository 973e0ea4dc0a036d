use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, CustomerId};
use lealtad_eventlog::StoredTime;

use super::{NAME, Tally};
use crate::{Page, Read, Reads, business_profile};

/// What these queries wait for. The profile says which round is the latest.
const TALLY_PROJECTIONS: &[&str] = &[business_profile::NAME, NAME];

/// The customer is `None` once deleted. Their vote stays.
#[derive(Debug)]
pub struct Response {
    pub position: i64,
    pub survey_id: String,
    pub customer_id: Option<CustomerId>,
    pub customer_name: Option<String>,
    pub response: String,
    pub at: DateTime<Utc>,
}

/// The latest round, if there has been one.
pub async fn latest(reads: &Reads, business_id: BusinessId) -> sqlx::Result<Read<Option<Tally>>> {
    let query = sqlx::query_as!(
        Tally,
        "select survey_id, question, option1, option2, votes1, votes2 from survey_rounds
         where business_id = $1 and survey_id = (select survey_id from business_profiles where business_id = $1)",
        business_id.0,
    );
    reads.after(TALLY_PROJECTIONS, business_id, query.fetch_optional(reads.pool())).await
}

/// Every round, newest first.
pub async fn rounds(reads: &Reads, business_id: BusinessId) -> sqlx::Result<Read<Vec<Tally>>> {
    let query = sqlx::query_as!(
        Tally,
        "select survey_id, question, option1, option2, votes1, votes2 from survey_rounds
         where business_id = $1 order by survey_id desc",
        business_id.0,
    );
    reads.after(TALLY_PROJECTIONS, business_id, query.fetch_all(reads.pool())).await
}

/// The votes of a round, by default the latest, newest first.
pub async fn responses(
    reads: &Reads,
    business_id: BusinessId,
    survey_id: Option<&str>,
    cursor: Option<i64>,
) -> sqlx::Result<Read<Page<Response, i64>>> {
    let query = sqlx::query!(
        r#"select position as "position!", survey_id as "survey_id!", at as "at!: StoredTime",
                  voter.customer_id as "customer_id?", voter.name as "customer_name?",
                  case option when 1 then option1 else option2 end as "response!"
           from survey_votes vote join survey_rounds using (business_id, survey_id)
           left join lateral (select customer_id, name from cardholders
                              where business_id = $1 and card_ref = vote.ref limit 1) voter on true
           where business_id = $1 and position < $3
             and survey_id = coalesce($2, (select survey_id from business_profiles where business_id = $1))
           order by position desc limit $4"#,
        business_id.0,
        survey_id,
        cursor.unwrap_or(i64::MAX),
        Page::<Response, i64>::ROWS_TO_FETCH,
    )
    .map(|vote| Response {
        position: vote.position,
        survey_id: vote.survey_id,
        customer_id: vote.customer_id.map(CustomerId),
        customer_name: vote.customer_name,
        response: vote.response,
        at: vote.at.into(),
    });
    let read = reads.after(TALLY_PROJECTIONS, business_id, query.fetch_all(reads.pool())).await?;
    Ok(read.map(|rows| Page::of(rows, |row| row.position)))
}
