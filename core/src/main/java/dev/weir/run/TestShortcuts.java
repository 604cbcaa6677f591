package dev.weir.run;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.check.Assertion;
import dev.weir.check.DataTests;
import dev.weir.check.Proofs;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.lake.LakeTable;
import dev.weir.model.LakeWarehouse;
import dev.weir.model.incremental.KeptKey;
import dev.weir.plan.Recipe;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.write.DistinctKeys;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the cheapest proof that a test passes. The tests of one relation share a scan. Thread-safe.
 */
final class TestShortcuts {

  private final Attempt attempt;
  private final Set<String> planned;
  private final Map<Scan, Map<Assertion, Boolean>> scans = new ConcurrentHashMap<>();

  /** The rows of a relation at some versions, or those of them that are new since others. */
  private record Scan(
      String relation,
      Map<RelationName, String> versions,
      Optional<Map<RelationName, String>> since) {}

  TestShortcuts(Attempt attempt, Set<String> planned) {
    this.attempt = attempt;
    this.planned = planned;
  }

  /** What a test reads, if its SQL names one column of one table and so needs no analysis. */
  Optional<QueryFacts> evidentFacts(String sql) {
    return Assertion.of(sql)
        .filter(assertion -> attempt.mayAssumeFacts())
        .flatMap(
            assertion ->
                table(assertion)
                    .filter(
                        table ->
                            assertion
                                .soleColumn()
                                .flatMap(name -> Proofs.column(table, name))
                                .isPresent()))
        .map(table -> new QueryFacts(new TreeSet<>(Set.of(table.name())), true));
  }

  /** How the test is known to pass, in a few words. Empty if it has to run. */
  Optional<String> prove(DataTest test, Recipe recipe, Session session) {
    if (!attempt.earlier().isEnabled()
        || !recipe.repeatable()
        || !DataTests.passesWithoutRows(test)) {
      return Optional.empty();
    }
    String sql = Objects.requireNonNull(recipe.sql());
    Optional<Assertion> known = Assertion.of(sql);
    if (known.filter(this::followsFromStatistics).isPresent()) {
      return Optional.of("proved by file statistics");
    }
    Proofs proofs = new Proofs(session);
    Optional<Map<RelationName, String>> since = attempt.earlier().lastPassed(test, recipe.basis());
    if (known.filter(assertion -> followsFromWrite(assertion, since, proofs)).isPresent()) {
      return Optional.of("proved by the write's key");
    }
    boolean ofEachRow = known.filter(it -> it.claim() instanceof Assertion.Never).isPresent();
    if (since.isPresent() && !ofEachRow && proofs.byChanges(sql, since.get())) {
      return Optional.of("proved by the changed rows");
    }
    if (known.isEmpty() || !fitsInScan(known.get())) {
      return Optional.empty();
    }
    Assertion assertion = known.get();
    if (assertion.claim() instanceof Assertion.Unique && !isCounted(assertion, session)) {
      return Optional.of("proved in one scan").filter(how -> proofs.bySorting(assertion));
    }
    Optional<String> added =
        since
            .filter(versions -> ofEachRow)
            .flatMap(versions -> proofs.addedRows(assertion, versions));
    Scan scan = new Scan(assertion.relation(), recipe.inputs(), added.flatMap(rows -> since));
    Map<Assertion, Boolean> verdicts = scans.computeIfAbsent(scan, key -> new HashMap<>());
    synchronized (verdicts) {
      if (!verdicts.containsKey(assertion)) {
        Set<Assertion> all = new LinkedHashSet<>(List.of(assertion));
        all.addAll(companions(test, scan, session));
        all.removeAll(verdicts.keySet());
        Set<Assertion> proved =
            proofs.inOneScan(
                List.copyOf(all), added.orElse("select * from " + assertion.relation()));
        all.forEach(each -> verdicts.put(each, proved.contains(each)));
      }
      return Optional.of(added.isPresent() ? "proved by the changed rows" : "proved in one scan")
          .filter(how -> verdicts.getOrDefault(assertion, false));
    }
  }

