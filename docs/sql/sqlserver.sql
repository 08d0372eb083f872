-- The statements that Outbox EE sends to sqlserver, with default settings and the schema "shop".
-- The driver gets "?" for each :parameter. "stage" is shown for two events.
-- Generated from outbox-jpa/src/main/resources, where the comments are. To write it again:
-- mvn test -Dquick -pl outbox-jpa -am -Dtest=ExpandedSqlTest -Dsurefire.failIfNoSpecifiedTests=false -Dsql.write

-- name: stage
declare @last_error int = @@error;
set nocount off;
insert into [shop].outbox_staged (due_at, given_id, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select due_at, given_id, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from (values (0, ?, ?, datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()), ?, ?, ?, ?,
      ?, ?, ?, ?, ?, ?, ?), (1, ?, ?,
      datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()), ?, ?, ?, ?, ?, ?, ?, ?, ?,
      ?, ?)) as staged (ordinal, due_at, given_id, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload)
where @last_error <> 1205
order by ordinal;

-- name: tune-session
set nocount on;
set lock_timeout 7500;
declare @mark varbinary(128) = cast('outboxee_0a56f4a60c22a782' as varbinary(128));
set context_info @mark;
set nocount off;

-- name: before-transaction
set nocount on;
declare @end nvarchar(20) = (
  select concat('kill ', session_id)
  from sys.dm_exec_sessions
  where context_info = cast('outboxee_0a56f4a60c22a782' as varbinary(128)) and database_id = db_id() and
    open_transaction_count > 0 and status = 'sleeping' and last_request_end_time <
    dateadd(millisecond, -5000, getdate())
  order by last_request_end_time offset 0 rows fetch first 1 rows only);
if @end is not null begin try exec (@end) end try begin catch print error_message() end catch;
set nocount off;

-- name: objections
set nocount on;
select 'It is older than SQL Server 2019. Upgrade it.'
where cast(serverproperty('EngineEdition') as int) not in (5, 8) and @@microsoftversion / 16777216 < 15
union all
select
  'READ_COMMITTED_SNAPSHOT is off, so readers would wait for business transactions. Run ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON.'
from sys.databases
where name = db_name() and is_read_committed_snapshot_on = 0
union all
select 'The compatibility level is too low for OPENJSON. Raise it to 130 or more.'
from sys.databases
where name = db_name() and compatibility_level < 130;
set nocount off;

-- name: warnings
set nocount on;
select
  'This account cannot end the transaction of a frozen node, which will then stall all others until it wakes or dies. Grant it VIEW SERVER STATE and ALTER ANY CONNECTION or, on Azure SQL Database, VIEW DATABASE STATE and KILL DATABASE CONNECTION.'
where not exists (
  select 1
  where has_perms_by_name(null, null, 'VIEW SERVER STATE') = 1 and
    has_perms_by_name(null, null, 'ALTER ANY CONNECTION') = 1
  union all
  select 1
  where has_perms_by_name(db_name(), 'DATABASE', 'VIEW DATABASE STATE') = 1 and
    has_perms_by_name(db_name(), 'DATABASE', 'KILL DATABASE CONNECTION') = 1);
set nocount off;

-- name: count-staged
set nocount on;
select count(*)
from (select cast(value as bigint) as item from openjson(:ids)) as list inner loop join [shop].outbox_staged
  with (forceseek, rowlock) on id = list.item
where 1 = 1;
set nocount off;

-- name: head
set nocount on;
select position, token, floor_position, floor_token, revision,
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) as now_at,
  (select token from [shop].outbox_log where position = :seen) as seen_token,
  (select min(due_at) from [shop].outbox_delayed) as next_due_at,
  (select min(expires_at) from [shop].outbox_node) as first_expiry
from [shop].outbox_head;
set nocount off;

-- name: head-lock
set nocount on;
select id from [shop].outbox_head with (updlock, rowlock);
set nocount off;

-- name: lock-head
set nocount on;
select id from [shop].outbox_head with (updlock, rowlock);
select position, token, floor_position, floor_token, revision,
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) as now_at,
  (select token from [shop].outbox_log where position = :seen) as seen_token,
  (select min(due_at) from [shop].outbox_delayed) as next_due_at,
  (select min(expires_at) from [shop].outbox_node) as first_expiry
from [shop].outbox_head;
set nocount off;

-- name: revise
set nocount on;
update [shop].outbox_head set revision = revision + 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: pick-staged
set nocount on;
select id, bytes, given_id, due_at, key_hash
from [shop].outbox_staged
order by id offset 0 rows fetch first 1000 rows only;
set nocount off;

-- name: pick-staged-except
set nocount on;
select id, bytes, given_id, due_at, key_hash
from [shop].outbox_staged
where not (key_hash in
  (select item
    from (select cast(value as bigint) as item from openjson(:keys)) as list))
order by id offset 0 rows fetch first 1000 rows only;
set nocount off;

-- name: pick-delayed
set nocount on;
select id, bytes, '' as given_id, due_at, key_hash
from [shop].outbox_delayed
where due_at <= :now
order by due_at, id offset 0 rows fetch first 1000 rows only;
set nocount off;

