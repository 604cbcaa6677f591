package dev.weir.jinja.library;

import dev.weir.jinja.value.TemplateException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One search of one text, which may read only so much, since backtracking can take for ever. */
final class Search implements CharSequence {
  private static final long BASE_READS = 100_000_000;
  private static final long READS_PER_CHARACTER = 100;
  private static final long DEEP_STACK_BYTES = 256L << 20;

  private final String text;
  private long readsLeft;

  Search(String text) {
    this.text = text;
    this.readsLeft = BASE_READS + READS_PER_CHARACTER * text.length();
  }

  /** The match that {@code find}, {@code lookingAt} or {@code matches} makes from an offset. */
  @Nullable MatchResult attempt(Pattern pattern, int from, Predicate<Matcher> operation) {
    Supplier<@Nullable MatchResult> attempt =
        () -> {
          Matcher matcher =
              pattern
                  .matcher(this)
                  .region(from, text.length())
                  .useTransparentBounds(true)
                  .useAnchoringBounds(false);
          return operation.test(matcher) ? matcher.toMatchResult() : null;
        };
    try {
      return attempt.get();
    } catch (StackOverflowError shallow) {
      return onDeepStack(attempt);
    }
  }

  // Java recurses for each repeat of a group, so (.|\n)* overflows on a few pages of text.
  private static @Nullable MatchResult onDeepStack(Supplier<@Nullable MatchResult> attempt) {
    try {
      return CompletableFuture.supplyAsync(
              attempt, task -> new Thread(null, task, "regex", DEEP_STACK_BYTES).start())
          .join();
    } catch (CompletionException failed) {
      throw runaway();
    }
  }

  private static TemplateException runaway() {
    return new TemplateException(
        TemplateException.Kind.LIMIT,
        "a regular expression needs too much backtracking; avoid repeats within repeats");
  }

  @Override
  public char charAt(int index) {
    if (--readsLeft < 0) {
      throw runaway();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
