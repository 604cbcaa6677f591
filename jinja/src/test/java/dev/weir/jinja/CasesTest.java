package dev.weir.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.jinja.library.Library;
import dev.weir.jinja.library.Modules;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.TemplateException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the files in {@code cases}. Each case has a {@code template}, and either {@code expected},
 * which is what Jinja2 3.1.6 renders on Python 3.11, or {@code error}, our line and message.
 */
class CasesTest {
  private static final Modules MODULES = Modules.create(Clock.systemUTC());

  private static final Globals GLOBALS =
      name ->
          switch (name) {
            case "decimal" ->
                (Callable) call -> new BigDecimal(call.bind(name, "text").text("text"));
            case "zip" -> (Callable) call -> Library.zip(call.positional());
            case "set" -> (Callable) call -> Library.set(call.only(name, "iterable"));
            default -> MODULES.attribute(name);
          };

  @TestFactory
  List<DynamicNode> cases() throws IOException {
    List<DynamicNode> topics = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases"))) {
      for (Path file : files.sorted().toList()) {
        topics.add(
            dynamicContainer(
                file.getFileName().toString(),
                new ObjectMapper()
                    .readTree(file.toFile())
                    .valueStream()
                    .map(
                        example ->
                            dynamicTest(
                                example.get("template").toString(), () -> check(example)))));
      }
    }
    assertThat(topics).isNotEmpty();
    return topics;
  }

  private static void check(JsonNode example) {
    String template = example.get("template").asText();
    if (example.has("expected")) {
      assertThat(render(template)).as(template).isEqualTo(example.get("expected").asText());
      return;
    }
    TemplateException fault = catchThrowableOfType(TemplateException.class, () -> render(template));
    assertThat(fault).as(template).isNotNull().hasNoCause();
    assertThat(fault.position().line() + ": " + fault.reason())
        .as(template)
        .isEqualTo(example.get("error").asText());
  }

  private static String render(String template) {
    return new Renderer(Environment.DEFAULT)
        .render(Template.parse(template, "case.sql"), GLOBALS)
        .text();
  }
}
