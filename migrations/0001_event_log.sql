-- One row per log. Locking it serialises the appends of that business.
create table logs (
    business_id uuid primary key,
    position bigint not null,
    hash bytea not null check (length(hash) = 32),
    at timestamptz(3) not null
) with (fillfactor = 50);

-- The platform's own log has the nil id.
insert into logs values ('00000000-0000-0000-0000-000000000000', 0, decode(repeat('00', 32), 'hex'), 'epoch');

create table events (
    business_id uuid not null,
    position bigint not null,
    stream text collate "C" not null,
    type text not null,
    version integer not null,
    -- `json` rather than `jsonb`, to keep the canonical bytes that were hashed.
    data json not null,
    actor_kind text not null,
    actor_id uuid,
    at timestamptz(3) not null,
    hash bytea not null check (length(hash) = 32),
    primary key (business_id, position)
);

create index events_by_stream on events (business_id, stream, position);

create function refuse_to_change_history() returns trigger language plpgsql as $$
begin
    raise exception '% on % is refused: history is append-only', tg_op, tg_table_name;
end
$$;

create trigger events_never_change before update or truncate on events
    for each statement execute function refuse_to_change_history();
create trigger events_leave_only_in_a_purge before delete on events
    for each row when (old.business_id::text is distinct from current_setting('lealtad.purging', true))
    execute function refuse_to_change_history();
create trigger logs_leave_only_in_a_purge before delete on logs
    for each row when (old.business_id::text is distinct from current_setting('lealtad.purging', true))
    execute function refuse_to_change_history();

create table idempotency_keys (
    business_id uuid not null,
    -- A hash of the actor and the key that they chose.
    key_hash uuid not null,
    position bigint not null,
    -- Null once erased.
    request_digest bytea,
    -- Set when the digest covers personal fields of that stream's customer.
    personal_stream text collate "C",
    primary key (business_id, key_hash)
);

create index idempotency_keys_to_erase on idempotency_keys (business_id, personal_stream)
    where personal_stream is not null;

-- The write side's state of each stream. It can always be made again from the events.
create table snapshots (
    business_id uuid not null,
    stream text collate "C" not null,
    version integer not null,
    state text not null,
    primary key (business_id, stream)
) with (fillfactor = 80);

create table checkpoints (
    business_id uuid not null references logs on delete cascade,
    projection text collate "C" not null,
    -- The version of the code that built the rows. 0 is "not built yet".
    version integer not null,
    position bigint not null,
    -- Why the event after `position` cannot be applied.
    paused_reason text,
    primary key (business_id, projection)
) with (fillfactor = 50);

create index checkpoints_paused on checkpoints (business_id) where paused_reason is not null;
