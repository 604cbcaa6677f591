package dev.weir.ops.init;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers follow from what generate.sql plants, and none depends on its random choices. */
class PharmaExampleTest {
  private static final String CLAIMS = "select sum(claims) from gld_leads__fct_claims";
  private static final String LAUNCH =
      """
      select product_id, weeks_on_market, packs, days_of_therapy, revenue
      from gld_sales__launch_to_date
      where week = (select max(week) from gld_sales__launch_to_date) order by 1""";

  @Test
  void findsWhatIsPlantedInTheHistoryAndInTheNextWeek(@TempDir Path folder) throws IOException {
    try (Trial pharma = new Trial(folder, "pharma")) {
      assertThat(pharma.build()).containsExactly("known_physician");
      assertThat(pharma.sent())
          .containsExactlyInAnyOrder(
              "rep-t7@example.com 9000000007,cardiology,A000007,2025-09-01,14,2.00",
              "rep-t5@example.com 9000000012,cardiology,A000013,2025-09-01,13,2.00",
              "supply-d1@example.com D1,OWN-1,2025-08-11,25");
      // Each week has 96. The surges add 41 and two claims are void.
      assertThat(pharma.rows(CLAIMS + " where week >= '2025-08-25'")).containsExactly("231");
      assertThat(pharma.rows("select count(*) from raw.claims__quarantine")).containsExactly("2");
      assertThat(pharma.rows("select distinct left(patient_id, 4) from raw.claims"))
          .containsExactly("tok_");
      assertThat(pharma.rows(LAUNCH))
          .containsExactly("OWN-1,105,16800,504000,2016000.00", "OWN-2,53,4240,118720,1060000.00");
      assertCube(pharma);

      pharma.run("init", "--next");
      assertThat(pharma.build()).isEmpty();
      assertThat(pharma.sent())
          .containsExactlyInAnyOrder(
              "rep-t6@example.com 9000000030,endocrinology,A000014,2025-09-08,14,2.00",
              "supply-d0@example.com D0,OWN-2,2025-09-08,10");
      // The next week has 96 and a surge of 12, and voids three claims.
      assertThat(pharma.rows(CLAIMS + " where week >= '2025-08-25'")).containsExactly("336");
      assertThat(pharma.rows("select npi, account_id from gld_leads__unusual_activity order by 1"))
          .containsExactly("9000000007,A000007", "9000000012,A000013", "9000000030,A000014");
      assertThat(pharma.rows(LAUNCH))
          .containsExactly("OWN-1,106,16960,508800,2035200.00", "OWN-2,54,4320,120960,1080000.00");
      assertCube(pharma);

      pharma.run("run", "-s", "gld_leads__unusual_activity", "--vars", "{lead_min_claims: 8}");
      assertThat(pharma.sent())
          .containsExactly("rep-t7@example.com 9000000023,primary care,A000007,2025-09-01,8,2.00");
    }
  }

  private static void assertCube(Trial pharma) {
    assertThat(
            pharma.rows(
                """
                select distinct product_id, market_share, of_latest_estimate from gld_sales__cube
                where product_id is not null order by 1"""))
        .containsExactly("OWN-1,0.2500,1.0000", "OWN-2,0.2000,1.0000");
    assertThat(
            pharma.rows(
                """
                select regional_manager, key_account_manager, of_budget from gld_sales__cube
                where _level like '%manager' and of_budget <> 1 order by 3"""))
        .containsExactly("RM-east,KAM-3,0.8000", "RM-east,,0.8889");
  }
}
