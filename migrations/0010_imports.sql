-- One row for each import that was begun. It holds nothing of the file.
create table imports (
    business_id uuid not null references logs on delete cascade,
    -- A hash of its idempotency key, or random if it had none.
    id uuid not null,
    -- Where the log stood when it began.
    position bigint not null,
    created integer not null,
    balances_given integer not null,
    is_finished boolean not null,
    advanced_at timestamptz not null,
    primary key (business_id, id)
);
