package dev.weir.project.packages;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.settings.BareProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One revision of a repository, fetched by the {@code git} program into a folder of its own. */
final class GitCheckout {
  private static final long MOST_MINUTES = 10;
  private static final long POLL_MILLISECONDS = 100;

  /** Set while a git hook runs, when they would turn each command on the user's own repository. */
  private static final List<String> REPOSITORY_VARIABLES =
      List.of(
          "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR");

  private final Wanted.Git wanted;
  private final BareProject project;
  private final Cancellation cancellation;
  private final Path home;

  /** The files, with no trace of the repository or its URL. */
  record Result(Path folder, String commit) {}

  private record Reply(boolean succeeded, String text) {}

  GitCheckout(Wanted.Git wanted, BareProject project, Path scratch, Cancellation cancellation)
      throws IOException {
    this.wanted = wanted;
    this.project = project;
    this.cancellation = cancellation;
    this.home = Files.createTempDirectory(scratch, "git");
  }

  Result fetch() throws IOException {
    Path files = Files.createDirectory(home.resolve("files"));
    String url = wanted.address().url();
    String revision = wanted.revision().orElse("HEAD");
    require(git("init", "--quiet"));
    String fetched = "FETCH_HEAD";
    Reply shallow = git("fetch", "--quiet", "--depth=1", "--", url, revision);
    if (!shallow.succeeded() && revision.matches("\\p{XDigit}{4,64}")) {
      // A server gives no commit by a short id, and some give none by any id.
      require(git("fetch", "--quiet", "--tags", "--", url, "+refs/heads/*:refs/remotes/origin/*"));
      fetched = revision;
    } else {
      require(shallow);
    }
    require(git("checkout", "--quiet", "--detach", fetched + "^{commit}", "--"));
    String commit = require(git("rev-parse", "HEAD"));
    Path folder = files.resolve(wanted.subdirectory());
    if (!Files.isDirectory(folder) || !folder.toRealPath().startsWith(files.toRealPath())) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG,
              "%s has no folder '%s' at %s.",
              wanted.address(),
              wanted.subdirectory(),
              revision)
          .toException();
    }
    return new Result(folder.toRealPath(), commit);
  }

  private String require(Reply reply) {
    if (!reply.succeeded()) {
      throw Problem.of(
              ErrorCode.NETWORK_ERROR,
              "git cannot get %s of %s.",
              wanted.revision().orElse("the default branch"),
              wanted.address())
          .withDetails(wanted.address().hideIn(reply.text()).lines().toList())
          .withHint("Check the URL, the revision and your access to the repository.")
          .toException();
    }
    return reply.text();
  }

  private Reply git(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("git", "-c", "protocol.ext.allow=never"));
    command.add("--git-dir=" + home.resolve("repository"));
    command.add("--work-tree=" + home.resolve("files"));
    command.addAll(List.of(arguments));
    Path output = home.resolve("output");
    Path errors = home.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(project.directory().toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().clear();
    builder.environment().put("GIT_TERMINAL_PROMPT", "0");
    builder.environment().putAll(project.environment());
    builder.environment().keySet().removeAll(REPOSITORY_VARIABLES);
    boolean succeeded = await(start(builder)) == 0;
    byte[] text = Files.readAllBytes(succeeded ? output : errors);
    return new Reply(succeeded, new String(text, StandardCharsets.UTF_8).strip());
  }

  private static Process start(ProcessBuilder builder) {
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      return process;
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "A git package needs the program git.")
          .withHint("Install git, and put it on the PATH.")
          .toException(failure);
    }
  }

  private int await(Process process) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(MOST_MINUTES);
    try {
      while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        cancellation.check();
        if (System.nanoTime() > deadline) {
          require(new Reply(false, "It did not finish in " + MOST_MINUTES + " minutes."));
        }
      }
      return process.exitValue();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw Problem.of(ErrorCode.CANCELLED, "git was stopped.").toException(interrupted);
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }
}
