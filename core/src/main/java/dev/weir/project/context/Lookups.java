package dev.weir.project.context;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import dev.weir.project.manifest.Address;
import dev.weir.project.relation.ColumnObject;
import dev.weir.project.relation.RelationObject;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The methods of {@code adapter} that ask what the lake has. While parsing, it has nothing. */
record Lookups(ProjectContext project, MacroScope scope, Phase phase) {
  @Nullable Callable find(String name) {
    return switch (name) {
      case "get_relation" ->
          orElse(None.NONE, call -> relation(call.bind(name, "database", "schema", "identifier")));
      case "get_columns_in_relation" ->
          orElse(List.of(), call -> columns(call.only(name, "relation")));
      case "describe_relation" -> orElse(List.of(), call -> describe(call.only(name, "relation")));
      case "get_missing_columns" ->
          orElse(List.of(), call -> missing(call.bind(name, "from_relation", "to_relation")));
      case "get_column_schema_from_query" ->
          orElse(List.of(), call -> leaves(Values.str(call.only(name, "sql"))));
      case "list_relations_without_caching" ->
          orElse(List.of(), call -> siblings(call.bind(name, "schema_relation")));
      case "list_relations" ->
          orElse(List.of(), call -> inSchema(schemaOf(call.bind(name, "database", "schema"))));
      case "list_schemas" -> orElse(List.of(), call -> schemas(call.only(name, "database")));
      case "check_schema_exists" ->
          orElse(false, call -> hasSchema(call.bind(name, "database", "schema")));
      case "location_exists" ->
          orElse(false, call -> hasFiles(Values.str(call.only(name, "location"))));
      default -> null;
    };
  }

  /** While parsing, the arguments may be anything, since the queries that give them do not run. */
  private Callable orElse(Object whileParsing, Callable method) {
    return call -> Values.from(phase.executes() ? method.call(call) : whileParsing);
  }

  /** With no database named, the target's is meant. */
  private Address schemaOf(@Nullable Object database, @Nullable Object schema) {
    return project.address(
        database != null && Values.truthy(database)
            ? Values.str(database)
            : project.settings().target().database(),
        schema == null ? "" : Values.str(schema),
        "");
  }

  private Address schemaOf(Parameters parameters) {
    return schemaOf(parameters.optional("database"), parameters.optional("schema"));
  }

  private Object relation(Parameters parameters) {
    Address place = schemaOf(parameters);
    RelationName name =
        new RelationName(place.relation().schema(), Values.str(parameters.get("identifier")));
    return phase
        .warehouse()
        .find(name)
        .<Object>map(entry -> stored(entry, place))
        .orElse(None.NONE);
  }

  private RelationObject stored(Warehouse.Entry entry, Address schema) {
    return RelationObject.create(schema.database(), schema.schema(), entry.name().name())
        .on(phase.engine())
        .ofType(entry.kind().name().toLowerCase(Locale.ROOT));
  }

  private Object columns(Object relation) {
    return scope.named("get_columns_in_relation").call(Arguments.of(relation));
  }

  /** A relation that does not exist has no columns. Packages test for a table in this way. */
  private List<ColumnObject> describe(Object given) {
    if (!(given instanceof RelationObject relation)) {
      throw new TemplateException(
          "get_columns_in_relation() needs a relation, not " + Values.typeName(given));
    }
    try {
      return columnsOf("select * from " + relation.render());
    } catch (WeirException failure) {
      String namespace = schemaOf(relation.database(), relation.schema()).relation().schema();
      RelationName name = new RelationName(namespace, relation.name());
      if (failure.problem().code() == ErrorCode.SQL_ERROR
          && !relation.hasSubstitute()
          && phase.warehouse().find(name).isEmpty()) {
        return List.of();
      }
      throw failure;
    }
  }

  private List<ColumnObject> columnsOf(String query) {
    return phase.warehouse().describe(query).stream()
        .map(field -> ColumnObject.of(field.name(), field.type(), phase.engine()))
        .toList();
  }

  private List<ColumnObject> leaves(String query) {
    return columnsOf(query).stream().flatMap(column -> column.flatten().stream()).toList();
  }

  private Object missing(Parameters parameters) {
    Object first = columns(parameters.get("from_relation"));
    Object second = columns(parameters.get("to_relation"));
    return scope.named("diff_columns").call(Arguments.of(first, second));
  }

  private List<RelationObject> siblings(Parameters parameters) {
    RelationObject schema = parameters.get("schema_relation", RelationObject.class, "a relation");
    return inSchema(schemaOf(schema.database(), schema.schema()));
  }

  private List<RelationObject> inSchema(Address schema) {
    return phase.warehouse().relations().stream()
        .filter(entry -> entry.name().schema().equalsIgnoreCase(schema.relation().schema()))
        .map(entry -> stored(entry, schema))
        .toList();
  }

  private List<Object> schemas(Object database) {
    if (phase.engine() == EngineKind.SPARK) {
      String prefix = schemaOf(database, "").relation().schema();
      return phase.warehouse().relations().stream()
          .map(entry -> entry.name().schema())
          .filter(namespace -> namespace.startsWith(prefix))
          .<Object>map(namespace -> namespace.substring(prefix.length()))
          .distinct()
          .toList();
    }
    return Values.list(scope.named("list_schemas").call(Arguments.of(database))).stream()
        .map(row -> Members.item(row, 0L))
        .toList();
  }

  private boolean hasSchema(Parameters parameters) {
    Address wanted = schemaOf(parameters);
    return schemas(wanted.database()).stream()
        .anyMatch(schema -> Values.str(schema).equalsIgnoreCase(wanted.schema()));
  }

  private boolean hasFiles(String location) {
    String query = "select 1 from glob(" + Sql.literal(location) + ") limit 1";
    return !phase.warehouse().query(query).rows().isEmpty();
  }
}
