-- A maintenance plan cannot reorganize indexes that forbid page locks. The statements ask for row
-- locks themselves, and lock escalation stays off.

alter index all on outbox_staged set (allow_page_locks = on);
alter index all on outbox_delayed set (allow_page_locks = on);
alter index all on outbox_given_id set (allow_page_locks = on);
alter index all on outbox_log set (allow_page_locks = on);
alter index all on outbox_cursor set (allow_page_locks = on);
alter index all on outbox_parked set (allow_page_locks = on);
alter index all on outbox_receipt set (allow_page_locks = on);

-- While many delayed events are due, the sequencer looks up those that have a live event's key.
create index outbox_delayed_key on outbox_delayed (key_hash, due_at, id);

insert into outbox_migration values (2, 'cfbb64c9adf7cda8', 1);
