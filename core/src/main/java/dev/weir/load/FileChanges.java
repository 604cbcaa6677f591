package dev.weir.load;

import dev.weir.base.Finding.Delivery;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.load.Intake.Arrival;
import dev.weir.load.files.FileLog;
import dev.weir.load.files.FileMemory.Loaded;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.Overlap;
import dev.weir.project.loads.LoadDefinition.OnFileChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Judges the files of an appending load that repeat or overwrite an earlier delivery. */
record FileChanges(FileLog log, OnFileChange policy, Answers answers, Findings findings) {

  /** Finds the deliveries whose content has been loaded before, or comes twice in this run. */
  void findRepeats(List<Arrival> withRows) {
    Map<String, String> known = log.loadedContents();
    for (Arrival arrival : withRows) {
      Delivery delivery = arrival.delivery();
      String earlier = known.putIfAbsent(delivery.digest(), delivery.name());
      if (earlier != null && answers.approval(delivery, Findings.REPEATED_DELIVERY).isEmpty()) {
        findings.repeated(delivery, earlier);
      }
    }
  }

  /**
   * Decides what becomes of the rows of each overwritten file.
   *
   * @param rows those that are to be written
   * @return a condition for the stored rows that give way, or null if none do
   */
  @Nullable String settleOverwrites(
      List<Arrival> arrivals,
      LoadColumns columns,
      String rows,
      Session session,
      RelationName table) {
    Map<Integer, Loaded> overwritten = new TreeMap<>();
    Map<Integer, Arrival> byNumber = new TreeMap<>();
    for (Arrival arrival : arrivals) {
      Loaded earlier = log.overwritten(arrival.delivery().name()).orElse(null);
      if (earlier != null) {
        overwritten.put(arrival.number(), earlier);
        byNumber.put(arrival.number(), arrival);
      }
    }
    List<Column> compared =
        columns.storedIn(
            byNumber.values().stream()
                .map(Arrival::slots)
                .filter(each -> !each.isEmpty())
                .toList());
    List<Loaded> replaced = new ArrayList<>();
    for (Overlap overlap : Overlap.measure(session, table, overwritten, rows, compared)) {
      Delivery delivery = Objects.requireNonNull(byNumber.get(overlap.delivery())).delivery();
      Loaded earlier = Objects.requireNonNull(overwritten.get(overlap.delivery()));
      if (!overlap.isCorrection() && policy == OnFileChange.APPEND) {
        log.supersede(earlier);
      } else if (overlap.isCorrection()
          || policy == OnFileChange.REPLACE
          || answers.approval(delivery, Findings.FILE_OVERWRITTEN).isPresent()) {
        replaced.add(earlier);
      } else {
        findings.overwritten(delivery, overlap);
      }
    }
    return replaced.isEmpty() ? null : Bookkeeping.rowsOf(session.dialect(), replaced);
  }
}
