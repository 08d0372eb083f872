<?xml version="1.0" encoding="UTF-8"?>
<!--
  A WildFly server with what Outbox EE needs, on loopback. Set the system properties db.url, db.user
  and db.password. WildFly's own standalone.xml needs only the datasources subsystem from here.

  For a database other than PostgreSQL also set these. The sorters' package begins with
  org.jboss.jca.adapters.jdbc.extensions.

                db.module                 db.sorter
    MariaDB     org.mariadb               ...mysql.MySQLExceptionSorter
    MySQL       com.mysql                 ...mysql.MySQLExceptionSorter
    SQL Server  com.microsoft.sqlserver   ...mssql.MSSQLExceptionSorter
-->
<server xmlns="urn:jboss:domain:community:20.0">
  <extensions>
    <extension module="org.jboss.as.connector"/>
    <extension module="org.jboss.as.deployment-scanner"/>
    <extension module="org.jboss.as.ee"/>
    <extension module="org.jboss.as.ejb3"/>
    <extension module="org.jboss.as.jaxrs"/>
    <extension module="org.jboss.as.jpa"/>
    <extension module="org.jboss.as.logging"/>
    <extension module="org.jboss.as.naming"/>
    <extension module="org.jboss.as.transactions"/>
    <extension module="org.jboss.as.weld"/>
    <extension module="org.wildfly.extension.elytron"/>
    <extension module="org.wildfly.extension.io"/>
    <extension module="org.wildfly.extension.microprofile.config-smallrye"/>
    <extension module="org.wildfly.extension.request-controller"/>
    <extension module="org.wildfly.extension.undertow"/>
  </extensions>

  <!-- Open only to processes that can read this server's files. -->
  <management>
    <management-interfaces>
      <http-interface http-authentication-factory="nobody" console-enabled="false">
        <http-upgrade enabled="true" sasl-authentication-factory="local"/>
        <socket-binding http="management-http"/>
      </http-interface>
    </management-interfaces>
  </management>

  <profile>
    <subsystem xmlns="urn:jboss:domain:datasources:7.2">
      <datasources>
        <datasource jndi-name="java:/jdbc/app" pool-name="app">
          <connection-url>${db.url}</connection-url>
          <driver>app</driver>
          <pool>
            <max-pool-size>${db.pool:20}</max-pool-size>
            <flush-strategy>IdleConnections</flush-strategy>
          </pool>
          <security user-name="${db.user}" password="${db.password}"/>
          <!--
            Without this the pool hands out dead connections for ever after the database restarts.
            The sorter alone misses those that PostgreSQL closed with a message of its own.
          -->
          <validation>
            <valid-connection-checker
                class-name="org.jboss.jca.adapters.jdbc.extensions.novendor.JDBC4ValidConnectionChecker"/>
            <background-validation>true</background-validation>
            <background-validation-millis>5000</background-validation-millis>
            <exception-sorter
                class-name="${db.sorter:org.jboss.jca.adapters.jdbc.extensions.postgres.PostgreSQLExceptionSorter}"/>
          </validation>
        </datasource>
        <drivers>
          <driver name="app" module="${db.module:org.postgresql}"/>
        </drivers>
      </datasources>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:deployment-scanner:2.0">
      <deployment-scanner path="deployments" relative-to="jboss.server.base.dir" scan-interval="250"
          auto-deploy-zipped="false" runtime-failure-causes-rollback="true"/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:ee:6.0">
      <concurrent>
        <context-services>
          <context-service name="default" jndi-name="java:jboss/ee/concurrency/context/default"/>
        </context-services>
        <managed-thread-factories>
          <managed-thread-factory name="default" jndi-name="java:jboss/ee/concurrency/factory/default"
              context-service="default"/>
        </managed-thread-factories>
        <managed-executor-services>
          <managed-executor-service name="default" jndi-name="java:jboss/ee/concurrency/executor/default"
              context-service="default"/>
        </managed-executor-services>
        <managed-scheduled-executor-services>
          <managed-scheduled-executor-service name="default" jndi-name="java:jboss/ee/concurrency/scheduler/default"
              context-service="default"/>
        </managed-scheduled-executor-services>
      </concurrent>
      <default-bindings context-service="java:jboss/ee/concurrency/context/default"
          managed-thread-factory="java:jboss/ee/concurrency/factory/default"
          managed-executor-service="java:jboss/ee/concurrency/executor/default"
          managed-scheduled-executor-service="java:jboss/ee/concurrency/scheduler/default"/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:ejb3:10.0">
      <session-bean>
        <stateful default-access-timeout="5000" cache-ref="simple"
            passivation-disabled-cache-ref="simple"/>
        <singleton default-access-timeout="5000"/>
      </session-bean>
      <caches>
        <simple-cache name="simple"/>
      </caches>
      <async thread-pool-name="default"/>
      <timer-service thread-pool-name="default" default-data-store="timers">
        <data-stores>
          <file-data-store name="timers" path="timers" relative-to="jboss.server.data.dir"/>
        </data-stores>
      </timer-service>
      <thread-pools>
        <thread-pool name="default">
          <max-threads count="10"/>
        </thread-pool>
      </thread-pools>
      <default-security-domain value="other"/>
      <application-security-domains>
        <application-security-domain name="other" security-domain="users"/>
      </application-security-domains>
    </subsystem>

    <subsystem xmlns="urn:wildfly:elytron:community:18.0" final-providers="elytron">
      <providers>
        <provider-loader name="elytron" module="org.wildfly.security.elytron"/>
      </providers>
      <security-domains>
        <security-domain name="users" default-realm="users" permission-mapper="login">
          <realm name="users" role-decoder="groups"/>
        </security-domain>
        <security-domain name="local" default-realm="local" permission-mapper="login">
          <realm name="local"/>
        </security-domain>
      </security-domains>
      <security-realms>
        <identity-realm name="local" identity="$local"/>
        <properties-realm name="users">
          <users-properties path="application-users.properties" relative-to="jboss.server.config.dir"
              digest-realm-name="ApplicationRealm"/>
          <groups-properties path="application-roles.properties" relative-to="jboss.server.config.dir"/>
        </properties-realm>
      </security-realms>
      <mappers>
        <constant-permission-mapper name="login">
          <permission class-name="org.wildfly.security.auth.permission.LoginPermission"/>
        </constant-permission-mapper>
        <simple-role-decoder name="groups" attribute="groups"/>
      </mappers>
      <http>
        <http-authentication-factory name="nobody" security-domain="local"
            http-server-mechanism-factory="all">
          <mechanism-configuration>
            <mechanism mechanism-name="BASIC"/>
          </mechanism-configuration>
        </http-authentication-factory>
        <provider-http-server-mechanism-factory name="all"/>
      </http>
      <sasl>
        <sasl-authentication-factory name="local" security-domain="local" sasl-server-factory="local">
          <mechanism-configuration>
            <mechanism mechanism-name="JBOSS-LOCAL-USER"/>
          </mechanism-configuration>
        </sasl-authentication-factory>
        <configurable-sasl-server-factory name="local" sasl-server-factory="all">
          <properties>
            <property name="wildfly.sasl.local-user.default-user" value="$local"/>
            <property name="wildfly.sasl.local-user.challenge-path" value="${jboss.server.temp.dir}/auth"/>
          </properties>
        </configurable-sasl-server-factory>
        <provider-sasl-server-factory name="all"/>
      </sasl>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:io:4.0" default-worker="default">
      <worker name="default"/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:jaxrs:5.0"/>

    <subsystem xmlns="urn:jboss:domain:jca:6.0">
      <archive-validation enabled="false"/>
      <bean-validation enabled="false"/>
      <default-workmanager>
        <short-running-threads>
          <core-threads count="2"/>
          <queue-length count="50"/>
          <max-threads count="10"/>
        </short-running-threads>
      </default-workmanager>
      <cached-connection-manager/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:jpa:1.1">
      <jpa/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:logging:8.0">
      <console-handler name="CONSOLE">
        <formatter>
          <pattern-formatter pattern="%d{HH:mm:ss.SSS} %-5p [%c] (%t) %s%e%n"/>
        </formatter>
      </console-handler>
      <root-logger>
        <level name="INFO"/>
        <handlers>
          <handler name="CONSOLE"/>
        </handlers>
      </root-logger>
    </subsystem>

    <subsystem xmlns="urn:wildfly:microprofile-config-smallrye:2.0"/>
    <subsystem xmlns="urn:jboss:domain:naming:2.0"/>
    <subsystem xmlns="urn:jboss:domain:request-controller:1.0"/>

    <subsystem xmlns="urn:jboss:domain:transactions:6.0">
      <core-environment node-identifier="${jboss.tx.node.id:1}">
        <process-id>
          <uuid/>
        </process-id>
      </core-environment>
      <recovery-environment socket-binding="recovery" status-socket-binding="recovery-status"/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:undertow:community:14.0" default-security-domain="other">
      <byte-buffer-pool name="default"/>
      <buffer-cache name="default"/>
      <server name="default-server">
        <http-listener name="default" socket-binding="http"/>
        <host name="default-host" alias="localhost"/>
      </server>
      <servlet-container name="default"/>
      <application-security-domains>
        <application-security-domain name="other" security-domain="users"/>
      </application-security-domains>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:weld:5.0"/>
  </profile>

  <interfaces>
    <interface name="loopback">
      <inet-address value="127.0.0.1"/>
    </interface>
  </interfaces>

  <socket-binding-group name="sockets" default-interface="loopback">
    <socket-binding name="http" port="${http.port:8080}"/>
    <socket-binding name="management-http" port="${management.port:9990}"/>
    <socket-binding name="recovery" port="0"/>
    <socket-binding name="recovery-status" port="0"/>
  </socket-binding-group>
</server>
