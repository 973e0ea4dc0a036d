//! The pushes of one promotion that are in the air, and the record of how each landed.

use std::{collections::HashSet, sync::Arc, time::Duration};

use chrono::{DateTime, Utc};
use futures_util::future::join_all;
use lealtad_domain::{BusinessId, CustomerRef, PromotionId};
use lealtad_eventlog::{EventLog, column};
use tokio::task::JoinSet;

use super::mailing::{Recipient, State};
use crate::{
    Error, Result,
    push::{Message, Outcome, Push},
};

const BACK_OFF_MAX: Duration = Duration::from_mins(15);
const ASKED_WAIT_MAX: Duration = Duration::from_hours(1);

#[derive(Default)]
pub(super) struct Deliveries {
    flying: JoinSet<Landing>,
    pub busy: HashSet<CustomerRef>,
    /// The services that left a push unanswered. The rest of theirs wait for a later round, so that they
    /// cannot fill every place.
    silent: HashSet<String>,
}

struct Landing {
    card: CustomerRef,
    seen_at: DateTime<Utc>,
    /// For each of the card's subscriptions, with its service.
    outcomes: Vec<(String, Outcome)>,
}

impl Deliveries {
    pub fn start(&mut self, push: &Arc<Push>, to: &Recipient, message: Message) {
        let (push, card, seen_at) = (push.clone(), to.card, to.seen_at);
        let targets =
            column(&to.subscriptions, |it| (it.clone(), self.silent.contains(&it.service())));
        self.busy.insert(card);
        self.flying.spawn(async move {
            let sends = targets.iter().map(async |(to, is_silent)| {
                (
                    to.service(),
                    if *is_silent { Outcome::Unanswered } else { push.send(to, &message).await },
                )
            });
            Landing { card, seen_at, outcomes: join_all(sends).await }
        });
    }

    /// Waits for at least one, and records all that have landed.
    pub async fn land(
        &mut self,
        log: &EventLog,
        business_id: BusinessId,
        id: PromotionId,
    ) -> Result<()> {
        let first = self.flying.join_next().await;
        let landed = first.into_iter().chain(std::iter::from_fn(|| self.flying.try_join_next()));
        let landed: Vec<Landing> = landed.collect::<Result<_, _>>().map_err(Error::internal)?;
        for landing in &landed {
            self.busy.remove(&landing.card);
            let unanswered =
                landing.outcomes.iter().filter(|(_, outcome)| *outcome == Outcome::Unanswered);
            self.silent.extend(unanswered.map(|(service, _)| service.clone()));
        }
        sqlx::query!(
            "update promotion_recipients r
             set state = new.state, reached_at = case
                 when new.state = 'pushed' then $3::timestamptz end, attempts = attempts + 1,
                 retry_at = now() + make_interval(secs => greatest(new.asked, least($4, 2 ^ least(attempts + 1, 20))))
             from unnest($1::uuid[], $2::uuid[], $5::uuid[], $6::timestamptz[], $7::text[], $8::float8[])
               as new (business_id, promotion_id, ref, seen_at, state, asked)
             where (r.business_id, r.promotion_id, r.ref, r.seen_at) = (new.business_id, new.promotion_id, new.ref,
                 new.seen_at)
               and r.state || '' = 'queued'",
            &column(&landed, |_| business_id.0),
            &column(&landed, |_| id.0),
            log.now(),
            BACK_OFF_MAX.as_secs_f64(),
            &column(&landed, |it| it.card.0),
            &column(&landed, |it| it.seen_at),
            column(&landed, |it| it.state().into()) as Vec<&str>,
            &column(&landed, |it| it.asked_wait().as_secs_f64()),
        ).execute(log.pool()).await?;
        Ok(())
    }
}

impl Landing {
    /// One phone is enough.
    fn state(&self) -> State {
        let any =
            |is_it: fn(&Outcome) -> bool| self.outcomes.iter().any(|(_, outcome)| is_it(outcome));
        if any(|it| *it == Outcome::Accepted) {
            State::Pushed
        } else if any(|it| matches!(it, Outcome::Busy(_) | Outcome::Unanswered)) {
            State::Queued
        } else {
            State::ToWrite
        }
    }

    fn asked_wait(&self) -> Duration {
        let waits = self.outcomes.iter().filter_map(|(_, outcome)| match outcome {
            Outcome::Busy(wait) => Some(*wait),
            _ => None,
        });
        waits.max().unwrap_or_default().min(ASKED_WAIT_MAX)
    }
}
