-- name: now
cast(extract(epoch from current_timestamp) * 1000 as bigint)

-- A commit frees its locks before it outdates the results that H2 keeps, so a query that has waited
-- for a lock could be answered from before that commit. This is a setting of the whole database.
-- name: tune-session
set optimize_reuse_results 0

-- Without kept results, H2 would run the shared entry's subqueries again for each row.
-- name: read
select {page-by-running-total}

-- name: wanted-receipts
unnest(cast(:cursors as bigint array), cast(:positions as bigint array)) as wanted (cursor_id, position)

-- name: take-receipts
select position as taken from final table (
  insert into outbox_receipt (cursor_id, position, mark)
  select cursor_id, position, :mark from {wanted-receipts} where {receipt-is-missing});
{epochs}

-- name: identity
select coalesce(database_path(), database())

-- name: in-transaction
select case when autocommit() then 0 else 1 end
