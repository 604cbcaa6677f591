package dev.weir.jobs;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project of its own. */
abstract class YardTest {
  @TempDir Path folder;
  Yard yard;

  @BeforeEach
  void open() {
    yard = new Yard(folder, Map.of("DBT_ENV_SECRET_WORD", "open-sesame"));
  }

  @AfterEach
  void close() {
    yard.close();
  }

  /** A load of files with a rule that holds a negative amount, and a model over it. */
  void orders(String files) {
    yard.file(
        "loads/orders.yml",
        """
        loads:
          - name: raw.orders
            from: {files: "%s"}
            rules: [{name: positive, check: amount > 0}]
        """
            .formatted(files));
    yard.file(
        "models/total.sql", "select sum(amount) as amount from {{ source('raw', 'orders') }}");
  }
}
