package dev.weir.load;

import static dev.weir.load.rows.DeliveredNames.fold;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Location;
import dev.weir.engine.Column;
import dev.weir.load.LoadColumns.Difference;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import dev.weir.load.files.FolderColumns.Value;
import dev.weir.load.files.SourceFile;
import dev.weir.load.read.Header;
import dev.weir.project.loads.FileOrigin.Format;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Brings a file's own columns, and those of its folders, through the load's gate. */
final class FileColumns {
  private static final Pattern WHOLE_TYPE = Pattern.compile("(?i)[a-z]*int(eger|\\d*)");

  private final Bay bay;
  private final FileSelection selection;
  private final LoadColumns columns;
  private final boolean isFirstLoad;

  /**
   * Where a file's values go.
   *
   * @param all the slots of its own columns, and then those that only its folders fill
   */
  record Slots(List<Integer> all, List<Integer> own, Map<Integer, Value> folders) {}

  FileColumns(Bay bay, FileSelection selection) {
    this.bay = bay;
    this.selection = selection;
    this.columns = bay.columns();
    this.isFirstLoad = columns.names().isEmpty();
  }

  /** The type that a column is declared or stored with. */
  Optional<String> typeOf(String column) {
    return bay.load().columns().stream()
        .filter(declared -> fold(declared.key()).equals(fold(column)))
        .map(declared -> declared.text().strip().toUpperCase(Locale.ROOT))
        .findFirst()
        .or(
            () ->
                columns
                    .stored(column)
                    .filter(stored -> !bay.state().columns().untyped().contains(stored.name()))
                    .map(Column::type));
  }

  /** Empty if the file is held. */
  Optional<Slots> admit(Content content, Header header) {
    SourceFile file = content.file();
    // An array of no records says that there are no rows, whatever the columns are.
    if (header.names().isEmpty()) {
      return Optional.of(new Slots(columns.admit(columns.names()), List.of(), Map.of()));
    }
    List<Value> folders = folders(file);
    Map<String, String> names = new LinkedHashMap<>();
    header.names().forEach(name -> names.put(fold(name), name));
    folders.forEach(folder -> names.putIfAbsent(fold(folder.name()), folder.name()));
    names.values().stream().filter(LoadColumns::isBookkeeping).forEach(name -> refuse(file, name));
    List<String> places = List.copyOf(names.keySet());
    return slots(content, header, List.copyOf(names.values()))
        .map(
            slots -> {
              Map<Integer, Value> bySlot = new TreeMap<>();
              folders.forEach(it -> bySlot.put(slots.get(places.indexOf(fold(it.name()))), it));
              List<Integer> own = slots.subList(0, header.names().size());
              columns.makeOptional(
                  IntStream.range(0, own.size())
                      .filter(index -> header.isSparse(header.names().get(index)))
                      .mapToObj(index -> columns.names().get(own.get(index)))
                      .toList());
              return new Slots(slots, own, bySlot);
            });
  }

  private Optional<List<Integer>> slots(Content content, Header header, List<String> names) {
    // A file that a replacing load reads again had its columns accepted the first time.
    if (selection.log().isUnchanged(content.file(), content::digest)) {
      return Optional.of(columns.admit(names));
    }
    // Records leave out keys that have no value, so the first files teach each other their keys,
    // unless one key seems to stand for another. A document's row has none of its own to lose.
    Difference difference = columns.compare(names);
    boolean isLearning = isFirstLoad && header.mayLeaveKeysOut();
    boolean isDocument = content.format() == Format.DOCUMENT;
    if (((isLearning || isDocument) && difference.added().isEmpty())
        || (isLearning && difference.missing().isEmpty())) {
      List<Integer> slots = columns.admit(names);
      columns.makeOptional(difference.added());
      columns.makeOptional(difference.missing());
      return Optional.of(slots);
    }
    return bay.gate().admit(new Delivery(content.file().name(), content.digest()), names);
  }

  private List<Value> folders(SourceFile file) {
    List<Value> folders = selection.unpacker().folders(file);
    Set<String> seen = new HashSet<>();
    for (Value folder : folders) {
      if (!seen.add(fold(folder.name()))) {
        throw new BadFileException(
            ErrorCode.INVALID_DATA,
            Location.of(file.name()),
            "Two of the file's folders give the column '" + folder.name() + "' different values.",
            "Rename one of them, or set 'from.folder_columns: false'.");
      }
    }
    return folders.stream().map(this::unpadded).toList();
  }

  /** Folders such as month=03 are padded so that they sort. */
  private Value unpadded(Value folder) {
    String text = folder.text();
    return text != null && typeOf(folder.name()).filter(WHOLE_TYPE.asMatchPredicate()).isPresent()
        ? new Value(folder.name(), text.replaceFirst("^0+(?=\\d+$)", ""))
        : folder;
  }

  private static void refuse(SourceFile file, String name) {
    throw new BadFileException(
        ErrorCode.INVALID_DATA,
        Location.of(file.name()),
        "The file has a column '" + name + "', which is one that the load adds itself.",
        "Rename the column in the file, or leave it out.");
  }
}
