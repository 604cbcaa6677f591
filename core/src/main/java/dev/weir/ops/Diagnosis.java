package dev.weir.ops;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeSettings;
import dev.weir.lake.LakeVersion;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.store.StoreSettings;
import dev.weir.lake.warehouse.Warehouse;
import dev.weir.project.Project;
import dev.weir.project.packages.Deps;
import dev.weir.project.settings.BareProject;
import dev.weir.project.settings.ProjectOptions;
import dev.weir.project.settings.Target;
import dev.weir.run.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks, one by one, the things that a run needs. It leaves nothing changed. */
public final class Diagnosis {
  private final List<Check> checks = new ArrayList<>();

  /**
   * One thing that was looked at.
   *
   * @param found what is there, if all is well with it
   */
  public record Check(String subject, @Nullable String found, @Nullable Problem problem) {}

  private Diagnosis() {}

  /** What stands on a thing that is wrong is not looked at. */
  public static List<Check> of(ProjectOptions options, Supplier<Workspace> workspaces) {
    Diagnosis diagnosis = new Diagnosis();
    if (!diagnosis.check(
        "project", () -> new BareProject(options).name() + " in " + options.projectDirectory())) {
      return diagnosis.checks;
    }
    boolean hasPackages = diagnosis.check("packages", () -> Deps.verify(new BareProject(options)));
    if (diagnosis.check("settings", () -> describe(workspaces.get().settings().target()))) {
      Workspace workspace = workspaces.get();
      LakeSettings lake = workspace.settings().lake();
      boolean hasCatalog =
          !lake.catalog().isShared() || diagnosis.check("catalog", () -> catalog(lake));
      boolean hasLake =
          diagnosis.checkStorage(lake) && hasCatalog && diagnosis.check("lake", () -> lake(lake));
      diagnosis.check("engine", () -> engine(workspace));
      boolean namedByNode = hasPackages && diagnosis.checkNodes(workspace);
      if (hasLake && (namedByNode || workspace.settings().namesSpark())) {
        diagnosis.checkCluster(workspace);
      }
    }
    return diagnosis.checks;
  }

  private static String catalog(LakeSettings lake) {
    String found = lake.database().diagnose();
    try (Warehouse warehouse = Warehouse.of(lake.directory(), lake.warehouse(), lake.store())) {
      lake.database().requireSuits(warehouse);
    }
    return found;
  }

  /** Tells whether a node is to run on Spark. */
  private boolean checkNodes(Workspace workspace) {
    Set<EngineKind> engines = EnumSet.noneOf(EngineKind.class);
    check(
        "nodes",
        () -> {
          Project project = Project.parse(workspace.settings(), workspace.listener());
          project.manifest().nodes().forEach(node -> engines.add(project.engineOf(node).kind()));
          return project.manifest().nodes().size() + " parsed";
        });
    return engines.contains(EngineKind.SPARK);
  }

  private void checkCluster(Workspace workspace) {
    try (ClusterCheck cluster = new ClusterCheck(workspace)) {
      if (check("spark", cluster::server)) {
        check("spark storage", cluster::storage);
      }
    }
  }

  private boolean checkStorage(LakeSettings lake) {
    StoreSettings store = lake.store();
    return store == null
        || (check("cache", () -> StorageCheck.cache(lake, store))
            && check("storage", () -> StorageCheck.store(lake, store)));
  }

  private boolean check(String subject, Supplier<String> look) {
    try {
      checks.add(new Check(subject, look.get(), null));
      return true;
    } catch (WeirException failure) {
      checks.add(new Check(subject, null, failure.problem()));
      return false;
    }
  }

  private static String describe(Target target) {
    return "profile %s, target %s, database %s, schema %s"
        .formatted(target.profile(), target.name(), target.database(), target.schema());
  }

  private static String lake(LakeSettings settings) {
    try (Lake lake = Lake.openForReading(settings)) {
      for (Path place : settings.localPaths()) {
        Path existing = place;
        while (!Files.exists(existing)) {
          existing = Objects.requireNonNull(existing.getParent());
        }
        if (!Files.isWritable(existing)
            || !(existing.equals(place) || Files.isDirectory(existing))) {
          throw Problem.of(ErrorCode.STORAGE_ERROR, "%s cannot be written.", place)
              .withHint(
                  "Make " + existing + " a writable folder, or name another lake in weir.yml.")
              .toException();
        }
      }
      LakeVersion current = lake.current();
      current.names().forEach(name -> current.find(name).ifPresent(Relation::schema));
      return current.names().isEmpty()
          ? settings.catalog() + ", empty"
          : "%s, %d tables and views".formatted(settings.catalog(), current.names().size());
    }
  }

  private static String engine(Workspace workspace) {
    try (DuckDbStartup engine = workspace.startEngine();
        Session session = engine.bind(Relations.NONE).session()) {
      return session.list("select 'DuckDB ' || version()", row -> row.text(0)).get(0);
    }
  }
}
