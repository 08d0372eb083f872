-- The business row, the limit's insert, and what a transactional consumer writes.
create table purchase (id bigint primary key, customer varchar(100) not null);
create table plain_event (
  id bigint auto_increment primary key, event_key varchar(100) not null, payload mediumtext not null);
create table booking (id bigint primary key, customer varchar(100) not null);

-- The columns that db-scheduler needs, with the two indexes that it documents when priorities are off.
create table scheduled_tasks (
  task_name varchar(100) not null,
  task_instance varchar(100) not null,
  task_data blob,
  execution_time datetime(6) not null,
  picked boolean not null,
  picked_by varchar(50),
  last_success datetime(6),
  last_failure datetime(6),
  consecutive_failures int,
  last_heartbeat datetime(6),
  version bigint not null,
  priority smallint,
  primary key (task_name, task_instance),
  index (execution_time),
  index (last_heartbeat)
);
