alter table accounts
    -- Null while the account has no second factor.
    add column totp_secret bytea,
    -- The recent 30-second steps whose codes have been used.
    add column used_totp_steps bigint[] not null default '{}',
    add column wrong_codes_in_a_row integer not null default 0,
    add column wrong_code_at timestamptz,
    -- One that is being set up, and counts for nothing until it is confirmed.
    add column offered_totp_secret bytea,
    add column totp_offered_at timestamptz;

create table recovery_codes (
    account_id uuid not null references accounts on delete cascade,
    code_hash bytea not null,
    primary key (account_id, code_hash)
);

alter table sessions
    -- These two are null in a sign-in that format 1 opened.
    add column user_agent text,
    add column signed_in_at timestamptz,
    -- Of the latest code with which it passed the second factor.
    add column code_hash bytea,
    add column code_given_at timestamptz;

-- A row outlives the account, so that history can still say who acted.
create table former_admins (
    account_id uuid primary key,
    email text not null
);

create index accounts_of_admins on accounts (email) where is_super_admin;

-- All that was done to the platform, or to a business from outside it.
create index events_of_admins on events (at, business_id, position)
    where actor_kind in ('admin', 'operator') or stream = 'platform';

-- Finds a deletion for someone who knows the business's address, which is itself erased.
create table deleted_slugs (
    -- Of the tombstone, in the platform's log.
    position bigint primary key,
    -- Of the business's id and its slug.
    digest bytea not null
);

alter table admin_summaries add column paid_until date, add column last_activity_at timestamptz;

-- The reminders that have been written about a business's present paid-until date.
create table payment_reminders (
    business_id uuid not null references logs on delete cascade,
    id uuid not null unique,
    is_overdue boolean not null,
    primary key (business_id, is_overdue)
);

alter table mail_outbox
    add column payment_reminder_id uuid references payment_reminders (id) on delete cascade,
    drop constraint mail_outbox_check,
    add constraint mail_outbox_check
        check (num_nonnulls(reset_code_hash, invitation_id, email_change_code_hash, webhook_id, payment_reminder_id) = 1);
create index mail_outbox_by_payment_reminder on mail_outbox (payment_reminder_id);

-- The certificate for HTTPS that all servers share, and the work of renewing it.
create table certificates (
    domain text not null,
    -- The address of the authority's ACME directory.
    directory text not null,
    -- The account with that authority, private key included.
    account jsonb,
    -- PEM.
    chain text,
    private_key text,
    expires_at timestamptz,
    -- When any server may order one: to renew it, after a failure, or when another's lease ends.
    order_at timestamptz not null default now(),
    is_leased boolean not null default false,
    failures_in_a_row integer not null default 0,
    last_error text,
    -- What any server answers to the authority's challenge.
    key_authorization text,
    primary key (domain, directory)
);
