package dev.weir.run.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Alert;
import dev.weir.base.Json;
import dev.weir.lake.alerts.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A message in each form in which it is sent. In all of them, what it quotes stays text.
 *
 * @param link to its run in the console
 */
public record Letter(Message message, String project, String target, Optional<String> link) {
  /** Slack's limit for the text of a section. */
  private static final int SECTION_LENGTH = 3000;

  /** Slack takes 50 blocks. */
  private static final int MOST_SECTIONS = 45;

  /** One line. That of a data alert is for its recipient, who need not know the project. */
  public String subject() {
    String title = alert().title().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    return alert().event() == Alert.Kind.DATA ? title : "[" + project + " " + target + "] " + title;
  }

  public String text() {
    List<String> paragraphs = new ArrayList<>(alert().lines());
    paragraphs.addAll(records());
    link.ifPresent(paragraphs::add);
    return String.join("\n\n", paragraphs) + "\n";
  }

  public String html() {
    StringBuilder page = new StringBuilder("<div style=\"font:14px/1.5 sans-serif\">");
    alert()
        .lines()
        .forEach(
            line ->
                page.append("<p style=\"white-space:pre-wrap\">")
                    .append(escaped(line))
                    .append("</p>"));
    if (!alert().rows().columns().isEmpty()) {
      page.append("<table style=\"border-collapse:collapse\">");
      page.append(cells("th", new ArrayList<>(alert().rows().columns())));
      alert().rows().values().forEach(row -> page.append(cells("td", row)));
      page.append("</table>");
    }
    link.ifPresent(
        url ->
            page.append("<p><a href=\"")
                .append(escaped(url).replace("\"", "&quot;"))
                .append("\">Open the run</a></p>"));
    return page.append("</div>").toString();
  }

  JsonNode json() {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("id", message.id())
            .put("event", alert().event().word())
            .put("project", project)
            .put("target", target)
            .put("time", message.createdAt().toString())
            .put("title", alert().title())
            .put("message", String.join("\n", alert().lines()))
            .put("run", alert().run())
            .put("link", link.orElse(null));
    if (alert().event() == Alert.Kind.DATA) {
      ArrayNode rows = json.put("recipient", message.recipient()).putArray("rows");
      for (List<@Nullable String> row : alert().rows().values()) {
        ObjectNode fields = rows.addObject();
        for (int index = 0; index < row.size(); index++) {
          fields.put(alert().rows().columns().get(index), row.get(index));
        }
      }
    }
    return json;
  }

  /** Blocks of plain text, which have no markup. {@code text} is for receivers that lack blocks. */
  JsonNode slack() {
    String head =
        subject() + (message.recipient().isEmpty() ? "" : " (for " + message.recipient() + ")");
    String whole = head + "\n\n" + text();
    ObjectNode json =
        Json.MAPPER.createObjectNode().put("text", escaped(part(whole, 0))).put("mrkdwn", false);
    ArrayNode blocks = json.putArray("blocks");
    int start = 0;
    for (;
        start < whole.length() && blocks.size() < MOST_SECTIONS;
        start += part(whole, start).length()) {
      section(blocks, part(whole, start));
    }
    if (start < whole.length()) {
      section(blocks, "The rest is too long for one message.");
    }
    return json;
  }

  private static void section(ArrayNode blocks, String text) {
    blocks
        .addObject()
        .put("type", "section")
        .putObject("text")
        .put("type", "plain_text")
        .put("text", escaped(text))
        .put("emoji", false);
  }

  /** As much as fits into a section once it is escaped, up to the end of a line if there is one. */
  private static String part(String text, int start) {
    int end = start;
    for (int length = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      length += escaped(Character.toString(text.codePointAt(end))).length();
      if (length > SECTION_LENGTH) {
        int line = text.lastIndexOf('\n', end - 1);
        return text.substring(start, line > start + SECTION_LENGTH / 10 ? line + 1 : end);
      }
    }
    return text.substring(start);
  }

  private List<String> records() {
    List<String> columns = alert().rows().columns();
    return alert().rows().values().stream()
        .map(
            row ->
                IntStream.range(0, columns.size())
                    .mapToObj(
                        index -> columns.get(index) + ": " + Objects.toString(row.get(index), ""))
                    .collect(Collectors.joining("\n")))
        .toList();
  }

  private static String cells(String tag, List<@Nullable String> values) {
    return values.stream()
        .map(
            value ->
                "<%1$s style=\"padding:4px 12px;border-bottom:1px solid #ccc;text-align:left\">%2$s</%1$s>"
                    .formatted(tag, escaped(Objects.toString(value, ""))))
        .collect(Collectors.joining("", "<tr>", "</tr>"));
  }

  /** The three characters that are markup both in HTML's text and in Slack's. */
  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private Alert alert() {
    return message.alert();
  }
}
