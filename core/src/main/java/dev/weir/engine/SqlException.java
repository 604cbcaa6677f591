package dev.weir.engine;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The engine refused a statement, or failed in it. The problem has no location yet. */
public final class SqlException extends WeirException {
  /** Whether the engine stumbled over the SQL itself, or while it worked on rows. */
  public enum Kind {
    STATEMENT,
    VALUES,
    /**
     * While it worked on rows, a cluster ran out of room, could not read or write, or was stopped.
     */
    CLUSTER
  }

  private static final long serialVersionUID = 1L;

  private final String statement;
  private final int position;
  private final Kind kind;

  /**
   * @param position where in the statement the engine saw the error, in chars; negative if unknown
   */
  public SqlException(
      Problem problem, String statement, int position, Kind kind, @Nullable Throwable cause) {
    super(problem, cause);
    this.statement = statement;
    this.position = position;
    this.kind = kind;
  }

  /** The same failure, as one at a place of another statement. */
  public SqlException in(String otherStatement, int otherPosition) {
    return new SqlException(problem(), otherStatement, otherPosition, kind, getCause());
  }

  /** The same failure, told in other words. */
  public SqlException telling(Problem other) {
    return new SqlException(other, statement, position, kind, getCause());
  }

  /** Whether the message may quote a value of some row. */
  public boolean isAboutValues() {
    return kind != Kind.STATEMENT;
  }

  /** Whether it says nothing of the SQL or the rows, so that another try may pass. */
  public boolean liesWithMachine() {
    return kind == Kind.CLUSTER
        || problem().code() == ErrorCode.LIMIT_EXCEEDED
        || problem().code() == ErrorCode.STORAGE_ERROR;
  }

  /**
   * Where the error lies, in chars, within a piece of SQL that the statement embeds. Empty if the
   * engine named no place, or one outside that piece.
   */
  public OptionalInt offsetIn(String sql) {
    if (position < 0) {
      return OptionalInt.empty();
    }
    int start = statement.lastIndexOf(sql, position);
    // An unfinished query is noticed only at the bracket that closes it, on the next line.
    if (start < 0 || position > start + sql.length() + 1) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(Math.min(position - start, Math.max(0, sql.length() - 1)));
  }
}
