package dev.weir.project;

import dev.weir.base.Event;
import dev.weir.project.compile.SqlCompiler;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.parse.ProjectParser;
import dev.weir.project.settings.ProjectSettings;
import java.util.Collection;

/** A parsed project. */
public record Project(ProjectSettings settings, Manifest manifest, SqlCompiler compiler) {
  /**
   * Parses the project, its installed packages and its loads.
   *
   * @param listener hears warnings, and what templates log, now and during later compiling
   */
  public static Project parse(ProjectSettings settings, Event.Listener listener) {
    ProjectParser.Result parsed = ProjectParser.parse(settings, listener);
    SqlCompiler compiler =
        new SqlCompiler(parsed.context(), parsed.manifest(), parsed.references());
    return new Project(settings, parsed.manifest(), compiler);
  }

  /** This project for a run of the nodes with these ids. See {@link SqlCompiler#selecting}. */
  public Project selecting(Collection<String> ids) {
    return new Project(settings, manifest, compiler.selecting(ids));
  }
}
