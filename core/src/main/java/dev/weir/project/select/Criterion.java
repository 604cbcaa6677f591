package dev.weir.project.select;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One term of a selection, such as {@code 2+tag:nightly+}.
 *
 * @param indirect set where selectors.yml gives this term a mode of its own
 */
record Criterion(
    String written,
    Method method,
    String value,
    Relatives relatives,
    Optional<IndirectSelection> indirect)
    implements Expression {
  static final int ALL = Integer.MAX_VALUE;
  private static final Pattern FORM =
      Pattern.compile(
          "@?(?:(?<above>\\d{0,9})\\+)?(?:(?<method>[\\w.-]+):)?(?<value>.*?)"
              + "(?:\\+(?<below>\\d{0,9}))?",
          Pattern.DOTALL);

  /**
   * Who comes along with the nodes that match.
   *
   * @param above how many generations of parents
   * @param below how many generations of children
   */
  record Relatives(int above, int below, boolean parentsOfChildren) {}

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
        new Relatives(
            depth(parts.group("above")), depth(parts.group("below")), written.startsWith("@")),
        Optional.empty());
  }

  private static int depth(@Nullable String digits) {
    if (digits == null) {
      return 0;
    }
    return digits.isEmpty() ? ALL : Integer.parseInt(digits);
  }

  @Override
  public Selection evaluate(Scope scope) {
    Manifest manifest = scope.manifest();
    Predicate<Node> matches = method.matcher(value, scope);
    List<String> matched = manifest.nodes().stream().filter(matches).map(Node::id).toList();
    if (matched.isEmpty()) {
      Set<String> names = new HashSet<>();
      manifest.nodes().forEach(node -> names.addAll(method.names(node)));
      scope
          .listener()
          .on(
              new Event.Warning(
                  Problem.of(ErrorCode.NOTHING_SELECTED, "'%s' matches no enabled node.", written)
                      .suggesting(value, names)));
    }
    boolean withParentsOfChildren = relatives.parentsOfChildren();
    Set<String> found = new HashSet<>(matched);
    found.addAll(manifest.descendants(matched, withParentsOfChildren ? ALL : relatives.below()));
    found.addAll(
        withParentsOfChildren
            ? manifest.ancestors(found, ALL)
            : manifest.ancestors(matched, relatives.above()));
    return Selection.of(manifest, found, indirect.orElse(scope.indirect()));
  }
}
