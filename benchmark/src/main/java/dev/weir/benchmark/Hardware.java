package dev.weir.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The machine, as far as a container lets this process use it. */
final class Hardware {
  private Hardware() {}

  static String describe() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    Path facts = Path.of("/proc/cpuinfo");
    List<String> lines = Files.exists(facts) ? Files.readAllLines(facts) : List.of();
    String processor =
        lines.stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 1).strip())
            .findFirst()
            .orElse(system.getArch());
    return String.format(
        Locale.ROOT,
        "%d cores of %s, %.1f GiB of memory, %s, Java %s",
        system.getAvailableProcessors(),
        processor,
        system.getTotalMemorySize() / (double) (1 << 30),
        system.getName(),
        System.getProperty("java.version"));
  }
}
