package dev.weir.server.privacy;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.base.NodeResult;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.base.RunRecord;
import dev.weir.base.WeirException;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.lake.Relations;
import dev.weir.ops.diff.Difference;
import dev.weir.ops.profile.Profile;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.settings.Secrets;
import dev.weir.run.privacy.Discretion;
import dev.weir.run.privacy.Exposure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Takes out of a report what one caller may not see. For an operator that is only the secrets.
 * Immutable.
 */
public final class Veil implements Discretion.Knowledge {
  /** Stands for a value. */
  public static final String HIDDEN = "***";

  private final PersonalColumns personal;
  private final Map<String, RelationName> relations;
  private final Set<RelationName> unexposed;
  private final Secrets secrets;

  private Veil(
      PersonalColumns personal,
      Map<String, RelationName> relations,
      Set<RelationName> unexposed,
      Secrets secrets) {
    this.personal = personal;
    this.relations = relations;
    this.unexposed = unexposed;
    this.secrets = secrets;
  }

  static Veil open(Secrets secrets) {
    return new Veil(PersonalColumns.NONE, Map.of(), Set.of(), secrets);
  }

  static Veil over(PersonalColumns personal, Manifest manifest, Relations lake, Secrets secrets) {
    if (personal.byRelation().isEmpty()) {
      return open(secrets);
    }
    Map<String, RelationName> relations = new HashMap<>();
    manifest.nodes(RelationNode.class).forEach(node -> relations.put(node.name(), node.relation()));
    Exposure exposure = new Exposure(manifest, lake, personal.byRelation().keySet());
    return new Veil(personal, relations, exposure.rest(), secrets);
  }

  /** Whether anything but secrets is taken out. */
  @Override
  public boolean hidesAnything() {
    return !personal.byRelation().isEmpty();
  }

  public boolean hides(RelationName relation, String column) {
    return personal.in(relation).contains(column);
  }

  /** Whether any column of a relation is hidden. */
  public boolean touches(RelationName relation) {
    return !personal.in(relation).isEmpty();
  }

  @Override
  public boolean exposes(RelationName relation) {
    return hidesAnything() && !unexposed.contains(relation);
  }

  @Override
  public boolean exposesNode(String name) {
    RelationName relation = relations.get(name);
    return relation == null ? hidesAnything() : exposes(relation);
  }

  @Override
  public boolean showsColumn(String node, String column) {
    RelationName relation = relations.get(node);
    return relation != null && !hides(relation, column);
  }

  /** A remark of a run's log, in which a template may have put anything. */
  public String remark(String text) {
    return hidesAnything() ? Discretion.WITHHELD : secrets.mask(text);
  }

  public RunRecord run(RunRecord run) {
    if (!hidesAnything()) {
      return unsecret(run, RunRecord.class);
    }
    return unsecret(new Discretion(this).run(run, withoutValues(run.arguments())), RunRecord.class);
  }

  public NodeResult node(NodeResult node) {
    return unsecret(new Discretion(this).node(node), NodeResult.class);
  }

  public Finding finding(Finding finding) {
    return unsecret(new Discretion(this).finding(finding), Finding.class);
  }

  /** A problem that is no step's. */
  public Problem problem(Problem problem) {
    return unsecret(new Discretion(this).problem(problem), Problem.class);
  }

  /** Does some work that reads raw rows, and withholds its error if that is about one of them. */
  public <T> T guarding(Supplier<T> work) {
    try {
      return work.get();
    } catch (WeirException failure) {
      boolean aboutRows =
          Set.of(ErrorCode.SQL_ERROR, ErrorCode.INVALID_DATA).contains(failure.problem().code());
      throw aboutRows ? problem(failure.problem()).toException() : failure;
    }
  }

  /** A hidden column keeps only its counts of nulls and of distinct values. */
  public Profile profile(RelationName relation, Profile profile) {
    List<Profile.Summary> columns = new ArrayList<>();
    for (Profile.Summary column : profile.columns()) {
      columns.add(
          hides(relation, column.name())
              ? new Profile.Summary(
                  column.name(),
                  column.type(),
                  column.nulls(),
                  column.distinct(),
                  null,
                  null,
                  List.of(),
                  null,
                  null)
              : column);
    }
    return new Profile(
        profile.source(), profile.rows(), columns, profile.correlations(), profile.held());
  }

  /**
   * The counts stay. The examples go for every table that is made from personal data, since an
   * earlier state may have had them under other names, and for every table that has since been
   * dropped.
   *
   * @param hiddenThen the columns that the caller may not see in either of the two states
   */
  public Difference diff(Difference difference, List<ColumnName> hiddenThen) {
    Set<String> closed = new HashSet<>();
    hiddenThen.forEach(column -> closed.add(column.relation().toString().toLowerCase(Locale.ROOT)));
    Set<String> open = new HashSet<>();
    unexposed.forEach(name -> open.add(name.toString().toLowerCase(Locale.ROOT)));
    List<Difference.Entry> entries = new ArrayList<>();
    for (Difference.Entry entry : difference.relations()) {
      Difference.ChangedRows rows = entry.rows();
      // A view may read a file, which no tag follows.
      boolean isTable = entry.kind().equals("table");
      String name = entry.name().toLowerCase(Locale.ROOT);
      if (!closed.contains(name) && (!hidesAnything() || (isTable && open.contains(name)))) {
        entries.add(entry);
        continue;
      }
      entries.add(
          new Difference.Entry(
              entry.name(),
              entry.kind(),
              entry.fate(),
              entry.rowsBefore(),
              entry.rowsAfter(),
              entry.schema(),
              rows == null
                  ? null
                  : new Difference.ChangedRows(
                      rows.key(),
                      rows.added(),
                      rows.removed(),
                      rows.changed(),
                      rows.columns(),
                      Rows.NONE,
                      Rows.NONE,
                      Rows.NONE),
              List.of("Its rows may hold personal data, so only operators see examples.")));
    }
    return new Difference(difference.from(), difference.to(), entries);
  }

  /** A command line without the values that were typed for templates, which may be anything. */
  public static List<String> withoutValues(List<String> arguments) {
    List<String> shown = new ArrayList<>(arguments);
    for (int index = 1; index < shown.size(); index++) {
      if (Set.of("--vars", "--args").contains(arguments.get(index - 1))) {
        shown.set(index, HIDDEN);
      }
    }
    return List.copyOf(shown);
  }

  private <T> T unsecret(T value, Class<T> type) {
    return secrets.isEmpty() ? value : Json.read(Json.write(value, secrets::mask), type);
  }
}
