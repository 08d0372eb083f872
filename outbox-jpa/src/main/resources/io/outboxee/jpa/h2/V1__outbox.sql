-- The tables of Outbox EE. Times are epoch milliseconds on the database's clock.
-- H2 commits each statement, so each can be run again after an interruption.

-- oldest_code is the lowest version that code must know to share a schema with this migration.
create table if not exists outbox_migration (
  version     integer primary key,
  checksum    varchar not null,
  oldest_code integer not null
);

-- The ends of the log. The lock on its one row is the sequencer's lock.
create table if not exists outbox_head (
  id             integer primary key check (id = 1),
  position       bigint not null,
  token          bigint not null,
  floor_position bigint not null,
  floor_token    bigint not null,
  revision       bigint not null,
  erasures       bigint not null
);

insert into outbox_head select 1, 0, 0, 0, 0, 0, 0 where not exists (select 1 from outbox_head);

-- What business transactions write.
create table if not exists outbox_staged (
  id           bigint generated always as identity primary key,
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  given_id     varchar not null,
  event_id     varchar not null,
  event_type   varchar not null,
  lineage      varchar not null,
  topic        varchar not null,
  event_key    varchar,
  headers      varchar not null,
  payload      varbinary not null
);

-- Events that are not due yet.
create table if not exists outbox_delayed (
  id           bigint generated always as identity primary key,
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  event_id     varchar not null,
  event_type   varchar not null,
  lineage      varchar not null,
  topic        varchar not null,
  event_key    varchar,
  headers      varchar not null,
  payload      varbinary not null
);

create index if not exists outbox_delayed_due on outbox_delayed (due_at, id);

-- Digests of the type, key and id of recent events whose publisher gave the id.
create table if not exists outbox_given_id (
  digest  varchar primary key,
  seen_at bigint not null
);

create index if not exists outbox_given_id_seen on outbox_given_id (seen_at);

create table if not exists outbox_log (
  position     bigint primary key,
  token        bigint not null,
  logged_at    bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  event_id     varchar not null,
  event_type   varchar not null,
  lineage      varchar not null,
  topic        varchar not null,
  event_key    varchar,
  headers      varchar not null,
  payload      varbinary not null
);

create table if not exists outbox_consumer (
  id       bigint primary key,
  name     varchar not null,
  interest varchar not null,
  paused   integer not null,
  is_local integer not null
);

-- Every name that a consumer has or had.
create table if not exists outbox_alias (
  name        varchar primary key,
  consumer_id bigint not null
);

create table if not exists outbox_node (
  id         bigint primary key,
  name       varchar not null,
  expires_at bigint not null
);

-- Which nodes have which consumers.
create table if not exists outbox_member (
  node_id     bigint not null,
  consumer_id bigint not null,
  primary key (node_id, consumer_id)
);

-- One for each consumer and partition: its id is the consumer's times 16, plus the partition.
create table if not exists outbox_cursor (
  id        bigint primary key,
  position  bigint not null,
  epoch     bigint not null,
  version   bigint not null,
  owner     bigint,
  active_at bigint,
  crashes   integer not null,
  delivered bigint not null default 0
);

-- Unfinished events that a cursor has passed. Only the first of a key has a due time, unless dead.
create table if not exists outbox_parked (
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
  error        varbinary,
  event_id     varchar not null,
  event_type   varchar not null,
  lineage      varchar not null,
  topic        varchar not null,
  event_key    varchar,
  headers      varchar not null,
  payload      varbinary not null,
  primary key (consumer_id, position)
);

create index if not exists outbox_parked_key on outbox_parked (key_hash, consumer_id, position);

create index if not exists outbox_parked_due on outbox_parked (consumer_id, due_at);

create index if not exists outbox_parked_cause on outbox_parked (consumer_id, dead, cause, position);

-- Written in a consumer's own transaction, so that its writes happen once.
create table if not exists outbox_receipt (
  cursor_id bigint not null,
  position  bigint not null,
  mark      bigint not null,
  primary key (cursor_id, position)
);

-- The registry of outbox-schema. The subject is a digest of the topic and the type.
create table if not exists outbox_json_schema (
  subject    varchar not null,
  version    integer not null,
  added_at   bigint not null,
  topic      varchar not null,
  event_type varchar not null,
  body       varbinary not null,
  primary key (subject, version)
);

insert into outbox_migration values (1, 'e0223b7f3c0bcfbb', 1);
