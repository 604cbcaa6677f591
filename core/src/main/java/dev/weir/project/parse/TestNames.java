package dev.weir.project.parse;

import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Values;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Reference;
import dev.weir.project.template.DataFunctions;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The names that dbt gives a generic test. Tools match on them, so they agree to the letter.
 *
 * @param brief the name of the compiled file: the name itself unless that is too long
 */
record TestNames(String name, String brief) {
  private static final Pattern NOT_A_WORD = Pattern.compile("[^0-9a-zA-Z_]+");
  private static final int LONGEST = 63;
  private static final int KEPT = 30;
  private static final int HASH_LENGTH = 10;

  static TestNames of(TestEntry entry, Reference tested) {
    Optional<String> custom = entry.about().find("name").map(Yaml::text);
    if (custom.isPresent()) {
      return new TestNames(custom.get(), custom.get());
    }
    boolean source = tested.kind() == Reference.Kind.SOURCE;
    String start =
        (entry.namespace() == null ? "" : entry.namespace() + "_")
            + (source ? "source_" : "")
            + entry.bareName()
            + "_"
            + (source ? tested.qualifier() + "_" : "")
            + tested.name()
            + (tested.version() == null ? "" : "_v" + tested.version());
    StringJoiner words = new StringJoiner("__", start + "_", "");
    for (Yaml argument : new TreeMap<>(entry.arguments()).values()) {
      for (Yaml part : parts(argument)) {
        words.add(NOT_A_WORD.matcher(printed(part)).replaceAll("_"));
      }
    }
    String name = words.toString();
    return new TestNames(
        name,
        name.length() <= LONGEST
            ? name
            : start.substring(0, Math.min(KEPT, start.length())) + "_" + DataFunctions.md5(name));
  }

  private static Collection<Yaml> parts(Yaml argument) {
    if (argument.isMapping()) {
      return argument.entries().values();
    }
    return argument.isList() ? argument.items() : List.of(argument);
  }

  /** The unique id, whose end tells apart tests that differ only in what the name leaves out. */
  String id(String packageName, DataTest.Generic test) {
    Dict metadata =
        new Dict()
            .put("kwargs", sortedAndPrinted(test.arguments()))
            .put("name", test.name())
            .put("namespace", Values.str(Values.from(test.namespace())));
    String hash = DataFunctions.md5(name + Values.repr(metadata));
    return "test." + packageName + "." + name + "." + hash.substring(hash.length() - HASH_LENGTH);
  }

  private static Object sortedAndPrinted(Yaml value) {
    if (value.isMapping()) {
      Dict entries = new Dict();
      new TreeMap<>(value.entries())
          .forEach((key, each) -> entries.put(key, sortedAndPrinted(each)));
      return entries;
    }
    if (value.isList()) {
      List<Object> items = new ArrayList<>();
      value.items().forEach(item -> items.add(sortedAndPrinted(item)));
      return items;
    }
    return printed(value);
  }

  private static String printed(Yaml value) {
    return Values.str(Values.from(value.plain()));
  }
}
