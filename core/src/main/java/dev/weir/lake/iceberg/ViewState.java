package dev.weir.lake.iceberg;

import dev.weir.base.EngineKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.Schema;
import org.apache.iceberg.UpdateRequirements;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.view.ImmutableSQLViewRepresentation;
import org.apache.iceberg.view.ImmutableViewVersion;
import org.apache.iceberg.view.SQLViewRepresentation;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewMetadataParser;
import org.apache.iceberg.view.ViewProperties;
import org.apache.iceberg.view.ViewVersion;
import org.jspecify.annotations.Nullable;

/**
 * A view's metadata.
 *
 * @param origin as its file has it; null for a view that no file holds yet
 * @param current with every change since then in {@link ViewMetadata#changes}
 */
public record ViewState(@Nullable ViewMetadata origin, ViewMetadata current) implements Metadata {
  /** The property that names the engine of a view that Weir made, unless that is DuckDB. */
  public static final String ENGINE = OWN_PREFIX + "engine";

  /**
   * What a view is.
   *
   * @param namespace where names without one are looked up
   */
  public record Definition(
      String namespace, String sql, Schema columns, Map<String, String> properties) {}

  public static ViewState create(String location, Definition definition) {
    ViewMetadata.Builder builder =
        ViewMetadata.builder().assignUUID(UUID.randomUUID().toString()).setLocation(location);
    return new ViewState(null, define(builder, definition));
  }

  static ViewState replay(@Nullable ViewMetadata origin, IcebergChange change) {
    change.requirements().forEach(requirement -> requirement.validate(origin));
    ViewMetadata.Builder builder =
        origin == null ? ViewMetadata.builder() : ViewMetadata.buildFrom(origin);
    change.updates().forEach(update -> update.applyTo(builder));
    return new ViewState(origin, builder.build());
  }

  /** The same view with a new version. Versions that were never written are not kept. */
  public ViewState redefine(Definition definition) {
    if (origin == null) {
      return create(location(), definition);
    }
    ViewMetadata.Builder builder =
        ViewMetadata.buildFrom(origin)
            .removeProperties(Metadata.ownProperties(origin.properties()).keySet());
    if (!definition.properties().containsKey(ViewProperties.COMMENT)
        && origin.properties().containsKey(ViewProperties.COMMENT)) {
      builder.removeProperties(Set.of(ViewProperties.COMMENT));
    }
    String dialect = engineOf(definition.properties()).word();
    if (queries(origin).stream().anyMatch(query -> !query.dialect().equalsIgnoreCase(dialect))) {
      builder.setProperties(Map.of(ViewProperties.REPLACE_DROP_DIALECT_ALLOWED, "true"));
    }
    return new ViewState(origin, define(builder, definition));
  }

  /** The engine in whose dialect Weir writes and reads a view with some properties. */
  public static EngineKind engineOf(Map<String, String> properties) {
    return EngineKind.of(properties.getOrDefault(ENGINE, "")).orElse(EngineKind.DUCKDB);
  }

  /** The query of the current version, in each dialect that it has. */
  public List<SQLViewRepresentation> queries() {
    return queries(current);
  }

  private static List<SQLViewRepresentation> queries(ViewMetadata view) {
    return view.currentVersion().representations().stream()
        .filter(SQLViewRepresentation.class::isInstance)
        .map(SQLViewRepresentation.class::cast)
        .toList();
  }

  private static ViewMetadata define(ViewMetadata.Builder builder, Definition definition) {
    ViewVersion version =
        ImmutableViewVersion.builder()
            .versionId(1)
            .schemaId(0)
            .timestampMillis(System.currentTimeMillis())
            .defaultNamespace(Namespace.of(definition.namespace()))
            .putSummary("engine-name", "weir")
            .addRepresentations(
                ImmutableSQLViewRepresentation.builder()
                    .dialect(engineOf(definition.properties()).word())
                    .sql(definition.sql())
                    .build())
            .build();
    return builder
        .setProperties(Map.copyOf(definition.properties()))
        .setCurrentVersion(version, TypeUtil.assignIncreasingFreshIds(definition.columns()))
        .build();
  }

  @Override
  public Kind kind() {
    return Kind.VIEW;
  }

  @Override
  public String location() {
    return current.location();
  }

  @Override
  public Schema schema() {
    return current.schema();
  }

  @Override
  public Map<String, String> properties() {
    return current.properties();
  }

  @Override
  public Summary summary() {
    List<String> definition =
        queries().stream().flatMap(query -> Stream.of(query.dialect(), query.sql())).toList();
    return new Summary(
        current.uuid(), null, current.currentSchemaId(), dataVersion(definition), null);
  }

  @Override
  public IcebergChange change() {
    List<MetadataUpdate> updates = current.changes();
    return new IcebergChange(
        origin == null ? List.of() : UpdateRequirements.forReplaceView(origin, updates), updates);
  }

  @Override
  public void write(OutputFile file) {
    ViewMetadataParser.write(current, file);
  }
}
