package dev.weir.run;

import dev.weir.base.Event;
import dev.weir.base.WeirException;
import dev.weir.project.Project;
import java.util.stream.Stream;

/** Writes dbt's artifacts when a run ends. The run is settled by then, so trouble only warns. */
record RunArtifacts(RunContext context) implements Event.Listener {
  @Override
  public void on(Event event) {
    if (event instanceof Event.RunFinished finished) {
      Project project = context.project();
      RunResults results = new RunResults(project, context.request(), context.compiled());
      Stream.<Runnable>of(
              () -> Artifacts.writeManifest(project, context.compiled().all()),
              () -> results.write(finished.run()))
          .parallel()
          .forEach(this::write);
    }
  }

  private void write(Runnable artifact) {
    try {
      artifact.run();
    } catch (WeirException failure) {
      context.workspace().listener().on(new Event.Note(failure.problem().text()));
    }
  }
}
