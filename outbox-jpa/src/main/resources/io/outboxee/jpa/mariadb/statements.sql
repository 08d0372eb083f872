-- What differs from MySQL. The tables are MySQL's.

-- name: tune-session
{tune-any-session};
set @outboxee_idle = @@idle_transaction_timeout, @outboxee_time = @@max_statement_time,
  idle_transaction_timeout = {idle-seconds}, max_statement_time = 0

-- name: restore-session
{restore-any-session};
set idle_transaction_timeout = @outboxee_idle, max_statement_time = @outboxee_time

-- name: before-transaction

-- name: after-transaction

-- name: for-update
for update

-- The server runs what is in the comment. ProxySQL would tie the connection to a host group for a
-- statement that begins with "set".
-- name: take-receipts
/*M! set statement innodb_lock_wait_timeout = 0 for */ {insert-receipts} returning position as taken;
{epochs} {all}

-- name: after-receipts

-- The last statement failed, and no transaction is open.
-- name: looks-undone
@@error_count > 0 and row_count() = -1 and not @@in_transaction

-- name: undone-if-errors
/*client prepare*/ select {looks-undone} from dual where @@error_count > 0 {all}

-- Any statement on a table does that.
-- name: clear-errors
select id from outbox_head where 1 = 0

-- Runs one of the next two statements. An insert would clear the errors before it could look at
-- them. The comment keeps the driver from preparing this on the server, which cannot do that.
-- name: stage-unless-undone
/*client prepare*/ execute immediate if({looks-undone}, ?, ?) using {stage-values}

-- name: stage-nothing
do {stage-markers}

-- name: stage-one
insert into outbox_staged (due_at, given_id, {event}) values ({stage-markers})

-- name: stage-markers
?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
