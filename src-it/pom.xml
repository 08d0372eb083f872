<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.outboxee</groupId>
    <artifactId>outbox-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>outbox-it</artifactId>
  <packaging>pom</packaging>
  <name>Outbox EE integration tests</name>
  <description>Tests on real servers and a real database. Nothing here is installed or released.</description>

  <modules>
    <module>harness</module>
    <module>sample</module>
    <module>relay</module>
    <module>console</module>
    <module>bench</module>
    <module>streams</module>
    <module>telemetry</module>
    <module>faults</module>
    <module>architecture</module>
    <module>arquillian</module>
  </modules>

  <properties>
    <module.name>io.outboxee.it</module.name>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <!-- Of the suites on servers, only the one that sets this otherwise runs by default. -->
    <skipITs>true</skipITs>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.outboxee</groupId>
        <artifactId>outbox-it-harness</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Classes named *IT run after the library's jars are packaged. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Dsuites runs every suite on servers. -->
    <profile>
      <id>suites</id>
      <activation>
        <property>
          <name>suites</name>
        </property>
      </activation>
      <properties>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- A test that is asked for by name runs. -->
    <profile>
      <id>chosen</id>
      <activation>
        <property>
          <name>it.test</name>
        </property>
      </activation>
      <properties>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- The modules of the fault lab turn their own tests on. -->
    <profile>
      <id>faults</id>
      <properties>
        <skipITs>false</skipITs>
      </properties>
    </profile>
    <!-- -Dupgrade adds the tests against the last release. They need the git history and .ci/database. -->
    <profile>
      <id>upgrade</id>
      <activation>
        <property>
          <name>upgrade</name>
        </property>
      </activation>
      <modules>
        <module>upgrade</module>
      </modules>
    </profile>
    <!-- Classes named *Bench run in place of the tests. -->
    <profile>
      <id>bench</id>
      <properties>
        <skipITs>false</skipITs>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <skipTests>false</skipTests>
              <includes>
                <include>**/*Bench.java</include>
              </includes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
