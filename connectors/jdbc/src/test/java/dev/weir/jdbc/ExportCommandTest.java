package dev.weir.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags of {@code weir export} reach the database. */
class ExportCommandTest {
  private static final String URL = "jdbc:sqlite:out.db";

  @TempDir Path folder;
  private Weir weir;

  @BeforeEach
  void makeProject() {
    weir = new Weir(folder, Map.of());
    assertThat(weir.run("init", ".").code()).isZero();
  }

  @Test
  void aTableThatIsThereChangesOnlyWhenAsked() throws Exception {
    Files.writeString(folder.resolve("models/sums.sql"), "select unnest([1, 2]) as id");
    assertThat(weir.run("run", "--select", "sums").code()).isZero();
    assertThat(weir.run("export", "main.sums", URL).everything())
        .contains("Wrote 2 rows to sums in the sqlite database.");
    assertThat(weir.run("export", "sums", URL).errors()).contains("exists", "--if-exists");
    assertThat(total()).isEqualTo(3);
    weir.run("export", "sums", URL, "--if-exists", "append");
    assertThat(total()).isEqualTo(6);
    weir.run("export", "select 7 as id", URL, "--table", "sums", "--if-exists", "replace");
    assertThat(total()).isEqualTo(7);
  }

  @Test
  void theConnectionIsReadAsALoadsIs() {
    assertThat(connecting("{password: {env: UNSET_NAME}}")).contains("UNSET_NAME");
    assertThat(connecting("{pasword: x}")).contains("--connect", "'password'");
  }

  private String connecting(String connection) {
    return weir.run("export", "select 1 as id", URL, "--table", "one", "--connect", connection)
        .errors();
  }

  private long total() throws SQLException {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("out.db"));
        ResultSet sum = database.createStatement().executeQuery("select sum(id) from sums")) {
      sum.next();
      return sum.getLong(1);
    }
  }
}
