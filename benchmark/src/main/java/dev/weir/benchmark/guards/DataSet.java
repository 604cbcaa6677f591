package dev.weir.benchmark.guards;

import dev.weir.base.Sql;
import dev.weir.benchmark.Duck;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rows, cut into deliveries.
 *
 * @param load the settings of the load that takes them
 * @param measures the columns that have a unit
 * @param categories the columns that have a few named values
 * @param texts the columns whose text can change its shape
 */
record DataSet(
    String name,
    List<String> header,
    Yaml load,
    List<List<List<String>>> deliveries,
    List<String> measures,
    List<String> categories,
    List<String> texts) {
  private static final int MOST_DELIVERIES = 66;

  /**
   * One set of a description.
   *
   * @param setup SQL that its query needs
   * @param folder has the files that its query names
   */
  record Described(Yaml set, String setup, Path folder) {
    static List<Described> all(Yaml description, Path folder) {
      description.allowOnly(List.of("setup", "sets"));
      String setup = description.find("setup").map(Yaml::text).orElse("");
      return description.require("sets").items().stream()
          .map(set -> new Described(set, setup, folder))
          .toList();
    }

    /** Empty if its file is not in the folder. */
    Optional<DataSet> read() throws SQLException {
      set.allowOnly(List.of("name", "source", "rows", "load", "measures", "categories", "texts"));
      try (Connection connection = Duck.open();
          Statement statement = connection.createStatement()) {
        statement.execute(
            "set threads = 1; set file_search_path = %s; %s"
                .formatted(Sql.literal(folder.toString()), setup));
        try (ResultSet rows =
            statement.executeQuery(
                "select dense_rank() over (order by delivery), * exclude (delivery, __place) from (select *, row_number() over () as __place from (%s)) order by __place"
                    .formatted(set.require("rows").text()))) {
          return Optional.of(of(set, rows));
        }
      } catch (SQLException failure) {
        if (String.valueOf(failure.getMessage()).contains("No files found that match")) {
          return Optional.empty();
        }
        throw failure;
      }
    }
  }

  private static DataSet of(Yaml set, ResultSet rows) throws SQLException {
    List<String> header = new ArrayList<>();
    for (int column = 2; column <= rows.getMetaData().getColumnCount(); column++) {
      header.add(rows.getMetaData().getColumnName(column));
    }
    SortedMap<Long, List<List<String>>> deliveries = new TreeMap<>();
    while (rows.next()) {
      List<String> row = new ArrayList<>();
      for (int column = 0; column < header.size(); column++) {
        row.add(Objects.requireNonNullElse(rows.getString(column + 2), ""));
      }
      deliveries.computeIfAbsent(rows.getLong(1), unused -> new ArrayList<>()).add(row);
    }
    return new DataSet(
        set.require("name").text(),
        header,
        set.get("load"),
        deliveries.values().stream()
            .skip(Math.max(0, deliveries.size() - MOST_DELIVERIES))
            .toList(),
        set.get("measures").texts(),
        set.get("categories").texts(),
        set.get("texts").texts());
  }

  boolean takesFaults() {
    return !(measures.isEmpty() && categories.isEmpty() && texts.isEmpty());
  }

  String csv(List<List<String>> rows) {
    return Stream.concat(Stream.of(header), rows.stream())
        .map(row -> row.stream().map(DataSet::field).collect(Collectors.joining(",", "", "\n")))
        .collect(Collectors.joining());
  }

  private static String field(String value) {
    return value.chars().anyMatch(each -> ",\"\r\n".indexOf(each) >= 0)
        ? '"' + value.replace("\"", "\"\"") + '"'
        : value;
  }
}
