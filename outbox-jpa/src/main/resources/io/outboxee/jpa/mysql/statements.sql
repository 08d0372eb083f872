-- MySQL, and what MariaDB shares with it.
--
-- InnoDB locks or waits for each row that a write passes on its way, committed or not. So a list
-- always drives its join, and each of its rows is looked up by primary key.

-- name: now
(timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)

-- name: first
limit $1

-- name: one-after
limit 1 offset $1

-- A limit that keeps sql_select_limit from applying, and a derived table from being merged.
-- name: all
limit 2147483647

-- name: numbers
json_table($1, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list

-- Under NO_BACKSLASH_ESCAPES, MySQL's driver sends a text with quotes in it as bytes.
-- name: digests
json_table(convert($1 using ascii), '$[*]' columns (
  item varchar(64) character set ascii collate ascii_bin path '$')) as list

-- The addition keeps it from being turned into a join.
-- name: listed
($1 in (select item from {numbers($2)})) + 0 = 1

-- name: look-up
straight_join $1 force index (primary) where $2 = list.item

-- name: among
{numbers($3)} {look-up($1, $2)}

-- name: delete-among
delete $1 from {among($1, $2, $3)}

-- name: ordinal
list.ordinal

-- name: by
force index ($1)

-- name: by-primary-key
force index (primary)

-- name: given-ids
{digests(:digests)} {look-up(outbox_given_id, digest)}

-- name: delete-given-ids
delete outbox_given_id from {given-ids}

-- name: pick-delayed-of-keys
select {picked-delayed} from {numbers(:keys)} straight_join outbox_delayed {by(outbox_delayed_key)}
where key_hash = list.item and due_at <= :now order by {due-order}

-- name: idle-seconds
({idle-timeout} + 999) div 1000

-- A wait for a lock ends before the driver gives up, and the server hangs up on a node that froze
-- halfway through a request. The rest undoes what an application may have chosen for its sessions.
-- name: tune-any-session
set @outboxee_wait = @@wait_timeout, @outboxee_row_lock = @@innodb_lock_wait_timeout,
  @outboxee_table_lock = @@lock_wait_timeout, @outboxee_read = @@net_read_timeout,
  @outboxee_write = @@net_write_timeout, @outboxee_limit = @@sql_select_limit,
  @outboxee_safe = @@sql_safe_updates, @outboxee_join = @@max_join_size,
  @outboxee_big = @@sql_big_selects, @outboxee_completion = @@completion_type,
  @outboxee_results = @@character_set_results;
set innodb_lock_wait_timeout = {lock-timeout} div 1000, lock_wait_timeout = {lock-timeout} div 1000,
  net_read_timeout = {idle-seconds}, net_write_timeout = {idle-seconds},
  sql_select_limit = 18446744073709551615, sql_safe_updates = 0,
  max_join_size = 18446744073709551615, completion_type = 0, character_set_results = utf8mb4

-- name: restore-any-session
set wait_timeout = @outboxee_wait, innodb_lock_wait_timeout = @outboxee_row_lock,
  lock_wait_timeout = @outboxee_table_lock, net_read_timeout = @outboxee_read,
  net_write_timeout = @outboxee_write, sql_select_limit = @outboxee_limit,
  sql_safe_updates = @outboxee_safe, max_join_size = @outboxee_join,
  sql_big_selects = @outboxee_big, completion_type = @outboxee_completion,
  character_set_results = @outboxee_results;
do release_lock('{channel}')

-- name: tune-session
{tune-any-session}

-- name: restore-session
{restore-any-session}

-- The server hangs up on a node that freezes in a transaction, so that it keeps no lock.
-- name: before-transaction
set wait_timeout = {idle-seconds}

-- name: after-transaction
set wait_timeout = @outboxee_wait

-- name: objections
select concat('max_allowed_packet is ', @@max_allowed_packet, ', but a request can take ',
  {largest-request}, ' bytes. Raise it, or lower outbox.max-payload.')
from dual where @@max_allowed_packet < {largest-request}
union all
select 'binlog_format is STATEMENT, which cannot log READ COMMITTED. Set it to ROW.'
from dual where @@log_bin and @@binlog_format = 'STATEMENT'
union all
select 'sql_mode has EMPTY_STRING_IS_NULL, which would change events. Take it out.'
from dual where @@sql_mode like '%EMPTY_STRING_IS_NULL%'

-- MySQL refuses to lock a list, so the table is named.
-- name: for-update
for update of $1

-- name: cursor-locks
select {cursor} from {among(outbox_cursor, id, :cursors)} order by id {for-update(outbox_cursor)}

-- It changes the row even within one millisecond, as a driver may count only changed rows.
-- name: renew
update outbox_node set expires_at = {now} + :lease + (expires_at = {now} + :lease) where id = :node

-- A receipt that a frozen owner has locked is left behind, where it does no harm.
-- name: delete-receipts
delete outbox_receipt from (
  select cursor_id as free_cursor, position as free_position from $1 {all}
  {for-update(outbox_receipt)} skip locked
) as free straight_join outbox_receipt force index (primary)
where cursor_id = free_cursor and position = free_position

-- name: wanted-receipts
json_table(:receipts, '$[*]' columns (cursor_id bigint path '$[0]', position bigint path '$[1]')) as wanted

-- name: insert-receipts
insert ignore into outbox_receipt (cursor_id, position, mark)
select cursor_id, position, :mark from {wanted-receipts}

-- A receipt that another transaction holds fails the insert in a second. The insert comes before
-- the first read, which under REPEATABLE READ fixes what the transaction sees of the epochs.
-- It uses no user variable, for which ProxySQL would tie the application's connection to a host group.
-- name: take-receipts
set innodb_lock_wait_timeout = 1;
{insert-receipts};
select r.position as taken from {wanted-receipts} straight_join outbox_receipt r force index (primary)
where r.cursor_id = wanted.cursor_id and r.position = wanted.position and mark = :mark {all};
{epochs} {all}

-- name: after-receipts
set innodb_lock_wait_timeout = {saved-lock-timeout}

-- name: pool-lock-timeout
select @@innodb_lock_wait_timeout {all}

-- name: timeouts-undo
select @@innodb_rollback_on_timeout {all}

-- The tables' names have their database, so only the server counts.
-- name: identity
select concat_ws(' ', @@hostname, @@port, @@server_id, @@datadir) {all}

-- name: in-transaction
select 1 - @@autocommit {all}

-- DDL commits by itself, so the lock is the session's, until restore-session.
-- name: lock-migrations
set wait_timeout = {network-timeout} div 1000;
do get_lock('{channel}', 86400)

-- name: has-index
select count(*) from information_schema.statistics where table_schema = :schema and index_name = :index

-- name: current-schema
select database()
