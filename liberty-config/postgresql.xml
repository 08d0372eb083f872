<?xml version="1.0" encoding="UTF-8"?>
<!-- jdbc/app on PostgreSQL. Set db.url, db.user and db.password. -->
<server>
  <library id="postgresql">
    <fileset dir="${jdbc.dir}" includes="postgresql.jar postgresql-*.jar"/>
  </library>

  <!-- Outbox EE needs no XA. -->
  <dataSource id="app" jndiName="jdbc/app" type="javax.sql.ConnectionPoolDataSource">
    <jdbcDriver libraryRef="postgresql"/>
    <properties.postgresql URL="${db.url}" user="${db.user}" password="${db.password}"/>
    <connectionManager maxPoolSize="${db.pool}"/>
  </dataSource>
</server>
