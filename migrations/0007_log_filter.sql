-- For the log's filters by type and by actor. Positions are indexed 256 at a time, so that the index
-- holds lists of equal keys: a few bytes for each event, where exact positions would take eighty.
create index events_by_kind on events (
    business_id,
    type collate "C",
    actor_kind collate "C",
    coalesce(actor_id, '00000000-0000-0000-0000-000000000000'),
    (position / 256)
);
