package dev.weir.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Types;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlServerTest {
  @ParameterizedTest
  @CsvSource({
    "datetime, 10:00:00.997, false",
    "datetime, 10:00:00.5, false",
    "datetime, 10:00:00.001, true",
    "datetime, 10:00:00.0031, true",
    "smalldatetime, 10:01:00, false",
    "smalldatetime, 10:01:30, true",
    "smalldatetime, 10:01:00.5, true"
  })
  void theOldTimeTypesRound(String type, String time, boolean rounds) {
    String pattern =
        new SqlServer()
            .roundedBy(new ColumnFacts("at", Types.TIMESTAMP, type, 23, 3))
            .orElseThrow();
    assertThat(Pattern.compile(pattern).matcher("2026-03-04 " + time).find()).isEqualTo(rounds);
  }
}
