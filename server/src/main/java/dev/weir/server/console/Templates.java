package dev.weir.server.console;

import dev.weir.server.console.view.Frame;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/**
 * The templates under src/main/jte, which are compiled with the module and escape all they print.
 */
final class Templates {
  private final TemplateEngine engine =
      TemplateEngine.createPrecompiled(null, ContentType.Html, Templates.class.getClassLoader());

  /** Every page takes a {@code frame} and a {@code view}. */
  String render(String page, Frame frame, Object view) {
    StringOutput output = new StringOutput();
    engine.render(page + ".jte", Map.of("frame", frame, "view", view), output);
    return output.toString();
  }
}
