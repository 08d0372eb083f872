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

-- name: take-receipts
set statement innodb_lock_wait_timeout = 0 for {insert-receipts} returning position as taken;
{epochs} {all}

-- name: after-receipts
