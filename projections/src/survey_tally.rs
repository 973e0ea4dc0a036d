//! The rounds of each survey, their counts and their votes.

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{
    Event, Replay,
    customer::CustomerEvent,
    survey::{Choice, Round, SurveyEvent},
};
use lealtad_eventlog::{Decoded, Projection, ProjectionError, Table, column};
use lealtad_pool::Connection;
use serde::Serialize;
use sqlx::FromRow;
use uuid::Uuid;

use crate::{Page, Read, Reads};

pub(crate) const NAME: &str = "survey_tally";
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

#[derive(Debug, PartialEq, Serialize, FromRow)]
pub struct Tally {
    pub survey_id: String,
    pub question: String,
    pub option1: String,
    pub option2: String,
    pub votes1: i64,
    pub votes2: i64,
}

/// The customer is `None` once deleted. Their vote stays.
#[derive(Debug, FromRow)]
pub struct Response {
    pub position: i64,
    pub survey_id: String,
    pub customer_id: Option<Uuid>,
    pub customer_name: Option<String>,
    pub response: String,
    pub at: DateTime<Utc>,
}

#[derive(PartialEq, Serialize, FromRow)]
struct VoteRow {
    #[serde(skip)]
    business_id: Uuid,
    survey_id: String,
    position: i64,
    #[sqlx(rename = "ref")]
    customer: Uuid,
    option: i16,
    #[sqlx(try_from = "lealtad_eventlog::StoredTime")]
    at: DateTime<Utc>,
}

impl Reads {
    /// The latest round, if there has been one.
    pub async fn tally(&self, business_id: Uuid) -> sqlx::Result<Read<Option<Tally>>> {
        let query = sqlx::query_as(
            "select * from survey_rounds where business_id = $1 and survey_id = (
                 select profile #>> '{survey,round,surveyId}' from business_profiles where business_id = $1)",
        );
        Read::after(&self.tallies, business_id, query.bind(business_id).fetch_optional(&self.pool))
            .await
    }

    /// Every round, newest first.
    pub async fn rounds(&self, business_id: Uuid) -> sqlx::Result<Read<Vec<Tally>>> {
        let query = sqlx::query_as(
            "select * from survey_rounds where business_id = $1 order by survey_id desc",
        );
        Read::after(&self.tallies, business_id, query.bind(business_id).fetch_all(&self.pool)).await
    }

    /// The votes of a round, by default the latest, newest first.
    pub async fn responses(
        &self,
        business_id: Uuid,
        survey_id: Option<&str>,
        cursor: Option<i64>,
    ) -> sqlx::Result<Read<Page<Response, i64>>> {
        let responses = sqlx::query_as(
            "select position, survey_id, customer_id, name as customer_name, at,
                    case option when 1 then option1 else option2 end as response
             from survey_votes v join survey_rounds using (business_id, survey_id)
             left join lateral (select customer_id, name from contacts c where c.business_id = $1 and c.ref = v.ref
                                union all
                                select c.customer_id, name from merged_cards m
                                join contacts c on (c.business_id, c.customer_id) = ($1, m.survivor_id)
                                where m.business_id = $1 and m.ref = v.ref) voter on true
             where business_id = $1 and position < $3 and survey_id = coalesce($2, (
                 select profile #>> '{survey,round,surveyId}' from business_profiles where business_id = $1))
             order by position desc limit $4",
        )
        .bind(business_id)
        .bind(survey_id)
        .bind(cursor.unwrap_or(i64::MAX))
        .bind(Page::<Response, i64>::ROWS_TO_FETCH)
        .fetch_all(&self.pool);
        let read = Read::after(&self.tallies, business_id, responses).await?;
        Ok(read.map(|rows| Page::of(rows, |row: &Response| row.position)))
    }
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
                        customer: customer.0,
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
        business_id: Uuid,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let found_rounds: Vec<Tally> =
            sqlx::query_as("select * from survey_rounds where business_id = $1")
                .bind(business_id)
                .fetch_all(&mut *connection)
                .await?;
        let found_votes: Vec<VoteRow> =
            sqlx::query_as("select * from survey_votes where business_id = $1")
                .bind(business_id)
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
                customer: vote.customer.0,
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

async fn start_rounds(connection: &mut Connection, rounds: &[(Uuid, &Round)]) -> sqlx::Result<()> {
    if rounds.is_empty() {
        return Ok(());
    }
    sqlx::query(
        "insert into survey_rounds (business_id, survey_id, question, option1, option2)
         select * from unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::text[])",
    )
    .bind(column(rounds, |(business_id, _)| *business_id))
    .bind(column(rounds, |(_, round)| round.survey_id.to_string()))
    .bind(column(rounds, |(_, round)| round.question.as_str()))
    .bind(column(rounds, |(_, round)| round.option1.as_str()))
    .bind(column(rounds, |(_, round)| round.option2.as_str()))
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
    let counted: i64 = sqlx::query_scalar(
        "with new_votes as (
             insert into survey_votes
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
         select coalesce(sum(votes), 0)::bigint from counted",
    )
    .bind(column(votes, |vote| vote.business_id))
    .bind(column(votes, |vote| vote.survey_id.as_str()))
    .bind(column(votes, |vote| vote.position))
    .bind(column(votes, |vote| vote.customer))
    .bind(column(votes, |vote| vote.option))
    .bind(column(votes, |vote| vote.at))
    .fetch_one(connection)
    .await?;
    if counted == votes.len() as i64 {
        Ok(())
    } else {
        Err(ProjectionError::MissingRow(ROUNDS.name))
    }
}
