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

-- name: signal
select pg_notify('{channel}', '{sender}')

-- These tables are empty one minute and large the next, so a plan must not depend on their size.
-- name: tune-session
set enable_seqscan = off; set enable_bitmapscan = off; set jit = off;
set statement_timeout = {network-timeout}

-- name: restore-session
reset enable_seqscan; reset enable_bitmapscan; reset jit; reset statement_timeout; unlisten *

-- name: backend
select pg_backend_pid()

-- name: listen
listen {channel}

-- Finds every committed row without walking over those that are deleted but not yet vacuumed: the
-- rows after an id, and up to that id the rows of transactions that an earlier snapshot did not
-- see. The first row of the result holds this statement's snapshot, and the era in which it counts.
-- name: pick-staged
select 0 as id, 0 as bytes, '' as given_id, 0 as due_at, pg_current_snapshot()::text as snapshot,
  concat_ws(' ', date_part('epoch', pg_postmaster_start_time()), pg_backend_pid(),
    pg_relation_filenode(:staged::regclass)) as era
union all (
  select id, bytes, given_id, due_at, null, null from (
    (select id, bytes, given_id, due_at from outbox_staged where id > :after order by id limit {page})
    union all
    select id, bytes, given_id, due_at from outbox_staged where id + 0 <= :after
      and xact >= pg_snapshot_xmax(:snapshot::pg_snapshot)
      and xact < pg_snapshot_xmax(pg_current_snapshot())
    union all
    select id, bytes, given_id, due_at from outbox_staged where id + 0 <= :after
      and xact = any(array(
        select xact from pg_snapshot_xip(:snapshot::pg_snapshot) as open (xact)
        where pg_visible_in_snapshot(xact, pg_current_snapshot())))
  ) as staged order by id + 0 limit {page}
) order by id

-- A receipt that another transaction holds fails the insert soon. This runs in the application's
-- transaction, so the settings are put back.
-- name: take-receipts
select set_config('outbox.lock_timeout', current_setting('lock_timeout'), true),
  set_config('outbox.enable_seqscan', current_setting('enable_seqscan'), true),
  set_config('lock_timeout', '250', true), set_config('enable_seqscan', 'off', true);
{insert-receipts} on conflict do nothing returning position as taken;
{epochs};
select set_config('lock_timeout', current_setting('outbox.lock_timeout'), true),
  set_config('enable_seqscan', current_setting('outbox.enable_seqscan'), true),
  set_config('outbox.receipts', 'held', true)

-- The mark is undone by whatever undoes the receipts, and an aborted transaction cannot be asked.
-- name: holds-receipts
select count(*) where current_setting('outbox.receipts', true) = 'held'

-- name: lock-migrations
select set_config('idle_in_transaction_session_timeout', '{network-timeout}', true),
  set_config('statement_timeout', '0', true);
select pg_advisory_xact_lock(hashtext('{channel}'))
