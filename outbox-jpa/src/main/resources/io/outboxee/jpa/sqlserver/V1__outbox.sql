-- The tables of Outbox EE. Times are epoch milliseconds on the database's clock.
-- Where transactions meet, a lock never covers more than its row.

-- The ends of the log. The lock on its one row is the sequencer's lock.
create table outbox_head (
  id             integer primary key check (id = 1),
  position       bigint not null,
  token          bigint not null,
  floor_position bigint not null,
  floor_token    bigint not null,
  revision       bigint not null,
  erasures       bigint not null
);

insert into outbox_head values (1, 0, 0, 0, 0, 0, 0);

-- What business transactions write.
create table outbox_staged (
  id           bigint identity primary key with (allow_page_locks = off),
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        bigint not null,
  fingerprint  integer not null,
  given_id     varchar(64) collate Latin1_General_100_BIN2 not null,
  event_id     nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_type   nvarchar(255) collate Latin1_General_100_BIN2 not null,
  lineage      nvarchar(4000) collate Latin1_General_100_BIN2 not null,
  topic        nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_key    nvarchar(255) collate Latin1_General_100_BIN2 null,
  headers      nvarchar(max) not null,
  payload      varbinary(max) not null
);

alter table outbox_staged set (lock_escalation = disable);

-- Events that are not due yet.
create table outbox_delayed (
  id           bigint identity primary key with (allow_page_locks = off),
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        bigint not null,
  fingerprint  integer not null,
  event_id     nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_type   nvarchar(255) collate Latin1_General_100_BIN2 not null,
  lineage      nvarchar(4000) collate Latin1_General_100_BIN2 not null,
  topic        nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_key    nvarchar(255) collate Latin1_General_100_BIN2 null,
  headers      nvarchar(max) not null,
  payload      varbinary(max) not null
);

alter table outbox_delayed set (lock_escalation = disable);

create index outbox_delayed_due on outbox_delayed (due_at, id)
  with (allow_page_locks = off);

-- Digests of the type, key and id of recent events whose publisher gave the id.
create table outbox_given_id (
  digest  varchar(64) collate Latin1_General_100_BIN2 primary key with (allow_page_locks = off),
  seen_at bigint not null
);

alter table outbox_given_id set (lock_escalation = disable);

create index outbox_given_id_seen on outbox_given_id (seen_at)
  with (allow_page_locks = off);

create table outbox_log (
  position     bigint primary key with (allow_page_locks = off),
  token        bigint not null,
  logged_at    bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        bigint not null,
  fingerprint  integer not null,
  event_id     nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_type   nvarchar(255) collate Latin1_General_100_BIN2 not null,
  lineage      nvarchar(4000) collate Latin1_General_100_BIN2 not null,
  topic        nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_key    nvarchar(255) collate Latin1_General_100_BIN2 null,
  headers      nvarchar(max) not null,
  payload      varbinary(max) not null
);

alter table outbox_log set (lock_escalation = disable);

create table outbox_consumer (
  id       bigint primary key,
  name     nvarchar(255) collate Latin1_General_100_BIN2 not null,
  interest nvarchar(max) not null,
  paused   integer not null,
  is_local integer not null
);

-- Every name that a consumer has or had.
create table outbox_alias (
  name        nvarchar(255) collate Latin1_General_100_BIN2 primary key,
  consumer_id bigint not null
);

create table outbox_node (
  id         bigint primary key,
  name       nvarchar(4000) collate Latin1_General_100_BIN2 not null,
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
  id        bigint primary key with (allow_page_locks = off),
  position  bigint not null,
  epoch     bigint not null,
  version   bigint not null,
  owner     bigint null,
  active_at bigint null,
  crashes   integer not null,
  delivered bigint not null default 0
);

alter table outbox_cursor set (lock_escalation = disable);

-- Unfinished events that a cursor has passed. Only the first of a key has a due time, unless dead.
create table outbox_parked (
  consumer_id  bigint not null,
  position     bigint not null,
  token        bigint not null,
  due_at       bigint null,
  logged_at    bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        bigint not null,
  fingerprint  integer not null,
  attempts     integer not null default 0,
  deaths       integer not null default 0,
  dead         integer not null default 0,
  cause        bigint not null default 0,
  error        varbinary(max) null,
  event_id     nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_type   nvarchar(255) collate Latin1_General_100_BIN2 not null,
  lineage      nvarchar(4000) collate Latin1_General_100_BIN2 not null,
  topic        nvarchar(255) collate Latin1_General_100_BIN2 not null,
  event_key    nvarchar(255) collate Latin1_General_100_BIN2 null,
  headers      nvarchar(max) not null,
  payload      varbinary(max) not null,
  primary key (consumer_id, position) with (allow_page_locks = off)
);

alter table outbox_parked set (lock_escalation = disable);

create index outbox_parked_key on outbox_parked (key_hash, consumer_id, position)
  with (allow_page_locks = off);

create index outbox_parked_due on outbox_parked (consumer_id, due_at, part)
  with (allow_page_locks = off);

create index outbox_parked_cause on outbox_parked (consumer_id, dead, cause, position)
  with (allow_page_locks = off);

-- Written in a consumer's own transaction, so that its writes happen once.
create table outbox_receipt (
  cursor_id bigint not null,
  position  bigint not null,
  mark      bigint not null,
  primary key (cursor_id, position) with (allow_page_locks = off)
);

alter table outbox_receipt set (lock_escalation = disable);

-- The registry of outbox-schema. The subject is a digest of the topic and the type.
create table outbox_json_schema (
  subject    varchar(64) collate Latin1_General_100_BIN2 not null,
  version    integer not null,
  added_at   bigint not null,
  topic      nvarchar(255) not null,
  event_type nvarchar(255) not null,
  body       varbinary(max) not null,
  primary key (subject, version)
);

-- oldest_code is the lowest version that code must know to share a schema with this migration.
create table outbox_migration (
  version     integer primary key,
  checksum    varchar(64) not null,
  oldest_code integer not null
);

insert into outbox_migration values (1, '6fc91a7286a49559', 1);
