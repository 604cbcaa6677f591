package dev.weir.write;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/**
 * A type with some awkward values, each as DuckDB prints it and as Iceberg holds it.
 *
 * @param transforms the partition transforms that suit it, with {@code %s} for the column
 */
record ColumnKind(String type, Comparison comparison, List<String> transforms, List<Value> values) {
  /** Which filters DuckDB and Iceberg mean the same by. */
  enum Comparison {
    /** All; the values are listed in ascending order. */
    ORDER,
    EQUALITY,
    NONE
  }

  /**
   * @param stored for a nested type, how Iceberg's generic value prints
   */
  record Value(String text, Object stored) {}

  private static final List<String> PLAIN = List.of("%s", "void(%s)");
  private static final List<String> HASHED = List.of("identity(%s)", "bucket(5, %s)");
  private static final List<String> CUT = List.of("%s", "bucket(7, %s)", "truncate(3, %s)");
  private static final List<String> DAYS =
      List.of("%s", "bucket(3, %s)", "year(%s)", "month(%s)", "day(%s)");
  private static final List<String> HOURS =
      List.of("%s", "bucket(3, %s)", "year(%s)", "month(%s)", "day(%s)", "hour(%s)");

  static final List<ColumnKind> ALL =
      List.of(
          ordered("boolean", PLAIN, "false", false, "true", true),
          ordered("tinyint", CUT, "-128", -128, "-1", -1, "0", 0, "127", 127),
          ordered("usmallint", CUT, "0", 0, "65535", 65_535),
          ordered(
              "integer",
              CUT,
              "-2147483640",
              -2_147_483_640,
              "-4",
              -4,
              "2147483647",
              Integer.MAX_VALUE),
          ordered("uinteger", CUT, "1", 1L, "4294967295", 4_294_967_295L),
          ordered(
              "bigint",
              CUT,
              "-9007199254740993",
              -9_007_199_254_740_993L,
              "5",
              5L,
              "9223372036854775807",
              Long.MAX_VALUE),
          decimals("ubigint", "0", "18446744073709551615"),
          decimals("hugeint", "-" + "9".repeat(37), "-129", "128", "9".repeat(38)),
          decimals("decimal(9,2)", "-1234.50", "-0.01", "0.00", "0.07", "9999999.99"),
          decimals("decimal(18,6)", "-5.000001", "123456789012.000000"),
          decimals("decimal(38,10)", "-0.0000000001", "1234567890123456789012345678.0123456789"),
          ordered(
              "float",
              PLAIN,
              "-inf",
              Float.NEGATIVE_INFINITY,
              "-1.5",
              -1.5f,
              "0.1",
              0.1f,
              "3e+38",
              3e38f),
          ordered(
              "double",
              PLAIN,
              "-1e+300",
              -1e300,
              "5e-324",
              Double.MIN_VALUE,
              "0.1",
              0.1,
              "inf",
              Double.POSITIVE_INFINITY),
          of(
              "double",
              Comparison.NONE,
              PLAIN,
              "nan",
              Double.NaN,
              "-0.0",
              -0.0,
              "0.0",
              0.0,
              "1.0",
              1.0),
          ordered(
              "date",
              DAYS,
              "0044-03-15 (BC)",
              -735_160,
              "1900-02-28",
              -25_509,
              "1969-12-31",
              -1,
              "1970-01-01",
              0,
              "2026-03-01",
              20_513),
          ordered(
              "date",
              List.of("void(%s)"),
              "-infinity",
              -Integer.MAX_VALUE,
              "1970-01-01",
              0,
              "infinity",
              Integer.MAX_VALUE),
          ordered(
              "time",
              HASHED,
              "00:00:00",
              0L,
              "12:00:00.5",
              43_200_500_000L,
              "23:59:59.999999",
              86_399_999_999L),
          ordered("time_ns", HASHED, "00:00:00.000001", 1L, "00:00:01", 1_000_000L),
          timestamps("timestamp", ""),
          timestamps("timestamp_ns", ""),
          timestamps("timestamptz", "+00"),
          timestamps("timestamptz_ns", "+00"),
          ordered(
              "timestamp_s",
              HOURS,
              "1969-12-31 23:59:59",
              -1_000_000L,
              "1970-01-01 01:00:00",
              3_600_000_000L),
          ordered(
              "timestamp_ms", HOURS, "1969-12-31 23:59:59.999", -1_000L, "1970-01-01 00:00:00", 0L),
          texts(
              "varchar",
              Comparison.ORDER,
              "",
              " a/b=c%20'",
              "NULL",
              "__HIVE_DEFAULT_PARTITION__",
              "a".repeat(300),
              "a".repeat(300) + "b",
              "é".repeat(200),
              "\uFFFD",
              "😀".repeat(20)),
          texts("enum('z', 'a''b')", Comparison.EQUALITY, "z", "a'b"),
          texts("json", Comparison.EQUALITY, "{\"a\": [1]}", "null"),
          texts("interval", Comparison.EQUALITY, "-1 year 40 days", "00:00:00.000001"),
          texts("timetz", Comparison.EQUALITY, "01:02:03+05:30", "23:00:00-08"),
          texts("bit", Comparison.EQUALITY, "0", "00101"),
          texts("bignum", Comparison.EQUALITY, "-1", "9".repeat(50)),
          uuids("00000000-0000-0000-0000-000000000001", "7fffffff-ffff-4fff-8fff-ffffffffffff"),
          ordered(
              "blob",
              CUT,
              "",
              bytes(""),
              "\\x00a",
              bytes("0061"),
              "abcde",
              bytes("6162636465"),
              "\\xFF".repeat(20),
              bytes("ff".repeat(20))),
          nested("integer[]", "[]", "[]", "[1, NULL]", "[1, null]"),
          nested("utinyint[2]", "[1, 2]", "[1, 2]"),
          nested("map(varchar, hugeint[])", "{}", "{}", "{a=[1]}", "{a=[1]}"),
          nested(
              "struct(id smallint, tags varchar[])",
              "{'id': 1, 'tags': [a]}",
              "Record(1, [a])",
              "{'id': NULL, 'tags': NULL}",
              "Record(null, null)"));

