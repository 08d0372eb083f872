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
  - changeSet:
      id: outbox-2
      author: outbox-ee
      preConditions:
        - onFail: MARK_RAN
        - sqlCheck: {expectedResult: 0, sql: select count(*) from outbox_migration where version = 2}
      changes:
        - sqlFile: {path: "io/outboxee/jpa/${family}/V2__outbox.sql"}
