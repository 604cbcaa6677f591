package dev.weir.server.console.view;

import gg.jte.Content;
import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/**
 * Descriptions, which dbt takes for Markdown. HTML in one stays text, and no link runs a script.
 */
public final class Markdown {
  private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
  private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
  private static final HtmlRenderer HTML =
      HtmlRenderer.builder().extensions(EXTENSIONS).escapeHtml(true).sanitizeUrls(true).build();
  private static final TextContentRenderer TEXT = TextContentRenderer.builder().build();

  private Markdown() {}

  /** The only markup on any page that no template has written. */
  public static Content html(String description) {
    return output -> output.writeContent(HTML.render(PARSER.parse(description)));
  }

  /** The first paragraph, as plain text. */
  public static String summary(String description) {
    return TEXT.render(PARSER.parse(description.strip().split("\\n\\s*\\n", 2)[0]));
  }
}
