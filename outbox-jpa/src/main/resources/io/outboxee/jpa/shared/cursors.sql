-- Cursors, and the receipts of transactional consumers.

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
update outbox_cursor {by-primary-key}
set owner = :node, epoch = :epoch, version = :version, crashes = :crashes
where id = :cursor

-- name: save-cursor
update outbox_cursor {by-primary-key}
set position = :position, version = :version, crashes = :crashes,
  delivered = delivered + :delivered, owner = case when :release = 1 then null else owner end,
  active_at = case when :active = 1 then {now} else active_at end
where id = :cursor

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

-- $1 is the table with a condition. This must not wait for a consumer's open transaction.
-- name: delete-receipts
delete from $1

-- For an event that a consumer without a transaction has finished ahead of its turn.
-- name: add-receipt
insert into outbox_receipt ({receipt-columns}) select {receipt-values} from outbox_cursor
where id = :cursor and not exists (
  select 1 from outbox_receipt where cursor_id = :cursor and position = :position)

-- name: receipt-values
id, :position, 0

-- name: receipts-ahead
select c.id, r.position from outbox_cursor c
join outbox_receipt r on r.cursor_id = c.id and r.position > c.position
where c.id >= :consumer * {partitions} and c.id < (:consumer + 1) * {partitions}

-- name: passed-receipts
outbox_receipt where cursor_id = :cursor and position > :after and position <= :upTo
  and not ({listed(position, :parked)})

-- name: drop-passed-receipts
{delete-receipts({passed-receipts})}

-- name: listed-receipts
{among(outbox_receipt, position, :positions)} and cursor_id = :cursor

-- name: drop-receipts
{delete-receipts({listed-receipts})}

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
