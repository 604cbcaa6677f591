package dev.weir.load.rows;

import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The raw rows that are kept on disk. They take no memory there, and are read back faster than the
 * engine reads what it has spilled.
 */
final class Shelf {
  /** Row numbers of a part begin at a multiple of this, far above those of rows in memory. */
  private static final long PART_ROWS = 1L << 40;

  /** The types whose every value comes back from a file as it went in. */
  private static final Set<String> KEPT_TYPES =
      Set.of(
          "VARCHAR",
          "JSON",
          "BLOB",
          "UUID",
          "BOOLEAN",
          "TINYINT",
          "SMALLINT",
          "INTEGER",
          "BIGINT",
          "FLOAT",
          "DOUBLE",
          "DECIMAL",
          "DATE",
          "TIME",
          "TIMESTAMP",
          "TIMESTAMP WITH TIME ZONE");

  private final Session session;
  private final List<Part> parts = new ArrayList<>();
  private final Set<Integer> sampled = new HashSet<>();
  private final Map<Integer, Packing> packings = new TreeMap<>();
  private boolean hashes;
  private int hidden;

  /**
   * One file of rows.
   *
   * @param rows a query of them
   * @param columns what it has, besides the row number
   * @param hashed the slots, with their types, that its hash is of, if it has one
   * @param deleted conditions for the rows that are gone
   */
  private record Part(
      String rows, Set<String> columns, Map<Integer, String> hashed, List<String> deleted) {}

  Shelf(Session session) {
    this.session = session;
  }

  /** Has each row's hash stored with it from now on, while its texts are at hand. */
  void keepHashes() {
    hashes = true;
  }

  boolean keepsHashes() {
    return hashes;
  }

  /**
   * Takes a query's rows, unless a type stands in the way.
   *
   * @param untyped the slots of texts whose source gives them no type
   */
  boolean take(String query, RawColumns all, List<Integer> untyped, RowOrder order) {
    Map<String, String> types = all.types();
    if (!types.values().stream().allMatch(Shelf::isKept)) {
      return false;
    }
    List<String> given = session.describe(query).stream().map(Column::name).toList();
    List<Packing> packed =
        choosePackings(
            query, untyped.stream().filter(slot -> given.contains(RawTable.slot(slot))).toList());

    List<String> stored = new ArrayList<>(given);
    StringBuilder values = new StringBuilder();
    StringBuilder texts = new StringBuilder();
    Set<String> columns = new HashSet<>(given);
    for (Packing packing : packed) {
      String slot = RawTable.slot(packing.slot());
      stored.remove(slot);
      stored.addAll(List.of(packing.value(), packing.left() + " as " + packing.rest()));
      values.append(", ").append(packing.packed()).append(" as ").append(packing.value());
      texts.append(", ").append(packing.unpacked()).append(" as ").append(slot);
      columns.addAll(List.of(packing.value(), packing.rest()));
    }
    if (hashes) {
      stored.add(all.hash(session.loadDialect()) + " as " + RawTable.HASH);
    }
    String file =
        session.setAside(
            "select %s from (select *%s from (select %s from (%s)))"
                .formatted(String.join(", ", stored), values, all.from(columns), query),
            order);
    parts.add(
        new Part(
            "select %d + file_row_number as %s, *%s from %s"
                .formatted((parts.size() + 1) * PART_ROWS, RawTable.ROW, texts, file),
            columns,
            hashes ? all.slots() : Map.of(),
            new ArrayList<>()));
    return true;
  }

  /** A slot's first rows on the shelf decide its packing, so that it is the same in all parts. */
  private List<Packing> choosePackings(String query, List<Integer> texts) {
    Packing.suiting(
            session, query, texts.stream().filter(Predicate.not(sampled::contains)).toList())
        .forEach(packing -> packings.put(packing.slot(), packing));
    sampled.addAll(texts);
    return texts.stream().filter(packings::containsKey).map(packings::get).toList();
  }

  Optional<Packing> packing(int slot) {
    return Optional.ofNullable(packings.get(slot));
  }

  /** Leaves the parts so far out of {@link #queries} and {@link #delete}. */
  void hideAll() {
    hidden = parts.size();
  }

  /** Ends the hiding, and tells whether there was any. */
  boolean showAll() {
    boolean wasHiding = hidden > 0;
    hidden = 0;
    return wasHiding;
  }

  private List<Part> visible() {
    return parts.subList(hidden, parts.size());
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  /** A query for each part, with the columns of {@link #complete}. */
  List<String> queries(RawColumns all) {
    List<String> queries = new ArrayList<>();
    for (Part part : visible()) {
      boolean isHashed = !part.hashed().isEmpty() && part.hashed().equals(all.slots());
      StringBuilder query =
          new StringBuilder(
              complete(
                  part.rows(),
                  part.columns(),
                  all,
                  isHashed ? RawTable.HASH : all.hash(session.loadDialect())));
      String joint = " where ";
      for (String condition : part.deleted()) {
        query.append(joint).append("(").append(condition).append(") is not true");
        joint = " and ";
      }
      queries.add(query.toString());
    }
    return queries;
  }

  /** A query with the same columns as the parts', of rows that lie elsewhere and have all. */
  String alike(String rows, RawColumns all) {
    return complete(rows, all.types().keySet(), all, all.hash(session.loadDialect()));
  }

  /** Each row's number, all of its columns, its hash, and the columns of the packings. */
  private String complete(String rows, Set<String> columns, RawColumns all, String hash) {
    List<String> carried = new ArrayList<>(List.of(RawTable.ROW, all.from(columns)));
    List<String> shown = new ArrayList<>(List.of(RawTable.ROW));
    shown.addAll(all.types().keySet());
    shown.add(hash + " as " + RawTable.HASH);
    if (hash.equals(RawTable.HASH)) {
      carried.add(hash);
    }
    for (Packing packing : packings.values()) {
      if (columns.contains(packing.value())) {
        carried.addAll(List.of(packing.value(), packing.rest()));
        shown.addAll(List.of(packing.value(), packing.rest()));
      } else {
        shown.add("null::" + packing.type() + " as " + packing.value());
        shown.add(RawTable.slot(packing.slot()) + " as " + packing.rest());
      }
    }
    return "select %s from (select %s from (%s))"
        .formatted(String.join(", ", shown), String.join(", ", carried), rows);
  }

  void delete(String condition) {
    visible().forEach(part -> part.deleted().add(condition));
  }

  static boolean isKept(String type) {
    return KEPT_TYPES.contains(type.replaceAll("\\(\\d+, ?\\d+\\)|\\[]", ""));
  }
}
