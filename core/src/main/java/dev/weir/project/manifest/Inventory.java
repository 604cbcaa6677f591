package dev.weir.project.manifest;

import dev.weir.base.Problem;
import dev.weir.project.yaml.Yaml;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.function.Function;

/**
 * What a project holds besides the nodes of its graph.
 *
 * @param docs by id
 * @param macros finds the macros that the given ids and the project's own macros reach. It reads
 *     every macro's text, so it is called only when they are needed
 * @param selectors the entries of selectors.yml
 * @param contracts the files under contracts/, by the id of their model
 * @param unboundLoads by name in lower case, the loads that lack a variable which only jobs set
 */
public record Inventory(
    List<Disabled> disabled,
    SortedMap<String, Doc> docs,
    Function<Collection<String>, SortedMap<String, MacroSource>> macros,
    List<Yaml> selectors,
    SortedMap<String, DataContract> contracts,
    SortedMap<String, Problem> unboundLoads) {

  /** Refuses to run a load that was parsed with a stand-in for one of its variables. */
  public void requireBound(Node node) {
    if (node instanceof Source && !unboundLoads.isEmpty()) {
      Problem problem = unboundLoads.get(node.name().toLowerCase(Locale.ROOT));
      if (problem != null) {
        throw problem.toException();
      }
    }
  }

  /** A node that is switched off, or a test of one. Its config has not been checked. */
  public record Disabled(ResourceType type, Definition definition, String raw) {}

  /** A docs block. */
  public record Doc(String packageName, String name, Origin origin, String text) {
    public String id() {
      return "doc." + packageName + "." + name;
    }
  }

  /**
   * The text of a macro.
   *
   * @param calls the ids of the macros that its text names
   * @param properties its entry in a properties file, or a null value
   */
  public record MacroSource(
      String packageName,
      String name,
      Origin origin,
      String text,
      List<String> calls,
      Yaml properties) {}
}
