package dev.weir.project.packages;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.settings.BareProject;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.yaml.TextFiles;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Installs a project's packages. If anything fails, its files and packages stay as they were. */
public final class Deps {
  private final BareProject project;
  private final Request request;
  private final Event.Listener listener;

  /** The ways in which an installation may depart from the defaults. */
  public enum Option {
    /** Resolves again, though the lock file fits the list. */
    UPGRADE,
    /** Writes the lock file, and installs nothing. */
    LOCK_ONLY,
    /** Takes a hub release whatever version of dbt it requires. */
    ANY_DBT_VERSION
  }

  /** What is asked for. */
  public record Request(Set<Option> options, Optional<Addition> addition) {}

  /** One package, and where it came from. */
  public record Installed(String name, String origin) {}

  /** {@code locked} tells whether the lock file was written. */
  public record Result(List<Installed> packages, boolean locked) {}

  public Deps(BareProject project, Request request, Event.Listener listener) {
    this.project = project;
    this.request = request;
    this.listener = listener;
  }

  /**
   * Says how many packages are installed, or throws if the list asks for more. It fetches nothing.
   */
  public static String verify(BareProject project) {
    PackageList list = PackageList.read(project.directory(), "");
    int listed = list.wanted(project.renderer()).size();
    Path folder = project.packagesDirectory();
    List<String> installed =
        Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
            .filter(name -> Files.exists(folder.resolve(name).resolve(PackageSettings.FILE)))
            .sorted()
            .toList();
    if (installed.size() < listed) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "Of the %d listed here, %d are installed.",
              listed,
              installed.size())
          .at(Location.of(list.file()))
          .withHint("Run 'weir deps'.")
          .toException();
    }
    return installed.isEmpty() ? "none" : String.join(", ", installed);
  }

  public Result install(Cancellation cancellation) {
    try (Installation installation = new Installation(project)) {
      return install(
          installation, new Fetcher(project, installation.scratch(), request, cancellation));
    } catch (IOException | UncheckedIOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "The packages cannot be installed: %s", failure)
          .withHint(
              "Check that "
                  + project.packagesDirectory()
                  + " holds only packages and can be written.")
          .toException(failure);
    }
  }

  private Result install(Installation installation, Fetcher fetcher) throws IOException {
    PackageList present = PackageList.read(project.directory(), "");
    Path file = project.directory().resolve(present.file());
    Optional<String> extended =
        request
            .addition()
            .map(
                added ->
                    added.applyTo(Files.exists(file) ? TextFiles.read(file, present.file()) : ""));
    PackageList list =
        extended
            .map(text -> Yaml.parse(text, present.file()).get("packages").items())
            .map(entries -> new PackageList(present.file(), entries))
            .orElse(present);
    List<Wanted> listed = list.wanted(project.renderer());
    if (listed.isEmpty() && !Files.exists(project.directory().resolve(LockFile.NAME))) {
      return new Result(List.of(), false);
    }
    LockFile lock = new LockFile(project, list);
    Optional<List<Pinned>> locked =
        (request.options().contains(Option.UPGRADE)
                ? Optional.<List<Wanted>>empty()
                : lock.current())
            .map(entries -> pinEach(entries, listed, fetcher));
    List<Pinned> packages = locked.orElseGet(() -> new Resolver(fetcher, listener).resolve(listed));
    checkNames(packages);
    if (!request.options().contains(Option.LOCK_ONLY)) {
      installation.replaceWith(packages);
    }
    if (extended.isPresent()) {
      Files.writeString(file, extended.get());
    }
    if (locked.isEmpty()) {
      lock.write(packages);
    }
    return new Result(
        packages.stream().map(each -> new Installed(each.name(), each.origin())).toList(),
        locked.isEmpty());
  }

  /** The lock file holds no credentials, so they come from the entry that each line was made of. */
  private static List<Pinned> pinEach(List<Wanted> locked, List<Wanted> listed, Fetcher fetcher) {
    Map<String, Address> addresses = new HashMap<>();
    listed.forEach(wanted -> learn(wanted, addresses));
    List<Pinned> packages = new ArrayList<>();
    for (Wanted wanted : locked) {
      Pinned pinned = fetcher.pin(List.of(withCredentials(wanted, addresses)));
      pinned.needs().forEach(need -> learn(need, addresses));
      packages.add(pinned);
    }
    return packages;
  }

  private static void learn(Wanted wanted, Map<String, Address> addresses) {
    if (wanted instanceof Wanted.Git git) {
      addresses.putIfAbsent(git.address().locked(), git.address());
    } else if (wanted instanceof Wanted.Tarball tarball) {
      addresses.putIfAbsent(tarball.address().locked(), tarball.address());
    }
  }

  private static Wanted withCredentials(Wanted wanted, Map<String, Address> addresses) {
    if (wanted instanceof Wanted.Git git) {
      Address address = addresses.getOrDefault(git.address().written(), git.address());
      return new Wanted.Git(address, git.revision(), git.subdirectory(), false, git.location());
    }
    if (wanted instanceof Wanted.Tarball tarball) {
      Address address = addresses.getOrDefault(tarball.address().written(), tarball.address());
      return new Wanted.Tarball(address, tarball.name(), tarball.location());
    }
    return wanted;
  }

  private void checkNames(List<Pinned> packages) {
    Map<String, String> origins = new HashMap<>(Map.of(project.name(), "the project itself"));
    for (Pinned each : packages) {
      if (!each.name().matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]*")) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG,
                "'%s', the name of %s, cannot be a folder's name.",
                each.name(),
                each.origin())
            .toException();
      }
      String other = origins.put(each.name(), each.origin());
      if (other != null) {
        throw Problem.of(ErrorCode.DUPLICATE_NAME, "Two packages are named '%s'.", each.name())
            .withDetails(List.of("One is " + other + ".", "The other is " + each.origin() + "."))
            .withHint("Take both from the same place, or leave one out.")
            .toException();
      }
    }
  }
}
