package dev.weir.jobs;

import dev.weir.base.Json;
import dev.weir.base.Slot;
import dev.weir.project.jobs.Job;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.template.TimeVariables;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The variables of a firing. The command's beat the job's, which may use those of its time. */
public final class JobVariables {
  private JobVariables() {}

  /** As {@code --vars} takes them. */
  public static String of(Job job, Slot slot, ProjectSettings settings) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>(TimeVariables.of(slot, job.zone()));
    Map<String, @Nullable Object> given =
        Yaml.parse(Objects.requireNonNullElse(settings.options().vars(), ""), "--vars")
            .plainEntries();
    values.putAll(given);
    Map<String, Yaml> known = new HashMap<>(settings.vars(settings.root()));
    known.putAll(Yaml.of("", values, job.location()).entries());
    values.putAll(
        new ValueRenderer(settings.context(known)).render(job.vars()).printable().plainEntries());
    values.putAll(given);
    return Json.write(values);
  }

  /** The settings as a firing's run has them. */
  static ProjectSettings settings(Job job, Slot slot, ProjectSettings base) {
    return ProjectSettings.read(base.options().withVars(of(job, slot, base)));
  }
}
