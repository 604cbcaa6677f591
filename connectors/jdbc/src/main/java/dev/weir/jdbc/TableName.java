package dev.weir.jdbc;

import dev.weir.jdbc.dialect.Place;
import dev.weir.project.yaml.Yaml;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table's name, with its schema and catalog if they are given. As in SQL, a plain word takes the
 * case that the database keeps names in, and one in double quotes or square brackets stays as it
 * is.
 */
public record TableName(List<String> parts) {
  private static final String BRACKETED = "\\[(?:[^\\]]|]])++](?![^.])";
  private static final String PART = "\"(?:[^\"]|\"\")++\"|" + BRACKETED + "|[^.\"]++";

  public static TableName of(Yaml value) {
    if (!value.text().matches("(?:%1$s)(?:\\.(?:%1$s)){0,2}".formatted(PART))) {
      throw value.invalid("a table's name, such as public.orders").toException();
    }
    return new TableName(
        Pattern.compile(PART).matcher(value.text()).results().map(MatchResult::group).toList());
  }

  public String text() {
    return String.join(".", parts);
  }

  /** Another table in the same schema. */
  public TableName sibling(String name) {
    List<String> other = new ArrayList<>(parts);
    other.set(parts.size() - 1, name);
    return new TableName(other);
  }

  public String sql(Database database) {
    return database.run(this::stored).stream()
        .map(database::quote)
        .collect(Collectors.joining("."));
  }

  /** The columns of the table's primary key, if it has one. */
  public List<String> primaryKey(Database database) {
    String name = sql(database);
    return database.run(open -> database.dialect().primaryKey(open, place(open), name)).stream()
        .sorted()
        .toList();
  }

  public boolean exists(Database database) {
    return database.run(
        connection -> {
          Place place = place(connection);
          DatabaseMetaData facts = connection.getMetaData();
          boolean exact = database.dialect().heedsCase(facts);
          try (ResultSet tables =
              facts.getTables(place.catalog(), place.schema(), place.table(), null)) {
            // The names that were asked for are patterns, in which _ stands for any character.
            while (tables.next()) {
              String name = tables.getString("TABLE_NAME");
              if (exact ? name.equals(place.table()) : name.equalsIgnoreCase(place.table())) {
                return true;
              }
            }
            return false;
          }
        });
  }

  private Place place(Connection connection) throws SQLException {
    List<String> names = stored(connection);
    String table = names.get(names.size() - 1);
    if (names.size() == 3) {
      return new Place(names.get(0), names.get(1), table);
    }
    if (names.size() == 1) {
      return new Place(connection.getCatalog(), connection.getSchema(), table);
    }
    return connection.getMetaData().supportsSchemasInDataManipulation()
        ? new Place(connection.getCatalog(), names.get(0), table)
        : new Place(names.get(0), null, table);
  }

  private List<String> stored(Connection connection) throws SQLException {
    DatabaseMetaData facts = connection.getMetaData();
    List<String> names = new ArrayList<>();
    for (String part : parts) {
      if (part.startsWith("\"")) {
        names.add(part.substring(1, part.length() - 1).replace("\"\"", "\""));
      } else if (part.matches(BRACKETED)) {
        names.add(part.substring(1, part.length() - 1).replace("]]", "]"));
      } else if (part.matches("\\w+") && facts.storesUpperCaseIdentifiers()) {
        names.add(part.toUpperCase(Locale.ROOT));
      } else if (part.matches("\\w+") && facts.storesLowerCaseIdentifiers()) {
        names.add(part.toLowerCase(Locale.ROOT));
      } else {
        names.add(part);
      }
    }
    return names;
  }
}
