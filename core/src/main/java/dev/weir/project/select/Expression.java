package dev.weir.project.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** A criterion, or an operation on the nodes that others select. */
interface Expression {
  Selection evaluate(Scope scope);

  static Expression union(List<Expression> parts) {
    return combining(parts, Set::addAll);
  }

  static Expression intersection(List<Expression> parts) {
    return combining(parts, Set::retainAll);
  }

  /** What this selects and none of the others does. */
  default Expression without(List<Expression> others) {
    return others.isEmpty() ? this : combining(List.of(this, union(others)), Set::removeAll);
  }

  /** Arguments as the command line has them: spaces make a union, and commas an intersection. */
  static Expression parse(List<String> arguments) {
    List<Expression> members = new ArrayList<>();
    for (String member : String.join(" ", arguments).split("\\s+", -1)) {
      members.add(
          intersection(
              Arrays.stream(member.split(",", -1))
                  .filter(part -> !part.isEmpty())
                  .<Expression>map(Criterion::parse)
                  .toList()));
    }
    return union(members);
  }

  private static Expression combining(
      List<Expression> parts, BiConsumer<Set<String>, Set<String>> operation) {
    return scope ->
        parts.isEmpty()
            ? new Selection(Set.of(), Set.of())
            : Selection.combine(
                parts.stream().map(part -> part.evaluate(scope)).toList(),
                operation,
                scope.manifest(),
                scope.indirect());
  }
}
