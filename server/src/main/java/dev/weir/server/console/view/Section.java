package dev.weir.server.console.view;

/** The parts of the console, in the order of its navigation. */
public enum Section {
  OVERVIEW(
      "Overview",
      "/",
      "o",
      "M2.5 2.5h4.5v5H2.5zM9.5 2.5h4v3h-4zM9.5 8h4v5.5h-4zM2.5 10H7v3.5H2.5z"),
  RUNS("Runs", "/runs", "r", "M4.5 2.8v10.4L13 8z"),
  JOBS("Jobs", "/jobs", "j", "M8 2a6 6 0 100 12A6 6 0 008 2zM8 4.8V8l2.2 1.5"),
  ALERTS("Alerts", "/alerts", "a", "M3 11.5h10L11.8 9.5V6.3a3.8 3.8 0 00-7.6 0v3.2zM6.8 13.8h2.4"),
  CATALOG("Catalog", "/catalog", "c", "M2.5 3h11v10h-11zM2.5 6.3h11M6.3 6.3V13"),
  GRAPH(
      "Graph",
      "/graph",
      "g",
      "M1.8 6.3h3.4v3.4H1.8zM10.8 2.3h3.4v3.4h-3.4zM10.8 10.3h3.4v3.4h-3.4zM5.2 8H8M10.8 4H8v8h2.8"),
  SQL("SQL", "/sql", "q", "M3 4.5L6.5 8 3 11.5M8.5 12H13"),
  CUBES("Cubes", "/cubes", "u", "M8 1.8l5.5 3v6.4l-5.5 3-5.5-3V4.8zM2.5 4.8L8 8l5.5-3.2M8 8v6.2"),
  SLAS("SLAs", "/slas", "s", "M8 2a6 6 0 100 12A6 6 0 008 2zM5.5 8.2l1.8 1.8 3.2-3.6"),
  COST("Cost", "/cost", "m", "M3.5 13V8.5M8 13V3M12.5 13V6.5"),
  DRILLS("Drills", "/drills", "d", "M8 1.8l5 1.8v4.2c0 3-2 5.2-5 6.4-3-1.2-5-3.4-5-6.4V3.6z");

  private final String label;
  private final String path;
  private final String key;
  private final String icon;

  Section(String label, String path, String key, String icon) {
    this.label = label;
    this.path = path;
    this.key = key;
    this.icon = icon;
  }

  public String label() {
    return label;
  }

  String path() {
    return path;
  }

  /** What follows {@code g} to go there. */
  public String key() {
    return key;
  }

  /** The path of an SVG, 16 units square. */
  public String icon() {
    return icon;
  }

  /** Whether a rule sets it apart from those before it. */
  public boolean beginsGroup() {
    return this == CATALOG || this == SLAS;
  }
}
