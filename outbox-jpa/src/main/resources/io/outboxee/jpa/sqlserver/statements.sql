-- SQL Server, with READ_COMMITTED_SNAPSHOT on: reads take no locks.
--
-- A write still waits for each row that it passes on its way, committed or not. So a list always
-- drives its join, and each of its rows is looked up by primary key.

-- name: now
datediff_big(millisecond, cast('19700101' as datetime2), sysutcdatetime())

-- name: first
offset 0 rows fetch first $1 rows only

-- A list is one parameter, however long it is.
-- name: numbers
(select cast(value as bigint) as item from openjson($1)) as list

-- name: digests
(select cast(value as varchar(64)) collate Latin1_General_100_BIN2 as item from openjson($1)) as list

-- name: listed
$1 in (select item from {numbers($2)})

-- The rows of table $1 whose $2 is an item of the list, with the hints $3.
-- name: look-up
inner loop join $1 with ($3) on $2 = list.item where 1 = 1

-- A lock on a page would make a business transaction wait for its neighbours.
-- name: seeking-rows
forceseek, rowlock

-- name: among
{numbers($3)} {look-up($1, $2, {seeking-rows})}

-- name: delete-among
delete $1 from {among($1, $2, $3)}

-- name: by
with (index($1))

-- name: unlocked
with (readcommitted)

-- name: counted
set nocount off; $1

-- name: given-ids
{digests(:digests)} {look-up(outbox_given_id, digest, forceseek)}

-- name: delete-given-ids
delete outbox_given_id from {given-ids}

-- Gives the text that undoes tune-session.
-- name: save-session
select concat('set lock_timeout ', @@lock_timeout,
  ' set context_info ', convert(varchar(258), coalesce(context_info(), 0x00), 1))

-- A wait for a lock ends before the driver gives up. The context marks the library's own sessions.
-- name: tune-session
set lock_timeout {lock-timeout};
declare @mark varbinary(128) = cast('{channel}' as varbinary(128));
set context_info @mark

-- The server never ends an idle transaction, so another node ends that of a frozen one. An account
-- without the rights for this sees no session but its own, or has the error ignored.
-- name: before-transaction
declare @end nvarchar(20) = (
  select concat('kill ', session_id) from sys.dm_exec_sessions
  where context_info = cast('{channel}' as varbinary(128)) and database_id = db_id()
    and open_transaction_count > 0 and status = 'sleeping'
    and last_request_end_time < dateadd(millisecond, -{idle-timeout}, getdate())
  order by last_request_end_time {first(1)});
if @end is not null begin try exec (@end) end try begin catch print error_message() end catch

-- Azure SQL, the editions 5 and 8, calls itself version 12.
-- name: objections
select 'It is older than SQL Server 2019. Upgrade it.'
where cast(serverproperty('EngineEdition') as int) not in (5, 8) and @@microsoftversion / 16777216 < 15
union all
select 'READ_COMMITTED_SNAPSHOT is off, so readers would wait for business transactions. Run ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON.'
from sys.databases where name = db_name() and is_read_committed_snapshot_on = 0
union all
select 'The compatibility level is too low for OPENJSON. Raise it to 130 or more.'
from sys.databases where name = db_name() and compatibility_level < 130

-- The first pair of rights is SQL Server's, the second Azure SQL Database's.
-- name: warnings
select 'This account cannot end the transaction of a frozen node, which will then stall all others until it wakes or dies. Grant it VIEW SERVER STATE and ALTER ANY CONNECTION or, on Azure SQL Database, VIEW DATABASE STATE and KILL DATABASE CONNECTION.'
where not exists (
  select 1 where has_perms_by_name(null, null, 'VIEW SERVER STATE') = 1
    and has_perms_by_name(null, null, 'ALTER ANY CONNECTION') = 1
  union all
  select 1 where has_perms_by_name(db_name(), 'DATABASE', 'VIEW DATABASE STATE') = 1
    and has_perms_by_name(db_name(), 'DATABASE', 'KILL DATABASE CONNECTION') = 1)

-- Only an insert with an order promises that the ids rise in that order. It inserts nothing if the
-- application's last statement lost a deadlock, which has undone its transaction.
-- name: stage
declare @last_error int = @@error;
set nocount off;
insert into outbox_staged (due_at, given_id, {event})
select due_at, given_id, {event} from (values $1) as staged (ordinal, due_at, given_id, {event})
where @last_error <> 1205 order by ordinal

-- name: stage-row
($1, {stage-values})

-- name: head-lock
select id from outbox_head with (updlock, rowlock)

-- name: waiting
forceseek, updlock, rowlock

-- name: skipping
forceseek, updlock, readpast, readcommittedlock

-- name: cursor-locks
select {cursor} from {numbers(:cursors)} {look-up(outbox_cursor, id, {waiting})} order by id

-- name: free-cursor-locks
select {cursor} from {numbers(:cursors)} {look-up(outbox_cursor, id, {skipping})} order by id

-- A receipt that an open transaction holds is left behind, where it does no harm.
-- name: delete-receipts
delete outbox_receipt from (select cursor_id as free_cursor, position as item from $1) as list
{look-up(outbox_receipt, position, {skipping})} and cursor_id = free_cursor

-- name: wanted-receipts
openjson(:receipts) with (cursor_id bigint '$[0]', position bigint '$[1]') as wanted

-- name: seeking-unlocked
forceseek, readcommitted

-- name: receipt-cursors
{numbers(:cursors)} {look-up(outbox_cursor, id, {seeking-unlocked})}

-- A receipt that another transaction holds fails the insert at once.
-- name: take-receipts
insert into outbox_receipt with (nowait) (cursor_id, position, mark) output inserted.position as taken
select cursor_id, position, :mark from {wanted-receipts} where {receipt-is-missing};
{epochs}

-- The lock needs a transaction, and it takes a table's name to begin one.
-- name: lock-migrations
declare @result int;
select @result = count(*) from sys.schemas;
exec @result = sp_getapplock @Resource = '{channel}', @LockMode = 'Exclusive',
  @LockOwner = 'Transaction', @LockTimeout = -1;
if @result < 0 raiserror('The lock for migrations was not granted: %d', 16, 1, @result)

-- It must be alone in its batch.
-- name: create-schema
exec sp_executesql N'create schema {schema}'

-- name: has-index
select count(*) from sys.indexes where name = :index and object_schema_name(object_id) = :schema

-- name: current-schema
select schema_name()

-- name: identity
select concat(cast(serverproperty('ServerName') as nvarchar(128)), ' ', db_name())

-- name: in-transaction
select @@trancount + (@@options & 2)
