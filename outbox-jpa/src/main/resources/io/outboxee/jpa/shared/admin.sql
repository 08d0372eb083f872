-- What an operator looks for and changes.

-- name: summary
published_at, event_id, event_type, topic, event_key

-- A key that is a record, such as OrderId[value=7], is also found by its only value.
-- name: matches
(:anyId = 1 or event_id = :id) and (:anyTopic = 1 or topic = :topic)
  and (:anyKey = 1 or key_hash = :keyHash
    or ((event_key like :inBrackets escape '!' or event_key like :inParentheses escape '!')
      and event_key not like '%, %=%'))

-- name: newest
order by position desc {first(:limit)}

-- name: find-logged
select position, {summary} from {stretch} and {matches} {newest}

-- name: parked-summaries
select position, {summary} from outbox_parked $1 where consumer_id = :consumer

-- name: by-cause
{by(outbox_parked_cause)}

-- name: find-parked
{parked-summaries()} and position > :after and position <= :upTo
  and logged_at >= :since and logged_at < :until and {matches} {newest}

-- name: logged-of-type
select position from {stretch} and event_type = :type

-- name: parked-of-type
select position from outbox_parked
where consumer_id = :consumer and position > :after and position <= :upTo and event_type = :type

-- name: parked-stretch
select count(*) as total, min(position) as lowest from (
  select position from outbox_parked where consumer_id = :consumer and position <= :upTo {newest}
) as stretch

-- A sum keeps the due times' index out of the plan: walking it would read the rows at random.
-- name: find-delayed
select id, due_at, bytes, {summary} from outbox_delayed where {matches}
order by due_at + 0, id {first(:limit)}

-- name: logged-at
select logged_at from outbox_log where position = :position

-- name: failed-rows
from outbox_parked $1 where consumer_id = :consumer and dead = :dead and cause > 0
  and position <= :upTo

-- name: of-any-cause
{failed-rows()} {newest}

-- name: of-one-cause
{failed-rows({by-cause})} and cause = :cause {newest}

-- name: failures
select position, {summary}, attempts, error {of-any-cause}

-- name: failures-with-cause
select position, {summary}, attempts, error {of-one-cause}

-- name: repaired
position, key_hash, dead, cause, bytes

-- name: to-repair
select {repaired} {of-any-cause}

-- name: to-repair-with-cause
select {repaired} {of-one-cause}

-- name: causes
select g.dead, g.cause, total, first_position, last_position, published_at, error from (
  select dead, cause, count(*) as total, min(position) as first_position, max(position) as last_position
  from outbox_parked {by-cause} where consumer_id = :consumer and dead in (0, 1) and cause > 0
  group by dead, cause order by dead desc, count(*) desc, cause {first(:limit)}
) g join outbox_parked p on p.consumer_id = :consumer and p.position = g.first_position
order by g.dead desc, total desc, g.cause

-- name: same-queue
from outbox_parked b {by-key} where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id

-- name: standing
select dead, attempts, deaths, error, due_at,
  (select min(b.position) {same-queue}) as first_position,
  (select count(*) {same-queue} and b.position > p.position) as waiting
from outbox_parked p where consumer_id = :consumer and position = :position

-- name: queued-behind
{parked-summaries({by-key})} and position > :position and key_hash = (
  select key_hash from outbox_parked where consumer_id = :consumer and position = :position)
order by position {first(:limit)}

-- name: set-paused
update outbox_consumer set paused = :paused where id = :consumer

-- name: set-interest
update outbox_consumer set interest = :interest where id = :consumer

-- name: failed-at
select {repaired} from outbox_parked
where consumer_id = :consumer and position = :position and error is not null

-- Of many that are retried at once, the oldest is due first.
-- name: retry
update outbox_parked {by-primary-key}
set attempts = 0, deaths = 0, dead = 0, due_at = published_at
where consumer_id = :consumer and position = :position

-- name: may-rewind
select count(*) from outbox_consumer where id = :consumer and paused = 1 and not exists (
  select 1 from outbox_cursor c join outbox_node n on n.id = c.owner where {listed(c.id, :cursors)})

-- name: parked-from
select position, bytes from outbox_parked
where consumer_id = :consumer and position >= :start {newest}

-- name: rewind-cursor
update outbox_cursor {by-primary-key}
set position = case when position < :start then position else :start - 1 end,
  epoch = :epoch, version = version + 1, owner = null, crashes = 0
where id = :cursor

-- name: rewound-receipts
outbox_receipt where cursor_id = :cursor and position >= :start

-- name: rewind-receipts
{delete-receipts({rewound-receipts})}

-- name: erase-delayed
{delete-among(outbox_delayed, id, :ids)}

-- name: logged-sizes
select position, bytes from {among(outbox_log, position, :positions)}

-- A tombstone keeps its position, id and type, and the hash that places it in a partition.
-- name: erase-logged
update outbox_log set topic = '', event_key = null, headers = '', payload = :nothing, bytes = 0
where position = :position

-- name: parked-among
select {repaired} from {among(outbox_parked, position, :positions)}
  and consumer_id = :consumer

-- name: next-with-parked
select consumer_id from outbox_parked where consumer_id > :after order by consumer_id {first(1)}

-- name: count-consumer
select count(*) from outbox_consumer where id = :consumer

-- A restore of the database can bring a removed consumer back, so each page asks again.
-- name: leftovers
select position, bytes from outbox_parked where consumer_id = :consumer and position <= :upTo
  and ({count-consumer}) = 0 {newest}

-- name: count-erasure
update outbox_head set erasures = erasures + 1;
{revise}

-- name: erasures
select erasures from {head-row}