-- name: crowded-keys
set nocount on;
select item
from (select cast(value as bigint) as item from openjson(:keys)) as list
where
(select due_at
  from [shop].outbox_delayed d with (index(outbox_delayed_key))
  where key_hash = list.item
  order by key_hash, due_at, id offset :share rows fetch first 1 rows only) <= :now;
set nocount off;

-- name: pick-delayed-of-keys
set nocount on;
select id, bytes, '' as given_id, due_at, key_hash
from (select cast(value as bigint) as item from openjson(:keys)) as list inner loop join [shop].outbox_delayed
  with (forceseek, rowlock) on key_hash = list.item
where 1 = 1 and due_at <= :now
order by due_at, id;
set nocount off;

-- name: advance-head
set nocount on;
update [shop].outbox_head set position = position + :count, token = :token where :count > 0 and id = 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: append-staged
set nocount on;
insert into [shop].outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select :position + row_number() over (order by id), :token, :now, published_at, key_hash, part, bytes,
  fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
from (select cast(value as bigint) as item from openjson(:appended)) as list inner loop join
  [shop].outbox_staged with (forceseek, rowlock) on id = list.item
where 1 = 1;
select @@rowcount as changed_rows;
delete [shop].outbox_staged
from (select cast(value as bigint) as item from openjson(:taken)) as list inner loop join [shop].outbox_staged
  with (forceseek, rowlock) on id = list.item
where 1 = 1;
select @@rowcount as changed_rows;
update [shop].outbox_head set position = position + :count, token = :token where :count > 0 and id = 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: append-delayed
set nocount on;
insert into [shop].outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select :position + row_number() over (order by due_at, id), :token, :now, published_at, key_hash, part, bytes,
  fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
from (select cast(value as bigint) as item from openjson(:appended)) as list inner loop join
  [shop].outbox_delayed with (forceseek, rowlock) on id = list.item
where 1 = 1;
select @@rowcount as changed_rows;
delete [shop].outbox_delayed
from (select cast(value as bigint) as item from openjson(:taken)) as list inner loop join
  [shop].outbox_delayed with (forceseek, rowlock) on id = list.item
where 1 = 1;
select @@rowcount as changed_rows;
update [shop].outbox_head set position = position + :count, token = :token where :count > 0 and id = 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: delay
set nocount on;
insert into [shop].outbox_delayed (due_at, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload)
select due_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
  event_key, headers, payload
from (select cast(value as bigint) as item from openjson(:ids)) as list inner loop join [shop].outbox_staged
  with (forceseek, rowlock) on id = list.item
where 1 = 1
order by id;
select @@rowcount as changed_rows;
set nocount off;

-- name: delete-given-ids
set nocount on;
delete [shop].outbox_given_id
from
(select cast(value as varchar(64)) collate Latin1_General_100_BIN2 as item
  from openjson(:digests)) as list inner loop join [shop].outbox_given_id with (forceseek) on digest =
  list.item
where 1 = 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: seen-ids
set nocount on;
select digest
from
(select cast(value as varchar(64)) collate Latin1_General_100_BIN2 as item
  from openjson(:digests)) as list inner loop join [shop].outbox_given_id with (forceseek) on digest =
  list.item
where 1 = 1 and seen_at > :since;
set nocount off;

-- name: remember-ids
set nocount on;
delete [shop].outbox_given_id
from
(select cast(value as varchar(64)) collate Latin1_General_100_BIN2 as item
  from openjson(:digests)) as list inner loop join [shop].outbox_given_id with (forceseek) on digest =
  list.item
where 1 = 1;
select @@rowcount as changed_rows;
insert into [shop].outbox_given_id (digest, seen_at)
select item, :now
from
(select cast(value as varchar(64)) collate Latin1_General_100_BIN2 as item
  from openjson(:digests)) as list;
select @@rowcount as changed_rows;
set nocount off;

-- name: old-ids
set nocount on;
select digest
from [shop].outbox_given_id
where seen_at <= datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) - :age
order by seen_at offset 0 rows fetch first 1000 rows only;
set nocount off;

-- name: forget-ids
set nocount on;
delete [shop].outbox_given_id
from
(select cast(value as varchar(64)) collate Latin1_General_100_BIN2 as item
  from openjson(:digests)) as list inner loop join [shop].outbox_given_id with (forceseek) on digest =
  list.item
where 1 = 1 and seen_at <= datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) - :age;
select @@rowcount as changed_rows;
set nocount off;

-- name: read
set nocount on;
select position, token, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from [shop].outbox_log
where position > :after and position <= :upTo and position <= case when
(select sum(bytes)
  from [shop].outbox_log
  where position > :after and position <= :upTo) <= :maxBytes then :upTo else (
  select max(position)
  from (
    select position, sum(bytes) over (order by position rows unbounded preceding) - bytes as bytes_before
    from [shop].outbox_log
    where position > :after and position <= :upTo ) as page
  where bytes_before < :maxBytes) end
order by position;
set nocount off;

