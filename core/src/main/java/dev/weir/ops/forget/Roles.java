package dev.weir.ops.forget;

import dev.weir.engine.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What the columns of one table or view have to do with the people of a subject. Names compare
 * without regard to case.
 *
 * @param personal the columns that may say something about one person
 * @param blanked those that are, or are made of, a column that is to be blanked
 * @param varying those that a query gives differently each time
 * @param added those that a table has besides its query's, such as the end of a version
 */
record Roles(
    Map<String, Role> naming,
    Set<String> personal,
    Set<String> blanked,
    Set<String> varying,
    Set<String> added) {
  /** How a column names a person. The closest way comes first. */
  enum Role {
    /** It has the value of the person whose row it is. */
    KEY,
    /** It has a function of that value alone, such as its hash. */
    HASHED,
    /** It may have that value or its hash, or anything else. */
    MIXED,
    /** It has the value of one of a group, or of another row. */
    PICKED
  }

  static Roles none() {
    return new Roles(
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER), names(), names(), names(), names());
  }

  static SortedSet<String> names() {
    return new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  }

  void assign(String column, Role role) {
    naming.merge(column, role, (one, other) -> one.compareTo(other) < 0 ? one : other);
  }

  void include(Roles other) {
    other.naming.forEach(this::assign);
    personal.addAll(other.personal);
    blanked.addAll(other.blanked);
    varying.addAll(other.varying);
    added.addAll(other.added);
  }

  List<Column> that(List<Column> columns, Role... roles) {
    return columns.stream()
        .filter(column -> Arrays.asList(roles).contains(naming.get(column.name())))
        .toList();
  }

  /** Whether a type can hold a name or an address. */
  static boolean holdsText(Column column) {
    return column.type().contains("VARCHAR")
        || column.type().contains("JSON")
        || column.type().startsWith("ENUM");
  }
}
