-- name: now
cast(extract(epoch from current_timestamp) * 1000 as bigint)

-- H2 would hold the payloads of the whole range in memory while it adds up their sizes.
-- name: read
select position, token, {event} from outbox_log where position > :after and position <= (
  select max(position) from (
    select position, sum(bytes) over (order by position) - bytes as bytes_before
    from outbox_log where position > :after and position <= :upTo
  ) as page where bytes_before < :maxBytes
) order by position