-- name: logged
set nocount on;
select position
from (select cast(value as bigint) as item from openjson(:positions)) as list inner loop join
  [shop].outbox_log with (forceseek, rowlock) on position = list.item
where 1 = 1;
set nocount off;

-- name: token-at
set nocount on;
select token from [shop].outbox_log where position = :position;
set nocount off;

-- name: purgeable
set nocount on;
select position, token, bytes
from [shop].outbox_log
where position > :floor and position <= :floor + 1000 and logged_at <=
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) - :age and position <=
  coalesce((select min(position) from [shop].outbox_cursor), position)
order by position;
set nocount off;

-- name: purge
set nocount on;
delete from [shop].outbox_log where position > :floor and position <= :position;
select @@rowcount as changed_rows;
update [shop].outbox_head set floor_position = :position, floor_token = :token where id = 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: consumers
set nocount on;
select id, name, interest, paused, is_local from [shop].outbox_consumer order by id;
select consumer_id, name as alias from [shop].outbox_alias;
select consumer_id, node_id from [shop].outbox_member order by node_id;
set nocount off;

-- name: add-consumer
set nocount on;
insert into [shop].outbox_consumer (id, name, interest, paused, is_local)
values (:consumer, :name, :interest, 0, :local);
select @@rowcount as changed_rows;
insert into [shop].outbox_cursor (id, position, epoch, version, crashes)
select item, :position, 0, 0, 0
from (select cast(value as bigint) as item from openjson(:cursors)) as list;
select @@rowcount as changed_rows;
set nocount off;

-- name: update-consumer
set nocount on;
update [shop].outbox_consumer set name = :name, interest = :interest where id = :consumer;
select @@rowcount as changed_rows;
set nocount off;

-- name: add-alias
set nocount on;
insert into [shop].outbox_alias (name, consumer_id) values (:name, :consumer);
select @@rowcount as changed_rows;
set nocount off;

-- name: count-members
set nocount on;
select count(*) from [shop].outbox_member where consumer_id = :consumer;
set nocount off;

-- name: remove-consumer
set nocount on;
delete [shop].outbox_receipt
from
(select cursor_id as free_cursor, position as item
  from [shop].outbox_receipt
  where cursor_id >= :consumer * 16 and cursor_id < (:consumer + 1) * 16) as list inner loop join
  [shop].outbox_receipt with (forceseek, updlock, readpast, readcommittedlock) on position = list.item
where 1 = 1 and cursor_id = free_cursor;
select @@rowcount as changed_rows;
delete [shop].outbox_cursor
from (select cast(value as bigint) as item from openjson(:cursors)) as list inner loop join
  [shop].outbox_cursor with (forceseek, rowlock) on id = list.item
where 1 = 1;
select @@rowcount as changed_rows;
delete from [shop].outbox_alias where consumer_id = :consumer;
select @@rowcount as changed_rows;
delete from [shop].outbox_consumer where id = :consumer;
select @@rowcount as changed_rows;
set nocount off;

-- name: add-node
set nocount on;
insert into [shop].outbox_node (id, name, expires_at)
values (:node, :name, datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) + :lease);
select @@rowcount as changed_rows;
set nocount off;

-- name: renew
set nocount on;
update [shop].outbox_node set expires_at =
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) + :lease
where id = :node;
select @@rowcount as changed_rows;
set nocount off;

-- name: assign
set nocount on;
delete from [shop].outbox_member where node_id = :node;
select @@rowcount as changed_rows;
insert into [shop].outbox_member (node_id, consumer_id)
select :node, id
from (select cast(value as bigint) as item from openjson(:consumers)) as list inner loop join
  [shop].outbox_consumer with (forceseek, rowlock) on id = list.item
where 1 = 1 and exists (select 1 from [shop].outbox_node where id = :node);
select @@rowcount as changed_rows;
set nocount off;

-- name: drop-members
set nocount on;
delete from [shop].outbox_member where node_id not in (select id from [shop].outbox_node);
select @@rowcount as changed_rows;
set nocount off;

-- name: leave
set nocount on;
delete from [shop].outbox_node where id = :node;
select @@rowcount as changed_rows;
delete from [shop].outbox_member where node_id not in (select id from [shop].outbox_node);
select @@rowcount as changed_rows;
set nocount off;

-- name: evict
set nocount on;
delete from [shop].outbox_node
where expires_at < datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime());
select @@rowcount as changed_rows;
delete from [shop].outbox_member where node_id not in (select id from [shop].outbox_node);
select @@rowcount as changed_rows;
set nocount off;

-- name: owned-cursors
set nocount on;
select id, position, epoch, version, owner, crashes from [shop].outbox_cursor where owner = :node;
set nocount off;

-- name: cursor-locks
set nocount on;
select id, position, epoch, version, owner, crashes
from (select cast(value as bigint) as item from openjson(:cursors)) as list inner loop join
  [shop].outbox_cursor with (forceseek, updlock, rowlock) on id = list.item
where 1 = 1
order by id;
set nocount off;

