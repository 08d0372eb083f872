<?xml version="1.0" encoding="UTF-8"?>
<!-- jdbc/app on SQL Server. Set db.url, db.user and db.password. -->
<server>
  <library id="sqlserver">
    <fileset dir="${jdbc.dir}" includes="mssql-jdbc.jar mssql-jdbc-*.jar"/>
  </library>

  <!-- Outbox EE needs no XA. -->
  <dataSource id="app" jndiName="jdbc/app" type="javax.sql.ConnectionPoolDataSource">
    <jdbcDriver libraryRef="sqlserver"/>
    <properties.microsoft.sqlserver URL="${db.url}" user="${db.user}" password="${db.password}"/>
    <connectionManager maxPoolSize="${db.pool}"/>
  </dataSource>
</server>
