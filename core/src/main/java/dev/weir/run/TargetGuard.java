package dev.weir.run;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.Provenance;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.project.Project;
import dev.weir.project.settings.RunFlags;
import dev.weir.project.settings.Target;
import java.util.Set;

/**
 * Keeps one target from overwriting another's tables. In dbt, targets with different DuckDB files
 * never meet, but in Weir they share the default lake until weir.yml parts them.
 */
final class TargetGuard {
  private TargetGuard() {}

  static void check(Project project, Set<RelationName> writes, Relations published) {
    SampleGate.requireAllowed(project.settings());
    if (project.settings().options().flags().has(RunFlags.Switch.DEFER)) {
      // A target that cannot be read is refused before the run begins.
      project.settings().deferTarget().ifPresent(project.settings()::lending);
    }
    Target target = project.settings().target();
    for (RelationName name : writes) {
      Provenance stored = published.find(name).map(Relation::provenance).orElse(Provenance.NONE);
      String owner = stored.target();
      if (owner != null
          && !owner.equals(target.name())
          && !target.database().equalsIgnoreCase(stored.database())) {
        throw Problem.of(
                ErrorCode.LAKE_CONFLICT,
                "Target '%s' would overwrite %s, which target '%s' published for the database '%s'.",
                target.name(),
                name,
                owner,
                stored.database())
            .at(Location.of("profiles.yml"))
            .withHint(
                """
                Give the target another schema, or a lake of its own in weir.yml:
                targets:
                  %1$s: {lake: {catalog: "jdbc:sqlite:lake/%1$s/catalog.db", warehouse: lake/%1$s/warehouse}}"""
                    .formatted(target.name()))
            .toException();
      }
    }
  }
}
