package dev.weir.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class PositionTest {
  @Property(seed = "4", tries = 200)
  void boundedCutsReachTheEnds(
      @ForAll @Size(min = 1, max = 9) List<@LongRange(min = 0, max = 60) Long> lengths,
      @ForAll @LongRange(min = 1, max = 40) long most) {
    SortedMap<Integer, Long> starts = new TreeMap<>();
    SortedMap<Integer, Long> ends = new TreeMap<>();
    for (long length : lengths) {
      starts.put(starts.size(), 7L);
      ends.put(ends.size(), 7 + length);
    }
    Position position = Position.read(null, new TopicState("any", "id", starts, ends));
    while (position.backlog(ends) > 0) {
      SortedMap<Integer, Long> cut = position.cut(ends, most);
      assertThat(position.backlog(cut)).isBetween(1L, most);
      position = position.at(cut, ends);
    }
    assertThat(position.offsets()).isEqualTo(ends);
  }
}
