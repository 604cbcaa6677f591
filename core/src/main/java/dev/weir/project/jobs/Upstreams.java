package dev.weir.project.jobs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.jobs.Trigger.Upstream;
import dev.weir.project.yaml.Yaml;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that what a job comes after can ever come. */
final class Upstreams {
  private Upstreams() {}

  static void check(Job job, Map<String, Job> jobs) {
    for (Upstream upstream : job.when().after()) {
      Yaml name = upstream.name();
      Job other = upstream.kind() == Upstream.Kind.JOB ? jobs.get(name.text()) : null;
      if (upstream.kind() == Upstream.Kind.JOB && other == null) {
        throw Problem.of(
                ErrorCode.NODE_NOT_FOUND, "There is no job '%s' for this target.", name.text())
            .at(name.location())
            .suggesting(name.text(), jobs.keySet())
            .toException();
      }
      if (job.when().windows().isPresent() && (other == null || other.when().windows().isEmpty())) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG,
                "A window waits for the windows of other jobs, and '%s' is no job with windows.",
                name.text())
            .at(name.location())
            .withHint("Name such a job, or wait with a 'condition' on the rows of the window.")
            .suggesting(name.text(), other == null ? jobs.keySet() : Set.of())
            .toException();
      }
      if (other != null && reaches(other, job.name(), jobs, new HashSet<>())) {
        throw Problem.of(
                ErrorCode.DEPENDENCY_CYCLE,
                "The job '%s' comes after itself, by way of '%s'.",
                job.name(),
                other.name())
            .at(name.location())
            .withHint("Take one 'after' out. A job's own windows go in order by themselves.")
            .toException();
      }
    }
  }

  private static boolean reaches(Job from, String name, Map<String, Job> jobs, Set<String> seen) {
    return from.name().equals(name)
        || (seen.add(from.name())
            && from.when().after().stream()
                .filter(upstream -> upstream.kind() == Upstream.Kind.JOB)
                .flatMap(upstream -> Stream.ofNullable(jobs.get(upstream.name().text())))
                .anyMatch(next -> reaches(next, name, jobs, seen)));
  }
}
