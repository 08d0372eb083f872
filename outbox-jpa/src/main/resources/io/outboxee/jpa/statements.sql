-- The store's statements. A database's own statements.sql overrides those that differ there.
-- {name} stands for another entry, and :name for a parameter. An entry may hold several statements.
-- {name(a, b)} gives an entry its $1 and $2, which contain neither commas nor parentheses.

-- Follows an order.
-- name: first
fetch first $1 rows only

-- A list as a table, with the column item.
-- name: numbers
unnest(cast($1 as bigint array)) as list (item)

-- name: digests
unnest(cast($1 as varchar array)) as list (item)

-- Whether $1 is in the list $2, as a filter that needs no index.
-- name: listed
$1 = any($2)

-- The rows of table $1 whose $2 is in the list $3, which has no repeats. They are found by primary
-- key, and no other row is locked or waited for. More conditions may follow, each after "and".
-- name: among
$1 where $2 = any($3)

-- name: delete-among
delete from {among($1, $2, $3)}

-- The place of a row of {among} in its list, which is in the order $1.
-- name: ordinal
row_number() over (order by $1)

-- Follows a table and its alias: the index to use, where a planner cannot be trusted to.
-- name: by

-- Follows a table of which one row is updated. By any other index it would lock its neighbours.
-- name: by-primary-key

-- Follows a table that the application's transaction reads: it must keep no lock on it.
-- name: unlocked

-- The statement $1, for a caller that needs the driver's count of its rows.
-- name: counted
$1

-- These two set up a connection that the library keeps, and leave it as the pool expects it.
-- name: tune-session

-- name: restore-session

-- These two run around each of the library's own transactions.
-- name: before-transaction

-- name: after-transaction

-- A sentence for each setting of the database that would break a guarantee.
-- name: objections

-- The same for what only makes a recovery slower.
-- name: warnings

-- name: event
published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key,
headers, payload

-- name: stage
insert into outbox_staged (due_at, given_id, {event}) values $1

-- name: stage-row
({stage-values})

-- name: stage-values
?, ?, {now}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?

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

-- name: head-lock
select id from outbox_head for update

-- The head is read in a later statement than its lock, to see all that the last holder did.
-- name: lock-head
{begin};
{head-lock};
{head}

-- name: revise
update outbox_head set revision = revision + 1;
{signal}

-- name: pick-staged
select id, bytes, given_id, due_at from outbox_staged order by id {first({page})}

-- name: pick-delayed
select id, bytes, '' as given_id, due_at from outbox_delayed where due_at <= :now
order by {due-order} {first({page})}

-- name: advance-head
update outbox_head set position = position + :count, token = :token where :count > 0;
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

-- name: delay
insert into outbox_delayed (id, due_at, {event})
select id, due_at, {event} from {among(outbox_staged, id, :ids)}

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

-- The sizes are added up apart from the payloads, which a database might copy while it does so.
-- name: read
select position, token, {event} from outbox_log
where position > :after and position <= :upTo and position <= (
  select max(position) from (
    select position,
      sum(bytes) over (order by position rows unbounded preceding) - bytes as bytes_before
    from outbox_log where position > :after and position <= :upTo
  ) as page where bytes_before < :maxBytes
) order by position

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
update outbox_head set floor_position = :position, floor_token = :token

-- name: consumers
select id, name, interest, paused, is_local from outbox_consumer order by id;
select consumer_id, name as alias from outbox_alias;
select consumer_id, node_id from outbox_member order by node_id

-- name: add-consumer
insert into outbox_consumer (id, name, interest, paused, is_local)
values (:consumer, :name, :interest, 0, :local);
insert into outbox_cursor (id, position, epoch, version, crashes)
select item, :position, 0, 0, 0 from {numbers(:cursors)}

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
  order by position {first({page})})

-- name: consumers-receipts
outbox_receipt where cursor_id between :consumer * 16 and :consumer * 16 + 15

-- name: remove-consumer
{delete-receipts({consumers-receipts})};
{delete-among(outbox_cursor, id, :cursors)};
delete from outbox_alias where consumer_id = :consumer;
delete from outbox_consumer where id = :consumer

-- name: add-node
insert into outbox_node (id, name, expires_at) values (:node, :name, {now} + :lease)

-- name: renew
update outbox_node set expires_at = {now} + :lease where id = :node

-- name: assign
delete from outbox_member where node_id = :node;
insert into outbox_member (node_id, consumer_id)
select :node, id from {among(outbox_consumer, id, :consumers)}
  and exists (select 1 from outbox_node where id = :node)

-- name: drop-members
delete from outbox_member where node_id not in (select id from outbox_node)

-- name: leave
delete from outbox_node where id = :node;
{drop-members}

-- name: evict
delete from outbox_node where expires_at < {now};
{drop-members}

-- name: cursor
id, position, epoch, version, owner, crashes

-- name: owned-cursors
select {cursor} from outbox_cursor where owner = :node

-- name: cursor-locks
select {cursor} from {among(outbox_cursor, id, :cursors)} order by id for update

-- name: free-cursor-locks
{cursor-locks} skip locked

-- Cursors are always locked before the head, and in the order of their ids.
-- name: lock-cursors
{begin};
{cursor-locks}

