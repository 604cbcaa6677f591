package dev.weir.lake.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Programs;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** One checkout of a small project, whose landing folder and warehouse all checkouts share. */
record Machine(Path site, String name) {
  /** A JVM of its own for a class of the tests or of Weir. */
  static ProcessBuilder process(Class<?> main, List<String> arguments) {
    ProcessBuilder builder = new ProcessBuilder(Programs.java(main));
    builder.command().addAll(arguments);
    return builder;
  }

  /** Writes the project, with some keys of {@code lake}. */
  Machine with(String lake) {
    write("dbt_project.yml", "name: demo\nmodels: {demo: {+materialized: table}}");
    write(
        "weir.yml", "lake: {warehouse: '%s', %s}".formatted(site.resolve("lake/warehouse"), lake));
    write(
        "loads/orders.yml",
        "loads: [{name: raw.orders, from: {files: '%s/*.csv'}, guards: off}]"
            .formatted(site.resolve("landing")));
    write("models/total.sql", "select count(*) as orders from {{ source('raw', 'orders') }}");
    return write(
        "models/latest.sql",
        "{{ config(materialized='view') }} select max(id) as id from {{ source('raw', 'orders') }}");
  }

  Machine write(String file, String content) {
    put(folder().resolve(file), content);
    return this;
  }

  /** Lands a file with one order. */
  Machine deliver(int id) {
    return deliver(id, "id\n" + id);
  }

  Machine deliver(int number, String lines) {
    put(site.resolve("landing/" + number + ".csv"), lines + "\n");
    return this;
  }

  /** All that a command prints, which must end with a code. */
  String weir(int code, String... arguments) {
    Weir.Result result = Weir.in(folder()).run(arguments);
    assertThat(result.code()).as(result.everything()).isEqualTo(code);
    assertThat(result.everything()).doesNotContain("bug in Weir");
    return result.everything();
  }

  List<String> sql(String query) {
    return weir(0, "sql", query, "--format", "csv").lines().skip(1).toList();
  }

  List<String> orders() {
    return sql("select id from raw.orders order by id");
  }

  /** Deletes what says in the warehouse whose it is. */
  void deleteNotes() {
    Stream.of(site.resolve("lake/warehouse").toFile().listFiles())
        .filter(file -> file.getName().startsWith(".lake-"))
        .forEach(file -> assertThat(file.delete()).isTrue());
  }

  Path folder() {
    return site.resolve(name);
  }

  /** A load waits until its files are a second old. */
  private static void put(Path file, String content) {
    try {
      Files.createDirectories(file.getParent());
      Path draft = Files.writeString(file.resolveSibling(file.getFileName() + ".draft"), content);
      Files.setLastModifiedTime(draft, FileTime.from(Instant.now().minusSeconds(2)));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
