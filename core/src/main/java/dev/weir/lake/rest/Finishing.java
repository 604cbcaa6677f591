package dev.weir.lake.rest;

import dev.weir.lake.iceberg.IcebergChange;
import dev.weir.lake.iceberg.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.UpdateRequirements;
import org.apache.iceberg.view.ImmutableViewVersion;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewMetadataParser;

/**
 * The steps of a plan that no commit of several tables can hold: drops, renames, views, and the
 * return of rewritten snapshots.
 */
record Finishing(RestCatalog catalog, MetadataFiles files, Plan plan, Map<Name, Head> landed) {
  /** Takes those not yet taken, and gives what the plan's names then stand for. */
  List<Served> run() {
    catalog.each(plan.drops(), this::drop);
    List<Plan.TableStep> renamed =
        plan.tables().stream().filter(step -> !step.at().equals(step.to())).toList();
    Stream.concat(
            renamed.stream().map(Plan.TableStep::to),
            plan.views().stream().filter(step -> catalog.takesViews()).map(Plan.ViewStep::name))
        .map(Name::namespace)
        .distinct()
        .forEach(catalog::ensureNamespace);
    Set<Name> wanted = renamed.stream().map(Plan.TableStep::to).collect(Collectors.toSet());
    for (Plan.TableStep step : renamed) {
      if (wanted.contains(step.at())) {
        move(step, step.at(), step.to().waitingPlace(step.uuid()));
      }
    }
    for (Plan.TableStep step : renamed) {
      move(
          step,
          wanted.contains(step.at()) ? step.to().waitingPlace(step.uuid()) : step.at(),
          step.to());
    }
    List<Served> rows = new ArrayList<>(catalog.each(plan.views(), this::put));
    rows.addAll(catalog.each(plan.tables(), this::served));
    return rows;
  }

  private boolean drop(Plan.Drop drop) {
    boolean isThere = has(drop.name(), drop.kind(), drop.uuid());
    if (isThere) {
      catalog.drop(drop.name(), drop.kind());
    }
    return isThere;
  }

  private void move(Plan.TableStep step, Name from, Name to) {
    if (has(from, Kind.TABLE, step.uuid())) {
      catalog.rename(from, to);
    }
  }

  private boolean has(Name name, Kind kind, String uuid) {
    return catalog.head(name, kind).filter(head -> head.uuid().equals(uuid)).isPresent();
  }

  /** Another engine may have written since the commit, and its file must not pass for Weir's. */
  private Served served(Plan.TableStep step) {
    String file =
        (step.interim() == null ? lastSeen(step) : completed(step))
            .filter(head -> head.shape().equals(step.shape()))
            .map(Head::file)
            .orElse(Served.MOVED);
    return new Served(step.to(), Kind.TABLE, step.file(), file, step.uuid(), step.stamp());
  }

  private Optional<Head> lastSeen(Plan.TableStep step) {
    return Optional.ofNullable(step.at().equals(step.to()) ? landed.get(step.to()) : null)
        .or(() -> catalog.head(step.to(), Kind.TABLE));
  }

  /**
   * Gives rewritten snapshots their own ids back, unless another engine has built on a stand-in.
   */
  private Optional<Head> completed(Plan.TableStep step) {
    TableUpdates.Terms terms =
        new TableUpdates.Terms(files.warehouse(), catalog.history(), plan.stamp());
    catalog
        .find(step.to(), Kind.TABLE)
        .filter(found -> found.head().shape().equals(step.interim()))
        .map(
            found ->
                TableUpdates.between(found.table(), files.table(step.file()), key -> false, terms))
        .ifPresent(rest -> catalog.commit(new TreeMap<>(Map.of(step.to(), rest.change()))));
    return catalog.head(step.to(), Kind.TABLE);
  }

  private Served put(Plan.ViewStep step) {
    Name name = step.name();
    Optional<RestCatalog.Found> found = catalog.find(name, Kind.VIEW);
    if (found.filter(other -> other.head().kind() == Kind.TABLE).isPresent()) {
      return new Served(name, Kind.VIEW, step.file(), Served.MOVED, "", null);
    }
    if (!catalog.takesViews()) {
      found.ifPresent(outdated -> catalog.drop(name, Kind.VIEW));
      return new Served(name, Kind.VIEW, step.file(), null, "", null);
    }
    ViewMetadata wanted = files.view(step.file());
    try {
      found.ifPresentOrElse(
          old -> replace(name, ViewMetadataParser.fromJson(old.metadata()), wanted),
          () -> new Creation(catalog, files.warehouse()).createView(name, wanted));
    } catch (Refusal refusal) {
      String hint = "To keep views out of this catalog, set `views: false` under lake.rest.";
      throw refusal.isDefinite()
          ? new Refusal(refusal.problem().withHint(hint), refusal.status())
          : refusal;
    }
    Optional<Head> head = catalog.head(name, Kind.VIEW);
    return new Served(
        name,
        Kind.VIEW,
        step.file(),
        head.map(Head::file).orElse(Served.MOVED),
        head.map(Head::uuid).orElse(""),
        null);
  }

  private void replace(Name name, ViewMetadata served, ViewMetadata wanted) {
    Set<String> gone = new TreeSet<>(served.properties().keySet());
    gone.removeAll(wanted.properties().keySet());
    ViewMetadata next =
        ViewMetadata.buildFrom(served)
            .setLocation(
                files.warehouse().holds(served.location()) ? served.location() : wanted.location())
            .removeProperties(gone)
            .setProperties(wanted.properties())
            .setCurrentVersion(
                ImmutableViewVersion.builder()
                    .from(wanted.currentVersion())
                    .timestampMillis(System.currentTimeMillis())
                    .build(),
                wanted.schema())
            .build();
    catalog.replaceView(
        name,
        new IcebergChange(
            UpdateRequirements.forReplaceView(served, next.changes()), next.changes()));
  }
}
