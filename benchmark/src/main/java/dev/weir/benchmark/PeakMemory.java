package dev.weir.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The largest resident set of a process tree, as Linux tells it. The kernel keeps each process's
 * own peak, so only a peak of their sum can fall between two samples.
 */
final class PeakMemory {
  /** Finding descendants reads every process of the machine, so few samples do it. */
  private static final int SAMPLES_PER_SEARCH = 25;

  private final ProcessHandle root;
  private List<ProcessHandle> tree = List.of();
  private long samples;
  private long peak;

  PeakMemory(ProcessHandle root) {
    this.root = root;
  }

  void sample() {
    if (samples++ % SAMPLES_PER_SEARCH == 0) {
      tree = Stream.concat(Stream.of(root), root.descendants()).toList();
    }
    long sum = 0;
    for (ProcessHandle process : tree) {
      List<String> status = status(process);
      sum += bytes(status, "VmRSS:");
      peak = Math.max(peak, bytes(status, "VmHWM:"));
    }
    peak = Math.max(peak, sum);
  }

  long bytes() {
    return peak;
  }

  /** One size from the lines of a file in /proc; 0 if it is not among them. */
  private static long bytes(List<String> lines, String key) {
    return lines.stream()
        .filter(line -> line.startsWith(key))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  private static List<String> status(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"));
    } catch (IOException ended) {
      return List.of();
    }
  }
}
