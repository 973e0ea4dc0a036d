-- Work to do at least once, on any server. A job that is done is deleted.
create table jobs (
    -- Whose share of the workers it takes. The nil id is the platform's.
    business_id uuid not null,
    id uuid not null default gen_random_uuid(),
    kind text collate "C" not null,
    -- Ids only.
    payload jsonb not null,
    -- A server runs one job at a time for each.
    recipient_id uuid not null,
    -- When it should have been done, which is what makes it late.
    due_at timestamptz not null default now(),
    -- When any server may take it: after its back-off, or when its lease ends.
    run_at timestamptz not null default now(),
    lease_id uuid,
    attempts integer not null default 0,
    last_error text,
    failing_since timestamptz,
    -- Set when it is given up.
    failed_at timestamptz,
    primary key (business_id, id)
);
create index jobs_to_run on jobs (business_id, run_at) where failed_at is null;

-- The reactors that have ever run here. One that is not listed starts from the present.
create table reactors (
    name text collate "C" primary key
);

-- With no row, a reactor has seen nothing of that log.
create table reactor_checkpoints (
    business_id uuid not null references logs on delete cascade,
    reactor text collate "C" not null,
    position bigint not null,
    -- Why the event after `position` cannot be read.
    paused_reason text,
    primary key (business_id, reactor)
) with (fillfactor = 50);

-- The outbox keeps what each message says. When to send it is a job's concern.
alter table mail_outbox add column recipient_id uuid;
update mail_outbox m set recipient_id = same.id
from (select recipient, gen_random_uuid() as id from mail_outbox group by recipient) same
where m.recipient = same.recipient;

insert into jobs (business_id, kind, payload, recipient_id, attempts, last_error, failed_at)
select coalesce(i.business_id, '00000000-0000-0000-0000-000000000000'), 'send_mail',
       jsonb_build_object('letterId', m.id, 'recipientId', m.recipient_id), m.recipient_id,
       m.attempts, m.last_error, case when m.next_attempt_at = 'infinity' then now() end
from mail_outbox m left join invitations i on i.id = m.invitation_id;

alter table mail_outbox
    alter column recipient_id set not null,
    drop column attempts,
    drop column next_attempt_at,
    drop column last_error;
create index mail_outbox_by_recipient on mail_outbox (recipient);
create index mail_outbox_by_invitation on mail_outbox (invitation_id);
create index mail_outbox_by_reset on mail_outbox (reset_code_hash);
