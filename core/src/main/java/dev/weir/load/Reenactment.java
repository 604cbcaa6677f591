package dev.weir.load;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relations;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.LoadDefinition.Upsert;
import dev.weir.project.loads.Origin;
import dev.weir.project.loads.Pii;
import dev.weir.project.loads.Rule;
import dev.weir.project.loads.Setting;
import dev.weir.project.loads.Tolerance;
import dev.weir.write.Keying;
import java.util.List;
import java.util.Optional;

/** Takes a load's past deliveries through again, in another lake than its own. */
public record Reenactment(
    LoadDefinition load, Relations lake, RelationName table, Session session) {

  /** The columns that the deliveries gave a state of the load's table. */
  public List<Column> columnsOf(LakeTable state) {
    List<String> derived = Keying.of(lake, table).map(Keying::derived).orElse(List.of());
    return session.storage().columns(state).stream()
        .filter(column -> !derived.contains(column.name()))
        .filter(column -> !LoadColumns.isBookkeeping(column.name()))
        .toList();
  }

  public List<Column> columns() {
    return columnsOf(lake.findTable(table).orElseThrow());
  }

  /**
   * The load, for rows that are already as it stores them: filtered, filled, masked and under their
   * present names. A rule over a masked column needs the raw value, so it is left out.
   *
   * @param reader of the engine in whose dialect the load's conditions are
   */
  public LoadDefinition reading(Origin recorded, Session reader) {
    LoadColumns columns = new LoadColumns(columns(), LoadState.columnsOf(lake, table));
    FormerNames names = new FormerNames(session, columns);
    FormerNames conditions = new FormerNames(reader, columns);
    List<Rule> rules =
        load.rules().stream()
            .filter(
                rule ->
                    load.pii().masked().stream().noneMatch(each -> each.isNamedIn(rule.check())))
            .toList();
    return new LoadDefinition(
        load.sourceName(),
        load.tableName(),
        load.location(),
        recorded,
        null,
        storedTypes(),
        load.mode(),
        new Upsert(
            load.key().stream().map(names::in).toList(),
            names.inOptional(load.upsert().orderBy()),
            load.upsert().scd(),
            load.upsert().track().stream().map(names::in).toList()),
        conditions.inOptional(load.deletedWhen()),
        List.of(),
        conditions.inRules(rules),
        load.partitionBy().stream().map(names::in).toList(),
        load.sortBy().stream().map(names::in).toList(),
        names.inOptional(load.eventTime()),
        load.leniency().withoutRetries(),
        load.guards(),
        Pii.NONE,
        Optional.empty(),
        Optional.empty(),
        load.engine(),
        false);
  }

  /**
   * Stages every readable row of one of the load's files, even those that changed no key.
   *
   * @param into a table that does not exist yet
   * @return false if the file is gone, or no longer gives the table's columns
   */
  public boolean readAgain(String file, RelationName into, LoadContext context) {
    if (!(load.from() instanceof FileOrigin files)) {
      return false;
    }
    LoadDefinition plain =
        new LoadDefinition(
            load.sourceName(),
            load.tableName(),
            load.location(),
            files.narrowedTo(file),
            load.where(),
            storedTypes(),
            LoadDefinition.Mode.APPEND,
            Upsert.NONE,
            null,
            load.defaults(),
            List.of(),
            List.of(),
            List.of(),
            null,
            load.leniency().tolerating(new Tolerance.Count(Long.MAX_VALUE)),
            load.guards().silenced(),
            load.pii(),
            Optional.empty(),
            Optional.empty(),
            load.engine(),
            false);
    try {
      return Loader.run(plain, into, context).status() == LoadOutcome.Status.LOADED;
    } catch (WeirException goneOrChanged) {
      context.cancellation().check();
      return false;
    }
  }

  private List<Setting> storedTypes() {
    return columns().stream()
        .map(column -> new Setting(column.name(), column.type(), load.location()))
        .toList();
  }
}
