-- While many delayed events are due, the sequencer looks up those that have a live event's key.
create index outbox_delayed_key on outbox_delayed (key_hash, due_at, id);

insert into outbox_migration values (2, '100f30fdb9419119', 1);
