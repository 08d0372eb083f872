-- Staging, sequencing, reading and purging the log.

-- name: event
published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key,
headers, payload

-- name: stage
insert into outbox_staged (due_at, given_id, {event}) values $1

-- name: count-staged
select count(*) from {among(outbox_staged, id, :ids)}

-- name: stage-row
({stage-values})

-- name: stage-values
?, ?, {now}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?

-- Comes first in each of the library's own transactions.
-- name: begin

-- Comes last in a transaction that has changed the head.
-- name: signal

-- name: head-row
outbox_head

-- Holds for the head's one row, but only for a transaction that has locked it.
-- name: is-head
id = 1

-- name: head
select position, token, floor_position, floor_token, revision, {now} as now_at,
  (select token from outbox_log where position = :seen) as seen_token,
  (select min(due_at) from outbox_delayed) as next_due_at,
  (select min(expires_at) from outbox_node) as first_expiry
from {head-row}

-- name: head-lock
select id from {head-row} for update

-- The head is read in a later statement than its lock, to see all that the last holder did.
-- name: lock-head
{begin};
{head-lock};
{head}

-- name: revise
update outbox_head set revision = revision + 1;
{signal}

-- name: picked
id, bytes, given_id, due_at, key_hash

-- name: pick-staged
select {picked} from outbox_staged order by id {first({page})}

-- name: pick-staged-except
select {picked} from outbox_staged where not ({listed(key_hash, :keys)}) order by id {first({page})}

-- name: picked-delayed
id, bytes, '' as given_id, due_at, key_hash

-- name: pick-delayed
select {picked-delayed} from outbox_delayed where due_at <= :now
order by {due-order} {first({page})}

-- The delayed events of the key in the list's current row, the first due first.
-- name: delayed-of-key
outbox_delayed d {by(outbox_delayed_key)} where key_hash = list.item order by key_hash, {due-order}

-- The keys that have more than :share due events. It reads no more than that many of each.
-- name: crowded-keys
select item from {numbers(:keys)}
where (select due_at from {delayed-of-key} {one-after(:share)}) <= :now

-- For keys that are not crowded.
-- name: pick-delayed-of-keys
select {picked-delayed} from {among(outbox_delayed, key_hash, :keys)} and due_at <= :now
order by {due-order}

-- name: advance-head
update outbox_head set position = position + :count, token = :token where :count > 0 and {is-head};
{signal}

-- name: append-staged
insert into outbox_log (position, token, logged_at, {event})
select :position + {ordinal(id)}, :token, :now, {event}
from {among(outbox_staged, id, :appended)};
{delete-among(outbox_staged, id, :taken)};
{advance-head}

-- name: due-order
due_at, id

-- name: append-delayed
insert into outbox_log (position, token, logged_at, {event})
select :position + {ordinal({due-order})}, :token, :now, {event}
from {among(outbox_delayed, id, :appended)};
{delete-among(outbox_delayed, id, :taken)};
{advance-head}

-- The ids are new, since the counter of an empty table such as the staged one is easily reset.
-- name: delay
insert into outbox_delayed (due_at, {event})
select due_at, {event} from {among(outbox_staged, id, :ids)} order by id

-- name: given-ids
{among(outbox_given_id, digest, :digests)}

-- name: delete-given-ids
delete from {given-ids}

-- name: seen-ids
select digest from {given-ids} and seen_at > :since

-- name: remember-ids
{delete-given-ids};
insert into outbox_given_id (digest, seen_at) select item, :now from {digests(:digests)}

-- name: old-ids
select digest from outbox_given_id where seen_at <= {now} - :age
order by seen_at {first({page})}

-- name: forget-ids
{delete-given-ids} and seen_at <= {now} - :age

-- name: stretch
outbox_log where position > :after and position <= :upTo

-- The sizes are added up apart from the payloads, which a database might copy while it does so.
-- Most stretches fit whole, and then need no running total.
-- name: read
select position, token, {event} from {stretch} and position <= case
  when (select sum(bytes) from {stretch}) <= :maxBytes then :upTo
  else (
    select max(position) from (
      select position,
        sum(bytes) over (order by position rows unbounded preceding) - bytes as bytes_before
      from {stretch}
    ) as page where bytes_before < :maxBytes)
  end
order by position

-- Follows "select": the same in one scan, for a database that does better with that.
-- name: page-by-running-total
position, token, {event} from (
  select position, token, {event}, sum(bytes) over (order by position) - bytes as bytes_before
  from {stretch}
) as page where bytes_before < :maxBytes order by position

-- name: logged
select position from {among(outbox_log, position, :positions)}

-- name: token-at
select token from outbox_log where position = :position

-- name: purgeable
select position, token, bytes from outbox_log
where position > :floor and position <= :floor + {page} and logged_at <= {now} - :age
  and position <= coalesce((select min(position) from outbox_cursor), position)
order by position

-- name: purge
delete from outbox_log where position > :floor and position <= :position;
update outbox_head set floor_position = :position, floor_token = :token where {is-head}
