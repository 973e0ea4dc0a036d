//! The rounds of each survey, their counts and their votes.

mod queries;
#[cfg(test)]
mod tests;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{
    BusinessId, CustomerRef, Event, Replay,
    customer::CustomerEvent,
    survey::{Choice, Round, SurveyEvent},
};
use lealtad_eventlog::{Decoded, Projection, ProjectionError, StoredTime, Table, column};
use lealtad_pool::Connection;
pub use queries::{Response, latest, responses, rounds};
use serde::Serialize;

const NAME: &str = "survey_tally";
const ROUNDS: Table = Table {
    name: "survey_rounds",
    title: "Resultados de las encuestas",
    labels: &[
        ("question", "pregunta"),
        ("option1", "opción 1"),
        ("option2", "opción 2"),
        ("votes1", "votos de la opción 1"),
        ("votes2", "votos de la opción 2"),
    ],
};
const VOTES: Table = Table {
    name: "survey_votes",
    title: "Votos",
    labels: &[("customer", "cliente"), ("option", "opción"), ("at", "fecha")],
};

pub(crate) struct SurveyTallies;

#[derive(Debug, PartialEq, Serialize)]
pub struct Tally {
    pub survey_id: String,
    pub question: String,
    pub option1: String,
    pub option2: String,
    pub votes1: i64,
    pub votes2: i64,
}

#[derive(PartialEq, Serialize)]
struct VoteRow {
    #[serde(skip)]
    business_id: BusinessId,
    survey_id: String,
    position: i64,
    customer: CustomerRef,
    option: i16,
    at: DateTime<Utc>,
}

#[async_trait]
impl Projection<Event, Replay> for SurveyTallies {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> i32 {
        1
    }

    fn tables(&self) -> &'static [&'static str] {
        &[ROUNDS.name, VOTES.name]
    }

    async fn apply(
        &self,
        connection: &mut Connection,
        events: &[&Decoded<Event>],
    ) -> Result<(), ProjectionError> {
        let (mut rounds, mut votes) = (Vec::new(), Vec::new());
        for &&Decoded { business_id, position, at, ref event, .. } in events {
            match *event {
                Event::Survey(SurveyEvent::SurveyRoundStarted(ref round)) => {
                    rounds.push((business_id, round))
                }
                Event::Customer(customer, CustomerEvent::VoteCast { survey_id, option }) => votes
                    .push(VoteRow {
                        business_id,
                        survey_id: survey_id.into(),
                        position,
                        customer,
                        option: option as i16,
                        at,
                    }),
                _ => {}
            }
        }
        start_rounds(connection, &rounds).await?;
        count_votes(connection, &votes).await
    }

    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: BusinessId,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let found_rounds = sqlx::query_as!(
            Tally,
            "select survey_id, question, option1, option2, votes1, votes2 from survey_rounds where business_id = $1",
            business_id.0,
        )
        .fetch_all(&mut *connection)
        .await?;
        let found_votes = sqlx::query_as!(
            VoteRow,
            r#"select business_id, survey_id, position, ref as customer, option, at as "at: StoredTime"
               from survey_votes where business_id = $1"#,
            business_id.0,
        )
        .fetch_all(connection)
        .await?;
        let rounds = replayed.rounds.iter().map(|tally| Tally {
            survey_id: tally.round.survey_id.into(),
            question: tally.round.question.clone().into(),
            option1: tally.round.option1.clone().into(),
            option2: tally.round.option2.clone().into(),
            votes1: tally.count(Choice::First),
            votes2: tally.count(Choice::Second),
        });
        let votes = replayed.rounds.iter().flat_map(|tally| {
            tally.votes.iter().map(|vote| VoteRow {
                business_id,
                survey_id: tally.round.survey_id.into(),
                position: vote.moment.position,
                customer: vote.customer,
                option: vote.option as i16,
                at: vote.moment.at,
            })
        });
        let by_id = |round: Tally| (round.survey_id.clone(), round);
        let by_key = |vote: VoteRow| (format!("{}/{}", vote.survey_id, vote.position), vote);
        let mut described =
            ROUNDS.differences(rounds.map(by_id), found_rounds.into_iter().map(by_id));
        described.extend(VOTES.differences(votes.map(by_key), found_votes.into_iter().map(by_key)));
        Ok(described)
    }
}

async fn start_rounds(
    connection: &mut Connection,
    rounds: &[(BusinessId, &Round)],
) -> sqlx::Result<()> {
    if rounds.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "insert into survey_rounds (business_id, survey_id, question, option1, option2)
         select * from unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::text[])",
        &column(rounds, |(business_id, _)| business_id.0),
        &column(rounds, |(_, round)| round.survey_id.to_string()),
        column(rounds, |(_, round)| round.question.as_str()) as Vec<&str>,
        column(rounds, |(_, round)| round.option1.as_str()) as Vec<&str>,
        column(rounds, |(_, round)| round.option2.as_str()) as Vec<&str>,
    )
    .execute(connection)
    .await?;
    Ok(())
}

async fn count_votes(
    connection: &mut Connection,
    votes: &[VoteRow],
) -> Result<(), ProjectionError> {
    if votes.is_empty() {
        return Ok(());
    }
    let counted = sqlx::query_scalar!(
        r#"with new_votes as (
               insert into survey_votes (business_id, survey_id, position, ref, option, at)
               select * from unnest($1::uuid[], $2::text[], $3::bigint[], $4::uuid[], $5::smallint[], $6::timestamptz[])
               returning business_id, survey_id, option
           ), counted as (
               update survey_rounds round set votes1 = votes1 + new.first, votes2 = votes2 + new.second
               from (select business_id, survey_id, count(*) filter (where option = 1) as first,
                            count(*) filter (where option = 2) as second
                     from new_votes group by 1, 2) new
               where (round.business_id, round.survey_id) = (new.business_id, new.survey_id)
               returning new.first + new.second as votes
           )
           select coalesce(sum(votes), 0)::bigint as "votes!" from counted"#,
        &column(votes, |vote| vote.business_id.0),
        column(votes, |vote| vote.survey_id.as_str()) as Vec<&str>,
        &column(votes, |vote| vote.position),
        &column(votes, |vote| vote.customer.0),
        &column(votes, |vote| vote.option),
        &column(votes, |vote| vote.at),
    )
    .fetch_one(connection)
    .await?;
    if counted == votes.len() as i64 {
        Ok(())
    } else {
        Err(ProjectionError::MissingRow(ROUNDS.name))
    }
}
