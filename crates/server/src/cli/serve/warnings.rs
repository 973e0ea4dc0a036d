//! What the start checks without waiting for it.

use lealtad_service::mail::Mailer;

use crate::database::{Database, backup};

pub(super) async fn warn_of_backup_trouble(database: &Database) {
    if let Err(cause) = backup::check(database).await {
        tracing::warn!("`lealtad backup` would fail: {cause:#}");
    }
}

pub(super) async fn warn_of_mail_trouble(mailer: &Mailer) {
    if mailer.exposes_password() {
        tracing::warn!(
            "The SMTP password can travel in clear; use smtps://, or end --smtp-url with ?tls=required"
        );
    }
    if let Err(cause) = mailer.check().await {
        tracing::warn!(cause, "Mail is not being delivered; it waits in the outbox and is retried");
    }
}
