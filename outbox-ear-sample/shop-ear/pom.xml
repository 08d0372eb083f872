<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.outboxee</groupId>
    <artifactId>outbox-ear-sample</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>shop-ear</artifactId>
  <packaging>ear</packaging>
  <name>Outbox EE sample: the EAR</name>

  <dependencies>
    <!-- It goes in lib, with outbox-cdi and outbox-core. -->
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>outbox-jpa</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>shop-ejb</artifactId>
      <version>${project.version}</version>
      <type>ejb</type>
    </dependency>
    <dependency>
      <groupId>io.outboxee</groupId>
      <artifactId>shop-web</artifactId>
      <version>${project.version}</version>
      <type>war</type>
    </dependency>
  </dependencies>

  <build>
    <finalName>shop</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-ear-plugin</artifactId>
        <version>3.4.0</version>
        <configuration>
          <version>10</version>
          <defaultLibBundleDir>lib</defaultLibBundleDir>
          <outputFileNameMapping>@{artifactId}@.@{extension}@</outputFileNameMapping>
          <modules>
            <webModule>
              <groupId>io.outboxee</groupId>
              <artifactId>shop-web</artifactId>
              <contextRoot>/shop</contextRoot>
            </webModule>
          </modules>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs the shop on Liberty until Ctrl+C. Its orders stay in target/demo until mvn clean. -->
    <profile>
      <id>demo</id>
      <properties>
        <http.port>9080</http.port>
        <console.password>daybreak</console.password>
        <liberty.home>${project.build.directory}/demo/wlp</liberty.home>
        <liberty.server>${liberty.home}/usr/servers/shop</liberty.server>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.8.1</version>
            <executions>
              <execution>
                <id>liberty</id>
                <phase>package</phase>
                <goals>
                  <goal>unpack</goal>
                </goals>
                <configuration>
                  <artifact>io.openliberty:openliberty-runtime:${liberty.version}:zip</artifact>
                  <outputDirectory>${project.build.directory}/demo</outputDirectory>
                  <markersDirectory>${project.build.directory}/demo</markersDirectory>
                </configuration>
              </execution>
              <execution>
                <id>driver</id>
                <phase>package</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <artifact>com.h2database:h2:${h2.version}</artifact>
                  <outputDirectory>${liberty.server}/jdbc</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <id>run</id>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <copy todir="${liberty.server}">
                      <fileset dir="../../liberty-config" includes="server.xml,h2.xml"/>
                    </copy>
                    <copy file="${project.build.directory}/shop.ear" todir="${liberty.server}/dropins"/>
                    <copy file="src/demo/console.xml" todir="${liberty.server}/configDropins/overrides"/>
                    <echo level="info">
  The shop:     http://localhost:${http.port}/shop/
  The console:  http://localhost:${http.port}/shop/outbox/admin/
  Its login:    operator / ${console.password}
                    </echo>
                    <java jar="${liberty.home}/bin/tools/ws-server.jar" fork="true" failonerror="true">
                      <jvmarg value="@${liberty.home}/lib/platform/java/java9.options"/>
                      <jvmarg value="-javaagent:${liberty.home}/bin/tools/ws-javaagent.jar"/>
                      <sysproperty key="db.config" value="h2.xml"/>
                      <sysproperty key="http.port" value="${http.port}"/>
                      <sysproperty key="console.password" value="${console.password}"/>
                      <arg value="shop"/>
                      <!-- Liberty caches jars by their timestamps, which this build keeps fixed. -->
                      <arg value="--clean"/>
                    </java>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
