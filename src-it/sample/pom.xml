<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.outboxee</groupId>
    <artifactId>outbox-it</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>outbox-it-sample</artifactId>
  <name>Outbox EE tests of the sample</name>
  <description>Runs the shop's EAR, as it was built. With -Dbrowser, in Chromium too.</description>

  <dependencies>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-it-harness</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>shop-ear</artifactId>
      <version>${project.version}</version>
      <type>ear</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse</groupId>
      <artifactId>yasson</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