-- The nodes are read after the locks, so that an owner that has just claimed is among them.
-- name: lock-to-claim
{begin};
{free-cursor-locks};
select id as node_id from outbox_node

-- name: claim
update outbox_cursor set owner = :node, epoch = :epoch, version = :version, crashes = :crashes
where id = :cursor

-- name: save-cursor
update outbox_cursor set position = :position, version = :version, crashes = :crashes,
  delivered = delivered + :delivered, owner = case when :release = 1 then null else owner end,
  active_at = case when :active = 1 then {now} else active_at end
where id = :cursor

-- name: park
insert into outbox_parked (consumer_id, position, token, {event})
select :consumer, position, token, {event} from {among(outbox_log, position, :positions)}

-- name: record-failure
update outbox_parked {by-primary-key}
set attempts = :attempts, deaths = :deaths, dead = :dead, error = :error,
  cause = :cause, due_at = case when :dead = 1 then null else {now} + :delay end
where consumer_id = :consumer and position = :position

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

-- $1 is the table with a condition. This must not wait for a consumer's open transaction.
-- name: delete-receipts
delete from $1

-- name: passed-receipts
outbox_receipt where cursor_id = :cursor and position > :after and position <= :upTo
  and not ({listed(position, :parked)})

-- name: drop-passed-receipts
{delete-receipts({passed-receipts})}

-- name: listed-receipts
{among(outbox_receipt, position, :positions)} and cursor_id = :cursor

-- name: drop-receipts
{delete-receipts({listed-receipts})}

-- name: progress
select c.position, n.name, c.active_at, c.delivered
from outbox_cursor c left join outbox_node n on n.id = c.owner
where {listed(c.id, :cursors)} order by c.id

-- name: tally
select l.part, event_type, lineage, fingerprint, topic, count(*) as total,
  count(case when l.position > c.position then 1 end) as pending,
  {now} - min(case when l.position > c.position then logged_at end) as oldest_age
from outbox_log l join outbox_cursor c on c.id = :firstCursor + l.part
where l.position > :after and l.position <= :upTo
group by l.part, event_type, lineage, fingerprint, topic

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

-- name: failed
{slots()} and dead = :dead and cause > 0 and position > :after
order by position {first(:limit)}

-- name: failed-at
{slots()} and position = :position and error is not null

-- name: load-parked
select position, token, attempts, deaths, error, {event}
from {among(outbox_parked, position, :positions)} and consumer_id = :consumer order by position

-- name: first-owed
select min(position + 0) from outbox_parked where consumer_id = :consumer and due_at is not null

-- name: untried
select position from outbox_parked {by-cause} where consumer_id = :consumer and dead = 0 and cause = 0

-- name: age-at
{now} - (select published_at from outbox_parked where consumer_id = :consumer and position = $1)

-- It counts in the index alone, since the rows are wide, and only the first of those that wait.
-- name: count-parked
select failed, dead, counted, first_untried, last_counted,
  ({untried} order by position desc {first(1)}) as last_untried,
  {age-at(first_retrying)} as retrying_age, {age-at(first_untried)} as untried_age
from (
  select count(*) as failed, coalesce(sum(dead), 0) as dead,
    min(case when dead = 0 then position end) as first_retrying
  from outbox_parked {by-cause} where consumer_id = :consumer and dead in (0, 1) and cause > 0
) as failures cross join (
  select count(*) as counted, min(position) as first_untried, max(position) as last_counted
  from ({untried} order by position {first(:limit)}) as oldest
) as queues

-- Of many that are retried at once, the oldest is due first.
-- name: retry
update outbox_parked {by-primary-key}
set attempts = 0, deaths = 0, dead = 0, due_at = published_at
where consumer_id = :consumer and position = :position

-- The epochs count only if the event is still the one at its position, which a restore can change.
-- name: same-event
:token = coalesce(
  (select token from outbox_log {unlocked} where position = :position),
  (select token from outbox_parked {unlocked} where consumer_id = :consumer and position = :position))

-- name: receipt-cursors
{among(outbox_cursor, id, :cursors)}

-- name: epochs
select id, epoch from {receipt-cursors} and {same-event}

-- name: receipt-is-missing
not exists (
  select 1 from outbox_receipt r {unlocked}
  where r.cursor_id = wanted.cursor_id and r.position = wanted.position)

-- Each database has its take-receipts. That inserts the missing receipts, returns their positions
-- as "taken", and then reads the epochs. This follows it, even if it has failed.
-- name: after-receipts

-- The mark tells this transaction's receipt from that of another owner.
-- name: holds-receipts
select count(*) from outbox_receipt where cursor_id = :cursor and position = :position and mark = :mark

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

-- Upper case suits a database that tells the cases apart.
-- name: find-schema
select SCHEMA_NAME from INFORMATION_SCHEMA.SCHEMATA where SCHEMA_NAME = :schema

-- name: current-schema
select current_schema

-- name: tables
select TABLE_NAME from INFORMATION_SCHEMA.TABLES where TABLE_SCHEMA = :schema

-- name: migrations
select version, checksum, oldest_code from outbox_migration order by version
