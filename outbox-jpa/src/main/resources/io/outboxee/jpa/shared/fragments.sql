-- This folder has the store's statements, and this file the parts in which databases differ most.
-- A database's own statements.sql overrides any entry.
-- {name} stands for another entry, and :name for a parameter. An entry may hold several statements.
-- {name(a, b)} gives an entry its $1 and $2, which contain neither commas nor parentheses.

-- Follows an order.
-- name: first
fetch first $1 rows only

-- Follows an order: the one row that comes after the first $1.
-- name: one-after
offset $1 rows fetch first 1 rows only

-- A list as a table, with the column item.
-- name: numbers
unnest(cast($1 as bigint array)) as list (item)

-- name: digests
unnest(cast($1 as varchar array)) as list (item)

-- Whether $1 is in the list $2, as a filter that needs no index.
-- name: listed
$1 = any($2)

-- The rows of table $1 whose $2 is in the list $3, which has no repeats. They are found by primary
-- key, and no other row is locked or waited for. More conditions may follow, each after "and".
-- name: among
$1 where $2 = any($3)

-- name: delete-among
delete from {among($1, $2, $3)}

-- The place of a row of {among} in its list, which is in the order $1.
-- name: ordinal
row_number() over (order by $1)

-- Follows a table and its alias: the index to use, where a planner cannot be trusted to.
-- name: by

-- Follows a table of which one row is updated. By any other index it would lock its neighbours.
-- name: by-primary-key

-- Follows a table that the application's transaction reads: it must keep no lock on it.
-- name: unlocked

-- The statement $1, for a caller that needs the driver's count of its rows.
-- name: counted
$1

-- These two set up a connection that the library keeps, and leave it as the pool expects it.
-- name: tune-session

-- name: restore-session

-- These two run around each of the library's own transactions.
-- name: before-transaction

-- name: after-transaction

-- A sentence for each setting of the database that would break a guarantee.
-- name: objections

-- The same for what only makes a recovery slower.
-- name: warnings

-- Each database has two more entries. "identity" is a text that tells it from every other database.
-- "in-transaction" is above zero if auto-commit is off, and this comes before it.
-- name: mark-transaction

-- How long the pool's connections wait for a lock, if take-receipts needs that as a number.
-- name: pool-lock-timeout
