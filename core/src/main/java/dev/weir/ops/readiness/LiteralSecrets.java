package dev.weir.ops.readiness;

import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.Urls;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the passwords, keys and private URLs that stand in a project's files, for any target. */
final class LiteralSecrets {
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)(.*[._-])?(password|passwd|secret|token|credential|sas|(secret|api|account|secret[_-]access)[_-]?key)"
              + "|webhook|slack|heartbeat|authorization");

  /** The keys under these are the user's own names. */
  private static final Set<String> FREE = Set.of("vars", "columns", "fields");

  private final List<Gap> gaps = new ArrayList<>();

  private LiteralSecrets() {}

  static List<Gap> find(ProjectSettings settings) {
    LiteralSecrets search = new LiteralSecrets();
    for (String name : List.of("weir.yml", "profiles.yml", "packages.yml", "dependencies.yml")) {
      Path file = settings.directory().resolve(name);
      if (Files.exists(file)) {
        search.walk(Yaml.read(file, name), "");
      }
    }
    for (ProjectFile file :
        PackageFiles.of(settings).get(0).find(List.of("loads"), ".yml", ".yaml")) {
      Yaml.read(file.absolute(), file.location().file())
          .get("loads")
          .items()
          .forEach(load -> search.walk(load.get("from"), ""));
    }
    return search.gaps;
  }

  private void walk(Yaml value, String above) {
    if (value.isMapping()) {
      value.entries().values().stream()
          .filter(entry -> !FREE.contains(entry.key()))
          .forEach(entry -> walk(entry, value.key()));
    } else if (value.isList()) {
      value.items().forEach(item -> walk(item, above));
    } else if (!value.isNull() && isSecret(value, above)) {
      gaps.add(new Gap(Gap.Kind.LITERAL_SECRET, value.key(), value.location()));
    }
  }

  private static boolean isSecret(Yaml value, String above) {
    String text = value.text();
    if (SECRET_KEY.matcher(value.key()).matches()
        || (above.equals("pii") && value.key().equals("key"))) {
      return !text.isBlank() && !text.contains("{{");
    }
    return Urls.passwords(text.replaceAll("\\{\\{.*?}}", "\0")).stream()
        .anyMatch(password -> !password.contains("\0"));
  }
}
