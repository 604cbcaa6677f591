package dev.weir.check.contract;

import static dev.weir.base.LoadMarks.LOADED_AT;

import dev.weir.base.Finding;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.Relations;
import dev.weir.project.manifest.Bound;
import dev.weir.project.manifest.DataContract;
import dev.weir.project.manifest.DataContract.Field;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Term;
import dev.weir.project.manifest.Term.Kind;
import dev.weir.write.ColumnNames;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds a model's staged relation to a data contract. Rows that keep it are read once. */
public final class DataContractCheck {
  private static final MathContext SHOWN = new MathContext(6);

  private final Model model;
  private final DataContract contract;
  private final List<UpstreamLoad> loads;
  private final Session session;
  private final Instant now;
  private final Scan scan;
  private final List<Column> columns;

  public DataContractCheck(
      Model model, DataContract contract, List<UpstreamLoad> loads, Session session, Instant now) {
    this.model = model;
    this.contract = contract;
    this.loads = loads;
    this.session = session;
    this.now = now;
    this.scan = new Scan(model.relation(), session);
    this.columns = session.describe("select *" + scan.from());
  }

  /** How the columns break the contract. The model may have more than it lists. */
  public Optional<Finding> checkColumns() {
    Mismatches mismatches = new Mismatches();
    for (Field field : contract.fields()) {
      PromisedType type = PromisedType.of(field, session);
      Column found = ColumnNames.findColumn(field.name(), columns).orElse(null);
      if (found == null) {
        mismatches.missing(field.name(), type.name());
      } else if (!type.admits(found.type())) {
        mismatches.mistyped(field.name(), type.name(), found);
      }
    }
    contract.terms().stream()
        .filter(term -> !isAboutLoads(term))
        .flatMap(term -> term.columns().stream())
        .distinct()
        .filter(name -> contract.field(name).isEmpty() && !has(name))
        .forEach(name -> mismatches.missing(name, ""));
    return mismatches.finding(
        model.name(),
        "The columns differ from the contract " + contract.title(),
        "Change the model, or the contract at " + contract.location() + ".");
  }

  /** How the columns' types can lose data that they held when the relation was published. */
  public Optional<Finding> checkTypes(Relations published) {
    LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
    return PublishedContract.find(model, published)
        .flatMap(
            earlier ->
                new Compatibility(model.name(), earlier.contract(), session, today)
                    .checkTypes(
                        contract,
                        session.storage().columns(published.find(model.relation()).orElseThrow()),
                        columns));
  }

  /** A warning for each deprecated column that has outlived its end date. */
  public List<Finding> checkEndDates() {
    return contract.fields().stream()
        .filter(field -> field.hasEnded(LocalDate.ofInstant(now, ZoneOffset.UTC)))
        .map(
            field ->
                finding(
                    Severity.WARN,
                    "The deprecated column %s ended on %s."
                        .formatted(field.name(), field.endDate()),
                    null,
                    "Remove it at " + field.location() + "; that needs no new major version."))
        .toList();
  }

  /** The names of what the contract states and this does not check. */
  public List<String> unchecked() {
    List<String> names = new ArrayList<>(contract.unchecked());
    for (Field field : contract.fields()) {
      if (field.physicalType() != null && PromisedType.physical(field, session).isEmpty()) {
        names.add(field.name() + ".physicalType " + field.physicalType());
      }
    }
    if (contract.terms().stream().anyMatch(this::lacksTime)) {
      names.add("freshness (it has no " + LOADED_AT + ", and no load is above it)");
    }
    return names;
  }

  /** One finding for each of some terms that is broken. The columns must keep the contract. */
  public List<Finding> checkRows(List<Term> chosen) {
    List<Term> terms = chosen.stream().filter(term -> !lacksTime(term)).toList();
    List<Optional<BigDecimal>> numbers = scan.take(terms.stream().map(this::measure).toList());
    List<Finding> findings = new ArrayList<>();
    Set<List<String>> stale = new HashSet<>();
    for (int index = 0; index < terms.size(); index++) {
      Term term = terms.get(index);
      Optional<BigDecimal> number = numbers.get(index);
      if (term.kind() != Kind.FRESHNESS) {
        if (number.filter(term::admits).isEmpty()) {
          findings.add(breach(term, number));
        }
      } else if (number.map(this::age).filter(term::admits).isEmpty()
          && (stale.add(term.columns()) || term.severity() == Severity.HOLD)) {
        findings.add(staleness(term, number));
      }
    }
    return findings;
  }

  /** A query that mentions the relations that a term reads besides the model's. */
  public static String otherReads(Term term) {
    return term.kind() == Kind.QUERY ? term.argument() : "from " + term.argument();
  }

  /** A contract is the same for every engine, and quotes names as the standard does. */
  private String sql(Term term) {
    return session.dialect().requoted(term.argument());
  }

