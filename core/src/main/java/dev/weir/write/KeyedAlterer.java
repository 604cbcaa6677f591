package dev.weir.write;

import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.project.loads.Scd;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Carries a change of a column through to all that a table's keying keeps of that column. */
record KeyedAlterer(Session session, Stage stage, RelationName name) {

  void apply(SchemaChange change) {
    Keying keying = Keying.of(stage, name).orElseThrow();
    if (change instanceof SchemaChange.Recompute recompute) {
      Map<String, BinaryOperator<String>> values = new TreeMap<>(recompute.values());
      recompute
          .values()
          .forEach(
              (column, value) -> {
                if (keying.track().contains(column)) {
                  values.put(Keying.previous(column), value);
                }
              });
      for (RelationName table :
          List.of(name, Companions.versions(name), Companions.deletions(name))) {
        alter(table, List.of(new SchemaChange.Recompute(values)));
      }
      return;
    }
    List<SchemaChange> own = new ArrayList<>(List.of(change));
    List<SchemaChange> versions = new ArrayList<>(List.of(change));
    String column = null;
    if (change instanceof SchemaChange.Rename rename) {
      column = rename.column();
      if (keying.track().contains(column)) {
        own.add(
            new SchemaChange.Rename(Keying.previous(column), Keying.previous(rename.newName())));
      }
      Keying.record(keying.renamed(rename), stage, name);
    } else if (change instanceof SchemaChange.Retype retype) {
      column = retype.column();
      if (keying.track().contains(column)) {
        own.add(new SchemaChange.Retype(Keying.previous(column), retype.type()));
      }
      if (column.equals(keying.orderBy())) {
        for (String bound : List.of(Timeline.VALID_FROM, Timeline.VALID_TO)) {
          (keying.scd() == Scd.HISTORY ? own : versions)
              .add(new SchemaChange.Retype(bound, retype.type()));
        }
      }
    }
    alter(name, own);
    alter(Companions.versions(name), versions);
    if (column != null && keying.columns().contains(column)) {
      alter(Companions.deletions(name), List.of(change));
    }
  }

  private void alter(RelationName table, List<SchemaChange> changes) {
    if (stage.find(table).isPresent()) {
      Writer.alter(session, stage, table, changes);
    }
  }
}
