-- The statements that Outbox EE sends to mysql, with default settings and the schema "shop".
-- The driver gets "?" for each :parameter. "stage" is shown for two events.
-- Generated from outbox-jpa/src/main/resources, where the comments are. To write it again:
-- mvn test -Dquick -pl outbox-jpa -am -Dtest=ExpandedSqlTest -Dsurefire.failIfNoSpecifiedTests=false -Dsql.write

-- name: stage
insert into `shop`.outbox_staged (due_at, given_id, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
values (?, ?, (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000), ?, ?, ?, ?, ?, ?, ?, ?,
    ?, ?, ?), (?, ?, (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000), ?, ?, ?, ?, ?, ?,
    ?, ?, ?, ?, ?);

-- name: tune-session
set @outboxee_wait = @@wait_timeout, @outboxee_row_lock = @@innodb_lock_wait_timeout, @outboxee_table_lock =
  @@lock_wait_timeout, @outboxee_read = @@net_read_timeout, @outboxee_write = @@net_write_timeout,
  @outboxee_limit = @@sql_select_limit, @outboxee_safe = @@sql_safe_updates, @outboxee_join = @@max_join_size,
  @outboxee_big = @@sql_big_selects, @outboxee_completion = @@completion_type, @outboxee_results =
  @@character_set_results;
set innodb_lock_wait_timeout = 7500 div 1000, lock_wait_timeout = 7500 div 1000, net_read_timeout =
  (5000 + 999) div 1000, net_write_timeout = (5000 + 999) div 1000, sql_select_limit = 18446744073709551615,
  sql_safe_updates = 0, max_join_size = 18446744073709551615, completion_type = 0, character_set_results =
  utf8mb4;

-- name: restore-session
set wait_timeout = @outboxee_wait, innodb_lock_wait_timeout = @outboxee_row_lock, lock_wait_timeout =
  @outboxee_table_lock, net_read_timeout = @outboxee_read, net_write_timeout = @outboxee_write,
  sql_select_limit = @outboxee_limit, sql_safe_updates = @outboxee_safe, max_join_size = @outboxee_join,
  sql_big_selects = @outboxee_big, completion_type = @outboxee_completion, character_set_results =
  @outboxee_results;
do release_lock('outboxee_486895b1c4c2f946');

-- name: before-transaction
set wait_timeout = (5000 + 999) div 1000;

-- name: after-transaction
set wait_timeout = @outboxee_wait;

-- name: objections
select concat('max_allowed_packet is ', @@max_allowed_packet, ', but a request can take ', 14680064,
    ' bytes. Raise it, or lower outbox.max-payload.')
from dual
where @@max_allowed_packet < 14680064
union all
select 'binlog_format is STATEMENT, which cannot log READ COMMITTED. Set it to ROW.'
from dual
where @@log_bin and @@binlog_format = 'STATEMENT'
union all
select 'sql_mode has EMPTY_STRING_IS_NULL, which would change events. Take it out.'
from dual
where @@sql_mode like '%EMPTY_STRING_IS_NULL%';

-- name: pool-lock-timeout
select @@innodb_lock_wait_timeout limit 2147483647;

-- name: count-staged
select count(*)
from json_table(:ids, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_staged force index (primary)
where id = list.item;

-- name: head
select position, token, floor_position, floor_token, revision,
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) as now_at,
  (select token from `shop`.outbox_log where position = :seen) as seen_token,
  (select min(due_at) from `shop`.outbox_delayed) as next_due_at,
  (select min(expires_at) from `shop`.outbox_node) as first_expiry
from `shop`.outbox_head;

-- name: head-lock
select id from `shop`.outbox_head for update;

-- name: lock-head
select id from `shop`.outbox_head for update;
select position, token, floor_position, floor_token, revision,
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) as now_at,
  (select token from `shop`.outbox_log where position = :seen) as seen_token,
  (select min(due_at) from `shop`.outbox_delayed) as next_due_at,
  (select min(expires_at) from `shop`.outbox_node) as first_expiry
from `shop`.outbox_head;

-- name: revise
update `shop`.outbox_head set revision = revision + 1;

-- name: pick-staged
select id, bytes, given_id, due_at, key_hash from `shop`.outbox_staged order by id limit 1000;

