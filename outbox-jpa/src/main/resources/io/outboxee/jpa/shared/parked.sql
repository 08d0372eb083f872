-- Parked events.

-- name: park
insert into outbox_parked (consumer_id, position, token, logged_at, {event})
select :consumer, position, token, logged_at, {event}
from {among(outbox_log, position, :positions)}

-- The row of an event that its owner has tried. A tombstone, which has no topic, is left alone: an
-- error may quote what was erased. So is a row that an operator has retried meanwhile.
-- name: tried-row
consumer_id = :consumer and position = :position and topic <> ''
  and (error is null or attempts >= :attempts - 1)

-- name: record-running
update outbox_parked {by-primary-key}
set attempts = :attempts, deaths = :deaths, due_at = {now} + :delay where {tried-row}

-- name: record-failure
update outbox_parked {by-primary-key}
set attempts = :attempts, deaths = :deaths, dead = :dead, error = :error,
  cause = :cause, due_at = case when :dead = 1 then null else {now} + :delay end
where {tried-row}

-- name: unpark
{delete-among(outbox_parked, position, :positions)} and consumer_id = :consumer

-- MySQL would sort all the rows of the key, unless the order names the whole index.
-- name: end-of-queue
order by key_hash $1, consumer_id $1, position $1 {first(1)}

-- The value $1 of the first parked event of a key in a list.
-- name: first-of-key
select $1 from outbox_parked {by-key}
where key_hash = list.item and consumer_id = :consumer {end-of-queue(asc)}

-- Of each key the first parked event, if it is only waiting for its turn.
-- name: next-in-turn
select ({first-of-key(case when due_at is null and dead = 0 then position end)}) as waiting
from {numbers(:keyHashes)}

-- name: promote
update outbox_parked {by-primary-key} set due_at = {now}
where consumer_id = :consumer and position = :position

-- name: parked-keys
select item from {numbers(:keyHashes)} where ({first-of-key(position)}) is not null

-- name: by-key
{by(outbox_parked_key)}

-- name: by-due
{by(outbox_parked_due)}

-- name: slots
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
  (select position from outbox_parked b {by-key}
    where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id {end-of-queue(desc)}) as last_position
from outbox_parked p $1 where consumer_id = :consumer

-- What will be due is read first, so that an event that falls due in between is in one or both.
-- name: due
select
  (select min(due_at) from outbox_parked where consumer_id = :consumer and due_at > {now}) - {now} as next_in,
  (select min(position) from outbox_parked where consumer_id = :consumer) as first_position;
{slots({by-due})} and due_at <= {now} and {listed(part, :partitions)}
order by due_at {first(:limit)}

-- name: behind
{slots({by-key})} and key_hash = :keyHash and position > :after order by position {first(:limit)}

-- name: load-parked
select position, token, attempts, deaths, error, {event}
from {among(outbox_parked, position, :positions)} and consumer_id = :consumer order by position

-- name: first-owed
select min(position + 0) from outbox_parked where consumer_id = :consumer and due_at is not null

-- name: untried
select position from outbox_parked {by-cause} where consumer_id = :consumer and dead = 0 and cause = 0

-- name: age-at
{now} - (select logged_at from outbox_parked where consumer_id = :consumer and position = $1)

-- The rows are wide, so most are counted in an index alone, and of those without an error only the oldest.
-- Only the rows that have a due time are read, which is one for each key that is not dead.
-- name: count-parked
select failed, dead, firsts, running, counted, first_untried, last_counted,
  ({untried} order by position desc {first(1)}) as last_untried,
  {age-at(first_retrying)} as retrying_age, {age-at(first_untried)} as untried_age
from (
  select count(*) as failed, coalesce(sum(dead), 0) as dead,
    min(case when dead = 0 then position end) as first_retrying
  from outbox_parked {by-cause} where consumer_id = :consumer and dead in (0, 1) and cause > 0
) as failures cross join (
  select count(*) as counted, min(position) as first_untried, max(position) as last_counted
  from ({untried} order by position {first(:limit)}) as oldest
) as queues cross join (
  select count(*) as firsts, coalesce(sum(case when deaths > 0 then 1 else 0 end), 0) as running
  from outbox_parked {by-due} where consumer_id = :consumer and due_at is not null and error is null
) as fronts
