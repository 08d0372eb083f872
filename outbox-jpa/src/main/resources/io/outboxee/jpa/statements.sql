-- The store's statements. A database's own statements.sql overrides those that differ there.
-- {name} stands for another entry, and :name for a parameter. An entry may hold several statements.

-- name: event
published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key,
headers, payload

-- name: stage
insert into outbox_staged (due_at, given_id, {event}) values

-- name: stage-row
(?, ?, {now}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)

-- Comes first in each of the library's own transactions.
-- name: begin

-- Comes last in a transaction that has changed the head.
-- name: signal

-- name: head
select position, token, floor_position, floor_token, revision, {now} as now_at,
  (select token from outbox_log where position = :seen) as seen_token,
  (select min(due_at) from outbox_delayed) as next_due_at,
  (select min(expires_at) from outbox_node) as first_expiry
from outbox_head

-- The head is read in a later statement than its lock, to see all that the last holder did.
-- name: lock-head
{begin};
select id from outbox_head for update;
{head}

-- name: revise
update outbox_head set revision = revision + 1;
{signal}

-- name: pick-staged
select id, bytes, given_id, due_at from outbox_staged order by id fetch first {page} rows only

-- name: pick-delayed
select id, bytes, '' as given_id, due_at from outbox_delayed where due_at <= :now
order by due_at, id fetch first {page} rows only

-- name: advance-head
update outbox_head set position = position + :count, token = :token where :count > 0;
{signal}

-- name: append-staged
insert into outbox_log (position, token, logged_at, {event})
select :position + row_number() over (order by id), :token, :now, {event}
from outbox_staged where id = any(:appended);
delete from outbox_staged where id = any(:taken);
{advance-head}

-- name: append-delayed
insert into outbox_log (position, token, logged_at, {event})
select :position + row_number() over (order by due_at, id), :token, :now, {event}
from outbox_delayed where id = any(:appended);
delete from outbox_delayed where id = any(:taken);
{advance-head}

-- name: delay
insert into outbox_delayed (id, due_at, {event})
select id, due_at, {event} from outbox_staged where id = any(:ids)

-- name: seen-ids
select digest from outbox_given_id where digest = any(:digests) and seen_at > :since

-- name: remember-ids
delete from outbox_given_id where digest = any(:digests);
insert into outbox_given_id (digest, seen_at)
select digest, :now from unnest(cast(:digests as varchar array)) as given (digest)

-- name: old-ids
select digest from outbox_given_id where seen_at <= {now} - :age
order by seen_at fetch first {page} rows only

-- name: forget-ids
delete from outbox_given_id where digest = any(:digests) and seen_at <= {now} - :age

-- name: read
select position, token, {event} from (
  select position, token, {event}, sum(bytes) over (order by position) - bytes as bytes_before
  from outbox_log where position > :after and position <= :upTo
) as page where bytes_before < :maxBytes order by position

-- name: token-at
select token from outbox_log where position = :position

-- name: purgeable
select position, token, bytes from outbox_log
where position > :floor and position <= :floor + {page} and logged_at <= {now} - :age
  and position <= coalesce((select min(position) from outbox_cursor), position)
order by position

-- name: purge
delete from outbox_log where position > :floor and position <= :position;
update outbox_head set floor_position = :position, floor_token = :token

-- name: consumers
select id, name, interest, paused, is_local from outbox_consumer order by id;
select consumer_id, name as alias from outbox_alias;
select consumer_id, node_id from outbox_member order by node_id

-- name: add-consumer
insert into outbox_consumer (id, name, interest, paused, is_local)
values (:consumer, :name, :interest, 0, :local);
insert into outbox_cursor (id, position, epoch, version, crashes)
select id, :position, 0, 0, 0 from unnest(cast(:cursors as bigint array)) as cursors (id)

-- name: update-consumer
update outbox_consumer set name = :name, interest = :interest where id = :consumer

-- name: add-alias
insert into outbox_alias (name, consumer_id) values (:name, :consumer)

-- name: set-paused
update outbox_consumer set paused = :paused where id = :consumer

-- name: set-interest
update outbox_consumer set interest = :interest where id = :consumer

-- name: count-members
select count(*) from outbox_member where consumer_id = :consumer

-- name: remove-parked
delete from outbox_parked where consumer_id = :consumer and position in (
  select position from outbox_parked where consumer_id = :consumer
  order by position fetch first {page} rows only)

-- name: remove-consumer
delete from outbox_receipt where cursor_id = any(:cursors);
delete from outbox_cursor where id = any(:cursors);
delete from outbox_alias where consumer_id = :consumer;
delete from outbox_consumer where id = :consumer

-- name: add-node
insert into outbox_node (id, name, expires_at) values (:node, :name, {now} + :lease)

-- name: renew
update outbox_node set expires_at = {now} + :lease where id = :node

-- name: assign
delete from outbox_member where node_id = :node;
insert into outbox_member (node_id, consumer_id)
select n.id, c.id from outbox_node n, outbox_consumer c where n.id = :node and c.id = any(:consumers)

-- name: drop-members
delete from outbox_member where node_id not in (select id from outbox_node)

-- name: leave
delete from outbox_node where id = :node;
{drop-members}

-- name: evict
delete from outbox_node where expires_at < {now};
{drop-members}

-- name: cursors
select id, position, epoch, version, owner, crashes from outbox_cursor

-- name: owned-cursors
{cursors} where owner = :node

-- Cursors are always locked before the head, and in the order of their ids.
-- name: lock-cursors
{begin};
{cursors} where id = any(:cursors) order by id for update

