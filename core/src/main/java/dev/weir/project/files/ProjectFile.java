package dev.weir.project.files;

import dev.weir.base.Location;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.yaml.TextFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A file of a package.
 *
 * @param file its path within the package, such as {@code models/staging/orders.sql}
 * @param path its path below the folder that was searched, such as {@code staging/orders.sql}
 */
public record ProjectFile(PackageSettings owner, String file, String path) {
  public Path absolute() {
    return owner.directory().resolve(file);
  }

  public Location location() {
    return Location.of(owner.shownAs() + file);
  }

  public String read() {
    return TextFiles.read(absolute(), location().file());
  }

  /** The file's name without its extension. */
  public String stem() {
    return path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  }

  /** The folders of {@link #path}, outermost first. */
  public List<String> folders() {
    List<String> parts = Arrays.asList(path.split("/", -1));
    return parts.subList(0, parts.size() - 1);
  }
}
