package dev.weir.project.alerts;

import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Optional;

/**
 * Sends each new row of a model to the recipient whom the row names.
 *
 * @param name what its sent keys are remembered under
 * @param columns those to show; none for all
 * @param channel empty for mail
 */
public record DataAlert(
    String name,
    Setting model,
    List<Setting> key,
    Setting recipient,
    List<Setting> columns,
    String subject,
    List<String> text,
    Optional<Setting> channel) {

  static DataAlert of(Yaml written) {
    written.allowOnly(
        List.of("name", "model", "key", "recipient", "columns", "subject", "text", "channel"));
    String name = Setting.of(written.require("name")).text();
    List<Setting> key = written.require("key").oneOrMore().stream().map(Setting::of).toList();
    if (key.isEmpty()) {
      throw written.get("key").invalid("the columns that tell one row from another").toException();
    }
    return new DataAlert(
        name,
        Setting.of(written.require("model")),
        key,
        Setting.of(written.require("recipient")),
        written.get("columns").oneOrMore().stream().map(Setting::of).toList(),
        written.find("subject").map(Yaml::text).orElse(name),
        written.find("text").map(text -> text.text().lines().toList()).orElse(List.of()),
        written.find("channel").map(Setting::of));
  }
}
