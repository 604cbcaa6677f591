package dev.weir.benchmark.guards;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Real rows, cut into deliveries by their time.
 *
 * @param measures the columns that have a unit
 * @param categories the columns that have a few named values
 * @param texts the columns whose text can change its shape
 */
record DataSet(
    String name,
    List<String> header,
    String time,
    List<List<List<String>>> deliveries,
    List<String> measures,
    List<String> categories,
    List<String> texts) {
  private static final int MOST_DELIVERIES = 66;
  private static final int YEAR = "2026".length();
  private static final int MONTH = "2026-03".length();

  static DataSet meters(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        Files.readAllLines(file).stream().skip(lines.isEmpty() ? 0 : 1).forEach(lines::add);
      }
    }
    return of("meters", lines, "period", MONTH, "index", "region,type", "subscriber,region,type");
  }

  static DataSet birdStrikes(Path folder) throws IOException {
    return of(
        "bird strikes",
        Files.readAllLines(folder.resolve("birdstrikes.csv")),
        "Flight Date",
        MONTH,
        "Speed IAS in knots",
        "Phase of flight,Wildlife Size,Time of day",
        "Airport Name,Aircraft Make Model,Origin State,Wildlife Species");
  }

  static DataSet weather(Path folder) throws IOException {
    return of(
        "weather",
        Files.readAllLines(folder.resolve("weather.csv")),
        "date",
        MONTH,
        "precipitation,temp_max,temp_min,wind",
        "location",
        "location,weather");
  }

  static DataSet encounters(Path folder) throws IOException {
    return of(
        "encounters",
        sinceYear(2000, folder.resolve("synthea/encounters.csv"), "START"),
        "START",
        YEAR,
        "BASE_ENCOUNTER_COST,TOTAL_CLAIM_COST",
        "ENCOUNTERCLASS",
        "PATIENT,ENCOUNTERCLASS,DESCRIPTION");
  }

  /** The file has a date's parts only, so the date is added. */
  static DataSet births(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line : Files.readAllLines(folder.resolve("us_births.csv"))) {
      List<Integer> date =
          lines.isEmpty() ? List.of() : cells(line).stream().map(Integer::valueOf).toList();
      lines.add(
          line
              + ","
              + (date.isEmpty() ? "day" : LocalDate.of(date.get(0), date.get(1), date.get(2))));
    }
    return of("births", lines, "day", MONTH, "births", "day_of_week", "");
  }

  /** Before that, the synthetic patients have hardly a row a year. */
  private static List<String> sinceYear(int year, Path file, String time) throws IOException {
    List<String> lines = Files.readAllLines(file);
    int column = cells(lines.get(0)).indexOf(time);
    return Stream.concat(
            lines.stream().limit(1),
            lines.stream()
                .skip(1)
                .filter(line -> cells(line).get(column).compareTo(String.valueOf(year)) > 0))
        .toList();
  }

  /**
   * @param period how many characters of the time name a delivery
   */
  private static DataSet of(
      String name,
      List<String> lines,
      String time,
      int period,
      String measures,
      String categories,
      String texts) {
    List<String> header = cells(lines.get(0));
    SortedMap<String, List<List<String>>> periods = new TreeMap<>();
    for (String line : lines.subList(1, lines.size())) {
      List<String> row = cells(line);
      periods
          .computeIfAbsent(
              row.get(header.indexOf(time)).substring(0, period), unused -> new ArrayList<>())
          .add(row);
    }
    return new DataSet(
        name,
        header,
        time,
        periods.values().stream().skip(Math.max(0, periods.size() - MOST_DELIVERIES)).toList(),
        cells(measures),
        cells(categories),
        cells(texts));
  }

  /** None of the files quotes a field. */
  private static List<String> cells(String line) {
    return line.isEmpty() ? List.of() : List.of(line.split(",", -1));
  }

  String csv(List<List<String>> rows) {
    return Stream.concat(Stream.of(header), rows.stream())
        .map(row -> String.join(",", row) + "\n")
        .collect(Collectors.joining());
  }
}
