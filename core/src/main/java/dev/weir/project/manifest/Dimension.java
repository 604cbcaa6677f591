package dev.weir.project.manifest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.loads.Scd;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;

/** How a model that sets {@code scd} keeps the rows that its query gives from run to run. */
public record Dimension(
    Scd scd,
    List<Setting> key,
    Optional<Setting> orderBy,
    Optional<Setting> deletedWhen,
    List<Setting> track) {

  static Optional<Dimension> of(Config config) {
    return config.findOrMeta("scd").map(scd -> read(scd, config));
  }

  private static Dimension read(Yaml scd, Config config) {
    Yaml track = config.findOrMeta("track").orElse(Yaml.of("track", null, scd.location()));
    Scd type = Scd.of(scd, track);
    Yaml key =
        config
            .findOrMeta("key")
            .or(() -> config.findOrMeta("unique_key"))
            .filter(names -> !names.oneOrMore().isEmpty())
            .orElseThrow(
                () ->
                    Problem.of(ErrorCode.INVALID_CONFIG, "'scd' needs a 'key' or a 'unique_key'.")
                        .at(scd.location())
                        .withHint("Name the columns that identify a row, as in key: [id].")
                        .toException());
    return new Dimension(
        type,
        key.oneOrMore().stream().map(Setting::of).toList(),
        config.findOrMeta("order_by").map(Setting::of),
        config.findOrMeta("deleted_when").map(Setting::of),
        track.oneOrMore().stream().map(Setting::of).toList());
  }
}
