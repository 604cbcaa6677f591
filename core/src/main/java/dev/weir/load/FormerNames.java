package dev.weir.load;

import dev.weir.engine.Session;
import dev.weir.project.loads.Rule;
import dev.weir.project.loads.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets the settings that are SQL go on calling a renamed column by its old name. */
record FormerNames(Session session, LoadColumns columns) {
  @Nullable Setting inOptional(@Nullable Setting setting) {
    return setting == null ? null : in(setting);
  }

  List<Rule> inRules(List<Rule> rules) {
    return rules.stream()
        .map(rule -> rule.withCheck(in(rule.checkQuotedBy(session.dialect()::identifier))))
        .toList();
  }

  /** The setting with the columns' present names. SQL that does not parse stays as it is. */
  Setting in(Setting setting) {
    if (!columns.hasFormerNames()) {
      return setting;
    }
    String text = session.loadDialect().renamed(setting.text(), columns::renamed);
    return new Setting(setting.key(), text, setting.location());
  }
}
