//! Starting a statement can cost more than finding a row, so lookups that arrive together share one,
//! as commands share a commit.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::sync::{mpsc, oneshot};

const QUEUED_MAX: usize = 1024;
const BATCH_MAX: usize = 256;

type AnswerEach<Q, A> = dyn Fn(Vec<Q>) -> BoxFuture<'static, sqlx::Result<Vec<A>>> + Send + Sync;

pub struct Gathering<Q, A> {
    answer_each: Arc<AnswerEach<Q, A>>,
    queue: mpsc::Sender<(Q, oneshot::Sender<A>)>,
}

impl<Q: Clone + Send + 'static, A: Send + 'static> Gathering<Q, A> {
    /// `answer_each` gives an answer for each question, in their order. The task that calls it ends
    /// when this is dropped.
    pub fn start<F>(answer_each: impl Fn(Vec<Q>) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = sqlx::Result<Vec<A>>> + Send + 'static,
    {
        let answer_each: Arc<AnswerEach<Q, A>> = Arc::new(move |all| answer_each(all).boxed());
        let (queue, asked) = mpsc::channel(QUEUED_MAX);
        tokio::spawn(answer_together(answer_each.clone(), asked));
        Self { answer_each, queue }
    }

    /// The statement that answers it starts after this call does.
    pub async fn ask(&self, question: Q) -> sqlx::Result<A> {
        let (reply, answer) = oneshot::channel();
        self.queue.try_send((question.clone(), reply)).ok();
        match answer.await {
            Ok(answer) => Ok(answer),
            // When a shared statement fails, each of its lookups gets to meet the error by itself.
            Err(_) => {
                (self.answer_each)(vec![question]).await?.pop().ok_or(sqlx::Error::RowNotFound)
            }
        }
    }
}

async fn answer_together<Q, A>(
    answer_each: Arc<AnswerEach<Q, A>>,
    mut asked: mpsc::Receiver<(Q, oneshot::Sender<A>)>,
) {
    let mut batch = Vec::new();
    while asked.recv_many(&mut batch, BATCH_MAX).await > 0 {
        let (questions, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
        let outcome = AssertUnwindSafe(answer_each(questions)).catch_unwind().await;
        let answers = outcome.ok().and_then(Result::ok).unwrap_or_default();
        for (reply, answer) in replies.into_iter().zip(answers) {
            reply.send(answer).ok();
        }
    }
}
