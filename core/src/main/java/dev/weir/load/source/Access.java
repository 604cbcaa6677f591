package dev.weir.load.source;

import dev.weir.base.Backoff;
import dev.weir.base.Cancellation;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.loads.Secret;
import dev.weir.project.settings.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * How one load reaches the outside: its secrets, and its patience with faults. It is thread-safe.
 */
public final class Access {
  private static final Backoff BACKOFF =
      new Backoff(Duration.ofMillis(500), Duration.ofSeconds(30));

  private final Path projectDirectory;
  private final Map<String, String> environment;
  private final Cancellation cancellation;
  private final int retries;
  private final Map<Secret, String> revealed = new ConcurrentHashMap<>();
  private final Set<String> hidden = ConcurrentHashMap.newKeySet();

  /**
   * @param retries how often a piece of work is tried again after a transient fault
   */
  public Access(
      Path projectDirectory,
      Map<String, String> environment,
      Cancellation cancellation,
      int retries) {
    this.projectDirectory = projectDirectory;
    this.environment = environment;
    this.cancellation = cancellation;
    this.retries = retries;
  }

  /** Where relative paths start. */
  public Path projectDirectory() {
    return projectDirectory;
  }

  public Map<String, String> environment() {
    return environment;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Fetches a secret, once, and masks it from now on. */
  public String reveal(Secret secret) {
    String value = revealed.computeIfAbsent(secret, new SecretFetcher(this)::fetch);
    hide(value);
    return value;
  }

  /** Masks a value that came by another way, such as a part of a URL. */
  public void hide(String value) {
    hidden.add(value);
  }

  /**
   * A text without the secrets that are known here, nor the passwords inside those that are URLs.
   */
  public String mask(String text) {
    return new Secrets(environment).and(hidden).mask(text);
  }

  /**
   * Does some work, and does it again, after ever longer pauses, while it ends in a {@link
   * TransientFault}. So the work must leave nothing behind when it fails. The problem that is
   * thrown in the end is masked, and is no longer transient.
   */
  public <T> T retrying(Supplier<T> work) {
    for (int attempt = 0; ; attempt++) {
      cancellation.check();
      try {
        return work.get();
      } catch (TransientFault fault) {
        if (attempt == retries) {
          String tried =
              "Tried %d times; the load's 'retries' sets how often.".formatted(attempt + 1);
          throw masked(fault.problem().withDetails(attempt == 0 ? List.of() : List.of(tried)))
              .toException();
        }
        BACKOFF.pause(attempt, cancellation);
      } catch (WeirException failure) {
        Problem masked = masked(failure.problem());
        throw masked.equals(failure.problem()) ? failure : masked.toException();
      }
    }
  }

  private Problem masked(Problem problem) {
    String hint = problem.hint();
    return new Problem(
        problem.code(),
        mask(problem.message()),
        problem.location(),
        problem.details().stream().map(this::mask).toList(),
        hint == null ? null : mask(hint));
  }
}
