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
import dev.weir.ops.diff.Difference;
import dev.weir.ops.profile.Profile;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Operation;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.settings.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a report what one caller may not see. For an operator that is only the secrets.
 * Immutable.
 */
public final class Veil {
  /** Stands for a value. */
  public static final String HIDDEN = "***";

  /** Stands for a message. */
  public static final String WITHHELD = "This may quote personal data, so only operators see it.";

  private final PersonalColumns personal;
  private final Map<String, RelationName> relations;
  private final Set<String> clean;
  private final Set<String> exposed;
  private final Set<RelationName> unexposed = new HashSet<>();
  private final Secrets secrets;

  private Veil(
      PersonalColumns personal,
      Map<String, RelationName> relations,
      Set<String> clean,
      Set<String> exposed,
      Secrets secrets) {
    this.personal = personal;
    this.relations = relations;
    this.clean = clean;
    this.exposed = exposed;
    this.secrets = secrets;
    relations.forEach(
        (name, relation) -> {
          if (clean.contains(name)) {
            unexposed.add(relation);
          }
        });
  }

  static Veil open(Secrets secrets) {
    return new Veil(PersonalColumns.NONE, Map.of(), Set.of(), Set.of(), secrets);
  }

  static Veil over(PersonalColumns personal, Manifest manifest, Secrets secrets) {
    Map<String, RelationName> relations = new HashMap<>();
    Set<String> holders = new HashSet<>();
    for (RelationNode node : manifest.nodes(RelationNode.class)) {
      relations.put(node.name(), node.relation());
      if (!personal.in(node.relation()).isEmpty()) {
        holders.add(node.id());
      }
      // A tagged model that is not built yet has no lineage to tell which input it comes from.
      if (!node.pii().entries().isEmpty()) {
        holders.addAll(manifest.ancestors(List.of(node.id()), Integer.MAX_VALUE));
      }
    }
    if (!personal.byRelation().isEmpty()) {
      addReaders(holders, personal, manifest);
    }
    Set<String> clean = new HashSet<>();
    manifest.nodes().stream()
        .filter(node -> !(node instanceof Operation))
        .forEach(node -> clean.add(node.name()));
    Set<String> exposed =
        holders.stream().map(id -> manifest.node(id).name()).collect(Collectors.toSet());
    clean.removeAll(exposed);
    return new Veil(personal, relations, clean, exposed, secrets);
  }

  /** Adds all that is below the holders, or that names one of them in its SQL. */
  private static void addReaders(Set<String> holders, PersonalColumns personal, Manifest manifest) {
    Mentions mentions = new Mentions(manifest);
    personal.byRelation().keySet().forEach(relation -> holders.addAll(mentions.of(relation)));
    int before;
    do {
      before = holders.size();
      holders.addAll(manifest.descendants(holders, Integer.MAX_VALUE));
      manifest.nodes(RelationNode.class).stream()
          .filter(node -> holders.contains(node.id()))
          .forEach(node -> holders.addAll(mentions.of(node.relation())));
    } while (holders.size() > before);
  }

  /** Whether anything but secrets is taken out. */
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

  /** Whether a node may have met personal values. One that the project no longer has may have. */
  public boolean touchesNode(String name) {
    return hidesAnything() && !clean.contains(name);
  }

  /**
   * Whether a relation is made from personal data, so that an earlier version may have had some.
   */
  public boolean mayHaveHeld(RelationName relation) {
    return touches(relation) || (hidesAnything() && !unexposed.contains(relation));
  }

  boolean touchesTest(String check) {
    return hidesAnything() && exposed.contains(check);
  }

  boolean hidesOfNode(String name, String column) {
    RelationName relation = relations.get(name);
    return relation == null || hides(relation, column);
  }

  /**
   * A message or a line of a log.
   *
   * @param node whom it is about; null if that is not known
   */
  public String text(@Nullable String node, String message) {
    return (node == null ? hidesAnything() : touchesNode(node)) ? WITHHELD : secrets.mask(message);
  }

  public RunRecord run(RunRecord run) {
    return unsecret(hidesAnything() ? new RunVeil(this).run(run) : run, RunRecord.class);
  }

  public NodeResult node(NodeResult node) {
    return unsecret(new RunVeil(this).node(node), NodeResult.class);
  }

  public Finding finding(Finding finding) {
    return unsecret(new RunVeil(this).finding(finding), Finding.class);
  }

  /**
   * @param node whose problem it is; null if that is not known
   */
  public Problem problem(@Nullable String node, Problem problem) {
    return unsecret(new RunVeil(this).problem(node, problem), Problem.class);
  }

  /** Does some work that reads raw rows, and withholds its error if that is about one of them. */
  public <T> T guarding(Supplier<T> work) {
    try {
      return work.get();
    } catch (WeirException failure) {
      boolean aboutRows =
          Set.of(ErrorCode.SQL_ERROR, ErrorCode.INVALID_DATA).contains(failure.problem().code());
      throw aboutRows ? problem(null, failure.problem()).toException() : failure;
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
    return new Profile(profile.source(), profile.rows(), columns, profile.correlations());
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
    unexposed.stream()
        .filter(name -> !touches(name))
        .forEach(name -> open.add(name.toString().toLowerCase(Locale.ROOT)));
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
