<?xml version="1.0" encoding="UTF-8"?>
<!--
  An Open Liberty server with what Outbox EE needs. Override a variable in bootstrap.properties,
  or in the environment: http.port as HTTP_PORT.
-->
<server description="Outbox EE">
  <featureManager>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>jndi-1.0</feature>
    <feature>jsonb-3.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>persistence-3.1</feature>
    <!-- For streams. -->
    <feature>restfulWS-3.1</feature>
    <feature>servlet-6.0</feature>
    <!-- For applications with EJBs. -->
    <feature>enterpriseBeansLite-4.0</feature>
  </featureManager>

  <variable name="http.host" defaultValue="127.0.0.1"/>
  <variable name="http.port" defaultValue="9080"/>
  <httpEndpoint id="defaultHttpEndpoint" host="${http.host}" httpPort="${http.port}" httpsPort="-1"/>

  <!--
    The data source jdbc/app, with the driver's jar in jdbc.dir: postgresql.xml, mariadb.xml,
    mysql.xml, sqlserver.xml or h2.xml.
  -->
  <variable name="db.config" defaultValue="postgresql.xml"/>
  <variable name="db.pool" defaultValue="20"/>
  <variable name="jdbc.dir" defaultValue="${server.config.dir}/jdbc"/>
  <include location="${db.config}"/>
</server>