-- name: free-cursor-locks
set nocount on;
select id, position, epoch, version, owner, crashes
from (select cast(value as bigint) as item from openjson(:cursors)) as list inner loop join
  [shop].outbox_cursor with (forceseek, updlock, readpast, readcommittedlock) on id = list.item
where 1 = 1
order by id;
set nocount off;

-- name: lock-cursors
set nocount on;
select id, position, epoch, version, owner, crashes
from (select cast(value as bigint) as item from openjson(:cursors)) as list inner loop join
  [shop].outbox_cursor with (forceseek, updlock, rowlock) on id = list.item
where 1 = 1
order by id;
set nocount off;

-- name: lock-to-claim
set nocount on;
select id, position, epoch, version, owner, crashes
from (select cast(value as bigint) as item from openjson(:cursors)) as list inner loop join
  [shop].outbox_cursor with (forceseek, updlock, readpast, readcommittedlock) on id = list.item
where 1 = 1
order by id;
select id as node_id from [shop].outbox_node;
set nocount off;

-- name: claim
set nocount on;
update [shop].outbox_cursor set owner = :node, epoch = :epoch, version = :version, crashes = :crashes
where id = :cursor;
select @@rowcount as changed_rows;
set nocount off;

-- name: save-cursor
set nocount on;
update [shop].outbox_cursor set position = :position, version = :version, crashes = :crashes, delivered =
  delivered + :delivered, owner = case when :release = 1 then null else owner end, active_at = case when
  :active = 1 then datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) else active_at
  end
where id = :cursor;
select @@rowcount as changed_rows;
set nocount off;

-- name: progress
set nocount on;
select c.position, n.name, c.active_at, c.delivered
from [shop].outbox_cursor c left join [shop].outbox_node n on n.id = c.owner
where c.id in
(select item
  from (select cast(value as bigint) as item from openjson(:cursors)) as list)
order by c.id;
set nocount off;

-- name: tally
set nocount on;
select l.part, event_type, lineage, fingerprint, topic, count(*) as total,
  count(case when l.position > c.position then 1 end) as pending,
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) -
  min(case when l.position > c.position then logged_at end) as oldest_age
from [shop].outbox_log l join [shop].outbox_cursor c on c.id = :firstCursor + l.part
where l.position > :after and l.position <= :upTo
group by l.part, event_type, lineage, fingerprint, topic;
set nocount off;

-- name: add-receipt
set nocount on;
insert into [shop].outbox_receipt (cursor_id, position, mark)
select id, :position, 0
from [shop].outbox_cursor
where id = :cursor and not exists (
  select 1
  from [shop].outbox_receipt
  where cursor_id = :cursor and position = :position);
select @@rowcount as changed_rows;
set nocount off;

-- name: receipts-ahead
set nocount on;
select c.id, r.position
from [shop].outbox_cursor c join [shop].outbox_receipt r on r.cursor_id = c.id and r.position > c.position
where c.id >= :consumer * 16 and c.id < (:consumer + 1) * 16;
set nocount off;

-- name: drop-passed-receipts
set nocount on;
delete [shop].outbox_receipt
from
(select cursor_id as free_cursor, position as item
  from [shop].outbox_receipt
  where cursor_id = :cursor and position > :after and position <= :upTo and not (position in
    (select item
      from (select cast(value as bigint) as item from openjson(:parked)) as list))) as list inner loop join
  [shop].outbox_receipt with (forceseek, updlock, readpast, readcommittedlock) on position = list.item
where 1 = 1 and cursor_id = free_cursor;
select @@rowcount as changed_rows;
set nocount off;

-- name: drop-receipts
set nocount on;
delete [shop].outbox_receipt
from
(select cursor_id as free_cursor, position as item
  from (select cast(value as bigint) as item from openjson(:positions)) as list inner loop join
    [shop].outbox_receipt with (forceseek, rowlock) on position = list.item
  where 1 = 1 and cursor_id = :cursor) as list inner loop join [shop].outbox_receipt with
  (forceseek, updlock, readpast, readcommittedlock) on position = list.item
where 1 = 1 and cursor_id = free_cursor;
select @@rowcount as changed_rows;
set nocount off;

-- name: epochs
set nocount on;
select id, epoch
from (select cast(value as bigint) as item from openjson(:cursors)) as list inner loop join
  [shop].outbox_cursor with (forceseek, readcommitted) on id = list.item
where 1 = 1 and :token = coalesce(
  (select token
    from [shop].outbox_log with (readcommitted)
    where position = :position),
  (select token
    from [shop].outbox_parked with (readcommitted)
    where consumer_id = :consumer and position = :position));
set nocount off;

-- name: holds-receipts
set nocount on;
select count(*)
from [shop].outbox_receipt
where cursor_id = :cursor and position = :position and mark = :mark;
set nocount off;

-- name: park
set nocount on;
insert into [shop].outbox_parked (consumer_id, position, token, logged_at, published_at, key_hash, part,
    bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload)
select :consumer, position, token, logged_at, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from (select cast(value as bigint) as item from openjson(:positions)) as list inner loop join
  [shop].outbox_log with (forceseek, rowlock) on position = list.item
