package dev.weir.project.settings;

import dev.weir.lake.LakeSettings;
import dev.weir.project.loads.LoadDefinition;
import java.nio.file.Path;
import java.util.List;

/**
 * Turns a project's runs away from the real world: they use another lake, their attached databases
 * are read-only, and the files that they would publish are thrown away.
 *
 * @param target where their artifacts go
 * @param loads take the place of the project's loads of the same names
 */
public record Rehearsal(LakeSettings lake, Path target, List<LoadDefinition> loads) {
  public Rehearsal {
    loads = List.copyOf(loads);
  }

  public LoadDefinition inPlaceOf(LoadDefinition written) {
    return loads.stream()
        .filter(load -> load.name().equals(written.name()))
        .findAny()
        .orElse(written);
  }
}