  private static ColumnKind of(
      String type, Comparison comparison, List<String> transforms, Object... pairs) {
    List<Value> values = new ArrayList<>();
    for (int index = 0; index < pairs.length; index += 2) {
      values.add(new Value((String) pairs[index], pairs[index + 1]));
    }
    return new ColumnKind(type, comparison, transforms, values);
  }

  private static ColumnKind ordered(String type, List<String> transforms, Object... pairs) {
    return of(type, Comparison.ORDER, transforms, pairs);
  }

  private static ColumnKind nested(String type, Object... pairs) {
    return of(type, Comparison.NONE, List.of(), pairs);
  }

  private static ColumnKind timestamps(String type, String zone) {
    return ordered(
        type,
        HOURS,
        "1969-12-31 23:00:00" + zone,
        -3_600_000_000L,
        "1969-12-31 23:59:59.999999" + zone,
        -1L,
        "2026-03-01 00:30:00.5" + zone,
        1_772_325_000_500_000L);
  }

  private static ColumnKind decimals(String type, String... texts) {
    return new ColumnKind(
        type,
        Comparison.ORDER,
        CUT,
        List.of(texts).stream().map(text -> new Value(text, new BigDecimal(text))).toList());
  }

  private static ColumnKind texts(String type, Comparison comparison, String... texts) {
    return new ColumnKind(
        type, comparison, CUT, List.of(texts).stream().map(text -> new Value(text, text)).toList());
  }

  private static ColumnKind uuids(String... texts) {
    return new ColumnKind(
        "uuid",
        Comparison.EQUALITY,
        HASHED,
        List.of(texts).stream().map(text -> new Value(text, UUID.fromString(text))).toList());
  }

  private static ByteBuffer bytes(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex));
  }
}
