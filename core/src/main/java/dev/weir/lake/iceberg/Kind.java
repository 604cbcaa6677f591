package dev.weir.lake.iceberg;

/** What a name in the catalog stands for, spelt as Iceberg's JDBC catalog spells it. */
public enum Kind {
  TABLE,
  VIEW
}
