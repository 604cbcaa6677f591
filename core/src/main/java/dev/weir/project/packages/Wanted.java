package dev.weir.project.packages;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;

/** One entry of a list of packages. */
sealed interface Wanted {
  Location location();

  /** A folder, relative to the project that is being installed for. */
  record Local(String path, Location location) implements Wanted {}

  /** With no revision, the remote's default branch. With no subdirectory, it is empty. */
  record Git(
      Address address,
      Optional<String> revision,
      String subdirectory,
      boolean warnsUnpinned,
      Location location)
      implements Wanted {}

  record Tarball(Address address, String name, Location location) implements Wanted {}

  /** {@code name} is {@code owner/package}. */
  record FromHub(String name, VersionRange range, boolean takesPrereleases, Location location)
      implements Wanted {}

  static Wanted read(Yaml written, Yaml rendered) {
    Location location = written.location();
    if (rendered.find("package").isPresent()) {
      rendered.allowOnly(List.of("package", "version", "install_prerelease", "name"));
      Yaml name = rendered.require("package");
      if (!Hub.isName(name.text())) {
        throw name.invalid("an owner and a name, such as dbt-labs/dbt_utils").toException();
      }
      VersionRange range = VersionRange.read(rendered.require("version"));
      boolean prereleases = rendered.find("install_prerelease").map(Yaml::flag).orElse(false);
      return new FromHub(name.text(), range, prereleases || range.namesPrerelease(), location);
    }
    if (rendered.find("git").isPresent()) {
      rendered.allowOnly(List.of("git", "revision", "subdirectory", "warn-unpinned", "name"));
      return new Git(
          address("git", written, rendered),
          rendered.find("revision").map(Wanted::revision),
          rendered.find("subdirectory").map(Yaml::text).orElse(""),
          rendered.find("warn-unpinned").map(Yaml::flag).orElse(true),
          location);
    }
    if (rendered.find("tarball").isPresent()) {
      rendered.allowOnly(List.of("tarball", "name"));
      return new Tarball(
          address("tarball", written, rendered), rendered.require("name").text(), location);
    }
    if (rendered.find("private").isPresent()) {
      throw Problem.of(ErrorCode.NOT_SUPPORTED, "A 'private' package needs dbt's hosted service.")
          .at(location)
          .withHint("Name its repository with 'git:' instead.")
          .toException();
    }
    rendered.allowOnly(
        rendered.find("local").isPresent()
            ? List.of("local", "name")
            : List.of("package", "git", "tarball", "local"));
    return new Local(rendered.require("local").text(), location);
  }

  private static Address address(String key, Yaml written, Yaml rendered) {
    String url = rendered.require(key).text().strip();
    if (url.isEmpty() || url.startsWith("-")) {
      throw written.get(key).invalid("a URL").toException();
    }
    return new Address(url, written.get(key).text().strip());
  }

  /** These characters would make it an option or a refspec, and no name of git's has them. */
  private static String revision(Yaml value) {
    if (!value.text().matches("[^-+\\s:*^][^\\s:*^]*")) {
      throw value.invalid("a tag, a branch or a commit").toException();
    }
    return value.text();
  }
}
