package dev.weir.load.read;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A field of a Parquet file's schema, which the footer holds as a flat list.
 *
 * @param repetition the highest level of repetition that the field has
 * @param definition the level of definition at which it is not null
 */
record ParquetField(
    SchemaElement element,
    List<String> path,
    int repetition,
    int definition,
    List<ParquetField> children) {

  static ParquetField root(List<SchemaElement> schema) {
    Iterator<SchemaElement> elements = schema.iterator();
    ParquetField root = new ParquetField(elements.next(), List.of(), 0, 0, new ArrayList<>());
    while (elements.hasNext()) {
      root.children.add(root.read(elements));
    }
    return root;
  }

  /** A field that could stand in this one. */
  ParquetField child(SchemaElement child) {
    FieldRepetitionType kind = child.getRepetition_type();
    return new ParquetField(
        child,
        Stream.concat(path.stream(), Stream.of(child.getName())).toList(),
        repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0),
        definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1),
        new ArrayList<>());
  }

  Optional<ParquetField> named(String name) {
    return children.stream().filter(child -> child.element.getName().equals(name)).findFirst();
  }

  /** This field and all that are in it, in the footer's order. */
  Stream<ParquetField> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(ParquetField::all));
  }

  /** The fields that have values, in the order of a row group's columns. */
  List<ParquetField> leaves() {
    return all().filter(ParquetField::isLeaf).toList();
  }

  boolean isLeaf() {
    return children.isEmpty() && element.isSetType();
  }

  private ParquetField read(Iterator<SchemaElement> elements) {
    ParquetField field = child(elements.next());
    for (int count = field.element.getNum_children(); count > 0; count--) {
      field.children.add(field.read(elements));
    }
    return field;
  }
}
