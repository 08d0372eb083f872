<?xml version="1.0" encoding="UTF-8"?>
<!-- jdbc/app on MariaDB. Set db.url, db.user and db.password. -->
<server>
  <library id="mariadb">
    <fileset dir="${jdbc.dir}" includes="mariadb-java-client.jar mariadb-java-client-*.jar"/>
  </library>

  <!-- Outbox EE needs no XA, which Liberty would use with this driver's pooled connections. -->
  <dataSource id="app" jndiName="jdbc/app" type="javax.sql.DataSource">
    <jdbcDriver libraryRef="mariadb"
        javax.sql.DataSource="org.mariadb.jdbc.MariaDbDataSource"/>
    <properties url="${db.url}" user="${db.user}" password="${db.password}"/>
    <!-- So that one broken connection has Liberty replace the pool's others. -->
    <identifyException sqlState="08000" as="StaleConnection"/>
    <connectionManager maxPoolSize="${db.pool}"/>
  </dataSource>
</server>
