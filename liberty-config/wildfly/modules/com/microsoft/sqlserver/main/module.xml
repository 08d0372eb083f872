<?xml version="1.0" encoding="UTF-8"?>
<!-- Copy the modules folder into WildFly's, and put the driver beside this file. -->
<module xmlns="urn:jboss:module:1.9" name="com.microsoft.sqlserver">
  <resources>
    <resource-root path="mssql-jdbc.jar"/>
  </resources>
  <dependencies>
    <module name="java.se"/>
  </dependencies>
</module>
