package dev.weir.jdbc;

import static dev.weir.jdbc.TabularStream.COLLATION;
import static dev.weir.jdbc.TabularStream.littleEndian;
import static dev.weir.jdbc.TabularStream.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jdbc.TabularStream.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads through Microsoft's driver, from answers that are written out by the protocol's rules. */
class SqlServerDriverTest {
  private static final String NULLABLE = "00000000 0100";
  private static final long TICKS_IN_A_SECOND = 10_000_000;
  private static final String MARCH = day("0001-01-01", "2026-03-04", 3);

  @TempDir Path folder;

  private final TabularStream server = new TabularStream();

  SqlServerDriverTest() throws IOException {}

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void valuesArriveExact() throws IOException {
    List<Field> row =
        List.of(
            field("bit", "68 01", "01 01"),
            field("tinyint", "26 01", "01 ff"),
            field("money", "6e 08", "08 ffffff7f ffffffff"),
            field("real", "6d 04", "04 cdcccc3d"),
            field("uniqueidentifier", "24 10", "10 33221100 5544 7766 8899aabbccddeeff"),
            new Field("rowversion", "50000000 0000 ad 0800", "0800 00000000000007d1"),
            field("varchar", "a7 0a00" + COLLATION, "0200 80e9"),
            field("nvarchar", "e7 0a00" + COLLATION, "0400" + text("😀")),
            field("date", "28", "03" + day("0001-01-01", "1582-10-10", 3)),
            field("time", "29 07", "05" + littleEndian(TICKS_IN_A_SECOND + 10, 5)),
            field("datetime", "6f 08", "08" + day("1900-01-01", "1753-01-01", 4) + "2b010000"),
            field("smalldatetime", "6f 04", "04" + day("1900-01-01", "2026-03-04", 2) + "3d00"),
            field("datetime2", "2a 07", "08" + littleEndian(10, 5) + MARCH),
            field("offset", "2b 07", "0a" + littleEndian(10, 5) + MARCH + littleEndian(-330, 2)),
            field("least", "2b 07", "0a" + "00".repeat(10)));
    server.answerWith(row);
    Project shop = load("table: '[dbo].[Order [x]].y]'", "");
    shop.build();

    String described =
        row.stream()
            .map(each -> "typeof(\"%1$s\") || ' ' || \"%1$s\"::varchar".formatted(each.name()))
            .collect(Collectors.joining(", ", "concat_ws('|', ", ")"));
    assertThat(shop.values(described).get(0).split("\\|", -1))
        .containsExactly(
            "BOOLEAN true",
            "INTEGER 255",
            "DECIMAL(19,4) 922337203685477.5807",
            "FLOAT 0.1",
            "UUID 00112233-4455-6677-8899-aabbccddeeff",
            "BLOB \\x00\\x00\\x00\\x00\\x00\\x00\\x07\\xD1",
            "VARCHAR €é",
            "VARCHAR 😀",
            "DATE 1582-10-10",
            "TIME 00:00:01.000001",
            "TIMESTAMP 1753-01-01 00:00:00.997",
            "TIMESTAMP 2026-03-04 01:01:00",
            "TIMESTAMP 2026-03-04 00:00:00.000001",
            "TIMESTAMP WITH TIME ZONE 2026-03-04 00:00:00.000001+00",
            "TIMESTAMP WITH TIME ZONE 0001-01-01 00:00:00+00");
    assertThat(server.requests()).anyMatch(sql -> sql.contains("from \"dbo\".\"Order [x].y\""));
  }

  @Test
  void aSeventhDigitHoldsTheRunUnlessItsColumnIsText() throws IOException {
    server.answerWith(List.of(field("at", "2a 07", "08" + littleEndian(1, 5) + MARCH)));
    assertThat(load("table: it", "").refusal()).contains("00:00:00.0000001", "round it in a query");

    Project shop = load("table: it", "columns: {at: varchar}");
    shop.build();
    assertThat(shop.values("\"at\"")).containsExactly("2026-03-04T00:00:00.0000001");
  }

  @Test
  void anErrorAfterSomeRowsLoadsNone() throws IOException {
    server.failWith(List.of(field("id", "26 01", "01 01")), 8134, "Divide by zero");
    assertThat(load("table: it", "").refusal()).contains("Divide by zero");
  }

  @Test
  void aQueryThatCannotBeADerivedTableGetsItsWayOn() throws IOException {
    server.failWith(List.of(), 1033, "The ORDER BY clause is invalid");
    assertThat(load("query: select * from it order by id", "").refusal())
        .contains("Leave ORDER BY out");
  }

  private Project load(String source, String settings) throws IOException {
    return new Project(folder)
        .define("{jdbc: '%s', user: tester, %s}".formatted(server.url(), source), settings);
  }

  private static Field field(String name, String type, String value) {
    return new Field(name, NULLABLE + type, value);
  }

  private static String day(String first, String day, int bytes) {
    return littleEndian(
        ChronoUnit.DAYS.between(LocalDate.parse(first), LocalDate.parse(day)), bytes);
  }
}
