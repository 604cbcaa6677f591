package dev.weir.load.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.load.ConnectorContract;
import dev.weir.load.OneLoad;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each mode means for a source that is a table with versions. */
public abstract class TableContract extends ConnectorContract {
  /** Takes every row out and puts these in, in new files and as one version. */
  protected abstract void overwrite(List<Item> items) throws Exception;

  /** Makes the table forget its old versions and the files that only they have. */
  protected abstract void cleanUp() throws Exception;

  protected static List<Item> items(String... amounts) {
    return Arrays.stream(amounts)
        .map(each -> new Item(Long.parseLong(each.substring(0, 1)), each))
        .toList();
  }

  protected OneLoad load(String keys) throws Exception {
    return new OneLoad(project).define(keys + " from: " + from());
  }

  @Test
  protected void appendPassesOverACompactionAndHoldsADeletion() throws Exception {
    OneLoad load = load("");
    deliver(items("1a", "2a"));
    deliver(items("2a"));
    load.build();
    overwrite(items("1a", "2a", "2a", "2a"));
    assertThat(load.build()).isEqualTo("read=1 inserted=1");

    overwrite(items("1a", "2a", "2a", "3a"));
    assertThat(load.run(1, "build")).contains("1 of the rows loaded from it have been deleted");
    load.run(0, "approve");
    assertThat(load.rows()).containsExactly("1,1a", "2,2a", "2,2a", "3,3a");
  }

  @Test
  protected void appendCanKeepWhatTheSourceDrops() throws Exception {
    OneLoad load = load("on_file_change: append,");
    deliver(items("1a", "2a"));
    load.build();
    overwrite(items("2a", "3a"));
    load.build();
    assertThat(load.rows()).containsExactly("1,1a", "2,2a", "3,3a");
  }

  @Test
  protected void appendNeedsOldVersionsOnlyAfterARewrite() throws Exception {
    OneLoad load = load("");
    deliver(items("1a"));
    load.build();
    deliver(items("2a"));
    cleanUp();
    assertThat(load.build()).isEqualTo("read=1 inserted=1");

    overwrite(items("1a", "2a", "3a"));
    cleanUp();
    assertThat(load.run(1, "build")).contains("no longer keeps");
    load.run(0, "approve");
    assertThat(load.rows()).containsExactly("1,1a", "2,2a", "3,3a");
  }

  @Test
  protected void replaceFollowsTheSourceEvenToNothing() throws Exception {
    OneLoad load = load("mode: replace,");
    deliver(items("1a", "2a"));
    load.build();
    overwrite(items("3a"));
    load.build();
    assertThat(load.rows()).containsExactly("3,3a");
    assertThat(load.build()).isEmpty();

    overwrite(items());
    load.build();
    assertThat(load.rows()).isEmpty();
  }

  @Test
  protected void upsertDeletesTheKeysThatAreGone() throws Exception {
    OneLoad load = load("mode: upsert, key: [id],");
    deliver(items("1a", "2a", "3a"));
    load.build();
    deliver(items("4a"));
    assertThat(load.build()).isEqualTo("read=1 inserted=1");
    overwrite(items("1a", "2b", "4a"));
    assertThat(load.build()).isEqualTo("read=4 updated=1 unchanged=2 deleted=1");
    assertThat(load.rows()).containsExactly("1,1a", "2,2b", "4,4a");
  }
}
