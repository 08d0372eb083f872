<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.outboxee</groupId>
    <artifactId>outbox-ear-sample</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>shop-web</artifactId>
  <packaging>war</packaging>
  <name>Outbox EE sample: the page</name>

  <dependencies>
    <!-- Streams and the console go in the WAR. -->
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-admin</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-sse-jaxrs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The EAR has these two. -->
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-cdi</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>shop-ejb</artifactId>
      <version>${project.version}</version>
      <type>ejb</type>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-war-plugin</artifactId>
        <version>3.4.0</version>
      </plugin>
    </plugins>
  </build>
</project>
