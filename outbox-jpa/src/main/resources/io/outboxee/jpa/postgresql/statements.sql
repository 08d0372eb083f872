-- name: now
(date_part('epoch', statement_timestamp()) * 1000)::bigint

-- The server ends the transaction of a frozen node, so that it keeps no lock. Since version 17 it
-- can do so even when the node froze halfway through a request. A wait for a lock ends before the
-- driver gives up, or abandoned backends would pile up behind it. The planner's settings are those
-- of tune-session, which cannot be used behind a pooler.
-- name: begin
select set_config('idle_in_transaction_session_timeout', '{idle-timeout}', true),
  set_config('lock_timeout', '{lock-timeout}', true), set_config('jit', 'off', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
  case when current_setting('transaction_timeout', true) is not null
    then set_config('transaction_timeout', '{network-timeout}', true) end

-- name: head-row
outbox_head order by position desc limit 1

-- name: is-head
position = (select position from {head-row})

-- name: notify
pg_notify('{channel}', '{sender}')

-- name: signal
select {notify}

-- name: tuned
unnest(array['enable_seqscan', 'enable_bitmapscan', 'jit', 'plan_cache_mode', 'statement_timeout']) as name

-- These tables are empty one minute and large the next, so a plan must not depend on their size.
-- The pool's values are kept, since a reset would bring the server's.
-- name: tune-session
select set_config('outbox.pool_' || name, current_setting(name), false) from {tuned};
set enable_seqscan = off; set enable_bitmapscan = off; set jit = off;
set plan_cache_mode = force_generic_plan; set statement_timeout = {network-timeout}

-- name: restore-session
select set_config(name, current_setting('outbox.pool_' || name), false) from {tuned};
unlisten *

-- With the driver's autosave, a statement after its own "begin" could no longer set the level.
-- name: begin-read-committed
begin isolation level read committed

-- name: identity
select concat_ws(' ', current_database(), date_part('epoch', pg_postmaster_start_time()))

-- name: mark-transaction
select set_config('outbox.transaction', 'open', true)

-- name: in-transaction
select count(*) where current_setting('outbox.transaction', true) = 'open'

-- name: receipt-columns
cursor_id, position

-- name: receipt-values
id, :position

-- name: backend
select pg_backend_pid()

-- name: listen
listen {channel}

-- Finds every committed row without walking over those that are deleted but not yet vacuumed: the
-- rows after an id, and up to that id the rows of transactions that an earlier snapshot did not see.
-- name: first-staged
select {picked} from (
  (select {picked} from outbox_staged where id > :bound order by id limit {page})
  union all
  select {picked} from outbox_staged where id + 0 <= :bound
    and xact >= pg_snapshot_xmax(:snapshot::pg_snapshot)
    and xact < pg_snapshot_xmax(pg_current_snapshot())
  union all
  select {picked} from outbox_staged where id + 0 <= :bound
    and xact = any(array(
      select xact from pg_snapshot_xip(:snapshot::pg_snapshot) as open (xact)
      where pg_visible_in_snapshot(xact, pg_current_snapshot())))
) as staged order by id + 0 limit {page}

-- The time in which a snapshot counts: the life of one server process and one table file.
-- name: era
concat_ws(' ', date_part('epoch', pg_postmaster_start_time()), pg_backend_pid(),
  pg_relation_filenode(:staged::regclass))

-- The first row of the result holds this statement's snapshot.
-- name: pick-staged
select 0 as id, 0 as bytes, '' as given_id, 0 as due_at, 0 as key_hash,
  pg_current_snapshot()::text as snapshot, {era} as era
union all select *, null, null from ({first-staged}) as picked
order by id

-- A whole pass in one request. It moves nothing unless every row can simply be appended. It commits
-- before it reads, so that a node that freezes over a long reply holds no lock.
-- name: sequence-plain
{begin};
{head-lock};
with picked as (
  select array_agg(id) as ids, count(*) as total, max(id) as last_id,
    coalesce(bool_and(given_id = '' and due_at = 0) and sum(bytes) <= :mostBytes, true)
      and (select position from {head-row}) is not null and :era = {era}
      and not exists (select from outbox_delayed where due_at <= {now}) as plain
  from ({first-staged}) as first
), moved as (
  delete from outbox_staged where id = any((select ids from picked where plain)::bigint[]) returning *
), logged as (
  insert into outbox_log (position, token, logged_at, {event})
  select (select position from {head-row}) + row_number() over (order by id), :token, {now}, {event}
  from moved returning 1
), advanced as (
  update outbox_head set position = position + (select count(*) from logged), token = :token
  where {is-head} and exists (select from logged) returning {notify}
)
select plain, total, last_id, pg_current_snapshot()::text as snapshot from picked;
{head};
commit;
{read}

-- With "=" the planner could take the index of due times for this order, and walk through all keys.
-- name: delayed-of-key
outbox_delayed where key_hash between list.item and list.item order by key_hash, {due-order}

-- name: pick-delayed-of-keys
select of_key.* from {numbers(:keys)},
  lateral (select {picked-delayed} from {delayed-of-key} limit :share) as of_key
where due_at <= :now order by {due-order}

-- name: highest-delayed
select max(id) from outbox_delayed

-- name: delay
insert into outbox_delayed (due_at, {event})
select due_at, {event} from {among(outbox_staged, id, :ids)} order by id
on conflict do nothing returning id

-- Takes a "delay" back, and does it again with ids that do not come from the sequence.
-- name: delay-after
{delete-among(outbox_delayed, id, :added)};
insert into outbox_delayed (id, due_at, {event}) overriding system value
select :highest + {ordinal(id)}, due_at, {event} from {among(outbox_staged, id, :ids)}

-- name: read
select {page-by-running-total}

-- A receipt that another transaction holds fails the insert soon. This runs in the application's
-- transaction, so the second statement puts the settings back. The arrays stand in subqueries, or
-- the server would plan both statements anew for each length.
-- name: take-receipts
insert into outbox_receipt (cursor_id, position)
select * from unnest((select :cursors::bigint[]), (select :positions::bigint[]))
where (select set_config('outbox.lock_timeout', current_setting('lock_timeout'), true)
  || set_config('outbox.enable_seqscan', current_setting('enable_seqscan'), true)
  || set_config('lock_timeout', '250', true) || set_config('enable_seqscan', 'off', true)) is not null
on conflict do nothing returning position as taken;
select (select set_config('lock_timeout', current_setting('outbox.lock_timeout'), true)
  || set_config('enable_seqscan', current_setting('outbox.enable_seqscan'), true)
  || set_config('outbox.receipts', 'held', true)) as restored, id, epoch
from outbox_cursor where id = any((select :cursors)::bigint[]) and {same-event}

-- Asked only if the driver cannot tell that the transaction is intact. An aborted one fails here.
-- name: holds-receipts
select count(*) where current_setting('outbox.receipts', true) = 'held'

-- name: has-index
select count(*) from pg_indexes where schemaname = :schema and indexname = :index

-- name: lock-migrations
select set_config('idle_in_transaction_session_timeout', '{network-timeout}', true),
  set_config('statement_timeout', '0', true);
select pg_advisory_xact_lock(hashtext('{channel}'))
