package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.project.loads.Scd;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Each type of dimension against what its versions give when they are simply sorted. */
class HistoryPropertiesTest {
  private static final int KEYS = 12;
  private static final int VERSIONS = 6;
  private static final int DELIVERIES = 4;
  private static final String GONE = "gone";
  private static Harbour harbour;

  private record Version(int key, int order, String city) {
    boolean deletes() {
      return city.equals(GONE);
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

  @Property(seed = "5", tries = 3, shrinking = ShrinkingMode.OFF)
  void anyOrderOfDeliveriesGivesTheSameHistory(@ForAll long seed) {
    Random random = new Random(seed);
    List<Version> versions = new ArrayList<>();
    for (int index = 0; index < KEYS * VERSIONS; index++) {
      versions.add(
          new Version(
              index / VERSIONS,
              index % VERSIONS,
              List.of("a", "b", "", GONE).get(random.nextInt(4))));
    }
    for (Scd scd : Scd.values()) {
      Dock dock = deliverShuffled(versions, scd, random);
      String shown =
          switch (scd) {
            case HISTORY -> ", '>', _valid_to, _is_current";
            case PREVIOUS -> ", '<', previous_city";
            case ORIGINAL, LATEST -> "";
          };
      List<String> expected = new ArrayList<>();
      for (int key = 0; key < KEYS; key++) {
        expected.addAll(expected(versions.subList(key * VERSIONS, (key + 1) * VERSIONS), scd));
      }
      assertThat(dock.query("select concat(id, ':', v, city" + shown + ") from %s"))
          .as("%s", scd)
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  /** A third of the versions are sent twice, and two deliveries may share a run. */
  private static Dock deliverShuffled(List<Version> versions, Scd scd, Random random) {
    List<Version> sent = new ArrayList<>(versions);
    versions.stream().filter(any -> random.nextInt(3) == 0).forEach(sent::add);
    Collections.shuffle(sent, random);
    String settings =
        "mode: upsert, key: [id], order_by: v, deleted_when: city = 'gone', scd: "
            + scd.number()
            + (scd == Scd.PREVIOUS ? ", track: [city]" : "");
    Dock dock = harbour.dock();
    for (int number = 0; number < DELIVERIES; number++) {
      dock.deliver(
          number + ".csv",
          sent
              .subList(number * sent.size() / DELIVERIES, (number + 1) * sent.size() / DELIVERIES)
              .stream()
              .map(each -> each.key() + "," + each.order() + "," + each.city() + "\n")
              .collect(Collectors.joining("", "id,v,city\n", "")));
      if (number == DELIVERIES - 1 || random.nextInt(4) > 0) {
        assertThat(dock.load(settings).status()).isEqualTo(LoadOutcome.Status.LOADED);
      }
    }
    return dock;
  }

  private static List<String> expected(List<Version> sorted, Scd scd) {
    if (scd == Scd.HISTORY) {
      return sorted.stream()
          .filter(each -> !each.deletes())
          .map(
              each ->
                  text(each)
                      + (each.order() == VERSIONS - 1
                          ? ">true"
                          : ">" + (each.order() + 1) + "false"))
          .toList();
    }
    List<Version> life = new ArrayList<>();
    for (Version version : sorted) {
      if (version.deletes()) {
        life.clear();
      } else {
        life.add(version);
      }
    }
    if (life.isEmpty()) {
      return List.of();
    }
    Version last = life.get(life.size() - 1);
    String previous =
        life.stream()
            .map(Version::city)
            .filter(city -> !city.equals(last.city()))
            .reduce("", (earlier, later) -> later);
    return List.of(
        text(scd == Scd.ORIGINAL ? life.get(0) : last)
            + (scd == Scd.PREVIOUS ? "<" + previous : ""));
  }

  private static String text(Version version) {
    return version.key() + ":" + version.order() + version.city();
  }
}
