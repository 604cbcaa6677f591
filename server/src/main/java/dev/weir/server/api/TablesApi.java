package dev.weir.server.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.ops.diff.Difference;
import dev.weir.ops.drill.PastDrill;
import dev.weir.ops.profile.Profile;
import dev.weir.server.catalog.ColumnLinks;
import dev.weir.server.catalog.Search;
import dev.weir.server.catalog.TableDetail;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.report.Costs;
import dev.weir.server.report.Overview;
import dev.weir.server.report.Reports;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog and the reports that the console shows. */
record TablesApi(Reports reports) {
  private static final int USUAL_DAYS = 30;
  private static final int MOST_DAYS = 365;

  record Wanted(
      @JsonPropertyDescription(
              "Words that must each be in a name, a description, an owner, a tag or a column.")
          @Nullable String search,
      @JsonPropertyDescription("The 'next' of the page before.") @Nullable String before,
      @JsonPropertyDescription(Paging.LIMIT) @Nullable Integer limit) {}

  record TablePage(List<TableEntry> tables, @Nullable String next) {}

  record Comparison(
      @JsonPropertyDescription(
              "A run, a tag, a branch or a time. Alone, a run stands for what it changed.")
          String from,
      @Nullable String to,
      @JsonPropertyDescription("Only these tables.") List<String> table) {}

  record Period(
      @JsonPropertyDescription("30 by default, and at most 365.") @Nullable Integer days) {}

  record Drills(List<PastDrill> drills) {}

  void addTo(Routes routes) {
    routes
        .get("/overview")
        .named("getOverview", "What is fresh, stale, held and running.")
        .answers(Overview.class, call -> reports.overview(call.caller()));
    routes
        .get("/tables", Wanted.class)
        .named(
            "listTables",
            "The tables, views and other models, with their columns and their parents.")
        .answers(TablePage.class, call -> page(call.input()));
    routes
        .get("/tables/{table}")
        .named("getTable", "A table with its checks, its contract, its versions and its SQL.")
        .answers(TableDetail.class, call -> reports.detail(call.caller(), call.path("table")));
    routes
        .get("/tables/{table}/lineage")
        .named("getLineage", "What each column is made of, and what is made of it.")
        .answers(ColumnLinks.Table.class, this::lineage);
    routes
        .get("/tables/{table}/profile")
        .named("getProfile", "The values of each column.")
        .answers(Profile.class, call -> reports.contents().profile(call.caller(), table(call)));
    routes
        .get("/diff", Comparison.class)
        .named("getDiff", "How two states of the lake differ.")
        .answers(Difference.class, this::diff);
    routes
        .get("/costs", Period.class)
        .named("getCosts", "Time, bytes and their price, by table, owner and day.")
        .answers(Costs.class, call -> costs(call.input()));
    routes
        .get("/drills")
        .named("listDrills", "The reports of drills, newest first.")
        .answers(Drills.class, call -> new Drills(reports.drills(call.caller())));
  }

  private TableEntry table(Call<?> call) {
    return reports.tables().catalog().require(call.path("table"));
  }

  private TablePage page(Wanted wanted) {
    int limit = Paging.limit(wanted.limit());
    Stream<TableEntry> all =
        wanted.search() == null
            ? reports.tables().catalog().entries().stream()
            : reports.tables().search(wanted.search()).stream().map(Search.Hit::table);
    String after = Objects.requireNonNullElse(wanted.before(), "");
    List<TableEntry> rest =
        all.filter(table -> table.key().compareTo(after) > 0)
            .sorted(Comparator.comparing(TableEntry::key))
            .toList();
    return rest.size() > limit
        ? new TablePage(rest.subList(0, limit), rest.get(limit - 1).key())
        : new TablePage(rest, null);
  }

  private ColumnLinks.Table lineage(Call<?> call) {
    String key = table(call).key();
    return reports
        .tables()
        .columnLinks(call.caller())
        .find(key)
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.NODE_NOT_FOUND, "Nothing is known of the lineage of %s.", key)
                    .toException());
  }

  private Difference diff(Call<Comparison> call) {
    Comparison asked = call.input();
    return reports
        .contents()
        .diff(
            call.caller(),
            Stream.of(asked.from(), asked.to()).filter(Objects::nonNull).toList(),
            asked.table());
  }

  private Costs costs(Period period) {
    int days = Objects.requireNonNullElse(period.days(), USUAL_DAYS);
    if (days < 1 || days > MOST_DAYS) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'days' takes a number from 1 to %d.", MOST_DAYS)
          .toException();
    }
    return reports.costs(days);
  }
}
