<?xml version="1.0" encoding="UTF-8"?>
<!-- The demo's login for the console. The EAR names only the role, which this group has. -->
<server>
  <featureManager>
    <feature>appSecurity-5.0</feature>
  </featureManager>
  <ltpa keysPassword="for-the-demo"/>
  <basicRegistry>
    <user name="operator" password="${console.password}"/>
    <group name="shop-operators">
      <member name="operator"/>
    </group>
  </basicRegistry>
</server>
