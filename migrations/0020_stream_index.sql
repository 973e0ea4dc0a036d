-- Streams are indexed by a hash of their log and name, which takes a third of the room of those two
-- and is quicker to compare. Hash partitioning rests on the same functions, so they never change.
create function stream_hash(log uuid, name text) returns bigint language sql immutable
    as $$ select hashtextextended(name collate "C", uuid_hash_extended(log, 0)) $$;

drop index events_by_stream;
create index events_by_stream on events (stream_hash(business_id, stream), position);

-- The way to that index. Two streams may share a hash, so it compares them too, in a form that
-- offers the planner no other index.
create function is_same_stream(log uuid, name text, wanted_log uuid, wanted_name text)
    returns boolean language sql immutable as $$
    select stream_hash(log, name) = stream_hash(wanted_log, wanted_name)
       and log is not distinct from wanted_log and name is not distinct from wanted_name
$$;

-- Finds a card by the start of its reference.
create index events_of_enrolments on events (business_id, stream) where type = 'CustomerEnrolled';
