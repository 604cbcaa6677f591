package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Mask;
import dev.weir.base.PiiTag;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code pii} of a load or a model: its personal columns. */
public record Pii(List<Entry> entries) {
  public static final Pii NONE = new Pii(List.of());

  /** One column's tag, and where it was written. */
  public record Entry(PiiTag tag, Location location) {
    public Setting column() {
      return new Setting("pii", tag.column(), location);
    }

    /** Whether it has neither a mask nor a subject. */
    public boolean isPlain() {
      return tag.mask() == null && tag.subject() == null;
    }

    /** The mask of an entry that has one. */
    public Mask mask() {
      return Objects.requireNonNull(tag.mask());
    }

    /** Whether some SQL has the column's name as a word. */
    public boolean isNamedIn(Setting sql) {
      String word = "(?<![\\w'])" + Pattern.quote(tag.column()) + "(?![\\w'])";
      return Pattern.compile(word, Pattern.CASE_INSENSITIVE).matcher(sql.text()).find();
    }

    /** Refuses a setting that names this masked column. */
    public void refuseIn(List<Setting> columns, String cause, String hint) {
      for (Setting column : columns) {
        if (column.name().equalsIgnoreCase(tag.column())) {
          throw clash(column, cause, hint);
        }
      }
    }

    WeirException clash(Setting setting, String cause, String hint) {
      return Problem.of(
              ErrorCode.INVALID_CONFIG,
              "'%s' cannot use the masked column '%s', because %s.",
              setting.key(),
              tag.column(),
              cause)
          .at(setting.location())
          .withHint(hint)
          .toException();
    }
  }

  public Pii {
    entries = List.copyOf(entries);
  }

  /** Reads a mapping from columns to {@code {subject, mask}}, a mask's name or a truth value. */
  public static Pii of(Yaml columns) {
    List<Entry> entries = new ArrayList<>();
    for (Yaml column : columns.allowOnly(columns.entries().keySet()).entries().values()) {
      if (!column.isNull() && !Boolean.FALSE.equals(column.plain())) {
        entries.add(new Entry(tag(column), column.location()));
      }
    }
    return new Pii(entries);
  }

  private static PiiTag tag(Yaml column) {
    if (column.plain() instanceof Boolean) {
      return new PiiTag(column.key(), null, null);
    }
    if (!column.isMapping()) {
      return new PiiTag(column.key(), null, column.choice(Mask.class));
    }
    column.allowOnly(List.of("subject", "mask"));
    Mask mask = column.find("mask").map(value -> value.choice(Mask.class)).orElse(null);
    Yaml subject = column.find("subject").orElse(null);
    if (subject == null) {
      return new PiiTag(column.key(), null, mask);
    }
    if (!subject.text().matches("[\\w.-]+")) {
      throw subject.invalid("one word, such as customer").toException();
    }
    if (mask != null && mask != Mask.TOKENIZE) {
      throw column
          .get("mask")
          .invalid("tokenize, or left out, in a column that has a subject")
          .withHint("`weir forget` could not tell whose rows are whose after this mask.")
          .toException();
    }
    return new PiiTag(column.key(), subject.text(), mask);
  }

  /**
   * The personal columns of a node's config. Projects have their own uses for the word, such as
   * {@code pii: true}, so only a mapping counts.
   */
  public static Pii inConfig(Optional<Yaml> value) {
    return value.filter(Yaml::isMapping).map(Pii::of).orElse(NONE);
  }

  /** These entries, and the other's that name a further column and ask for nothing more. */
  Pii withPlainTagsOf(Pii other) {
    List<Entry> all = new ArrayList<>(entries);
    for (Entry entry : other.entries) {
      String column = entry.tag().column();
      if (entry.isPlain()
          && all.stream().noneMatch(each -> each.tag().column().equalsIgnoreCase(column))) {
        all.add(entry);
      }
    }
    return new Pii(all);
  }

  public List<PiiTag> tags() {
    return entries.stream().map(Entry::tag).toList();
  }

  /** The entries that have a mask. */
  public List<Entry> masked() {
    return entries.stream().filter(entry -> entry.tag().mask() != null).toList();
  }
}
