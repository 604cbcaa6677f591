package dev.weir.project.select;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Operation;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.settings.ProjectSettings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * dbt's node selection. Spaces within an argument, and further arguments, make a union; commas make
 * an intersection.
 *
 * @param select the arguments of {@code --select}. With nothing given, the default selector of
 *     selectors.yml applies, or else every node is selected
 * @param indirect with none given, the flag of dbt_project.yml decides
 * @param name the argument of {@code --selector}, which takes the place of both lists
 */
public record Selector(
    List<String> select,
    List<String> exclude,
    Optional<IndirectSelection> indirect,
    Optional<String> name) {
  public Selector {
    select = List.copyOf(select);
    exclude = List.copyOf(exclude);
  }

  public Selector(List<String> select, List<String> exclude, IndirectSelection indirect) {
    this(select, exclude, Optional.of(indirect), Optional.empty());
  }

  /**
   * The selected nodes, parents first. As in dbt, a criterion that matches nothing is a warning,
   * and an empty file, a group or a hook of the run is never selected.
   */
  public List<Node> apply(Manifest manifest, ProjectSettings settings, Event.Listener listener) {
    IndirectSelection mode =
        indirect
            .or(
                () ->
                    settings
                        .projectFlag("indirect_selection")
                        .map(word -> word.choice(IndirectSelection.class)))
            .orElse(IndirectSelection.EAGER);
    Scope scope =
        new Scope(manifest, mode, new StateComparison(manifest, settings, listener), listener);
    return manifest.nodes().stream().filter(Selector::isSelectable).filter(matcher(scope)).toList();
  }

  private static boolean isSelectable(Node node) {
    return node.resourceType() != ResourceType.GROUP
        && !(node instanceof Operation)
        && !(node instanceof SqlNode query && query.code().raw().isBlank());
  }

  private Predicate<Node> matcher(Scope scope) {
    NamedSelectors named = new NamedSelectors(scope.manifest().inventory().selectors());
    boolean listed = !select.isEmpty() || !exclude.isEmpty();
    Optional<String> chosen = listed ? name : name.or(named::defaultName);
    if (chosen.isPresent()) {
      if (listed) {
        scope
            .listener()
            .on(
                new Event.Warning(
                    Problem.of(
                        ErrorCode.INVALID_ARGUMENT,
                        "With --selector, --select and --exclude have no effect.")));
      }
      Set<String> ids = named.named(chosen.get(), null).evaluate(scope).selected();
      return node -> ids.contains(node.id());
    }
    Set<String> included = Expression.parse(select).evaluate(scope).selected();
    Set<String> excluded = Expression.parse(exclude).evaluate(scope).selected();
    return node ->
        (select.isEmpty() || included.contains(node.id())) && !excluded.contains(node.id());
  }

  /** The data tests that come along with the nodes of these ids. */
  public static List<DataTest> testsOf(
      Manifest manifest, Set<String> ids, IndirectSelection indirect) {
    Set<String> selected = Selection.of(manifest, ids, indirect).selected();
    return manifest.nodes(DataTest.class).stream()
        .filter(test -> selected.contains(test.id()))
        .toList();
  }
}