  private Scan.Measure measure(Term term) {
    String aggregate =
        switch (term.kind()) {
          case ROW_COUNT -> "count(*)";
          case QUERY -> "cast(" + Sql.enclosed(sql(term)) + " as double)";
          case FRESHNESS -> session.dialect().epochSeconds(newest(term), SqlDialect.INSTANT);
          case UNIQUE -> scan.surplus(term.columns());
          default -> Scan.counting(condition(term));
        };
    return new Scan.Measure(
        term.unit() == Term.Unit.PERCENT
            ? "100.0 * " + aggregate + " / greatest(count(*), 1)"
            : aggregate,
        promise(term),
        term.location());
  }

  private String condition(Term term) {
    return switch (term.kind()) {
      case NOT_NULL -> scan.anyNull(term.columns());
      case UNIQUE -> scan.repeated(term.columns());
      case FOREIGN_KEY ->
          scan.orphaned(
              term.columns(), sql(term), term.values().stream().map(Objects::toString).toList());
      default -> violations(term).condition();
    };
  }

  private String newest(Term term) {
    if (!isAboutLoads(term)) {
      return "max(" + violations(term).time() + ")";
    }
    return loads.stream()
        .map(this::newestLoad)
        .collect(Collectors.joining(", ", loads.size() > 1 ? "greatest(" : "(", ")"));
  }

  private String newestLoad(UpstreamLoad load) {
    SqlDialect dialect = session.dialect();
    String newest = "(select max(%s) from %s)".formatted(LOADED_AT, dialect.relation(load.table()));
    return load.until()
        .map(until -> "least(%s, %s)".formatted(newest, dialect.instant(until)))
        .orElse(newest);
  }

  private Finding breach(Term term, Optional<BigDecimal> number) {
    String found =
        number
            .map(value -> term.unit() == Term.Unit.PERCENT ? value.round(SHOWN) : value)
            .map(value -> value.stripTrailingZeros().toPlainString())
            .orElse("no number");
    String wanted = term.bounds().stream().map(Bound::text).collect(Collectors.joining(" and "));
    String measured =
        "It measures %s%s, and must be %s."
            .formatted(found, term.unit() == Term.Unit.PERCENT ? "%" : "", wanted);
    if (term.kind() == Kind.ROW_COUNT || term.kind() == Kind.QUERY) {
      String query = term.kind() == Kind.QUERY ? sql(term) : "select count(*)" + scan.from();
      return finding(term, "The rows break " + promise(term) + ". " + measured, query);
    }
    String query = scan.rowsWhere(condition(term), term.columns());
    String message = Scan.breaking(session.count(query)) + " " + promise(term) + ".";
    return finding(term, term.bounds().isEmpty() ? message : message + " " + measured, query);
  }

  private Finding staleness(Term term, Optional<BigDecimal> newest) {
    String subject = isAboutLoads(term) ? "load above it" : term.columns().get(0);
    String found =
        newest
            .map(seconds -> "is from " + Instant.ofEpochSecond(seconds.longValue()))
            .orElse("is unknown, since no row has a time");
    boolean isBehind =
        isAboutLoads(term) && loads.stream().anyMatch(load -> load.until().isPresent());
    return finding(
        term,
        "The newest %s %s, which breaks %s.".formatted(subject, found, promise(term))
            + (isBehind ? " What has changed above it since has not been built into it." : ""),
        "select " + newest(term) + " as newest" + (isAboutLoads(term) ? "" : scan.from()));
  }

  private BigDecimal age(BigDecimal epochSeconds) {
    return BigDecimal.valueOf(now.toEpochMilli(), 3).subtract(epochSeconds);
  }

  private Finding finding(Term term, String message, String query) {
    String hint = "Mend the data or the model, or change the contract at " + term.location() + ".";
    return finding(term.severity(), message, query, hint);
  }

  private Finding finding(Severity severity, String message, @Nullable String query, String hint) {
    Rows examples = query == null ? Rows.NONE : session.rows(query, Finding.EXAMPLES);
    return new Finding(model.name(), "contract", severity, message, examples, query, null, hint);
  }

  private String promise(Term term) {
    return term.label() + " of the contract " + contract.title();
  }

  private Violations violations(Term term) {
    return new Violations(
        term,
        ColumnNames.require(term.columns().get(0), columns, model.name()),
        now,
        session.dialect());
  }

  private boolean isAboutLoads(Term term) {
    return term.kind() == Kind.FRESHNESS
        && term.columns().get(0).equalsIgnoreCase(LOADED_AT)
        && !has(LOADED_AT);
  }

  private boolean lacksTime(Term term) {
    return isAboutLoads(term) && loads.isEmpty();
  }

  private boolean has(String column) {
    return ColumnNames.findColumn(column, columns).isPresent();
  }
}
