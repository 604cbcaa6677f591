package dev.weir.load.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.loads.Newest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Picks the files of the newest delivery. */
final class NewestDelivery {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int NUMBER_WIDTH = 40;

  /** Files that are copied together get their times in any order. */
  private static final long SAME_TIME_NANOS = 1_000_000_000;

  private record Group(String name, String order, long modified, List<SourceFile> files) {
    static Group of(String name, List<SourceFile> files) {
      long modified =
          files.stream().mapToLong(file -> file.stamp().modifiedNanos()).max().orElseThrow();
      String order =
          NUMBER
              .matcher(name)
              .replaceAll(
                  number ->
                      "0".repeat(Math.max(0, NUMBER_WIDTH - number.group().length()))
                          + number.group());
      return new Group(name, order, modified, files);
    }
  }

  private NewestDelivery() {}

  static List<SourceFile> among(List<SourceFile> files, Newest newest) {
    if (files.isEmpty()) {
      return files;
    }
    Map<String, List<SourceFile>> byName = new TreeMap<>();
    for (SourceFile file : files) {
      String name = newest.unit() == Newest.Unit.FILE ? file.name() : file.folder();
      byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
    }
    List<Group> groups =
        byName.entrySet().stream().map(each -> Group.of(each.getKey(), each.getValue())).toList();
    Group last = Collections.max(groups, Comparator.comparing(Group::order));
    Group latest =
        Collections.max(
            groups, Comparator.comparingLong(Group::modified).thenComparing(Group::order));
    if (newest.order() == Newest.Order.BOTH
        && latest.modified() - last.modified() > SAME_TIME_NANOS) {
      throw Problem.of(
              ErrorCode.INVALID_DATA,
              "It is unclear which delivery is the newest: %s comes last by name, but %s was"
                  + " written later.",
              last.name(),
              latest.name())
          .at(newest.location())
          .withHint("Set 'from.newest_by' to name or time.")
          .toException();
    }
    return (newest.order() == Newest.Order.TIME ? latest : last).files();
  }
}
