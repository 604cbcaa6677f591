package dev.weir.project.contracts;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.DataContract.Field;
import dev.weir.project.manifest.Term;
import dev.weir.project.manifest.Term.Kind;
import dev.weir.project.yaml.Yaml;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers what one contract promises while its file is read. */
final class Promises {
  private static final Pattern VERSION = Pattern.compile("[vV]?([0-9]+)([-+.].*)?");
  private static final Pattern SIZED_TEXT =
      Pattern.compile(
          "(?i)(?:n?varchar|n?char|character(?: varying)?|string) *[(\\[] *([0-9]+) *[)\\]]");

  private final List<Field> fields = new ArrayList<>();
  private final List<Term> terms = new ArrayList<>();
  private final List<String> unchecked = new ArrayList<>();
  private final List<Yaml> primaryKey = new ArrayList<>();

  void column(
      Yaml name, @Nullable String type, @Nullable String physicalType, @Nullable LocalDate end) {
    if (fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(name.text()))) {
      throw Problem.of(ErrorCode.DUPLICATE_NAME, "The column '%s' is here twice.", name.text())
          .at(name.location())
          .withHint("Keep one of them.")
          .toException();
    }
    fields.add(new Field(name.text(), type, physicalType, end, name.location()));
    // DuckDB takes varchar(18) for any text, so the length needs a check of its own.
    Matcher sized = SIZED_TEXT.matcher(physicalType != null ? physicalType : "" + type);
    if (sized.matches() && (sized.group().endsWith(")") || "string".equals(type))) {
      add(Term.of(Kind.MAX_LENGTH, List.of(name.text()), name.location()).with(sized.group(1)));
    }
  }

  /** Reads the flags of a column that both forms have. */
  void flags(Yaml name, Yaml entry, String primaryKeyFlag) {
    List<String> column = List.of(name.text());
    flag(entry, "required").ifPresent(set -> add(Term.of(Kind.NOT_NULL, column, set.location())));
    flag(entry, "unique").ifPresent(set -> add(Term.of(Kind.UNIQUE, column, set.location())));
    if (flag(entry, primaryKeyFlag).isPresent()) {
      primaryKey.add(name);
      add(Term.of(Kind.NOT_NULL, column, name.location()));
    }
  }

  /** A promise that is made twice is checked once. */
  void add(Term term) {
    if (terms.stream().noneMatch(other -> other.implies(term) && term.implies(other))) {
      terms.add(term);
    }
  }

  void cannotCheck(String name) {
    unchecked.add(name);
  }

  boolean has(Kind kind) {
    return terms.stream().anyMatch(term -> term.kind() == kind);
  }

  /** {@code header} is the mapping with the version and the status. */
  DataContract finish(Yaml name, Yaml header) {
    Yaml version = header.require("version");
    Matcher parts = VERSION.matcher(version.text());
    if (!parts.matches()) {
      throw version.invalid("a version that starts with a number, such as 1.0").toException();
    }
    if (!primaryKey.isEmpty()) {
      List<String> key = primaryKey.stream().map(Yaml::text).toList();
      add(Term.of(Kind.UNIQUE, key, primaryKey.get(0).location()));
    }
    boolean retired =
        header.find("status").filter(word -> word.text().equalsIgnoreCase("retired")).isPresent();
    return new DataContract(
        name.text(),
        version.text(),
        new BigInteger(parts.group(1)),
        retired,
        retired ? List.of() : List.copyOf(fields),
        retired ? List.of() : List.copyOf(terms),
        retired ? List.of() : unchecked.stream().distinct().toList(),
        name.location());
  }

  private static Optional<Yaml> flag(Yaml entry, String key) {
    return entry.find(key).filter(Yaml::flag);
  }
}
