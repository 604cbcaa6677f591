package dev.weir.project.loads;

import dev.weir.project.yaml.Yaml;
import java.math.BigDecimal;

/** How many of a delivery's rows may be unreadable without holding the run. */
public sealed interface Tolerance {
  Tolerance NONE = new Count(0);

  boolean allows(long unreadable, long read);

  /** A number of rows. */
  record Count(long rows) implements Tolerance {
    @Override
    public boolean allows(long unreadable, long read) {
      return unreadable <= rows;
    }
  }

  /** A share of the rows read. */
  record Share(BigDecimal percent) implements Tolerance {
    @Override
    public boolean allows(long unreadable, long read) {
      BigDecimal allowed = percent.multiply(BigDecimal.valueOf(read)).movePointLeft(2);
      return BigDecimal.valueOf(unreadable).compareTo(allowed) <= 0;
    }
  }

  static Tolerance of(Yaml value) {
    String text = value.text().strip();
    if (text.matches("\\d{1,18}")) {
      return new Count(Long.parseLong(text));
    }
    if (text.matches("(100(\\.0+)?|\\d{1,2}(\\.\\d+)?|\\.\\d+) *%")) {
      return new Share(new BigDecimal(text.replace("%", "").strip()));
    }
    throw value.invalid("a share such as 0.1%, or a whole number of rows").toException();
  }
}
