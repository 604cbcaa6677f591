package dev.weir.ops;

import dev.weir.lake.Relations;
import dev.weir.lake.Writes;
import dev.weir.ops.lineage.LineageReport;
import dev.weir.project.manifest.Manifest;
import dev.weir.run.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes the catalog as pages. The server module, which has the templates, implements it. */
public interface CatalogSite {
  /** The page to open, in the folder. */
  String FIRST_PAGE = "index.html";

  /** What the pages describe. */
  record Subject(
      Workspace workspace,
      Manifest manifest,
      Relations relations,
      Writes writes,
      List<LineageReport.Table> lineage) {}

  /** Makes the folder if need be. */
  void write(Subject subject, Path folder) throws IOException;
}
