package dev.weir.ops.init;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.cli.Weir;
import dev.weir.run.alert.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An example's target prod, whose alerts go to a webhook on loopback in place of mail. */
final class Trial implements AutoCloseable {
  private final Receiver receiver = new Receiver();
  private final Weir weir;

  Trial(Path folder, String example) throws IOException {
    weir = new Weir(folder, Map.of("DBT_TARGET", "prod"));
    run("init", "--example", example);
    run("check", "--warn-error");
    Path settings = folder.resolve("weir.yml");
    Files.writeString(
        settings,
        Files.readString(settings)
            .replace("email: [data-team@example.com]", "webhook: '" + receiver.url() + "'")
            .replace("recipient:", "channel: data_team\n        recipient:"));
  }

  String run(String... arguments) {
    Weir.Result result = weir.run(arguments);
    assertThat(result.code()).as(result.everything()).isZero();
    return result.output();
  }

  /** Builds, which must publish, and gives the checks that warned. */
  List<String> build() {
    return Json.tree(run("build", "--json")).findValuesAsText("check");
  }

  /** A query's rows, as CSV with no header. */
  List<String> rows(String query) {
    return run("sql", "--format", "csv", query).lines().skip(1).toList();
  }

  /** Each row that has been sent since the last call, as its recipient and its values. */
  List<String> sent() {
    List<String> sent = new ArrayList<>();
    for (JsonNode message : receiver.taken()) {
      assertThat(message.path("event").asText()).as(message.toString()).isEqualTo("data");
      for (JsonNode row : message.path("rows")) {
        List<String> values = new ArrayList<>();
        row.forEach(value -> values.add(value.asText()));
        sent.add(message.path("recipient").asText() + " " + String.join(",", values));
      }
    }
    return sent;
  }

  @Override
  public void close() {
    receiver.close();
  }
}
