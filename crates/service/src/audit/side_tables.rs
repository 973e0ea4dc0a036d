//! Checks against a replay the tables that a decision reads beside the log and its snapshots. No
//! rebuild can mend these, since they hold ids and names that the log does not.

use std::collections::{HashMap, HashSet};

use lealtad_domain::{
    AccountId, ApiKeyId, BranchId, BusinessId, CustomerRef, KeyRecord, PromotionId,
    PromotionRecord, Replay, TillId, TillRecord, WebhookId,
};
use lealtad_eventlog::{DIFFERENCES_MAX, Table};
use lealtad_pool::Connection;
use serde::Serialize;

use uuid::Uuid;

use super::FindingKind;
use crate::branches::Branch;

const MEMBERS: Table = Table { name: "members", title: "Equipo", labels: &[("value", "rol")] };
const BRANCHES: Table =
    Table { name: "branches", title: "Sucursales", labels: &[("value", "abierta")] };
const TILLS: Table = Table {
    name: "tills",
    title: "Cajas",
    labels: &[("branch_id", "sucursal"), ("is_revoked", "desvinculada")],
};
const PROMOTIONS: Table = Table {
    name: "promotions",
    title: "Promociones",
    labels: &[("terms", "condiciones"), ("has_ended", "detenida")],
};
const API_KEYS: Table = Table {
    name: "api_keys",
    title: "Claves de API",
    labels: &[("access", "acceso"), ("branch_id", "sucursal"), ("is_revoked", "revocada")],
};
const WEBHOOKS: Table = Table { name: "webhooks", title: "Webhooks", labels: &[] };
const ADMINS: Table = Table { name: "accounts", title: "Super administradores", labels: &[] };
const SLUGS: Table = Table { name: "slugs", title: "Dirección pública", labels: &[] };
const REVERSALS: Table =
    Table { name: "reversals", title: "Movimientos deshechos", labels: &[("value", "cliente")] };
const MERGES: Table = Table {
    name: "merged_cards",
    title: "Tarjetas fusionadas",
    labels: &[("value", "tarjeta que quedó")],
};
const KEYS: Table =
    Table { name: "idempotency_keys", title: "Solicitudes ya atendidas", labels: &[] };

/// A row of which one column is compared.
#[derive(PartialEq, Serialize)]
struct One<T> {
    value: T,
}

struct Check<'a> {
    connection: &'a mut Connection,
    business_id: BusinessId,
    replay: &'a Replay,
}

pub(super) async fn check(
    connection: &mut Connection,
    business_id: BusinessId,
    replay: &Replay,
) -> sqlx::Result<Vec<(FindingKind, String)>> {
    let mut check = Check { connection, business_id, replay };
    let contacts = check.contacts().await?.into_iter().map(|it| (FindingKind::Contact, it));
    let others = [
        check.members().await?,
        check.branches().await?,
        check.tills().await?,
        check.promotions().await?,
        check.api_keys().await?,
        check.webhooks().await?,
        check.admins().await?,
        check.slug().await?,
        check.reversals().await?,
        check.merges().await?,
        check.keys().await?,
    ];
    Ok(contacts.chain(others.concat().into_iter().map(|it| (FindingKind::Snapshot, it))).collect())
}