  /**
   * What the other tests of the same parent will ask of a scan. This is only a forecast: each test
   * looks up the assertion of its own SQL, in the scan that its own last pass allows.
   */
  private List<Assertion> companions(DataTest test, Scan scan, Session session) {
    Manifest manifest = attempt.project().manifest();
    return test.parents().stream()
        .flatMap(parent -> manifest.children(parent).stream())
        .filter(id -> planned.contains(id) && !id.equals(test.id()))
        .map(manifest::node)
        .filter(DataTest.class::isInstance)
        .flatMap(other -> forecast((DataTest) other, scan, session).stream())
        .filter(other -> other.relation().equals(scan.relation()) && !followsFromStatistics(other))
        .filter(
            other ->
                other.claim() instanceof Assertion.Never
                    || (scan.since().isEmpty()
                        && fitsInScan(other)
                        && isCounted(other, session)
                        && keptKey(other).isEmpty()))
        .toList();
  }

  private Optional<Assertion> forecast(DataTest test, Scan scan, Session session) {
    if (attempt.earlier().hasPassedOn(test, scan.versions()) || !isBuiltIn(test)) {
      return Optional.empty();
    }
    try {
      return attempt
          .run()
          .compiled()
          .sqlOf(test.id())
          .or(
              () ->
                  Optional.of(
                      attempt
                          .project()
                          .compiler()
                          .compile(test, new LakeWarehouse(attempt.stage(), session))
                          .text()))
          .flatMap(Assertion::of);
    } catch (WeirException reportedByItsOwnStep) {
      return Optional.empty();
    }
  }

  /** Other tests may log or run queries as they are compiled, which is not to happen twice. */
  private static boolean isBuiltIn(DataTest test) {
    return test.generic()
        .filter(generic -> Set.of("not_null", "unique", "accepted_values").contains(generic.name()))
        .isPresent();
  }

  /** A hash heeds no collation, and a view's column or the profile may have one. */
  private boolean fitsInScan(Assertion assertion) {
    return assertion.claim() instanceof Assertion.Never
        || (assertion.claim() instanceof Assertion.Unique
            && table(assertion).isPresent()
            && attempt.target().settings().keySet().stream()
                .noneMatch("default_collation"::equalsIgnoreCase));
  }

  /** Whether to count its distinct keys, which on one machine is slower than sorting many. */
  private boolean isCounted(Assertion assertion, Session session) {
    return session.dialect().isDistributed()
        || table(assertion)
            .filter(table -> table.rowCount().orElse(Long.MAX_VALUE) <= DistinctKeys.MANY_ROWS)
            .isPresent();
  }

  /**
   * @param since the versions on which the test last passed
   */
  private boolean followsFromWrite(
      Assertion assertion, Optional<Map<RelationName, String>> since, Proofs proofs) {
    KeptKey key = keptKey(assertion).orElse(null);
    if (key == null || key.since().isEmpty()) {
      return key != null;
    }
    Map<RelationName, String> before =
        Map.of(table(assertion).orElseThrow().name(), key.since().get());
    return since.equals(Optional.of(before)) && proofs.amongAddedRows(assertion, before);
  }

  private Optional<KeptKey> keptKey(Assertion assertion) {
    return assertion
        .soleColumn()
        .filter(column -> assertion.claim() instanceof Assertion.Unique)
        .flatMap(
            column -> table(assertion).flatMap(table -> attempt.earlier().keptKey(table, column)));
  }

  private boolean followsFromStatistics(Assertion assertion) {
    return table(assertion).filter(table -> Proofs.byStatistics(assertion, table)).isPresent();
  }

  private Optional<LakeTable> table(Assertion assertion) {
    return Optional.of(assertion.relationParts())
        .filter(parts -> parts.size() == 3 && parts.get(0).equals(attempt.target().database()))
        .flatMap(parts -> attempt.stage().findTable(new RelationName(parts.get(1), parts.get(2))));
  }
}
