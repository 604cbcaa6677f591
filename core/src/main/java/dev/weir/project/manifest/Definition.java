package dev.weir.project.manifest;

import java.util.List;

/**
 * What every node has.
 *
 * @param name dbt's name; for a source, that of its table alone
 * @param fqn the package, the folders below the resource path, and the name
 * @param config every level of configuration, merged
 */
public record Definition(
    String id,
    String name,
    List<String> fqn,
    Origin origin,
    Address address,
    Config config,
    String description,
    List<Column> columns) {
  public Definition {
    fqn = List.copyOf(fqn);
    columns = List.copyOf(columns);
  }

  public String packageName() {
    return fqn.get(0);
  }

  public Definition at(Address place) {
    return new Definition(id, name, fqn, origin, place, config, description, columns);
  }

  public Definition with(Config merged) {
    return new Definition(id, name, fqn, origin, address, merged, description, columns);
  }
}
