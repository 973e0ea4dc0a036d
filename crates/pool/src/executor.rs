//! Lets `sqlx` run its queries on our connections and pools, under watch.

use async_stream::try_stream;
use futures_util::{FutureExt, StreamExt, TryStreamExt, future::BoxFuture, stream::BoxStream};
use sqlx::{
    Describe, Either, Execute, Executor, Postgres, Result, SqlStr,
    postgres::{PgQueryResult, PgRow, PgStatement, PgTypeInfo},
};

use crate::{Connection, Pool};

type Steps<'e> = BoxStream<'e, Result<Either<PgQueryResult, PgRow>>>;

impl<'c> Executor<'c> for &'c mut Connection {
    type Database = Postgres;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Postgres>>(self, query: E) -> Steps<'e>
    where
        'c: 'e,
    {
        let (mut steps, watch) = (self.driver.fetch_many(query), &mut self.watch);
        let watched = try_stream! {
            while let Some(step) = watch.over(steps.try_next()).await? {
                yield step;
            }
            watch.finish();
        };
        watched.boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Postgres>>(
        self,
        query: E,
    ) -> BoxFuture<'e, Result<Option<PgRow>>>
    where
        'c: 'e,
    {
        let (row, watch) = (self.driver.fetch_optional(query), &mut self.watch);
        async move { watch.over(row).await.inspect(|_| watch.finish()) }.boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        types: &'e [PgTypeInfo],
    ) -> BoxFuture<'e, Result<PgStatement>>
    where
        'c: 'e,
    {
        let (statement, watch) = (self.driver.prepare_with(sql, types), &mut self.watch);
        async move { watch.over(statement).await.inspect(|_| watch.finish()) }.boxed()
    }

    fn describe<'e>(self, sql: SqlStr) -> BoxFuture<'e, Result<Describe<Postgres>>>
    where
        'c: 'e,
    {
        let (description, watch) = (self.driver.describe(sql), &mut self.watch);
        async move { watch.over(description).await.inspect(|_| watch.finish()) }.boxed()
    }
}

impl<'p> Executor<'p> for &'p Pool {
    type Database = Postgres;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Postgres>>(self, query: E) -> Steps<'e>
    where
        'p: 'e,
    {
        let leased = try_stream! {
            let mut lease = self.acquire().await?;
            let mut steps = lease.fetch_many(query);
            while let Some(step) = steps.try_next().await? {
                yield step;
            }
        };
        leased.boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Postgres>>(
        self,
        query: E,
    ) -> BoxFuture<'e, Result<Option<PgRow>>>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.fetch_optional(query).await }.boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        types: &'e [PgTypeInfo],
    ) -> BoxFuture<'e, Result<PgStatement>>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.prepare_with(sql, types).await }.boxed()
    }

    fn describe<'e>(self, sql: SqlStr) -> BoxFuture<'e, Result<Describe<Postgres>>>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.describe(sql).await }.boxed()
    }
}
