<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.outboxee</groupId>
    <artifactId>outbox-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>outbox-test</artifactId>
  <name>Outbox EE test kit</name>
  <description>An in-memory outbox with a movable clock, for tests without a server.</description>

  <properties>
    <module.name>io.outboxee.test</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jakarta.platform</groupId>
      <artifactId>jakarta.jakartaee-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse</groupId>
      <artifactId>yasson</artifactId>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-jpa</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-jpa</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Changes delivery and progress in one place at a time, and sees whether a test notices. -->
    <profile>
      <id>mutation</id>
      <properties>
        <mutation.classes>io.outboxee.internal.engine.delivery.*,io.outboxee.internal.engine.progress.*</mutation.classes>
        <mutation.tests>io.outboxee.internal.engine.*,io.outboxee.test.engine.*</mutation.tests>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <configuration>
              <crossModule>true</crossModule>
              <targetClasses>${mutation.classes}</targetClasses>
              <targetTests>${mutation.tests}</targetTests>
              <!-- Each surviving mutant runs every test, and these are long and about other packages. -->
              <excludedTestClasses>*.AdminTest,*.SearchTest,*.RepairTest,*.OperatorsTest,*.ErasureTest</excludedTestClasses>
              <excludedGroups>long</excludedGroups>
              <mutationThreshold>85</mutationThreshold>
              <outputFormats>HTML,CSV</outputFormats>
              <threads>2</threads>
              <jvmArgs>-Xmx1g,-XX:+UseSerialGC,-XX:TieredStopAtLevel=1</jvmArgs>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
