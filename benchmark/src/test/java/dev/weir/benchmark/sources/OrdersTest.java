package dev.weir.benchmark.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Sql;
import dev.weir.benchmark.Duck;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrdersTest {
  @Test
  void theSeedDecidesTheRowsAndEveryFileHasThem(@TempDir Path folder) throws SQLException {
    Orders orders = new Orders(1, 1_000, folder);
    assertThat(orders.answer())
        .startsWith("1000 rows")
        .isNotEqualTo(new Orders(2, 1_000, folder).answer());
    for (Path file : List.of(orders.csv(), orders.jsonLines(), orders.parquet())) {
      assertThat(Duck.value(Orders.fingerprint(Sql.literal(file.toString()))))
          .isEqualTo(orders.answer());
    }
  }
}
