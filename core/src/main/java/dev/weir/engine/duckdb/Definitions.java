package dev.weir.engine.duckdb;

import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The macros, types and sequences that statements have made. They end with the engine, so a view
 * that uses one keeps its definition, and it is made again when the view is read. Thread-safe.
 */
final class Definitions {
  private static final String PROPERTY_PREFIX = "weir.definition.";
  private static final Set<String> BEFORE_KIND = Set.of("create", "replace", "temp", "temporary");

  private final Map<String, Definition> known = new LinkedHashMap<>();

  /** Those that every connection has, as opposed to temporary ones. */
  private final Set<String> shared = new HashSet<>();

  private final Set<String> macros = ConcurrentHashMap.newKeySet();
  private final Set<String> temporary = ConcurrentHashMap.newKeySet();

  /** Whether a statement has made a macro of this name, which may hide a built-in function. */
  boolean has(String foldedName) {
    return macros.contains(foldedName);
  }

  synchronized boolean isEmpty() {
    return known.isEmpty() && macros.isEmpty() && temporary.isEmpty();
  }

  /** Whether the user's statements have made a temporary relation of this name, in any session. */
  boolean hides(String foldedName) {
    return temporary.contains(foldedName);
  }

  /** Notes the temporary table or view that a statement of the user's makes, if it makes one. */
  void noteTemporary(List<Token> tokens) {
    List<Token> head =
        tokens.stream().takeWhile(token -> !token.is("as") && !token.is("(")).toList();
    if (Tokens.is(head, 0, "create")
        && head.stream().anyMatch(token -> token.is("temp") || token.is("temporary"))) {
      temporary.add(head.get(head.size() - 1).folded());
    }
  }

  /** Notes the macros that some SQL makes, and tells whether it makes any macro or view. */
  boolean note(List<Token> tokens) {
    boolean defines = false;
    boolean naming = false;
    for (int index = 1; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      boolean macro = token.is("macro") || token.is("function");
      if ((macro || token.is("view")) && BEFORE_KIND.contains(tokens.get(index - 1).folded())) {
        defines = true;
        naming = macro;
      } else if (naming && token.is("(")) {
        macros.add(tokens.get(index - 1).folded());
        naming = false;
      }
    }
    return defines;
  }

  /** Remembers a statement that has run. */
  synchronized void add(Definition definition, String asWritten) {

    known.put(key(definition), definition);
    if (definition.statement().equals(asWritten)) {
      shared.add(key(definition));
    }
  }

  /** The definitions that a query needs, as properties of its view. */
  synchronized Map<String, String> propertiesFor(String query) {
    List<Definition> needed = new ArrayList<>();
    if (!known.isEmpty()) {
      collect(query, new HashSet<>(), needed);
    }
    Map<String, String> properties = new TreeMap<>();
    needed.forEach(each -> properties.put(PROPERTY_PREFIX + properties.size(), each.statement()));
    return properties;
  }

  /** Hands over each definition of a view that this engine lacks, for the caller to run. */
  void restore(Map<String, String> properties, Consumer<Definition> maker) {
    for (int index = 0; properties.containsKey(PROPERTY_PREFIX + index); index++) {
      String statement = Objects.requireNonNull(properties.get(PROPERTY_PREFIX + index));
      // Reading a view must not run whatever another writer has put into its properties.
      if (Tokens.of(statement).stream().noneMatch(token -> token.is(";"))) {
        Definition.of(statement).filter(this::claim).ifPresent(maker);
      }
    }
  }

  private synchronized boolean claim(Definition definition) {
    known.putIfAbsent(key(definition), definition);
    return shared.add(key(definition));
  }

  private void collect(String sql, Set<Definition> seen, List<Definition> needed) {
    Set<String> words = new HashSet<>();
    for (Token token : Tokens.of(sql)) {
      // A sequence is named in a string.
      token
          .string()
          .map(Tokens::of)
          .orElse(List.of(token))
          .forEach(part -> words.add(part.folded()));
    }
    for (Definition definition : known.values()) {
      if (words.contains(definition.word()) && seen.add(definition)) {
        collect(definition.statement(), seen, needed);
        needed.add(definition);
      }
    }
  }

  private static String key(Definition definition) {
    return String.join(".", definition.name()).toLowerCase(Locale.ROOT);
  }
}
