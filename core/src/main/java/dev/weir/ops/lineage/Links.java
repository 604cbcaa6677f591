package dev.weir.ops.lineage;

import dev.weir.base.RelationName;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.Influence;
import dev.weir.model.lineage.Lineage;
import dev.weir.model.lineage.TableLineage;
import dev.weir.ops.lineage.LineageReport.Link;
import dev.weir.ops.lineage.LineageReport.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The links around each table and column, and the walks along them. */
final class Links {
  private final Lineage lineage;
  private final Map<Place, Spot> spots = new HashMap<>();
  private final Map<Spot, Place> places = new HashMap<>();
  private @Nullable Map<RelationName, List<TableLineage>> readers;

  /** A table or one of its columns, which compares as names do. */
  record Spot(RelationName table, @Nullable ColumnName column) {
    static Spot of(RelationName table) {
      return new Spot(table, null);
    }

    static Spot of(ColumnName column) {
      return new Spot(column.relation(), column);
    }
  }

  Links(Lineage lineage) {
    this.lineage = lineage;
  }

  /** Everything that has been placed so far. */
  Set<Spot> reached() {
    return places.keySet();
  }

  /** A spot under one spelling, however the queries write it. */
  Place place(Spot spot) {
    return places.computeIfAbsent(
        spot,
        unused -> {
          Place place =
              new Place(
                  lineage
                      .find(spot.table())
                      .map(TableLineage::name)
                      .orElse(spot.table())
                      .toString(),
                  spot.column() == null ? null : spot.column().name());
          spots.put(place, spot);
          return place;
        });
  }

  List<Link> upstream(Spot start, int depth) {
    return walk(start, depth, this::into, Link::from);
  }

  /** A column that only bears on a table's rows leads to that table, and no further. */
  List<Link> downstream(Spot start, int depth) {
    return walk(
        start,
        depth,
        spot -> start.column() != null && spot.column() == null ? List.of() : outOf(spot),
        Link::to);
  }

  /**
   * What decides the rows that a column is computed over: the tables above it, the columns that
   * bear on the rows of each, and what those are made from.
   */
  List<Link> indirectUpstream(Spot column, int depth) {
    return walk(
        Spot.of(column.table()),
        depth,
        spot -> Stream.concat(deciding(spot), into(spot).stream()).toList(),
        Link::from);
  }

  /** The links between the tables below those whose rows a column decides. */
  List<Link> indirectDownstream(Spot column, int depth) {
    return walk(column, depth, this::outOf, Link::to).stream()
        .filter(link -> link.from().column() == null)
        .toList();
  }

  private Stream<Link> deciding(Spot spot) {
    return lineage.find(spot.table()).filter(table -> spot.column() == null).stream()
        .flatMap(table -> into(spot, table.query().rows()));
  }

  private List<Link> walk(
      Spot start, int depth, Function<Spot, List<Link>> around, Function<Link, Place> far) {
    List<Link> links = new ArrayList<>();
    Set<Place> seen = new HashSet<>(List.of(place(start)));
    List<Place> frontier = List.of(place(start));
    for (int step = 0; step < depth && !frontier.isEmpty(); step++) {
      List<Link> found =
          frontier.stream().map(spots::get).flatMap(spot -> around.apply(spot).stream()).toList();
      links.addAll(found);
      frontier = found.stream().map(far).filter(seen::add).toList();
    }
    return links;
  }

  private List<Link> into(Spot spot) {
    if (spot.column() == null) {
      return lineage.find(spot.table()).stream()
          .flatMap(table -> table.query().relations().stream())
          .map(input -> link(Spot.of(input), spot, List.of()))
          .toList();
    }
    return lineage.find(spot.column()).stream()
        .flatMap(column -> into(spot, column.sources()))
        .toList();
  }

  private Stream<Link> into(Spot spot, SortedSet<Edge> sources) {
    return Edge.byColumn(sources).entrySet().stream()
        .map(source -> link(Spot.of(source.getKey()), spot, source.getValue()));
  }

  private List<Link> outOf(Spot spot) {
    List<Link> links = new ArrayList<>();
    for (TableLineage reader : readers().getOrDefault(spot.table(), List.of())) {
      ColumnName read = spot.column();
      if (read == null) {
        links.add(link(spot, Spot.of(reader.name()), List.of()));
        continue;
      }
      Set<ColumnLineage> columns = new LinkedHashSet<>(reader.query().columns());
      reader.query().column(read.name()).ifPresent(columns::add);
      for (ColumnLineage column : columns) {
        use(read, column.sources(), Spot.of(new ColumnName(reader.name(), column.name())))
            .ifPresent(links::add);
      }
      use(read, reader.query().rows(), Spot.of(reader.name())).ifPresent(links::add);
    }
    return links;
  }

  private Optional<Link> use(ColumnName read, SortedSet<Edge> sources, Spot user) {
    List<Influence> influences =
        sources.stream()
            .filter(source -> source.column().equals(read))
            .map(Edge::influence)
            .toList();
    return influences.isEmpty()
        ? Optional.empty()
        : Optional.of(link(Spot.of(read), user, influences));
  }

  private Link link(Spot from, Spot to, List<Influence> influences) {
    return new Link(place(from), place(to), influences);
  }

  private Map<RelationName, List<TableLineage>> readers() {
    if (readers == null) {
      readers = new HashMap<>();
      for (RelationName name : lineage.names()) {
        TableLineage reader = lineage.find(name).orElseThrow();
        for (RelationName input : reader.query().relations()) {
          readers.computeIfAbsent(input, unused -> new ArrayList<>()).add(reader);
        }
      }
    }
    return readers;
  }
}
