<?xml version="1.0" encoding="UTF-8"?>
<!-- Nothing here is for Outbox EE. It finds this data source and adds its own tables. -->
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="shop">
    <jta-data-source>jdbc/app</jta-data-source>
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="jakarta.persistence.schema-generation.database.action" value="create"/>
      <property name="jakarta.persistence.schema-generation.create-source" value="script"/>
      <property name="jakarta.persistence.schema-generation.create-script-source" value="META-INF/shop.sql"/>
    </properties>
  </persistence-unit>
</persistence>
