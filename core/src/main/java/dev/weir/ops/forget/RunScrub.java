package dev.weir.ops.forget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.base.Rows;
import dev.weir.base.RunRecord;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Takes the people out of the record of a run.
 *
 * @param eraser takes their values out of a message
 * @param isSuspect whether the node with a name may have shown a row of theirs. An example need not
 *     have the column that tells whose it is, so all of such a node's go.
 */
record RunScrub(UnaryOperator<String> eraser, Predicate<String> isSuspect) {
  /** The parts of a record that may quote a value. The others are names, counts and times. */
  private static final Set<String> TEXTS =
      Set.of("message", "details", "hint", "query", "arguments", "deliveries");

  private static final Pattern QUOTED = Pattern.compile("'([^']+)'");

  RunRecord apply(RunRecord run) {
    JsonNode json = Json.MAPPER.valueToTree(run);
    for (int index = 0; index < run.findings().size(); index++) {
      examples(run.findings().get(index), (ObjectNode) json.get("findings").get(index));
    }
    texts(json);
    return Json.MAPPER.convertValue(json, RunRecord.class);
  }

  private void examples(Finding finding, ObjectNode json) {
    List<String> theirs =
        finding.examples().values().stream()
            .map(row -> row.stream().map(cell -> "'" + cell + "'").collect(Collectors.joining(" ")))
            .filter(row -> !eraser.apply(row).equals(row))
            .toList();
    if (!theirs.isEmpty()
        || (isSuspect.test(finding.node()) && !finding.examples().values().isEmpty())) {
      json.set("examples", Json.MAPPER.valueToTree(Rows.NONE));
    }
    // A message quotes the value of its first example that did not fit, after the column's name.
    String message =
        QUOTED
            .matcher(finding.message())
            .replaceAll(
                quoted ->
                    finding.message().startsWith(": ", quoted.start() - 2)
                            && theirs.stream().anyMatch(row -> row.contains(quoted.group(1)))
                        ? "'" + People.GONE + "'"
                        : Matcher.quoteReplacement(quoted.group()));
    json.put("message", message);
  }

  private void texts(JsonNode json) {
    for (Map.Entry<String, JsonNode> part : json.properties()) {
      if (TEXTS.contains(part.getKey()) && part.getValue() instanceof ArrayNode lines) {
        for (int index = 0; index < lines.size(); index++) {
          lines.set(index, eraser.apply(lines.get(index).asText()));
        }
      } else if (TEXTS.contains(part.getKey()) && part.getValue().isTextual()) {
        part.setValue(TextNode.valueOf(eraser.apply(part.getValue().asText())));
      }
    }
    json.forEach(this::texts);
  }
}