where 1 = 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: record-running
set nocount on;
update [shop].outbox_parked set attempts = :attempts, deaths = :deaths, due_at =
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) + :delay
where consumer_id = :consumer and position = :position and topic <> '' and
  (error is null or attempts >= :attempts - 1);
select @@rowcount as changed_rows;
set nocount off;

-- name: record-failure
set nocount on;
update [shop].outbox_parked set attempts = :attempts, deaths = :deaths, dead = :dead, error = :error, cause =
  :cause, due_at = case when :dead = 1 then null else
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) + :delay end
where consumer_id = :consumer and position = :position and topic <> '' and
  (error is null or attempts >= :attempts - 1);
select @@rowcount as changed_rows;
set nocount off;

-- name: unpark
set nocount on;
delete [shop].outbox_parked
from (select cast(value as bigint) as item from openjson(:positions)) as list inner loop join
  [shop].outbox_parked with (forceseek, rowlock) on position = list.item
where 1 = 1 and consumer_id = :consumer;
select @@rowcount as changed_rows;
set nocount off;

-- name: next-in-turn
set nocount on;
select
(select case when due_at is null and dead = 0 then position end
  from [shop].outbox_parked with (index(outbox_parked_key))
  where key_hash = list.item and consumer_id = :consumer
  order by key_hash asc, consumer_id asc, position asc offset 0 rows fetch first 1 rows only) as waiting
from (select cast(value as bigint) as item from openjson(:keyHashes)) as list;
set nocount off;

-- name: promote
set nocount on;
update [shop].outbox_parked set due_at =
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime())
where consumer_id = :consumer and position = :position;
select @@rowcount as changed_rows;
set nocount off;

-- name: parked-keys
set nocount on;
select item
from (select cast(value as bigint) as item from openjson(:keyHashes)) as list
where
(select position
  from [shop].outbox_parked with (index(outbox_parked_key))
  where key_hash = list.item and consumer_id = :consumer
  order by key_hash asc, consumer_id asc, position asc offset 0 rows fetch first 1 rows only) is not null;
set nocount off;

-- name: due
set nocount on;
select
(select min(due_at)
  from [shop].outbox_parked
  where consumer_id = :consumer and due_at >
    datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime())) -
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) as next_in,
  (select min(position) from [shop].outbox_parked where consumer_id = :consumer) as first_position;
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
(select position
  from [shop].outbox_parked b with (index(outbox_parked_key))
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id
  order by key_hash desc, consumer_id desc, position desc offset 0 rows fetch first 1 rows only) as
  last_position
from [shop].outbox_parked p with (index(outbox_parked_due))
where consumer_id = :consumer and due_at <=
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) and part in
(select item
  from (select cast(value as bigint) as item from openjson(:partitions)) as list)
order by due_at offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: behind
set nocount on;
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
(select position
  from [shop].outbox_parked b with (index(outbox_parked_key))
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id
  order by key_hash desc, consumer_id desc, position desc offset 0 rows fetch first 1 rows only) as
  last_position
from [shop].outbox_parked p with (index(outbox_parked_key))
where consumer_id = :consumer and key_hash = :keyHash and position > :after
order by position offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: load-parked
set nocount on;
select position, token, attempts, deaths, error, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from (select cast(value as bigint) as item from openjson(:positions)) as list inner loop join
  [shop].outbox_parked with (forceseek, rowlock) on position = list.item
where 1 = 1 and consumer_id = :consumer
order by position;
set nocount off;

-- name: first-owed
set nocount on;
select min(position + 0) from [shop].outbox_parked where consumer_id = :consumer and due_at is not null;
set nocount off;

-- name: untried
set nocount on;
select position
from [shop].outbox_parked with (index(outbox_parked_cause))
where consumer_id = :consumer and dead = 0 and cause = 0;
set nocount off;

-- name: count-parked
set nocount on;
select failed, dead, firsts, running, counted, first_untried, last_counted,
(select position
  from [shop].outbox_parked with (index(outbox_parked_cause))
  where consumer_id = :consumer and dead = 0 and cause = 0
  order by position desc offset 0 rows fetch first 1 rows only) as last_untried,
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) -
(select logged_at
  from [shop].outbox_parked
  where consumer_id = :consumer and position = first_retrying) as retrying_age,
  datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()) -
(select logged_at
  from [shop].outbox_parked
  where consumer_id = :consumer and position = first_untried) as untried_age
from (
  select count(*) as failed, coalesce(sum(dead), 0) as dead, min(case when dead = 0 then position end) as
    first_retrying
  from [shop].outbox_parked with (index(outbox_parked_cause))
  where consumer_id = :consumer and dead in (0, 1) and cause > 0 ) as failures cross join (
  select count(*) as counted, min(position) as first_untried, max(position) as last_counted
  from
  (select position
    from [shop].outbox_parked with (index(outbox_parked_cause))
    where consumer_id = :consumer and dead = 0 and cause = 0
    order by position offset 0 rows fetch first :limit rows only) as oldest ) as queues cross join (
  select count(*) as firsts, coalesce(sum(case when deaths > 0 then 1 else 0 end), 0) as running
  from [shop].outbox_parked with (index(outbox_parked_due))
  where consumer_id = :consumer and due_at is not null and error is null ) as fronts;
