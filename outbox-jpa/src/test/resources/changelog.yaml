databaseChangeLog:
  - changeSet:
      id: outbox-1
      author: outbox-ee
      changes:
        - sqlFile:
            path: io/outboxee/jpa/${family}/V1__outbox.sql
