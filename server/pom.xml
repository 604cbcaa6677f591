<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It is loaded and laid out as a connector is. -->
  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-connectors</artifactId>
    <version>0.1.0</version>
    <relativePath>../connectors/pom.xml</relativePath>
  </parent>

  <artifactId>weir-server</artifactId>
  <name>Weir Server</name>
  <description>What `weir serve` listens with: the console, the API, metrics and the Iceberg REST catalog.</description>

  <dependencies>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>1.18.0</version>
    </dependency>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>oauth2-oidc-sdk</artifactId>
      <version>11.39</version>
    </dependency>
  </dependencies>
</project>
