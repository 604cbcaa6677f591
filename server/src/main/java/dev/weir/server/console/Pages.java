package dev.weir.server.console;

import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.Secrets;
import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.console.view.Frame;
import dev.weir.server.console.view.Part;
import dev.weir.server.console.view.ServedLinks;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.function.Supplier;

/** Answers requests with pages. */
final class Pages {
  private final Site site;
  private final Templates templates = new Templates();

  Pages(Site site) {
    this.site = site;
  }

  /** Shows a page at once, and its slow part when the page itself asks for that. */
  <P, C> void showWithPart(Context request, String page, P view, Supplier<C> part) {
    show(request, page, new Part<>(view, request.header("HX-Request") == null ? null : part.get()));
  }

  void show(Context request, String page, Object view) {
    ProjectSettings settings = site.projects().current().settings();
    Frame frame =
        new Frame(
            new ServedLinks(),
            settings.name(),
            settings.target().name(),
            site.hosting().clock().instant(),
            request.path() + (request.queryString() == null ? "" : "?" + request.queryString()),
            Caller.of(request),
            site.projects().problem().map(this::withoutSecrets).orElse(null));
    request.contentType("text/html; charset=utf-8").result(templates.render(page, frame, view));
  }

  /** For a problem that a page shows itself, and that has therefore not been masked. */
  Problem withoutSecrets(Problem problem) {
    return Json.read(
        Json.write(problem, new Secrets(site.hosting().environment())::mask), Problem.class);
  }

  /** Ends a form's request, so that reloading the next page does not send the form again. */
  static void goTo(Context request, String address) {
    request.redirect(address, HttpStatus.SEE_OTHER);
  }
}
