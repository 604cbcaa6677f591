package dev.weir.load.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EraTest {
  private final Random random = new Random(1);

  @Test
  void hasRowsOfAnyHistory() {
    for (int trial = 0; trial < 2000; trial++) {
      List<Batch> batches =
          IntStream.range(0, length())
              .mapToObj(
                  index ->
                      batch(
                          random.nextInt(4) == 0 ? random.nextInt(-900, 900) : index,
                          random.nextInt(1, 20)))
              .toList();
      Era era = Era.of(batches, batch(random.nextInt(-900, 900), 1));
      assertThat(batches).anyMatch(batch -> !batch.within(era).hours().isEmpty());
    }
  }

  @Test
  void isNotStretchedByOneBatchOfAnotherTime() {
    for (int trial = 0; trial < 500; trial++) {
      int days = random.nextInt(1, 32);
      int count = random.nextInt(6, History.MOST - 1);
      List<Batch> batches = new ArrayList<>();
      IntStream.range(0, count).forEach(index -> batches.add(batch((long) index * days, days)));
      long other = (long) days * (random.nextBoolean() ? -random.nextInt(2, 99) : count + 99);
      batches.add(random.nextInt(History.FEWEST, count + 1), batch(other, days));
      Era era = Era.of(batches, batch((long) count * days, days));
      assertThat(era.first()).isZero();
      assertThat(era.last()).isBetween(24L * (count * days - 1), 24L * (count + 1) * days);
    }
  }

  private int length() {
    return random.nextBoolean() ? History.MOST : random.nextInt(History.FEWEST, History.MOST);
  }

  private static Batch batch(long firstDay, int days) {
    NavigableMap<Long, Long> hours = new TreeMap<>();
    LongStream.range(firstDay, firstDay + days).forEach(day -> hours.put(24 * day, 50L));
    return new Batch(
        "a.csv", 50L * days, hours, Batch.Content.NONE, Map.of(), List.of(), List.of(), false);
  }
}
