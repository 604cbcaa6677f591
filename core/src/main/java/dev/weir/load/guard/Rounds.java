package dev.weir.load.guard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A history's latest files by their period and their {@link Members member}. It takes a run's files
 * one by one, at a cost that does not grow with those before.
 */
final class Rounds {
  static final int MOST_FILES = 3000;

  /** Two weeks of daily files show each member's weekend. The latest period may have only begun. */
  private static final int MOST = 16;

  /** Oldest first. */
  private final List<Round> rounds = new ArrayList<>();

  private final Map<List<String>, List<Batch>> byMember = new HashMap<>();
  private final String timeColumn;
  private Members members = new Members(List.of());
  private boolean hasLatecomers;

  Rounds(History history) {
    timeColumn = history.timeColumn();
    history.earlier().forEach(this::place);
    history.batches().forEach(this::place);
    findMembers();
  }

  void add(Batch batch) {
    boolean begins = begins(batch);
    place(batch);
    if (begins) {
      findMembers();
    } else if (batch.isDated()) {
      file(batch);
    }
  }

  private void place(Batch batch) {
    if (!batch.isDated()) {
      return;
    }
    Span span = Span.of(batch);
    if (begins(span)) {
      rounds.add(new Round());
      rounds.subList(0, Math.max(0, rounds.size() - MOST)).clear();
    }
    long day = span.lastDay();
    if (latest().batches().isEmpty() || day >= latest().firstDay()) {
      latest().add(batch, span);
      return;
    }
    hasLatecomers = true;
    rounds.stream()
        .filter(round -> round.firstDay() <= day && day <= round.lastDay())
        .findFirst()
        .ifPresent(round -> round.add(batch, span));
  }

  private void findMembers() {
    members = Members.of(rounds, timeColumn);
    byMember.clear();
    rounds.forEach(round -> round.batches().forEach(this::file));
  }

  private void file(Batch batch) {
    members
        .of(batch)
        .ifPresent(member -> byMember.computeIfAbsent(member, any -> new ArrayList<>()).add(batch));
  }

  Members members() {
    return members;
  }

  /** How many members there are, and 1 if the files are not of members. */
  int size() {
    return Math.max(1, byMember.size());
  }

  /** Whether a batch is of a later period than all before it. */
  boolean begins(Batch batch) {
    return batch.isDated() && begins(Span.of(batch));
  }

  private boolean begins(Span span) {
    return rounds.isEmpty() || span.firstDay() > latest().lastDay();
  }

  /** Without the oldest, since the history may begin in the midst of it. */
  List<Round> whole() {
    return rounds.stream().skip(1).toList();
  }

  /** Whether a file has come after those of a later period. */
  boolean hasLatecomers() {
    return hasLatecomers;
  }

  /** The latest files of a member. */
  List<Batch> filesOf(List<String> member) {
    List<Batch> own = byMember.getOrDefault(member, List.of());
    return List.copyOf(own.subList(Math.max(0, own.size() - History.MOST), own.size()));
  }

  /** Whether each member has about one file in a period. */
  boolean isOneEach() {
    int files = rounds.stream().mapToInt(round -> round.batches().size()).sum();
    return members.exist() && files <= 1.5 * size() * rounds.size();
  }

  /** As if one file had brought each period. */
  History merged() {
    return new History(timeColumn, rounds.stream().map(Round::merged).toList());
  }

  /** Those of the history's outlines that are worth keeping. */
  List<Batch> recent(List<Batch> outlines) {
    if (!members.exist()) {
      return List.of();
    }
    long from = rounds.get(0).firstDay();
    List<Batch> kept =
        outlines.stream()
            .filter(each -> each.isDated() && Span.of(each).lastDay() >= from)
            .toList();
    return kept.subList(Math.max(0, kept.size() - MOST_FILES), kept.size());
  }

  private Round latest() {
    return rounds.get(rounds.size() - 1);
  }
}
