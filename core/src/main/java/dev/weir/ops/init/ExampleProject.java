package dev.weir.ops.init;

import static java.util.Objects.requireNonNull;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/** Writes an example with its data, and later the deliveries that follow. */
public final class ExampleProject {
  public static final int GREATEST_SCALE = 10_000;

  private static final String PROGRESS_FILE = "example.json";

  /**
   * What a command has written.
   *
   * @param files relative to the project's folder
   */
  public record Written(Example example, List<String> files) {}

  /** How far an example's data has come. Delivery 0 is the history. */
  record Progress(Example example, int scale, int delivery) {
    Progress {
      requireNonNull(example);
    }
  }

  private ExampleProject() {}

  /** Writes nothing if the folder has one of the example's files, or any landing files. */
  public static Written create(Path folder, Example example, int scale, Cancellation cancellation) {
    SortedMap<String, String> template = NewProject.template("examples/" + example.word());
    SortedSet<String> wanted = new TreeSet<>(template.keySet());
    wanted.addAll(List.of(PROGRESS_FILE, "landing"));
    NewProject.requireFree(folder, wanted);
    SortedSet<String> files = new TreeSet<>(NewProject.write(folder, template));
    // Noted first, so that an interrupted generation is finished like any other delivery.
    note(folder, new Progress(example, scale, -1));
    files.add(PROGRESS_FILE);
    files.addAll(deliverNext(folder, cancellation).files());
    return new Written(example, List.copyOf(files));
  }

  /** Adds the files of the next period. After an interruption, it writes the same ones again. */
  public static Written deliverNext(Path folder, Cancellation cancellation) {
    Progress before = progress(folder);
    Progress after = new Progress(before.example(), before.scale(), before.delivery() + 1);
    try {
      List<String> files = Generator.deliver(folder, after, cancellation);
      note(folder, after);
      return new Written(after.example(), files);
    } catch (IOException failure) {
      throw NewProject.unwritable(folder, failure);
    }
  }

  private static void note(Path folder, Progress progress) {
    try {
      Files.writeString(folder.resolve(PROGRESS_FILE), Json.write(progress) + "\n");
    } catch (IOException failure) {
      throw NewProject.unwritable(folder, failure);
    }
  }

  private static Progress progress(Path folder) {
    try {
      return Json.read(Files.readString(folder.resolve(PROGRESS_FILE)), Progress.class);
    } catch (IOException | UncheckedIOException failure) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "%s has no %s as 'weir init --example' writes it.",
              folder,
              PROGRESS_FILE)
          .withHint("Name the folder of an example, or start one: weir init DIR --example pharma")
          .toException(failure);
    }
  }
}
