package dev.weir.cli.view;

import dev.weir.base.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lines up cells under headings, within the width of a terminal. */
public final class Table {
  private static final String GAP = "  ";
  private static final int NARROWEST = 12;

  /** A heading, and how the cells under it are set. */
  public record Column(String heading, Fit fit) {
    public static Column left(String heading) {
      return new Column(heading, Fit.LEFT);
    }

    public static Column whole(String heading) {
      return new Column(heading, Fit.WHOLE);
    }

    public static Column right(String heading) {
      return new Column(heading, Fit.RIGHT);
    }
  }

  /** Where a cell stands in its column, and whether it may be cut. */
  public enum Fit {
    /** Text, which is cut where there is no room. */
    LEFT,
    /** Text to be copied, which is never cut. */
    WHOLE,
    /** Numbers, which are never cut. */
    RIGHT
  }

  private final List<Column> columns;
  private final List<List<Line>> rows = new ArrayList<>();

  public Table(List<Column> columns) {
    this.columns = List.copyOf(columns);
    rows.add(columns.stream().map(column -> Line.of(Style.STRONG, column.heading())).toList());
  }

  /** A table of query results, with numbers to the right and nulls marked. */
  public static Table of(Rows data) {
    Pattern number = Pattern.compile("-?[0-9]{1,40}(\\.[0-9]{1,40})?(e[-+]?[0-9]+)?");
    List<Column> columns = new ArrayList<>();
    for (String name : data.columns()) {
      int index = columns.size();
      boolean numeric = true;
      for (List<@Nullable String> row : data.values()) {
        String value = row.get(index);
        numeric &= value == null || number.matcher(value).matches();
      }
      columns.add(numeric ? Column.right(name) : Column.left(name));
    }
    Table table = new Table(columns);
    for (List<@Nullable String> row : data.values()) {
      List<Line> cells = new ArrayList<>();
      for (String value : row) {
        cells.add(value == null ? Line.of(Style.FAINT, "NULL") : Line.of(value));
      }
      table.add(cells);
    }
    return table;
  }

  /** Adds a row, which has a cell for each column. */
  public void add(List<Line> cells) {
    rows.add(cells);
  }

  public void addTexts(String... cells) {
    add(List.of(cells).stream().map(Line::of).toList());
  }

  /** One line for the headings and one for each row, with the widest texts cut to fit. */
  public List<Line> lines(int room) {
    int[] widths = widths(room);
    narrow(widths, room);
    return lines(widths, 0, widths.length);
  }

  /** The table with no column narrowed. Those that do not fit follow below, in further bands. */
  public List<Line> bands(int room) {
    int[] widths = widths(room);
    List<Line> lines = new ArrayList<>();
    int first = 0;
    long used = 0;
    for (int index = 0; index < widths.length; index++) {
      if (index > first && used + widths[index] > room) {
        lines.addAll(lines(widths, first, index));
        lines.add(Line.EMPTY);
        first = index;
        used = 0;
      }
      used += widths[index] + GAP.length();
    }
    lines.addAll(lines(widths, first, widths.length));
    return lines;
  }

  private List<Line> lines(int[] widths, int first, int end) {
    List<Line> lines = new ArrayList<>();
    for (List<Line> row : rows) {
      Line line = Line.EMPTY;
      // Spaces are owed until a cell with text follows, so that no line ends in them.
      String owed = "";
      for (int index = first; index < end; index++) {
        Line cell = row.get(index).within(widths[index]);
        String padding = " ".repeat(widths[index] - cell.width());
        if (cell.width() == 0) {
          owed += padding + GAP;
        } else if (columns.get(index).fit() == Fit.RIGHT) {
          line = line.then(owed + padding).then(cell);
          owed = GAP;
        } else {
          line = line.then(owed).then(cell);
          owed = padding + GAP;
        }
      }
      lines.add(line);
    }
    return lines;
  }

  private int[] widths(int room) {
    int[] widths = new int[columns.size()];
    for (int index = 0; index < widths.length; index++) {
      for (List<Line> row : rows) {
        widths[index] =
            Math.min(Math.max(room, NARROWEST), Math.max(widths[index], row.get(index).width()));
      }
    }
    return widths;
  }

  private void narrow(int[] widths, int room) {
    long total = Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1L);
    for (; total > room; total--) {
      int widest = -1;
      for (int index = 0; index < widths.length; index++) {
        if (columns.get(index).fit() == Fit.LEFT
            && widths[index] > (widest < 0 ? NARROWEST : widths[widest])) {
          widest = index;
        }
      }
      if (widest < 0) {
        break;
      }
      widths[widest]--;
    }
  }
}
