package dev.weir.engine.duckdb;

import dev.weir.engine.EmbeddedEngine;
import dev.weir.engine.EmbeddedSession;
import dev.weir.engine.EngineOptions;
import dev.weir.engine.Handover;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relations;
import java.util.Collection;
import java.util.List;

/** A DuckDB that is bound to one set of lake relations. */
final class DuckDbEngine implements EmbeddedEngine {
  private final Database database;
  private final LakeNames names;
  private final LakeCatalog catalog;
  private final QueryAnalyser analyser;

  DuckDbEngine(Database database, Relations relations, EngineOptions options, Handover handover) {
    this.database = database;
    this.names = new LakeNames(relations, options.database(), options.schema());
    this.catalog = new LakeCatalog(names, database.root(), handover);
    this.analyser = new QueryAnalyser(names, catalog, handover);
    database.dialect().bind(catalog.databases());
    database
        .root()
        .scans()
        .knowTables(
            name -> names.resolve(name, List.of()).filter(LakeTable.class::isInstance).isPresent());
    if (!options.attachments().isEmpty()) {
      catalog.databases().refresh();
    }
  }

  @Override
  public EmbeddedSession session() {
    return new DuckDbSession(database, names, catalog, analyser);
  }

  @Override
  public void addDatabases(Collection<String> databases) {
    databases.forEach(catalog.databases()::add);
  }

  @Override
  public boolean isPristine() {
    return !catalog.isReconfigured() && catalog.definitions().isEmpty();
  }

  @Override
  public void close() {
    database.close();
  }
}
