<?xml version="1.0" encoding="UTF-8"?>
<!-- jdbc/app on an H2 file, for development. -->
<server>
  <variable name="db.file" defaultValue="${server.output.dir}/data/app"/>

  <library id="h2">
    <fileset dir="${jdbc.dir}" includes="h2.jar h2-*.jar"/>
  </library>

  <dataSource id="app" jndiName="jdbc/app" type="javax.sql.ConnectionPoolDataSource"
      isolationLevel="TRANSACTION_READ_COMMITTED">
    <jdbcDriver libraryRef="h2" javax.sql.ConnectionPoolDataSource="org.h2.jdbcx.JdbcDataSource"/>
    <!--
      WRITE_DELAY=0: by default H2 loses its last commits when the process is killed.
      DB_CLOSE_ON_EXIT=FALSE: the database stays open while the application stops.
    -->
    <properties URL="jdbc:h2:file:${db.file};WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE"/>
    <connectionManager maxPoolSize="${db.pool}"/>
  </dataSource>
</server>
