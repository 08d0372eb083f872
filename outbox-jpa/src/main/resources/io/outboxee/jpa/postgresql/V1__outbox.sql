-- The tables of Outbox EE. Times are epoch milliseconds on the database's clock.

-- The ends of the log. The lock on its one row is the sequencer's lock.
-- Every pass leaves a version of the row, and an open snapshot keeps them all. This key leads to
-- the newest, while a unique id would have each update check every one.
create table outbox_head (
  id             integer not null check (id = 1),
  position       bigint primary key,
  token          bigint not null,
  floor_position bigint not null,
  floor_token    bigint not null,
  revision       bigint not null,
  erasures       bigint not null
);

insert into outbox_head values (1, 0, 0, 0, 0, 0, 0);

-- What business transactions write. Vacuum must not truncate it, as that would make them wait.
create table outbox_staged (
  id           bigint generated always as identity (cache 1) primary key,
  xact         xid8 not null default pg_current_xact_id(),
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  given_id     text not null,
  event_id     text not null,
  event_type   text not null,
  lineage      text not null,
  topic        text not null,
  event_key    text,
  headers      text not null,
  payload      bytea not null
) with (vacuum_truncate = false);

create index outbox_staged_xact on outbox_staged (xact);

-- Events that are not due yet.
create table outbox_delayed (
  id           bigint generated always as identity primary key,
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  event_id     text not null,
  event_type   text not null,
  lineage      text not null,
  topic        text not null,
  event_key    text,
  headers      text not null,
  payload      bytea not null
);

create index outbox_delayed_due on outbox_delayed (due_at, id);

-- Digests of the type, key and id of recent events whose publisher gave the id.
create table outbox_given_id (
  digest  text collate "C" primary key,
  seen_at bigint not null
);

create index outbox_given_id_seen on outbox_given_id (seen_at);

create table outbox_log (
  position     bigint primary key,
  token        bigint not null,
  logged_at    bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  event_id     text not null,
  event_type   text not null,
  lineage      text not null,
  topic        text not null,
  event_key    text,
  headers      text not null,
  payload      bytea not null
);

create table outbox_consumer (
  id       bigint primary key,
  name     text not null,
  interest text not null,
  paused   integer not null,
  is_local integer not null
);

-- Every name that a consumer has or had.
create table outbox_alias (
  name        text collate "C" primary key,
  consumer_id bigint not null
);

create table outbox_node (
  id         bigint primary key,
  name       text not null,
  expires_at bigint not null
);

-- Which nodes have which consumers.
create table outbox_member (
  node_id     bigint not null,
  consumer_id bigint not null,
  primary key (node_id, consumer_id)
);

-- One for each consumer and partition: its id is the consumer's times 16, plus the partition.
create table outbox_cursor (
  id        bigint primary key,
  position  bigint not null,
  epoch     bigint not null,
  version   bigint not null,
  owner     bigint,
  active_at bigint,
  crashes   integer not null,
  delivered bigint not null default 0
) with (fillfactor = 50);

-- Unfinished events that a cursor has passed. Only the first of a key has a due time, unless dead.
create table outbox_parked (
  consumer_id  bigint not null,
  position     bigint not null,
  token        bigint not null,
  due_at       bigint,
  logged_at    bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  attempts     integer not null default 0,
  deaths       integer not null default 0,
  dead         integer not null default 0,
  cause        bigint not null default 0,
  error        bytea,
  event_id     text not null,
  event_type   text not null,
  lineage      text not null,
  topic        text not null,
  event_key    text,
  headers      text not null,
  payload      bytea not null,
  primary key (consumer_id, position)
);

create index outbox_parked_key on outbox_parked (key_hash, consumer_id, position);

create index outbox_parked_due on outbox_parked (consumer_id, due_at, part) where due_at is not null;

-- Every row meets the condition, which hides it from the statements that do not repeat that.
create index outbox_parked_cause on outbox_parked (consumer_id, dead, cause, position) where cause >= 0;

-- Written in a consumer's own transaction, so that its writes happen once.
create table outbox_receipt (
  cursor_id bigint not null,
  position  bigint not null,
  primary key (cursor_id, position)
) with (vacuum_truncate = false);

-- The registry of outbox-schema. The subject is a digest of the topic and the type.
create table outbox_json_schema (
  subject    text collate "C" not null,
  version    integer not null,
  added_at   bigint not null,
  topic      text not null,
  event_type text not null,
  body       bytea not null,
  primary key (subject, version)
);

-- oldest_code is the lowest version that code must know to share a schema with this migration.
create table outbox_migration (
  version     integer primary key,
  checksum    text not null,
  oldest_code integer not null
);

insert into outbox_migration values (1, 'b29a2675872c53b3', 1);
