<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it sets the version of nothing but the library. -->
  <groupId>io.outboxee</groupId>
  <artifactId>outbox-bom</artifactId>
  <version>0.2.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Outbox EE bill of materials</name>
  <description>One version for all modules of Outbox EE.</description>
  <inceptionYear>2027</inceptionYear>
  <developers>
    <developer>
      <name>The Outbox EE contributors</name>
    </developer>
  </developers>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-cdi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-jpa</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-sse-jaxrs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-admin</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-relay</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-schema</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-jackson</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-test</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- mvn spotless:apply needs to find the plugin in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
