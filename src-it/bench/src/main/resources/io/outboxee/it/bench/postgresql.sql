create extension pg_stat_statements;

-- The business row, the limit's insert, and what a transactional consumer writes.
create table purchase (id bigint primary key, customer text not null);
create table plain_event (id bigserial primary key, event_key text not null, payload text not null);
create table booking (id bigint primary key, customer text not null);

-- The columns that db-scheduler needs, with the two indexes that it documents when priorities are off.
create table scheduled_tasks (
  task_name text not null,
  task_instance text not null,
  task_data bytea,
  execution_time timestamptz not null,
  picked boolean not null,
  picked_by text,
  last_success timestamptz,
  last_failure timestamptz,
  consecutive_failures int,
  last_heartbeat timestamptz,
  version bigint not null,
  priority smallint,
  primary key (task_name, task_instance)
);
create index on scheduled_tasks (execution_time);
create index on scheduled_tasks (last_heartbeat);
