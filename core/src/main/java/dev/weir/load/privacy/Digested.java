package dev.weir.load.privacy;

import dev.weir.base.ErrorCode;
import dev.weir.base.PiiKey;
import dev.weir.base.Problem;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.erasure.Erasure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Recognises forgotten people by the digests of their values. A digest is SHA-256 of the lake's
 * salt and the value, or of the salt and the value's token where the project has a pii key.
 */
public record Digested(LoadDialect sql, Erasure.Digests digests) implements Identifiers.Recogniser {
  /**
   * Digests some values, which are in the form that {@link Identifiers} gives.
   *
   * @param keyed whether the session has a pii key
   */
  static Erasure.Digests of(
      Session session, String salt, boolean keyed, Set<String> texts, Set<String> numbers) {
    LoadDialect sql = session.loadDialect();
    Function<Set<String>, List<String>> digest =
        values ->
            values.isEmpty()
                ? List.of()
                : session.list(
                    "select distinct %s from (select %s) order by 1"
                        .formatted(
                            digest(sql, "value", salt, keyed),
                            sql.spread(
                                Map.of("value", values.stream().map(sql::literal).toList()))),
                    row -> row.text(0));
    return new Erasure.Digests(
        salt,
        keyed ? digest.apply(Set.of("")).get(0) : null,
        digest.apply(texts),
        digest.apply(numbers));
  }

  /**
   * As few as recognise the people of all the erasures, since each costs a digest of each value.
   */
  public static List<Digested> of(Session session, List<Erasure> erasures) {
    Map<String, Erasure.Digests> merged = new TreeMap<>();
    for (Erasure erasure : erasures) {
      Erasure.Digests own = erasure.people();
      merged.merge(
          own.salt() + own.keyCheck(),
          own,
          (one, other) ->
              new Erasure.Digests(
                  one.salt(),
                  one.keyCheck(),
                  Stream.concat(one.texts().stream(), other.texts().stream()).toList(),
                  Stream.concat(one.numbers().stream(), other.numbers().stream()).toList()));
    }
    List<Digested> all =
        merged.values().stream().map(each -> new Digested(session.loadDialect(), each)).toList();
    all.forEach(each -> each.requireKey(session));
    return all;
  }

  /** Digests without a key. */
  public static Erasure.Digests salted(
      Session session, String salt, Set<String> texts, Set<String> numbers) {
    return of(session, salt, false, texts, numbers);
  }

  /** Digests that only the holder of the session's pii key can work out. */
  public static Erasure.Digests keyed(
      Session session, String salt, Set<String> texts, Set<String> numbers) {
    return of(session, salt, true, texts, numbers);
  }

  @Override
  public String names(String value, String type) {
    List<String> known = Column.isNumberType(type) ? digests.numbers() : digests.texts();
    return known.isEmpty()
        ? "false"
        : "%s in (%s)"
            .formatted(
                digest(
                    sql,
                    new IdentifierSql(sql).of(value, type),
                    digests.salt(),
                    digests.keyCheck() != null),
                known.stream().map(sql::literal).collect(Collectors.joining(", ")));
  }

  /** With another key nobody would be recognised, and everybody would return. */
  private void requireKey(Session session) {
    if (digests.keyCheck() == null) {
      return;
    }
    Problem problem =
        Problem.of(
                ErrorCode.INVALID_CONFIG,
                "Forgotten people cannot be kept out without the pii key that they were erased with.")
            .withHint(
                "Put that key back, in 'pii.key' of weir.yml, WEIR_PII_KEY or .weir/pii.key.");
    try {
      String query = "select " + digest(sql, "''", digests.salt(), true);
      if (!session.list(query, row -> row.text(0)).contains(digests.keyCheck())) {
        throw problem.toException();
      }
    } catch (SqlException missing) {
      throw problem.toException(missing);
    }
  }

  private static String digest(LoadDialect sql, String value, String salt, boolean keyed) {
    return sql.sha256(
        "%s || (%s)"
            .formatted(
                sql.literal(salt), keyed ? PiiKey.TOKEN_FUNCTION + "(" + value + ")" : value));
  }
}
