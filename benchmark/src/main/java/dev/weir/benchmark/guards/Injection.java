package dev.weir.benchmark.guards;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spoils one delivery of a data set. */
record Injection(DataSet data, int position, Random random) {
  /** Empty if the data has nothing for the fault to spoil. */
  Optional<List<List<String>>> of(Fault fault, double size) {
    List<String> any = Stream.concat(data.measures().stream(), data.texts().stream()).toList();
    List<List<String>> spoilt =
        switch (fault) {
          case SKIPPED_PERIOD ->
              position + size < data.deliveries().size()
                  ? data.deliveries().get(position + (int) size)
                  : rows();
          case SENT_AGAIN -> {
            List<List<String>> earlier = some(data.deliveries().get(position - 1), size);
            yield size > 1 ? earlier : both(earlier, rows());
          }
          case REPEATS -> both(rows(), some(rows(), size));
          case UNIT -> change(data.measures(), 1, value -> times(value, size));
          case UNIT_IN_SOME_ROWS -> change(data.measures(), size, value -> times(value, 1000));
          case MISSING_CATEGORY -> withoutCategory(size);
          case COLLAPSE -> some(rows(), size);
          case SURGE -> surge(size);
          case NULLS -> change(any, size, value -> "");
          case PLACEHOLDERS ->
              change(any, size, value -> value.matches("[-\\d.]+") ? "-999" : "N/A");
          case TEXT_SHAPE -> change(data.texts(), size, reshaping());
          case ENCODING -> change(data.texts(), size, value -> value.replaceFirst("\\p{L}", "Ã©"));
          case SWAPPED_COLUMNS -> swap(size);
        };
    return spoilt.equals(rows()) ? Optional.empty() : Optional.of(spoilt);
  }

  private List<List<String>> rows() {
    return data.deliveries().get(position);
  }

  /** A share of some things, rounded up, in a new order. */
  private <T> List<T> some(List<T> all, double share) {
    List<T> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, (int) Math.min(all.size(), Math.ceil(all.size() * share)));
  }

  private static List<List<String>> both(List<List<String>> first, List<List<String>> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private int pick(List<String> columns) {
    return data.header().indexOf(columns.get(random.nextInt(columns.size())));
  }

  private List<List<String>> change(
      List<String> columns, double share, UnaryOperator<String> change) {
    if (columns.isEmpty()) {
      return rows();
    }
    int column = pick(columns);
    return edit(
        share,
        row -> !row.get(column).isEmpty() && !change.apply(row.get(column)).equals(row.get(column)),
        row -> row.set(column, change.apply(row.get(column))));
  }

  private List<List<String>> edit(
      double share, Predicate<List<String>> fits, Consumer<List<String>> change) {
    List<List<String>> rows = rows().stream().<List<String>>map(ArrayList::new).toList();
    some(rows.stream().filter(fits).toList(), share).forEach(change);
    return rows;
  }

  /** Whole numbers stay whole, or the column's type would give the fault away. */
  private static String times(String value, double factor) {
    double product = Double.parseDouble(value) * factor;
    if (product == 0) {
      return value;
    }
    return value.contains(".")
        ? String.format(Locale.ROOT, "%.3f", product)
        : Long.toString(Math.round(product));
  }

  private UnaryOperator<String> reshaping() {
    return switch (random.nextInt(4)) {
      case 0 -> value -> value.substring(0, (value.length() + 1) / 2);
      case 1 -> value -> value + "   ";
      case 2 -> value -> "id:" + value;
      default ->
          value -> {
            String upper = value.toUpperCase(Locale.ROOT);
            return upper.equals(value) ? value.toLowerCase(Locale.ROOT) : upper;
          };
    };
  }

  /** Steady is what every delivery so far has had. */
  private List<List<String>> withoutCategory(double rank) {
    if (data.categories().isEmpty()) {
      return rows();
    }
    int column = pick(data.categories());
    Map<String, Long> counts =
        rows().stream()
            .collect(
                Collectors.groupingBy(row -> row.get(column), TreeMap::new, Collectors.counting()));
    for (List<List<String>> earlier : data.deliveries().subList(0, position)) {
      counts.keySet().retainAll(earlier.stream().map(row -> row.get(column)).toList());
    }
    if (counts.isEmpty()) {
      return rows();
    }
    String gone =
        counts.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .toList()
            .get((int) (rank * counts.size()))
            .getKey();
    return rows().stream().filter(row -> !row.get(column).equals(gone)).toList();
  }

  /** Each new row takes each value from another row, so that few of them are repeats. */
  private List<List<String>> surge(double factor) {
    return both(
        rows(),
        Stream.generate(
                () ->
                    IntStream.range(0, data.header().size())
                        .mapToObj(column -> rows().get(random.nextInt(rows().size())).get(column))
                        .toList())
            .limit((long) (rows().size() * (factor - 1)))
            .toList());
  }

  /** The two are of one type, or the type would give the fault away. */
  private List<List<String>> swap(double share) {
    List<List<String>> families =
        Stream.of(data.measures(), data.texts()).filter(family -> family.size() > 1).toList();
    if (families.isEmpty()) {
      return rows();
    }
    List<String> pair = some(families.get(random.nextInt(families.size())), 1);
    int first = data.header().indexOf(pair.get(0));
    int second = data.header().indexOf(pair.get(1));
    return edit(share, row -> true, row -> Collections.swap(row, first, second));
  }
}
