package dev.weir.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The command line. */
@Command(name = "scripts/benchmark", sortOptions = false)
public final class Options {
  @Parameters(paramLabel = "SUITE", description = "The suites to run. The default is all.")
  List<String> suites = new ArrayList<>();

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "WORKLOAD",
      description = "Only these workloads, such as csv,kafka.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--scale",
      split = ",",
      paramLabel = "ROWS",
      converter = RowCount.class,
      description = "Numbers of rows, such as 50k,1m, in place of each suite's own.")
  List<Long> scales = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "N", description = "What the data is made from: 1.")
  long seed = 1;

  @Option(
      names = "--dbt",
      paramLabel = "PROGRAM",
      description = "A dbt with dbt-duckdb, by its absolute path, to compare with.")
  @Nullable Path dbt;

  @Option(
      names = "--spark",
      paramLabel = "FOLDER",
      description = "A Spark whose jars include Iceberg's runtime, by its absolute path.")
  @Nullable Path spark;

  @Option(
      names = "--memory",
      paramLabel = "MIB",
      description = "The memory that Weir is told it has, and must stay within.")
  long memoryMebibytes;

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description = "The data sets for the guards, by an absolute path.")
  @Nullable Path data;

  @Option(names = "--weir", paramLabel = "PROGRAM", required = true, hidden = true)
  Path weir = Path.of("");

  @Option(
      names = {"--help", "-h"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Reads a number that may end in k or m. */
  static final class RowCount implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      String digits =
          text.toLowerCase(Locale.ROOT).replaceFirst("k$", "000").replaceFirst("m$", "000000");
      if (!digits.matches("[1-9]\\d{0,11}")) {
        throw new TypeConversionException("'" + text + "' is no number of rows, such as 50k.");
      }
      return Long.valueOf(digits);
    }
  }

  public Optional<Path> data() {
    return Optional.ofNullable(data);
  }

  /** The folder of the jars of the Weir that is timed. */
  public Path libraries() {
    return weir.resolveSibling("../lib/weir").normalize();
  }

  public long seed() {
    return seed;
  }

  public Optional<Path> dbt() {
    return Optional.ofNullable(dbt);
  }

  public Optional<Path> spark() {
    return Optional.ofNullable(spark);
  }

  /** The variables by which the JVM and DuckDB take {@code --memory} for the machine's. */
  public Map<String, String> memoryVariables() {
    return memoryMebibytes == 0
        ? Map.of()
        : Map.of(
            "WEIR_JAVA_OPTS",
            "-XX:MaxRAM=" + memoryMebibytes + "m",
            "SLURM_MEM_PER_NODE",
            Long.toString(memoryMebibytes));
  }

  /** Fails if a run took more than {@code --memory}. */
  public void requireWithinMemory(Measurement run) {
    if (memoryMebibytes > 0 && run.peakBytes() >> 20 > memoryMebibytes) {
      throw new IllegalStateException("Weir took more than " + memoryMebibytes + " MiB.");
    }
  }

  /** The numbers of rows that were asked for, or else the usual ones. */
  public List<Long> scales(Long... usual) {
    return scales.isEmpty() ? List.of(usual) : List.copyOf(scales);
  }
}
