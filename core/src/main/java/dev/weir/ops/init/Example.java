package dev.weir.ops.init;

import java.util.Locale;

/** The projects under {@code examples/}, which the build packs into the program. */
public enum Example {
  METERS("served"),
  PHARMA("gld_leads__unusual_activity"),
  SAAS("gld_marketing__funnel");

  private final String showpiece;

  Example(String showpiece) {
    this.showpiece = showpiece;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The table to look at first. */
  public String showpiece() {
    return showpiece;
  }
}
