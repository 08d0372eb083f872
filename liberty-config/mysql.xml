<?xml version="1.0" encoding="UTF-8"?>
<!-- jdbc/app on MySQL. Set db.url, db.user and db.password. -->
<server>
  <library id="mysql">
    <fileset dir="${jdbc.dir}" includes="mysql-connector-j.jar mysql-connector-j-*.jar"/>
  </library>

  <!--
    Outbox EE needs no XA. Connections are validated, and not all closed when one breaks: closing
    waits for a rollback, which a server that has gone silent never answers.
  -->
  <dataSource id="app" jndiName="jdbc/app" type="javax.sql.ConnectionPoolDataSource"
      validationTimeout="3s">
    <jdbcDriver libraryRef="mysql"
        javax.sql.ConnectionPoolDataSource="com.mysql.cj.jdbc.MysqlConnectionPoolDataSource"/>
    <properties url="${db.url}" user="${db.user}" password="${db.password}"/>
    <connectionManager maxPoolSize="${db.pool}" purgePolicy="ValidateAllConnections"/>
  </dataSource>
</server>
