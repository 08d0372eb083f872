-- The tables of Outbox EE. Times are epoch milliseconds on the database's clock.
-- MySQL and MariaDB commit each statement, so each can be run again after an interruption.

-- oldest_code is the lowest version that code must know to share a schema with this migration.
create table if not exists outbox_migration (
  version     integer primary key,
  checksum    varchar(64) not null,
  oldest_code integer not null
) engine InnoDB row_format dynamic collate utf8mb4_bin;

-- The ends of the log. The lock on its one row is the sequencer's lock.
create table if not exists outbox_head (
  id             integer primary key check (id = 1),
  position       bigint not null,
  token          bigint not null,
  floor_position bigint not null,
  floor_token    bigint not null,
  revision       bigint not null,
  erasures       bigint not null
) engine InnoDB row_format dynamic collate utf8mb4_bin;

insert ignore into outbox_head values (1, 0, 0, 0, 0, 0, 0);

-- What business transactions write.
create table if not exists outbox_staged (
  id           bigint auto_increment primary key,
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  given_id     varchar(64) not null,
  event_id     varchar(255) not null,
  event_type   varchar(255) not null,
  lineage      varchar(4000) not null,
  topic        varchar(255) not null,
  event_key    varchar(255),
  headers      mediumtext not null,
  payload      longblob not null
) engine InnoDB row_format dynamic collate utf8mb4_bin;

-- Events that are not due yet.
create table if not exists outbox_delayed (
  id           bigint auto_increment primary key,
  due_at       bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  event_id     varchar(255) not null,
  event_type   varchar(255) not null,
  lineage      varchar(4000) not null,
  topic        varchar(255) not null,
  event_key    varchar(255),
  headers      mediumtext not null,
  payload      longblob not null,
  index outbox_delayed_due (due_at, id)
) engine InnoDB row_format dynamic collate utf8mb4_bin;

-- Digests of the type, key and id of recent events whose publisher gave the id.
create table if not exists outbox_given_id (
  digest  varchar(64) character set ascii collate ascii_bin primary key,
  seen_at bigint not null,
  index outbox_given_id_seen (seen_at)
) engine InnoDB row_format dynamic collate utf8mb4_bin;

create table if not exists outbox_log (
  position     bigint primary key,
  token        bigint not null,
  logged_at    bigint not null,
  published_at bigint not null,
  key_hash     bigint not null,
  part         integer not null,
  bytes        integer not null,
  fingerprint  integer not null,
  event_id     varchar(255) not null,
  event_type   varchar(255) not null,
  lineage      varchar(4000) not null,
  topic        varchar(255) not null,
  event_key    varchar(255),
  headers      mediumtext not null,
  payload      longblob not null
) engine InnoDB row_format dynamic collate utf8mb4_bin;

create table if not exists outbox_consumer (
  id       bigint primary key,
  name     varchar(255) not null,
  interest mediumtext not null,
  paused   integer not null,
  is_local integer not null
) engine InnoDB row_format dynamic collate utf8mb4_bin;

-- Every name that a consumer has or had.
create table if not exists outbox_alias (
  name        varchar(255) primary key,
  consumer_id bigint not null
) engine InnoDB row_format dynamic collate utf8mb4_bin;

create table if not exists outbox_node (
  id         bigint primary key,
  name       varchar(4000) not null,
  expires_at bigint not null
) engine InnoDB row_format dynamic collate utf8mb4_bin;

-- Which nodes have which consumers.
create table if not exists outbox_member (
  node_id     bigint not null,
  consumer_id bigint not null,
  primary key (node_id, consumer_id)
) engine InnoDB row_format dynamic collate utf8mb4_bin;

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
) engine InnoDB row_format dynamic collate utf8mb4_bin;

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
  error        mediumblob,
  event_id     varchar(255) not null,
  event_type   varchar(255) not null,
  lineage      varchar(4000) not null,
  topic        varchar(255) not null,
  event_key    varchar(255),
  headers      mediumtext not null,
  payload      longblob not null,
  primary key (consumer_id, position),
  index outbox_parked_key (key_hash, consumer_id, position),
  index outbox_parked_cause (consumer_id, dead, cause, position),
  index outbox_parked_due (consumer_id, due_at, part)
) engine InnoDB row_format dynamic collate utf8mb4_bin;

-- Written in a consumer's own transaction, so that its writes happen once.
create table if not exists outbox_receipt (
  cursor_id bigint not null,
  position  bigint not null,
  mark      bigint not null,
  primary key (cursor_id, position)
) engine InnoDB row_format dynamic collate utf8mb4_bin;

-- The registry of outbox-schema. The subject is a digest of the topic and the type.
create table if not exists outbox_json_schema (
  subject    varchar(64) character set ascii collate ascii_bin not null,
  version    integer not null,
  added_at   bigint not null,
  topic      varchar(255) not null,
  event_type varchar(255) not null,
  body       longblob not null,
  primary key (subject, version)
) engine InnoDB row_format dynamic collate utf8mb4_bin;

insert into outbox_migration values (1, 'f4cbf380e9d834b7', 1);
