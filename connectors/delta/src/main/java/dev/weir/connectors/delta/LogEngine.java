package dev.weir.connectors.delta;

import dev.weir.load.tables.Depot;
import io.delta.kernel.defaults.engine.DefaultExpressionHandler;
import io.delta.kernel.defaults.engine.DefaultFileSystemClient;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;

/** Kernel's default engine, but for the two parts that would need Hadoop: files and Parquet. */
record LogEngine(Depot depot) implements Engine {
  @Override
  public ExpressionHandler getExpressionHandler() {
    return new DefaultExpressionHandler();
  }

  @Override
  public JsonHandler getJsonHandler() {
    return new DefaultJsonHandler(new LogFiles(depot));
  }

  @Override
  public FileSystemClient getFileSystemClient() {
    return new DefaultFileSystemClient(new LogFiles(depot));
  }

  @Override
  public ParquetHandler getParquetHandler() {
    return new Checkpoints(depot);
  }
}
