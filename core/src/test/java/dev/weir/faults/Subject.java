package dev.weir.faults;

import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A scenario, with what it gives when nothing goes wrong.
 *
 * @param start a copy of the project before the command
 * @param steps how many steps of the command change a file
 * @param settled the rows after the command and one more build
 * @param tagged the rows of the tag after the command
 */
record Subject(
    Scenario scenario,
    Path start,
    List<String> command,
    int steps,
    String before,
    String after,
    String settled,
    String tagged) {

  static Subject measure(Scenario scenario, Shop shop, FaultyDisk disk, Path start)
      throws IOException {
    List<String> command = scenario.prepare(shop);
    shop.copyTo(start);
    String before = shop.rows();
    disk.arm(Mishap.NONE, 0);
    shop.expect(0, command.toArray(String[]::new));
    disk.disarm();
    int steps = disk.steps();
    String after = shop.rows();
    if (steps == 0 || after.startsWith("unreadable") || before.startsWith("unreadable")) {
      throw new AssertionError(
          "%s has %d steps, from %s to %s".formatted(scenario, steps, before, after));
    }
    shop.expect(0, "build");
    return new Subject(
        scenario, start, command, steps, before, after, shop.rows(), tag(scenario, shop));
  }

  /**
   * Checks what a disturbed command has left, and that the next commands finish its job.
   *
   * @return whether it had taken effect
   */
  boolean recover(Shop shop, Weir.Result disturbed) {
    require(
        !disturbed.everything().contains("a bug in Weir"), "It broke down", disturbed.everything());
    String seen = shop.rows();
    // An erasure that has begun lets no reader in until it is finished.
    boolean isErasing = scenario == Scenario.FORGET && seen.contains("weir forget");
    require(
        seen.equals(before) || seen.equals(after) || isErasing, "Readers see neither state", seen);
    require(disturbed.code() != 0 || seen.equals(after), "It reported success", seen);
    boolean repeatable =
        scenario != Scenario.ROLLBACK && scenario != Scenario.MERGE && scenario != Scenario.APPROVE;
    if (repeatable || !seen.equals(after)) {
      shop.expect(0, command.toArray(String[]::new));
    }
    if (!command.get(0).equals("build")) {
      require(shop.rows().equals(after), "The same command again gives other rows", shop.rows());
      shop.expect(0, "build");
    }
    requireSettled(shop, settled);
    return seen.equals(after);
  }

  void requireSettled(Shop shop, String expected) {
    String rows = shop.rows();
    require(
        rows.equals(expected), "Rows were lost or doubled", rows + "\nin place of\n" + expected);
    String tag = tag(scenario, shop);
    require(tag.equals(tagged), "The tag has changed", tag);
  }

  private static String tag(Scenario scenario, Shop shop) {
    return scenario == Scenario.FIRST_BUILD ? "" : shop.rows("--at", Scenario.TAG);
  }

  static void require(boolean holds, String breach, String evidence) {
    if (!holds) {
      throw new AssertionError(breach + ":\n" + evidence);
    }
  }
}