set nocount off;

-- name: find-logged
set nocount on;
select position, published_at, event_id, event_type, topic, event_key
from [shop].outbox_log
where position > :after and position <= :upTo and (:anyId = 1 or event_id = :id) and
  (:anyTopic = 1 or topic = :topic) and (:anyKey = 1 or key_hash = :keyHash or ((event_key like :inBrackets
        escape '!' or event_key like :inParentheses escape '!') and event_key not like '%, %=%'))
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: find-parked
set nocount on;
select position, published_at, event_id, event_type, topic, event_key
from [shop].outbox_parked
where consumer_id = :consumer and position > :after and position <= :upTo and logged_at >= :since and
  logged_at < :until and (:anyId = 1 or event_id = :id) and (:anyTopic = 1 or topic = :topic) and (:anyKey = 1
    or key_hash = :keyHash or ((event_key like :inBrackets escape '!' or event_key like :inParentheses escape
        '!') and event_key not like '%, %=%'))
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: logged-of-type
set nocount on;
select position from [shop].outbox_log where position > :after and position <= :upTo and event_type = :type;
set nocount off;

-- name: parked-of-type
set nocount on;
select position
from [shop].outbox_parked
where consumer_id = :consumer and position > :after and position <= :upTo and event_type = :type;
set nocount off;

-- name: parked-stretch
set nocount on;
select count(*) as total, min(position) as lowest
from (
  select position
  from [shop].outbox_parked
  where consumer_id = :consumer and position <= :upTo
  order by position desc offset 0 rows fetch first :limit rows only ) as stretch;
set nocount off;

-- name: find-delayed
set nocount on;
select id, due_at, bytes, published_at, event_id, event_type, topic, event_key
from [shop].outbox_delayed
where (:anyId = 1 or event_id = :id) and (:anyTopic = 1 or topic = :topic) and (:anyKey = 1 or key_hash =
    :keyHash or ((event_key like :inBrackets escape '!' or event_key like :inParentheses escape '!') and
      event_key not like '%, %=%'))
order by due_at + 0, id offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: logged-at
set nocount on;
select logged_at from [shop].outbox_log where position = :position;
set nocount off;

-- name: failures
set nocount on;
select position, published_at, event_id, event_type, topic, event_key, attempts, error
from [shop].outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: failures-with-cause
set nocount on;
select position, published_at, event_id, event_type, topic, event_key, attempts, error
from [shop].outbox_parked with (index(outbox_parked_cause))
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo and cause = :cause
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: to-repair
set nocount on;
select position, key_hash, dead, cause, bytes
from [shop].outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: to-repair-with-cause
set nocount on;
select position, key_hash, dead, cause, bytes
from [shop].outbox_parked with (index(outbox_parked_cause))
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo and cause = :cause
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: causes
set nocount on;
select g.dead, g.cause, total, first_position, last_position, published_at, error
from (
  select dead, cause, count(*) as total, min(position) as first_position, max(position) as last_position
  from [shop].outbox_parked with (index(outbox_parked_cause))
  where consumer_id = :consumer and dead in (0, 1) and cause > 0
  group by dead, cause
  order by dead desc, count(*) desc, cause offset 0 rows fetch first :limit rows only ) g join
  [shop].outbox_parked p on p.consumer_id = :consumer and p.position = g.first_position
order by g.dead desc, total desc, g.cause;
set nocount off;

-- name: standing
set nocount on;
select dead, attempts, deaths, error, due_at,
(select min(b.position)
  from [shop].outbox_parked b with (index(outbox_parked_key))
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id) as first_position,
(select count(*)
  from [shop].outbox_parked b with (index(outbox_parked_key))
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id and b.position > p.position) as waiting
from [shop].outbox_parked p
where consumer_id = :consumer and position = :position;
set nocount off;

-- name: queued-behind
set nocount on;
select position, published_at, event_id, event_type, topic, event_key
from [shop].outbox_parked with (index(outbox_parked_key))
where consumer_id = :consumer and position > :position and key_hash = (
  select key_hash
  from [shop].outbox_parked
  where consumer_id = :consumer and position = :position)
order by position offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: set-paused
set nocount on;
update [shop].outbox_consumer set paused = :paused where id = :consumer;
select @@rowcount as changed_rows;
set nocount off;

-- name: set-interest
set nocount on;
update [shop].outbox_consumer set interest = :interest where id = :consumer;
select @@rowcount as changed_rows;
set nocount off;

-- name: failed-at
set nocount on;
select position, key_hash, dead, cause, bytes
from [shop].outbox_parked
where consumer_id = :consumer and position = :position and error is not null;
set nocount off;

-- name: retry
set nocount on;
update [shop].outbox_parked set attempts = 0, deaths = 0, dead = 0, due_at = published_at
where consumer_id = :consumer and position = :position;
select @@rowcount as changed_rows;
set nocount off;

