package dev.weir.load.tables.iceberg;

import dev.weir.base.ErrorCode;
import dev.weir.load.tables.Depot;
import dev.weir.load.tables.TableFeed;
import dev.weir.load.tables.TablePlace;
import dev.weir.project.loads.Connector;
import dev.weir.project.loads.Origin;
import dev.weir.project.loads.Setting;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/** Reads {@code from: {iceberg: ...}}. */
public final class IcebergConnector implements Connector {
  private static final Pattern NUMBERED =
      Pattern.compile("v?(\\d{1,18})(-[^.]*)?(\\.gz)?\\.metadata\\.json(\\.gz)?");

  @Override
  public String word() {
    return "iceberg";
  }

  @Override
  public Origin read(Yaml from) {
    List<String> keys = new ArrayList<>(List.of("snapshot", "catalog"));
    keys.addAll(SourceCatalog.keys(from));
    TablePlace where = TablePlace.of(from, word(), keys);
    Setting place = where.name();
    Setting snapshot = from.find("snapshot").map(Setting::of).orElse(null);
    SourceCatalog catalog = from.find("catalog").isPresent() ? SourceCatalog.of(from) : null;
    return new TableFeed(
        where,
        depot -> {
          DepotFiles files = new DepotFiles(depot);
          try {
            TableMetadata metadata =
                catalog == null ? fromPath(place, files) : catalog.load(place.text(), files);
            return new IcebergTable(place, metadata, snapshot, files);
          } catch (RuntimeException failure) {
            throw depot.unreadable(failure);
          }
        });
  }

  private static TableMetadata fromPath(Setting place, DepotFiles files) {
    String given = files.depot().resolve(place.text());
    String file =
        given.matches(".*\\.metadata\\.json(\\.gz)?") ? given : newest(given, files.depot());
    TableMetadata metadata = TableMetadataParser.read(files, file);
    String folder = file.substring(0, file.lastIndexOf('/'));
    if (folder.endsWith("/metadata") && !metadata.properties().containsKey("write.metadata.path")) {
      // Iceberg's metadata has whole paths, which a copy of a table does not lie under.
      files.depot().redirect(metadata.location(), folder.substring(0, folder.lastIndexOf('/')));
    }
    return metadata;
  }

  private static String newest(String table, Depot depot) {
    SortedMap<Long, List<String>> byNumber = new TreeMap<>();
    for (Depot.Entry entry : depot.list(table + "/metadata")) {
      Matcher name = NUMBERED.matcher(entry.name());
      if (name.matches()) {
        byNumber
            .computeIfAbsent(Long.valueOf(name.group(1)), unused -> new ArrayList<>())
            .add(entry.name());
      }
    }
    List<String> names =
        byNumber.isEmpty() ? List.of() : byNumber.getOrDefault(byNumber.lastKey(), List.of());
    if (names.size() != 1) {
      throw depot
          .problem(
              ErrorCode.INVALID_CONFIG,
              names.isEmpty()
                  ? "is not there: it has no metadata/*.metadata.json."
                  : "has several newest metadata files: " + String.join(", ", names) + ".")
          .withHint("Name a table's folder or one metadata file, or give a name and its 'catalog'.")
          .toException();
    }
    return table + "/metadata/" + names.get(0);
  }
}
