-- Consumers and nodes.

-- name: consumers
select id, name, interest, paused, is_local from outbox_consumer order by id;
select consumer_id, name as alias from outbox_alias;
select consumer_id, node_id from outbox_member order by node_id

-- name: add-consumer
insert into outbox_consumer (id, name, interest, paused, is_local)
values (:consumer, :name, :interest, 0, :local);
insert into outbox_cursor (id, position, epoch, version, crashes)
select item, :position, 0, 0, 0 from {numbers(:cursors)}

-- name: update-consumer
update outbox_consumer set name = :name, interest = :interest where id = :consumer

-- name: add-alias
insert into outbox_alias (name, consumer_id) values (:name, :consumer)

-- name: count-members
select count(*) from outbox_member where consumer_id = :consumer

-- name: consumers-receipts
outbox_receipt where cursor_id >= :consumer * {partitions}
  and cursor_id < (:consumer + 1) * {partitions}

-- name: remove-consumer
{delete-receipts({consumers-receipts})};
{delete-among(outbox_cursor, id, :cursors)};
delete from outbox_alias where consumer_id = :consumer;
delete from outbox_consumer where id = :consumer

-- name: add-node
insert into outbox_node (id, name, expires_at) values (:node, :name, {now} + :lease)

-- name: renew
update outbox_node set expires_at = {now} + :lease where id = :node

-- name: assign
delete from outbox_member where node_id = :node;
insert into outbox_member (node_id, consumer_id)
select :node, id from {among(outbox_consumer, id, :consumers)}
  and exists (select 1 from outbox_node where id = :node)

-- name: drop-members
delete from outbox_member where node_id not in (select id from outbox_node)

-- name: leave
delete from outbox_node where id = :node;
{drop-members}

-- name: evict
delete from outbox_node where expires_at < {now};
{drop-members}
