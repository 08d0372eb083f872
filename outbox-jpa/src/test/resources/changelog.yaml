databaseChangeLog:
  - changeSet:
      id: outbox-1
      author: outbox-ee
      preConditions:
        - onFail: MARK_RAN
        - not:
            - tableExists: {tableName: outbox_json_schema}
      changes:
        - sqlFile: {path: "io/outboxee/jpa/${family}/V1__outbox.sql"}
