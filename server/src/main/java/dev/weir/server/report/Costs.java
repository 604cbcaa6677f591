package dev.weir.server.report;

import dev.weir.lake.usage.Usage;
import dev.weir.lake.usage.UsageLog;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.settings.Rates;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.TableEntry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the tables have cost over the latest days.
 *
 * @param rates null if weir.yml has none, and then every price is 0
 * @param tables the dearest first, or without rates the slowest
 * @param daily one for each day, oldest first, with the price of its work alone
 */
public record Costs(
    int days,
    @Nullable Rates rates,
    Line total,
    List<Line> owners,
    List<Line> tables,
    List<Line> daily) {
  private static final double GIGABYTE = 1e9;
  private static final double HOUR_MILLISECONDS = 3_600_000;
  private static final double MONTH_DAYS = 30;
  private static final String NOBODY = "No owner";
  private static final Comparator<Line> DEAREST =
      Comparator.comparingDouble(Line::price)
          .thenComparingLong(line -> line.usage().milliseconds())
          .reversed()
          .thenComparing(Line::name);

  /**
   * The cost of a table with its tests, of an owner, of a day or of everything.
   *
   * @param key a table's key in the catalog; null for any other line
   * @param storedBytes as they are now
   * @param price an estimate, which takes the storage to have been the same on every day
   */
  public record Line(
      String name,
      @Nullable String key,
      @Nullable String owner,
      Usage usage,
      long storedBytes,
      double price) {

    private Line plus(Line other) {
      return new Line(
          name,
          key,
          owner,
          usage.plus(other.usage),
          storedBytes + other.storedBytes,
          price + other.price);
    }

    private static Line empty(String name) {
      return new Line(name, null, null, Usage.NONE, 0, 0);
    }
  }

  /** The period ends with {@code today}, a day of UTC. */
  public static Costs of(
      Catalog catalog, UsageLog log, Optional<Rates> rates, LocalDate today, int days) {
    LocalDate first = today.minusDays(days - 1L);
    Rates prices = rates.orElse(new Rates("", 0, 0, 0, 0));
    Map<String, Usage> byTable = new HashMap<>();
    log.byNode(first).forEach((id, used) -> byTable.merge(payer(id, catalog), used, Usage::plus));
    List<Line> tables = new ArrayList<>();
    for (TableEntry table : catalog.entries()) {
      Usage used = byTable.getOrDefault(table.key(), Usage.NONE);
      long stored = table.stored() == null ? 0 : table.stored().bytes();
      double storage = stored / GIGABYTE * prices.perGbMonth() * days / MONTH_DAYS;
      if (used.steps() > 0 || stored > 0) {
        tables.add(
            new Line(
                table.name(),
                table.key(),
                table.owner(),
                used,
                stored,
                price(used, prices) + storage));
      }
    }
    Usage rest = byTable.get("");
    if (rest != null) {
      tables.add(new Line("Hooks and removed nodes", null, null, rest, 0, price(rest, prices)));
    }
    tables.sort(DEAREST);
    SortedMap<String, Line> owners = new TreeMap<>();
    for (Line line : tables) {
      String owner = Objects.requireNonNullElse(line.owner(), NOBODY);
      owners.put(owner, owners.getOrDefault(owner, Line.empty(owner)).plus(line));
    }
    SortedMap<String, Usage> byDay = log.byDay(first);
    List<Line> daily = new ArrayList<>();
    for (LocalDate day : first.datesUntil(today.plusDays(1)).toList()) {
      Usage used = byDay.getOrDefault(day.toString(), Usage.NONE);
      daily.add(new Line(day.toString(), null, null, used, 0, price(used, prices)));
    }
    return new Costs(
        days,
        rates.orElse(null),
        tables.stream().reduce(Line.empty("Total"), Line::plus),
        owners.values().stream().sorted(DEAREST).toList(),
        tables,
        daily);
  }

  /** The key of the table that a node's work counts for; empty if there is none. */
  private static String payer(String id, Catalog catalog) {
    String table =
        catalog
            .manifest()
            .find(id)
            .flatMap(
                node -> {
                  if (node instanceof DataTest test) {
                    return test.attachedTo().or(() -> test.parents().stream().findFirst());
                  }
                  return node instanceof UnitTest
                      ? node.parents().stream().findFirst()
                      : Optional.empty();
                })
            .orElse(id);
    return catalog.findNode(table).map(TableEntry::key).orElse("");
  }

  private static double price(Usage used, Rates rates) {
    return used.milliseconds() / HOUR_MILLISECONDS * rates.perHour()
        + used.bytesRead() / GIGABYTE * rates.perGbRead()
        + used.bytesWritten() / GIGABYTE * rates.perGbWritten();
  }
}
