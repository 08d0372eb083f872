databaseChangeLog:
  - changeSet:
      id: customer
      author: shop
      changes:
        - sqlFile:
            path: db/migration/V1__customer.sql
  - changeSet:
      id: outbox-1
      author: outbox-ee
      preConditions:
        - onFail: MARK_RAN
        - not:
            - tableExists: {tableName: outbox_json_schema}
      changes:
        - sqlFile: {path: "io/outboxee/jpa/${folder}/V1__outbox.sql"}
