-- The statements that Outbox EE sends to postgresql, with default settings and the schema "shop".
-- The driver gets "?" for each :parameter. "stage" is shown for two events.
-- Generated from outbox-jpa/src/main/resources, where the comments are. To write it again:
-- mvn test -Dquick -pl outbox-jpa -am -Dtest=ExpandedSqlTest -Dsurefire.failIfNoSpecifiedTests=false -Dsql.write

-- name: stage
insert into "shop".outbox_staged (due_at, given_id, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
values (?, ?, (date_part('epoch', statement_timestamp()) * 1000)::bigint, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?),
  (?, ?, (date_part('epoch', statement_timestamp()) * 1000)::bigint, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: tune-session
select set_config('outbox.pool_' || name, current_setting(name), false)
from unnest(array['enable_seqscan', 'enable_bitmapscan', 'jit', 'plan_cache_mode', 'statement_timeout']) as
  name;
set enable_seqscan = off;
set enable_bitmapscan = off;
set jit = off;
set plan_cache_mode = force_generic_plan;
set statement_timeout = 10000;

-- name: restore-session
select set_config(name, current_setting('outbox.pool_' || name), false)
from unnest(array['enable_seqscan', 'enable_bitmapscan', 'jit', 'plan_cache_mode', 'statement_timeout']) as
  name;
unlisten *;

-- name: mark-transaction
select set_config('outbox.transaction', 'open', true);

-- name: count-staged
select count(*) from "shop".outbox_staged where id = any(:ids);

-- name: begin
select set_config('idle_in_transaction_session_timeout', '5000', true),
  set_config('lock_timeout', '7500', true), set_config('jit', 'off', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), case when
  current_setting('transaction_timeout', true) is not null then
  set_config('transaction_timeout', '10000', true) end;

-- name: signal
select pg_notify('outboxee_325161da1669ba1e', '<the node's random id>');

-- name: head
select position, token, floor_position, floor_token, revision,
  (date_part('epoch', statement_timestamp()) * 1000)::bigint as now_at,
  (select token from "shop".outbox_log where position = :seen) as seen_token,
  (select min(due_at) from "shop".outbox_delayed) as next_due_at,
  (select min(expires_at) from "shop".outbox_node) as first_expiry
from "shop".outbox_head
order by position desc limit 1;

-- name: head-lock
select id from "shop".outbox_head order by position desc limit 1 for update;

-- name: lock-head
select set_config('idle_in_transaction_session_timeout', '5000', true),
  set_config('lock_timeout', '7500', true), set_config('jit', 'off', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), case when
  current_setting('transaction_timeout', true) is not null then
  set_config('transaction_timeout', '10000', true) end;
select id from "shop".outbox_head order by position desc limit 1 for update;
select position, token, floor_position, floor_token, revision,
  (date_part('epoch', statement_timestamp()) * 1000)::bigint as now_at,
  (select token from "shop".outbox_log where position = :seen) as seen_token,
  (select min(due_at) from "shop".outbox_delayed) as next_due_at,
  (select min(expires_at) from "shop".outbox_node) as first_expiry
from "shop".outbox_head
order by position desc limit 1;

-- name: revise
update "shop".outbox_head set revision = revision + 1;
select pg_notify('outboxee_325161da1669ba1e', '<the node's random id>');

-- name: pick-staged
select 0 as id, 0 as bytes, '' as given_id, 0 as due_at, 0 as key_hash, pg_current_snapshot()::text as
  snapshot, concat_ws(' ', date_part('epoch', pg_postmaster_start_time()), pg_backend_pid(),
    pg_relation_filenode(:staged::regclass)) as era
union all
select *, null, null
from
(select id, bytes, given_id, due_at, key_hash
  from (
    (select id, bytes, given_id, due_at, key_hash
      from "shop".outbox_staged
      where id > :bound
      order by id limit 1000)
    union all
    select id, bytes, given_id, due_at, key_hash
    from "shop".outbox_staged
    where id + 0 <= :bound and xact >= pg_snapshot_xmax(:snapshot::pg_snapshot) and xact <
      pg_snapshot_xmax(pg_current_snapshot())
    union all
    select id, bytes, given_id, due_at, key_hash
    from "shop".outbox_staged
    where id + 0 <= :bound and xact = any(array(
        select xact
        from pg_snapshot_xip(:snapshot::pg_snapshot) as open (xact)
        where pg_visible_in_snapshot(xact, pg_current_snapshot()))) ) as staged
  order by id + 0 limit 1000) as picked
order by id;

-- name: pick-staged-except
select id, bytes, given_id, due_at, key_hash
from "shop".outbox_staged
where not (key_hash = any(:keys))
order by id fetch first 1000 rows only;

-- name: pick-delayed
select id, bytes, '' as given_id, due_at, key_hash
from "shop".outbox_delayed
where due_at <= :now
order by due_at, id fetch first 1000 rows only;

-- name: crowded-keys
select item
from unnest(cast(:keys as bigint array)) as list (item)
where
(select due_at
  from "shop".outbox_delayed
  where key_hash between list.item and list.item
  order by key_hash, due_at, id offset :share rows fetch first 1 rows only) <= :now;

-- name: pick-delayed-of-keys
select of_key.*
from unnest(cast(:keys as bigint array)) as list (item), lateral
(select id, bytes, '' as given_id, due_at, key_hash
  from "shop".outbox_delayed
  where key_hash between list.item and list.item
  order by key_hash, due_at, id limit :share) as of_key
where due_at <= :now
order by due_at, id;

-- name: advance-head
update "shop".outbox_head set position = position + :count, token = :token
where :count > 0 and position = (select position from "shop".outbox_head order by position desc limit 1);
select pg_notify('outboxee_325161da1669ba1e', '<the node's random id>');

-- name: append-staged
insert into "shop".outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select :position + row_number() over (order by id), :token, :now, published_at, key_hash, part, bytes,
  fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
from "shop".outbox_staged
where id = any(:appended);
delete from "shop".outbox_staged where id = any(:taken);
update "shop".outbox_head set position = position + :count, token = :token
where :count > 0 and position = (select position from "shop".outbox_head order by position desc limit 1);
select pg_notify('outboxee_325161da1669ba1e', '<the node's random id>');

-- name: append-delayed
insert into "shop".outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select :position + row_number() over (order by due_at, id), :token, :now, published_at, key_hash, part, bytes,
  fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
from "shop".outbox_delayed
where id = any(:appended);
delete from "shop".outbox_delayed where id = any(:taken);
update "shop".outbox_head set position = position + :count, token = :token
where :count > 0 and position = (select position from "shop".outbox_head order by position desc limit 1);
select pg_notify('outboxee_325161da1669ba1e', '<the node's random id>');

-- name: delay
insert into "shop".outbox_delayed (due_at, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload)
select due_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
  event_key, headers, payload
from "shop".outbox_staged
where id = any(:ids)
order by id on conflict do nothing
returning id;

-- name: delete-given-ids
delete from "shop".outbox_given_id where digest = any(:digests);

-- name: seen-ids
select digest from "shop".outbox_given_id where digest = any(:digests) and seen_at > :since;

-- name: remember-ids
delete from "shop".outbox_given_id where digest = any(:digests);
insert into "shop".outbox_given_id (digest, seen_at)
select item, :now
from unnest(cast(:digests as varchar array)) as list (item);

-- name: old-ids
select digest
from "shop".outbox_given_id
where seen_at <= (date_part('epoch', statement_timestamp()) * 1000)::bigint - :age
order by seen_at fetch first 1000 rows only;

-- name: forget-ids
delete from "shop".outbox_given_id
where digest = any(:digests) and seen_at <= (date_part('epoch', statement_timestamp()) * 1000)::bigint - :age;

-- name: read
select position, token, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from (
  select position, token, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
    topic, event_key, headers, payload, sum(bytes) over (order by position) - bytes as bytes_before
  from "shop".outbox_log
  where position > :after and position <= :upTo ) as page
where bytes_before < :maxBytes
order by position;

-- name: logged
select position from "shop".outbox_log where position = any(:positions);

-- name: token-at
select token from "shop".outbox_log where position = :position;

-- name: purgeable
select position, token, bytes
from "shop".outbox_log
where position > :floor and position <= :floor + 1000 and logged_at <=
  (date_part('epoch', statement_timestamp()) * 1000)::bigint - :age and position <=
  coalesce((select min(position) from "shop".outbox_cursor), position)
order by position;

-- name: purge
delete from "shop".outbox_log where position > :floor and position <= :position;
update "shop".outbox_head set floor_position = :position, floor_token = :token
where position = (select position from "shop".outbox_head order by position desc limit 1);

-- name: consumers
select id, name, interest, paused, is_local from "shop".outbox_consumer order by id;
select consumer_id, name as alias from "shop".outbox_alias;
select consumer_id, node_id from "shop".outbox_member order by node_id;

-- name: add-consumer
insert into "shop".outbox_consumer (id, name, interest, paused, is_local)
values (:consumer, :name, :interest, 0, :local);
insert into "shop".outbox_cursor (id, position, epoch, version, crashes)
select item, :position, 0, 0, 0
from unnest(cast(:cursors as bigint array)) as list (item);

-- name: update-consumer
update "shop".outbox_consumer set name = :name, interest = :interest where id = :consumer;

-- name: add-alias
insert into "shop".outbox_alias (name, consumer_id) values (:name, :consumer);

-- name: count-members
select count(*) from "shop".outbox_member where consumer_id = :consumer;

-- name: remove-consumer
delete from "shop".outbox_receipt where cursor_id >= :consumer * 16 and cursor_id < (:consumer + 1) * 16;
delete from "shop".outbox_cursor where id = any(:cursors);
delete from "shop".outbox_alias where consumer_id = :consumer;
delete from "shop".outbox_consumer where id = :consumer;

-- name: add-node
insert into "shop".outbox_node (id, name, expires_at)
values (:node, :name, (date_part('epoch', statement_timestamp()) * 1000)::bigint + :lease);

-- name: renew
update "shop".outbox_node set expires_at = (date_part('epoch', statement_timestamp()) * 1000)::bigint + :lease
where id = :node;

-- name: assign
delete from "shop".outbox_member where node_id = :node;
insert into "shop".outbox_member (node_id, consumer_id)
select :node, id
from "shop".outbox_consumer
where id = any(:consumers) and exists (select 1 from "shop".outbox_node where id = :node);

-- name: drop-members
delete from "shop".outbox_member where node_id not in (select id from "shop".outbox_node);

-- name: leave
delete from "shop".outbox_node where id = :node;
delete from "shop".outbox_member where node_id not in (select id from "shop".outbox_node);

-- name: evict
delete from "shop".outbox_node where expires_at < (date_part('epoch', statement_timestamp()) * 1000)::bigint;
delete from "shop".outbox_member where node_id not in (select id from "shop".outbox_node);

-- name: owned-cursors
select id, position, epoch, version, owner, crashes from "shop".outbox_cursor where owner = :node;

-- name: cursor-locks
select id, position, epoch, version, owner, crashes
from "shop".outbox_cursor
where id = any(:cursors)
order by id for update;

-- name: free-cursor-locks
select id, position, epoch, version, owner, crashes
from "shop".outbox_cursor
where id = any(:cursors)
order by id for update skip locked;

-- name: lock-cursors
select set_config('idle_in_transaction_session_timeout', '5000', true),
  set_config('lock_timeout', '7500', true), set_config('jit', 'off', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), case when
  current_setting('transaction_timeout', true) is not null then
  set_config('transaction_timeout', '10000', true) end;
select id, position, epoch, version, owner, crashes
from "shop".outbox_cursor
where id = any(:cursors)
order by id for update;

-- name: lock-to-claim
select set_config('idle_in_transaction_session_timeout', '5000', true),
  set_config('lock_timeout', '7500', true), set_config('jit', 'off', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), case when
  current_setting('transaction_timeout', true) is not null then
  set_config('transaction_timeout', '10000', true) end;
select id, position, epoch, version, owner, crashes
from "shop".outbox_cursor
where id = any(:cursors)
order by id for update skip locked;
select id as node_id from "shop".outbox_node;

-- name: claim
update "shop".outbox_cursor set owner = :node, epoch = :epoch, version = :version, crashes = :crashes
where id = :cursor;

-- name: save-cursor
update "shop".outbox_cursor set position = :position, version = :version, crashes = :crashes, delivered =
  delivered + :delivered, owner = case when :release = 1 then null else owner end, active_at = case when
  :active = 1 then (date_part('epoch', statement_timestamp()) * 1000)::bigint else active_at end
where id = :cursor;

-- name: progress
select c.position, n.name, c.active_at, c.delivered
from "shop".outbox_cursor c left join "shop".outbox_node n on n.id = c.owner
where c.id = any(:cursors)
order by c.id;

-- name: tally
select l.part, event_type, lineage, fingerprint, topic, count(*) as total,
  count(case when l.position > c.position then 1 end) as pending,
  (date_part('epoch', statement_timestamp()) * 1000)::bigint -
  min(case when l.position > c.position then logged_at end) as oldest_age
from "shop".outbox_log l join "shop".outbox_cursor c on c.id = :firstCursor + l.part
where l.position > :after and l.position <= :upTo
group by l.part, event_type, lineage, fingerprint, topic;

-- name: add-receipt
insert into "shop".outbox_receipt (cursor_id, position)
select id, :position
from "shop".outbox_cursor
where id = :cursor and not exists (
  select 1
  from "shop".outbox_receipt
  where cursor_id = :cursor and position = :position);

-- name: receipts-ahead
select c.id, r.position
from "shop".outbox_cursor c join "shop".outbox_receipt r on r.cursor_id = c.id and r.position > c.position
where c.id >= :consumer * 16 and c.id < (:consumer + 1) * 16;

-- name: drop-passed-receipts
delete from "shop".outbox_receipt
where cursor_id = :cursor and position > :after and position <= :upTo and not (position = any(:parked));

-- name: drop-receipts
delete from "shop".outbox_receipt where position = any(:positions) and cursor_id = :cursor;

-- name: epochs
select id, epoch
from "shop".outbox_cursor
where id = any(:cursors) and :token = coalesce(
    (select token from "shop".outbox_log where position = :position),
  (select token
    from "shop".outbox_parked
    where consumer_id = :consumer and position = :position));

-- name: holds-receipts
select count(*) where current_setting('outbox.receipts', true) = 'held';

-- name: park
insert into "shop".outbox_parked (consumer_id, position, token, logged_at, published_at, key_hash, part,
    bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload)
select :consumer, position, token, logged_at, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from "shop".outbox_log
where position = any(:positions);

-- name: record-running
update "shop".outbox_parked set attempts = :attempts, deaths = :deaths, due_at =
  (date_part('epoch', statement_timestamp()) * 1000)::bigint + :delay
where consumer_id = :consumer and position = :position and topic <> '' and
  (error is null or attempts >= :attempts - 1);

-- name: record-failure
update "shop".outbox_parked set attempts = :attempts, deaths = :deaths, dead = :dead, error = :error, cause =
  :cause, due_at = case when :dead = 1 then null else
  (date_part('epoch', statement_timestamp()) * 1000)::bigint + :delay end
where consumer_id = :consumer and position = :position and topic <> '' and
  (error is null or attempts >= :attempts - 1);

-- name: unpark
delete from "shop".outbox_parked where position = any(:positions) and consumer_id = :consumer;

-- name: next-in-turn
select
(select case when due_at is null and dead = 0 then position end
  from "shop".outbox_parked
  where key_hash = list.item and consumer_id = :consumer
  order by key_hash asc, consumer_id asc, position asc fetch first 1 rows only) as waiting
from unnest(cast(:keyHashes as bigint array)) as list (item);

-- name: promote
update "shop".outbox_parked set due_at = (date_part('epoch', statement_timestamp()) * 1000)::bigint
where consumer_id = :consumer and position = :position;

-- name: parked-keys
select item
from unnest(cast(:keyHashes as bigint array)) as list (item)
where
(select position
  from "shop".outbox_parked
  where key_hash = list.item and consumer_id = :consumer
  order by key_hash asc, consumer_id asc, position asc fetch first 1 rows only) is not null;

-- name: due
select
(select min(due_at)
  from "shop".outbox_parked
  where consumer_id = :consumer and due_at > (date_part('epoch', statement_timestamp()) * 1000)::bigint) -
  (date_part('epoch', statement_timestamp()) * 1000)::bigint as next_in,
  (select min(position) from "shop".outbox_parked where consumer_id = :consumer) as first_position;
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
(select position
  from "shop".outbox_parked b
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id
  order by key_hash desc, consumer_id desc, position desc fetch first 1 rows only) as last_position
from "shop".outbox_parked p
where consumer_id = :consumer and due_at <= (date_part('epoch', statement_timestamp()) * 1000)::bigint and
  part = any(:partitions)
order by due_at fetch first :limit rows only;

-- name: behind
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
(select position
  from "shop".outbox_parked b
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id
  order by key_hash desc, consumer_id desc, position desc fetch first 1 rows only) as last_position
from "shop".outbox_parked p
where consumer_id = :consumer and key_hash = :keyHash and position > :after
order by position fetch first :limit rows only;

-- name: load-parked
select position, token, attempts, deaths, error, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from "shop".outbox_parked
where position = any(:positions) and consumer_id = :consumer
order by position;

-- name: first-owed
select min(position + 0) from "shop".outbox_parked where consumer_id = :consumer and due_at is not null;

-- name: untried
select position from "shop".outbox_parked where consumer_id = :consumer and dead = 0 and cause = 0;

-- name: count-parked
select failed, dead, firsts, running, counted, first_untried, last_counted,
(select position
  from "shop".outbox_parked
  where consumer_id = :consumer and dead = 0 and cause = 0
  order by position desc fetch first 1 rows only) as last_untried,
  (date_part('epoch', statement_timestamp()) * 1000)::bigint -
(select logged_at
  from "shop".outbox_parked
  where consumer_id = :consumer and position = first_retrying) as retrying_age,
  (date_part('epoch', statement_timestamp()) * 1000)::bigint -
(select logged_at
  from "shop".outbox_parked
  where consumer_id = :consumer and position = first_untried) as untried_age
from (
  select count(*) as failed, coalesce(sum(dead), 0) as dead, min(case when dead = 0 then position end) as
    first_retrying
  from "shop".outbox_parked
  where consumer_id = :consumer and dead in (0, 1) and cause > 0 ) as failures cross join (
  select count(*) as counted, min(position) as first_untried, max(position) as last_counted
  from
  (select position
    from "shop".outbox_parked
    where consumer_id = :consumer and dead = 0 and cause = 0
    order by position fetch first :limit rows only) as oldest ) as queues cross join (
  select count(*) as firsts, coalesce(sum(case when deaths > 0 then 1 else 0 end), 0) as running
  from "shop".outbox_parked
  where consumer_id = :consumer and due_at is not null and error is null ) as fronts;

-- name: find-logged
select position, published_at, event_id, event_type, topic, event_key
from "shop".outbox_log
where position > :after and position <= :upTo and (:anyId = 1 or event_id = :id) and
  (:anyTopic = 1 or topic = :topic) and (:anyKey = 1 or key_hash = :keyHash or ((event_key like :inBrackets
        escape '!' or event_key like :inParentheses escape '!') and event_key not like '%, %=%'))
order by position desc fetch first :limit rows only;

-- name: find-parked
select position, published_at, event_id, event_type, topic, event_key
from "shop".outbox_parked
where consumer_id = :consumer and position > :after and position <= :upTo and logged_at >= :since and
  logged_at < :until and (:anyId = 1 or event_id = :id) and (:anyTopic = 1 or topic = :topic) and (:anyKey = 1
    or key_hash = :keyHash or ((event_key like :inBrackets escape '!' or event_key like :inParentheses escape
        '!') and event_key not like '%, %=%'))
order by position desc fetch first :limit rows only;

-- name: logged-of-type
select position from "shop".outbox_log where position > :after and position <= :upTo and event_type = :type;

-- name: parked-of-type
select position
from "shop".outbox_parked
where consumer_id = :consumer and position > :after and position <= :upTo and event_type = :type;

-- name: parked-stretch
select count(*) as total, min(position) as lowest
from (
  select position
  from "shop".outbox_parked
  where consumer_id = :consumer and position <= :upTo
  order by position desc fetch first :limit rows only ) as stretch;

-- name: find-delayed
select id, due_at, bytes, published_at, event_id, event_type, topic, event_key
from "shop".outbox_delayed
where (:anyId = 1 or event_id = :id) and (:anyTopic = 1 or topic = :topic) and (:anyKey = 1 or key_hash =
    :keyHash or ((event_key like :inBrackets escape '!' or event_key like :inParentheses escape '!') and
      event_key not like '%, %=%'))
order by due_at + 0, id fetch first :limit rows only;

-- name: logged-at
select logged_at from "shop".outbox_log where position = :position;

-- name: failures
select position, published_at, event_id, event_type, topic, event_key, attempts, error
from "shop".outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo
order by position desc fetch first :limit rows only;

-- name: failures-with-cause
select position, published_at, event_id, event_type, topic, event_key, attempts, error
from "shop".outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo and cause = :cause
order by position desc fetch first :limit rows only;

-- name: to-repair
select position, key_hash, dead, cause, bytes
from "shop".outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo
order by position desc fetch first :limit rows only;

-- name: to-repair-with-cause
select position, key_hash, dead, cause, bytes
from "shop".outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo and cause = :cause
order by position desc fetch first :limit rows only;

-- name: causes
select g.dead, g.cause, total, first_position, last_position, published_at, error
from (
  select dead, cause, count(*) as total, min(position) as first_position, max(position) as last_position
  from "shop".outbox_parked
  where consumer_id = :consumer and dead in (0, 1) and cause > 0
  group by dead, cause
  order by dead desc, count(*) desc, cause fetch first :limit rows only ) g join "shop".outbox_parked p on
  p.consumer_id = :consumer and p.position = g.first_position
order by g.dead desc, total desc, g.cause;

-- name: standing
select dead, attempts, deaths, error, due_at,
(select min(b.position)
  from "shop".outbox_parked b
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id) as first_position,
(select count(*)
  from "shop".outbox_parked b
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id and b.position > p.position) as waiting
from "shop".outbox_parked p
where consumer_id = :consumer and position = :position;

-- name: queued-behind
select position, published_at, event_id, event_type, topic, event_key
from "shop".outbox_parked
where consumer_id = :consumer and position > :position and key_hash = (
  select key_hash
  from "shop".outbox_parked
  where consumer_id = :consumer and position = :position)
order by position fetch first :limit rows only;

-- name: set-paused
update "shop".outbox_consumer set paused = :paused where id = :consumer;

-- name: set-interest
update "shop".outbox_consumer set interest = :interest where id = :consumer;

-- name: failed-at
select position, key_hash, dead, cause, bytes
from "shop".outbox_parked
where consumer_id = :consumer and position = :position and error is not null;

-- name: retry
update "shop".outbox_parked set attempts = 0, deaths = 0, dead = 0, due_at = published_at
where consumer_id = :consumer and position = :position;

-- name: may-rewind
select count(*)
from "shop".outbox_consumer
where id = :consumer and paused = 1 and not exists (
  select 1
  from "shop".outbox_cursor c join "shop".outbox_node n on n.id = c.owner
  where c.id = any(:cursors));

-- name: parked-from
select position, bytes
from "shop".outbox_parked
where consumer_id = :consumer and position >= :start
order by position desc fetch first :limit rows only;

-- name: rewind-cursor
update "shop".outbox_cursor set position = case when position < :start then position else :start - 1 end,
  epoch = :epoch, version = version + 1, owner = null, crashes = 0
where id = :cursor;

-- name: rewind-receipts
delete from "shop".outbox_receipt where cursor_id = :cursor and position >= :start;

-- name: erase-delayed
delete from "shop".outbox_delayed where id = any(:ids);

-- name: logged-sizes
select position, bytes from "shop".outbox_log where position = any(:positions);

-- name: erase-logged
update "shop".outbox_log set topic = '', event_key = null, headers = '', payload = :nothing, bytes = 0
where position = :position;

-- name: parked-among
select position, key_hash, dead, cause, bytes
from "shop".outbox_parked
where position = any(:positions) and consumer_id = :consumer;

-- name: next-with-parked
select consumer_id
from "shop".outbox_parked
where consumer_id > :after
order by consumer_id fetch first 1 rows only;

-- name: count-consumer
select count(*) from "shop".outbox_consumer where id = :consumer;

-- name: leftovers
select position, bytes
from "shop".outbox_parked
where consumer_id = :consumer and position <= :upTo and
  (select count(*) from "shop".outbox_consumer where id = :consumer) = 0
order by position desc fetch first :limit rows only;

-- name: count-erasure
update "shop".outbox_head set erasures = erasures + 1;
update "shop".outbox_head set revision = revision + 1;
select pg_notify('outboxee_325161da1669ba1e', '<the node's random id>');

-- name: erasures
select erasures from "shop".outbox_head order by position desc limit 1;

-- name: newest-schemas
select topic, event_type, version, added_at, body
from "shop".outbox_json_schema s
where version = (select max(version) from "shop".outbox_json_schema where subject = s.subject);

-- name: schema-versions
select topic, event_type, version, added_at, body
from "shop".outbox_json_schema
where subject = :subject
order by version;

-- name: add-schema
insert into "shop".outbox_json_schema (subject, version, added_at, topic, event_type, body)
values (:subject, :version, (date_part('epoch', statement_timestamp()) * 1000)::bigint, :topic, :type, :body);

-- name: remove-schema
delete from "shop".outbox_json_schema where subject = :subject;

-- name: lock-migrations
select set_config('idle_in_transaction_session_timeout', '10000', true),
  set_config('statement_timeout', '0', true);
select pg_advisory_xact_lock(hashtext('outboxee_325161da1669ba1e'));

-- name: create-schema
create schema if not exists "shop";

-- name: find-schema
select SCHEMA_NAME from INFORMATION_SCHEMA.SCHEMATA where SCHEMA_NAME = :schema;

-- name: current-schema
select current_schema;

-- name: tables
select TABLE_NAME from INFORMATION_SCHEMA.TABLES where TABLE_SCHEMA = :schema;

-- name: has-index
select count(*) from pg_indexes where schemaname = :schema and indexname = :index;

-- name: migrations
select version, checksum, oldest_code from "shop".outbox_migration order by version;

-- name: try-tables
insert into "shop".outbox_head (id, position, token, floor_position, floor_token, revision, erasures)
select id, position, token, floor_position, floor_token, revision, erasures
from "shop".outbox_head
where 1 = 0;
update "shop".outbox_head set token = token where 1 = 0;
delete from "shop".outbox_head where 1 = 0;
insert into "shop".outbox_staged (due_at, given_id, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select due_at, given_id, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from "shop".outbox_staged
where 1 = 0;
update "shop".outbox_staged set due_at = due_at where 1 = 0;
delete from "shop".outbox_staged where 1 = 0;
insert into "shop".outbox_delayed (due_at, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload)
select due_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
  event_key, headers, payload
from "shop".outbox_delayed
where 1 = 0;
update "shop".outbox_delayed set due_at = due_at where 1 = 0;
delete from "shop".outbox_delayed where 1 = 0;
insert into "shop".outbox_given_id (digest, seen_at)
select digest, seen_at
from "shop".outbox_given_id
where 1 = 0;
update "shop".outbox_given_id set seen_at = seen_at where 1 = 0;
delete from "shop".outbox_given_id where 1 = 0;
insert into "shop".outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select position, token, logged_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type,
  lineage, topic, event_key, headers, payload
from "shop".outbox_log
where 1 = 0;
update "shop".outbox_log set token = token where 1 = 0;
delete from "shop".outbox_log where 1 = 0;
insert into "shop".outbox_consumer (id, name, interest, paused, is_local)
select id, name, interest, paused, is_local
from "shop".outbox_consumer
where 1 = 0;
update "shop".outbox_consumer set paused = paused where 1 = 0;
delete from "shop".outbox_consumer where 1 = 0;
insert into "shop".outbox_alias (name, consumer_id)
select name, consumer_id
from "shop".outbox_alias
where 1 = 0;
update "shop".outbox_alias set consumer_id = consumer_id where 1 = 0;
delete from "shop".outbox_alias where 1 = 0;
insert into "shop".outbox_node (id, name, expires_at)
select id, name, expires_at
from "shop".outbox_node
where 1 = 0;
update "shop".outbox_node set expires_at = expires_at where 1 = 0;
delete from "shop".outbox_node where 1 = 0;
insert into "shop".outbox_member (node_id, consumer_id)
select node_id, consumer_id
from "shop".outbox_member
where 1 = 0;
update "shop".outbox_member set consumer_id = consumer_id where 1 = 0;
delete from "shop".outbox_member where 1 = 0;
insert into "shop".outbox_cursor (id, position, epoch, version, owner, crashes, active_at, delivered)
select id, position, epoch, version, owner, crashes, active_at, delivered
from "shop".outbox_cursor
where 1 = 0;
update "shop".outbox_cursor set crashes = crashes where 1 = 0;
delete from "shop".outbox_cursor where 1 = 0;
insert into "shop".outbox_parked (consumer_id, due_at, attempts, deaths, dead, cause, error, position, token,
    logged_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
    event_key, headers, payload)
select consumer_id, due_at, attempts, deaths, dead, cause, error, position, token, logged_at, published_at,
  key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
from "shop".outbox_parked
where 1 = 0;
update "shop".outbox_parked set attempts = attempts where 1 = 0;
delete from "shop".outbox_parked where 1 = 0;
insert into "shop".outbox_receipt (cursor_id, position)
select cursor_id, position
from "shop".outbox_receipt
where 1 = 0;
update "shop".outbox_receipt set position = position where 1 = 0;
delete from "shop".outbox_receipt where 1 = 0;
insert into "shop".outbox_json_schema (subject, version, added_at, topic, event_type, body)
select subject, version, added_at, topic, event_type, body
from "shop".outbox_json_schema
where 1 = 0;
update "shop".outbox_json_schema set added_at = added_at where 1 = 0;
delete from "shop".outbox_json_schema where 1 = 0;

-- name: has-head
select count(*) from "shop".outbox_head;

-- name: has-history
select count(*) from "shop".outbox_migration;

-- name: has-positions
select case when exists (select 1 from "shop".outbox_cursor) or exists (select 1 from "shop".outbox_log) or
  exists (select 1 from "shop".outbox_parked) then 1 else 0 end;

-- name: start-afresh
delete from "shop".outbox_receipt;
delete from "shop".outbox_member;
delete from "shop".outbox_node;
delete from "shop".outbox_alias;
delete from "shop".outbox_consumer;
insert into "shop".outbox_head (id, position, token, floor_position, floor_token, revision, erasures)
values (1, 0, :token, 0, :token, 0, 0);

-- name: begin-read-committed
begin isolation level read committed;

-- name: identity
select concat_ws(' ', current_database(), date_part('epoch', pg_postmaster_start_time()));

-- name: in-transaction
select count(*) where current_setting('outbox.transaction', true) = 'open';

-- name: backend
select pg_backend_pid();

-- name: listen
listen outboxee_325161da1669ba1e;

-- name: first-staged
select id, bytes, given_id, due_at, key_hash
from (
  (select id, bytes, given_id, due_at, key_hash
    from "shop".outbox_staged
    where id > :bound
    order by id limit 1000)
  union all
  select id, bytes, given_id, due_at, key_hash
  from "shop".outbox_staged
  where id + 0 <= :bound and xact >= pg_snapshot_xmax(:snapshot::pg_snapshot) and xact <
    pg_snapshot_xmax(pg_current_snapshot())
  union all
  select id, bytes, given_id, due_at, key_hash
  from "shop".outbox_staged
  where id + 0 <= :bound and xact = any(array(
      select xact
      from pg_snapshot_xip(:snapshot::pg_snapshot) as open (xact)
      where pg_visible_in_snapshot(xact, pg_current_snapshot()))) ) as staged
order by id + 0 limit 1000;

-- name: sequence-plain
select set_config('idle_in_transaction_session_timeout', '5000', true),
  set_config('lock_timeout', '7500', true), set_config('jit', 'off', true),
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), case when
  current_setting('transaction_timeout', true) is not null then
  set_config('transaction_timeout', '10000', true) end;
select id from "shop".outbox_head order by position desc limit 1 for update;
with picked as (
  select array_agg(id) as ids, count(*) as total, max(id) as last_id,
    coalesce(bool_and(given_id = '' and due_at = 0) and sum(bytes) <= :mostBytes, true) and
    (select position from "shop".outbox_head order by position desc limit 1) is not null and :era =
    concat_ws(' ', date_part('epoch', pg_postmaster_start_time()), pg_backend_pid(),
      pg_relation_filenode(:staged::regclass)) and not exists
  (select
    from "shop".outbox_delayed
    where due_at <= (date_part('epoch', statement_timestamp()) * 1000)::bigint) as plain
  from
  (select id, bytes, given_id, due_at, key_hash
    from (
      (select id, bytes, given_id, due_at, key_hash
        from "shop".outbox_staged
        where id > :bound
        order by id limit 1000)
      union all
      select id, bytes, given_id, due_at, key_hash
      from "shop".outbox_staged
      where id + 0 <= :bound and xact >= pg_snapshot_xmax(:snapshot::pg_snapshot) and xact <
        pg_snapshot_xmax(pg_current_snapshot())
      union all
      select id, bytes, given_id, due_at, key_hash
      from "shop".outbox_staged
      where id + 0 <= :bound and xact = any(array(
          select xact
          from pg_snapshot_xip(:snapshot::pg_snapshot) as open (xact)
          where pg_visible_in_snapshot(xact, pg_current_snapshot()))) ) as staged
    order by id + 0 limit 1000) as first ), moved as ( delete from "shop".outbox_staged
  where id = any((select ids from picked where plain)::bigint[])
  returning * ), logged as ( insert into "shop".outbox_log (position, token, logged_at, published_at,
      key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload)
  select (select position from "shop".outbox_head order by position desc limit 1) + row_number() over
    (order by id), :token, (date_part('epoch', statement_timestamp()) * 1000)::bigint, published_at, key_hash,
    part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
  from moved
  returning 1 ), advanced as ( update "shop".outbox_head set position = position +
    (select count(*) from logged), token = :token
  where position = (select position from "shop".outbox_head order by position desc limit 1) and exists
    (select from logged)
  returning pg_notify('outboxee_325161da1669ba1e', '<the node's random id>') )
select plain, total, last_id, pg_current_snapshot()::text as snapshot
from picked;
select position, token, floor_position, floor_token, revision,
  (date_part('epoch', statement_timestamp()) * 1000)::bigint as now_at,
  (select token from "shop".outbox_log where position = :seen) as seen_token,
  (select min(due_at) from "shop".outbox_delayed) as next_due_at,
  (select min(expires_at) from "shop".outbox_node) as first_expiry
from "shop".outbox_head
order by position desc limit 1;
commit;
select position, token, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from (
  select position, token, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
    topic, event_key, headers, payload, sum(bytes) over (order by position) - bytes as bytes_before
  from "shop".outbox_log
  where position > :after and position <= :upTo ) as page
where bytes_before < :maxBytes
order by position;

-- name: highest-delayed
select max(id) from "shop".outbox_delayed;

-- name: delay-after
delete from "shop".outbox_delayed where id = any(:added);
insert into "shop".outbox_delayed (id, due_at, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload) overriding system value
select :highest + row_number() over (order by id), due_at, published_at, key_hash, part, bytes, fingerprint,
  event_id, event_type, lineage, topic, event_key, headers, payload
from "shop".outbox_staged
where id = any(:ids);

-- name: take-receipts
insert into "shop".outbox_receipt (cursor_id, position)
select *
from unnest((select :cursors::bigint[]), (select :positions::bigint[]))
where
(select set_config('outbox.lock_timeout', current_setting('lock_timeout'), true) ||
    set_config('outbox.enable_seqscan', current_setting('enable_seqscan'), true) ||
    set_config('lock_timeout', '250', true) || set_config('enable_seqscan', 'off', true)) is not null on
  conflict do nothing
returning position as taken;
select
(select set_config('lock_timeout', current_setting('outbox.lock_timeout'), true) ||
    set_config('enable_seqscan', current_setting('outbox.enable_seqscan'), true) ||
    set_config('outbox.receipts', 'held', true)) as restored, id, epoch
from "shop".outbox_cursor
where id = any((select :cursors)::bigint[]) and :token = coalesce(
    (select token from "shop".outbox_log where position = :position),
  (select token
    from "shop".outbox_parked
    where consumer_id = :consumer and position = :position));
