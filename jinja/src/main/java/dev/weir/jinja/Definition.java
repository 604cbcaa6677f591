package dev.weir.jinja;

import dev.weir.jinja.syntax.Block;
import dev.weir.jinja.syntax.BlockScanner;
import dev.weir.jinja.syntax.Parser;
import dev.weir.jinja.syntax.Statement;
import dev.weir.jinja.value.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A top-level block of a file of definitions: a macro, or a block of the host's such as <code>
 * {% test name(model) %}</code> or <code>{% materialization name, adapter='x' %}</code>. It is
 * immutable and may be shared between threads.
 */
public final class Definition {
  private final Block block;
  // Threads that race parse equal bodies, and either will do.
  private volatile @Nullable Template body;

  private Definition(Block block) {
    this.block = block;
  }

  /**
   * Finds the blocks with the given tags, in order, and ignores everything between them. A header
   * is a name, then parameters in brackets if any, then options if any. Bodies are not parsed until
   * {@link #body} or a call needs them, so they may hold other text than Jinja, such as Markdown.
   */
  public static List<Definition> scan(String source, String file, Set<String> tags) {
    List<Definition> definitions = new ArrayList<>();
    for (Block block : BlockScanner.scan(source, file, tags)) {
      definitions.add(new Definition(block));
    }
    return List.copyOf(definitions);
  }

  /** The word that opens the block, such as {@code macro}. */
  public String tag() {
    return block.tag();
  }

  public String name() {
    return block.name();
  }

  /** Where the opening tag stands. */
  public Position position() {
    return block.position();
  }

  public List<String> parameters() {
    return Statement.Parameter.names(block.parameters());
  }

  /** The header's {@code , key=literal} options in order; a bare {@code , key} is true. */
  public Map<String, Object> options() {
    return block.options();
  }

  /** The whole block, with its tags. */
  public String source() {
    return block.source();
  }

  /** The text between the tags, after their whitespace control. */
  public String bodySource() {
    return block.body();
  }

  /** The body, parsed once, with the lines of the file. Throws if it has a syntax error. */
  public Template body() {
    Template parsed = body;
    if (parsed == null) {
      parsed = new Template(block.bodyStart(), Parser.fragment(block.body(), block.bodyStart()));
      body = parsed;
    }
    return parsed;
  }

  Statement.Macro asMacro() {
    return new Statement.Macro(position().line(), name(), block.parameters(), body().body());
  }
}