-- name: may-rewind
set nocount on;
select count(*)
from [shop].outbox_consumer
where id = :consumer and paused = 1 and not exists (
  select 1
  from [shop].outbox_cursor c join [shop].outbox_node n on n.id = c.owner
  where c.id in
  (select item
    from (select cast(value as bigint) as item from openjson(:cursors)) as list));
set nocount off;

-- name: parked-from
set nocount on;
select position, bytes
from [shop].outbox_parked
where consumer_id = :consumer and position >= :start
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: rewind-cursor
set nocount on;
update [shop].outbox_cursor set position = case when position < :start then position else :start - 1 end,
  epoch = :epoch, version = version + 1, owner = null, crashes = 0
where id = :cursor;
select @@rowcount as changed_rows;
set nocount off;

-- name: rewind-receipts
set nocount on;
delete [shop].outbox_receipt
from
(select cursor_id as free_cursor, position as item
  from [shop].outbox_receipt
  where cursor_id = :cursor and position >= :start) as list inner loop join [shop].outbox_receipt with
  (forceseek, updlock, readpast, readcommittedlock) on position = list.item
where 1 = 1 and cursor_id = free_cursor;
select @@rowcount as changed_rows;
set nocount off;

-- name: erase-delayed
set nocount on;
delete [shop].outbox_delayed
from (select cast(value as bigint) as item from openjson(:ids)) as list inner loop join [shop].outbox_delayed
  with (forceseek, rowlock) on id = list.item
where 1 = 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: logged-sizes
set nocount on;
select position, bytes
from (select cast(value as bigint) as item from openjson(:positions)) as list inner loop join
  [shop].outbox_log with (forceseek, rowlock) on position = list.item
where 1 = 1;
set nocount off;

-- name: erase-logged
set nocount on;
update [shop].outbox_log set topic = '', event_key = null, headers = '', payload = :nothing, bytes = 0
where position = :position;
select @@rowcount as changed_rows;
set nocount off;

-- name: parked-among
set nocount on;
select position, key_hash, dead, cause, bytes
from (select cast(value as bigint) as item from openjson(:positions)) as list inner loop join
  [shop].outbox_parked with (forceseek, rowlock) on position = list.item
where 1 = 1 and consumer_id = :consumer;
set nocount off;

-- name: next-with-parked
set nocount on;
select consumer_id
from [shop].outbox_parked
where consumer_id > :after
order by consumer_id offset 0 rows fetch first 1 rows only;
set nocount off;

-- name: count-consumer
set nocount on;
select count(*) from [shop].outbox_consumer where id = :consumer;
set nocount off;

-- name: leftovers
set nocount on;
select position, bytes
from [shop].outbox_parked
where consumer_id = :consumer and position <= :upTo and
  (select count(*) from [shop].outbox_consumer where id = :consumer) = 0
order by position desc offset 0 rows fetch first :limit rows only;
set nocount off;

-- name: count-erasure
set nocount on;
update [shop].outbox_head set erasures = erasures + 1;
select @@rowcount as changed_rows;
update [shop].outbox_head set revision = revision + 1;
select @@rowcount as changed_rows;
set nocount off;

-- name: erasures
set nocount on;
select erasures from [shop].outbox_head;
set nocount off;

-- name: newest-schemas
set nocount on;
select topic, event_type, version, added_at, body
from [shop].outbox_json_schema s
where version = (select max(version) from [shop].outbox_json_schema where subject = s.subject);
set nocount off;

-- name: schema-versions
set nocount on;
select topic, event_type, version, added_at, body
from [shop].outbox_json_schema
where subject = :subject
order by version;
set nocount off;

-- name: add-schema
set nocount on;
insert into [shop].outbox_json_schema (subject, version, added_at, topic, event_type, body)
values (:subject, :version, datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime()),
    :topic, :type, :body);
select @@rowcount as changed_rows;
set nocount off;

-- name: remove-schema
set nocount on;
delete from [shop].outbox_json_schema where subject = :subject;
select @@rowcount as changed_rows;
set nocount off;

-- name: lock-migrations
set nocount on;
declare @result int;
select @result = count(*) from sys.schemas;
exec @result = sp_getapplock @Resource = 'outboxee_0a56f4a60c22a782', @LockMode = 'Exclusive', @LockOwner =
  'Transaction', @LockTimeout = -1;
if @result < 0 raiserror('The lock for migrations was not granted: %d', 16, 1, @result);
set nocount off;

-- name: create-schema
set nocount on;
exec sp_executesql N'create schema [shop]';
set nocount off;

-- name: find-schema
set nocount on;
select SCHEMA_NAME from INFORMATION_SCHEMA.SCHEMATA where SCHEMA_NAME = :schema;
set nocount off;

-- name: current-schema
set nocount on;
select schema_name();
set nocount off;

-- name: tables
set nocount on;
select TABLE_NAME from INFORMATION_SCHEMA.TABLES where TABLE_SCHEMA = :schema;
set nocount off;

-- name: has-index
set nocount on;
select count(*) from sys.indexes where name = :index and object_schema_name(object_id) = :schema;
set nocount off;

-- name: migrations
set nocount on;
select version, checksum, oldest_code from [shop].outbox_migration order by version;
set nocount off;

