<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.outboxee</groupId>
    <artifactId>outbox-ear-sample</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>shop-ejb</artifactId>
  <packaging>ejb</packaging>
  <name>Outbox EE sample: orders, receipts and revenue</name>

  <dependencies>
    <!-- In the EAR's lib folder. -->
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-cdi</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-ejb-plugin</artifactId>
        <version>3.2.1</version>
        <configuration>
          <ejbVersion>4.0</ejbVersion>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
