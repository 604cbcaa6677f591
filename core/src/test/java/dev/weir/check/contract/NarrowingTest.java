package dev.weir.check.contract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarrowingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DECIMAL(10,2)   | DECIMAL(10,0)            | true
          DECIMAL(10,2)   | DECIMAL(10,3)            | true
          DECIMAL(10,2)   | DECIMAL(11,3)            | false
          DECIMAL(9,0)    | INTEGER                  | false
          DECIMAL(10,0)   | INTEGER                  | true
          INTEGER         | DOUBLE                   | false
          BIGINT          | DOUBLE                   | true
          INTEGER         | UBIGINT                  | true
          UINTEGER        | INTEGER                  | true
          UINTEGER        | BIGINT                   | false
          FLOAT           | DOUBLE                   | false
          DOUBLE          | DECIMAL(38,10)           | true
          DOUBLE[]        | FLOAT[]                  | true
          DATE            | TIMESTAMP                | false
          TIMESTAMP       | TIMESTAMP_S              | true
          TIMESTAMP       | TIMESTAMP WITH TIME ZONE | true
          UUID            | VARCHAR                  | false
          """)
  void tellsWhatCanLoseData(String from, String to, boolean loses) {
    assertThat(Narrowing.canLose(from, to)).isEqualTo(loses);
  }
}