-- name: try-tables
set nocount on;
insert into [shop].outbox_head (id, position, token, floor_position, floor_token, revision, erasures)
select id, position, token, floor_position, floor_token, revision, erasures
from [shop].outbox_head
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_head set token = token where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_head where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_staged (due_at, given_id, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select due_at, given_id, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from [shop].outbox_staged
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_staged set due_at = due_at where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_staged where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_delayed (due_at, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload)
select due_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
  event_key, headers, payload
from [shop].outbox_delayed
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_delayed set due_at = due_at where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_delayed where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_given_id (digest, seen_at)
select digest, seen_at
from [shop].outbox_given_id
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_given_id set seen_at = seen_at where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_given_id where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select position, token, logged_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type,
  lineage, topic, event_key, headers, payload
from [shop].outbox_log
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_log set token = token where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_log where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_consumer (id, name, interest, paused, is_local)
select id, name, interest, paused, is_local
from [shop].outbox_consumer
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_consumer set paused = paused where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_consumer where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_alias (name, consumer_id)
select name, consumer_id
from [shop].outbox_alias
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_alias set consumer_id = consumer_id where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_alias where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_node (id, name, expires_at)
select id, name, expires_at
from [shop].outbox_node
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_node set expires_at = expires_at where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_node where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_member (node_id, consumer_id)
select node_id, consumer_id
from [shop].outbox_member
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_member set consumer_id = consumer_id where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_member where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_cursor (id, position, epoch, version, owner, crashes, active_at, delivered)
select id, position, epoch, version, owner, crashes, active_at, delivered
from [shop].outbox_cursor
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_cursor set crashes = crashes where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_cursor where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_parked (consumer_id, due_at, attempts, deaths, dead, cause, error, position, token,
    logged_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
    event_key, headers, payload)
select consumer_id, due_at, attempts, deaths, dead, cause, error, position, token, logged_at, published_at,
  key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
from [shop].outbox_parked
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_parked set attempts = attempts where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_parked where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_receipt (cursor_id, position, mark)
select cursor_id, position, mark
from [shop].outbox_receipt
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_receipt set position = position where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_receipt where 1 = 0;
select @@rowcount as changed_rows;
insert into [shop].outbox_json_schema (subject, version, added_at, topic, event_type, body)
select subject, version, added_at, topic, event_type, body
from [shop].outbox_json_schema
where 1 = 0;
select @@rowcount as changed_rows;
update [shop].outbox_json_schema set added_at = added_at where 1 = 0;
select @@rowcount as changed_rows;
delete from [shop].outbox_json_schema where 1 = 0;
select @@rowcount as changed_rows;
set nocount off;

-- name: has-head
set nocount on;
select count(*) from [shop].outbox_head;
set nocount off;

-- name: has-history
set nocount on;
select count(*) from [shop].outbox_migration;
set nocount off;

-- name: has-positions
set nocount on;
select case when exists (select 1 from [shop].outbox_cursor) or exists (select 1 from [shop].outbox_log) or
  exists (select 1 from [shop].outbox_parked) then 1 else 0 end;
set nocount off;

-- name: start-afresh
set nocount on;
delete from [shop].outbox_receipt;
select @@rowcount as changed_rows;
delete from [shop].outbox_member;
select @@rowcount as changed_rows;
delete from [shop].outbox_node;
select @@rowcount as changed_rows;
delete from [shop].outbox_alias;
select @@rowcount as changed_rows;
delete from [shop].outbox_consumer;
select @@rowcount as changed_rows;
insert into [shop].outbox_head (id, position, token, floor_position, floor_token, revision, erasures)
values (1, 0, :token, 0, :token, 0, 0);
select @@rowcount as changed_rows;
set nocount off;

-- name: save-session
set nocount on;
select concat('set lock_timeout ', @@lock_timeout, ' set context_info ',
    convert(varchar(258), coalesce(context_info(), 0x00), 1));
set nocount off;

-- name: take-receipts
set nocount on;
insert into [shop].outbox_receipt with (nowait) (cursor_id, position, mark) output inserted.position as taken
select cursor_id, position, :mark
from openjson(:receipts) with (cursor_id bigint '$[0]', position bigint '$[1]') as wanted
where not exists (
  select 1
  from [shop].outbox_receipt r with (readcommitted)
  where r.cursor_id = wanted.cursor_id and r.position = wanted.position);
select @@rowcount as changed_rows;
select id, epoch
from (select cast(value as bigint) as item from openjson(:cursors)) as list inner loop join
  [shop].outbox_cursor with (forceseek, readcommitted) on id = list.item
where 1 = 1 and :token = coalesce(
  (select token
    from [shop].outbox_log with (readcommitted)
    where position = :position),
  (select token
    from [shop].outbox_parked with (readcommitted)
    where consumer_id = :consumer and position = :position));
set nocount off;

-- name: identity
set nocount on;
select concat(cast(serverproperty('ServerName') as nvarchar(128)), ' ', db_name());
set nocount off;

-- name: in-transaction
set nocount on;
select @@trancount + (@@options & 2);
set nocount off;
