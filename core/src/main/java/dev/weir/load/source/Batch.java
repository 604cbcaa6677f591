package dev.weir.load.source;

import java.util.List;
import java.util.stream.Stream;

/**
 * One delivery of a feed. Its rows stay in the engine or in files, and are taken before the reader
 * is called again. Its digest is worked out from its positions and its rows.
 *
 * @param name what people call it, such as {@code orders 0:100-250}; the same for the same
 *     positions
 * @param position where the next batch begins
 * @param rows a query for the load's session, which may run more than once
 * @param count the number of rows, counted apart from the query where that can be done
 * @param fields a batch with none says nothing about the source's columns
 */
public record Batch(
    String name,
    String position,
    String rows,
    long count,
    List<Field> fields,
    Marks marks,
    List<Effect> effects) {
  public Batch {
    fields = List.copyOf(fields);
    effects = List.copyOf(effects);
  }

  public static Batch of(
      String name, String position, String rows, long count, List<Field> fields) {
    return new Batch(name, position, rows, count, fields, Marks.NONE, List.of());
  }

  /** A batch that only moves the position. */
  public static Batch empty(String name, String position) {
    return of(name, position, "select 1 where false", 0, List.of());
  }

  public Batch with(Marks rowMarks) {
    return new Batch(name, position, rows, count, fields, rowMarks, effects);
  }

  public Batch with(Effect effect) {
    List<Effect> all = Stream.concat(effects.stream(), Stream.of(effect)).toList();
    return new Batch(name, position, rows, count, fields, marks, all);
  }

  public <T extends Effect> List<T> effects(Class<T> kind) {
    return effects.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
