<?xml version="1.0" encoding="UTF-8"?>
<!-- The extension adds the beans, so nothing here needs to be scanned. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="none"/>
