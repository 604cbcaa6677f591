package dev.weir.lake.refs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps the names of branches and tags apart from each other, and from runs and times. */
public final class Names {
  static final String RUN = "\\d{8}-\\d{6}-\\p{XDigit}{6}";

  private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_./-]{0,99}");
  private static final Pattern RUN_OR_TIME =
      Pattern.compile(RUN + "|\\d{4}-\\d\\d-\\d\\d([Tt]\\d.*)?");
  private static final Set<String> RESERVED = Set.of("main", "last", "list", "create", "drop");

  private Names() {}

  /** Refuses a name that no branch or tag can have. */
  public static void requireValid(String name) {
    if (!VALID.matcher(name).matches()) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' cannot name a branch or a tag.", name)
          .withHint(
              "Use up to 100 letters, digits and _ . / -, and begin with a letter or a digit.")
          .toException();
    }
    if (RESERVED.contains(name.toLowerCase(Locale.ROOT)) || RUN_OR_TIME.matcher(name).matches()) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "'%s' cannot name a branch or a tag: it would be taken for a word of Weir's own, a run or a time.",
              name)
          .withHint("Put a word before it, as in 'at-" + name + "'.")
          .toException();
    }
  }

  /** Refuses a name that a branch or a tag has. */
  public static void requireFree(String name, Refs refs) {
    boolean isTag = refs.findTag(name).isPresent();
    if (isTag || refs.findBranch(name).isPresent()) {
      String kind = isTag ? "tag" : "branch";
      throw Problem.of(ErrorCode.DUPLICATE_NAME, "This lake already has a %s '%s'.", kind, name)
          .withHint("Choose another name, or first run `weir %s drop %s`.".formatted(kind, name))
          .toException();
    }
  }
}