impl Check<'_> {
    async fn contacts(&mut self) -> sqlx::Result<Vec<String>> {
        let stored = sqlx::query_scalar!(
            "select ref from contacts where business_id = $1",
            self.business_id.0
        );
        let stored: HashSet<Uuid> =
            stored.fetch_all(&mut *self.connection).await?.into_iter().collect();
        let active: HashSet<Uuid> =
            self.replay.ledger.active_customers().map(|(customer, _)| customer.0).collect();
        let describe = |customer| match active.contains(customer) {
            true => format!("Faltan los datos de contacto del cliente {customer}."),
            false => format!("Hay datos de contacto de {customer}, que no es un cliente activo."),
        };
        Ok(stored.symmetric_difference(&active).take(DIFFERENCES_MAX).map(describe).collect())
    }

    async fn members(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query!(
            "select account_id, case when removed_at is null then role end as role from members where business_id = $1",
            self.business_id.0
        );
        let found = found
            .map(|row| (AccountId(row.account_id), row.role))
            .fetch_all(&mut *self.connection)
            .await?;
        let expected = self.replay.team.members.iter();
        let expected = expected.map(|(id, role)| (*id, role.map(|role| role.as_str().to_owned())));
        Ok(MEMBERS.differences(expected.map(one), found.into_iter().map(one)))
    }

    async fn branches(&mut self) -> sqlx::Result<Vec<String>> {
        let found = Branch::all(&mut *self.connection, self.business_id).await?;
        let found = found.into_iter().map(|branch| one((branch.id, branch.is_open)));
        Ok(BRANCHES
            .differences(self.replay.ledger.business.branches.clone().into_iter().map(one), found))
    }

    async fn tills(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query!(
            r#"select id, branch_id, is_revoked and credential_id is null as "is_revoked!" from tills
               where business_id = $1"#,
            self.business_id.0
        );
        let found = found.map(|row| {
            (
                TillId(row.id),
                TillRecord { branch_id: row.branch_id.map(BranchId), is_revoked: row.is_revoked },
            )
        });
        Ok(TILLS.differences(
            self.replay.team.tills.clone(),
            found.fetch_all(&mut *self.connection).await?,
        ))
    }

    async fn promotions(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query!(
            r#"select id, terms, ended_at is not null as "has_ended!" from promotions where business_id = $1"#,
            self.business_id.0
        );
        let found = found.fetch_all(&mut *self.connection).await?.into_iter().filter_map(|row| {
            let terms = serde_json::from_value(row.terms).ok()?;
            Some((PromotionId(row.id), PromotionRecord { terms, has_ended: row.has_ended }))
        });
        Ok(PROMOTIONS.differences(self.replay.promotions.0.clone(), found))
    }

    async fn api_keys(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query!(
            r#"select id, access, branch_id, secret_hash is null as "is_revoked!" from api_keys where business_id = $1"#,
            self.business_id.0
        );
        let found = found.fetch_all(&mut *self.connection).await?.into_iter().filter_map(|row| {
            let (access, branch_id) = (row.access.parse().ok()?, row.branch_id.map(BranchId));
            Some((ApiKeyId(row.id), KeyRecord { access, branch_id, is_revoked: row.is_revoked }))
        });
        Ok(API_KEYS.differences(self.replay.integrations.keys.clone(), found))
    }

    async fn webhooks(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query_scalar!(
            "select id from webhooks where business_id = $1",
            self.business_id.0
        );
        let found =
            found.fetch_all(&mut *self.connection).await?.into_iter().map(|id| (WebhookId(id), ()));
        Ok(WEBHOOKS
            .differences(self.replay.integrations.webhooks.iter().map(|&id| (id, ())), found))
    }

    async fn admins(&mut self) -> sqlx::Result<Vec<String>> {
        if self.business_id != BusinessId::PLATFORM {
            return Ok(Vec::new());
        }
        let found = sqlx::query_scalar!("select id from accounts where is_super_admin");
        let found: Vec<Uuid> = found.fetch_all(&mut *self.connection).await?;
        // One whom the operator has taken the right from is no danger, so only the others count.
        let spare = found.into_iter().map(AccountId).filter(|id| !self.replay.admins.contains(id));
        Ok(ADMINS.differences([], spare.map(|id| (id, ()))))
    }

    async fn slug(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query_scalar!(
            "select slug from slugs where business_id = $1",
            self.business_id.0
        );
        let found = found.fetch_all(&mut *self.connection).await?;
        let business = &self.replay.ledger.business;
        let expected = business.registered.map(|_| (business.slug.clone().into(), ()));
        Ok(SLUGS.differences(expected, found.into_iter().map(|slug| (slug, ()))))
    }

    async fn reversals(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query!(
            "select reversed_position,
                 (select ref from contacts c where (c.business_id, c.customer_id) = ($1, r.customer_id)) as holder
             from reversals r where business_id = $1",
            self.business_id.0,
        );
        let found = found
            .map(|row| (row.reversed_position, row.holder))
            .fetch_all(&mut *self.connection)
            .await?;
        let expected = self.replay.reversals.iter().map(|(position, card)| (*position, *card));
        Ok(REVERSALS.differences(self.held_by_survivors(expected), found.into_iter().map(one)))
    }

    async fn merges(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query!(
            r#"select ref as card, (select ref from cardholders h
               where (h.business_id, h.card_id) = ($1, m.customer_id) limit 1) as holder
               from merged_cards m where business_id = $1"#,
            self.business_id.0
        );
        let found =
            found.map(|row| (row.card, row.holder)).fetch_all(&mut *self.connection).await?;
        let expected = self.replay.merged_cards().map(|card| (card.0, card));
        Ok(MERGES.differences(self.held_by_survivors(expected), found.into_iter().map(one)))
    }

    /// The log does not say which requests had a key. But one that points past its end would answer
    /// for a write that is not there.
    async fn keys(&mut self) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query_scalar!(
            "select key_hash from idempotency_keys
             where business_id = $1 and position > (select position from logs where business_id = $1) limit $2",
            self.business_id.0,
            DIFFERENCES_MAX as i64,
        );
        let found = found.fetch_all(&mut *self.connection).await?;
        Ok(KEYS.differences([], found.into_iter().map(|key| (key, ()))))
    }

    /// Each row with the customer whose it is now. Those of a deleted customer went with them.
    fn held_by_survivors<K: Eq + std::hash::Hash>(
        &self,
        rows: impl Iterator<Item = (K, CustomerRef)>,
    ) -> HashMap<K, One<Option<Uuid>>> {
        rows.map(|(key, card)| (key, self.replay.survivor_of(card)))
            .filter(|&(_, holder)| self.replay.ledger.customer(holder).is_active())
            .map(|(key, holder)| one((key, Some(holder.0))))
            .collect()
    }
}

fn one<K, T>((key, value): (K, T)) -> (K, One<T>) {
    (key, One { value })
}
