<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-connectors</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>weir-mail</artifactId>
  <name>Weir Mail Connector</name>
  <description>Sends alerts over SMTP.</description>

  <dependencies>
    <dependency>
      <groupId>org.eclipse.angus</groupId>
      <artifactId>angus-mail</artifactId>
      <version>2.0.5</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>com.github.davidmoten</groupId>
          <artifactId>subethasmtp</artifactId>
          <version>7.2.2</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>org.eclipse.angus</groupId>
              <artifactId>jakarta.mail</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
