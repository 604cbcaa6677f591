package dev.weir.run;

import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.check.Fixtures;
import dev.weir.check.UnitTests;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.Stage;
import dev.weir.load.Seeds;
import dev.weir.model.LakeWarehouse;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.manifest.UnitTest.Overrides;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Puts a unit test's rows in place of a model's inputs, with the columns and types of the real
 * ones. Those of an input that is not in the lake are worked out from the project.
 */
final class UnitTestInputs {
  private final Attempt attempt;
  private final Session session;
  private final UnitTest test;
  private final Manifest manifest;
  private final Warehouse warehouse;
  private final Map<String, List<Column>> columnsById = new HashMap<>();

  UnitTestInputs(Attempt attempt, Session session, UnitTest test) {
    this.attempt = attempt;
    this.session = session;
    this.test = test;
    this.manifest = attempt.project().manifest();
    this.warehouse = new LakeWarehouse(attempt.stage(), session);
  }

  CompiledSql compile(Model model) {
    Overrides overrides = test.overrides();
    Map<String, String> inputs = new LinkedHashMap<>();
    List<UnitTest.Given> own = new ArrayList<>();
    for (UnitTest.Given given : test.given()) {
      if (given.input().equals(model.id())) {
        own.add(given);
      } else {
        RelationNode input = (RelationNode) manifest.node(given.input());
        inputs.put(input.id(), query(given, () -> columnsOf(input)));
      }
    }
    for (UnitTest.Given given : own) {
      String query =
          query(given, () -> stored(model).orElseGet(() -> firstBuild(model, inputs, overrides)));
      inputs.put(model.id(), query);
    }
    return attempt.project().compiler().unitTest(model, inputs, overrides, warehouse);
  }

  private String query(UnitTest.Given given, Supplier<List<Column>> columns) {
    String query =
        given.rows() instanceof UnitTest.Values values
            ? Fixtures.query(values.rows(), columns.get(), session.dialect())
            : ((UnitTest.Query) given.rows()).sql();
    UnitTests.check(query, given.rows(), session);
    return query;
  }

  private List<Column> columnsOf(RelationNode node) {
    List<Column> columns = columnsById.get(node.id());
    if (columns == null) {
      columns = stored(node).orElseGet(() -> workedOut(node));
      columnsById.put(node.id(), columns);
    }
    return columns;
  }

  private Optional<List<Column>> stored(RelationNode node) {
    if (node instanceof Source source && source.externalLocation().isPresent()) {
      return Optional.of(session.describe("select * from " + source.externalLocation().get()));
    }
    if (node instanceof Model model && model.isEphemeral()) {
      return Optional.empty();
    }
    return Stream.concat(
            Stream.of(node.relation()),
            attempt.project().compiler().deferred(node, attempt.stage()).stream())
        .filter(name -> attempt.stage().find(name).isPresent())
        .findFirst()
        .map(this::describe);
  }

  private List<Column> describe(RelationName name) {
    return session.describe("select * from " + session.dialect().relation(name));
  }

  private List<Column> workedOut(RelationNode node) {
    if (node instanceof Seed seed) {
      return ofSeed(seed);
    }
    if (node instanceof Model model) {
      Map<String, String> inputs = new LinkedHashMap<>();
      for (String id : model.parents()) {
        if (manifest.node(id) instanceof RelationNode parent) {
          inputs.put(id, Fixtures.query(List.of(), columnsOf(parent), session.dialect()));
        }
      }
      return firstBuild(model, inputs, Overrides.NONE);
    }
    return declared(node);
  }

  /** The columns that a model has when it is built for the first time, from these inputs. */
  private List<Column> firstBuild(Model model, Map<String, String> inputs, Overrides overrides) {
    Map<String, Yaml> macros = new HashMap<>(overrides.macros());
    macros.put("is_incremental", Yaml.of("is_incremental", false, test.location()));
    CompiledSql compiled =
        attempt
            .project()
            .compiler()
            .unitTest(
                model,
                inputs,
                new Overrides(macros, overrides.vars(), overrides.environment()),
                warehouse);
    try {
      return session.describe(compiled.text());
    } catch (SqlException failure) {
      throw SqlErrors.explain(failure, compiled, List.of(), attempt.stage()).toException(failure);
    }
  }

  /** Only loading a seed tells its types, so it is loaded under another name and taken back. */
  private List<Column> ofSeed(Seed seed) {
    Address address = seed.definition().address();
    RelationName trial =
        seed.relation().withSuffix("__" + Digest.of(List.of(test.id())).substring(0, 12));
    Definition moved =
        seed.definition().at(new Address(address.database(), address.schema(), trial));
    Stage.Mark mark = attempt.stage().mark(List.of(trial));
    try {
      Seeds.load(
          new Seed(moved, seed.file(), seed.columnTypes(), seed.delimiter(), seed.macros()),
          attempt.loadContext(session, List.of()));
      return describe(trial);
    } finally {
      attempt.stage().rollback(mark);
    }
  }

  private List<Column> declared(RelationNode node) {
    List<Column> columns = new ArrayList<>();
    node.definition().columns().stream()
        .filter(column -> column.dataType() != null)
        .forEach(
            column ->
                columns.add(new Column(column.name(), Objects.requireNonNull(column.dataType()))));
    if (columns.isEmpty() || columns.size() < node.definition().columns().size()) {
      throw Problem.of(
              ErrorCode.NODE_NOT_FOUND,
              "%s is not in the lake, so the types of its columns are not known.",
              node.name())
          .withHint(
              "Build it first, give each of its columns a data_type, or give its rows with 'format: sql'.")
          .toException();
    }
    return columns;
  }
}
