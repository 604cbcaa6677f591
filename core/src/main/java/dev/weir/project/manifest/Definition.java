package dev.weir.project.manifest;

import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;

/**
 * What every node has.
 *
 * @param name dbt's name; for a source, that of its table alone
 * @param fqn the package, the folders below the resource path, and the name
 * @param config every level of configuration, merged
 * @param properties the node's entry in a properties file, or a null value
 */
public record Definition(
    String id,
    String name,
    List<String> fqn,
    Origin origin,
    Address address,
    Config config,
    String description,
    List<Column> columns,
    Yaml properties,
    Optional<Version> version) {
  public Definition {
    fqn = List.copyOf(fqn);
    columns = List.copyOf(columns);
  }

  /** A node that no properties file describes. */
  public static Definition plain(
      String id, String name, List<String> fqn, Origin origin, Address address, Config config) {
    Yaml nothing = Yaml.of("", null, origin.location());
    return new Definition(
        id, name, fqn, origin, address, config, "", List.of(), nothing, Optional.empty());
  }

  public String packageName() {
    return fqn.get(0);
  }

  /** The name, and for a version of a model its number: {@code orders.v2}. */
  public String versionedName() {
    return version.map(each -> name + ".v" + each.text()).orElse(name);
  }

  public Definition at(Address place) {
    return new Definition(
        id, name, fqn, origin, place, config, description, columns, properties, version);
  }

  public Definition with(Config merged) {
    return new Definition(
        id, name, fqn, origin, address, merged, description, columns, properties, version);
  }

  public Definition describedBy(Yaml entry, String text, List<Column> described) {
    return new Definition(id, name, fqn, origin, address, config, text, described, entry, version);
  }

  public Definition as(Version which) {
    return new Definition(
        id,
        name,
        fqn,
        origin,
        address,
        config,
        description,
        columns,
        properties,
        Optional.of(which));
  }

  public Definition identifiedBy(String own) {
    return new Definition(
        own, name, fqn, origin, address, config, description, columns, properties, version);
  }
}