-- name: pick-staged-except
select id, bytes, given_id, due_at, key_hash
from `shop`.outbox_staged
where not ((key_hash in
    (select item
      from json_table(:keys, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list)) + 0 = 1)
order by id limit 1000;

-- name: pick-delayed
select id, bytes, '' as given_id, due_at, key_hash
from `shop`.outbox_delayed
where due_at <= :now
order by due_at, id limit 1000;

-- name: crowded-keys
select item
from json_table(:keys, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
where
(select due_at
  from `shop`.outbox_delayed d force index (outbox_delayed_key)
  where key_hash = list.item
  order by key_hash, due_at, id limit 1 offset :share) <= :now;

-- name: pick-delayed-of-keys
select id, bytes, '' as given_id, due_at, key_hash
from json_table(:keys, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_delayed force index (outbox_delayed_key)
where key_hash = list.item and due_at <= :now
order by due_at, id;

-- name: advance-head
update `shop`.outbox_head set position = position + :count, token = :token where :count > 0 and id = 1;

-- name: append-staged
insert into `shop`.outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select :position + list.ordinal, :token, :now, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from json_table(:appended, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_staged force index (primary)
where id = list.item;
delete `shop`.outbox_staged
from json_table(:taken, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_staged force index (primary)
where id = list.item;
update `shop`.outbox_head set position = position + :count, token = :token where :count > 0 and id = 1;

-- name: append-delayed
insert into `shop`.outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select :position + list.ordinal, :token, :now, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from json_table(:appended, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_delayed force index (primary)
where id = list.item;
delete `shop`.outbox_delayed
from json_table(:taken, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_delayed force index (primary)
where id = list.item;
update `shop`.outbox_head set position = position + :count, token = :token where :count > 0 and id = 1;

-- name: delay
insert into `shop`.outbox_delayed (due_at, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload)
select due_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
  event_key, headers, payload
from json_table(:ids, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_staged force index (primary)
where id = list.item
order by id;

-- name: delete-given-ids
delete `shop`.outbox_given_id
from json_table(convert(:digests using ascii), '$[*]' columns
    ( item varchar(64) character set ascii collate ascii_bin path '$')) as list straight_join
  `shop`.outbox_given_id force index (primary)
where digest = list.item;

-- name: seen-ids
select digest
from json_table(convert(:digests using ascii), '$[*]' columns
    ( item varchar(64) character set ascii collate ascii_bin path '$')) as list straight_join
  `shop`.outbox_given_id force index (primary)
where digest = list.item and seen_at > :since;

-- name: remember-ids
delete `shop`.outbox_given_id
from json_table(convert(:digests using ascii), '$[*]' columns
    ( item varchar(64) character set ascii collate ascii_bin path '$')) as list straight_join
  `shop`.outbox_given_id force index (primary)
where digest = list.item;
insert into `shop`.outbox_given_id (digest, seen_at)
select item, :now
from json_table(convert(:digests using ascii), '$[*]' columns
    ( item varchar(64) character set ascii collate ascii_bin path '$')) as list;

-- name: old-ids
select digest
from `shop`.outbox_given_id
where seen_at <= (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) - :age
order by seen_at limit 1000;

-- name: forget-ids
delete `shop`.outbox_given_id
from json_table(convert(:digests using ascii), '$[*]' columns
    ( item varchar(64) character set ascii collate ascii_bin path '$')) as list straight_join
  `shop`.outbox_given_id force index (primary)
where digest = list.item and seen_at <= (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)
  - :age;

-- name: read
select position, token, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from `shop`.outbox_log
where position > :after and position <= :upTo and position <= case when
(select sum(bytes)
  from `shop`.outbox_log
  where position > :after and position <= :upTo) <= :maxBytes then :upTo else (
  select max(position)
  from (
    select position, sum(bytes) over (order by position rows unbounded preceding) - bytes as bytes_before
    from `shop`.outbox_log
    where position > :after and position <= :upTo ) as page
  where bytes_before < :maxBytes) end
order by position;

-- name: logged
select position
from json_table(:positions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_log force index (primary)
where position = list.item;

-- name: token-at
select token from `shop`.outbox_log where position = :position;

-- name: purgeable
select position, token, bytes
from `shop`.outbox_log
where position > :floor and position <= :floor + 1000 and logged_at <=
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) - :age and position <=
  coalesce((select min(position) from `shop`.outbox_cursor), position)
order by position;

-- name: purge
delete from `shop`.outbox_log where position > :floor and position <= :position;
update `shop`.outbox_head set floor_position = :position, floor_token = :token where id = 1;

-- name: consumers
select id, name, interest, paused, is_local from `shop`.outbox_consumer order by id;
select consumer_id, name as alias from `shop`.outbox_alias;
select consumer_id, node_id from `shop`.outbox_member order by node_id;

-- name: add-consumer
insert into `shop`.outbox_consumer (id, name, interest, paused, is_local)
values (:consumer, :name, :interest, 0, :local);
insert into `shop`.outbox_cursor (id, position, epoch, version, crashes)
select item, :position, 0, 0, 0
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list;

-- name: update-consumer
update `shop`.outbox_consumer set name = :name, interest = :interest where id = :consumer;

-- name: add-alias
insert into `shop`.outbox_alias (name, consumer_id) values (:name, :consumer);

-- name: count-members
select count(*) from `shop`.outbox_member where consumer_id = :consumer;

-- name: remove-consumer
delete `shop`.outbox_receipt
from (
  select cursor_id as free_cursor, position as free_position
  from `shop`.outbox_receipt
  where cursor_id >= :consumer * 16 and cursor_id < (:consumer + 1) * 16 limit 2147483647 for update of
    `shop`.outbox_receipt skip locked ) as free straight_join `shop`.outbox_receipt force index (primary)
where cursor_id = free_cursor and position = free_position;
delete `shop`.outbox_cursor
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_cursor force index (primary)
where id = list.item;
delete from `shop`.outbox_alias where consumer_id = :consumer;
delete from `shop`.outbox_consumer where id = :consumer;

-- name: add-node
insert into `shop`.outbox_node (id, name, expires_at)
values (:node, :name, (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) + :lease);

-- name: renew
update `shop`.outbox_node set expires_at =
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) + :lease + (expires_at =
    (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) + :lease)
where id = :node;

-- name: assign
delete from `shop`.outbox_member where node_id = :node;
insert into `shop`.outbox_member (node_id, consumer_id)
select :node, id
from json_table(:consumers, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_consumer force index (primary)
where id = list.item and exists (select 1 from `shop`.outbox_node where id = :node);

-- name: drop-members
delete from `shop`.outbox_member where node_id not in (select id from `shop`.outbox_node);

-- name: leave
delete from `shop`.outbox_node where id = :node;
delete from `shop`.outbox_member where node_id not in (select id from `shop`.outbox_node);

-- name: evict
delete from `shop`.outbox_node
where expires_at < (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000);
delete from `shop`.outbox_member where node_id not in (select id from `shop`.outbox_node);

-- name: owned-cursors
select id, position, epoch, version, owner, crashes from `shop`.outbox_cursor where owner = :node;

-- name: cursor-locks
select id, position, epoch, version, owner, crashes
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_cursor force index (primary)
where id = list.item
order by id for update of `shop`.outbox_cursor;

-- name: free-cursor-locks
select id, position, epoch, version, owner, crashes
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_cursor force index (primary)
where id = list.item
order by id for update of `shop`.outbox_cursor skip locked;

-- name: lock-cursors
select id, position, epoch, version, owner, crashes
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_cursor force index (primary)
where id = list.item
order by id for update of `shop`.outbox_cursor;

-- name: lock-to-claim
select id, position, epoch, version, owner, crashes
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_cursor force index (primary)
where id = list.item
order by id for update of `shop`.outbox_cursor skip locked;
select id as node_id from `shop`.outbox_node;

-- name: claim
update `shop`.outbox_cursor force index (primary) set owner = :node, epoch = :epoch, version = :version,
  crashes = :crashes
where id = :cursor;

-- name: save-cursor
update `shop`.outbox_cursor force index (primary) set position = :position, version = :version, crashes =
  :crashes, delivered = delivered + :delivered, owner = case when :release = 1 then null else owner end,
  active_at = case when :active = 1 then (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)
  else active_at end
where id = :cursor;

-- name: progress
select c.position, n.name, c.active_at, c.delivered
from `shop`.outbox_cursor c left join `shop`.outbox_node n on n.id = c.owner
where (c.id in
  (select item
    from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list)) + 0 = 1
order by c.id;

-- name: tally
select l.part, event_type, lineage, fingerprint, topic, count(*) as total,
  count(case when l.position > c.position then 1 end) as pending,
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) -
  min(case when l.position > c.position then logged_at end) as oldest_age
from `shop`.outbox_log l join `shop`.outbox_cursor c on c.id = :firstCursor + l.part
where l.position > :after and l.position <= :upTo
group by l.part, event_type, lineage, fingerprint, topic;

-- name: add-receipt
insert into `shop`.outbox_receipt (cursor_id, position, mark)
select id, :position, 0
from `shop`.outbox_cursor
where id = :cursor and not exists (
  select 1
  from `shop`.outbox_receipt
  where cursor_id = :cursor and position = :position);

-- name: receipts-ahead
select c.id, r.position
from `shop`.outbox_cursor c join `shop`.outbox_receipt r on r.cursor_id = c.id and r.position > c.position
where c.id >= :consumer * 16 and c.id < (:consumer + 1) * 16;

-- name: drop-passed-receipts
delete `shop`.outbox_receipt
from (
  select cursor_id as free_cursor, position as free_position
  from `shop`.outbox_receipt
  where cursor_id = :cursor and position > :after and position <= :upTo and not ((position in
      (select item
        from json_table(:parked, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list)) + 0
      = 1) limit 2147483647 for update of `shop`.outbox_receipt skip locked ) as free straight_join
  `shop`.outbox_receipt force index (primary)
where cursor_id = free_cursor and position = free_position;

-- name: drop-receipts
delete `shop`.outbox_receipt
from (
  select cursor_id as free_cursor, position as free_position
  from json_table(:positions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
    straight_join `shop`.outbox_receipt force index (primary)
  where position = list.item and cursor_id = :cursor limit 2147483647 for update of `shop`.outbox_receipt skip
    locked ) as free straight_join `shop`.outbox_receipt force index (primary)
where cursor_id = free_cursor and position = free_position;

-- name: epochs
select id, epoch
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_cursor force index (primary)
where id = list.item and :token = coalesce( (select token from `shop`.outbox_log where position = :position),
  (select token
    from `shop`.outbox_parked
    where consumer_id = :consumer and position = :position));

-- name: after-receipts
set innodb_lock_wait_timeout = 0;

-- name: holds-receipts
select count(*)
from `shop`.outbox_receipt
where cursor_id = :cursor and position = :position and mark = :mark;

-- name: park
insert into `shop`.outbox_parked (consumer_id, position, token, logged_at, published_at, key_hash, part,
    bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload)
select :consumer, position, token, logged_at, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from json_table(:positions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_log force index (primary)
where position = list.item;

-- name: record-running
update `shop`.outbox_parked force index (primary) set attempts = :attempts, deaths = :deaths, due_at =
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) + :delay
where consumer_id = :consumer and position = :position and topic <> '' and
  (error is null or attempts >= :attempts - 1);

-- name: record-failure
update `shop`.outbox_parked force index (primary) set attempts = :attempts, deaths = :deaths, dead = :dead,
  error = :error, cause = :cause, due_at = case when :dead = 1 then null else
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) + :delay end
where consumer_id = :consumer and position = :position and topic <> '' and
  (error is null or attempts >= :attempts - 1);

-- name: unpark
delete `shop`.outbox_parked
from json_table(:positions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_parked force index (primary)
where position = list.item and consumer_id = :consumer;

-- name: next-in-turn
select
(select case when due_at is null and dead = 0 then position end
  from `shop`.outbox_parked force index (outbox_parked_key)
  where key_hash = list.item and consumer_id = :consumer
  order by key_hash asc, consumer_id asc, position asc limit 1) as waiting
from json_table(:keyHashes, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list;

-- name: promote
update `shop`.outbox_parked force index (primary) set due_at =
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)
where consumer_id = :consumer and position = :position;

-- name: parked-keys
select item
from json_table(:keyHashes, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
where
(select position
  from `shop`.outbox_parked force index (outbox_parked_key)
  where key_hash = list.item and consumer_id = :consumer
  order by key_hash asc, consumer_id asc, position asc limit 1) is not null;

-- name: due
select
(select min(due_at)
  from `shop`.outbox_parked
  where consumer_id = :consumer and due_at >
    (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)) -
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) as next_in,
  (select min(position) from `shop`.outbox_parked where consumer_id = :consumer) as first_position;
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
(select position
  from `shop`.outbox_parked b force index (outbox_parked_key)
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id
  order by key_hash desc, consumer_id desc, position desc limit 1) as last_position
from `shop`.outbox_parked p force index (outbox_parked_due)
where consumer_id = :consumer and due_at <=
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) and (part in
  (select item
    from json_table(:partitions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list)) + 0
  = 1
order by due_at limit :limit;

-- name: behind
select position, key_hash, bytes, case when error is null then 0 else 1 end as failed,
(select position
  from `shop`.outbox_parked b force index (outbox_parked_key)
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id
  order by key_hash desc, consumer_id desc, position desc limit 1) as last_position
from `shop`.outbox_parked p force index (outbox_parked_key)
where consumer_id = :consumer and key_hash = :keyHash and position > :after
order by position limit :limit;

-- name: load-parked
select position, token, attempts, deaths, error, published_at, key_hash, part, bytes, fingerprint, event_id,
  event_type, lineage, topic, event_key, headers, payload
from json_table(:positions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_parked force index (primary)
where position = list.item and consumer_id = :consumer
order by position;

-- name: first-owed
select min(position + 0) from `shop`.outbox_parked where consumer_id = :consumer and due_at is not null;

-- name: untried
select position
from `shop`.outbox_parked force index (outbox_parked_cause)
where consumer_id = :consumer and dead = 0 and cause = 0;

-- name: count-parked
select failed, dead, firsts, running, counted, first_untried, last_counted,
(select position
  from `shop`.outbox_parked force index (outbox_parked_cause)
  where consumer_id = :consumer and dead = 0 and cause = 0
  order by position desc limit 1) as last_untried,
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) -
(select logged_at
  from `shop`.outbox_parked
  where consumer_id = :consumer and position = first_retrying) as retrying_age,
  (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000) -
(select logged_at
  from `shop`.outbox_parked
  where consumer_id = :consumer and position = first_untried) as untried_age
from (
  select count(*) as failed, coalesce(sum(dead), 0) as dead, min(case when dead = 0 then position end) as
    first_retrying
  from `shop`.outbox_parked force index (outbox_parked_cause)
  where consumer_id = :consumer and dead in (0, 1) and cause > 0 ) as failures cross join (
  select count(*) as counted, min(position) as first_untried, max(position) as last_counted
  from
  (select position
    from `shop`.outbox_parked force index (outbox_parked_cause)
    where consumer_id = :consumer and dead = 0 and cause = 0
    order by position limit :limit) as oldest ) as queues cross join (
  select count(*) as firsts, coalesce(sum(case when deaths > 0 then 1 else 0 end), 0) as running
  from `shop`.outbox_parked force index (outbox_parked_due)
  where consumer_id = :consumer and due_at is not null and error is null ) as fronts;

-- name: find-logged
select position, published_at, event_id, event_type, topic, event_key
from `shop`.outbox_log
where position > :after and position <= :upTo and (:anyId = 1 or event_id = :id) and
  (:anyTopic = 1 or topic = :topic) and (:anyKey = 1 or key_hash = :keyHash or ((event_key like :inBrackets
        escape '!' or event_key like :inParentheses escape '!') and event_key not like '%, %=%'))
order by position desc limit :limit;

-- name: find-parked
select position, published_at, event_id, event_type, topic, event_key
from `shop`.outbox_parked
where consumer_id = :consumer and position > :after and position <= :upTo and logged_at >= :since and
  logged_at < :until and (:anyId = 1 or event_id = :id) and (:anyTopic = 1 or topic = :topic) and (:anyKey = 1
    or key_hash = :keyHash or ((event_key like :inBrackets escape '!' or event_key like :inParentheses escape
        '!') and event_key not like '%, %=%'))
order by position desc limit :limit;

-- name: logged-of-type
select position from `shop`.outbox_log where position > :after and position <= :upTo and event_type = :type;

-- name: parked-of-type
select position
from `shop`.outbox_parked
where consumer_id = :consumer and position > :after and position <= :upTo and event_type = :type;

-- name: parked-stretch
select count(*) as total, min(position) as lowest
from (
  select position
  from `shop`.outbox_parked
  where consumer_id = :consumer and position <= :upTo
  order by position desc limit :limit ) as stretch;

-- name: find-delayed
select id, due_at, bytes, published_at, event_id, event_type, topic, event_key
from `shop`.outbox_delayed
where (:anyId = 1 or event_id = :id) and (:anyTopic = 1 or topic = :topic) and (:anyKey = 1 or key_hash =
    :keyHash or ((event_key like :inBrackets escape '!' or event_key like :inParentheses escape '!') and
      event_key not like '%, %=%'))
order by due_at + 0, id limit :limit;

-- name: logged-at
select logged_at from `shop`.outbox_log where position = :position;

-- name: failures
select position, published_at, event_id, event_type, topic, event_key, attempts, error
from `shop`.outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo
order by position desc limit :limit;

-- name: failures-with-cause
select position, published_at, event_id, event_type, topic, event_key, attempts, error
from `shop`.outbox_parked force index (outbox_parked_cause)
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo and cause = :cause
order by position desc limit :limit;

-- name: to-repair
select position, key_hash, dead, cause, bytes
from `shop`.outbox_parked
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo
order by position desc limit :limit;

-- name: to-repair-with-cause
select position, key_hash, dead, cause, bytes
from `shop`.outbox_parked force index (outbox_parked_cause)
where consumer_id = :consumer and dead = :dead and cause > 0 and position <= :upTo and cause = :cause
order by position desc limit :limit;

-- name: causes
select g.dead, g.cause, total, first_position, last_position, published_at, error
from (
  select dead, cause, count(*) as total, min(position) as first_position, max(position) as last_position
  from `shop`.outbox_parked force index (outbox_parked_cause)
  where consumer_id = :consumer and dead in (0, 1) and cause > 0
  group by dead, cause
  order by dead desc, count(*) desc, cause limit :limit ) g join `shop`.outbox_parked p on p.consumer_id =
  :consumer and p.position = g.first_position
order by g.dead desc, total desc, g.cause;

-- name: standing
select dead, attempts, deaths, error, due_at,
(select min(b.position)
  from `shop`.outbox_parked b force index (outbox_parked_key)
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id) as first_position,
(select count(*)
  from `shop`.outbox_parked b force index (outbox_parked_key)
  where b.key_hash = p.key_hash and b.consumer_id = p.consumer_id and b.position > p.position) as waiting
from `shop`.outbox_parked p
where consumer_id = :consumer and position = :position;

-- name: queued-behind
select position, published_at, event_id, event_type, topic, event_key
from `shop`.outbox_parked force index (outbox_parked_key)
where consumer_id = :consumer and position > :position and key_hash = (
  select key_hash
  from `shop`.outbox_parked
  where consumer_id = :consumer and position = :position)
order by position limit :limit;

-- name: set-paused
update `shop`.outbox_consumer set paused = :paused where id = :consumer;

-- name: set-interest
update `shop`.outbox_consumer set interest = :interest where id = :consumer;

-- name: failed-at
select position, key_hash, dead, cause, bytes
from `shop`.outbox_parked
where consumer_id = :consumer and position = :position and error is not null;

-- name: retry
update `shop`.outbox_parked force index (primary) set attempts = 0, deaths = 0, dead = 0, due_at =
  published_at
where consumer_id = :consumer and position = :position;

-- name: may-rewind
select count(*)
from `shop`.outbox_consumer
where id = :consumer and paused = 1 and not exists (
  select 1
  from `shop`.outbox_cursor c join `shop`.outbox_node n on n.id = c.owner
  where (c.id in
    (select item
      from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list)) + 0 =
    1);

-- name: parked-from
select position, bytes
from `shop`.outbox_parked
where consumer_id = :consumer and position >= :start
order by position desc limit :limit;

-- name: rewind-cursor
update `shop`.outbox_cursor force index (primary) set position = case when position < :start then position
  else :start - 1 end, epoch = :epoch, version = version + 1, owner = null, crashes = 0
where id = :cursor;

-- name: rewind-receipts
delete `shop`.outbox_receipt
from (
  select cursor_id as free_cursor, position as free_position
  from `shop`.outbox_receipt
  where cursor_id = :cursor and position >= :start limit 2147483647 for update of `shop`.outbox_receipt skip
    locked ) as free straight_join `shop`.outbox_receipt force index (primary)
where cursor_id = free_cursor and position = free_position;

-- name: erase-delayed
delete `shop`.outbox_delayed
from json_table(:ids, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_delayed force index (primary)
where id = list.item;

-- name: logged-sizes
select position, bytes
from json_table(:positions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_log force index (primary)
where position = list.item;

-- name: erase-logged
update `shop`.outbox_log set topic = '', event_key = null, headers = '', payload = :nothing, bytes = 0
where position = :position;

-- name: parked-among
select position, key_hash, dead, cause, bytes
from json_table(:positions, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list
  straight_join `shop`.outbox_parked force index (primary)
where position = list.item and consumer_id = :consumer;

-- name: next-with-parked
select consumer_id from `shop`.outbox_parked where consumer_id > :after order by consumer_id limit 1;

-- name: count-consumer
select count(*) from `shop`.outbox_consumer where id = :consumer;

-- name: leftovers
select position, bytes
from `shop`.outbox_parked
where consumer_id = :consumer and position <= :upTo and
  (select count(*) from `shop`.outbox_consumer where id = :consumer) = 0
order by position desc limit :limit;

-- name: count-erasure
update `shop`.outbox_head set erasures = erasures + 1;
update `shop`.outbox_head set revision = revision + 1;

-- name: erasures
select erasures from `shop`.outbox_head;

-- name: newest-schemas
select topic, event_type, version, added_at, body
from `shop`.outbox_json_schema s
where version = (select max(version) from `shop`.outbox_json_schema where subject = s.subject);

-- name: schema-versions
select topic, event_type, version, added_at, body
from `shop`.outbox_json_schema
where subject = :subject
order by version;

-- name: add-schema
insert into `shop`.outbox_json_schema (subject, version, added_at, topic, event_type, body)
values (:subject, :version, (timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000), :topic,
    :type, :body);

-- name: remove-schema
delete from `shop`.outbox_json_schema where subject = :subject;

-- name: lock-migrations
set wait_timeout = 10000 div 1000;
do get_lock('outboxee_486895b1c4c2f946', 86400);

-- name: create-schema
create schema if not exists `shop`;

-- name: find-schema
select SCHEMA_NAME from INFORMATION_SCHEMA.SCHEMATA where SCHEMA_NAME = :schema;

-- name: current-schema
select database();

-- name: tables
select TABLE_NAME from INFORMATION_SCHEMA.TABLES where TABLE_SCHEMA = :schema;

-- name: has-index
select count(*) from information_schema.statistics where table_schema = :schema and index_name = :index;

-- name: migrations
select version, checksum, oldest_code from `shop`.outbox_migration order by version;

-- name: try-tables
insert into `shop`.outbox_head (id, position, token, floor_position, floor_token, revision, erasures)
select id, position, token, floor_position, floor_token, revision, erasures
from `shop`.outbox_head
where 1 = 0;
update `shop`.outbox_head set token = token where 1 = 0;
delete from `shop`.outbox_head where 1 = 0;
insert into `shop`.outbox_staged (due_at, given_id, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select due_at, given_id, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage,
  topic, event_key, headers, payload
from `shop`.outbox_staged
where 1 = 0;
update `shop`.outbox_staged set due_at = due_at where 1 = 0;
delete from `shop`.outbox_staged where 1 = 0;
insert into `shop`.outbox_delayed (due_at, published_at, key_hash, part, bytes, fingerprint, event_id,
    event_type, lineage, topic, event_key, headers, payload)
select due_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
  event_key, headers, payload
from `shop`.outbox_delayed
where 1 = 0;
update `shop`.outbox_delayed set due_at = due_at where 1 = 0;
delete from `shop`.outbox_delayed where 1 = 0;
insert into `shop`.outbox_given_id (digest, seen_at)
select digest, seen_at
from `shop`.outbox_given_id
where 1 = 0;
update `shop`.outbox_given_id set seen_at = seen_at where 1 = 0;
delete from `shop`.outbox_given_id where 1 = 0;
insert into `shop`.outbox_log (position, token, logged_at, published_at, key_hash, part, bytes, fingerprint,
    event_id, event_type, lineage, topic, event_key, headers, payload)
select position, token, logged_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type,
  lineage, topic, event_key, headers, payload
from `shop`.outbox_log
where 1 = 0;
update `shop`.outbox_log set token = token where 1 = 0;
delete from `shop`.outbox_log where 1 = 0;
insert into `shop`.outbox_consumer (id, name, interest, paused, is_local)
select id, name, interest, paused, is_local
from `shop`.outbox_consumer
where 1 = 0;
update `shop`.outbox_consumer set paused = paused where 1 = 0;
delete from `shop`.outbox_consumer where 1 = 0;
insert into `shop`.outbox_alias (name, consumer_id)
select name, consumer_id
from `shop`.outbox_alias
where 1 = 0;
update `shop`.outbox_alias set consumer_id = consumer_id where 1 = 0;
delete from `shop`.outbox_alias where 1 = 0;
insert into `shop`.outbox_node (id, name, expires_at)
select id, name, expires_at
from `shop`.outbox_node
where 1 = 0;
update `shop`.outbox_node set expires_at = expires_at where 1 = 0;
delete from `shop`.outbox_node where 1 = 0;
insert into `shop`.outbox_member (node_id, consumer_id)
select node_id, consumer_id
from `shop`.outbox_member
where 1 = 0;
update `shop`.outbox_member set consumer_id = consumer_id where 1 = 0;
delete from `shop`.outbox_member where 1 = 0;
insert into `shop`.outbox_cursor (id, position, epoch, version, owner, crashes, active_at, delivered)
select id, position, epoch, version, owner, crashes, active_at, delivered
from `shop`.outbox_cursor
where 1 = 0;
update `shop`.outbox_cursor set crashes = crashes where 1 = 0;
delete from `shop`.outbox_cursor where 1 = 0;
insert into `shop`.outbox_parked (consumer_id, due_at, attempts, deaths, dead, cause, error, position, token,
    logged_at, published_at, key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic,
    event_key, headers, payload)
select consumer_id, due_at, attempts, deaths, dead, cause, error, position, token, logged_at, published_at,
  key_hash, part, bytes, fingerprint, event_id, event_type, lineage, topic, event_key, headers, payload
from `shop`.outbox_parked
where 1 = 0;
update `shop`.outbox_parked set attempts = attempts where 1 = 0;
delete from `shop`.outbox_parked where 1 = 0;
insert into `shop`.outbox_receipt (cursor_id, position, mark)
select cursor_id, position, mark
from `shop`.outbox_receipt
where 1 = 0;
update `shop`.outbox_receipt set position = position where 1 = 0;
delete from `shop`.outbox_receipt where 1 = 0;
insert into `shop`.outbox_json_schema (subject, version, added_at, topic, event_type, body)
select subject, version, added_at, topic, event_type, body
from `shop`.outbox_json_schema
where 1 = 0;
update `shop`.outbox_json_schema set added_at = added_at where 1 = 0;
delete from `shop`.outbox_json_schema where 1 = 0;

-- name: has-head
select count(*) from `shop`.outbox_head;

-- name: has-history
select count(*) from `shop`.outbox_migration;

-- name: has-positions
select case when exists (select 1 from `shop`.outbox_cursor) or exists (select 1 from `shop`.outbox_log) or
  exists (select 1 from `shop`.outbox_parked) then 1 else 0 end;

-- name: start-afresh
delete from `shop`.outbox_receipt;
delete from `shop`.outbox_member;
delete from `shop`.outbox_node;
delete from `shop`.outbox_alias;
delete from `shop`.outbox_consumer;
insert into `shop`.outbox_head (id, position, token, floor_position, floor_token, revision, erasures)
values (1, 0, :token, 0, :token, 0, 0);

-- name: tune-any-session
set @outboxee_wait = @@wait_timeout, @outboxee_row_lock = @@innodb_lock_wait_timeout, @outboxee_table_lock =
  @@lock_wait_timeout, @outboxee_read = @@net_read_timeout, @outboxee_write = @@net_write_timeout,
  @outboxee_limit = @@sql_select_limit, @outboxee_safe = @@sql_safe_updates, @outboxee_join = @@max_join_size,
  @outboxee_big = @@sql_big_selects, @outboxee_completion = @@completion_type, @outboxee_results =
  @@character_set_results;
set innodb_lock_wait_timeout = 7500 div 1000, lock_wait_timeout = 7500 div 1000, net_read_timeout =
  (5000 + 999) div 1000, net_write_timeout = (5000 + 999) div 1000, sql_select_limit = 18446744073709551615,
  sql_safe_updates = 0, max_join_size = 18446744073709551615, completion_type = 0, character_set_results =
  utf8mb4;

-- name: restore-any-session
set wait_timeout = @outboxee_wait, innodb_lock_wait_timeout = @outboxee_row_lock, lock_wait_timeout =
  @outboxee_table_lock, net_read_timeout = @outboxee_read, net_write_timeout = @outboxee_write,
  sql_select_limit = @outboxee_limit, sql_safe_updates = @outboxee_safe, max_join_size = @outboxee_join,
  sql_big_selects = @outboxee_big, completion_type = @outboxee_completion, character_set_results =
  @outboxee_results;
do release_lock('outboxee_486895b1c4c2f946');

-- name: insert-receipts
insert ignore into `shop`.outbox_receipt (cursor_id, position, mark)
select cursor_id, position, :mark
from json_table(:receipts, '$[*]' columns (cursor_id bigint path '$[0]', position bigint path '$[1]')) as
  wanted;

-- name: take-receipts
set innodb_lock_wait_timeout = 1;
insert ignore into `shop`.outbox_receipt (cursor_id, position, mark)
select cursor_id, position, :mark
from json_table(:receipts, '$[*]' columns (cursor_id bigint path '$[0]', position bigint path '$[1]')) as
  wanted;
select r.position as taken
from json_table(:receipts, '$[*]' columns (cursor_id bigint path '$[0]', position bigint path '$[1]')) as
  wanted straight_join `shop`.outbox_receipt r force index (primary)
where r.cursor_id = wanted.cursor_id and r.position = wanted.position and mark = :mark limit 2147483647;
select id, epoch
from json_table(:cursors, '$[*]' columns (ordinal for ordinality, item bigint path '$')) as list straight_join
  `shop`.outbox_cursor force index (primary)
where id = list.item and :token = coalesce( (select token from `shop`.outbox_log where position = :position),
  (select token
    from `shop`.outbox_parked
    where consumer_id = :consumer and position = :position)) limit 2147483647;

-- name: timeouts-undo
select @@innodb_rollback_on_timeout limit 2147483647;

-- name: identity
select concat_ws(' ', @@hostname, @@port, @@server_id, @@datadir) limit 2147483647;

-- name: in-transaction
select 1 - @@autocommit limit 2147483647;
