package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Casts against {@link BigDecimal}, and parsing against the text that was meant. */
class CastPropertiesTest {
  private static Harbour harbour;

  enum Type {
    INTEGER("integer", value -> hasDigits(value, 10, 0) && value.toBigInteger().bitLength() < 32),
    BIGINT("bigint", value -> hasDigits(value, 19, 0) && value.toBigInteger().bitLength() < 64),
    DECIMAL("'decimal(9,2)'", value -> hasDigits(value, 7, 2)),
    WIDE("'decimal(38,10)'", value -> hasDigits(value, 28, 10)),
    DOUBLE("double", value -> value.stripTrailingZeros().precision() <= 15);

    final String declared;
    final Predicate<BigDecimal> surelyFits;

    Type(String declared, Predicate<BigDecimal> surelyFits) {
      this.declared = declared;
      this.surelyFits = surelyFits;
    }

    private static boolean hasDigits(BigDecimal value, int whole, int fraction) {
      return value.stripTrailingZeros().scale() <= fraction
          && value.abs().compareTo(BigDecimal.TEN.pow(whole)) < 0;
    }
  }

  @BeforeContainer
  static void open() throws IOException {
    harbour = new Harbour();
  }

  @AfterContainer
  static void close() {
    harbour.close();
  }

  @Property(seed = "11", tries = 15, shrinking = ShrinkingMode.OFF)
  void aNumberIsKeptExactlyOrSetAside(
      @ForAll Type type, @ForAll("manyNumbers") List<String> texts) {
    Dock dock = harbour.dock().deliver("a.csv", file(texts));
    dock.load("tolerate: 100%, columns: {n: " + type.declared + "}");
    List<Integer> loaded = requireExact(dock, texts);
    for (int index = 0; index < texts.size(); index++) {
      // The engine refuses some exponents for exact types, which errs on the safe side.
      boolean usual = type == Type.DOUBLE || texts.get(index).matches("[-.\\d]+");
      if (usual && type.surelyFits.test(new BigDecimal(texts.get(index)))) {
        assertThat(loaded).as(texts.get(index)).contains(index);
      }
    }
  }

  @Property(seed = "12", tries = 25)
  void anInferredTypeHoldsEveryNumberExactly(@ForAll("fewNumbers") List<String> texts) {
    Dock dock = harbour.dock().deliver("a.csv", file(texts));
    dock.load("");
    assertThat(requireExact(dock, texts)).hasSameSizeAs(texts);
  }

  @Property(seed = "13", tries = 20)
  void quotedTextArrivesAsItWas(
      @ForAll("texts") List<String> texts, @ForAll("endings") String ending, @ForAll boolean gap) {
    String rows =
        IntStream.range(0, texts.size())
            .mapToObj(row -> row + ",\"" + texts.get(row).replace("\"", "\"\"") + "\"")
            .collect(Collectors.joining(gap ? ending + ending : ending));
    Dock dock = harbour.dock().deliver("a.csv", "id,text" + ending + rows);
    dock.load("columns: {text: varchar}");
    assertThat(dock.query("select text from %s order by id")).isEqualTo(texts);
  }

  private static List<Integer> requireExact(Dock dock, List<String> texts) {
    return dock.query("select id, n from %s").stream()
        .map(
            row -> {
              String[] values = row.split("\\|", -1);
              int index = Integer.parseInt(values[0]);
              assertThat(new BigDecimal(values[1])).isEqualByComparingTo(texts.get(index));
              return index;
            })
        .toList();
  }

  private static String file(List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(row -> row + "," + texts.get(row) + "\n")
        .collect(Collectors.joining("", "id,n\n", ""));
  }

  @Provide
  Arbitrary<List<String>> manyNumbers() {
    return numbers().list().ofSize(300);
  }

  @Provide
  Arbitrary<List<String>> fewNumbers() {
    return numbers().list().ofMinSize(1).ofMaxSize(3);
  }

  @Provide
  Arbitrary<List<String>> texts() {
    return Arbitraries.strings()
        .withChars("a \",;\t\n\r\\é#")
        .ofMinLength(1)
        .ofMaxLength(6)
        .list()
        .ofMinSize(1)
        .ofMaxSize(12);
  }

  @Provide
  Arbitrary<String> endings() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }

  private static Arbitrary<String> numbers() {
    Arbitrary<String> digits = Arbitraries.strings().withChars("0001599").ofMaxLength(20);
    return Combinators.combine(
            Arbitraries.of("", "-"),
            Arbitraries.oneOf(
                digits.map(rest -> "2" + rest),
                Arbitraries.of("0", "2147483647", "2147483648", "9223372036854775808", "9999999")),
            Arbitraries.oneOf(Arbitraries.just(""), digits.map(rest -> "." + rest + "0")),
            Arbitraries.of("", "", "", "e2", "E-3", "e+20"))
        .as((sign, whole, fraction, exponent) -> sign + whole + fraction + exponent);
  }
}
