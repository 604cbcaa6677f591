package dev.weir.load.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.loads.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Gets a secret from where a load says that it is. No problem shows a command's words or output.
 */
record SecretFetcher(Access access) {
  private static final int LONGEST_SECRET = 1 << 20;
  private static final int COMMAND_SECONDS = 60;

  String fetch(Secret secret) {
    String first = secret.words().get(0);
    return switch (secret.kind()) {
      case TEXT -> first;
      case ENV -> variable(secret, first);
      case FILE -> file(secret, first);
      case COMMAND -> command(secret);
    };
  }

  private String variable(Secret secret, String name) {
    String value = access.environment().get(name);
    if (value == null) {
      throw missing(secret, "the environment variable " + name + " is not set", "Set it.");
    }
    return value;
  }

  private String file(Secret secret, String path) {
    try (InputStream content = Files.newInputStream(access.projectDirectory().resolve(path))) {
      return text(secret, content);
    } catch (IOException failure) {
      throw missing(
          secret,
          "its file cannot be read (" + failure + ")",
          "Mend the path. A relative one starts from the project's folder.");
    }
  }

  private String command(Secret secret) {
    String hint = "Run the command by hand to see why; Weir does not show what it prints.";
    ProcessBuilder builder =
        new ProcessBuilder(secret.words())
            .directory(access.projectDirectory().toFile())
            .redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(access.environment());
    try {
      Process process = builder.start();
      Runnable stop =
          () -> {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
          };
      access.cancellation().onRequest(stop);
      CompletableFuture.delayedExecutor(COMMAND_SECONDS, TimeUnit.SECONDS).execute(stop);
      try (InputStream output = process.getInputStream()) {
        process.getOutputStream().close();
        String value = text(secret, output);
        int code = process.onExit().join().exitValue();
        access.cancellation().check();
        if (code != 0) {
          throw missing(
              secret,
              "its command ended with code " + code,
              hint + " It is stopped after " + COMMAND_SECONDS + " seconds.");
        }
        return value;
      }
    } catch (IOException failure) {
      access.cancellation().check();
      throw missing(secret, "its command cannot be run", hint);
    }
  }

  /** The line break that an editor or {@code echo} adds is no part of the secret. */
  private static String text(Secret secret, InputStream content) throws IOException {
    byte[] bytes = content.readNBytes(LONGEST_SECRET + 1);
    if (bytes.length > LONGEST_SECRET) {
      throw missing(secret, "it is larger than 1 MiB", "Give only the secret itself.");
    }
    return new String(bytes, UTF_8).replaceFirst("\r?\n\\z", "");
  }

  private static WeirException missing(Secret secret, String cause, String hint) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "The secret is not to be had: %s.", cause)
        .at(secret.location())
        .withHint(hint)
        .toException();
  }
}
