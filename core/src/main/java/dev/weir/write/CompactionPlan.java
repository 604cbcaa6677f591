package dev.weir.write;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.util.StructLikeWrapper;

/**
 * Which files of a table are worth writing anew.
 *
 * <p>Small files of a partition are merged once several of like size have gathered, so a row is
 * rewritten only a few times in its life. A file is rewritten once a tenth of it is deleted. Until
 * then its delete files are merged, which is far cheaper.
 */
final class CompactionPlan {
  /** So many small files, or delete files of one data file, are merged. */
  static final int CROWD = 4;

  /** Up to this many rows, reading a file costs about what opening it does. */
  private static final long TINY_ROWS = 10_000;

  /** A file of more rows is left as it is, however few bytes they take. */
  private static final long SMALL_ROWS = 250_000;

  private static final int DELETED_SHARE = 10;

  private CompactionPlan() {}

  /**
   * The files whose live rows are to go into new ones, the cheapest gains first.
   *
   * @param files of one partition spec
   * @param budgetRows nothing more is taken up once so many rows are to be written
   */
  static List<FileScanTask> rewrites(List<FileScanTask> files, long fileBytes, long budgetRows) {
    List<List<FileScanTask>> jobs = new ArrayList<>();
    for (List<FileScanTask> partition : partitions(files)) {
      List<FileScanTask> crowd = crowd(partition, fileBytes, budgetRows);
      jobs.add(crowd);
      partition.stream()
          .filter(task -> !crowd.contains(task) && isRiddled(task))
          .forEach(task -> jobs.add(List.of(task)));
    }
    jobs.removeIf(List::isEmpty);
    jobs.sort(Comparator.comparingLong(job -> rows(job) / job.size()));
    List<FileScanTask> chosen = new ArrayList<>();
    long spent = 0;
    for (List<FileScanTask> job : jobs) {
      if (spent < budgetRows) {
        chosen.addAll(job);
        spent += rows(job);
      }
    }
    return chosen;
  }

  /**
   * The same with no budget and no patience: any two small files of a partition are merged, and a
   * file of any size loses its deleted rows once they are a tenth.
   */
  static List<FileScanTask> thorough(List<FileScanTask> files, long fileBytes) {
    List<FileScanTask> chosen = new ArrayList<>();
    for (List<FileScanTask> partition : partitions(files)) {
      List<FileScanTask> small =
          partition.stream().filter(task -> isSmall(task, fileBytes) || isThinned(task)).toList();
      if (small.size() > 1 || small.stream().anyMatch(CompactionPlan::isThinned)) {
        chosen.addAll(small);
      }
    }
    return chosen;
  }

  private static Collection<List<FileScanTask>> partitions(List<FileScanTask> files) {
    Map<StructLikeWrapper, List<FileScanTask>> partitions = new LinkedHashMap<>();
    if (!files.isEmpty()) {
      StructLikeWrapper key = StructLikeWrapper.forType(files.get(0).spec().partitionType());
      for (FileScanTask task : files) {
        partitions
            .computeIfAbsent(key.copyFor(task.partition()), unused -> new ArrayList<>())
            .add(task);
      }
    }
    return partitions.values();
  }

  /** Whether a file's deletes lie in several files that serve it alone. */
  static boolean hasCrowdedDeletes(FileScanTask task) {
    return task.deletes().size() >= CROWD && ownDeletes(task).size() == task.deletes().size();
  }

  /** Another writer's delete file may serve several data files, and has to stay for the others. */
  static List<DeleteFile> ownDeletes(FileScanTask task) {
    return task.deletes().stream().filter(file -> file.referencedDataFile() != null).toList();
  }

  /** The most of the smallest files of which none outweighs the rest, if they are a crowd. */
  private static List<FileScanTask> crowd(
      List<FileScanTask> files, long fileBytes, long budgetRows) {
    List<FileScanTask> small =
        files.stream()
            .filter(task -> isSmall(task, fileBytes))
            .sorted(Comparator.comparingLong(task -> task.file().recordCount()))
            .toList();
    int size = 0;
    long smaller = 0;
    for (int index = 0; index < small.size() && (size < CROWD || smaller < budgetRows); index++) {
      long rows = small.get(index).file().recordCount();
      if (rows <= Math.max(TINY_ROWS, smaller / 2)) {
        size = index + 1;
      }
      smaller += rows;
    }
    return size < CROWD ? List.of() : small.subList(0, size);
  }

  private static boolean isSmall(FileScanTask task, long fileBytes) {
    return task.file().fileSizeInBytes() < fileBytes / CROWD / 2
        && task.file().recordCount() < SMALL_ROWS;
  }

  private static boolean isRiddled(FileScanTask task) {
    return task.file().recordCount() > TINY_ROWS && isThinned(task);
  }

  private static boolean isThinned(FileScanTask task) {
    long deleted = ownDeletes(task).stream().mapToLong(DeleteFile::recordCount).sum();
    return deleted * DELETED_SHARE >= task.file().recordCount();
  }

  private static long rows(List<FileScanTask> files) {
    return files.stream().mapToLong(task -> task.file().recordCount()).sum();
  }
}
