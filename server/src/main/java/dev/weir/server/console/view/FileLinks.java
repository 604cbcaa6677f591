package dev.weir.server.console.view;

import dev.weir.base.Digest;
import dev.weir.ops.CatalogSite;
import java.util.List;
import java.util.Locale;

/** The names of the files that {@code weir docs generate} writes, which all lie in one folder. */
public record FileLinks() implements Links {
  /** The pages whose names depend on the project. */
  public static final String GENERATED = "{table,group}-*.html";

  private static final int LONGEST_NAME = 80;
  private static final int DIGEST_LENGTH = 10;

  @Override
  public List<Section> sections() {
    return List.of(Section.CATALOG, Section.GRAPH);
  }

  @Override
  public String of(Section section) {
    return section == Section.GRAPH ? "graph.html" : CatalogSite.FIRST_PAGE;
  }

  @Override
  public String asset(String name) {
    return "assets/" + name;
  }

  /** A name that no file system would take is cut down, and told from its like by a digest. */
  @Override
  public String table(String key) {
    String folded = key.toLowerCase(Locale.ROOT);
    String plain = folded.replaceAll("[^a-z0-9_.]", "_");
    if (!plain.equals(folded) || plain.length() > LONGEST_NAME) {
      plain =
          plain.substring(0, Math.min(LONGEST_NAME, plain.length()))
              + "-"
              + Digest.of(List.of(folded)).substring(0, DIGEST_LENGTH);
    }
    return "table-" + plain + ".html";
  }

  @Override
  public String lineage(String key) {
    return table(key) + "#lineage";
  }

  @Override
  public String column(String key, String column) {
    return lineage(key);
  }

  @Override
  public String around(String key) {
    return lineage(key);
  }

  @Override
  public String group(String key) {
    return "group-" + key + ".html";
  }
}
