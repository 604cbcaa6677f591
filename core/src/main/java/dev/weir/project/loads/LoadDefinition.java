package dev.weir.project.loads;

import dev.weir.base.Digest;
import dev.weir.base.Location;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a file under loads/. It fills {@code source(sourceName, tableName)}.
 *
 * @param columns declared types: each setting's key is a column and its text a SQL type
 * @param upsert {@link Upsert#NONE} in the other modes
 * @param defaults each setting's key is a column and its text the value that stands in for null
 * @param sample what the command asks for in place of all the data
 * @param engine its entries that say where it runs, which become the config of its source
 * @param isDated whether the time that a job runs for chooses its rows
 */
public record LoadDefinition(
    String sourceName,
    String tableName,
    Location location,
    Origin from,
    @Nullable Setting where,
    List<Setting> columns,
    Mode mode,
    Upsert upsert,
    @Nullable Setting deletedWhen,
    List<Setting> defaults,
    List<Rule> rules,
    List<Setting> partitionBy,
    List<Setting> sortBy,
    @Nullable Setting eventTime,
    Leniency leniency,
    GuardSettings guards,
    Pii pii,
    Optional<Retain> retain,
    Optional<Sample> sample,
    Map<String, Yaml> engine,
    boolean isDated) {

  /** How a delivery's rows meet the stored ones. */
  public enum Mode {
    APPEND,
    REPLACE,
    UPSERT
  }

  /** Which rows are versions of the same thing, and which of those are kept. */
  public record Upsert(List<Setting> key, @Nullable Setting orderBy, Scd scd, List<Setting> track) {
    public static final Upsert NONE = new Upsert(List.of(), null, Scd.LATEST, List.of());

    public Upsert {
      key = List.copyOf(key);
      track = List.copyOf(track);
    }
  }

  /**
   * What the load puts up with before it stops the run.
   *
   * @param onFileChange what to do with a file that was overwritten with mostly other rows
   * @param retries how often the source is tried again after a transient fault
   */
  public record Leniency(
      OnFileChange onFileChange, OnSchemaChange onSchemaChange, Tolerance tolerate, int retries) {
    public Leniency tolerating(Tolerance other) {
      return new Leniency(onFileChange, onSchemaChange, other, retries);
    }

    public Leniency withoutRetries() {
      return new Leniency(onFileChange, onSchemaChange, tolerate, 0);
    }
  }

  /** The answers to a file that may be a new delivery under an old name. */
  public enum OnFileChange {
    HOLD,
    REPLACE,
    APPEND
  }

  /** The answers to a delivery that brings new columns. */
  public enum OnSchemaChange {
    HOLD,
    ADD
  }

  public LoadDefinition {
    columns = List.copyOf(columns);
    defaults = List.copyOf(defaults);
    rules = List.copyOf(rules);
    partitionBy = List.copyOf(partitionBy);
    sortBy = List.copyOf(sortBy);
  }

  /** The load's name in runs and findings, such as {@code raw.claims}. */
  public String name() {
    return sourceName + "." + tableName;
  }

  /** Empty unless the mode is upsert. */
  public List<Setting> key() {
    return upsert.key();
  }

  /** Changes with the settings that decide which rows the source gives, and under which key. */
  public String digest() {
    List<String> parts = new ArrayList<>(from.definition());
    parts.add(mode.name());
    parts.add(upsert.scd().name());
    rules.forEach(rule -> parts.add(rule.otherwise() + ": " + rule.check().text()));
    pii.masked().forEach(entry -> parts.add(entry.mask() + ": " + entry.tag().column()));
    Stream.concat(
            Stream.of(where, upsert.orderBy(), deletedWhen, eventTime).filter(Objects::nonNull),
            Stream.of(columns, key(), upsert.track(), defaults, partitionBy, sortBy)
                .flatMap(List::stream))
        .forEach(setting -> parts.add(setting.key() + ": " + setting.text()));
    return Digest.of(parts);
  }

  /** The same load with other rules, such as its own with their tables' names filled in. */
  public LoadDefinition withRules(List<Rule> others) {
    return withChecks(others, guards);
  }

  /** The same load with other rules and guards. */
  public LoadDefinition withChecks(List<Rule> others, GuardSettings otherGuards) {
    return with(from, others, otherGuards, pii, sample, isDated);
  }

  public LoadDefinition withOrigin(Origin other) {
    return with(other, rules, guards, pii, sample, isDated);
  }

  /** The same load, with the columns that its source's entry marks as personal. */
  public LoadDefinition taggedBy(Pii source) {
    return with(from, rules, guards, pii.withPlainTagsOf(source), sample, isDated);
  }

  public LoadDefinition dated() {
    return with(from, rules, guards, pii, sample, true);
  }

  /** The same load for a part of the data, of which its guards can say nothing. */
  public LoadDefinition sampling(Sample part) {
    return part.narrows(this)
        ? with(from, rules, guards.silenced(), pii, Optional.of(part), isDated)
        : this;
  }

  private LoadDefinition with(
      Origin origin,
      List<Rule> others,
      GuardSettings otherGuards,
      Pii tags,
      Optional<Sample> part,
      boolean dated) {
    return new LoadDefinition(
        sourceName,
        tableName,
        location,
        origin,
        where,
        columns,
        mode,
        upsert,
        deletedWhen,
        defaults,
        others,
        partitionBy,
        sortBy,
        eventTime,
        leniency,
        otherGuards,
        tags,
        retain,
        part,
        engine,
        dated);
  }
}
