package dev.weir.ops.init;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers follow from what generate.sql plants, and none depends on its random choices. */
class SaasExampleTest {
  private static final String FUNNEL =
      "select campaign_id, leads, qualified, trials, customers from gld_marketing__funnel order by 1";
  private static final String MOVEMENTS =
      """
      select movement, accounts, mrr_change from gld_customer__cube
      where _level = 'movement' order by 1""";
  private static final String QUARANTINED =
      "select (select count(*) from raw.users__quarantine), count(*) from raw.events__quarantine";
  private static final String FIRST_USER = "U-000-000000-0";

  @Test
  void findsWhatIsPlantedAndForgetsAUser(@TempDir Path folder) throws IOException {
    try (Trial saas = new Trial(folder, "saas")) {
      assertThat(saas.build()).containsExactlyInAnyOrder("known_account", "known_user");
      assertThat(saas.sent())
          .containsExactly("success-0@example.com A-044-000000,mid-market,100.00,2025-08-11");
      assertThat(saas.rows(QUARANTINED)).containsExactly("1,6");
      assertRevenue(saas);
      assertUse(saas);

      saas.run("init", "--next");
      saas.run("load");
      saas.run("replay");
      assertThat(saas.build()).isEmpty();
      assertThat(saas.sent())
          .containsExactly("success-1@example.com A-045-000000,mid-market,100.00,2025-08-18");
      assertThat(saas.rows(QUARANTINED)).containsExactly("0,0");
      assertThat(saas.rows(sessionsOf("U-052-999999-0"))).containsExactly("2");
      assertThat(saas.rows(MOVEMENTS))
          .containsExactly(
              "churn,69,-6530.00",
              "contraction,41,-1640.00",
              "expansion,41,2050.00",
              "new,162,18900.00",
              "reactivation,15,2400.00");

      assertThat(saas.rows(sessionsOf(FIRST_USER))).containsExactly("108");
      saas.run("forget", "user=" + FIRST_USER, "contact=person-000-000000-0@example.com", "--yes");
      assertThat(saas.rows(sessionsOf(FIRST_USER))).containsExactly("0");
      assertThat(saas.rows(FUNNEL)).contains("search,269,161,107,53", "social,270,108,54,54");
    }
  }

  private static void assertRevenue(Trial saas) {
    assertThat(saas.rows(FUNNEL))
        .containsExactly(
            "directory,265,106,53,0",
            "search,265,159,106,53",
            "social,265,106,53,53",
            "webinar,265,159,53,53");
    assertThat(saas.rows(MOVEMENTS))
        .containsExactly(
            "churn,67,-6320.00",
            "contraction,40,-1600.00",
            "expansion,40,2000.00",
            "new,159,18550.00",
            "reactivation,14,2240.00");
    // The 13 weeks to November have won 39 customers, and four weeks' first renewals fall due.
    assertThat(saas.rows("from gld_customer__churn where month = '2024-12-01'"))
        .containsExactly("2024-12-01,39,4,0.1026,0.9209,0.9648");
    assertThat(
            saas.rows(
                "select count(*), sum(mrr_at_stake) from gld_customer__fct_renewals where not is_renewed"))
        .containsExactly("67,6320.00");
  }

  private static void assertUse(Trial saas) {
    assertThat(saas.rows("select distinct minutes, events from gld_activity__fct_sessions"))
        .containsExactly("10,3");
    assertThat(
            saas.rows(
                """
                select min(weeks_since), active_users from gld_activity__retention
                where cohort = '2024-09-02' and weeks_since < 39 group by 2 order by 1"""))
        .containsExactly("0,15", "1,11", "2,9", "4,6", "13,4", "26,2");
    assertThat(
            saas.rows(
                """
                select feature_id, adopting_accounts, active_accounts from gld_product__adoption
                where week = '2025-09-01' order by 1"""))
        .containsExactly(
            "api,51,108",
            "dashboards,108,108",
            "exports,40,108",
            "forecasts,0,108",
            "reports,17,108");
    assertThat(saas.rows("select distinct email[:4], phone[:5] from raw.users"))
        .containsExactly("tok_,***01");
  }

  private static String sessionsOf(String user) {
    return "select count(*) from gld_activity__fct_sessions where user_id = '" + user + "'";
  }
}
