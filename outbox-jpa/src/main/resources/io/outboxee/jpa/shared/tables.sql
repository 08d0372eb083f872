-- Finding, checking and migrating the tables.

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

-- name: has-index
select count(*) from INFORMATION_SCHEMA.INDEXES
where INDEX_SCHEMA = :schema and lower(INDEX_NAME) = :index

-- name: migrations
select version, checksum, oldest_code from outbox_migration order by version

-- Needs the columns $2 of table $1, among them $3, and the four rights on it. It changes nothing.
-- name: try
insert into $1 ($2) select $2 from $1 where 1 = 0;
update $1 set $3 = $3 where 1 = 0;
delete from $1 where 1 = 0

-- name: try-tables
{try(outbox_head, {head-columns}, token)};
{try(outbox_staged, {staged-columns}, due_at)};
{try(outbox_delayed, {delayed-columns}, due_at)};
{try(outbox_given_id, {given-id-columns}, seen_at)};
{try(outbox_log, {log-columns}, token)};
{try(outbox_consumer, {consumer-columns}, paused)};
{try(outbox_alias, {alias-columns}, consumer_id)};
{try(outbox_node, {node-columns}, expires_at)};
{try(outbox_member, {member-columns}, consumer_id)};
{try(outbox_cursor, {cursor-columns}, crashes)};
{try(outbox_parked, {parked-columns}, attempts)};
{try(outbox_receipt, {receipt-columns}, position)};
{try(outbox_json_schema, {json-schema-columns}, added_at)}

-- name: head-columns
id, position, token, floor_position, floor_token, revision, erasures

-- name: staged-columns
due_at, given_id, {event}

-- name: delayed-columns
due_at, {event}

-- name: given-id-columns
digest, seen_at

-- name: log-columns
position, token, logged_at, {event}

-- name: consumer-columns
id, name, interest, paused, is_local

-- name: alias-columns
name, consumer_id

-- name: node-columns
id, name, expires_at

-- name: member-columns
node_id, consumer_id

-- name: cursor-columns
{cursor}, active_at, delivered

-- name: parked-columns
consumer_id, due_at, attempts, deaths, dead, cause, error, {log-columns}

-- name: receipt-columns
cursor_id, position, mark

-- name: json-schema-columns
subject, version, added_at, topic, event_type, body

-- name: has-head
select count(*) from outbox_head

-- name: has-history
select count(*) from outbox_migration

-- name: has-positions
select case when exists (select 1 from outbox_cursor) or exists (select 1 from outbox_log)
  or exists (select 1 from outbox_parked) then 1 else 0 end

-- Consumers and nodes mean nothing without their cursors, and running nodes bring their own again.
-- name: start-afresh
delete from outbox_receipt; delete from outbox_member; delete from outbox_node;
delete from outbox_alias; delete from outbox_consumer;
insert into outbox_head ({head-columns}) values (1, 0, :token, 0, :token, 0, 0)
