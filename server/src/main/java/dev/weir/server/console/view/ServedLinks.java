package dev.weir.server.console.view;

import dev.weir.base.Versions;
import java.util.List;

/** The addresses on a server. */
public record ServedLinks() implements Links {
  @Override
  public List<Section> sections() {
    return List.of(Section.values());
  }

  @Override
  public String of(Section section) {
    return section.path();
  }

  /** The version keeps a browser from using what it has cached of an earlier one. */
  @Override
  public String asset(String name) {
    return Url.of("assets", name).with("v", Versions.CURRENT.weir()).text();
  }

  @Override
  public String table(String key) {
    return Url.of("catalog", key).text();
  }

  @Override
  public String lineage(String key) {
    return Url.of("catalog", key, "lineage").text();
  }

  @Override
  public String column(String key, String column) {
    return Url.of("catalog", key, "lineage").with("column", column).text();
  }

  @Override
  public String around(String key) {
    return Url.of("graph").with("table", key).text();
  }

  @Override
  public String group(String key) {
    return Url.of("graph").with("group", key).text();
  }
}
