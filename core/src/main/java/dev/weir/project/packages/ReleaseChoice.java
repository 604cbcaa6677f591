package dev.weir.project.packages;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.settings.BaseContext;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Chooses among the releases of one hub package, under its old names and its new one. */
record ReleaseChoice(Hub hub, List<Wanted.FromHub> entries, boolean checksDbtVersion) {
  private static final int VERSIONS_SHOWN = 8;

  Hub.Release newest() {
    Collection<Hub.Release> releases = newestFirst();
    boolean prereleases = entries.stream().anyMatch(Wanted.FromHub::takesPrereleases);
    List<Hub.Release> inRange =
        releases.stream()
            .filter(release -> prereleases || !release.version().isPrerelease())
            .filter(
                release -> entries.stream().allMatch(it -> it.range().admits(release.version())))
            .toList();
    Version dbt = Version.parse(BaseContext.DBT_VERSION).orElseThrow();
    return inRange.stream()
        .filter(release -> !checksDbtVersion || release.dbtVersions().admits(dbt))
        .findFirst()
        .orElseThrow(
            () -> (inRange.isEmpty() ? none(releases) : tooOld(inRange.get(0))).toException());
  }

  /** Of a version that is listed under several names, the newer name's counts. */
  private Collection<Hub.Release> newestFirst() {
    Map<Version, Hub.Release> releases = new TreeMap<>(Comparator.reverseOrder());
    for (Wanted.FromHub entry : entries) {
      for (String name : hub.names(entry.name())) {
        hub.releases(name).forEach(release -> releases.put(release.version(), release));
      }
    }
    return releases.values();
  }

  private Problem none(Collection<Hub.Release> releases) {
    String newest =
        releases.stream()
            .limit(VERSIONS_SHOWN)
            .map(release -> release.version().text())
            .collect(Collectors.joining(", "));
    return Problem.of(
            ErrorCode.INVALID_CONFIG,
            "No version of %s is all that is asked.",
            entries.get(0).name())
        .withDetails(entries.stream().map(it -> it.location() + " wants " + it.range()).toList())
        .withHint("The newest versions are: " + newest + ".");
  }

  private static Problem tooOld(Hub.Release release) {
    return Problem.of(
            ErrorCode.INVALID_CONFIG,
            "%s %s requires dbt %s, and Weir follows dbt %s.",
            release.listedAs(),
            release.version(),
            release.dbtVersions(),
            BaseContext.DBT_VERSION)
        .withHint("Ask for another version, or install it anyway with --no-version-check.");
  }
}
