<?xml version="1.0" encoding="UTF-8"?>
<!-- Stage starts the server and fills its configuration in. -->
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <defaultProtocol type="Servlet 5.0"/>
  <container qualifier="server" default="true"/>
</arquillian>
