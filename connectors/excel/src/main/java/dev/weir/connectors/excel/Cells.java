package dev.weir.connectors.excel;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weir.load.records.Utf8;
import dev.weir.project.loads.TextOptions.DecimalMark;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** Spells the values of cells as the texts that a clean CSV file would have. */
final class Cells {
  /** The library gives a formula's error as if it were text. */
  private static final Pattern ERROR =
      Pattern.compile(
          "#(N/A|NAME\\?|GETTING_DATA|(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|FIELD|BLOCKED|CONNECT"
              + "|BUSY|UNKNOWN|PYTHON)!)");

  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern LITERAL =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]");
  private static final int DOUBLE_DIGITS = 17;
  private static final int FURTHEST_SCALE = 400;
  private static final long DAY_MILLIS = 86_400_000;
  private static final int LAST_DAY = 2_958_465;

  /** Excel counts a 29 February 1900, which there never was. */
  private static final int MISSING_DAY = 60;

  private final Survey survey;
  private final boolean from1904;
  private final @Nullable DecimalMark mark;
  private final Map<Integer, Look> looks = new HashMap<>();

  /**
   * A cell's text.
   *
   * @param fault why the cell's row is unreadable, or ""
   */
  record Value(String text, String fault) {
    static final Value EMPTY = new Value("", "");

    boolean isBlank() {
      return text.isBlank() && fault.isEmpty();
    }
  }

  /** What a format makes of a number. */
  private enum Look {
    NUMBER,
    PADDED,
    DATE,
    DATE_AND_TIME,
    TIME,
    SPAN
  }

  Cells(Survey survey, boolean from1904, @Nullable DecimalMark mark) {
    this.survey = survey;
    this.from1904 = from1904;
    this.mark = mark;
  }

  Value read(Cell cell) {
    Object value = cell.getValue();
    boolean isFormula = cell.getFormula() != null && !survey.isTextResult(cell.getAddress());
    if (value instanceof BigDecimal number) {
      return number(cell, number);
    }
    if (value == null) {
      return isFormula
          ? fault(cell, "", "is a formula with no saved result (open the workbook and save it)")
          : Value.EMPTY;
    }
    String text = value.toString();
    if (cell.getType() == CellType.ERROR || (isFormula && ERROR.matcher(text).matches())) {
      return fault(cell, text, "has the error " + text);
    }
    String plain = text.contains("_x") ? unescaped(text) : text;
    return Utf8.canEncode(plain) ? new Value(plain, "") : fault(cell, text, "is not valid Unicode");
  }

  private static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  private Value number(Cell cell, BigDecimal number) {
    if (Math.abs((long) number.scale()) > FURTHEST_SCALE) {
      return fault(cell, number.toString(), "is beyond the range of numbers");
    }
    Integer format = cell.getDataFormatId();
    Look look =
        format == null
            ? Look.NUMBER
            : looks.computeIfAbsent(format, id -> look(id, cell.getDataFormatString()));
    if (look != Look.NUMBER && look != Look.PADDED) {
      return time(cell, number.doubleValue(), look);
    }
    String digits = digits(number);
    if (look == Look.PADDED && digits.chars().allMatch(Character::isDigit)) {
      digits =
          "0".repeat(Math.max(0, cell.getDataFormatString().length() - digits.length())) + digits;
    }
    return new Value(mark == DecimalMark.COMMA ? digits.replace('.', ',') : digits, "");
  }

  /** Excel saves 1.1 as 1.1000000000000001. More digits than that were put there on purpose. */
  private static String digits(BigDecimal number) {
    boolean isDouble = number.scale() > 0 && number.precision() <= DOUBLE_DIGITS;
    BigDecimal shortest =
        isDouble ? new BigDecimal(NumberOutput.toString(number.doubleValue(), true)) : number;
    return shortest.stripTrailingZeros().toPlainString();
  }

  private static Look look(int id, @Nullable String format) {
    if (format == null) {
      // The East Asian formats that are built in.
      if (id == 32 || id == 33) {
        return Look.TIME;
      }
      return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Look.DATE : Look.NUMBER;
    }
    String codes = LITERAL.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
    boolean hasClock = codes.contains("h") || codes.contains("s");
    if (codes.contains("[")) {
      return Look.SPAN;
    }
    if (codes.contains("y") || codes.contains("d") || (codes.contains("m") && !hasClock)) {
      return hasClock ? Look.DATE_AND_TIME : Look.DATE;
    }
    if (hasClock) {
      return Look.TIME;
    }
    return format.matches("00+") ? Look.PADDED : Look.NUMBER;
  }

  /** A format that hides the day or the time does not take it away. */
  private Value time(Cell cell, double days, Look look) {
    long millis = Math.round(days * DAY_MILLIS);
    long day = Math.floorDiv(millis, DAY_MILLIS);
    LocalTime time = LocalTime.ofNanoOfDay(Math.floorMod(millis, DAY_MILLIS) * 1_000_000);
    String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    if (days >= 0 && day <= LAST_DAY && (look == Look.SPAN || (look == Look.TIME && day <= 1))) {
      String hours = String.format(Locale.ROOT, "%02d", day * 24 + time.getHour());
      return new Value(hours + clock.substring(2), "");
    }
    if (days < 0 || day > LAST_DAY || (!from1904 && (day == 0 || day == MISSING_DAY))) {
      return fault(cell, cell.getRawValue(), "is formatted as a date, and is none");
    }
    LocalDate date =
        from1904
            ? LocalDate.of(1904, 1, 1).plusDays(day)
            : LocalDate.of(1899, 12, 31).plusDays(day < MISSING_DAY ? day : day - 1);
    boolean isDay = look == Look.DATE && time.equals(LocalTime.MIDNIGHT);
    return new Value(isDay ? date.toString() : date + " " + clock, "");
  }

  private static Value fault(Cell cell, String text, String what) {
    return new Value(text, "cell " + cell.getAddress() + " " + what);
  }
}
