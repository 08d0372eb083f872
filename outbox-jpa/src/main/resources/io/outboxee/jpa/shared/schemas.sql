-- The registry of JSON schemas.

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
