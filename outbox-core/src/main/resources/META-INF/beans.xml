<?xml version="1.0" encoding="UTF-8"?>
<!-- There is no bean here. Liberty has to scan this archive to know the stereotype @EventType. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="annotated"/>
