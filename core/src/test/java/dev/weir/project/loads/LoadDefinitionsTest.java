package dev.weir.project.loads;

import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadDefinitionsTest {
  @TempDir Path project;

  @Test
  void textsAreRenderedAndNamesAreDistinct() throws IOException {
    Path folder = Files.createDirectories(project.resolve("loads"));
    Files.writeString(folder.resolve("a.yml"), "loads:\n  - {name: raw.a, from: {files: DROP}}");
    List<LoadDefinition> loads =
        LoadDefinitions.read(
            project,
            text -> text,
            text -> Yaml.of(text.key(), text.text().replace("DROP", "in"), text.location()),
            load -> load);
    assertThat(loads)
        .extracting(load -> ((FileOrigin) load.from()).files().text())
        .containsExactly("in");

    Files.writeString(folder.resolve("b.yaml"), "loads:\n  - {name: RAW.A, from: {files: in}}");
    assertThat(
            problemOf(() -> LoadDefinitions.read(project, text -> text, text -> text, load -> load))
                .text())
        .contains("loads/b.yaml:2", "also defined at loads/a.yml:2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          name: claims                              | a source and a table
          mod: append                               | Did you mean 'mode'?
          mode: upsrt                               | Did you mean 'upsert'?
          mode: upsert                              | needs a 'key'
          key: [id]                                 | only with mode: upsert
          scd: 2                                    | only with mode: upsert
          track: [a]                                | only with scd: 3
          rules: [{name: a}]                        | either a 'check'
          defaults: {a: null}                       | stands in for null
          pii: {a: {mask: hash}}                    | redact, partial, tokenize
          tolerate: 0.1                             | a share such as 0.1%
          tolerate: 101%                            | a share such as 0.1%
          where: ' '                                | more than spaces
          columns: {a: decimal(12,2)}               | needs quotes
          from: {jdbc: x}                           | jdbc module
          from: {file: x}                           | Did you mean 'files'?
          from: {files: 'gs://bucket/a'}            | gs:// is not supported
          from: {files: x, format: orc}             | avro or excel
          from: {files: x, format: csv, sheet: a}   | sheet
          from: {files: x, newest: file}            | needs 'mode: replace'
          from: {files: x, settle: -1}              | from 0 to
          from: {files: 's3://a:b@c/d'}             | must be s3://BUCKET/PATH
          from: {files: 's3://a', endpoint: here}   | plain http(s):// address
          from: {files: 's3://a', access_key_id: a} | secret_access_key
          from: {files: 's3://a', profile: a, sign_in: anonymous} | two ways to sign in
          from: {documents: x, tags: 'a b'}         | a list of a program
          from: {files: x, encoding: klingon}       | an encoding such as
          from: {files: x, delimiter: ab}           | one character
          from: {files: x, quote: ab}               | one punctuation mark
          from: {files: x, skip: -1}                | a number of lines
          from: {files: x, decimal: x}              | '.' or ','
          from: {files: x, nulls: [NULL]}           | in quotes
          """)
  void aMistakeIsNamedWithItsLine(String line, String words) {
    String name = line.startsWith("name") ? "" : "name: raw.a";
    String from = line.startsWith("from") ? "" : "from: {files: x}";
    Yaml entry = Yaml.parse(String.join("\n", name, from, line), "raw.yml");
    assertThat(problemOf(() -> LoadDefinitions.parse(entry)).text()).contains("raw.yml:3", words);
  }
}