-- The nodes are read after the locks, so that an owner that has just claimed is among them.
-- name: lock-to-claim
{begin};
{cursors} where id = any(:cursors) order by id for update skip locked;
select id as node_id from outbox_node

-- name: claim
update outbox_cursor set owner = :node, epoch = :epoch, version = :version, crashes = :crashes
where id = :cursor

-- name: save-cursor
update outbox_cursor set position = :position, version = :version, crashes = :crashes,
  owner = case when :release = 1 then null else owner end,
  active_at = case when :active = 1 then {now} else active_at end
where id = :cursor

-- name: park
insert into outbox_parked (consumer_id, position, token, {event})
select :consumer, position, token, {event} from outbox_log where position = any(:positions)

-- name: record-failure
update outbox_parked set attempts = :attempts, deaths = :deaths, dead = :dead, error = :error,
  due_at = case when :dead = 1 then null else {now} + :delay end
where consumer_id = :consumer and position = :position

-- name: unpark
delete from outbox_parked where consumer_id = :consumer and position = any(:positions)

-- Makes the first parked event of a key due, if it was only waiting for its turn.
-- name: promote
update outbox_parked set due_at = {now}
where consumer_id = :consumer and due_at is null and dead = 0 and position = (
  select position from outbox_parked where key_hash = :keyHash and consumer_id = :consumer
  order by position fetch first 1 rows only)

-- name: drop-passed-receipts
delete from outbox_receipt r where cursor_id = :cursor and position > :after and position <= :upTo
  and not (position = any(:parked))

-- name: drop-receipts
delete from outbox_receipt where cursor_id = :cursor and position = any(:positions)

-- name: progress
select c.position, n.name, c.active_at from outbox_cursor c left join outbox_node n on n.id = c.owner
where c.id = any(:cursors) order by c.id

-- name: tally
select l.part, event_type, lineage, fingerprint, topic, count(*) as total,
  count(case when l.position > c.position then 1 end) as pending,
  {now} - min(case when l.position > c.position then logged_at end) as oldest_age
from outbox_log l join outbox_cursor c on c.id = :firstCursor + l.part
where l.position > :after and l.position <= :upTo
group by l.part, event_type, lineage, fingerprint, topic

-- name: parked-keys
select key_hash from unnest(cast(:keyHashes as bigint array)) as wanted (key_hash)
where (select position from outbox_parked p
  where p.key_hash = wanted.key_hash and p.consumer_id = :consumer
  order by position fetch first 1 rows only) is not null

-- name: slots
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
  (select position from outbox_parked b
    where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id and b.position > p.position
    order by position fetch first 1 rows only) as next_position
from outbox_parked p where consumer_id = :consumer

-- What will be due is read first, so that an event that falls due in between is in one or both.
-- name: due
select
  (select min(due_at) from outbox_parked where consumer_id = :consumer and due_at > {now}) - {now} as next_in,
  (select min(position) from outbox_parked where consumer_id = :consumer) as first_position;
{slots} and due_at <= {now} and part = any(:partitions) order by due_at fetch first :limit rows only

-- name: behind
{slots} and key_hash = :keyHash and position > :after order by position fetch first :limit rows only

-- name: failed
{slots} and dead = :dead and error is not null and position > :after
order by position fetch first :limit rows only

-- name: failed-at
{slots} and position = :position and error is not null

-- name: load-parked
select position, token, attempts, deaths, error, {event} from outbox_parked
where consumer_id = :consumer and position = any(:positions) order by position

-- name: first-owed
select min(position + 0) from outbox_parked where consumer_id = :consumer and due_at is not null

-- name: count-parked
select count(*) as total, coalesce(sum(dead), 0) as dead,
  {now} - min(case when dead = 0 then published_at end) as oldest_age
from outbox_parked where consumer_id = :consumer

-- name: retry
update outbox_parked set attempts = 0, deaths = 0, dead = 0, due_at = {now}
where consumer_id = :consumer and position = :position

-- name: wanted-receipts
unnest(cast(:cursors as bigint array), cast(:positions as bigint array)) as wanted (cursor_id, position)

-- The epochs count only if the event is still the one at its position, which a restore can change.
-- name: same-event
:token = coalesce(
  (select token from outbox_log where position = :position),
  (select token from outbox_parked where consumer_id = :consumer and position = :position))

-- name: epochs
select id, epoch from outbox_cursor where id = any(:cursors) and {same-event}

-- name: missing-receipts
select position as taken from {wanted-receipts} where not exists (
  select 1 from outbox_receipt r where r.cursor_id = wanted.cursor_id and r.position = wanted.position)

-- name: insert-receipts
insert into outbox_receipt (cursor_id, position) select cursor_id, position from {wanted-receipts}

-- name: holds-receipts
select count(*) from outbox_receipt where cursor_id = :cursor and position = :position

-- name: newest-schemas
select topic, event_type, version, added_at, body from outbox_json_schema s
where version = (select max(version) from outbox_json_schema where subject = s.subject)

-- name: schema-versions
select topic, event_type, version, added_at, body from outbox_json_schema
where subject = :subject order by version

-- name: add-schema
insert into outbox_json_schema (subject, version, added_at, topic, event_type, body)
values (:subject, :version, {now}, :topic, :type, :body)

-- name: remove-schema
delete from outbox_json_schema where subject = :subject

-- name: lock-migrations

-- name: create-schema
create schema if not exists {schema}

-- name: migrations
select version, checksum, oldest_code from outbox_migration order by version
