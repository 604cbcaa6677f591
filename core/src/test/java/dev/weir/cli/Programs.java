package dev.weir.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Commands for tests that need another process. Each list may be added to. */
public final class Programs {
  private Programs() {}

  /** A JVM of its own for a class of the tests or of Weir. */
  public static List<String> java(Class<?> main, String... options) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return command;
  }

  /**
   * The launcher that the property {@code weir} names, which starts several times as fast, or else
   * Weir from the classes under test.
   *
   * @param options for the latter's JVM
   */
  public static List<String> weir(String... options) {
    String installed = System.getProperty("weir");
    return installed == null ? java(Main.class, options) : new ArrayList<>(List.of(installed));
  }
}
