package dev.weir.load;

import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.load.privacy.Masks;
import dev.weir.load.rows.RawTable;
import dev.weir.load.settle.Quarantine;
import dev.weir.project.loads.LoadDefinition;
import java.util.List;

/**
 * Where one run of a load takes its deliveries in: what the run and its {@link Intake} share.
 *
 * @param state as it was when the run began
 */
record Bay(
    LoadDefinition load,
    RelationName table,
    LoadContext context,
    LoadState state,
    RawTable raw,
    ColumnGate gate) {

  static Bay open(LoadDefinition load, RelationName table, LoadContext context, LoadState state) {
    List<Column> stored = new EngineFit(load, table, context).storedColumns();
    ColumnGate gate =
        new ColumnGate(
            new LoadColumns(stored, state.columns()),
            load,
            new Answers(load.name(), context.decisions()),
            new Findings(load));
    return new Bay(
        load, table, context, state, new RawTable(context.session(), context.embedded()), gate);
  }

  LoadColumns columns() {
    return gate.columns();
  }

  FormerNames formerNames() {
    return new FormerNames(context.session(), columns());
  }

  /** Under the names that the columns have now, which a delivery may just have changed. */
  Masks masks() {
    return Masks.of(
        load.pii().tags().stream()
            .map(tag -> tag.withColumn(columns().renamed(tag.column()).orElse(tag.column())))
            .toList());
  }

  Quarantine quarantine() {
    return new Quarantine(context.session(), context.stage(), table.quarantine(), masks());
  }

  Answers answers() {
    return gate.answers();
  }

  Findings findings() {
    return gate.findings();
  }

  /** Whether only the order of arrival tells which version of a key is the newer. */
  boolean lastWins() {
    return load.mode() == LoadDefinition.Mode.UPSERT && load.upsert().orderBy() == null;
  }

  boolean isRedefined() {
    return state.isRedefinedBy(load);
  }
}
