-- Values that every server of one installation shares, such as the signing key.
create table installation (
    name text primary key,
    value text not null
);

create table accounts (
    id uuid primary key,
    email text not null constraint accounts_email_taken unique,
    password_hash text not null,
    is_super_admin boolean not null default false,
    created_at timestamptz not null default now()
);

create table sessions (
    id uuid primary key,
    account_id uuid not null references accounts on delete cascade,
    expires_at timestamptz not null
);

create index sessions_by_account on sessions (account_id);

-- A row outlives the role and the account, so that history can still say who acted.
create table members (
    business_id uuid not null references logs on delete cascade,
    account_id uuid not null,
    role text not null check (role in ('owner', 'cashier', 'auditor')),
    display_name text not null,
    joined_at timestamptz not null,
    removed_at timestamptz,
    primary key (business_id, account_id)
);

create index members_by_account on members (account_id) where removed_at is null;

create table invitations (
    id uuid primary key,
    code_hash bytea not null unique,
    role text not null check (role in ('admin', 'cashier', 'auditor')),
    business_id uuid references logs on delete cascade,
    email text,
    -- Null when the operator issued it.
    issued_by uuid references accounts on delete cascade,
    is_first_start boolean not null default false,
    expires_at timestamptz not null,
    check ((role = 'admin') = (business_id is null))
);

create index invitations_by_business on invitations (business_id);
create index invitations_by_issuer on invitations (issued_by);

create table password_resets (
    code_hash bytea primary key,
    account_id uuid not null references accounts on delete cascade,
    expires_at timestamptz not null,
    requested_at timestamptz not null default now()
);

create index password_resets_by_account on password_resets (account_id);

-- Each message carries one code, and goes when it is sent or when that code does.
create table mail_outbox (
    id uuid primary key,
    reset_code_hash bytea references password_resets on delete cascade,
    invitation_id uuid references invitations on delete cascade,
    recipient text not null,
    subject text not null,
    body text not null,
    attempts integer not null default 0,
    next_attempt_at timestamptz not null default now(),
    last_error text,
    check (num_nonnulls(reset_code_hash, invitation_id) = 1)
);
