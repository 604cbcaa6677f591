package dev.weir.project.select;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One term of a selection, such as {@code 2+tag:nightly+}.
 *
 * @param above how many generations of parents come along
 * @param below how many generations of children come along
 */
record Criterion(String written, Method method, String value, int above, int below) {
  private static final int ALL = Integer.MAX_VALUE;
  private static final Pattern FORM =
      Pattern.compile(
          "@?(?:(?<above>\\d{0,9})\\+)?(?:(?<method>[\\w.-]+):)?(?<value>.*?)"
              + "(?:\\+(?<below>\\d{0,9}))?",
          Pattern.DOTALL);

  static Criterion parse(String written) {
    Matcher parts = FORM.matcher(written);
    if (!parts.matches()
        || parts.group("value").isEmpty()
        || (written.startsWith("@") && parts.group("below") != null)) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'%s' is not a selector.", written)
          .withHint("Write [n+][method:]value[+n], or @[method:]value.")
          .toException();
    }
    String value = parts.group("value");
    return new Criterion(
        written,
        Method.of(parts.group("method"), value),
        value,
        depth(parts.group("above")),
        depth(parts.group("below")));
  }

  private static int depth(@Nullable String digits) {
    if (digits == null) {
      return 0;
    }
    return digits.isEmpty() ? ALL : Integer.parseInt(digits);
  }

  /** The ids of the matching nodes and their relatives. */
  Set<String> find(Manifest manifest, Event.Listener listener) {
    Predicate<Node> matches = method.matcher(value, manifest);
    List<String> matched = manifest.nodes().stream().filter(matches).map(Node::id).toList();
    if (matched.isEmpty()) {
      Set<String> names = new HashSet<>();
      manifest.nodes().forEach(node -> names.addAll(method.names(node)));
      listener.on(
          new Event.Warning(
              Problem.of(ErrorCode.NODE_NOT_FOUND, "'%s' matches no enabled node.", written)
                  .suggesting(value, names)));
    }
    boolean withParentsOfChildren = written.startsWith("@");
    Set<String> found = new HashSet<>(matched);
    found.addAll(manifest.descendants(matched, withParentsOfChildren ? ALL : below));
    found.addAll(
        withParentsOfChildren
            ? manifest.ancestors(found, ALL)
            : manifest.ancestors(matched, above));
    return found;
  }
}
