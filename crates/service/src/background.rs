//! The list of every reactor and every kind of job.

use std::{sync::Arc, time::Duration};

use lealtad_domain::Event;
use lealtad_eventlog::EventLog;
use lealtad_jobs::{Job, Notifier, Queue, Reactor, Reactors, Worker};
use tokio::time::interval;

use crate::{
    accounts,
    billing::{PaymentLink, RemindOfPayment},
    commands::Commands,
    decode,
    deletion::PurgeWhenDeleted,
    links::Links,
    mail::{Mailer, SendMail},
    notices::NotifyOfNews,
    ownership::DeleteWhenDue,
    program::{DailyWork, IdleCards},
    promotions::{Audiences, Campaigns, RunPromotion},
    push::Push,
    wallet::{UpdatePasses, Wallets},
    webhooks::{DispatchWebhooks, Sender},
};

const TIDYING_INTERVAL: Duration = Duration::from_hours(1);

pub struct Background {
    pub worker: Worker,
    pub reactors: Reactors<Event>,
}

/// What the jobs work with, beside the log.
pub struct Means {
    pub commands: Arc<Commands>,
    pub links: Arc<Links>,
    pub mailer: Arc<Mailer>,
    pub payment_link: Option<PaymentLink>,
    pub push: Arc<Push>,
    pub wallets: Arc<Wallets>,
    pub webhook_sender: Arc<Sender>,
    pub idle_cards: Arc<dyn IdleCards>,
    pub audiences: Arc<dyn Audiences>,
}

impl Background {
    pub async fn new(log: &EventLog, queue: &Arc<Queue>, means: Means) -> sqlx::Result<Self> {
        let Means {
            commands,
            links,
            mailer,
            payment_link,
            push,
            wallets,
            webhook_sender,
            idle_cards,
            audiences,
        } = means;
        let pool = log.pool();
        let mut all = Self {
            worker: Worker::new(queue.clone()),
            reactors: Reactors::new(log.clone(), queue.clone(), decode),
        };
        all.worker.add::<SendMail>((pool.clone(), mailer));
        all.worker.add::<DeleteWhenDue>((log.clone(), commands.clone()));
        all.worker.add::<RemindOfPayment>((
            log.clone(),
            commands.clone(),
            links.clone(),
            payment_link,
        ));
        all.worker.add::<DailyWork>((log.clone(), commands.clone(), idle_cards));
        all.add_notifier::<NotifyOfNews>((
            pool.clone(),
            commands.clone(),
            links.clone(),
            push.clone(),
        ));
        all.add_notifier::<UpdatePasses>(wallets);
        all.add_notifier::<DispatchWebhooks>((pool.clone(), webhook_sender, links.clone()));
        all.worker.add::<RunPromotion>(Campaigns {
            log: log.clone(),
            commands,
            links,
            push,
            audiences,
        });
        all.add_reactor::<PurgeWhenDeleted>(pool.clone()).await?;
        Ok(all)
    }

    /// With the job that it enqueues, so that neither can be left out.
    async fn add_reactor<R: Reactor<Event>>(
        &mut self,
        needs: <R::Job as Job>::Needs,
    ) -> sqlx::Result<()> {
        self.worker.add::<R::Job>(needs);
        self.reactors.add::<R>().await
    }

    fn add_notifier<N: Notifier<Event>>(&mut self, needs: <N::Job as Job>::Needs) {
        self.worker.add::<N::Job>(needs);
        self.reactors.add_notifier::<N>();
    }
}

/// Deletes what has expired. Runs until it is dropped.
pub async fn tidy_up(log: &EventLog, queue: &Queue) {
    let mut ticks = interval(TIDYING_INTERVAL);
    loop {
        ticks.tick().await;
        let outcome =
            accounts::delete_expired(log.pool()).await.and(queue.discard_old_failures().await);
        if let Err(error) = outcome {
            tracing::warn!(%error, "what has expired was not deleted");
        }
    }
}
