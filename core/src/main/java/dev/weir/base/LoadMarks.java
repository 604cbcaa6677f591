package dev.weir.base;

import java.util.List;

/** The columns that a load adds to each row. */
public final class LoadMarks {
  public static final String LOADED_AT = "_loaded_at";
  public static final String SOURCE_FILE = "_source_file";
  public static final List<String> COLUMNS = List.of(LOADED_AT, SOURCE_FILE);

  private LoadMarks() {}
}
