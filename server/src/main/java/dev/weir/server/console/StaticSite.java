package dev.weir.server.console;

import dev.weir.ops.CatalogSite;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.Secrets;
import dev.weir.run.Workspace;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.Cataloguer;
import dev.weir.server.catalog.ColumnLinks;
import dev.weir.server.catalog.Search;
import dev.weir.server.catalog.TableDetail;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.console.view.CatalogView;
import dev.weir.server.console.view.FileLinks;
import dev.weir.server.console.view.Frame;
import dev.weir.server.console.view.GraphView;
import dev.weir.server.console.view.LineageView;
import dev.weir.server.console.view.Links;
import dev.weir.server.console.view.Section;
import dev.weir.server.console.view.TableView;
import dev.weir.server.graph.Diagrams;
import dev.weir.server.graph.Group;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes the catalog and the graph as pages that open from disk, and hold no value of any row. */
public final class StaticSite implements CatalogSite {
  private final Links links = new FileLinks();

  /** Renders a page into a file of the folder. */
  private interface Printer {
    void print(String file, String page, Object view) throws IOException;
  }

  @Override
  public void write(Subject subject, Path folder) throws IOException {
    Workspace workspace = subject.workspace();
    ProjectSettings settings = workspace.settings();
    Frame frame =
        new Frame(
            links,
            settings.name(),
            settings.target().name(),
            workspace.clock().instant(),
            "",
            null,
            null);
    Catalog catalog =
        new Cataloguer().catalog(subject.manifest(), subject.relations(), subject.writes());
    ColumnLinks columns = new ColumnLinks(subject.lineage());
    Diagrams diagrams = new Diagrams(catalog, table -> "");
    Secrets secrets = new Secrets(settings.options().environment());
    Templates templates = new Templates();
    Printer printer =
        (file, page, view) ->
            Files.writeString(folder.resolve(file), templates.render(page, frame, view));

    prepare(folder);
    List<Search.Hit> all = new Search(catalog).find("");
    printer.print(
        links.of(Section.CATALOG),
        "catalog",
        new CatalogView(all, 0, all.size(), CatalogView.Filter.NONE, List.of(), List.of(), null));
    Group project = diagrams.project();
    for (Group group : project.all().toList()) {
      List<Group> path = Diagrams.path(project, group.key());
      printer.print(
          path.size() == 1 ? links.of(Section.GRAPH) : links.group(group.key()),
          "graph",
          new GraphView(diagrams.inside(path), path, null, List.of()));
    }
    for (TableEntry table : catalog.entries()) {
      workspace.cancellation().check();
      TableDetail detail =
          TableDetail.of(table, catalog, subject.relations(), subject.writes())
              .withoutBuiltSql()
              .masked(secrets::mask);
      TableView about = new TableView(detail, catalog, null, Map.of());
      printer.print(
          links.table(table.key()),
          "table/whole",
          new LineageView(
              about, diagrams.around(table), null, columns.find(table.key()).orElse(null)));
    }
  }

  /** The pages of tables that are gone go too. Any other file in the folder stays. */
  private void prepare(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> asset : Assets.read().entrySet()) {
      Path file = folder.resolve(links.asset(asset.getKey()));
      Files.createDirectories(file.getParent());
      Files.write(file, asset.getValue());
    }
    try (DirectoryStream<Path> earlier = Files.newDirectoryStream(folder, FileLinks.GENERATED)) {
      for (Path page : earlier) {
        Files.delete(page);
      }
    }
  }
}
