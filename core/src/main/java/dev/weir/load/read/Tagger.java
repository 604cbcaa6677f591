package dev.weir.load.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.load.files.Content;
import dev.weir.load.files.Scratch;
import dev.weir.load.read.DocumentParser.Document;
import dev.weir.load.records.UnreadableRecord;
import dev.weir.load.source.Access;
import dev.weir.project.loads.DocumentOptions;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the command that tags a document. No shell takes part, so a file's name stays a name. */
record Tagger(DocumentOptions options, Access access) {
  static final String TAGS = "tags";

  private static final int MAX_OUTPUT_BYTES = 1 << 20;
  private static final int PAUSE_MILLIS = 50;

  /**
   * What the command said.
   *
   * @param columns the keys of a JSON object, other than {@code tags}
   */
  record Answer(List<String> tags, Map<String, @Nullable String> columns) {
    static final Answer NONE = new Answer(List.of(), Map.of());
  }

  /** Throws {@link UnreadableRecord} if the command fails for this document. */
  Answer tag(Content content, Document document, Scratch scratch) {
    try {
      Path input =
          Files.write(
              scratch.newFile(),
              Objects.requireNonNullElse(document.text(), "").getBytes(StandardCharsets.UTF_8));
      Path output = scratch.newFile();
      List<String> words = new ArrayList<>(options.tags());
      words.add(content.path().toAbsolutePath().toString());
      ProcessBuilder builder =
          new ProcessBuilder(words)
              .directory(access.projectDirectory().toFile())
              .redirectInput(input.toFile())
              .redirectOutput(output.toFile())
              .redirectError(Redirect.DISCARD);
      builder.environment().clear();
      builder.environment().putAll(access.environment());
      builder.environment().put("WEIR_DOCUMENT", content.file().name());
      builder.environment().put("WEIR_MEDIA_TYPE", document.mediaType());
      await(start(builder), output);
      Files.delete(input);
      return answer(Files.readString(output).strip());
    } catch (CharacterCodingException failure) {
      throw new UnreadableRecord("the tags command printed bytes that are not UTF-8");
    } catch (IOException failure) {
      throw scratch.cannotWrite(failure);
    }
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException failure) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "The command '%s' cannot be run.", options.tags().get(0))
          .at(options.location())
          .withHint("Name a program on PATH, or by its path from the project's folder.")
          .toException(failure);
    }
  }

  private void await(Process process, Path output) throws IOException {
    long end = System.nanoTime() + options.timeout().toNanos();
    try {
      boolean ended = false;
      while (!ended) {
        ended = process.waitFor(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        access.cancellation().check();
        if (Files.size(output) > MAX_OUTPUT_BYTES) {
          throw new UnreadableRecord("the tags command printed more than 1 MiB");
        }
        if (!ended && System.nanoTime() - end > 0) {
          throw new UnreadableRecord(
              "the tags command took over " + options.timeout().toSeconds() + " s (from.timeout)");
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw Problem.of(ErrorCode.CANCELLED, "The run was interrupted.").toException(stopped);
    } finally {
      List<ProcessHandle> below = process.isAlive() ? process.descendants().toList() : List.of();
      process.destroyForcibly();
      below.forEach(ProcessHandle::destroyForcibly);
    }
    if (process.exitValue() != 0) {
      throw new UnreadableRecord("the tags command ended with code " + process.exitValue());
    }
  }

  private static Answer answer(String output) {
    if (!output.startsWith("{") && !output.startsWith("[")) {
      return new Answer(
          output.lines().map(String::strip).filter(line -> !line.isEmpty()).toList(), Map.of());
    }
    JsonNode json = json(output);
    Map<String, @Nullable String> columns = new LinkedHashMap<>();
    json.properties().forEach(entry -> columns.put(entry.getKey(), text(entry.getValue())));
    columns.remove(TAGS);
    JsonNode tags = json.isArray() ? json : json.path(TAGS);
    return new Answer(
        (tags.isArray() ? tags.valueStream() : Stream.of(tags))
            .flatMap(tag -> Stream.ofNullable(text(tag)))
            .toList(),
        columns);
  }

  private static JsonNode json(String output) {
    try {
      return Json.MAPPER
          .reader()
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .readTree(output);
    } catch (JsonProcessingException failure) {
      throw new UnreadableRecord("the tags command printed broken JSON");
    }
  }

  private static @Nullable String text(JsonNode value) {
    if (value.isNull() || value.isMissingNode()) {
      return null;
    }
    return value.isTextual() ? value.asText() : value.toString();
  }
}
