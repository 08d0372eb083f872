-- The registry of JSON schemas, and the migration of the database's schema.

-- name: newest-schemas
select topic, event_type, version, added_at, body from outbox_json_schema s
where version = (select max(version) from outbox_json_schema where subject = s.subject)

-- name: schema-versions
select topic, event_type, version, added_at, body from outbox_json_schema
where subject = :subject order by version

-- name: add-schema
insert into outbox_json_schema (subject, version, added_at, topic, event_type, body)
values (:subject, :version, {now}, :topic, :type, :body)

-- name: remove-schema
delete from outbox_json_schema where subject = :subject

-- name: lock-migrations

-- name: create-schema
create schema if not exists {schema}

-- Upper case suits a database that tells the cases apart.
-- name: find-schema
select SCHEMA_NAME from INFORMATION_SCHEMA.SCHEMATA where SCHEMA_NAME = :schema

-- name: current-schema
select current_schema

-- name: tables
select TABLE_NAME from INFORMATION_SCHEMA.TABLES where TABLE_SCHEMA = :schema

-- name: migrations
select version, checksum, oldest_code from outbox_migration order by version
