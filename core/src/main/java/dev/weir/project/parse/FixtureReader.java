package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.context.References;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads the rows of unit tests: in place, from a fixture file, or from a seed. */
record FixtureReader(List<PackageFiles> packages, References references) {
  private enum Format {
    DICT,
    CSV,
    SQL
  }

  /** The rows of one {@code given} or {@code expect} of a test in the named package. */
  UnitTest.Fixture read(Yaml entry, String packageName) {
    Format format = entry.find("format").map(word -> word.choice(Format.class)).orElse(Format.DICT);
    Optional<Yaml> named = entry.find("fixture");
    if (named.isPresent()) {
      if (format == Format.DICT) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG, "A fixture file needs 'format: csv' or 'format: sql'.")
            .at(named.get().location())
            .toException();
      }
      ProjectFile file = fixtureFile(named.get(), format, packageName);
      return fromText(format, file.read(), file.location());
    }
    if (format == Format.DICT && entry.find("rows").isEmpty()) {
      Optional<Definition> seed =
          entry
              .find("input")
              .filter(input -> !input.text().strip().equals("this"))
              .flatMap(input -> references.find(Calls.read(input), packageName))
              .filter(node -> node.id().startsWith(ResourceType.SEED.word() + "."));
      if (seed.isPresent()) {
        return seedRows(seed.get());
      }
    }
    Yaml rows = entry.require("rows");
    if (format != Format.DICT) {
      return fromText(format, rows.text(), rows.location());
    }
    for (Yaml row : rows.items()) {
      if (!row.isMapping()) {
        throw row.invalid("a list of mappings from columns to values").toException();
      }
    }
    return new UnitTest.Values(rows.items(), rows.location());
  }

  private PackageFiles filesOf(String packageName) {
    return packages.stream()
        .filter(each -> each.owner().name().equals(packageName))
        .findFirst()
        .orElseThrow();
  }

  private ProjectFile fixtureFile(Yaml name, Format format, String packageName) {
    PackageFiles files = filesOf(packageName);
    String extension = "." + format.name().toLowerCase(Locale.ROOT);
    List<ProjectFile> all =
        files.find(
            files.owner().testPaths().stream().map(path -> path + "/fixtures").toList(), extension);
    List<ProjectFile> found = all.stream().filter(file -> file.stem().equals(name.text())).toList();
    if (found.isEmpty()) {
      throw Problem.of(
              ErrorCode.NODE_NOT_FOUND, "There is no fixture file %s%s.", name.text(), extension)
          .at(name.location())
          .withHint("Put it in the folder 'fixtures' of a test path.")
          .suggesting(name.text(), all.stream().map(ProjectFile::stem).toList())
          .toException();
    }
    if (found.size() > 1) {
      throw Duplicates.of(
          "The fixture '" + name.text() + "'", found.get(1).location(), found.get(0).location());
    }
    return found.get(0);
  }

  private UnitTest.Fixture seedRows(Definition seed) {
    Origin origin = seed.origin();
    ProjectFile file =
        new ProjectFile(filesOf(seed.packageName()).owner(), origin.file(), origin.path());
    return csv(file.read(), TypedNodes.required(seed, "delimiter").text(), origin.location());
  }

  private static UnitTest.Fixture fromText(Format format, String text, Location place) {
    return format == Format.SQL ? new UnitTest.Query(text, place) : csv(text, ",", place);
  }

  private static UnitTest.Values csv(String text, String delimiter, Location place) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setTrailingData(true).get();
    List<CSVRecord> records;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      records = parser.getRecords();
    } catch (IOException | UncheckedIOException malformed) {
      throw Problem.of(
              ErrorCode.INVALID_DATA, "These rows are not CSV (%s).", malformed.getMessage())
          .at(place)
          .toException(malformed);
    }
    List<Yaml> rows = new ArrayList<>();
    for (int index = 1; index < records.size(); index++) {
      CSVRecord header = records.get(0);
      CSVRecord fields = records.get(index);
      if (fields.size() > header.size()) {
        throw Problem.of(ErrorCode.INVALID_DATA, "Row %d has more fields than the header.", index)
            .at(place)
            .withHint("Put quotes around a field that holds the delimiter.")
            .toException();
      }
      Map<String, @Nullable Object> row = new LinkedHashMap<>();
      for (int column = 0; column < header.size(); column++) {
        boolean empty = column >= fields.size() || fields.get(column).isEmpty();
        row.put(header.get(column), empty ? null : fields.get(column));
      }
      rows.add(Yaml.of("rows", row, place));
    }
    return new UnitTest.Values(List.copyOf(rows), place);
  }
}
