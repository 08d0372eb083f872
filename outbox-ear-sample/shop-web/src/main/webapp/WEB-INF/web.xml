<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>console</web-resource-name>
      <url-pattern>/outbox/admin/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>shop-operators</role-name>
    </auth-constraint>
  </security-constraint>
  <security-role>
    <role-name>shop-operators</role-name>
  </security-role>
  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>Daybreak Coffee</realm-name>
  </login-config>
</web-app>
